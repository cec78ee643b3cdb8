// A run with a capable model takes tens of minutes on a CPU, so its answers are kept by prompt, and vectors by text.
import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { devCache } from "../../build/dev-models.ts";
import type { Availability, Chat, Embedder, Models, Ranker, Reply } from "../../core/base/model-types.ts";
import { openModels } from "../../core/services/models/models.ts";
import { standingOf } from "../../core/services/models/trust.ts";
import type { Settings } from "../../core/settings/types.ts";
import { sha256 } from "../../core/vault/source.ts";
import { readRows } from "../support/judged-notes.ts";

/** Tokens and calls by the first words of each prompt's instructions, as they were when the model ran. */
export type Work = Map<string, { calls: number; evaluated: number; generated: number }>;

class Recording {
  private readonly path: string;
  private readonly answers: Map<string, unknown>;

  constructor(model: string) {
    const folder = join(devCache(), "answers");
    mkdirSync(folder, { recursive: true });
    this.path = join(folder, `${model.replaceAll(/[^\w.-]/g, "_")}.jsonl`);
    const replays = process.env.EVAL_FRESH !== "1" && existsSync(this.path);
    this.answers = new Map(replays ? readRows<[string, unknown]>(this.path) : []);
  }

  has(question: unknown): boolean {
    return this.answers.has(sha256(JSON.stringify(question)));
  }

  async answer<Answer>(question: unknown, ask: () => Promise<Answer>): Promise<Answer> {
    const key = sha256(JSON.stringify(question));
    if (!this.answers.has(key)) {
      this.answers.set(key, await ask());
      appendFileSync(this.path, `${JSON.stringify([key, this.answers.get(key)])}\n`);
    }
    return this.answers.get(key) as Answer;
  }
}

const recordings = new Map<string, Recording>();

function recordingOf(model: string): Recording {
  if (!recordings.has(model)) recordings.set(model, new Recording(model));
  return recordings.get(model) as Recording;
}

function recordedChat(model: Chat, work: Work): Chat {
  const recording = recordingOf(model.name);
  const count = <Answer extends Partial<Reply>>(instructions = "", answer: Answer): Answer => {
    const job = instructions.split(" ", 4).join(" ");
    const { calls = 0, evaluated = 0, generated = 0 } = work.get(job) ?? {};
    work.set(job, {
      calls: calls + 1,
      evaluated: evaluated + (answer.promptTokens ?? 0),
      generated: generated + (answer.generatedTokens ?? 0),
    });
    return answer;
  };
  return {
    name: model.name,
    tier: model.tier,
    trust: model.trust,
    contextSize: model.contextSize,
    countTokens: (text) => model.countTokens(text),
    generate: async (request) => {
      const { turns, maxTokens, schema, grammar } = request;
      const question = [turns, maxTokens, schema, grammar];
      return count(turns[0]?.text, await recording.answer(question, () => model.generate(request)));
    },
    weigh: async (turns, options, call) =>
      count(turns[0]?.text, await recording.answer([turns, options], () => model.weigh(turns, options, call))),
  };
}

/**
 * The same model as it would be if it were always sure (`extreme`), behind a server that tells no odds (`none`), or
 * before its check (`unchecked`), which leaves the embedder alone. The first two take a check of their own.
 */
function withOdds(model: Chat, settings: Settings, odds = process.env.EVAL_ODDS): Chat {
  if (!odds) return model;
  if (odds === "unchecked") return { ...model, tier: "small", trust: undefined };
  const least = odds === "extreme" ? 1e-5 : 0;
  return {
    ...model,
    ...standingOf(settings, `${model.name}-${odds}`, model.tier),
    async weigh(turns, options, call) {
      const answer = await model.weigh(turns, options, call);
      const chosen = answer.shares.indexOf(Math.max(...answer.shares));
      const shares = options.map((_, at) => (at === chosen ? 1 - least * (options.length - 1) : least));
      return { ...answer, shares, measured: odds === "extreme" };
    },
  };
}

function recordedEmbedder(model: Embedder): Embedder {
  const recording = recordingOf(model.fingerprint);
  const embed = async (text: string) => {
    const saved = await recording.answer(text, async () => {
      const [vector = new Float32Array()] = await model.embed([text]);
      return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString("base64");
    });
    return new Float32Array(Uint8Array.from(Buffer.from(saved, "base64")).buffer);
  };
  return { ...model, embed: (texts) => Promise.all(texts.map(embed)) };
}

function recordedRanker(model: Ranker): Ranker {
  const recording = recordingOf(model.name);
  return {
    ...model,
    async rank(query, passages) {
      let logits: Promise<number[]> | undefined;
      const fresh = passages.filter((passage) => !recording.has([query, passage]));
      const ask = async (passage: string) => (await (logits ??= model.rank(query, fresh)))[fresh.indexOf(passage)] ?? 0;
      return Promise.all(passages.map((passage) => recording.answer([query, passage], () => ask(passage))));
    },
  };
}

async function through<Model>(found: Promise<Availability<Model>>, wrap: (model: Model) => Model) {
  const availability = await found;
  return availability.state === "ready" ? { ...availability, model: wrap(availability.model) } : availability;
}

/** Real models that are asked nothing twice, unless EVAL_FRESH=1. */
export function recordedModels(work: Work = new Map()): (settings: Settings) => Models {
  return (settings) => {
    const models = openModels(settings);
    return {
      ...models,
      chat: () => through(models.chat(), (chat) => withOdds(recordedChat(chat, work), settings)),
      embedder: () => through(models.embedder(), recordedEmbedder),
      ranker: () => through(models.ranker(), recordedRanker),
    };
  };
}

export function showWork(work: Work, items: number, item: string): void {
  console.log(`Chat tokens for each ${item}:`);
  for (const [job, { calls, evaluated, generated }] of work) {
    const [a, b, c] = [calls, evaluated, generated].map((total) => (total / items).toFixed(1));
    console.log(`  ${`${job}…`.padEnd(34)}${a} calls, ${b} evaluated, ${c} generated`);
  }
}
