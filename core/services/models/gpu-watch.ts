// Where the models run, and when the GPU is to be left alone.
import type { Notice } from "../../base/events.ts";
import type { Device } from "../../base/model-types.ts";
import { isOutOfMemory } from "./memory.ts";
import type { DevicePlacement } from "./protocol.ts";

/** A GPU that a game had filled is free again later, and a broken one should not cost a crash for every note. */
const REST_MS = 60 * 60_000;
const STAY = "To stay on the CPU, set NODE_LLAMA_CPP_GPU=false.";

/** A faulty driver can give NaN without any error, and a vector is cached for good. JSON turns NaN into null. */
export function isFiniteOutput(output: unknown): boolean {
  return typeof output !== "object" || (output !== null && Object.values(output).every(isFiniteOutput));
}

export class GpuWatch {
  /** Null until a model has run. */
  device: Device | null = null;
  onNotice: (notice: Notice) => void = () => {};
  private suspected = -Infinity;
  private told = false;

  /** Whether the next process is to stay on the CPU. */
  get resting(): boolean {
    return performance.now() - this.suspected < REST_MS;
  }

  placed(placement: DevicePlacement): void {
    if (placement.state === "starting" || this.resting) return;
    if (placement.state === "full") {
      const cure = "Close what else uses it, or choose a smaller model.";
      this.tell(
        "full",
        `${placement.gpu} has no room for ${placement.model}, which runs on the CPU, more slowly. ${cure}`,
      );
    } else if (placement.state === "unusable") {
      const fault = "There seems to be a GPU, but llama.cpp cannot use it. Install its Vulkan or CUDA driver.";
      this.device = { gpu: null, fault };
    } else this.device = { gpu: placement.state === "gpu" ? placement.gpu : null, fault: null };
  }

  /** A job failed on the GPU. Whether that was the GPU's doing shows when it runs on the CPU. */
  suspect(): void {
    this.suspected = performance.now();
  }

  acquit(): void {
    this.suspected = -Infinity;
  }

  convict(cause: string): void {
    const isFull = isOutOfMemory(cause);
    const cure = isFull ? "Close what else uses the GPU, or choose a smaller model." : "Update its driver.";
    const what = `The GPU ${isFull ? "ran out of memory" : "failed"} (${cause})`;
    this.tell(isFull ? "full" : "broken", `${what}, so the models run on the CPU, more slowly. ${cure} ${STAY}`);
  }

  private tell(cause: "full" | "broken", fault: string): void {
    this.device = { gpu: null, fault };
    if (this.told) return;
    this.told = true;
    this.onNotice({
      kind: "gpu-failed",
      cause: `gpu-${cause}`,
      level: "attention",
      title: "Using the CPU",
      body: fault,
    });
  }
}
