// Which day a log is of, and which of its headlines are days. Search, distill, privacy and filing all ask here.
import { posix } from "node:path";
import type { Headline, OrgDocument } from "../org/document.ts";
import { dayIn, existingDay } from "../org/timestamp.ts";
import { plainTitle } from "../org/titles.ts";
import { isOnlyDate, monthNamed } from "./date-names.ts";
import { dayFrom, namesDay, parseDay, weekStart } from "./date-pattern.ts";
import { isOneFile } from "./journal-name.ts";
import { dayProperty, type JournalPlace } from "./journal.ts";

export interface Log {
  readonly file: string;
  readonly doc: OrgDocument;
}

/** A day's headline. */
export interface Day {
  readonly entry: Headline;
  /** `2026-04-13` */
  readonly day: string;
  /** It says nothing but its date, or has org-journal's property. */
  readonly isCertain: boolean;
}

const [YEAR, WORD] = [
  String.raw`(?<year>(?:19|20)\d\d)(?!\d)`,
  String.raw`(?<![\p{L}\p{M}])(?<month>[\p{L}\p{M}]{3,12})\.?`,
];
const DAY = String.raw`(?<![\d:])(?<day>[0-3]?\d)(?:st|nd|rd|th|er)?(?![\d:])`;
const IN_WORDS = [
  String.raw`${DAY}\.?[ _-]?(?:de |of )?${WORD}(?:,?[ _-](?:de )?${YEAR})?`,
  String.raw`${YEAR}[/ _-](?:\d\d[ ._-]{0,3})?${WORD}[/ _-]${DAY}`,
  String.raw`${WORD}[ _-]${DAY}(?:,?[ _-]${YEAR})?`,
].map((source) => new RegExp(source, "gu"));
const YEAR_LAST = /(?<!\d)([0-3]?\d)[-_.] ?([0-3]?\d)[-_.] ?((?:19|20)\d\d)(?!\d)/;

export function dateOf(day: string): Date {
  return new Date(`${day}T00:00`);
}

/** A path without the ending that says its format. */
export function logStem(file: string): string {
  return file.replace(/\.(?:org|md|markdown|txt)$/i, "");
}

/** In digits, or with the month's name in any language. Only with `from` (see `dayFrom`) may it leave the year out. */
function dayInText(text: string, from: Date | null, isMonthFirst = false): string | null {
  const [, first, second, year] = YEAR_LAST.exec(text) ?? [];
  const [day, month] = (isMonthFirst ? [second, first] : [first, second]).map(Number);
  const inDigits = dayIn(text) ?? (year ? existingDay(Number(year), month!, day!) : null);
  if (inDigits || !(from ? /\d/ : /\d{4}/).test(text)) return inDigits;
  const found = IN_WORDS.flatMap((form) => [...text.matchAll(form)]).flatMap(({ groups: parts = {} }) => {
    const named = parts.year || from ? monthNamed(parts.month!) : null;
    return named === null ? [] : { year: Number(parts.year ?? 0), month: named, day: Number(parts.day) };
  });
  const best = found.find((each) => each.year) ?? found[0];
  return best
    ? best.year
      ? existingDay(best.year, best.month, best.day)
      : dayFrom(from!, best.month, best.day)
    : null;
}

/** The day that a path names with no pattern to go by. The file's own name counts before its folders. */
export function dayInPath(file: string, isMonthFirst = false): string | null {
  const stem = logStem(file.normalize("NFC"));
  return dayInText(posix.basename(stem), null, isMonthFirst) ?? dayInText(stem, null);
}

/** The first day of the week, month or year that a path names without a day. */
export function periodInPath(file: string): Date | null {
  const [, weekYear, week] = /(\d{4})[-_/ ]?W(\d\d)/i.exec(file) ?? [];
  if (week) return weekStart(new Date(Number(weekYear), 0, 4 + (Number(week) - 1) * 7), 1);
  const [, year, digits] = [...file.matchAll(/(?<!\d)((?:19|20)\d\d)(?:[-_./]?(0[1-9]|1[0-2]))?(?!\d)/g)].at(-1) ?? [];
  if (!year) return null;
  const words = digits ? [] : (posix.basename(logStem(file)).match(/[\p{L}\p{M}]{3,}/gu) ?? []);
  return new Date(Number(year), Number(digits ?? words.map(monthNamed).find(Boolean) ?? 1) - 1);
}

/** The path of a log inside the journal's folder. */
export function pathInJournal({ daily }: JournalPlace, file: string): string {
  return daily === "" ? file : file.slice(daily.length + 1);
}

/** The day in a log's name: its first, if it holds several. */
export function logDay(place: JournalPlace, file: string): string | null {
  if (isOneFile(place)) return null;
  const path = pathInJournal(place, file);
  return parseDay(logStem(place.journal.name), logStem(path)) ?? dayInPath(path) ?? dayInPath(file);
}

/** The first day that a log can hold. */
export function logStart(place: JournalPlace, file: string): Date | null {
  const day = logDay(place, file);
  return day ? dateOf(day) : isOneFile(place) ? null : periodInPath(file);
}

/** Whether each log holds one day. */
export function hasFileADay(place: JournalPlace): boolean {
  const { style, name } = place.journal;
  return (
    !isOneFile(place) && (style === "denote" || ((style === "daily" || style === "org-journal") && namesDay(name)))
  );
}

/** Days stand under a year, a quarter, a month and a week at the most, and a heading above all those. */
const MAX_DEPTH = 5;

/** In file order, whether they stand at the top or under headlines for months or weeks. `from` is the log's start. */
export function daysIn(doc: OrgDocument, heading: string, from: Date | null): Day[] {
  const among = (entries: readonly Headline[], depth: number, isInPeriod: () => boolean): Day[] =>
    entries.flatMap((entry): Day[] => {
      const noted = dayProperty(entry);
      if (noted) return [{ entry, day: noted, isCertain: true }];
      if (entry.todo !== null) return [];
      const title = plainTitle(entry.title.slice(0, 200));
      const patterned = parseDay(heading, title, from);
      const day = patterned ?? (/\d/.test(title) ? dayInText(title, isOnlyDate(title) ? from : null) : null);
      const isTimed = /\d:\d\d/.test(title);
      const isCertain = day !== null && (patterned !== null || (!isTimed && isOnlyDate(title)));
      const below = depth < MAX_DEPTH ? among(entry.children, depth + 1, () => !isCertain && isOnlyDate(title)) : [];
      // A week may be named by its Monday.
      const isGroup = below.some((other) => other.isCertain && (!isCertain || other.day !== day));
      return day !== null && !isGroup && (isCertain || isInPeriod()) ? [{ entry, day, isCertain }] : below;
    });
  return among(
    doc.headlines.filter(({ parent }) => !parent),
    0,
    () => true,
  );
}

/** The day of each day's headline in a log, and under null the day of the log itself. */
export function logDays(place: JournalPlace, { file, doc }: Log): Map<Headline | null, string> {
  const own = logDay(place, file);
  const days = own && hasFileADay(place) ? [] : daysIn(doc, place.journal.heading, logStart(place, file));
  return new Map([...(own ? [[null, own] as const] : []), ...days.map(({ entry, day }) => [entry, day] as const)]);
}
