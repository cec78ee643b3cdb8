// What the parts of a phrase come to: a day or a period, a time, and how it repeats.
import { civil, DAY, daysInMonth, hoursAndMinutes } from "../civil/days.ts";
import { HOUR, MINUTE, wallClock } from "../org/active-stamps.ts";
import { wallStamp } from "../org/timestamp.ts";
import {
  comingWeekday,
  type DateParts,
  dayAt,
  type Days,
  isRepeat,
  later,
  mondayOf,
  namesDay,
  NO_ONE_DAY,
  NO_SUCH_DAY,
  periodAt,
  type ReadOptions,
  todayOf,
  type Unit,
} from "./date-parts.ts";
import { COMMON_YEAR, nextRecurrence, NO_END, type Recurrence, TESTS } from "./recurrence.ts";
import { NOT_IN_ORG } from "./repeats.ts";
import { timesOf } from "./times.ts";

export interface Moment {
  /** A wall-clock midnight. */
  readonly day: number;
  /** In minutes of the day. */
  readonly time: number | null;
  readonly until: number | null;
  readonly repeater: string | null;
  /** A warning period or a delay, such as `-3d`. */
  readonly notice: string | null;
  /** Its later days, if no repeater can say them. */
  readonly pattern?: Omit<Recurrence, "time"> | undefined;
}

type Schedule = Pick<Moment, "day" | "repeater" | "pattern">;

interface Step {
  readonly count: number;
  readonly unit: Unit;
}

const STEPS: Record<string, Unit> = { h: "hour", d: "day", w: "week", m: "month", y: "year" };

function stepOf(repeater: string): Step {
  const [, count, letter = ""] = /(\d+)([hdwmy])/.exec(repeater) ?? [];
  return { count: Number(count), unit: STEPS[letter] ?? "day" };
}

/** The one day that some parts name, where a bare weekday is the first from `base`; or why there is none. */
function dayOfParts(said: DateParts, base: number): number | string {
  const { weekday, week, period, dayOfMonth, orElse, unclear } = said;
  let { day } = said;
  if (unclear) return unclear;
  if (said.listed) return NO_ONE_DAY.unclear;
  if (said.nth) return "could be once or every month";
  if (period && dayOfMonth !== undefined && periodAt(period.from, "month").to === period.to && week === undefined) {
    const { year, month } = civil(period.from);
    day = dayAt(year, month, dayOfMonth) ?? undefined;
    if (day === undefined) return NO_SUCH_DAY.unclear;
  } else if (period && day !== undefined && said.named && period.to - period.from >= 364 * DAY) {
    // "3 May next year".
    day = dayAt(civil(period.from).year, civil(day).month, civil(day).date) ?? undefined;
    if (day === undefined) return NO_SUCH_DAY.unclear;
  } else if (period && (day !== undefined || (weekday === undefined ? orElse : week) === undefined)) {
    return NO_ONE_DAY.unclear;
  }
  day ??= weekday === undefined ? (orElse ?? base) : comingWeekday(week ?? base, weekday);
  return weekday === undefined || civil(day).weekday === weekday ? day : "names a date that is another weekday";
}

/** The days that a question or a search asks about; null if the parts name none. */
export function daysOf(said: DateParts, { now, looking }: ReadOptions): Days | null {
  if (said.unclear || isRepeat(said)) return null;
  if (said.period && (said.day ?? said.weekday) === undefined) return said.period;
  const day = namesDay(said) && dayOfParts(said, todayOf(now) - (looking === "back" ? 6 * DAY : 0));
  return typeof day === "number" ? { from: day, to: day } : null;
}

function firstDayOf({ firstDay }: DateParts, today: number): number | string {
  if (!firstDay) return today;
  const isPeriod = firstDay.period && (firstDay.day ?? firstDay.weekday) === undefined;
  return isPeriod ? Math.max(today, firstDay.period.from) : dayOfParts(firstDay, today);
}

