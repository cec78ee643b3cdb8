import { existsSync, readdirSync } from "node:fs";
import type { GgufInsights, Llama } from "node-llama-cpp";
import type { HostOptions, DevicePlacement } from "../protocol.ts";
import { ThreadGovernor, usableCores } from "./thread-governor.ts";

export interface Engine {
  readonly llama: Llama;
  readonly threads: ThreadGovernor;
  /** The GPU's name and backend; null if there is none. */
  readonly gpu: string | null;
}

/** Finding out through llama.cpp costs a trial process for each backend, even where only its libraries are installed. */
function mayHaveGpu(): boolean {
  if (process.platform !== "linux") return true;
  if (existsSync("/dev/nvidiactl") || existsSync("/dev/dxg")) return true;
  return existsSync("/dev/dri") && readdirSync("/dev/dri").some((name) => name.startsWith("renderD"));
}

/**
 * node-llama-cpp predicts memory use by rehearsing each load, with no option to refrain. That builds the vocabulary
 * three times, at over a second each for the embedder. Its arithmetic estimate is enough unless a large model must be
 * fitted to a GPU.
 */
function skipRehearsals(insights: GgufInsights, gpu: boolean): void {
  // oxlint-disable-next-line typescript/unbound-method
  const { estimateModelResourceRequirementsV2: model, estimateContextResourceRequirementsV2: context } = insights;
  const exact = (of: GgufInsights): boolean => gpu && of.modelSize > 500e6;
  insights.estimateModelResourceRequirementsV2 = async function (options) {
    return exact(this) ? model.call(this, options) : this.estimateModelResourceRequirements(options);
  };
  insights.estimateContextResourceRequirementsV2 = async function (options) {
    return exact(this)
      ? context.call(this, options)
      : this.estimateContextResourceRequirements({ ...options, flashAttention: false });
  };
}

/** The Vulkan build loads even where it finds no device. */
async function gpuOf(llama: Llama): Promise<string | null> {
  const names = llama.gpu ? await llama.getGpuDeviceNames() : [];
  return names.length > 0 ? `${names.join(" and ")} (${llama.gpu})` : null;
}

/** llama.cpp from the binaries that were installed with Memex. `onError` hears what it logs before it throws. */
export async function startEngine(
  { threads, cpuOnly }: HostOptions,
  onError: (message: string) => void,
  placed: (placement: DevicePlacement) => Promise<void>,
): Promise<Engine> {
  const chosen = process.env.NODE_LLAMA_CPP_GPU;
  const tries = !cpuOnly && (chosen ? !/^(?:false|off|none|disabled?)$/.test(chosen) : mayHaveGpu());
  if (tries) await placed({ state: "starting" });
  const { getLlama, GgufInsights, LlamaLogLevel } = await import("node-llama-cpp");
  const llama = await getLlama({
    gpu: tries && (chosen ? undefined : "auto"),
    build: "never",
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.error,
    logger: (_, message) => onError(message),
  });
  const governor = new ThreadGovernor(llama, Math.min(threads ?? llama.cpuMathCores, usableCores()));
  skipRehearsals(GgufInsights.prototype, llama.gpu !== false);
  const gpu = await gpuOf(llama);
  // Only on Linux does trying mean that a GPU was seen.
  await placed(gpu ? { state: "gpu", gpu } : { state: tries && process.platform === "linux" ? "unusable" : "cpu" });
  return { llama, threads: governor, gpu };
}
