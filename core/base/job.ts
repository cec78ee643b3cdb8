export interface Progress {
  /** What is being done, for a person: "Downloading smollm2-360m". Never a note's text. */
  readonly label: string;
  readonly done?: number;
  readonly total?: number;
  readonly unit?: "bytes" | "items";
}

export interface FoundPassage {
  readonly file: string;
  readonly quoteLine: number;
  readonly quote: string;
  readonly date: string | null;
}

/** How a host follows and stops one piece of work. */
export interface Job {
  /** Who sees the result. For anyone but the owner, what is private does not exist. */
  readonly audience: "owner" | "outside";
  readonly signal: AbortSignal;
  /** True when Memex started the work by itself; false when the user asked for it by name. */
  readonly automatic: boolean;
  /** True while automatic work should do little, as the computer runs on its battery. */
  readonly savesPower: () => boolean;
  readonly progress: (progress: Progress) => void;
  /** A further piece of a streamed answer. */
  readonly stream: (text: string) => void;
  /** The passages that an answer is about to be written from. */
  readonly found: (passages: readonly FoundPassage[]) => void;
}

/** A job that does not say who it is for gets nothing private. */
export function createJob(parts: Partial<Job> = {}): Job {
  return {
    audience: "outside",
    signal: new AbortController().signal,
    automatic: false,
    savesPower: () => false,
    progress: () => {},
    stream: () => {},
    found: () => {},
    ...parts,
  };
}

export function hidesPrivate({ audience }: Job): boolean {
  return audience !== "owner";
}
