// A repeat that Org's repeaters cannot say. The task keeps an ordinary date for its next occurrence, so that every tool
// shows it, and the later ones are a diary timestamp in one property, which Emacs's agenda reads too.
import { civil, DAY, dayOf, daysInMonth } from "../civil/days.ts";
import { nextDay } from "../diary/evaluate.ts";
import { parseDiary } from "../diary/expression.ts";

export interface Recurrence {
  /** A diary expression that holds on each of its days; empty for every day. */
  readonly test: string;
  /** The first day that it may fall on, and the last. */
  readonly from: number;
  readonly to: number;
  /** `07:00` or `07:00-08:00`. Before Org 9.7 a diary timestamp has no time, but the agenda finds one in its text. */
  readonly time: string | null;
}

export const NO_END = dayOf(9999, 12, 31);
/** Any year that has no 29 February. */
export const COMMON_YEAR = 2001;
/** No pattern that Memex writes has a longer gap: 29 February may be eight years off. */
const LONGEST_GAP = 9 * 366 * DAY;
const MONTH_END =
  "(= (calendar-extract-day date) (calendar-last-day-of-month (calendar-extract-month date) (calendar-extract-year date)))";
const STAMP = /^<%%\(and \(org-block((?: \d{1,4}){6})\) ?(.*?) ?(?:"([\d:-]+)")?\)>$/;
const WEEKDAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

function numbers(values: readonly number[]): string {
  return values.length === 1 ? String(values[0]) : `'(${values.join(" ")})`;
}

function dateOf(day: number): string {
  const { year, month, date } = civil(day);
  return `${year} ${month} ${date}`;
}

function anyOf(tests: readonly string[]): string {
  return tests.length === 1 ? tests.join("") : `(or ${tests.join(" ")})`;
}

/** The `org-` functions take year, month and day whatever the user's `calendar-date-style`. */
export const TESTS = {
  weekdays: (weekdays: readonly number[]) => `(memq (calendar-day-of-week date) '(${weekdays.join(" ")}))`,
  nthWeekday: (weekday: number, nth: readonly number[]) => anyOf(nth.map((one) => `(diary-float t ${weekday} ${one})`)),
  cycle: (days: number, firsts: readonly number[]) => anyOf(firsts.map((day) => `(org-cyclic ${days} ${dateOf(day)})`)),
  /** With no months, in each. Day -1 is a month's last, and so is any day that the month lacks. */
  dates(months: readonly number[] | null, dates: readonly number[]): string {
    if (dates[0] === -1) return MONTH_END;
    const own = `(org-date t ${months ? numbers(months) : "t"} ${numbers(dates)})`;
    const short = (months ?? [2, 4, 6, 9, 11]).filter((month) => daysInMonth(COMMON_YEAR, month) < Math.max(...dates));
    return short.length > 0 ? `(or ${own} (and (org-date t ${numbers(short)} t) ${MONTH_END}))` : own;
  },
};

export function formatRecurrence({ test, from, to, time }: Recurrence): string {
  return `<%%(and ${[`(org-block ${dateOf(from)} ${dateOf(to)})`, test, time && `"${time}"`].filter(Boolean).join(" ")})>`;
}

/** Null unless it has the form that `formatRecurrence` writes, with a test that can be worked out. */
export function parseRecurrence(value: string | null): Recurrence | null {
  const [, block, test = "", time = null] = STAMP.exec(value ?? "") ?? [];
  if (!block || (test && "reason" in parseDiary(`(and ${test})`))) return null;
  const [y1 = 0, m1 = 0, d1 = 0, y2 = 0, m2 = 0, d2 = 0] = block.trim().split(" ").map(Number);
  return { test, from: dayOf(y1, m1, d1), to: dayOf(y2, m2, d2), time };
}

/** Its first day on or after another; null once it has ended. */
export function nextRecurrence({ test, from, to }: Omit<Recurrence, "time">, earliest = from): number | null {
  const [diary, start] = [parseDiary(`(and t ${test})`), Math.max(from, earliest)];
  return "reason" in diary ? null : nextDay(diary, start, Math.min(to, start + LONGEST_GAP));
}

function listed(words: readonly string[]): string {
  return [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");
}

function ordinal(number: number): string {
  return number < 0
    ? "last"
    : `${number}${(Math.floor(number / 10) !== 1 && ["", "st", "nd", "rd"][number % 10]) || "th"}`;
}

function patternWords(test: string): string {
  const calls = Array.from(test.matchAll(/\((?:diary-float|org-cyclic) [^)]*/g), ([call]) =>
    call.match(/-?\d+/g)!.map(Number),
  );
  const [[first = 1] = []] = calls;
  if (test === MONTH_END) return "on the last day of every month";
  if (test.includes("diary-float"))
    return `on the ${listed(calls.map(([, nth = 1]) => ordinal(nth)))} ${WEEKDAYS[first]} of every month`;
  if (test.includes("org-cyclic")) {
    const names = calls.map(([, year = 0, month = 0, date = 0]) => WEEKDAYS[civil(dayOf(year, month, date)).weekday]!);
    return first % 7 === 0 ? `every ${first / 7} weeks on ${listed(names)}` : `every ${first} days`;
  }
  const [, months = "", dates] = /\(org-date t (t|\d+|'\(.*?\)) ([^)]*)\)/.exec(test) ?? [];
  const each = (list: string): number[] => (list.match(/\d+/g) ?? []).map(Number);
  if (dates === undefined)
    return test ? `every ${listed(each(test).map((weekday) => WEEKDAYS[weekday]!))}` : "every day";
  const gap = 12 / (each(months).length || 12);
  return gap === 12
    ? "every year"
    : `on the ${listed(each(dates).map(ordinal))} of every ${gap > 1 ? `${ordinal(gap)} ` : ""}month`;
}

/** Such as "every Mon, Wed and Fri until 2027-03-03". */
export function recurrenceWords({ test, to }: Recurrence): string {
  return patternWords(test) + (to === NO_END ? "" : ` until ${new Date(to).toISOString().slice(0, 10)}`);
}
