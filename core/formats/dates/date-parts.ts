// What the parts of a date phrase say. Days are wall-clock midnights held as UTC, and months count from 1.
import { civil, DAY, dayOf, daysInMonth, startOfWeek } from "../civil/days.ts";
import { startOfDay, wallClock } from "../org/active-stamps.ts";
import type { DateLanguage, Lead } from "./languages/row.ts";

/** A time of day as it was typed. */
export interface TimeOfDay {
  readonly hour: number;
  readonly minute: number;
  /** `24` where the digits themselves settle it, as in 09:00 and 17:00. */
  readonly half: "am" | "pm" | "24" | null;
  /** It was typed in digits, with its minutes. */
  readonly exact: boolean;
  /** Its language mostly counts the hours to 24. */
  readonly uses24Hours?: boolean | undefined;
}

export const UNITS = ["minute", "hour", "day", "week", "fortnight", "weekend", "month", "quarter", "year"] as const;
export type Unit = (typeof UNITS)[number];

/** Its first and last day. */
export interface Days {
  readonly from: number;
  readonly to: number;
}

/** A phrase is made of parts, and no two of them may say the same thing. */
export interface DateParts {
  readonly day?: number;
  /** `day` is the next day with this number, unless another part names the month. */
  readonly dayOfMonth?: number;
  /** From Sunday. With `day`, it has to agree. */
  readonly weekday?: number;
  /** The Monday of the week in which `weekday` is meant. */
  readonly week?: number;
  /** A week, a month or a year. */
  readonly period?: Days;
  /** The day meant by "next week" when one day is wanted and no weekday is named. */
  readonly orElse?: number;
  readonly clock?: TimeOfDay;
  readonly until?: TimeOfDay;
  /** The hour that "morning" or "evening" stands for. */
  readonly dayPart?: number;
  /** Org's own spellings, such as `.+1w` and `-3d`. */
  readonly repeater?: string;
  readonly notice?: string;
  /** The repeater was typed as Org spells it, and so is written as it stands. */
  readonly verbatim?: true;
  /** It repeats on these weekdays, or on these days of the month, where -1 is the last. */
  readonly weekdays?: readonly number[];
  readonly monthDays?: readonly number[];
  /** Weekdays that are a date only if another part repeats them. */
  readonly listed?: readonly number[];
  /** Which `weekday` of the month, where -1 is the last. */
  readonly nth?: readonly number[];
  /** A repeat's bounds. */
  readonly firstDay?: DateParts;
  readonly lastDay?: DateParts;
  readonly lasts?: { readonly count: number; readonly unit: Unit };
  /** The day was typed in digits, by someone who will then use the 24-hour clock. */
  readonly digits?: true;
  /** It means the same whenever it was written, or nearly: "3 May", but not "tomorrow". */
  readonly named?: true;
  /** Its own words make it a deadline. */
  readonly due?: true;
  /** The task is something that is done in the evening. */
  readonly evening?: true;
  /** Why it names no one date, as the rest of a sentence that starts with the phrase. */
  readonly unclear?: string;
}

export interface DatePhrase {
  readonly said: DateParts;
  readonly language: DateLanguage;
  readonly lead: Lead | null;
  /** Where its lead starts, where the phrase itself does, and where that ends. */
  readonly start: number;
  readonly from: number;
  readonly end: number;
}

export interface ReadOptions {
  readonly now: Date;
  /** Whether "Friday" and "3 May" are the next such day or the last. */
  readonly looking: "ahead" | "back";
  /** The user has said that a date comes here, so short forms count and no word is taken for a name. */
  readonly expected?: boolean;
  /** A whole month or year will do, as in a question. */
  readonly periods?: boolean;
}

export interface ParseContext extends ReadOptions {
  readonly today: number;
  readonly language: DateLanguage;
  /** What the phrase has said so far. */
  readonly before: DateParts;
  /** The repeat that the phrase or its sentence has, which this part may bound. */
  readonly repeat: DateParts | undefined;
  /** A word such as "on" or "by" stands before this part. */
  readonly led: boolean;
  /** The part's own text, what follows it, and its offset. */
  readonly words: string;
  readonly rest: string;
  readonly at: number;
  readonly endsClause: () => boolean;
}

