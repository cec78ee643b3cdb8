// Expands an RRULE (RFC 5545, 3.3.10) in wall-clock time held as UTC. ical.js's own iterator walks from the first
// occurrence, and does not return from a rule that can never match. This starts at the days wanted, and counts its work.
import { civil, DAY, dayOf, daysInMonth, isoWeek, startOfWeek } from "../civil/days.ts";
import { readTime, UnreadableValue } from "./components.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const FREQUENCIES = ["MINUTELY", "HOURLY", "DAILY", "WEEKLY", "MONTHLY", "YEARLY"] as const;
const KNOWN_PART =
  /^(?:freq|interval|count|until|wkst|rscale|skip|by(?:second|minute|hour|day|monthday|yearday|weekno|month|setpos)|x-.*|)$/;
export const WEEKDAYS = ["SU", "MO", "TU", "WE", "TH", "FR", "SA"];

/** An empty list means that the part was not given. */
export interface Rule {
  readonly frequency: (typeof FREQUENCIES)[number];
  readonly interval: number;
  readonly count: number | null;
  readonly until: ReturnType<typeof readTime> | null;
  readonly firstWeekday: number;
  /** `nth` is 0 for every such weekday. */
  readonly weekdays: readonly { readonly weekday: number; readonly nth: number }[];
  readonly months: readonly number[];
  readonly weeks: readonly number[];
  readonly yearDays: readonly number[];
  readonly monthDays: readonly number[];
  readonly hours: readonly number[];
  readonly minutes: readonly number[];
  readonly positions: readonly number[];
}

export class OverBudget extends Error {}

/** How many more days and times may be looked at. One serves a whole calendar. */
export class Budget {
  private left: number;

  constructor(steps: number) {
    this.left = steps;
  }

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new OverBudget();
  }
}

/** From jCal's form of a rule. What the rule leaves open is taken from `start`. */
export function readRule(value: unknown, start: number): Rule {
  const parts = value as Readonly<Record<string, string | number | (string | number)[] | undefined>>;
  const listed = (name: string): (string | number)[] => [...new Set([parts[name] ?? []].flat())];
  const numbers = (name: string): number[] => listed(name).map(Number);
  const frequency = FREQUENCIES.find((known) => known === parts.freq);
  // RFC 7529 adds lunar calendars, and ways to move a day that a month lacks.
  const isPlain = (parts.rscale ?? "GREGORIAN") === "GREGORIAN" && (parts.skip ?? "OMIT") === "OMIT";
  if (!frequency || !isPlain || !Object.keys(parts).every((name) => KNOWN_PART.test(name))) throw new UnreadableValue();
  const rule: Rule = {
    frequency,
    interval: Math.max(1, Number(parts.interval ?? 1)),
    count: Number(parts.count) > 0 ? Number(parts.count) : null,
    until: parts.until ? readTime(parts.until) : null,
    // ical.js counts from 1 for Sunday.
    firstWeekday: Number(parts.wkst ?? 2) - 1,
    weekdays: listed("byday")
      .map(String)
      .map((day) => ({ weekday: WEEKDAYS.indexOf(day.slice(-2)), nth: Number(day.slice(0, -2)) })),
    months: numbers("bymonth"),
    weeks: numbers("byweekno"),
    yearDays: numbers("byyearday"),
    monthDays: numbers("bymonthday"),
    hours: numbers("byhour"),
    minutes: numbers("byminute"),
    positions: numbers("bysetpos"),
  };
  if (rule.weekdays.length + rule.yearDays.length + rule.monthDays.length > 0) return rule;
  const { month, date, weekday } = civil(start);
  if (frequency === "WEEKLY" || rule.weeks.length > 0) return { ...rule, weekdays: [{ weekday, nth: 0 }] };
  if (frequency === "YEARLY")
    return { ...rule, months: rule.months.length > 0 ? rule.months : [month], monthDays: [date] };
  return frequency === "MONTHLY" ? { ...rule, monthDays: [date] } : rule;
}

/** Whether a part allows a place, counted from the start or from the end of so many. */
function allows(part: readonly number[], place: number, of = Infinity): boolean {
  return part.length === 0 || part.includes(place) || part.includes(place - of - 1);
}

