// The contexts of a chat model: how they are made, and whether there is memory for one more.
import type { LlamaContextSequence, LlamaModel } from "node-llama-cpp";
import { availableMemory } from "../memory.ts";
import type { ThreadGovernor } from "./thread-governor.ts";

export interface ContextPool {
  create(contextSize: number): Promise<LlamaContextSequence>;
  /** Whether a further context of this many tokens would leave other programs their reserve. 0 asks about those in use. */
  hasRoom(contextSize: number): Promise<boolean>;
}

/** Without its full cache, a sliding-window model would evaluate every prefix again. Layers are fitted to a GPU with it. */
export const SWA_FULL_CACHE = true;
const RESERVE_BYTES = 512 * 2 ** 20;
// On a CPU, checking four tokens at once costs about as much as writing two, so longer drafts seldom pay.
const DRAFTS = { patternLength: { min: 1, max: 4 }, predictionLength: { min: 1, max: 3 } };

/** Also the most work between two chances to cancel, pause or give up a thread. A CPU gains nothing from more. */
export function batchTokens(model: LlamaModel): number {
  return model.gpuLayers > 0 ? 256 : 64;
}

export function contextPool(model: LlamaModel, threads: ThreadGovernor): ContextPool {
  const options = { batchSize: batchTokens(model), swaFullCache: SWA_FULL_CACHE };
  return {
    async create(contextSize) {
      const { InputLookupTokenPredictor } = await import("node-llama-cpp");
      const context = await threads.createContext(() => model.createContext({ contextSize, ...options }));
      return context.getSequence({ tokenPredictor: new InputLookupTokenPredictor(DRAFTS) });
    },
    async hasRoom(contextSize) {
      if (contextSize === 0) return availableMemory() >= RESERVE_BYTES;
      const { cpuRam, gpuVram } = model.fileInsights.estimateContextResourceRequirements({
        contextSize,
        modelGpuLayers: model.gpuLayers,
        ...options,
      });
      const fitsGpu = model.gpuLayers === 0 || (await model.llama.getVramState()).free >= gpuVram;
      return fitsGpu && availableMemory() >= cpuRam + RESERVE_BYTES;
    },
  };
}
