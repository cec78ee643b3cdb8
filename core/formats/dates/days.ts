// What the forms that name a day mean.
import { civil, DAY, dayOf } from "../civil/days.ts";
import { HOUR, MINUTE, startOfDay, wallClock } from "../org/active-stamps.ts";
import {
  comingWeekday,
  type DateParts,
  dayAt,
  type Direction,
  isEmpty,
  isRepeat,
  later,
  type Meaning,
  mondayOf,
  NO_ONE_DAY,
  NO_SUCH_DAY,
  type ParseContext,
  periodAt,
  type Slots,
  type Unit,
} from "./date-parts.ts";
import type { DayForm } from "./languages/row.ts";

/** A number after a month and day is a year only this far ahead. Further off, it is likelier to count something. */
const YEARS_AHEAD = 30;
const OFFSETS: Record<Direction, number> = { last: -1, this: 0, coming: 1, next: 1, afterNext: 2 };
const MINUTES_IN: Partial<Record<Unit, number>> = { minute: 1, hour: 60 };
const ORG_UNITS: Record<string, Unit> = { h: "hour", d: "day", w: "week", m: "month", y: "year" };

/** In a task's title, what has gone by is only ever mentioned. */
function allowsPast({ expected, periods }: ParseContext): boolean {
  return Boolean(expected || periods);
}

/** A log that says "in 3 days" or "the 15th" may as well state a rule as name a day. */
function aheadOnly(meaning: Meaning): Meaning {
  return (slots, context) => (context.looking === "ahead" ? meaning(slots, context) : null);
}

function daysFromToday(count: number): Meaning {
  return (_, context) =>
    (count >= 0 || allowsPast(context)) && context.before.weekday === undefined
      ? { day: context.today + count * DAY }
      : null;
}

/** Hours pass in real time, whatever summer time does to the clock meanwhile. */
function afterMinutes(now: Date, minutes: number): DateParts {
  const at = wallClock(new Date(now.getTime() + Math.round(minutes) * MINUTE));
  const [hour, minute] = [Math.floor((at % DAY) / HOUR), Math.floor((at % HOUR) / MINUTE)];
  return { day: startOfDay(at), clock: { hour, minute, half: "24", exact: true } };
}

/** A second count with no unit is minutes, as in "1h30". */
function afterSpan({ now, today }: ParseContext, counts: readonly number[], units: readonly Unit[]): DateParts | null {
  const spans = (counts.length < units.length ? [1, ...counts] : counts).map(
    (count, at) => [count, units[at] ?? "minute"] as const,
  );
  if (units.includes("weekend")) return null;
  if (spans.every(([, unit]) => MINUTES_IN[unit]))
    return afterMinutes(
      now,
      spans.reduce((sum, [count, unit]) => sum + count * MINUTES_IN[unit]!, 0),
    );
  const whole = spans.map(([count, unit]) =>
    unit === "year" ? ([count * 12, "month"] as const) : ([count, unit] as const),
  );
  if (whole.some(([count, unit]) => MINUTES_IN[unit] || !Number.isInteger(count))) return NO_ONE_DAY;
  return { day: whole.reduce((day, [count, unit]) => later(day, count, unit), today) };
}

function spanFrom(start: number, { count: [count = 1], unit: [unit = "day"] }: Slots): DateParts | null {
  return MINUTES_IN[unit] || unit === "weekend" || !Number.isInteger(count) ? null : { day: later(start, count, unit) };
}

/** With no year, the next such day or the last. 29 February may be eight years off. */
function calendarDay({ today, looking }: ParseContext, month: number, date: number, year?: number): DateParts {
  const step = looking === "ahead" ? 1 : -1;
  const years = year === undefined ? Array.from({ length: 9 }, (_, at) => civil(today).year + at * step) : [year];
  const day = years
    .flatMap((each) => dayAt(each, month, date) ?? [])
    .find((each) => year !== undefined || (each - today) * step >= 0);
  return day === undefined ? NO_SUCH_DAY : { day, named: true };
}

function isYear(context: ParseContext, year: number): boolean {
  const ahead = year - civil(context.today).year;
  if (context.periods) return year >= 1900 && year < 2100;
  return (ahead >= 0 && ahead <= YEARS_AHEAD) || context.endsClause();
}

export function comingDayOfMonth(today: number, dayOfMonth: number): DateParts {
  const day = [0, 1, 2]
    .map((ahead) => civil(periodAt(today, "month", ahead).from))
    .flatMap(({ year, month }) => dayAt(year, month, dayOfMonth) ?? [])
    .find((each) => each >= today);
  return day === undefined ? NO_SUCH_DAY : { day, dayOfMonth };
}

/** The first day of a month. Without its year, it is the next to end, or the last to have begun. */
export function monthStart({ today, looking }: ParseContext, month: number, year?: number): number {
  if (year !== undefined) return dayOf(year, month, 1);
  const now = civil(today);
  return dayOf(now.year + (looking === "ahead" ? Number(month < now.month) : -Number(month > now.month)), month, 1);
}

