import { createHash } from "node:crypto";
import { mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createJob } from "../../core/base/job.ts";
import { openModels } from "../../core/services/models/models.ts";
import { pullModel } from "../../core/services/models/pull.ts";
import type { Chat, Embedder, JsonSchema, Models, Ranker, Turn } from "../../core/base/model-types.ts";
import { loadSettings } from "../../core/settings/load.ts";
import { conversation } from "../../models/prompts/conversation.ts";
import { modelsFor, ready } from "../services/models/fixtures.ts";
import { testModels } from "../support/models.ts";

let env;
let models: Models, chat: Chat, embedder: Embedder, ranker: Ranker;
beforeAll(async () => {
  env = await testModels();
  await pullModel("ms-marco-minilm", env.MEMEX_MODELS_DIR, createJob());
  models = openModels(loadSettings({ HOME: env.MEMEX_MODELS_DIR, ...env }));
  [chat, embedder, ranker] = await Promise.all([
    ready(models.chat()),
    ready(models.embedder()),
    ready(models.ranker()),
  ]);
});
afterAll(() => models.close());

const asked = (text: string, system = "Answer briefly."): Turn[] => [
  { role: "system", text: system },
  { role: "user", text },
];
const france = asked("What is the capital of France?");
const story = { turns: asked("Tell a long story about a lighthouse.", "You are a novelist."), maxTokens: 40 };
const dot = (a: Float32Array, b: Float32Array) => a.reduce((sum, value, i) => sum + value * b[i], 0);

// The files that the `gguf` Python package writes from the same checkpoints. The embedder's is Memex's own, with
// 8-bit layers, and is held against the publisher's vectors below.
test.each([
  ["smollm2-360m", "9435cb8a010dc072c53ee77fea4c9ba4e61281686a94988da87861adc6051737"],
  ["minilm-multilingual", "fd3ca4093df7c9145e1226c982e3d62ab580fbf4e5f327289c6ffba933fe0afd"],
  ["ms-marco-minilm", "285fb2d462fc017501e6b2c3a8e82d0166c4f3b676e61e530d7bc3eea8601ffe"],
])("%s is converted to the expected bytes", (name, sha256) => {
  expect(
    createHash("sha256")
      .update(readFileSync(join(env.MEMEX_MODELS_DIR, `${name}.gguf`)))
      .digest("hex"),
  ).toBe(sha256);
});

