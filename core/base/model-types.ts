import type { Role } from "../../models/catalogue.ts";
import type { Notice } from "./events.ts";
import type { Problem } from "./problem.ts";

export type Tier = "small" | "capable";

/** The narrow questions that a chat model is checked on, in the order of the check. */
export const JUDGED_QUESTIONS = ["todo", "section", "change", "support", "idea", "same"] as const;

export type JudgedQuestion = (typeof JUDGED_QUESTIONS)[number];

/** How a model did on the labelled examples of one question. */
export interface Skill {
  /** A hash of those examples and their prompt. */
  readonly examples: string;
  /** ISO 8601. */
  readonly checked: string;
  readonly asked: number;
  readonly right: number;
  /** It did clearly better than chance. */
  readonly passed: boolean;
  /** The line that maps its log-odds to calibrated ones. */
  readonly slope: number;
  readonly intercept: number;
}

export interface Trust {
  /** Changes with the weights, or with the server and the name of its model. */
  readonly model: string;
  /** Empty until the check has begun. */
  readonly skills: { readonly [Question in JudgedQuestion]?: Skill | undefined };
}

export interface Turn {
  readonly role: "system" | "user" | "assistant";
  readonly text: string;
  /** Memex's own words, the same in every call. The evaluation of a prompt's leading fixed turns is kept on disk. */
  readonly fixed?: boolean;
}

/** An entry that a prompt was made from. */
export interface PromptSource {
  readonly file: string;
  readonly line: number;
  readonly id?: string | null;
  /** It holds a credential somewhere, perhaps not in the part that the prompt quotes. */
  readonly credential?: boolean;
}

export interface CallOptions {
  readonly signal?: AbortSignal;
  /** A person is waiting, so the call goes ahead of background work. */
  readonly urgent?: boolean;
  /** The job that makes the call, and the entries that its prompt draws on. */
  readonly about?: { readonly purpose: string; readonly sources: readonly PromptSource[] };
  /** The prompt holds only Memex's own examples, so what reads as a credential in it is none. */
  readonly examplesOnly?: boolean;
  /** A remote model calls this with its name before it sends anything, and sends nothing if it rejects. */
  readonly beforeRemote?: (model: string) => Promise<void>;
}

/** The part of JSON Schema that llama.cpp's grammar honours. */
export type JsonSchema =
  | { readonly type: "string"; readonly minLength?: number; readonly maxLength?: number }
  | { readonly type: "integer" | "number" | "boolean" | "null" }
  | { readonly enum: readonly (string | number)[] }
  | { readonly oneOf: readonly JsonSchema[] }
  | { readonly type: "array"; readonly items: JsonSchema; readonly minItems?: number; readonly maxItems?: number }
  | { readonly type: "object"; readonly properties: Readonly<Record<string, JsonSchema>> };

export interface GenerateRequest extends CallOptions {
  /**
   * Put fixed turns first: the evaluation of a prefix is reused by the next call that shares it. A last
   * turn by the assistant is the start of the reply, which goes on from there.
   */
  readonly turns: readonly Turn[];
  readonly maxTokens: number;
  readonly schema?: JsonSchema;
  /** GBNF, in place of `schema`. A remote model ignores it, so the caller validates either way. */
  readonly grammar?: string;
  /** A text that the reply will mostly repeat. A local model drafts tokens from it, and checks several at once. */
  readonly copies?: string;
  readonly onText?: (piece: string) => void;
}

export interface Reply {
  readonly text: string;
  /** `maxTokens` ended the reply. */
  readonly truncated: boolean;
  /** The model that wrote it, for receipts. */
  readonly by: string;
  /** Prompt tokens evaluated for this call, less any reused prefix. */
  readonly promptTokens: number;
  readonly generatedTokens: number;
}

export interface ChoiceProbabilities extends Pick<Reply, "by" | "promptTokens"> {
  /** How likely each option is to be the reply. They sum to 1. */
  readonly shares: readonly number[];
  /**
   * False for a server that tells no token probabilities. The option that it replied with then has all the weight, and
   * if it replied with none they have the same.
   */
  readonly measured: boolean;
}