function namedMonth({ month: [month = 1], year: [year] }: Slots, context: ParseContext): DateParts | null {
  if (year !== undefined && !isYear(context, year)) return null;
  return { period: periodAt(monthStart(context, month, year), "month"), named: true };
}

function weekdayOf({ weekday: [weekday = 0], direction: [direction] }: Slots, context: ParseContext): DateParts | null {
  const { today, looking } = context;
  if (direction === "last") return allowsPast(context) ? { day: comingWeekday(today - 7 * DAY, weekday) } : null;
  if (direction === "coming" && looking === "back") return { day: comingWeekday(today + DAY, weekday) };
  const isNearest = !direction || direction === "coming" || (direction === "this" && looking === "ahead");
  return isNearest ? { weekday } : { weekday, week: mondayOf(today) + OFFSETS[direction] * 7 * DAY };
}

function relativePeriod(context: ParseContext, unit: Unit, offset: number): DateParts | null {
  const { today, before, periods } = context;
  if (MINUTES_IN[unit] || unit === "day" || unit === "fortnight" || (offset < 0 && !allowsPast(context))) return null;
  const period = periodAt(today, unit, offset);
  if (unit === "weekend")
    return { period, week: mondayOf(period.from), orElse: Math.max(period.from, offset ? 0 : today) };
  const orElse = offset !== 0 && unit !== "quarter" && { orElse: later(today, offset, unit) };
  if (unit === "week") return { period, week: period.from, ...orElse };
  // "This year" in a title seldom says when.
  return orElse || periods || isRepeat(before) || before.dayOfMonth ? { period, ...orElse } : null;
}

/** It is today's, unless the phrase names another day. */
function endOfDay({ today, before }: ParseContext): DateParts {
  return before.orElse === undefined ? { orElse: today } : {};
}

function endOfPeriod(
  { unit: [unit = "month"], direction: [direction = "this"] }: Slots,
  context: ParseContext,
): DateParts | null {
  const { today } = context;
  if (MINUTES_IN[unit] || unit === "fortnight" || direction === "last") return null;
  if (unit === "day" && direction === "this") return endOfDay(context);
  const { from, to } = periodAt(today, unit, OFFSETS[direction]);
  // The working week ends on Friday, and at the weekend that has gone by.
  return { day: unit === "week" ? Math.max(today, from + 4 * DAY) : to };
}

function slashedDate({ digits: [a = 0, b = 0], year: [year] }: Slots, context: ParseContext): DateParts | null {
  const { language, led, before, looking, expected, words } = context;
  if (looking === "back" && year === undefined) return null;
  // With nothing to say that it is a date, 1/2 is a fraction. No fraction has a leading zero.
  const isDate = led || expected || year !== undefined || !isEmpty(before) || /\b0/.test(words);
  const isDayFirst = a > 12 || (b <= 12 && language.dayFirst && isDate);
  if (isDayFirst) return calendarDay(context, b, a, year);
  return b > 12 || a === b ? calendarDay(context, a, b, year) : { unclear: "could have the day or the month first" };
}

