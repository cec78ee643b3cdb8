// The model's own process. See ModelProcess for the other side.
import { basename } from "node:path";
import { createBirpc } from "birpc";
import type { LlamaModel } from "node-llama-cpp";
import { lowerPriority } from "../../../base/priority.ts";
import { explain, isProblem } from "../../../base/problem.ts";
import { SWA_FULL_CACHE } from "./contexts.ts";
import { CrossEncoder, Encoder } from "./encoders.ts";
import { type Engine, startEngine } from "./engine.ts";
import { Generator } from "./generator.ts";
import { MAX_CACHED_TOKENS } from "./prefix-cache.ts";
import { InvalidRequest, type Pause } from "./step.ts";
import type { ThreadGovernor } from "./thread-governor.ts";
import type {
  HostFunctions,
  HostOptions,
  ModelRequest,
  ModelResponse,
  ParentFunctions,
  ModelOperations,
  Weights,
} from "../protocol.ts";

lowerPriority();
const options = JSON.parse(process.argv.at(-1) ?? "") as HostOptions;
const cancelled = new Map<number, boolean>();
let engine: Promise<Engine> | undefined;
let urgentJob: Promise<unknown> | undefined;
let logged = "";
let lastSign = 0;

/** The parent reads stderr, which outlasts a crash. */
function log(message: string): void {
  logged ||= message.trim();
  console.error(message.trimEnd());
}

/** Keeps one model of a kind loaded. */
function resident<T extends { model: LlamaModel }>(
  Kind: new (model: LlamaModel, weights: Weights, threads: ThreadGovernor) => T,
): (weights: Weights) => Promise<T> {
  let current: { fingerprint: string; loaded: Promise<T> } | undefined;
  const load = async (weights: Weights, previous?: Promise<T>): Promise<T> => {
    await (await previous)?.model.dispose();
    const { llama, threads, gpu } = await (engine ??= startEngine(options, log, (where) => parent.placed(where)));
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

const tasks: {
  [Kind in keyof ModelOperations]: (
    order: ModelRequest<Kind>,
    pause: Pause,
  ) => Promise<ModelOperations[Kind]["output"]>;
} = {
  load: async ({ weights, input }) => {
    await { chat: generator, embedder: encoder, ranker: crossEncoder }[input](weights);
  },
  countTokens: async ({ weights, input }) => (await generator(weights)).model.tokenize(input).length,
  generate: async ({ id, weights, input }, pause) =>
    (await generator(weights)).generate(input, pause, (piece) => void parent.text.asEvent(id, piece)),
  weigh: async ({ weights, input }, pause) => (await generator(weights)).weigh(input, pause),
  embed: async ({ weights, input }, pause) => (await encoder(weights)).embed(input, pause),
  rank: async ({ weights, input }, pause) => (await crossEncoder(weights)).rank(input, pause),
};

async function perform<Kind extends keyof ModelOperations>(order: ModelRequest<Kind>): Promise<ModelResponse> {
  const pause: Pause = async () => {
    while (!order.urgent && urgentJob) await urgentJob;
    if (cancelled.get(order.id) !== false) throw new InvalidRequest("The job was cancelled.");
    if (performance.now() - lastSign < 200) return;
    lastSign = performance.now();
    void parent.alive.asEvent();
  };
  cancelled.set(order.id, false);
  logged = "";
  try {
    return { state: "done", output: await tasks[order.kind](order, pause) };
  } catch (error) {
    if (isProblem(error)) return { state: "problem", problem: error.toData() };
    if (error instanceof InvalidRequest) return { state: "bug", message: error.message };
    const detail = logged && ` (${logged.slice(0, 200)})`;
    return { state: "failed", cause: `${explain(error).split("\n")[0]?.replace(/\.$/, "")}${detail}` };
  } finally {
    cancelled.delete(order.id);
  }
}

const functions: HostFunctions = {
  run: (order) => {
    const outcome = perform(order);
    if (order.urgent) urgentJob = outcome.then(() => (urgentJob = undefined));
    return outcome;
  },
  cancel: (id) => {
    if (cancelled.has(id)) cancelled.set(id, true);
  },
};

const parent = createBirpc<ParentFunctions, HostFunctions>(functions, {
  post: (message) => process.send?.(message),
  on: (listener) => process.on("message", listener),
});

// The channel closes however the parent ends. An orderly exit would wait for llama.cpp to finish its batch.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
// Ctrl-C reaches the whole process group, and it is for the parent to cancel the job.
process.on("SIGINT", () => {});
