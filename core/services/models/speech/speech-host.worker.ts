// The speech model's own process: transcribe.cpp has another ggml than llama.cpp, and the two cannot share one.
// It keeps the usual priority, so that someone who waits for their words goes ahead of the chat model. The governor
// leaves other programs their cores.
import { Problem } from "../../../base/problem.ts";
import { hostOptions, serveModels } from "../host/serve.ts";
import { ThreadGovernor, usableCores } from "../host/thread-governor.ts";
import type { Weights } from "../protocol.ts";
import { type Recognizer, transcribe } from "./recognizer.ts";

/** Whisper gains little from more. */
const MAX_THREADS = 8;

const governor = new ThreadGovernor({ maxThreads: 1 }, Math.min(hostOptions.threads ?? MAX_THREADS, usableCores()));
let current: { fingerprint: string; loaded: Promise<Recognizer> } | undefined;

async function load({ path }: Weights, previous?: Promise<Recognizer>): Promise<Recognizer> {
  (await previous?.catch(() => null))?.model.dispose();
  const { setLogHandler, TranscribeModel } = await import("transcribe-cpp");
  // It would print a line for each step.
  setLogHandler(() => {});
  // These models are quick enough on a CPU, and leave the GPU's memory to the chat model.
  const model = await TranscribeModel.load(path, { backend: "cpu" });
  if (model.accepts({ kind: "whisper" })) return { model, threads: () => governor.current };
  model.dispose();
  throw new Problem("model-damaged", `The speech model ${path} is not a Whisper model.`, "Change MEMEX_SPEECH_MODEL.");
}

function recognizer(weights: Weights): Promise<Recognizer> {
  if (current?.fingerprint !== weights.fingerprint)
    current = { fingerprint: weights.fingerprint, loaded: load(weights, current?.loaded) };
  return current.loaded;
}

const parent = serveModels({
  load: async ({ weights }) => {
    await recognizer(weights);
  },
  transcribe: async ({ id, weights, input }, pause, signal) =>
    transcribe(await recognizer(weights), input, pause, signal, (done, total) => {
      void parent.progress.asEvent(id, done, total);
    }),
});
