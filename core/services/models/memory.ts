import { statSync } from "node:fs";
import { totalmem } from "node:os";

/** A loaded model with its contexts, as a multiple of its file. */
const RESIDENT_RATIO = 1.5;

/** In bytes, within a container's limit. macOS counts its cache as used and gives it up on demand, so half is assumed. */
export function availableMemory(): number {
  return process.platform === "darwin" ? totalmem() / 2 : process.availableMemory();
}

/** In bytes. */
export function memoryFor(gguf: string): number {
  return (statSync(gguf, { throwIfNoEntry: false })?.size ?? 0) * RESIDENT_RATIO;
}

/** Whether an error of llama.cpp, its bindings, a GPU's driver or V8 says that an allocation failed. */
export function isOutOfMemory(error: string): boolean {
  return /out ?of ?(?:device|host)? ?memory|bad_alloc|(?:failed|unable) to allocate|cannot allocate memory|insufficient memory|not enough V?RAM|available V?RAM/i.test(
    error,
  );
}
