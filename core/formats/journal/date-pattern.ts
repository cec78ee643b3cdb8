// The codes of Emacs's `format-time-string` that journals use in file names and headings.
import { escapeRegExp } from "../../base/regexp.ts";
import { DAY, dayOf, isoWeek } from "../civil/days.ts";
import { existingDay } from "../org/timestamp.ts";
import { type DatedText, type DateNames, ENGLISH_NAMES, monthNamed, NAME_CODES, nameOf } from "./date-names.ts";

const two = (value: number): string => String(value).padStart(2, "0");

function isoWeekOf(date: Date): ReturnType<typeof isoWeek> {
  return isoWeek(dayOf(date.getFullYear(), date.getMonth() + 1, date.getDate()));
}

/** The first day of a date's week, where weeks start on `weekday`, from 0 for Sunday. */
export function weekStart(date: Date, weekday: number): Date {
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() - ((date.getDay() + 7 - weekday) % 7));
}

/** The days before the year's first `weekday` are week 0. */
function plainWeek(date: Date, weekday: number): number {
  const start = weekStart(date, weekday);
  const days =
    (Date.UTC(start.getFullYear(), start.getMonth(), start.getDate()) - Date.UTC(date.getFullYear(), 0)) / DAY;
  return Math.floor(days / 7) + 1;
}

function ordinal(day: number): string {
  return `${day}${((day < 11 || day > 13) && ["", "st", "nd", "rd"][day % 10]) || "th"}`;
}

type Code = readonly [(date: Date, names: DateNames) => string | number, string];

const NAME = String.raw`[\p{L}\p{M}]+\.?`;

/** Each code's text for a date, and what it can look like. Emacs has no `%o`, which vaults need. */
const CODES: Record<string, Code> = {
  Y: [(date) => date.getFullYear(), "\\d{4}"],
  G: [(date) => isoWeekOf(date).year, "\\d{4}"],
  y: [(date) => two(date.getFullYear() % 100), "\\d\\d"],
  q: [(date) => Math.floor(date.getMonth() / 3) + 1, "[1-4]"],
  m: [(date) => two(date.getMonth() + 1), "\\d\\d"],
  "-m": [(date) => date.getMonth() + 1, "\\d\\d?"],
  d: [(date) => two(date.getDate()), "\\d\\d"],
  "-d": [(date) => date.getDate(), "\\d\\d?"],
  e: [(date) => String(date.getDate()).padStart(2), " ?\\d\\d?"],
  "-e": [(date) => date.getDate(), "\\d\\d?"],
  o: [(date) => ordinal(date.getDate()), "\\d\\d?(?:st|nd|rd|th)"],
  V: [(date) => two(isoWeekOf(date).week), "\\d\\d"],
  "-V": [(date) => isoWeekOf(date).week, "\\d\\d?"],
  W: [(date) => two(plainWeek(date, 1)), "\\d\\d"],
  U: [(date) => two(plainWeek(date, 0)), "\\d\\d"],
  F: [(date) => formatDate("%Y-%m-%d", date), "\\d{4}-\\d\\d-\\d\\d"],
  H: [(date) => two(date.getHours()), "\\d\\d"],
  "-H": [(date) => date.getHours(), "\\d\\d?"],
  I: [(date) => two(date.getHours() % 12 || 12), "\\d\\d"],
  "-I": [(date) => date.getHours() % 12 || 12, "\\d\\d?"],
  p: [(date) => (date.getHours() < 12 ? "AM" : "PM"), "[AP]M"],
  P: [(date) => (date.getHours() < 12 ? "am" : "pm"), "[ap]m"],
  M: [(date) => two(date.getMinutes()), "\\d\\d"],
  S: [(date) => two(date.getSeconds()), "\\d\\d"],
  ...Object.fromEntries(
    NAME_CODES.map((code): [string, Code] => [code, [(date, names) => nameOf(names[code], code, date), NAME]]),
  ),
};
const CODE = /%(-?.?)/g;

export function isDatePattern(pattern: string): boolean {
  const codes = [...pattern.matchAll(CODE)];
  return codes.length > 0 && codes.every(([, code = ""]) => Object.hasOwn(CODES, code));
}

/** Whether a pattern tells one day of a month from another. */
export function namesDay(pattern: string): boolean {
  return /%(?:-?[de]|[oF])/.test(pattern);
}

export function namesWeek(pattern: string): boolean {
  return /%(?:-?V|[WU])/.test(pattern);
}

/** In local time. */
export function formatDate(pattern: string, date: Date, names = ENGLISH_NAMES): string {
  return pattern.replaceAll(CODE, (whole, code: string) => String(CODES[code]?.[0](date, names) ?? whole));
}

const readers = new Map<string, { regexp: RegExp; codes: string[] }>();

