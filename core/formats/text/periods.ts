// Days and periods as people name them: "yesterday", "last week", "in March", "on 8 May 2023".
import { isoDay } from "../org/timestamp.ts";
import type { Language } from "./languages/row.ts";
import { LANGUAGES } from "./languages/table.ts";
import { fold } from "./words.ts";

/** Its first and last day, such as `2026-04-13`. */
export interface Period {
  readonly from: string;
  readonly to: string;
}

export interface Mention extends Period {
  /** As it was found in the folded text. */
  readonly phrase: string;
}

type PeriodParser = (parts: readonly (string | undefined)[], base: Date) => [Date, Date] | null;

const UNITS = ["day", "week", "weekend", "month", "year"] as const;

function shifted(base: Date, days: number): Date {
  return new Date(base.getFullYear(), base.getMonth(), base.getDate() + days);
}

/** The unit that lies so many from the one that holds a day. Weeks start on Monday. */
function unitAt(unit: (typeof UNITS)[number] | undefined, offset: number, base: Date): [Date, Date] {
  const [year, month, monday] = [base.getFullYear(), base.getMonth(), 7 * offset - ((base.getDay() + 6) % 7)];
  if (unit === "year") return [new Date(year + offset, 0, 1), new Date(year + offset, 11, 31)];
  if (unit === "month") return [new Date(year, month + offset, 1), new Date(year, month + offset + 1, 0)];
  if (unit === "day") return [shifted(base, offset), shifted(base, offset)];
  return [shifted(base, monday + (unit === "week" ? 0 : 5)), shifted(base, monday + 6)];
}

function words(source: string): RegExp {
  return new RegExp(`\\b(?:${source})\\b`, "g");
}

function readersOf({ time, numbers = {}, one = "(?!)" }: Language): {
  relative: [RegExp, PeriodParser][];
  named: [RegExp, PeriodParser][];
} {
  if (!time) return { relative: [], named: [] };
  const any = (list: string): string => `(${list.replaceAll(" ", "|")})`;
  const placeIn = (list: string, word = ""): number =>
    list.split(" ").findIndex((name) => new RegExp(`^(?:${name})$`).test(word));
  const { directions, units, weekdays, months, on } = time;
  const count = (word = "1"): number =>
    Number(Object.entries(numbers).find(([, names]) => names.split(" ").includes(word))?.[0] ?? word) || 1;
  const counts = `(?:(\\d{1,3}|${one}|${Object.values(numbers).join(" ").replaceAll(" ", "|")}) )${time.ago.startsWith("@") ? "" : "?"}`;
  const weekday: PeriodParser = ([direction, name], base) => {
    const ahead = (placeIn(weekdays, name) - base.getDay() + 7) % 7;
    const way = placeIn(directions, direction);
    // In a log, and in a question about one, a bare weekday has been.
    return unitAt("day", way === 2 ? ahead || 7 : way === 1 ? ahead : way === 0 || ahead ? ahead - 7 : 0, base);
  };
  const date = (
    day: string | undefined,
    name: string | undefined,
    year: string | undefined,
    base: Date,
  ): [Date, Date] | null => {
    const month = placeIn(months, name);
    const inYear = (full: number): Date => new Date(full, month, Number(day ?? 1));
    const first = inYear(Number(year ?? base.getFullYear() - Number(inYear(base.getFullYear()) > base)));
    return first.getMonth() === month ? unitAt(day ? "day" : "month", 0, first) : null;
  };
  const [day, year] = ["(\\d\\d?)(?:st|nd|rd|th|\\.)?", "(?:,? ?((?:19|20)\\d\\d))"];
  return {
    relative: [
      ...time.days.map(([phrase, offset]): [RegExp, PeriodParser] => [
        words(phrase),
        (_, base) => unitAt("day", offset, base),
      ]),
      [
        words(time.ago.replace("@", `${counts}${any(units)}`)),
        ([amount, unit], base) => unitAt(UNITS[placeIn(units, unit)], -count(amount), base),
      ],
      [
        // "The last week of term" is no date.
        words(`${any(directions)} ${any(units.split(" ").slice(1).join(" "))}(?! of\\b)`),
        ([direction, unit], base) => unitAt(UNITS[placeIn(units, unit)], placeIn(directions, direction) - 1, base),
      ],
      [words(`(?:${any(directions)}|${on}) ${any(weekdays)}`), weekday],
    ],
    named: [
      [
        words(`(?:(?:${on}) )?(?:the )?${day} (?:of )?${any(months)}${year}?`),
        ([d, m, y], base) => date(d, m, y, base),
      ],
      [words(`(?:(?:${on}) )?${any(months)} ${day}${year}?`), ([m, d, y], base) => date(d, m, y, base)],
      [words(`(?:(?:${on}) )?${any(months)}${year}`), ([m, y], base) => date(undefined, m, y, base)],
      [words(`(?:${on}) ${any(months)}`), ([m], base) => date(undefined, m, undefined, base)],
      [words(`(?:${on}) ((?:19|20)\\d\\d)(?!-)`), ([y]) => unitAt("year", 0, new Date(Number(y), 0))],
    ],
  };
}

