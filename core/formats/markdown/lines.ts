// The outline of a Markdown file, for those who need its headings and code and none of its inline markup.
import { fromMarkdown } from "mdast-util-from-markdown";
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
const STRUCTURE = /^#{1,6}[ \t]+\S|^[ \t]*(?:```|~~~)/;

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
  // The parser takes seconds for a megabyte, so it is shown only the lines that can open or close something.
  const shown = isMarkdown ? lines.filter((line) => line.role === "text" && STRUCTURE.test(line.text)) : [];
  const skeleton = shown.map((line) =>
    line.text.startsWith("#") ? line.text.replace(/(?<=^#+)[^#][^]*/, "") : line.text.trim(),
  );
  for (const node of shown.length > 0 ? fromMarkdown(skeleton.join("\n")).children : []) {
    const [first, last] = [node.position?.start, node.position?.end].map((point) => shown[(point?.line ?? 0) - 1]);
    if (node.type === "heading" && first) Object.assign(first, { role: "heading", level: node.depth });
    if (node.type !== "code" || !first || !last) continue;
    // The parser leaves a closing fence out of the block's value.
    const isClosed =
      last !== first &&
      node.value.split("\n").filter(Boolean).length < node.position!.end.line - node.position!.start.line;
    for (const line of lines.slice(first.number, isClosed ? last.number : undefined)) line.role = "code";
    for (const line of isClosed ? [first, last] : [first]) line.role = "fence";
  }
  return lines;
}

/** A heading's words, with any closing marks. */
export function headingText({ text, level }: MarkdownLine): string {
  return text.slice(level).trim();
}
