// Which day a log is of, and which of its headlines are days. Search, distill, privacy and filing all ask here.
import { posix } from "node:path";
import { DAY as DAY_MS } from "../civil/days.ts";
import type { Headline, OrgDocument } from "../org/document.ts";
import { dayIn, existingDay } from "../org/timestamp.ts";
import { plainTitle } from "../org/titles.ts";
import { hasWeekWord, isDayName, isOnlyDate, monthNamed } from "./date-names.ts";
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
const DAY = String.raw`(?<![\d:]|\d{4}[-/_])(?<day>[0-3]?\d)(?:st|nd|rd|th|er)?(?![\d:])`;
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

/** The time that a log, or a headline above days, is for. */
interface Period {
  readonly start: Date | null;
  /** It is no longer than a month, so a day's number is enough to tell the day. */
  readonly isShort: boolean;
}

const UNORDERED = /(?<![\d/-])(\d\d?)[/-](\d\d?)[/-]((?:19|20)\d\d)(?!\d)/;
const NAME_AND_NUMBER = /^(?:([\p{L}\p{M}]+)\.?,? (\d\d?)(?:st|nd|rd|th|\.)?|(\d\d?)\.?,? ([\p{L}\p{M}]+)\.?)$/u;

function dayOfTitle(title: string, { start, isShort }: Period): string | null {
  const [, first, second, year] = (UNORDERED.exec(title) ?? []).map(Number);
  if (year) {
    // 04/07/2026 is read only where one reading is no date, or lies outside the log's month.
    const readings = new Set([existingDay(year, first!, second!), existingDay(year, second!, first!)]);
    const days = [...readings].filter((day) => day !== null);
    const own =
      days.length > 1 && start && isShort ? days.filter((day) => dateOf(day).getMonth() === start.getMonth()) : days;
    return own.length === 1 ? own[0]! : null;
  }
  const [, before, number, numberFirst, after] = NAME_AND_NUMBER.exec(title) ?? [];
  const name = before ?? after;
  if (name && start && isShort && isDayName(name) && monthNamed(name) === null)
    return dayFrom(start, null, Number(number ?? numberFirst));
  return /\d/.test(title) ? dayInText(title, isOnlyDate(title) ? start : null) : null;
}

/** What a headline such as "2026", "April" or "2026-04" says of the days under it. */
function periodUnder(title: string, above: Period): Period {
  const [, year = above.start?.getFullYear(), digits] = /(?<!\d)((?:19|20)\d\d)(?:-(\d\d))?(?!\d)/.exec(title) ?? [];
  const month =
    digits ??
    title
      .match(/[\p{L}\p{M}]{3,}/gu)
      ?.map(monthNamed)
      .find(Boolean);
  if (year && month) return { start: new Date(Number(year), Number(month) - 1), isShort: true };
  const isSameYear = Number(year) === above.start?.getFullYear();
  return { start: year && !isSameYear ? new Date(Number(year), 0) : above.start, isShort: false };
}

function isWeekOf(title: string, first: string, days: readonly Day[]): boolean {
  const isInWeek = ({ day }: Day): boolean => day >= first && Date.parse(day) - Date.parse(first) < 7 * DAY_MS;
  return hasWeekWord(title) || (new Set(days.map(({ day }) => day)).size > 1 && days.every(isInWeek));
}

/** In file order, whether they stand at the top or under headlines for months or weeks. `start` is the log's. */
export function daysIn(doc: OrgDocument, heading: string, start: Date | null): Day[] {
  const among = (entries: readonly Headline[], period: Period, depth: number, isInPeriod: boolean): Day[] => {
    const read = entries.map((entry): { own: Day | null; below: Day[]; mayBeMonth?: boolean } => {
      const noted = dayProperty(entry);
      if (noted || entry.todo !== null)
        return { own: noted ? { entry, day: noted, isCertain: true } : null, below: [] };
      const title = plainTitle(entry.title.slice(0, 200));
      const patterned = parseDay(heading, title, period.isShort || /%-?[mbBF]/.test(heading) ? period.start : null);
      const day = patterned ?? dayOfTitle(title, period);
      const isDate = (day !== null || entry.children.length > 0) && isOnlyDate(title);
      const isCertain = day !== null && (patterned !== null || (isDate && !/\d:\d\d/.test(title)));
      const inner = isDate && !isCertain ? periodUnder(title, period) : { ...period, isShort: false };
      const below = depth < MAX_DEPTH ? among(entry.children, inner, depth + 1, isDate && !isCertain) : [];
      const mayBeMonth =
        day !== null && day.slice(5, 7) === day.slice(8) && /^\d\d?\W+[\p{L}\p{M}]+(?: \d{4})?$/u.test(title);
      // A title that reads as a day may stand for a month, as "04 April" does, or for the week that starts then.
      const isGroup =
        below.some((other) => other.isCertain) && (day === null || mayBeMonth || isWeekOf(title, day, below));
      const isDay = day !== null && !isGroup && (isCertain || isInPeriod);
      return { own: isDay ? { entry, day, isCertain } : null, below, mayBeMonth };
    });
    const hasGroups = read.some(({ own, below }) => !own && below.length > 0);
    return read.flatMap(({ own, below, mayBeMonth }) => (own && !(mayBeMonth && hasGroups) ? own : below));
  };
  return among(
    doc.headlines.filter(({ parent }) => !parent),
    { start, isShort: true },
    0,
    true,
  );
}

/** The day of each day's headline in a log, and under null the day of the log itself. */
export function logDays(place: JournalPlace, { file, doc }: Log): Map<Headline | null, string> {
  const own = logDay(place, file);
  const days = own && hasFileADay(place) ? [] : daysIn(doc, place.journal.heading, logStart(place, file));
  return new Map([...(own ? [[null, own] as const] : []), ...days.map(({ entry, day }) => [entry, day] as const)]);
}