export const DAY_MEANINGS: Readonly<Record<DayForm, Meaning>> = {
  dayBeforeYesterday: daysFromToday(-2),
  yesterday: daysFromToday(-1),
  today: daysFromToday(0),
  tomorrow: daysFromToday(1),
  dayAfterTomorrow: daysFromToday(2),
  now: (_, { now, expected }) => (expected ? afterMinutes(now, 0) : null),
  weekday(slots, context) {
    const said = weekdayOf(slots, context);
    return said && slots.part[0] ? { ...said, dayPart: slots.part[0] } : said;
  },
  shortWeekday: ({ weekday: [weekday = 0] }, { led, expected }) => (led || expected ? { weekday } : null),
  weekdayList: ({ weekday }) => ({ listed: weekday }),
  period: ({ unit: [unit = "day"], direction: [direction = "this"] }, context) =>
    relativePeriod(context, unit, unit === "weekend" && direction === "coming" ? 0 : OFFSETS[direction]),
  currentPeriod: ({ unit: [unit] }, context) =>
    (context.periods && (context.looking === "ahead" || !unit)) || (context.expected && unit === "weekend")
      ? relativePeriod(context, unit ?? "year", 0)
      : null,
  lastYear: (_, context) => relativePeriod(context, "year", -1),
  weekend: aheadOnly((_, context) => relativePeriod(context, "weekend", 0)),
  endOfPeriod: aheadOnly(endOfPeriod),
  endOfMonth: aheadOnly(({ month: [month = 1] }, context) => ({
    day: periodAt(monthStart(context, month), "month").to,
  })),
  endOfDay: aheadOnly((_, context) => endOfDay(context)),

  inSpan: aheadOnly(({ count, unit }, context) => afterSpan(context, count, unit)),
  inSpanAndAHalf: aheadOnly(({ count: [count = 1], unit }, context) => afterSpan(context, [count + 0.5], unit)),
  withinSpan: aheadOnly(({ count, unit }, context) => {
    const said = afterSpan(context, count, unit);
    return said && { ...said, due: true };
  }),
  bareSpan: ({ count, unit }, context) =>
    context.expected && isEmpty(context.before) ? afterSpan(context, count, unit) : null,
  ago({ count: [count = 1], unit: [unit = "day"] }, context) {
    if (!context.periods) return context.expected ? afterSpan(context, [-count], [unit]) : null;
    return MINUTES_IN[unit] || !Number.isInteger(count) ? null : { period: periodAt(context.today, unit, -count) };
  },
  spanFromWeekday: (slots, { today }) => spanFrom(comingWeekday(today, slots.weekday[0] ?? 0), slots),
  spanFromToday: (slots, { today }) => spanFrom(today, slots),
  spanFromTomorrow: (slots, { today }) => spanFrom(today + DAY, slots),
  weekdayInSpan(slots, { today }) {
    const [weekday = 0] = slots.weekday;
    const then = spanFrom(today, slots)?.day;
    if (then === undefined) return null;
    // It may be counted from the next such day or by calendar weeks, and is read only where the two agree.
    const day = comingWeekday(mondayOf(then), weekday);
    return (then - today) % (7 * DAY) === 0 && day >= then ? { day } : { unclear: "could be in either of two weeks" };
  },
  // As at Emacs's date prompt. After a day, the same letters are a repeater.
  orgSpan: (_, context) =>
    context.expected && isEmpty(context.before)
      ? afterSpan(context, [parseInt(context.words)], [ORG_UNITS[context.words.slice(-1)]!])
      : null,

  calendarDay: ({ month: [month = 0], day: [day = 0], year: [year] }, context) =>
    year === undefined || isYear(context, year) ? calendarDay(context, month, day, year) : null,
  dayRange({ month, day: [first = 0, last = 0] }, context) {
    const [from, to] = [calendarDay(context, month[0] ?? 0, first), calendarDay(context, month.at(-1) ?? 0, last)];
    if (from.day === undefined || to.day === undefined) return NO_ONE_DAY;
    if (context.periods && from.day <= to.day) return { period: { from: from.day, to: to.day }, named: true };
    // A run of days that has begun is not next year's.
    return { firstDay: from.day > to.day ? { day: context.today } : from, lastDay: to };
  },
  dayOfMonth: aheadOnly(({ day: [day = 0] }, { today }) => comingDayOfMonth(today, day)),
  bareDayOfMonth: aheadOnly(({ day: [day = 0] }, { today, led, expected, before }) =>
    led || expected || before.weekday !== undefined || before.repeater?.endsWith("m")
      ? comingDayOfMonth(today, day)
      : null,
  ),
  dayAfterWeekday: aheadOnly(({ day, digits }, { today, before, led }) =>
    before.weekday !== undefined && !led && !before.nth && !before.clock
      ? comingDayOfMonth(today, day[0] ?? digits[0] ?? 0)
      : null,
  ),
  month: namedMonth,
  bareMonth(slots, context) {
    const { expected, periods, led } = context;
    const said = namedMonth(slots, context);
    if (expected && !periods)
      return said && { ...said, orElse: calendarDay(context, slots.month[0] ?? 0, 1, slots.year[0]).day! };
    return expected || (periods && slots.year.length > 0) || (led && context.repeat) || (led && periods) ? said : null;
  },
  year: ({ year: [year = 0] }, context) =>
    context.periods && isYear(context, year) ? { period: periodAt(dayOf(year, 1, 1), "year"), named: true } : null,
  isoDate: ({ year: [year], digits: [month = 0, day = 0], time: [clock] }, context) => ({
    ...calendarDay(context, month, day, year),
    digits: true,
    ...(clock && { clock: { ...clock, half: "24" } }),
  }),
  isoMonth: ({ year, digits: [month = 0], ...slots }, context) =>
    context.periods && month >= 1 && month <= 12
      ? namedMonth({ ...slots, digits: [], year, month: [month] }, context)
      : null,
  dottedDate: ({ digits: [day = 0, month = 0], year: [year] }, context) =>
    context.periods && /\.\d\d$/.test(context.words.slice(-3)) && year !== undefined
      ? null
      : { ...calendarDay(context, month, day, year), digits: true },
  slashedDate,
  atTheLatest: (_, { before, periods }) => (isEmpty(before) || periods ? null : { due: true }),
  vagueDay: (_, { periods }) => (periods ? null : NO_ONE_DAY),
  minutesOrMonths: () => ({ unclear: "could be minutes or months" }),
  onceOrWeekly: (_, { before, periods, expected }) =>
    isEmpty(before) && !periods && !expected ? { unclear: "could be one day or every week" } : null,
};
