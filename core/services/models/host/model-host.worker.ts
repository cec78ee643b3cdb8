// The process of the text models, which llama.cpp runs.
import { basename } from "node:path";
import type { LlamaModel } from "node-llama-cpp";
import { lowerPriority } from "../../../base/priority.ts";
import { SWA_FULL_CACHE } from "./contexts.ts";
import { CrossEncoder, Encoder } from "./encoders.ts";
import { type Engine, startEngine } from "./engine.ts";
import { Generator } from "./generator.ts";
import { MAX_CACHED_TOKENS } from "./prefix-cache.ts";
import { hostOptions, logError, serveModels } from "./serve.ts";
import type { ThreadGovernor } from "./thread-governor.ts";
import type { Weights } from "../protocol.ts";

lowerPriority();
let engine: Promise<Engine> | undefined;

/** Keeps one model of a kind loaded. */
function resident<T extends { model: LlamaModel }>(
  Kind: new (model: LlamaModel, weights: Weights, threads: ThreadGovernor) => T,
): (weights: Weights) => Promise<T> {
  let current: { fingerprint: string; loaded: Promise<T> } | undefined;
  const load = async (weights: Weights, previous?: Promise<T>): Promise<T> => {
    await (await previous)?.model.dispose();
    const { llama, threads, gpu } = await (engine ??= startEngine(hostOptions, logError, (where) =>
      parent.placed(where),
    ));
    const isChat = Object.is(Kind, Generator);
    const model = await llama.loadModel({
      modelPath: weights.path,
      // On a CPU, flash attention is the slower way to read a short passage.
      defaultContextFlashAttention: llama.gpu || isChat ? "auto" : false,
      defaultContextSwaFullCache: SWA_FULL_CACHE,
      // llama.cpp repacks the weights for the CPU's kernels, and would keep the mapped file resident beside that copy.
      ...(isChat && !gpu && { useMmap: false }),
      ...(llama.gpu && {
        gpuLayers: { fitContext: { contextSize: isChat ? MAX_CACHED_TOKENS : weights.contextSize } },
      }),
    });
    if (gpu && model.gpuLayers === 0)
      await parent.placed({ state: "full", gpu, model: basename(weights.path, ".gguf") });
    return new Kind(model, weights, threads);
  };
  return (weights) => {
    if (current?.fingerprint !== weights.fingerprint)
      current = { fingerprint: weights.fingerprint, loaded: load(weights, current?.loaded) };
    return current.loaded;
  };
}

const generator = resident(Generator);
const encoder = resident(Encoder);
const crossEncoder = resident(CrossEncoder);

const parent = serveModels({
  load: async ({ weights, input }) => {
    if (input !== "speech") await { chat: generator, embedder: encoder, ranker: crossEncoder }[input](weights);
  },
  countTokens: async ({ weights, input }) => (await generator(weights)).model.tokenize(input).length,
  generate: async ({ id, weights, input }, pause) =>
    (await generator(weights)).generate(input, pause, (piece) => void parent.text.asEvent(id, piece)),
  weigh: async ({ weights, input }, pause) => (await generator(weights)).weigh(input, pause),
  embed: async ({ weights, input }, pause) => (await encoder(weights)).embed(input, pause),
  rank: async ({ weights, input }, pause) => (await crossEncoder(weights)).rank(input, pause),
});
