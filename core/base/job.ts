export interface Progress {
  /** What is being done, for a person: "Downloading smollm2-360m". Never a note's text. */
  readonly label: string;
  readonly done?: number;
  readonly total?: number;
  readonly unit?: "bytes" | "items" | "seconds";
}

/** A passage of a note, as evidence. Every text is plain: a window must show it as text, never as markup. */
export interface FoundPassage {
  readonly file: string;
  /** From 1: the headline's or the fact's own. */
  readonly line: number;
  readonly title: string;
  /** In a PDF. `line` is then the page too. */
  readonly page?: number;
  /** When it was written, as `2026-04-13`; null if no file says. */
  readonly date: string | null;
  /** Exactly as the file has it, and the line that it starts on. */
  readonly quote: string;
  readonly quoteLine: number;
  /** It answers; it is on the same subject, but later; it gave an earlier answer; it only comes close. */
  readonly role: "answer" | "later" | "earlier" | "closest";
  /** The titles above it, outermost first. */
  readonly path: readonly string[];
  /** Its list's lead-in, or its table's header. */
  readonly lead: string;
  /** As it reads. */
  readonly text: string;
  /** UTF-16 offsets in `text`: of the answering words, and of the question's own. */
  readonly marks: readonly [start: number, end: number][];
  readonly highlights: readonly [start: number, end: number][];
  /** The line of those words, to open an editor at. */
  readonly matchLine: number;
  readonly todo: string | null;
  /** The day on which a later fact took its place. */
  readonly replaced: string | null;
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
  /** The text of an answer, once it is settled. */
  readonly stream: (text: string) => void;
  /** The closest passages, before a model reads them for an answer. */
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
