// The outline of a Markdown file, for those who need its headings and code and none of its inline markup. micromark takes
// seconds for a megabyte.
import { type Line, linesIn } from "../org/lines.ts";

export interface MarkdownLine extends Line {
  /** From 1. */
  readonly number: number;
  /** `matter` is the front matter with its fences, and `fence` the first or last line of a block of code. */
  role: "matter" | "heading" | "fence" | "code" | "text";
  /** Of a heading; else 0. */
  level: number;
}

const FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n(?:([^]{0,100000}?)\r?\n)??(?:---|\.\.\.)[ \t]*(?:\r?\n|$)/;
const HEADING = /^#{1,6}(?=[ \t]+\S)/;
/** The marks of a quote or a list item, the fence, and the rest. */
const FENCE = /^([ \t>]{0,200}(?:(?:[-+*]|\d{1,9}[.)])[ \t]{1,4})?)(`{3,}|~{3,})(.*)/;

/** The YAML that a file opens with, and the length of it with its fences. */
export function frontMatter(text: string): { yaml: string; length: number } {
  const [whole = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  return { yaml, length: whole.length };
}

/** A file that is not Markdown has only text. */
export function markdownLines(text: string, isMarkdown = true): MarkdownLine[] {
  const matter = isMarkdown ? frontMatter(text).length : 0;
  const lines = Array.from(linesIn(text, text.startsWith("\uFEFF") ? 1 : 0), (line, at): MarkdownLine => ({
    ...line,
    number: at + 1,
    role: line.start < matter ? "matter" : "text",
    level: 0,
  }));
  let open = null as { mark: string; isQuoted: boolean } | null;
  for (const line of isMarkdown ? lines : []) {
    if (line.role === "matter") continue;
    const [, lead = "", mark, info = ""] = FENCE.exec(line.text) ?? [];
    // Code in a quote ends with the quote.
    if (open?.isQuoted && !/^[ \t]*>/.test(line.text)) open = null;
    if (open) {
      const closes: boolean =
        !!mark?.startsWith(open.mark) && info.trim() === "" && !(open.isQuoted ? /[^\s>]/ : /\S/).test(lead);
      line.role = closes ? "fence" : "code";
      if (closes) open = null;
    } else if (mark && !(mark.startsWith("`") && info.includes("`"))) {
      line.role = "fence";
      open = { mark, isQuoted: /^\s*>/.test(lead) };
    } else {
      line.level = HEADING.exec(line.text)?.[0].length ?? 0;
      if (line.level > 0) line.role = "heading";
    }
  }
  return lines;
}

/** A heading's words, with any closing marks. */
export function headingText({ text, level }: MarkdownLine): string {
  return text.slice(level).trim();
}