function lastDayOf({ lastDay, lasts }: DateParts, first: number): number | string {
  if (lasts) return lastDay ? "has two ends" : later(first, lasts.count, lasts.unit) - DAY;
  if (!lastDay) return NO_END;
  const isPeriod = lastDay.period && (lastDay.day ?? lastDay.weekday) === undefined;
  return isPeriod ? "could end when that period starts or when it is over" : dayOfParts(lastDay, first);
}

function monthsIn({ count, unit }: Step): number {
  return count * (unit === "year" ? 12 : unit === "month" ? 1 : 0);
}

/** Whether a repeater comes to a month that lacks its day. Emacs then runs over into the next, and never returns to that day. */
function drifts(repeater: string, first: number): boolean {
  const [step, { month, date }] = [monthsIn(stepOf(repeater)), civil(first)];
  const lengths = Array.from({ length: 12 }, (_, turn) =>
    daysInMonth(COMMON_YEAR, ((month - 1 + turn * step) % 12) + 1),
  );
  return step > 0 && date > Math.min(...lengths);
}

/** The days that a repeater stands for, as a diary expression. Null if there is none. */
function testOfRepeater(repeater: string, first: number): string | null {
  const [{ count, unit }, { weekday, month, date }] = [stepOf(repeater), civil(first)];
  if (unit === "hour" || !/^\+\d+.$/.test(repeater)) return null;
  if (unit === "day") return count === 1 ? "" : TESTS.cycle(count, [first]);
  if (unit === "week") return count === 1 ? TESTS.weekdays([weekday]) : TESTS.cycle(7 * count, [first]);
  const step = monthsIn({ count, unit });
  if (12 % step !== 0) return null;
  const months = Array.from({ length: 12 / step }, (_, at) => ((month - 1) % step) + at * step + 1);
  return TESTS.dates(step === 1 ? null : months, [date]);
}

/** The first day of a repeat, and its test if no repeater has the same days. */
function patternOf(said: DateParts, earliest: number): { day: number | string; test?: string } {
  const { repeater, monthDays, nth, weekday, dayOfMonth = 0 } = said;
  const weekdays = said.weekdays ?? said.listed;
  const { count, unit } = stepOf(repeater ?? (weekdays ? "+1w" : "+1m"));
  const byTest = (test: string): { day: number | string; test: string } => ({
    day: nextRecurrence({ test, from: earliest, to: NO_END }) ?? NO_SUCH_DAY.unclear,
    test,
  });
  if (monthDays || nth) {
    if (unit !== "month" || count !== 1 || weekdays || said.day !== undefined) return { day: NOT_IN_ORG.unclear };
    return byTest(nth ? TESTS.nthWeekday(weekday ?? 0, nth) : TESTS.dates(null, monthDays ?? []));
  }
  // "The 31st of every month" starts with this month's last day, and not with the next 31st.
  if (repeater === "+1m" && !said.verbatim && dayOfMonth > 28 && !said.period && (weekday ?? weekdays) === undefined)
    return byTest(TESTS.dates(null, [dayOfMonth]));
  if (weekdays) {
    const isWeekly = unit === "week" || (unit === "day" && count === 1);
    if (!isWeekly || weekday !== undefined || (said.weekdays && said.listed)) return { day: NOT_IN_ORG.unclear };
    const from = said.day ?? earliest;
    const day = Math.min(...weekdays.map((each) => comingWeekday(from, each)));
    if (weekdays.length === 1) return { day };
    const firsts = weekdays.map((each) => comingWeekday(mondayOf(day), each));
    return { day, test: count === 1 ? TESTS.weekdays(weekdays) : TESTS.cycle(7 * count, firsts) };
  }
  if (weekday !== undefined && said.day === undefined && (unit === "month" || unit === "year"))
    return { day: "does not say which of the month's weekdays" };
  const first = dayOfParts(said, earliest);
  if (typeof first === "string" || !said.firstDay) return { day: first };
  let day = first;
  for (let turn = 1; day < earliest; turn++) day = later(first, turn * count, unit);
  return { day };
}

