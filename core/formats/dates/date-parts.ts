// What the parts of a date phrase say, and the words that they share. Days are wall-clock midnights held as UTC.
import { DAY, startOfDay, wallClock } from "../org/active-stamps.ts";

/** A time of day as it was typed. */
export interface TimeOfDay {
  readonly hour: number;
  readonly minute: number;
  /** `24` where the digits themselves settle it, as in 09:00 and 17:00. */
  readonly half: "am" | "pm" | "24" | null;
  /** It was typed with its minutes. */
  readonly exact: boolean;
}

/** A phrase is made of parts, and no two of them may say the same thing. */
export interface DateParts {
  readonly day?: number;
  /** From Sunday. With `day`, it has to agree. */
  readonly weekday?: number;
  /** The Monday of the week in which `weekday` is meant. */
  readonly week?: number;
  /** The day meant by "next week" when no weekday is named. */
  readonly orElse?: number;
  readonly clock?: TimeOfDay;
  readonly until?: TimeOfDay;
  /** The hour that "morning" or "evening" stands for. */
  readonly dayPart?: number;
  /** Org's own spellings, such as `.+1w` and `-3d`. */
  readonly repeater?: string;
  readonly notice?: string;
  /** The day was typed in digits, by someone who will then use the 24-hour clock. */
  readonly digits?: true;
  /** Why it names no one date, as the rest of a sentence that starts with the phrase. */
  readonly unclear?: string;
}

export interface ParseContext {
  readonly now: Date;
  /** The user has said that a date comes here, so short forms count and no word is taken for a name. */
  readonly expected: boolean;
  /** What the phrase has said so far. */
  readonly before: DateParts;
}

/** A pattern, and what its groups mean. Null means that it is no date after all. */
export type DateRule = readonly [pattern: string, read: (groups: string[], setting: ParseContext) => DateParts | null];

export const NO_SUCH_DAY = { unclear: "is not in the calendar" };

const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const ROUND: Record<string, number> = { fifteen: 15, twenty: 20, thirty: 30, forty: 40, sixty: 60, ninety: 90 };
export const NUMBER_WORD = NUMBERS.join("|");
export const COUNT = `\\d{1,3}|(?:a )?couple(?: of)?|an?|${NUMBER_WORD}|${Object.keys(ROUND).join("|")}`;

export function countOf(typed: string): number {
  if (typed.includes("couple")) return 2;
  return /^an?$/.test(typed) ? 1 : (ROUND[typed] ?? (NUMBERS.indexOf(typed) + 1 || Number(typed)));
}

export const WEEKDAY = "(?:sun|mon|tues|wednes|thurs|fri|satur)day|sun|mon|tues?|weds?|thu(?:rs?)?|fri|sat";
export const MONTH =
  "january|february|march|april|may|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec";

export function weekdayOf(name: string): number {
  return "sunmontuewedthufrisat".indexOf(name.slice(0, 3)) / 3;
}

/** From 0. */
export function monthOf(name: string): number {
  return "janfebmaraprmayjunjulaugsepoctnovdec".indexOf(name.slice(0, 3)) / 3;
}

/** Words that cannot be the noun which a date or a number describes, as "lunch" is in "Sunday lunch". */
const LINKING =
  `about|after|and|around|as|at|because|before|but|by|due|each|every|for|from|if|in|on|once|or|please|pls|re|
regarding|so|starting|that|the|then|to|unless|until|via|when|while|with|without|asap|sharp|latest|a|an|my|i|p[1-3]|
today|tomorrow|tonight|next|this|daily|weekly|monthly|${WEEKDAY}`.replaceAll("\n", "");

/** A lookahead: the sentence ends here, or goes on with something that the words before do not describe. */
export const CLAUSE_END = `(?=[ \\t]*(?:$|\\n|[,;:!?)]|\\.(?!\\S))|[ \\t]+(?:[-–—#+@!([]|\\.\\+|(?:${LINKING})(?![\\p{L}\\p{N}'’-])))`;

export function todayOf(now: Date): number {
  return startOfDay(wallClock(now));
}

/** Null if the month has no such day. */
export function dayAt(year: number, month: number, day: number): number | null {
  const at = Date.UTC(year, month, day);
  return year >= 1000 && new Date(at).getUTCDate() === day && new Date(at).getUTCMonth() === month ? at : null;
}

/** The first such weekday on or after a day. */
export function comingWeekday(from: number, weekday: number): number {
  return from + ((weekday - new Date(from).getUTCDay() + 7) % 7) * DAY;
}

export function mondayOf(day: number): number {
  return comingWeekday(day - 6 * DAY, 1);
}

/** As people count: a month after 31 January is the end of February. */
export function monthsLater(day: number, count: number): number {
  const date = new Date(day);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + count];
  return Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0));
}
