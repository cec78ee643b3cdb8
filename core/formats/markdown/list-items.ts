// A list item with all that is nested in it, as whole lines.
import type { MarkdownLine } from "./lines.ts";

/** Its indentation, with the marks of any quote around it, and its bullet or number. */
const OPENING = /^([ \t>]*)([-*+]|\d+[.)])/;

function openingOf(text: string): { margin: string; marker: string } {
  const [, margin = "", marker = ""] = OPENING.exec(text) ?? [];
  return { margin, marker };
}

/** The lines of the item that starts at line `number`. Blank lines at its end belong to the list. */
export function itemLines(lines: readonly MarkdownLine[], number: number): MarkdownLine[] {
  const { margin } = openingOf(lines[number - 1]!.text);
  let end = number;
  for (let at = number; at < lines.length; at++) {
    const { text, role } = lines[at]!;
    if (margin.startsWith(text.trimEnd())) continue;
    const isNested = text.startsWith(margin) && /^[ \t]/.test(text.slice(margin.length));
    // CommonMark lets a paragraph go on with no indentation.
    const isLazy = at === end && /^[ \t]*\p{L}/u.test(text);
    if (!isNested && !isLazy && role !== "code") break;
    end = at + 1;
  }
  return lines.slice(number - 1, end);
}

/** An item's lines as they must read to be in the same list as the item that `sibling` opens. */
export function asSiblingOf(sibling: string, [first = "", ...rest]: readonly string[]): string[] {
  const [from, to] = [openingOf(first), openingOf(sibling)];
  const widening = " ".repeat(Math.max(0, to.marker.length - from.marker.length));
  return [
    to.margin + to.marker + first.slice(from.margin.length + from.marker.length),
    ...rest.map((text) => {
      if (from.margin.startsWith(text.trimEnd())) return from.margin === to.margin ? text : to.margin.trimEnd();
      return text.startsWith(from.margin) ? to.margin + widening + text.slice(from.margin.length) : text;
    }),
  ];
}