/** What each code stands for in a text; null unless the text is what the pattern gives for some date. */
function valuesIn(pattern: string, text: string): Map<string, string> | null {
  let reader = readers.get(pattern);
  if (!reader) {
    const codes: string[] = [];
    const source = escapeRegExp(pattern.replaceAll("%F", "%Y-%m-%d")).replaceAll(CODE, (whole, code: string) =>
      CODES[code] && codes.push(code.replace("-", "")) ? `(${CODES[code][1]})` : whole,
    );
    readers.set(pattern, (reader = { regexp: new RegExp(`^${source}$`, "u"), codes }));
  }
  const match = text.length <= 1000 ? reader.regexp.exec(text.normalize("NFC")) : null;
  return match && new Map(reader.codes.map((code, at) => [code, match[at + 1]!]));
}

export function fitsPattern(pattern: string, text: string): boolean {
  return valuesIn(pattern, text) !== null;
}

/** The first such day that is not before the month of `from`. It is for a date that leaves its year, or month, to its file. */
export function dayFrom(from: Date, month: number | null, day: number): string | null {
  const first = from.getMonth() + 1;
  const own = month ?? (day < from.getDate() ? (first % 12) + 1 : first);
  return existingDay(from.getFullYear() + Number(own < first), own, day);
}

/** The day that a text names by a pattern, in any language, as `2026-04-13`. See `dayFrom` for `from`. */
export function parseDay(pattern: string, text: string, from: Date | null = null): string | null {
  const values = namesDay(pattern) ? valuesIn(pattern, text) : null;
  if (!values) return null;
  const [name, number] = [values.get("B") ?? values.get("b"), values.get("m")];
  const month = number ? Number(number) : name ? monthNamed(name) : null;
  if (name && month === null) return null;
  const day = Number.parseInt(values.get("d") ?? values.get("e") ?? values.get("o") ?? "", 10);
  const year = values.get("Y") ?? (values.has("y") ? `20${values.get("y")}` : undefined);
  if (year && month) return existingDay(Number(year), month, day);
  return from && dayFrom(from, month, day);
}

export const DAY_CODES = ["Y", "A", "B", "a", "b", "m", "d", "-d", "-m", "o", "y", "V", "W", "U"];
/** For what stands above days, or holds several. */
export const PERIOD_CODES = ["Y", "G", "B", "b", "m", "V", "-m", "-V", "W", "U", "q", "y"];
const MAX_GUESSES = 64;

/** Every pattern that gives a short text for a date, the likeliest first. None if it has a number that is no part of it. */
export function patternsOf({ text, date }: DatedText, codes: readonly string[], names: DateNames): string[] {
  if (text.length > 120 || text.includes("%")) return [];
  const values = codes.map((code) => [`%${code}`, formatDate(`%${code}`, date, names)] as const);
  const from = (rest: string, used: string[]): string[] => {
    if (rest === "") return [""];
    const word = /^[\p{L}\p{M}]+/u.exec(rest)?.[0];
    // After a number, 月 and 日 say month and day. Elsewhere they are short for Monday and Sunday.
    const isUnit = word?.length === 1 && /\d/.test(text.at(-rest.length - 1) ?? "");
    // A number may come again in a file's name, after the folders of its year and month.
    const fitting = (isUnit ? [] : values).filter(
      ([code, value]) => rest.startsWith(value) && (word ? value.replace(/\.$/, "") === word : !used.includes(code)),
    );
    if (fitting.length > 0)
      return fitting
        .flatMap(([code, value]) => from(rest.slice(value.length), [...used, code]).map((tail) => code + tail))
        .slice(0, MAX_GUESSES);
    if (/^\d/.test(rest)) return [];
    const plain = word ?? rest.charAt(0);
    return from(
      rest.slice(plain.length),
      plain === "/" ? used.slice(-1).filter((code) => code.endsWith("d")) : used,
    ).map((tail) => plain + tail);
  };
  // An English ordinal is no literal "th", and whoever writes 03.03. has the day first.
  const isOdd = (pattern: string): number => Number(/(?<!%Y\.)%-?m\. ?%-?d/.test(pattern));
  return from(text.normalize("NFC"), [])
    .filter((pattern) => isDatePattern(pattern) && !/%-?d(?:st|nd|rd|th)/.test(pattern))
    .sort((a, b) => isOdd(a) - isOdd(b));
}

/** The pattern that most of some texts follow, and their share. Among equals, the one of the first text wins. */
export function commonPattern(rows: readonly (readonly string[])[]): { pattern: string; share: number } | null {
  const votes = new Map<string, number>();
  for (const pattern of rows.flat()) votes.set(pattern, (votes.get(pattern) ?? 0) + 1);
  const [pattern, count = 0] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
  return pattern ? { pattern, share: count / rows.length } : null;
}
