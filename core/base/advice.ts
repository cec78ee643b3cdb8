/** What a sentence that names a command tells the user to do. A host with no command line has its own words for each. */
export type AdviceTopic =
  | "adopt"
  | "choose-model"
  | "distill-again"
  | "download-model"
  | "list-models"
  | "make-sequential"
  | "restore"
  | "review"
  | "see-activity"
  | "set-remote"
  | "set-up-folder"
  | "sync-anyway"
  | "withdraw";

export interface Advice {
  readonly topic: AdviceTopic;
  /** As it stands in the message that it comes with. */
  readonly text: string;
}

export function advise(topic: AdviceTopic, text: string): Advice {
  return { topic, text };
}

/** For the state files that keep a message. */
export function isAdvice(value: unknown): value is Advice {
  return typeof value === "object" && value !== null && "topic" in value && "text" in value;
}

/** A message as one sentence or several, of which one may be advice. */
export type Sentences = string | Advice | readonly (string | Advice)[];

export function joinSentences(sentences: Sentences): { text: string; advice: Advice | undefined } {
  const parts = [sentences].flat();
  return {
    text: parts.map((part) => (typeof part === "string" ? part : part.text)).join(" "),
    advice: parts.find((part) => typeof part !== "string"),
  };
}

export const SEE_LOG = advise("see-activity", "See `memex log`.");
export const SEE_PENDING = advise("see-activity", "See `memex pending`.");
