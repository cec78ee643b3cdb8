// The comments of a Markdown note, `%%…%%` and `<!--…-->`, which are searched and never shown.
import type { Span } from "../org/document.ts";
import { type MarkdownLine, markdownLines } from "./lines.ts";
import { blankCode } from "./prose.ts";
import { COMMENT_MARK } from "./vault-syntax.ts";

const EDGE = new RegExp(`${COMMENT_MARK}|<!--|-->`, "g");

/** With their marks, in order. A mark in code, or one that is never closed, hides nothing. */
export function commentsIn(lines: readonly MarkdownLine[]): Span[] {
  const comments: Span[] = [];
  let open = null as { closer: string; start: number } | null;
  for (const { role, text, start } of lines) {
    if ((role !== "text" && role !== "heading") || text.search(EDGE) < 0) continue;
    for (const { 0: mark, index } of blankCode(text).matchAll(EDGE)) {
      if (mark === open?.closer) {
        comments.push({ start: open.start, end: start + index + mark.length });
        open = null;
      } else if (mark !== "-->") open ??= { closer: mark === COMMENT_MARK ? mark : "-->", start: start + index };
    }
  }
  return comments;
}

export interface ShownLine extends MarkdownLine {
  /** What its comments say. */
  readonly hidden?: string;
}

/** Each line's `text` lacks its comments, so its `start` no longer places all of it. A heading in a comment is none. */
export function shownLines(lines: readonly MarkdownLine[]): ShownLine[] {
  const comments = commentsIn(lines);
  let next = 0;
  return lines.map((line) => {
    const [end, cut] = [line.start + line.text.length, (from: number, to: number) => line.text.slice(from, to)];
    let [text, hidden, at] = ["", "", 0];
    while ((comments[next]?.start ?? Infinity) < end) {
      const comment = comments[next]!;
      const [from, to] = [Math.max(0, comment.start - line.start), comment.end - line.start];
      const before = cut(at, from);
      // The space before a comment goes with it, unless that is the line's indentation.
      text += /\S/.test(text + before) && !/\S/.test(cut(to, to + 1)) ? before.trimEnd() : before;
      hidden += `${cut(from, to)} `;
      at = to;
      if (comment.end > end) break;
      next++;
    }
    if (hidden === "") return line;
    text += line.text.slice(at);
    const isHeading = line.level > 0 && text.startsWith("#");
    return { ...line, text, hidden, level: isHeading ? line.level : 0, role: isHeading ? "heading" : "text" };
  });
}

/** Lines stay lines. */
export function withoutComments(text: string): string {
  return text.search(EDGE) < 0
    ? text
    : shownLines(markdownLines(text))
        .map((line) => line.text)
        .join("\n");
}
