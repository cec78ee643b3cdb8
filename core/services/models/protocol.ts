// What passes between Memex and a model's process.
import type { Role } from "../../../models/catalogue.ts";
import type { Reply, Transcript, Turn, ChoiceProbabilities } from "../../base/model-types.ts";
import type { ProblemData } from "../../base/problem.ts";

export interface Weights {
  readonly path: string;
  /** A change makes the process load the file again. */
  readonly fingerprint: string;
  /** The most tokens that the model is given at once. */
  readonly contextSize: number;
  /** Where a chat model keeps the evaluation of its fixed turns. */
  readonly promptsDir?: string;
}

export interface ModelOperations {
  load: { input: Role; output: undefined };
  countTokens: { input: string; output: number };
  generate: {
    input: { turns: readonly Turn[]; maxTokens: number; grammar: string | undefined; copies: string; stream: boolean };
    output: Omit<Reply, "by">;
  };
  weigh: {
    input: { turns: readonly Turn[]; options: readonly string[] };
    output: Pick<ChoiceProbabilities, "shares" | "promptTokens">;
  };
  embed: { input: readonly string[]; output: number[][] };
  rank: { input: { query: string; passages: readonly string[] }; output: number[] };
  transcribe: { input: { path: string; languages: readonly string[]; likely: readonly string[] }; output: Transcript };
}

export interface ModelRequest<Kind extends keyof ModelOperations = keyof ModelOperations> {
  readonly id: number;
  readonly urgent: boolean;
  readonly kind: Kind;
  readonly weights: Weights;
  readonly input: ModelOperations[Kind]["input"];
}

/** An error loses its class and fields between processes, so failures travel as values. */
export type ModelResponse =
  | { readonly state: "done"; readonly output: unknown }
  | { readonly state: "problem"; readonly problem: ProblemData }
  /** The caller asked for something impossible. */
  | { readonly state: "bug"; readonly message: string }
  /** The engine failed, and the process is not to be trusted with more. */
  | { readonly state: "failed"; readonly cause: string };

export interface HostFunctions {
  run(order: ModelRequest): Promise<ModelResponse>;
  cancel(id: number): void;
}

/** Where the process runs its models. It says `starting` before it touches a driver, which may crash it. */
export type DevicePlacement =
  | { readonly state: "starting" | "cpu" | "unusable" }
  | { readonly state: "gpu"; readonly gpu: string }
  /** The GPU works, but not one layer of this model fitted. */
  | { readonly state: "full"; readonly gpu: string; readonly model: string };

export interface ParentFunctions {
  placed(placement: DevicePlacement): void;
  text(id: number, piece: string): void;
  /** In seconds of a recording. */
  progress(id: number, done: number, total: number): void;
  /** Long work is still advancing. */
  alive(): void;
}

/** The process's only argument, as JSON. */
export interface HostOptions {
  readonly threads: number | null;
  readonly cpuOnly: boolean;
}
