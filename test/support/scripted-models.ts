import { readFile } from "node:fs/promises";
import type {
  Availability,
  Chat,
  Embedder,
  GenerateRequest,
  Models,
  Ranker,
  Transcriber,
  Tier,
} from "../../core/base/model-types.ts";

/** For a chat's `weigh`. `choose` gives the one option that is certain, or the odds of each. */
export function scriptedWeights(
  choose: (question: string, options: readonly string[]) => string | number[] | undefined,
): Chat["weigh"] {
  return async (turns, options, call) => {
    call?.signal?.throwIfAborted();
    const chosen = choose(turns.at(-1)?.text ?? "", options);
    const shares = Array.isArray(chosen) ? chosen : options.map((option) => Number(option === chosen));
    return { shares, measured: true, by: "scripted", promptTokens: 0 };
  };
}

/** A chat model whose replies a test decides. `reply` may throw, as a crashing model does. */
export function scriptedChat(
  reply: (request: GenerateRequest) => string | Promise<string>,
  overrides: Partial<Chat> & { tier?: Tier } = {},
): Chat {
  return {
    name: "scripted",
    tier: "capable",
    contextSize: 4096,
    countTokens: (text) => Promise.resolve(Math.ceil(text.length / 4)),
    async generate(request) {
      request.signal?.throwIfAborted();
      const text = await reply(request);
      request.onText?.(text);
      return { text, truncated: false, by: "scripted", promptTokens: 0, generatedTokens: 0 };
    },
    weigh: scriptedWeights((_, options) => options[0]),
    ...overrides,
  };
}

/** For Ask: a note answers if it has one of some spans, and a later note changes the answer with the odds `change`. */
export function pointingChat(
  spans: readonly string[],
  { change = 0.01, onPrompt }: { change?: number; onPrompt?: (prompt: string) => void } = {},
): Chat {
  const spanIn = (prompt = ""): string => spans.find((span) => prompt.split("\nQuestion: ")[0]?.includes(span)) ?? "";
  return scriptedChat(({ turns }) => spanIn(turns.findLast(({ role }) => role === "user")?.text), {
    weigh: scriptedWeights((prompt, options) => {
      onPrompt?.(prompt);
      return options.includes("new") ? [change, 1 - change] : spanIn(prompt) ? "yes" : "no";
    }),
  });
}

/** It hears the text that a file holds, a paragraph for each of the file's. */
export const readingTranscriber: Transcriber = {
  name: "reader",
  async transcribe(path) {
    const paragraphs = (await readFile(path, "utf8")).split("\n\n").filter(Boolean);
    return { paragraphs, languages: ["en"], seconds: 60, unclearSeconds: 0 };
  },
};

function offer<Model>(model: Model | undefined): Promise<Availability<Model>> {
  return Promise.resolve(model ? { state: "ready", model } : { state: "none" });
}

/** For a sandbox's `openModels`. A role that is left out is `none`. */
export function scriptedModels(roles: {
  chat?: Chat;
  embedder?: Embedder;
  ranker?: Ranker;
  speech?: Transcriber;
}): () => Models {
  return () => ({
    chat: () => offer(roles.chat),
    embedder: () => offer(roles.embedder),
    ranker: () => offer(roles.ranker),
    speech: () => offer(roles.speech),
    close: () => Promise.resolve(),
  });
}