/** What a form's slots held, each kind in the order of the text. */
export interface Slots {
  readonly weekday: number[];
  readonly month: number[];
  readonly day: number[];
  readonly year: number[];
  readonly digits: number[];
  readonly count: number[];
  readonly unit: Unit[];
  readonly direction: Direction[];
  readonly nth: number[];
  /** Hours of the day. */
  readonly part: number[];
  readonly repeater: string[];
  readonly time: TimeOfDay[];
  readonly half: ("am" | "pm")[];
  readonly minute: number[];
  readonly fraction: number[];
}

export const DIRECTIONS = ["last", "this", "coming", "next", "afterNext"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const DAY_PARTS = { morning: 9, lateMorning: 10, lunchtime: 12, afternoon: 14, evening: 18, night: 20 };

/** What a form says. Null means that it is no date after all. */
export type Meaning = (slots: Slots, context: ParseContext) => DateParts | null;

export const NO_SUCH_DAY = { unclear: "is not in the calendar" };
export const NO_ONE_DAY = { unclear: "names no one day" };

export function todayOf(now: Date): number {
  return startOfDay(wallClock(now));
}

export function isEmpty(said: DateParts): boolean {
  return Object.keys(said).length === 0;
}

export function namesDay({ day, weekday, orElse, firstDay, weekdays, monthDays, listed }: DateParts): boolean {
  return (day ?? weekday ?? orElse ?? firstDay ?? weekdays ?? monthDays ?? listed) !== undefined;
}

export function namesTime({ clock, dayPart }: DateParts): boolean {
  return (clock ?? dayPart) !== undefined;
}

export function isRepeat({ repeater, weekdays, monthDays }: DateParts): boolean {
  return (repeater ?? weekdays ?? monthDays) !== undefined;
}

/** Both together; null if they say the same thing twice. */
export function mergeParts(first: DateParts, second: DateParts): DateParts | null {
  const clash = (Object.keys(second) as (keyof DateParts)[]).some(
    (key) =>
      key in first &&
      key !== "unclear" &&
      second[key] !== true &&
      !(key === "repeater" && first.repeater === second.repeater),
  );
  return clash ? null : { ...second, ...first };
}

/** Null if the month has no such day. */
export function dayAt(year: number, month: number, date: number): number | null {
  const exists = year >= 1000 && month >= 1 && month <= 12 && date >= 1 && date <= daysInMonth(year, month);
  return exists ? dayOf(year, month, date) : null;
}

/** The first such weekday on or after a day. */
export function comingWeekday(from: number, weekday: number): number {
  return from + ((weekday - civil(from).weekday + 7) % 7) * DAY;
}

export function mondayOf(day: number): number {
  return startOfWeek(day, 1);
}

const MONTHS_IN: Partial<Record<Unit, number>> = { month: 1, quarter: 3, year: 12 };

/** As people count: a month after 31 January is the end of February. */
export function later(day: number, count: number, unit: Unit): number {
  const months = MONTHS_IN[unit];
  if (!months) return day + count * DAY * (unit === "fortnight" ? 14 : unit === "day" ? 1 : 7);
  const { year, month, date } = civil(day);
  return Math.min(dayOf(year, month + count * months, date), dayOf(year, month + count * months + 1, 0));
}

/** The week, month or year that lies so many from the one that holds a day. Weeks start on Monday. */
export function periodAt(day: number, unit: Unit, offset = 0): Days {
  const [at, months] = [later(day, offset, unit), MONTHS_IN[unit]];
  if (unit === "day") return { from: at, to: at };
  if (!months) return { from: mondayOf(at) + (unit === "weekend" ? 5 : 0) * DAY, to: mondayOf(at) + 6 * DAY };
  const { year, month } = civil(at);
  const first = month - ((month - 1) % months);
  return { from: dayOf(year, first, 1), to: dayOf(year, first + months, 0) };
}
