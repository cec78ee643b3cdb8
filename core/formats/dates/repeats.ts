// What the forms that make a phrase repeat mean, and Org's own cookies.
import { civil, DAY } from "../civil/days.ts";
import { comingWeekday, type DateParts, type Meaning, NO_ONE_DAY, periodAt, type Unit } from "./date-parts.ts";
import { comingDayOfMonth, monthStart } from "./days.ts";
import type { RepeatForm } from "./languages/row.ts";

export const NOT_IN_ORG = { unclear: "is a pattern that Org cannot repeat" };
const SATURDAY = 6;
const REPEATERS: Partial<Record<Unit, [times: number, letter: string]>> = {
  hour: [1, "h"],
  day: [1, "d"],
  week: [1, "w"],
  fortnight: [2, "w"],
  weekend: [1, "w"],
  month: [1, "m"],
  quarter: [3, "m"],
  year: [1, "y"],
};

function every(count: number, unit: Unit): DateParts | null {
  const [times, letter] = REPEATERS[unit] ?? [];
  if (count <= 0) return null;
  if (!times || !Number.isInteger(count)) return count === 0.5 && unit === "year" ? every(6, "month") : NOT_IN_ORG;
  return { repeater: `+${count * times}${letter}`, ...(unit === "weekend" && { weekdays: [SATURDAY] }) };
}

const nthWeekday: Meaning = (
  { nth, weekday: [weekday = 0], month: [month], year: [year], direction: [direction] },
  context,
) => {
  if (month === undefined && !direction) return { nth, weekday };
  const [which = 1] = nth;
  const start =
    month === undefined
      ? periodAt(context.today, "month", Number(direction !== "this")).from
      : monthStart(context, month, year);
  const { from, to } = periodAt(start, "month");
  const day = comingWeekday(which < 0 ? to - 6 * DAY : from + (which - 1) * 7 * DAY, weekday);
  // In its own month, once it has gone by, it may be this year's or the next's.
  const isGone =
    year === undefined &&
    day < context.today &&
    context.looking === "ahead" &&
    civil(day).month === civil(context.today).month;
  return nth.length > 1 || isGone || direction === "last" ? NO_ONE_DAY : { day };
};

export const REPEAT_MEANINGS: Readonly<Record<RepeatForm, Meaning>> = {
  every: ({ count: [count], nth: [nth], unit: [unit = "day"] }) => (nth === 1 ? null : every(count ?? nth ?? 1, unit)),
  everyAdverb: ({ repeater: [repeater = ""] }) => ({ repeater }),
  everyWeekday({ weekday: weekdays, count: [count], nth: [nth], part: [dayPart] }) {
    const weeks = count ?? nth;
    return { weekdays, ...(weeks !== undefined && every(weeks, "week")), ...(dayPart && { dayPart }) };
  },
  everyWorkday: () => ({ weekdays: [1, 2, 3, 4, 5] }),
  everyWeekend: () => ({ weekdays: [SATURDAY] }),
  everyDayPart: ({ part: [dayPart = 0] }) => ({ repeater: "+1d", dayPart }),
  everyDayOfMonth({ day }, { today, before }) {
    if (day.length > 1) return day.every((date) => date >= 1 && date <= 31) ? { monthDays: day } : null;
    return { ...(!before.repeater && { repeater: "+1m" }), ...comingDayOfMonth(today, day[0] ?? 0) };
  },
  everyMonthEnd: () => ({ monthDays: [-1] }),
  everyYear: () => every(1, "year"),
  everyNthWeekday: ({ nth, weekday: [weekday = 0] }) => ({ nth, weekday, repeater: "+1m" }),
  nthWeekday,
  lasting: ({ count: [count = 1], unit: [unit = "day"] }, { repeat }) =>
    repeat && !["minute", "hour", "weekend"].includes(unit) && Number.isInteger(count) && count > 0
      ? { lasts: { count, unit } }
      : null,
  notInOrg: () => NOT_IN_ORG,
  twiceOrHalf: () => ({ unclear: "could mean twice as often or half as often" }),
  secondOrOther: () => ({ unclear: "could count weeks or the weekdays of a month" }),
  repeater: (_, { words }) => (words.startsWith(".++") ? null : { repeater: words, verbatim: true }),
  notice: (_, { words, before }) => (Object.keys(before).length > 0 ? { notice: words } : null),
};
