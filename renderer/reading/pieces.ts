// Cuts a long note into pieces that can be parsed and drawn one at a time. micromark takes seconds for a megabyte.
import { COMMENT_MARK } from "../../core/formats/markdown/vault-syntax.ts";
import { closerOf, closes } from "./org/lines.ts";

export interface Piece {
  readonly text: string;
  /** The line of the note, from 0, that its own first line stands for. */
  readonly line: number;
  /** It starts within a huge table or block of code, whose other rows are in the piece before. */
  readonly continues?: boolean;
}

export type Format = "org" | "markdown" | "text";

/** A note up to this long is one piece. */
const WHOLE_LENGTH = 24_000;
/** How long a piece must be to end before a heading, a paragraph, an item of the outermost list, and any line. */
const LENGTHS = { heading: 4000, paragraph: 8000, item: 12_000, line: 48_000 };

const MAY_OPEN: Partial<Record<Format, RegExp>> = {
  org: /^[ \t\u200B]*(?:#\+b|:|\\b|`)/i,
  markdown: /```|~~~|\$\$|%%|^<!--/,
};
const ROW = /^[ \t]*\|/;

type Closer = (line: string) => boolean;

function orgCloser(line: string): Closer | null {
  const closer = closerOf(line);
  return closer && (closer === "```" || !closes(line, closer)) ? (other) => closes(other, closer) : null;
}

function markdownCloser(line: string): Closer | null {
  const fence = /^[ \t]*(?:[-+*] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
  if (fence) return (other) => other.trim().startsWith(fence) && /^[`~]+$/.test(other.trim());
  if (line.startsWith("<!--") && !line.includes("-->")) return (other) => other.includes("-->");
  const mark = ["$$", COMMENT_MARK].find((each) => line.includes(each) && line.split(each).length % 2 === 0);
  return mark ? (other) => other.includes(mark) : null;
}

function lengthBefore(line: string, previous: string, format: Format): number {
  if ((format === "org" ? /^\*+ / : /^#{1,6} /).test(line)) return LENGTHS.heading;
  if (/^(?:[-+*]|\d+[.)]) /.test(line)) return LENGTHS.item;
  return previous === "" && /^\S/.test(line) ? LENGTHS.paragraph : LENGTHS.line;
}

export function piecesOf(text: string, format: Format): Piece[] {
  if (text.length <= WHOLE_LENGTH) return [{ text, line: 0 }];
  const lines = text.split("\n");
  const pieces: Piece[] = [];
  let [first, length, tableStart] = [0, 0, 0];
  /** What is open: a block that must not be cut, unless it is huge. */
  let open: { line: string; closes: Closer } | null = null;
  /** The lines that open again what the last cut went through. */
  let repeated: string[] = [];
  let continues = false;
  const cut = (at: number, closing: string[]): void => {
    const own = [...repeated, ...lines.slice(first, at), ...closing];
    pieces.push({ text: own.join("\n"), line: first - repeated.length, continues });
    [first, length] = [at, 0];
  };
  for (const [at, line] of lines.entries()) {
    if (open && format === "org" && /^\*+ /.test(line)) open = null;
    const previous = lines[at - 1] ?? "";
    const inTable = ROW.test(line) && ROW.test(previous);
    if (!inTable) tableStart = at;
    if (length >= LENGTHS.heading && length >= (open ? LENGTHS.line : lengthBefore(line, previous, format))) {
      const [, name, fence] = /^[ \t]*(?:#\+begin_(\S+)|(```+|~~~+))/i.exec(open?.line ?? "") ?? [];
      const closing = name ? `#+end_${name}` : fence;
      cut(at, closing ? [closing] : []);
      const header = inTable && format === "markdown" ? lines.slice(tableStart, tableStart + 2) : [];
      repeated = open && closing ? [open.line] : header;
      continues = inTable || closing !== undefined;
      if (!closing) open = null;
    }
    length += line.length + 1;
    if (open) open = open.closes(line) ? null : open;
    else if (MAY_OPEN[format]?.test(line)) {
      const closer = format === "org" ? orgCloser(line) : markdownCloser(line);
      if (closer) open = { line, closes: closer };
    }
  }
  cut(lines.length, []);
  return pieces;
}
