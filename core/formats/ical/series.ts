// Says a set of days in the few kinds of RRULE that every calendar program reads: one weekday, one day of the month or
// one date, at a fixed interval. RDATE and BYYEARDAY would be shorter, but are not as widely read.
import { groupBy } from "../../base/group-by.ts";
import { civil, DAY, daysInMonth } from "../civil/days.ts";
import { WEEKDAYS } from "./recurrence.ts";

/** A rule's parts as jCal names them, without its end. */
export type RuleParts = Readonly<Record<string, string | number>>;

export interface Series {
  readonly first: number;
  /** Null if it goes on for ever. */
  readonly last: number | null;
  /** Null for a single day. */
  readonly rule: RuleParts | null;
}

/** A way to repeat: the rule that a day would belong to, and the number of its day, week, month or year. */
type Pattern = (day: number) => { rule: RuleParts; turn: number } | null;

function monthly(partsOf: (date: number, daysLeft: number, weekday: string) => RuleParts | null): Pattern {
  return (day) => {
    const { year, month, date, weekday } = civil(day);
    const parts = partsOf(date, daysInMonth(year, month) - date, WEEKDAYS[weekday] ?? "");
    return parts && { rule: { freq: "MONTHLY", ...parts }, turn: year * 12 + month };
  };
}

/** Where two need as many events, the earlier is taken. */
const PATTERNS: readonly Pattern[] = [
  (day) => {
    const { year, month, date } = civil(day);
    return month === 2 && date === 29
      ? null
      : { rule: { freq: "YEARLY", bymonth: month, bymonthday: date }, turn: year };
  },
  monthly((date) => (date <= 28 ? { bymonthday: date } : null)),
  monthly((_date, daysLeft) => (daysLeft === 0 ? { bymonthday: -1 } : null)),
  monthly((date, _daysLeft, weekday) => (date <= 28 ? { byday: `${Math.ceil(date / 7)}${weekday}` } : null)),
  monthly((_date, daysLeft, weekday) => (daysLeft < 7 ? { byday: `-1${weekday}` } : null)),
  (day) => ({ rule: { freq: "WEEKLY", byday: WEEKDAYS[civil(day).weekday] ?? "" }, turn: Math.floor(day / DAY / 7) }),
  (day) => ({ rule: { freq: "DAILY" }, turn: day / DAY }),
];

const MIN_RUN = 3;
/** A run that has held for this long, and up to the horizon, is taken to go on. */
const PROVEN = 5 * 365 * DAY;

function seriesBy(pattern: Pattern, days: readonly number[], horizon: number | null): Series[] {
  const placed = days.map((day) => ({ day, turn: 0, rule: null, ...pattern(day) }));
  const found: Series[] = [];
  for (const group of groupBy(placed, ({ day, rule }) => (rule ? Object.values(rule).join() : day)).values()) {
    const gapAfter = (at: number): number => (group[at + 1]?.turn ?? NaN) - (group[at]?.turn ?? NaN);
    for (let at = 0, end = 0; at < group.length; at = end + 1) {
      const interval = gapAfter(at);
      for (end = at; gapAfter(end) === interval;) end++;
      if (end - at + 1 < MIN_RUN) end = at;
      const [{ day: first, rule }, { day: last }] = [group[at]!, group[end]!];
      const reach = last + (last - first) / Math.max(1, end - at) + (rule?.freq === "MONTHLY" ? 7 * DAY : 0);
      const goesOn = horizon !== null && reach >= horizon && last - first >= PROVEN;
      const repeat = end === at ? null : { ...rule, ...(interval > 1 && { interval }) };
      found.push({ first, last: goesOn ? null : last, rule: repeat });
    }
  }
  return found;
}

/**
 * The fewest series that fall on exactly these days, which are in order. `horizon` is the day up to which they were
 * listed, if more follow it.
 */
export function seriesOf(days: readonly number[], horizon: number | null): Series[] {
  return PATTERNS.map((pattern) => seriesBy(pattern, days, horizon))
    .reduce((best, other) => (other.length < best.length ? other : best))
    .sort((a, b) => a.first - b.first);
}
