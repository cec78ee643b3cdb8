// Every thread starts here, with a limit on its heap. In Electron all threads share 4 GB, and each may by default take
// the whole of it. Running out of that ends the app, where a thread that reaches its own limit fails alone.
import { totalmem } from "node:os";
import { type ResourceLimits, Worker } from "node:worker_threads";
import { workerFile } from "./package-files.ts";
import { errorCode } from "./problem.ts";

const LIMITS = {
  convert: { maxOldGenerationSizeMb: 1024 },
  extract: { maxOldGenerationSizeMb: 1024 },
  // Left to itself, V8 lets this thread's short-lived objects take over 50 MB in minutes of light use, and is no faster.
  index: { maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 6 },
  "large-file": { maxOldGenerationSizeMb: 2048 },
  spelling: { maxOldGenerationSizeMb: 512 },
  merge: { maxOldGenerationSizeMb: 2048 },
} satisfies Record<string, ResourceLimits>;

/** Starts `NAME.worker.ts`. */
export function startThread(name: keyof typeof LIMITS, workerData: unknown): Worker {
  const limits = LIMITS[name];
  // A small computer would be swapping long before the limit.
  const maxOldGenerationSizeMb = Math.min(limits.maxOldGenerationSizeMb, Math.floor(totalmem() / 2 / 2 ** 20));
  const resourceLimits = { ...limits, maxOldGenerationSizeMb };
  return new Worker(workerFile(name), { workerData, resourceLimits, execArgv: [] });
}

/** Whether a thread's error says that it reached its limit. */
export function ranOutOfMemory(error: unknown): boolean {
  return errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY";
}
