// An entry's active timestamps. Times here are wall-clock times held as UTC, so summer time cannot shift them.
import { linesOutside, rawBlocks } from "./blocks.ts";
import type { Headline, OrgDocument, Span } from "./document.ts";
import { linesIn } from "./lines.ts";

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

export interface Repeater {
  readonly kind: "+" | "++" | ".+";
  readonly count: number;
  readonly unit: "h" | "d" | "w" | "m" | "y";
}

export interface Stamp extends Span {
  readonly at: number;
  readonly hasTime: boolean;
  /** All that follows the date and time, such as `-11:00 +1w -2d`. */
  readonly rest: string;
  readonly repeater: Repeater | null;
}

const ACTIVE =
  /<(\d{4})-(\d\d)-(\d\d)(?: +[^\]+\d> .-][^\]+\d> -]{0,20})?(?: +(\d\d?):(\d\d))?((?:[ -][^<>]{0,80})?)>/g;
const REPEATER = / ([.+]?\+)(\d{1,5})([hdwmy])/;
const NOT_MARKUP = /^[ \t]*(?:[#:](?: |$)|#\+|CLOCK:)/;
const VERBATIM = /(?<![^\s('"{-])([=~])(?=\S).{1,300}?(?<=\S)\1(?![^\s.,;:!?'")}[-])/g;

export function wallClock(date: Date): number {
  return date.getTime() - date.getTimezoneOffset() * MINUTE;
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

/** The lines of a span in which links and timestamps count, with `=verbatim=` and `~code~` blanked out. */
export function markupLines(doc: OrgDocument, { start, end }: Span): { start: number; text: string }[] {
  const lines = [...linesIn(doc.text, start, end)];
  return linesOutside(lines, rawBlocks(lines))
    .filter((line) => !NOT_MARKUP.test(line.text))
    .map((line) => ({ start: line.start, text: line.text.replaceAll(VERBATIM, (code) => " ".repeat(code.length)) }));
}

/** Those in the title, planning line, properties and body, in file order. */
export function activeStamps(doc: OrgDocument, headline: Headline): Stamp[] {
  if (!/<\d{4}-/.test(doc.text.slice(headline.start, headline.end))) return [];
  return markupLines(doc, headline).flatMap((line) =>
    Array.from(line.text.matchAll(ACTIVE), (match): Stamp => {
      const [year = 0, month = 0, day = 0, hour = 0, minute = 0] = match.slice(1, 6).map((part) => Number(part ?? 0));
      const rest = match[6] ?? "";
      const [, kind, count, unit] = REPEATER.exec(rest) ?? [];
      return {
        start: line.start + match.index,
        end: line.start + match.index + match[0].length,
        at: Date.UTC(year, month - 1, day, hour, minute),
        hasTime: match[4] !== undefined,
        rest,
        // `+0d` is how Emacs switches a repeater off.
        repeater: Number(count) > 0 ? ({ kind, count: Number(count), unit } as Repeater) : null,
      };
    }),
  );
}
