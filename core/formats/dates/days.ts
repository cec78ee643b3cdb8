// The parts of a phrase that name a day.
import { DAY, HOUR, MINUTE, startOfDay, wallClock } from "../org/active-stamps.ts";
import {
  comingWeekday,
  COUNT,
  countOf,
  dayAt,
  CLAUSE_END,
  mondayOf,
  MONTH,
  monthOf,
  monthsLater,
  NO_SUCH_DAY,
  type DateRule,
  type DateParts,
  type ParseContext,
  todayOf,
  WEEKDAY,
  weekdayOf,
} from "./date-parts.ts";

const UNIT = "min(?:ute)?s?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:(?:ee)?ks?)?|fortnights?|mo(?:nths?|s)?|y(?:(?:ea)?rs?)?";
const SPAN = `(${COUNT}|\\d\\d?\\.\\d\\d?) ?(${UNIT})`;
const ORDINAL = "(\\d\\d?)(?:st|nd|rd|th)";
const DAY_NUMBER = "(\\d\\d?)(?:st|nd|rd|th)?";
const THROUGH = "(?: ?[-–] ?| (?:to|through|thru|till|until) )";
const NO_DAY = { unclear: "names no one day" };
/** A number after a month and day is a year only this far ahead. Further off, it is likelier to count something. */
const YEARS_AHEAD = 30;

function later(from: number, count: number, unit: string): number {
  if (unit.startsWith("m") || unit.startsWith("y")) return monthsLater(from, count * (unit.startsWith("y") ? 12 : 1));
  return from + count * DAY * (unit.startsWith("f") ? 14 : unit.startsWith("w") ? 7 : 1);
}

/** Hours pass in real time, whatever summer time does to the clock meanwhile. */
function afterMinutes(now: Date, minutes: number): DateParts {
  const at = wallClock(new Date(now.getTime() + Math.round(minutes) * MINUTE));
  const [hour, minute] = [Math.floor((at % DAY) / HOUR), Math.floor((at % HOUR) / MINUTE)];
  return { day: startOfDay(at), clock: { hour, minute, half: "24", exact: true } };
}

function afterSpan(now: Date, count: number, unit: string): DateParts {
  if (/^(?:h|min)/.test(unit)) return afterMinutes(now, count * (unit.startsWith("h") ? 60 : 1));
  return Number.isInteger(count) ? { day: later(todayOf(now), count, unit) } : NO_DAY;
}

/** With no year, the next such day. 29 February may be eight years off. */
function calendarDay({ now }: ParseContext, month: number, day: number, year: string): DateParts {
  const given = year.length === 2 ? 2000 + Number(year) : Number(year);
  const years = year ? [given] : Array.from({ length: 9 }, (_, ahead) => now.getFullYear() + ahead);
  const at = years.flatMap((each) => dayAt(each, month, day) ?? []).find((each) => year || each >= todayOf(now));
  return at === undefined ? NO_SUCH_DAY : { day: at };
}

function inDigits(setting: ParseContext, month: string, day: string, year: string): DateParts {
  return { ...calendarDay(setting, Number(month) - 1, Number(day), year), digits: true };
}

function isYear({ now }: ParseContext, typed: string): boolean {
  return Number(typed) >= now.getFullYear() && Number(typed) <= now.getFullYear() + YEARS_AHEAD;
}

/** A month and a day, and the same with a year. `order` gives their groups in that order. */
function namedDates(pattern: string, order: (groups: string[]) => string[]): DateRule[] {
  const read: DateRule[1] = (groups, setting) => {
    const [month = "", day = ""] = order(groups);
    return calendarDay(setting, monthOf(month), Number(day), groups[2] ?? "");
  };
  return [
    [pattern, read],
    [`${pattern},? (\\d{4})${CLAUSE_END}`, read],
    [`${pattern},? (\\d{4})`, (groups, setting) => (isYear(setting, groups[2] ?? "") ? read(groups, setting) : null)],
  ];
}

export function comingDayOfMonth(now: Date, day: number): DateParts {
  const days = [0, 1, 2].map((ahead) => now.getMonth() + ahead);
  const at = days
    .flatMap((month) => dayAt(now.getFullYear() + Math.floor(month / 12), month % 12, day) ?? [])
    .find((each) => each >= todayOf(now));
  return at === undefined ? NO_SUCH_DAY : { day: at };
}

