// The model runtime beside a bare node-llama-cpp loop and llama-bench, on the same GGUF and threads.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { getLlama } from "node-llama-cpp";
import { devModels } from "../../build/dev-models.ts";
import { openModels } from "../../core/services/models/models.ts";
import { loadSettings } from "../../core/settings/load.ts";
import { llamaProgram } from "../support/llama-server.ts";
import { ARTICLE } from "../support/pages.ts";
import { llamaBench } from "./llama-bench.ts";
import { percentile, report } from "./measure.ts";

const ROUNDS = 9;
const GENERATED = 48;
/** Like Memex's own prompts, each starts with a fixed part, which neither side evaluates twice. */
const SYSTEM = "You help one person with their notes. Keep every number, name and link as it is. ".repeat(5);

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Medians of alternating rounds, since a shared computer's speed drifts from one second to the next. */
async function compare(
  label: string,
  tokens: number,
  ours: (round: number) => Promise<number>,
  bare: (round: number) => Promise<number>,
  { least, peer = 0 }: { least: number; peer?: number | undefined },
) {
  const rates: [number, number][] = [];
  for (let round = 0; round < ROUNDS; round++) rates.push([tokens / (await ours(round)), tokens / (await bare(round))]);
  const median = (of: (pair: [number, number]) => number): number => percentile(rates.map(of), 0.5);
  const [oursRate, bareRate] = [median(([a]) => a), median(([, b]) => b)];
  const ratio = median(([a, b]) => a / Math.max(b, peer));
  const others = `a bare loop gives ${bareRate.toFixed(0)}${peer ? `, llama-bench ${peer.toFixed(0)}` : ""}`;
  report(label, `${oursRate.toFixed(0)} tokens/s; ${others}; ${ratio.toFixed(2)} times`, `${least}`, ratio >= least);
}

export async function bench(): Promise<void> {
  const env = await devModels();
  const threads = Number(env.MEMEX_THREADS ?? availableParallelism());
  const models = openModels(loadSettings({ HOME: env.MEMEX_MODELS_DIR, ...env, MEMEX_THREADS: `${threads}` }));
  const [chat, embedder] = [await models.chat(), await models.embedder()];
  if (chat.state !== "ready" || embedder.state !== "ready") throw new Error("The development models are missing.");
  console.log(
    `First vector, process start included: ${(await seconds(() => embedder.model.embed(["a"]))).toFixed(1)} s`,
  );

  const llama = await getLlama({ build: "never", maxThreads: threads });
  const gguf = (name: string): string => join(env.MEMEX_MODELS_DIR, `${name}.gguf`);
  // Memex gains its speed by storing this model's layers in 8 bits, so the bare loop gets the usual 16.
  const usual = join(mkdtempSync(join(tmpdir(), "memex-")), "f16.gguf");
  execFileSync(llamaProgram("llama-quantize"), ["--allow-requantize", gguf(env.MEMEX_EMBED_MODEL), usual, "F16"], {
    stdio: "ignore",
  });
  const encoder = await llama.loadModel({ modelPath: usual });
  const embedding = await encoder.createEmbeddingContext({ contextSize: 512, batchSize: 512, threads });
  const passages = Array.from({ length: 32 }, (_, i) =>
    ARTICLE.paragraphs
      .join(" ")
      .split(" ")
      .slice(i, i + 8 + 2 * i)
      .join(" "),
  );
  await compare(
    "Embedding, beside the model in F16",
    passages.reduce((sum, text) => sum + encoder.tokenize(text).length + 2, 0),
    () => seconds(() => embedder.model.embed(passages)),
    () =>
      seconds(async () => {
        for (const text of passages) await embedding.getEmbeddingFor(text);
      }),
    { least: 1.2 },
  );

  const peer = llamaBench(gguf(env.MEMEX_MODEL), threads, { prompt: 256, generated: GENERATED });
  const generator = await llama.loadModel({ modelPath: gguf(env.MEMEX_MODEL) });
  const sequence = (await generator.createContext({ contextSize: 1024, threads })).getSequence();
  const question = (round: number): string => `${round}. ${ARTICLE.paragraphs.join(" ")} Retell this at length.`;
  const prompt = (round: number) =>
    generator.tokenize(
      `<|im_start|>system\n${SYSTEM}<|im_end|>\n<|im_start|>user\n${question(round)}<|im_end|>\n<|im_start|>assistant\n`,
      true,
    );
  const turns = (round: number) =>
    [
      { role: "system", text: SYSTEM },
      { role: "user", text: question(round) },
    ] as const;

  async function bareReply(round: number, count: number): Promise<void> {
    const tokens = prompt(round);
    await sequence.adaptStateToTokens(tokens.slice(0, -1), false);
    const reply = sequence.evaluate(tokens.slice(sequence.nextTokenIndex), { yieldEogToken: true });
    for (let i = 0; i < count; i++) await reply.next();
    await reply.return();
  }

  await compare(
    "Prompt",
    generator.tokenize(question(0)).length,
    (round) => seconds(() => chat.model.generate({ turns: turns(round), maxTokens: 1 })),
    (round) => seconds(() => bareReply(round, 1)),
    { least: 0.85, peer: peer.prompt },
  );
  const schema = {
    type: "object",
    properties: { facts: { type: "array", items: { type: "string", maxLength: 200 }, minItems: 30 } },
  } as const;
  await compare(
    "Generation, ours with a JSON grammar",
    GENERATED,
    () => seconds(() => chat.model.generate({ turns: turns(ROUNDS - 1), maxTokens: GENERATED, schema })),
    () => seconds(() => bareReply(ROUNDS - 1, GENERATED)),
    { least: 0.85, peer: peer.generation },
  );
  await models.close();
  await llama.dispose();
  rmSync(dirname(usual), { recursive: true });
}
