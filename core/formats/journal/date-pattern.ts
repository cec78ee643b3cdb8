// The codes of Emacs's `format-time-string` that journals use in file names and headings.
import { escapeRegExp } from "../../base/regexp.ts";

const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");

const two = (value: number): string => String(value).padStart(2, "0");

/** An ISO week belongs to the year of its Thursday. */
function thursdayOf(date: Date): Date {
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + 3 - ((date.getDay() + 6) % 7)));
}

function isoWeek(date: Date): number {
  const thursday = thursdayOf(date);
  return Math.floor((thursday.getTime() - Date.UTC(thursday.getUTCFullYear(), 0, 1)) / (7 * 86_400_000)) + 1;
}

/** Each code's text for a date, and what it can look like. */
const CODES: Record<string, readonly [(date: Date) => string | number | undefined, string]> = {
  Y: [(date) => date.getFullYear(), "\\d{4}"],
  G: [(date) => thursdayOf(date).getUTCFullYear(), "\\d{4}"],
  y: [(date) => two(date.getFullYear() % 100), "\\d\\d"],
  m: [(date) => two(date.getMonth() + 1), "\\d\\d"],
  "-m": [(date) => date.getMonth() + 1, "\\d\\d?"],
  d: [(date) => two(date.getDate()), "\\d\\d"],
  "-d": [(date) => date.getDate(), "\\d\\d?"],
  e: [(date) => String(date.getDate()).padStart(2), "[ \\d]\\d"],
  V: [(date) => two(isoWeek(date)), "\\d\\d"],
  F: [(date) => formatDate("%Y-%m-%d", date), "\\d{4}-\\d\\d-\\d\\d"],
  B: [(date) => MONTHS[date.getMonth()], "\\p{L}+"],
  b: [(date) => MONTHS[date.getMonth()]?.slice(0, 3), "\\p{L}+"],
  A: [(date) => DAYS[date.getDay()], "\\p{L}+"],
  a: [(date) => DAYS[date.getDay()]?.slice(0, 3), "\\p{L}+"],
  H: [(date) => two(date.getHours()), "\\d\\d"],
  M: [(date) => two(date.getMinutes()), "\\d\\d"],
  S: [(date) => two(date.getSeconds()), "\\d\\d"],
};
const CODE = /%(-?.?)/g;

export function isDatePattern(pattern: string): boolean {
  const codes = [...pattern.matchAll(CODE)];
  return codes.length > 0 && codes.every(([, code = ""]) => Object.hasOwn(CODES, code));
}

/** In local time, with English names. */
export function formatDate(pattern: string, date: Date): string {
  return pattern.replaceAll(CODE, (whole, code: string) => String(CODES[code]?.[0](date) ?? whole));
}

/** Whether a text is what a pattern gives for some date. */
export function fitsPattern(pattern: string, text: string): boolean {
  const literal = escapeRegExp(pattern);
  return new RegExp(`^${literal.replaceAll(CODE, (whole, code: string) => CODES[code]?.[1] ?? whole)}$`, "u").test(
    text,
  );
}

const GUESSED = ["Y", "A", "B", "a", "b", "m", "d", "-d", "-m", "y"];
const MAX_GUESSES = 32;

/** Every pattern that gives a short text for a date, the likeliest first. None if it has a number that is no part of it. */
export function patternsOf(text: string, date: Date, codes: readonly string[] = GUESSED): string[] {
  if (text.length > 120 || text.includes("%")) return [];
  const values = codes.map((code) => [`%${code}`, formatDate(`%${code}`, date)] as const);
  const from = (rest: string, used: string[]): string[] => {
    if (rest === "") return [""];
    const word = /^\p{L}+/u.exec(rest)?.[0];
    // A number may come again in a file's name, after the folders of its year and month.
    const fitting = values.filter(([code, value]) =>
      word ? value === word : rest.startsWith(value) && !used.includes(code),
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
  return from(text, []).filter(isDatePattern);
}