function endOf(now: Date, next: boolean, what: string): DateParts {
  const [today, year, ahead] = [todayOf(now), now.getFullYear(), Number(next)];
  if (what.startsWith("d")) return { day: today + ahead * DAY };
  // The working week ends on Friday, and at the weekend that has gone by.
  if (what.startsWith("w")) return { day: Math.max(today, mondayOf(today) + (4 + 7 * ahead) * DAY) };
  return { day: what.startsWith("y") ? Date.UTC(year + ahead, 12, 0) : Date.UTC(year, now.getMonth() + ahead + 1, 0) };
}

function comingYear(now: Date, month: number): number {
  return now.getFullYear() + Number(month < now.getMonth());
}

const RELATIVE: DateRule[] = [
  ["(?:later )?today", (_, { now }) => ({ day: todayOf(now) })],
  ["tomm?orr?ow|tmrw?", (_, { now }) => ({ day: todayOf(now) + DAY })],
  ["(?:the )?day after tomorrow", (_, { now }) => ({ day: todayOf(now) + 2 * DAY })],
  ["yesterday", (_, { now, expected }) => (expected ? { day: todayOf(now) - DAY } : null)],
  ["now", (_, { now, expected }) => (expected ? afterMinutes(now, 0) : null)],
  [`(${WEEKDAY})`, ([name = ""]) => ({ weekday: weekdayOf(name) })],
  [`(?:this coming|this|coming) (${WEEKDAY})`, ([name = ""]) => ({ weekday: weekdayOf(name) })],
  [
    `next (${WEEKDAY})`,
    ([name = ""], { now }) => ({ weekday: weekdayOf(name), week: mondayOf(todayOf(now)) + 7 * DAY }),
  ],
  [
    `last (${WEEKDAY})`,
    ([name = ""], { now, expected }) =>
      expected ? { day: comingWeekday(todayOf(now) - 7 * DAY, weekdayOf(name)) } : null,
  ],
  [`(?:${WEEKDAY})${THROUGH}(?:${WEEKDAY})`, () => NO_DAY],
  [`(?:today|tomorrow|${WEEKDAY})(?: or | and |/)(?:on )?(?:tomorrow|${WEEKDAY})`, () => NO_DAY],
  ["next week", (_, { now }) => ({ week: mondayOf(todayOf(now)) + 7 * DAY, orElse: todayOf(now) + 7 * DAY })],
  ["next (month|year)", ([unit = ""], { now }) => ({ day: later(todayOf(now), 1, unit) })],
  ["this week", (_, { now, before }) => (before.weekday === undefined ? NO_DAY : { week: mondayOf(todayOf(now)) })],
  [
    "(this |next |(?:(?:at|on|over) )?the )?weekend",
    ([which = ""], { now, expected }) => {
      const saturday = mondayOf(todayOf(now)) + (which === "next " ? 12 : 5) * DAY;
      return which || expected ? { day: Math.max(saturday, todayOf(now)) } : null;
    },
  ],
  [
    "(?:at )?(?:the )?end of (the |this |next )?(day|week|month|year)",
    ([which, what = ""], { now }) => endOf(now, which === "next ", what),
  ],
  [
    "eo([dwmy])|cob",
    ([what = ""], { now, before }) => (!what || what === "d" ? orToday(now, before) : endOf(now, false, what)),
  ],
  [
    `(?:at )?(?:the )?end of (${MONTH})`,
    ([name = ""], { now }) => ({ day: Date.UTC(comingYear(now, monthOf(name)), monthOf(name) + 1, 0) }),
  ],
];

/** "EOD" is today, unless the phrase names another day. */
function orToday(now: Date, before: DateParts): DateParts {
  return before.orElse === undefined ? { orElse: todayOf(now) } : {};
}

