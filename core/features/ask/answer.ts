import type { Evidence, Sentence } from "../../services/search/evidence.ts";

export interface Judged {
  readonly evidence: Evidence;
  readonly sentence: Sentence;
  /** Above zero, the sentence more likely answers the question than not. The scale is about that of a logit. */
  readonly margin: number;
  /** The model that judged it; null if only its words did. */
  readonly by: string | null;
}

/** A fact or a task: something that was captured to be true on its own. */
export function isFactOrTask({ evidence: { hit } }: Pick<Judged, "evidence">): boolean {
  return hit.kind === "fact" || hit.kind === "task";
}

export interface Citation {
  file: string;
  /** From 1: the headline's or the fact's own. */
  line: number;
  /** Exactly as the file has it. */
  quote: string;
  /** The line that the quote starts on. */
  quoteLine: number;
  title: string;
  /** In a PDF. `line` is then the page too. */
  page?: number;
  /** When it was written, as `2026-04-13`; null if no file says. */
  date: string | null;
}

export interface Answer {
  covered: boolean;
  answer: string;
  citations: Citation[];
  /**
   * How the answer came about. `written`: by the chat model, and checked. `quoted`: the notes' own sentences.
   * `passages`: there is no chat model, so the citations are only the best matches. `overview`: a list of what there
   * is on a topic. `agenda`: a list of tasks. `period`: a list of what was done. `none`: the notes do not cover it.
   */
  kind: "written" | "quoted" | "passages" | "overview" | "agenda" | "period" | "none";
  /** For a written answer: each of its sentences, with the places in `citations` of those that it rests on. */
  claims?: { text: string; citations: number[] }[];
  /** It took its subject from the previous question. */
  followsUp?: boolean;
  /** The model that wrote or chose the answer. */
  by: string | null;
}

export function cite({ hit }: Evidence, { quote, line }: Pick<Sentence, "quote" | "line">): Citation {
  const title = hit.kind === "fact" ? (hit.path.at(-1) ?? hit.title) : hit.title;
  return {
    file: hit.file,
    line: hit.line,
    quote,
    quoteLine: line,
    title,
    date: hit.date,
    ...(hit.page && { page: hit.page }),
  };
}