/**
 * Decoding is greedy. Calls reject with a Problem: `prompt-too-long` (nothing is ever trimmed), or `model-failed`
 * when the model crashed or cannot be reached. An aborted call rejects with the signal's reason.
 */
export interface Chat {
  readonly name: string;
  /** As set, or else as measured, or else by its size. For what is written unasked, see services/judge/odds.ts. */
  readonly tier: Tier;
  /** Undefined where the user has set the tier, which then stands in place of the check. */
  readonly trust?: Trust | undefined;
  readonly contextSize: number;
  countTokens(text: string): Promise<number>;
  generate(request: GenerateRequest): Promise<Reply>;
  weigh(turns: readonly Turn[], options: readonly string[], call?: CallOptions): Promise<ChoiceProbabilities>;
}

export interface Embedder {
  readonly name: string;
  /** Changes whenever the weights do; caches of vectors are keyed by it. */
  readonly fingerprint: string;
  /** The longest passage that the model reads at once. A longer text is embedded in pieces, which are averaged. */
  readonly maxTokens: number;
  /** Its cosines lie in another range than the one that thresholds are given in. */
  readonly needsCalibration?: boolean | undefined;
  /** One unit-length vector a text. */
  embed(texts: readonly string[], call?: CallOptions): Promise<Float32Array[]>;
}

export interface Ranker {
  readonly name: string;
  /** It tells a passage that answers, with a logit above 0, from one that is only on the subject. */
  readonly abstains?: boolean | undefined;
  /** One logit a passage. */
  rank(query: string, passages: readonly string[], call?: CallOptions): Promise<number[]>;
}

export interface Transcript {
  /** One for each half minute or so of speech. None if there was none. */
  readonly paragraphs: readonly string[];
  /** Their codes, such as `en`, in the order that they were first heard. */
  readonly languages: readonly string[];
  /** The recording's length. */
  readonly seconds: number;
  /** How much of it was not silent, and yet gave no words. */
  readonly unclearSeconds: number;
}

export interface TranscribeOptions extends CallOptions {
  /** Those that may be spoken, the likeliest first. With none, any may be. */
  readonly languages?: readonly string[];
  /** Those to prefer where the sound leaves doubt. */
  readonly likely?: readonly string[];
  /** In seconds of the recording. */
  readonly onProgress?: (done: number, total: number) => void;
}

/** It is always local, and is given sound alone: no text of a note. */
export interface Transcriber {
  readonly name: string;
  /** Problems: `audio-format`, `too-large` and `model-failed`. */
  transcribe(path: string, options?: TranscribeOptions): Promise<Transcript>;
}

/** `none` is the user's choice; `unavailable` is a chosen model that is missing or broken. */
export type Availability<Model> =
  | { readonly state: "ready"; readonly model: Model }
  | { readonly state: "none" }
  | { readonly state: "unavailable"; readonly problem: Problem };

/** Where the local models run. */
export interface Device {
  /** The GPU's name and backend; null for the CPU. */
  readonly gpu: string | null;
  /** Why a GPU that is there is not used, and the cure. */
  readonly fault: string | null;
}

/** Asking for a model is cheap and looks at the disk afresh; weights load on the first call that needs them. */
export interface Models {
  chat(): Promise<Availability<Chat>>;
  embedder(): Promise<Availability<Embedder>>;
  ranker(): Promise<Availability<Ranker>>;
  speech(): Promise<Availability<Transcriber>>;
  /**
   * Loads a local model ahead of its first call, if one is installed. It fails as that call would, with no remote model
   * to stand in. With `ifRoom`, it does nothing while memory is short.
   */
  load?(role: Role, options?: CallOptions & { readonly ifRoom?: boolean }): Promise<void>;
  /** Null until a local model has run. */
  device?(): Promise<Device | null>;
  /** Hears what the user must be told, such as a fall back to the CPU. */
  onNotice?(listener: (notice: Notice) => void): void;
  /** Ends the models' processes. */
  close(): Promise<void>;
}
