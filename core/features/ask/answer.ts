import type { Evidence, Sentence } from "../../services/search/evidence.ts";

export interface Citation {
  file: string;
  /** From 1: the headline's or the fact's own. */
  line: number;
  /** Exactly as the file has it. */
  quote: string;
  /** The line that the quote starts on. */
  quoteLine: number;
  title: string;
}

export interface Answer {
  covered: boolean;
  answer: string;
  citations: Citation[];
  /**
   * How the answer came about. `written`: by the chat model, and checked. `quoted`: the notes' own sentences.
   * `passages`: there is no chat model, so the citations are only the best matches. `overview`: a list of what there
   * is on a topic. `agenda`: a list of tasks. `none`: the notes do not cover it.
   */
  kind: "written" | "quoted" | "passages" | "overview" | "agenda" | "none";
  /** The model that wrote or chose the answer. */
  by: string | null;
}

export function cite({ hit }: Evidence, { quote, line }: Pick<Sentence, "quote" | "line">): Citation {
  const title = hit.kind === "fact" ? (hit.path.at(-1) ?? hit.title) : hit.title;
  return { file: hit.file, line: hit.line, quote, quoteLine: line, title };
}
