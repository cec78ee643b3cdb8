// An entry's active timestamps. Times here are wall-clock times held as UTC, so summer time cannot shift them.
import { DAY } from "../civil/days.ts";
import { linesOutside, rawBlocks } from "./blocks.ts";
import type { Headline, OrgDocument, Span } from "./document.ts";
import { linesIn } from "./lines.ts";
import { parseTimestamp, type Repeater, type Timestamp } from "./timestamp.ts";

export const [MINUTE, HOUR] = [60_000, 3_600_000];

export type Stamp = Span & Timestamp;

const NOT_MARKUP = /^[ \t]*(?:[#:](?: |$)|#\+|CLOCK:)/;
const VERBATIM = /(?<![^\s('"{-])([=~])(?=\S).{1,300}?(?<=\S)\1(?![^\s.,;:!?'")}[-])/g;

export function wallClock(date: Date): number {
  return date.getTime() - date.getTimezoneOffset() * MINUTE;
}

/** The real instant of a wall-clock time. In the hour that summer time skips, that is an hour later. */
export function instantOf(at: number): number {
  return new Date(new Date(at).toISOString().slice(0, -1)).getTime();
}

export function startOfDay(at: number): number {
  return Math.floor(at / DAY) * DAY;
}

/** Months overflow as in Emacs: a month after 31 January is 3 March. */
export function shifted(at: number, count: number, unit: Repeater["unit"]): number {
  if (unit !== "m" && unit !== "y") return at + count * { h: HOUR, d: DAY, w: 7 * DAY }[unit];
  const date = new Date(at);
  return date.setUTCMonth(date.getUTCMonth() + count * (unit === "y" ? 12 : 1));
}

export function blankVerbatim(line: string): string {
  return line.replaceAll(VERBATIM, (code) => " ".repeat(code.length));
}

/** The lines of a span in which links and timestamps count, with `=verbatim=` and `~code~` blanked out. */
export function markupLines(doc: OrgDocument, { start, end }: Span): { start: number; text: string }[] {
  const lines = [...linesIn(doc.text, start, end)];
  return linesOutside(lines, rawBlocks(lines))
    .filter((line) => !NOT_MARKUP.test(line.text))
    .map((line) => ({ start: line.start, text: blankVerbatim(line.text) }));
}

/** Those in the title, planning line, properties and body, in file order. */
export function activeStamps(doc: OrgDocument, headline: Headline): Stamp[] {
  if (!/<\d{4}-/.test(doc.text.slice(headline.start, headline.end))) return [];
  return markupLines(doc, headline).flatMap((line) =>
    [...line.text.matchAll(/<\d{4}-[^<>]{5,120}>/g)].flatMap(({ 0: text, index }) => {
      const stamp = parseTimestamp(text);
      return stamp ? { ...stamp, start: line.start + index, end: line.start + index + text.length } : [];
    }),
  );
}