const READERS = LANGUAGES.map(readersOf);
const RELATIVE = READERS.flatMap(({ relative }) => relative);
const ANY_RELATIVE = new RegExp(RELATIVE.map(([{ source }]) => source).join("|"), "g");
const IN_DIGITS: [RegExp, PeriodParser] = [
  /(?<!\S)((?:19|20)\d\d)-(\d\d)(?:-(\d\d))?\b/g,
  ([year, month, day]) => {
    const first = new Date(Number(year), Number(month) - 1, Number(day ?? 1));
    return first.getMonth() === Number(month) - 1 ? unitAt(day ? "day" : "month", 0, first) : null;
  },
];
const NAMED = [IN_DIGITS, ...READERS.flatMap(({ named }) => named)];

const DATE_WORD = new RegExp(
  `^(?:${LANGUAGES.flatMap(({ time }) => (time ? `${time.weekdays} ${time.months}`.split(" ") : [])).join("|")})s?$`,
);

/** Whether a folded word names a weekday or a month. */
export function isDateWord(word: string): boolean {
  return DATE_WORD.test(word);
}

function firstOf(readers: readonly [RegExp, PeriodParser][], text: string, base: Date): Mention | null {
  const folded = fold(text);
  for (const [phrases, read] of readers) {
    for (const [phrase, ...parts] of folded.matchAll(phrases)) {
      const days = read(parts, base);
      if (days) return { phrase, from: isoDay(days[0]), to: isoDay(days[1]) };
    }
  }
  return null;
}

/** The phrases of a text that mean a date only beside the day on which they were written. */
export function relativePhrases(text: string): string[] {
  return fold(text).match(ANY_RELATIVE) ?? [];
}

/** The first of them, resolved. */
export function relativeDate(text: string, written: Date): Mention | null {
  return firstOf(RELATIVE, relativePhrases(text)[0] ?? "", written);
}

/** A date by its name or digits. Without a year it is the last that has begun. */
export function namedDate(text: string, now: Date): Mention | null {
  return firstOf(NAMED, text, now);
}

export function periodIn(text: string, now: Date): Mention | null {
  return namedDate(text, now) ?? relativeDate(text, now);
}

/** A text less a phrase that was found in its folded form. */
export function withoutPhrase(text: string, { phrase }: Mention): string {
  const composed = text.normalize("NFC");
  const at = fold(composed).indexOf(phrase);
  return at < 0 ? text : `${composed.slice(0, at).trimEnd()}${composed.slice(at + phrase.length)}`.trim();
}

export function overlaps(one: Period, other: Period): boolean {
  return one.from <= other.to && other.from <= one.to;
}

/** Such as "7 May 2026", "1 – 7 May 2026", "May 2026" or "2026". */
export function periodWords({ from, to }: Period, language: string | null = null): string {
  const [first, last] = [new Date(`${from}T12:00`), new Date(`${to}T12:00`)];
  const isMonths = first.getDate() === 1 && shifted(last, 1).getDate() === 1;
  const isYear = isMonths && first.getMonth() === 0 && last.getMonth() === 11;
  const format = new Intl.DateTimeFormat((language ?? "en") === "en" ? "en-GB" : (language ?? "en"), {
    year: "numeric",
    month: isYear ? undefined : "long",
    day: isMonths ? undefined : "numeric",
  });
  return (isMonths || from === to ? format.format(first) : format.formatRange(first, last)).replaceAll(/\s/g, " ");
}
