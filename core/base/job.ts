export interface Progress {
  /** What is being done, for a person: "Downloading smollm2-360m". Never a note's text. */
  readonly label: string;
  readonly done?: number;
  readonly total?: number;
  readonly unit?: "bytes" | "items";
}

/** How a host follows and stops one piece of work. */
export interface Job {
  readonly signal: AbortSignal;
  /** True when Memex started the work by itself; false when the user asked for it by name. */
  readonly automatic: boolean;
  readonly progress: (progress: Progress) => void;
  /** A further piece of a streamed answer. */
  readonly stream: (text: string) => void;
}

export function createJob(parts: Partial<Job> = {}): Job {
  return { signal: new AbortController().signal, automatic: false, progress: () => {}, stream: () => {}, ...parts };
}