/** `today` is the first day that may still come. */
function scheduleOf(given: DateParts, today: number): Schedule | string {
  const { period, orElse: _orElse, week: _week, ...unbounded } = given;
  const step = given.repeater ?? (given.monthDays ? "+1m" : "+1w");
  // "Every day next week" has that week's bounds.
  const isBounded = period && /[dw]$/.test(step) && given.weekday === undefined && !given.firstDay && !given.lastDay;
  const said = isBounded ? { ...unbounded, firstDay: { period }, lastDay: { day: period.to } } : given;
  const earliest = firstDayOf(said, today);
  if (typeof earliest === "string") return earliest;
  const { day, test: own } = patternOf(said, earliest);
  if (typeof day === "string") return day;
  const to = lastDayOf(said, day);
  if (typeof to === "string") return to;
  if (to < day) return "ends before it starts";
  const repeater = said.weekdays && /^\+1d$/.test(step) ? "+1w" : step;
  const isOpenEnded = own === undefined && to === NO_END;
  if (isOpenEnded && (said.verbatim || !drifts(repeater, day))) return { day, repeater };
  const test = own ?? (said.notice && !isOpenEnded ? null : testOfRepeater(repeater, day));
  // "Every 18 months" asks for no day of the month, so it may drift from today's.
  if (test === null) return isOpenEnded && !namesDay(said) ? { day, repeater } : NOT_IN_ORG.unclear;
  const pattern = { test, from: day + DAY, to };
  return { day, repeater: null, pattern: nextRecurrence(pattern) === null ? undefined : pattern };
}

function singleDay(said: DateParts, today: number): Schedule | string {
  if (said.lastDay || said.lasts) return NO_ONE_DAY.unclear;
  const earliest = firstDayOf(said, today);
  const day = typeof earliest === "string" ? earliest : dayOfParts(said, earliest);
  return typeof day === "string" ? day : { day, repeater: null };
}

/** What a phrase comes to, looking forward from `now`; or why it is unclear. */
export function momentOf(said: DateParts, now: Date): Moment | string {
  const [today, wall] = [todayOf(now), wallClock(now)];
  const passed = Math.floor((wall - today) / MINUTE);
  const times = said.unclear ?? timesOf(said, said.day === today && !isRepeat(said) && !said.named ? passed : 0);
  if (typeof times === "string") return times;
  const from = isRepeat(said) ? scheduleOf : singleDay;
  let [{ time }, schedule] = [times, from(said, today)];
  if (typeof schedule !== "string" && time !== null && schedule.day === today && time < passed) {
    const { clock, dayPart } = said;
    const isFixed = (said.day ?? said.week ?? said.orElse ?? said.firstDay) !== undefined;
    const tonight = clock?.half === null && !clock.exact && !dayPart && today + time * MINUTE + 12 * HOUR > wall;
    if (tonight && time < 12 * 60 && !namesDay(said) && !isRepeat(said))
      return "could be this evening or tomorrow morning";
    if (!isFixed) schedule = from(said, today + DAY);
    // "Tonight", said late, is still today.
    else if (!clock && !isRepeat(said)) time = null;
  }
  if (typeof schedule === "string") return schedule;
  if (schedule.repeater?.endsWith("h") && time === null) time = passed;
  if (civil(schedule.day).year > 9999) return "is too far in the future";
  return { ...schedule, time, until: times.until, notice: said.notice ?? null };
}

export function stampOf({ day, time, until, repeater, notice }: Moment): string {
  const end = until === null ? "" : `-${hoursAndMinutes(until * MINUTE)}`;
  const cookies = [repeater, notice].flatMap((cookie) => (cookie ? ` ${cookie}` : []));
  return wallStamp(day + (time ?? 0) * MINUTE, time !== null, end + cookies.join(""));
}

export function recurrenceOf({ pattern, time, until }: Moment): Recurrence | null {
  const times = [time, until].flatMap((minutes) =>
    time === null || minutes === null ? [] : hoursAndMinutes(minutes * MINUTE),
  );
  return pattern ? { ...pattern, time: times.join("-") || null } : null;
}