function fallsOn(rule: Rule, day: number): boolean {
  const { year, month, date, weekday } = civil(day);
  if (!allows(rule.months, month)) return false;
  const monthLength = daysInMonth(year, month);
  if (!allows(rule.monthDays, date, monthLength)) return false;
  const [yearDay, yearLength] = [(day - dayOf(year, 1, 0)) / DAY, 337 + daysInMonth(year, 2)];
  if (!allows(rule.yearDays, yearDay, yearLength)) return false;
  if (rule.weeks.length > 0) {
    const own = isoWeek(day, rule.firstWeekday);
    if (!allows(rule.weeks, own.week, isoWeek(dayOf(own.year, 12, 28), rule.firstWeekday).week)) return false;
  }
  const inYear = rule.frequency === "YEARLY" && rule.months.length === 0;
  const [place, of] = inYear ? [yearDay, yearLength] : [date, monthLength];
  const isNth = (nth: number): boolean => nth === Math.ceil(place / 7) || -nth === Math.ceil((of - place + 1) / 7);
  const counts = rule.frequency === "YEARLY" || rule.frequency === "MONTHLY";
  return (
    rule.weekdays.length === 0 ||
    rule.weekdays.some((wanted) => wanted.weekday === weekday && (wanted.nth === 0 || !counts || isNth(wanted.nth)))
  );
}

function range(length: number): number[] {
  return Array.from({ length }, (_, at) => at);
}

/** In order. */
function timesOn({ frequency, interval, hours, minutes }: Rule, start: number, day: number): number[] {
  const first = new Date(start);
  const unit = frequency === "HOURLY" ? HOUR : frequency === "MINUTELY" ? MINUTE : null;
  const ownHours = hours.length > 0 ? hours : unit ? range(24) : [first.getUTCHours()];
  const ownMinutes = minutes.length > 0 ? minutes : unit === MINUTE ? range(60) : [first.getUTCMinutes()];
  return ownHours
    .flatMap((hour) => ownMinutes.map((minute) => day + hour * HOUR + minute * MINUTE + first.getUTCSeconds() * 1000))
    .filter((at) => !unit || (Math.floor(at / unit) - Math.floor(start / unit)) % interval === 0)
    .sort((a, b) => a - b);
}

/** The first day of the week, month or year that comes so many after the one that holds `start`. */
function periodStart({ frequency, firstWeekday }: Rule, start: number, index: number): number {
  const { year, month, date } = civil(start);
  if (frequency === "YEARLY") return dayOf(year + index, 1, 1);
  if (frequency === "MONTHLY") return dayOf(year, month + index, 1);
  const day = dayOf(year, month, date);
  return frequency === "WEEKLY" ? startOfWeek(day, firstWeekday) + 7 * index * DAY : day + index * DAY;
}

const LONGEST_PERIOD = { MINUTELY: 1, HOURLY: 1, DAILY: 1, WEEKLY: 7, MONTHLY: 31, YEARLY: 366 };

/** The occurrences from `from` through `to`. `start` counts as the first. UNTIL is left to the caller, who knows the zone. */
export function expand(rule: Rule, start: number, from: number, to: number, budget: Budget): number[] {
  const found = start >= from && start <= to ? [start] : [];
  const step = rule.frequency === "HOURLY" || rule.frequency === "MINUTELY" ? 1 : rule.interval;
  const passed = Math.floor((from - start) / (LONGEST_PERIOD[rule.frequency] * DAY * step));
  let left = (rule.count ?? Infinity) - 1;
  // Only a count needs the earlier occurrences.
  for (let index = rule.count ? 0 : Math.max(0, passed) * step; left > 0; index += step) {
    const [first, end] = [periodStart(rule, start, index), periodStart(rule, start, index + 1)];
    if (!(first <= to)) break;
    const times: number[] = [];
    for (let day = first; day < end; day += DAY) {
      const own = fallsOn(rule, day) ? timesOn(rule, start, day) : [];
      budget.spend(1 + (own.length === 0 && rule.frequency !== "MINUTELY" ? 0 : Math.max(own.length, 10)));
      times.push(...own);
    }
    for (const [place, at] of times.entries()) {
      if (at <= start || left <= 0 || !allows(rule.positions, place + 1, times.length)) continue;
      left--;
      if (at >= from && at <= to) found.push(at);
    }
  }
  return found;
}