const SPANS: DateRule[] = [
  [`(?:in|within) ${SPAN}(?:['’]? time)?`, ([count = "", unit = ""], { now }) => afterSpan(now, countOf(count), unit)],
  [`${SPAN} from now`, ([count = "", unit = ""], { now }) => afterSpan(now, countOf(count), unit)],
  [
    SPAN,
    ([count = "", unit = ""], { now, expected, before }) =>
      expected && Object.keys(before).length === 0 ? afterSpan(now, countOf(count), unit) : null,
  ],
  [
    `${SPAN} ago`,
    ([count = "", unit = ""], { now, expected }) => (expected ? afterSpan(now, -countOf(count), unit) : null),
  ],
  ["in half an hour", (_, { now }) => afterMinutes(now, 30)],
  ["in (?:an|one|1) hour and a half", (_, { now }) => afterMinutes(now, 90)],
  [
    "in (\\d\\d?) ?h(?:(?:ou)?rs?)?(?: and)? ?(\\d\\d?) ?m(?:in(?:ute)?s?)?",
    ([hours, minutes], { now }) => afterMinutes(now, Number(hours) * 60 + Number(minutes)),
  ],
  ["in (\\d{1,3})m", () => ({ unclear: "could be minutes or months" })],
  [`in (?:a few|several|some) (?:${UNIT})`, () => NO_DAY],
  [
    `(?:in )?(${COUNT}) (days?|weeks?|fortnights?|months?) (?:from|on) (today|tomorrow|${WEEKDAY})`,
    ([count = "", unit = "", from = ""], { now }) => {
      const today = todayOf(now);
      const start = from.startsWith("to")
        ? today + Number(from !== "today") * DAY
        : comingWeekday(today, weekdayOf(from));
      return { day: later(start, countOf(count), unit) };
    },
  ],
  // As at Emacs's date prompt. After a day, the same letters are a repeater.
  [
    "\\+(\\d{1,3})([hdwmy])",
    ([count, unit = ""], { now, expected, before }) =>
      expected && Object.keys(before).length === 0 ? afterSpan(now, Number(count), unit) : null,
  ],
];

const CALENDAR: DateRule[] = [
  ...namedDates(`(${MONTH})\\.? ?(?:the )?${DAY_NUMBER}(?![:.]\\d| ?[ap]m\\b)`, (groups) => groups),
  ...namedDates(`(?:the )?${DAY_NUMBER}\\.? ?(?:of )?(${MONTH})`, ([day = "", month = ""]) => [month, day]),
  [`(?:${MONTH}) ${DAY_NUMBER}${THROUGH}(?:(?:${MONTH}) )?${DAY_NUMBER}${CLAUSE_END}`, () => NO_DAY],
  [`${DAY_NUMBER}(?: (?:${MONTH}))?${THROUGH}${DAY_NUMBER} (?:${MONTH})`, () => NO_DAY],
  [`the ${ORDINAL}`, ([day], { now }) => comingDayOfMonth(now, Number(day))],
  [
    ORDINAL,
    ([day], { now, expected, before }) =>
      expected || before.weekday !== undefined ? comingDayOfMonth(now, Number(day)) : null,
  ],
  [
    `(?:the )?(?:first|${ORDINAL}) of (the|next) month`,
    ([day, which], setting) => {
      const next = new Date(setting.now.getFullYear(), setting.now.getMonth() + 1);
      return which === "the"
        ? comingDayOfMonth(setting.now, Number(day || 1))
        : calendarDay(setting, next.getMonth(), Number(day || 1), String(next.getFullYear()));
    },
  ],
  [
    `(${MONTH})(?: (\\d{4}))?`,
    ([name = "", year = ""], setting) => (setting.expected ? calendarDay(setting, monthOf(name), 1, year) : null),
  ],
  [`in (?:${MONTH})${CLAUSE_END}`, () => NO_DAY],
  [
    "(\\d{4})([-/])(\\d\\d?)\\2(\\d\\d?)(?:t(\\d\\d):(\\d\\d))?",
    ([year = "", , month = "", day = "", hour, minute], setting) => ({
      ...inDigits(setting, month, day, year),
      ...(hour && { clock: { hour: Number(hour), minute: Number(minute), half: "24", exact: true } }),
    }),
  ],
  [
    "(\\d\\d?)\\.(\\d\\d?)\\.(\\d{4}|\\d\\d)?",
    ([day = "", month = "", year = ""], setting) => inDigits(setting, month, day, year),
  ],
  [
    "(\\d\\d?)(?:/(\\d\\d?)(?:/(\\d{4}|\\d\\d))?|-(\\d\\d?)-(\\d{4}))",
    ([first = "", ...rest], setting) => {
      const [second = "", year = ""] = rest.filter(Boolean);
      const [a, b] = [Number(first), Number(second)];
      if (a <= 12 && b <= 12 && a !== b) return { unclear: "could have the day or the month first" };
      const [month, day] = a > 12 ? [second, first] : [first, second];
      return calendarDay(setting, Number(month) - 1, Number(day), year);
    },
  ],
];

export const DAY_RULES: readonly DateRule[] = [...RELATIVE, ...SPANS, ...CALENDAR];