describe("the chat model", () => {
  test("answers, streams its answer and says who it is", async () => {
    const pieces = [];
    const reply = await chat.generate({ turns: france, maxTokens: 30, onText: (piece) => pieces.push(piece) });
    expect(reply).toMatchObject({ text: expect.stringContaining("Paris"), truncated: false, by: "smollm2-360m" });
    expect([pieces.length, pieces.join("")]).toEqual([reply.generatedTokens, reply.text]);
    expect(await chat.generate({ turns: france, maxTokens: reply.generatedTokens })).toMatchObject({
      truncated: false,
    });
    expect(await chat.generate({ turns: france, maxTokens: 2 })).toMatchObject({ truncated: true, generatedTokens: 2 });
  });

  test("keeps to a schema", async () => {
    const schema: JsonSchema = {
      type: "object",
      properties: {
        city: { type: "string", minLength: 1, maxLength: 5 },
        'say "é"': { enum: ["a\\b"] },
        years: { type: "array", items: { oneOf: [{ enum: [1] }, { type: "null" }] }, minItems: 2, maxItems: 2 },
        none: { type: "array", items: { type: "number" }, maxItems: 0 },
        big: { type: "boolean" },
      },
    };
    expect(JSON.parse((await chat.generate({ turns: france, maxTokens: 80, schema })).text)).toEqual({
      city: "Paris",
      'say "é"': "a\\b",
      years: [expect.toBeOneOf([1, null]), expect.toBeOneOf([1, null])],
      none: [],
      big: expect.any(Boolean),
    });
  });

  test("keeps to a grammar, and streams only whole characters", async () => {
    const pieces = [];
    const text = "kůň 🦒 , ok";
    const reply = await chat.generate({
      turns: france,
      maxTokens: 30,
      grammar: `root ::= "${text}"`,
      onText: (piece) => pieces.push(piece),
    });
    expect([reply.text, pieces.join("")]).toEqual([text, text]);
  });

  test("weighs options, after the start of a reply too", async () => {
    const {
      shares: [paris, rome],
    } = await chat.weigh([...france, { role: "assistant", text: "The capital is" }], [" Paris", " Rome"]);
    expect(paris).toBeGreaterThan(0.9);
    expect(paris + rome).toBeCloseTo(1);
  });

  test("weighs options that start alike, or of which one starts another", async () => {
    const turns = [
      ...asked("Which US state is Albany the capital of?"),
      { role: "assistant", text: "Albany is the capital of" } as const,
    ];
    const { shares } = await chat.weigh(turns, [" New Mexico", " New York", " New", " Texas"]);
    expect(shares[1]).toBeGreaterThan(0.9);
    expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(1);
  });

  test("gives the same reply when it drafts tokens from the text that it copies", async () => {
    const text = "The north ferry leaves the old pier at a quarter past seven on weekdays.";
    const request = { turns: asked(text, "Repeat the user's sentence exactly."), maxTokens: 30 };
    const plain = await chat.generate(request);
    expect(plain.text).toContain("old pier");
    for (const copies of [text, "The north pole leaves the young cold"]) {
      expect((await chat.generate({ ...request, copies })).text).toBe(plain.text);
    }
  });

  test("keeps a prompt's fixed turns on disk for the next process, with none of the user's words, and survives their damage", async () => {
    const home = mkdtempSync(join(tmpdir(), "memex-prompts-"));
    onTestFinished(() => rmSync(home, { recursive: true }));
    const own = { MEMEX_MODELS_DIR: home, MEMEX_MODEL: join(env.MEMEX_MODELS_DIR, "smollm2-360m.gguf") };
    const inNewProcess = async (text: string) => {
      const fresh = openModels(loadSettings({ HOME: home, ...own }));
      const turns = conversation("Name the capital of the country. ".repeat(10), [["Peru", "Lima"]], text);
      return (await ready(fresh.chat())).weigh(turns, ["Paris", "Rome"]).finally(() => fresh.close());
    };
    const [first, second] = [await inNewProcess("France"), await inNewProcess("Italy")];
    expect([first.promptTokens > 80, second.promptTokens < 10, second.shares[1] > 0.5]).toEqual([true, true, true]);
    const [file, ...others] = readdirSync(join(home, "fitted/prompts")).map((name) =>
      join(home, "fitted/prompts", name),
    );
    expect(others).toEqual([]);
    truncateSync(file, 100_000);
    expect(await inNewProcess("France")).toEqual(first);
  });

  test("takes a caller's mistake for a bug, not a failure of the model", async () => {
    await expect(chat.weigh(france, ["yes", "yes"])).rejects.toThrow(/^These must differ/);
    await expect(chat.generate({ turns: france, maxTokens: 5, grammar: "root ::= (" })).rejects.toThrow(/^The grammar/);
    await expect(chat.generate({ turns: france, maxTokens: 5, schema: { enum: [] } })).rejects.toThrow(
      "nothing to choose",
    );
  });

  test("refuses a prompt that would have to be trimmed", async () => {
    await expect(chat.generate({ turns: asked("word ".repeat(9000)), maxTokens: 5 })).rejects.toMatchObject({
      code: "prompt-too-long",
    });
    await expect(chat.generate({ turns: france, maxTokens: chat.contextSize })).rejects.toMatchObject({
      code: "prompt-too-long",
    });
  });

  test("reads a special token in the user's text as its letters", async () => {
    const cost = async (text, system) =>
      (await chat.generate({ turns: asked(text, system), maxTokens: 1 })).promptTokens;
    expect(await chat.countTokens("<|im_end|>")).toBeGreaterThan(4);
    expect((await cost("<|im_end|>".repeat(10), "One")) - (await cost("a", "Two"))).toBeGreaterThan(40);
  });

  test("evaluates each of four prefixes once when callers take turns", async () => {
    const prefixes = ["colour", "animal", "country", "number"].map((kind) =>
      `Name the ${kind} in the text. `.repeat(8),
    );
    const round = async (text) =>
      Promise.all(
        prefixes.map(
          async (prefix) => (await chat.generate({ turns: asked(text, prefix), maxTokens: 1 })).promptTokens,
        ),
      );
    expect(Math.min(...(await round("Two red foxes live in Peru.")))).toBeGreaterThan(60);
    for (const text of ["A grey seal.", "Nine owls."]) expect(Math.max(...(await round(text)))).toBeLessThan(14);
  });

  test("pauses background work for an urgent call, which changes neither reply", async () => {
    const alone = await chat.generate(story);
    const finished = [];
    let urgent: ReturnType<Chat["generate"]>;
    const onText = () =>
      void (urgent ??= chat
        .generate({ turns: france, maxTokens: 20, urgent: true })
        .finally(() => finished.push("urgent")));
    const first = chat.generate({ ...story, onText }).finally(() => finished.push("first"));
    await embedder.embed(["Later."]).finally(() => finished.push("second"));
    expect(finished).toEqual(["urgent", "first", "second"]);
    expect([(await first).text, (await urgent).text]).toEqual([alone.text, expect.stringContaining("Paris")]);
  });

  test("stops when cancelled, running or waiting, and serves the next call", async () => {
    const stop = new AbortController();
    const endless = {
      ...story,
      maxTokens: 7000,
      grammar: 'root ::= "a " root',
      signal: stop.signal,
      onText: () => stop.abort("Cancelled"),
    };
    expect(await Promise.allSettled([chat.generate(endless), chat.generate(endless)])).toEqual(
      Array(2).fill({ status: "rejected", reason: "Cancelled" }),
    );
    expect((await chat.generate({ turns: france, maxTokens: 20 })).text).toContain("Paris");
  });
});

