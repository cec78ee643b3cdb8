import type { FoundPassage } from "../../base/job.ts";
import type { Range } from "../../services/search/highlight.ts";
import type { Passage } from "../../services/search/retrieve.ts";

export type Citation = FoundPassage;

export interface Answer {
  /** False unless Memex is sure enough to answer. That never means that the notes lack the answer. */
  covered: boolean;
  answer: string;
  citations: Citation[];
  /**
   * How the answer came about. `quoted`: the notes' own sentences. `passages`: there is no short answer, and the
   * citations are the best matches. `overview`: the main passages on a topic. `agenda`: a list of tasks. `period`: a
   * list of what was done. `none`: search found nothing.
   */
  kind: "quoted" | "passages" | "overview" | "agenda" | "period" | "none";
  /** For a quoted answer: each of its lines, with the places in `citations` of the passages that it quotes. */
  claims?: { text: string; citations: number[] }[];
  /** It took its subject from the previous question. */
  followsUp?: boolean;
  /** The model that chose the answer. */
  by: string | null;
}

/** Where some words stand in a text, however either is wrapped. */
export function locate(text: string, words: string): Range | null {
  const parts = words.split(/\s+/).filter(Boolean);
  const source = parts.map((part) => part.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("\\s+");
  const match = source === "" ? null : new RegExp(source).exec(text);
  return match && [match.index, match.index + match[0].length];
}

export function cite(passage: Passage, role: Citation["role"], marks: readonly Range[] = []): Citation {
  const { hit, path, lead, text, quote, line, units, highlights } = passage;
  const [focus] = marks[0] ?? highlights.toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]))[0] ?? [0];
  return {
    file: hit.file,
    line: hit.line,
    quote,
    quoteLine: line,
    title: hit.kind === "fact" ? (hit.path.at(-1) ?? hit.title) : hit.title,
    date: hit.date,
    ...(hit.page && { page: hit.page }),
    role,
    path,
    lead,
    text,
    marks,
    highlights,
    matchLine: units.findLast(({ text: own }) => (locate(text, own)?.[0] ?? 0) <= focus)?.line ?? line,
    todo: hit.todo,
    replaced: hit.replaced,
  };
}

export function isSamePassage(one: Passage, other: Passage): boolean {
  return one.hit.file === other.hit.file && one.line === other.line && one.text === other.text;
}