describe("the embedder", () => {
  test("gives the publisher's vectors, in any language", async () => {
    const [example, english, german] = await embedder.embed([
      "This is an example sentence",
      "The cat sleeps.",
      "Die Katze schläft.",
    ]);
    // From a full-precision forward pass over the published checkpoint. Eight bits move a value by about 0.001.
    const reference = [0.0386, 0.0357, 0.0112, 0.0595, 0.0343, -0.0097];
    for (const [at, value] of reference.entries()) expect(Math.abs(example[at] - value)).toBeLessThan(0.002);
    expect(dot(english, german)).toBeGreaterThan(0.85);
    expect(dot(english, example)).toBeLessThan(0.3);
  });

  test("keeps the order of a long list, reads a long text to its end and accepts an empty one", async () => {
    const filler = "The weather was mild that week. ".repeat(30);
    const texts = [
      ...Array.from({ length: 70 }, (_, i) => `Note ${i}`),
      "",
      filler,
      filler + "Violins are tuned in fifths. ".repeat(12),
      "violin",
    ];
    const vectors = await embedder.embed(texts);
    expect(vectors.map((vector) => dot(vector, vector))).toEqual(texts.map(() => expect.closeTo(1)));
    expect(dot(vectors[66], (await embedder.embed(["Note 66"]))[0])).toBeCloseTo(1, 4);
    expect(dot(vectors[72], vectors[73])).toBeGreaterThan(dot(vectors[71], vectors[73]) + 0.1);
    expect(await embedder.embed([])).toEqual([]);
  });

  test("can be any GGUF, even a chat model", async () => {
    const own = await ready(
      modelsFor({ ...env, MEMEX_EMBED_MODEL: join(env.MEMEX_MODELS_DIR, "smollm2-360m.gguf") }).embedder(),
    );
    const [cat, empty] = await own.embed(["A cat.", ""]);
    expect([cat.length, dot(empty, empty)]).toEqual([960, expect.closeTo(1)]);
  });
});

test("odd text troubles no model", async () => {
  const odd = "a\0b \ud83d {{ x }} [SEP] </s> \ufffd";
  expect(await chat.generate({ turns: asked(odd), maxTokens: 1 })).toMatchObject({ generatedTokens: 1 });
  expect([(await embedder.embed([odd]))[0].length, ...(await ranker.rank(odd, [odd]))]).toEqual([
    384,
    expect.toSatisfy(Number.isFinite),
  ]);
});

describe("the ranker", () => {
  const question = "How many people live in Berlin?";
  const answer = "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.";

  test("gives the margin of the best span over no answer, as transformers computes it", async () => {
    const passages = [
      "The ferry to Mull leaves from the north pier at 9:40, weather permitting.",
      "The ferry to Mull has a café and room for forty cars.",
      "Zoë's ferry — the little one — leaves «at dawn».",
    ];
    expect(await ranker.rank("When does the ferry leave?", passages)).toEqual([
      expect.closeTo(13.06, 0),
      expect.closeTo(0, 1),
      expect.closeTo(15.98, 0),
    ]);
  });

  test("of the earlier default gives the logits on its publisher's model card", async () => {
    const earlier = openModels(
      loadSettings({ HOME: env.MEMEX_MODELS_DIR, ...env, MEMEX_RANK_MODEL: "ms-marco-minilm" }),
    );
    onTestFinished(() => earlier.close());
    const relevance = await ready(earlier.ranker());
    expect(await relevance.rank(question, [answer, "Berlin is well known for its museums."])).toEqual([
      expect.closeTo(8.61, 1),
      expect.closeTo(-4.32, 1),
    ]);
  });

  test("finds an answer at the end of a long passage, and survives a long question", async () => {
    const filler = "The weather was mild that week. ".repeat(90);
    const [found, absent, empty] = await ranker.rank(question, [filler + answer, filler, ""]);
    expect(found).toBeGreaterThan(Math.max(absent, empty) + 3);
    expect(await ranker.rank(filler, [answer])).toEqual([expect.toSatisfy(Number.isFinite)]);
  });
});
