// What the forms that name a time of day mean, and what they come to.
import { DAY } from "../civil/days.ts";
import { type DateParts, DAY_PARTS, isEmpty, isRepeat, type Meaning, namesDay, type TimeOfDay } from "./date-parts.ts";
import type { TimeForm } from "./languages/row.ts";

const NOON = 12 * 60;
/** With nothing to say that it is a time, "5h" is likelier to be how long something takes. */
const EARLIEST_BARE_HOUR = { alone: 7, afterDay: 6 };

function hasDay(said: DateParts): boolean {
  return namesDay(said) || isRepeat(said) || said.dayPart !== undefined;
}

const single: Meaning = ({ time: [time], minute: [minute], half: [half] }) =>
  time ? { clock: { ...time, ...(minute !== undefined && { minute }), ...(half && { half }) } } : null;

const range: Meaning = ({ time: [clock, until] }) => (clock && until ? { clock, until } : null);

function offHour(sign: 1 | -1): Meaning {
  return ({ time: [time], minute: [minute = 0], fraction: [fraction = 60], half: [half] }) => {
    if (!time || time.minute !== 0) return null;
    const minutes = (time.hour - 1) * 60 + fraction + sign * minute;
    const hour = Math.floor(minutes / 60);
    // "Quarter to twelve p.m." would turn into the evening.
    const own = hour !== time.hour && hour % 12 === 11 ? null : half;
    // "Quarter to nine" is in the morning, as nine is.
    const exact = time.exact || (sign < 0 && time.hour === 9);
    const clock = { ...time, hour: hour || (time.half ? 0 : 12), minute: minutes % 60, exact };
    return hour < 0 ? null : { clock: own ? { ...clock, half: own } : clock };
  };
}

export const TIME_MEANINGS: Readonly<Record<TimeForm, Meaning>> = {
  time: single,
  looseHour: (slots, context) =>
    (hasDay(context.before) || context.at === 0) &&
    /^ (?!%|proc|proz|euro?\b|kc\b|min|stund|tag|woch)[a-z]/.test(context.rest)
      ? single(slots, context)
      : null,
  bareTime(slots, context) {
    const earliest = hasDay(context.before) ? EARLIEST_BARE_HOUR.afterDay : EARLIEST_BARE_HOUR.alone;
    const isPrice =
      context.words.includes(".") && !/[a-z]/.test(context.words) && !hasDay(context.before) && !context.led;
    return (slots.time[0]?.hour ?? 0) >= earliest && !isPrice ? single(slots, context) : null;
  },
  pastHour: offHour(1),
  toHour: offHour(-1),
  timeRange: range,
  bareTimeRange: (slots, context) => (hasDay(context.before) ? range(slots, context) : null),
  vagueTime: () => ({ unclear: "names no one time" }),
  timeZone: (_, { before }) => (before.clock ? { unclear: "is in a time zone, and Org keeps only local time" } : null),
  dayPart: ({ part: [dayPart = 0] }, { before, expected }) => (expected || !isEmpty(before) ? { dayPart } : null),
  dayPartAlone: ({ part: [dayPart = 0] }) => ({ dayPart }),
  firstThing: () => ({ dayPart: DAY_PARTS.morning }),
  todayPart: ({ part: [dayPart = 0] }, { today }) => ({ day: today, dayPart }),
  tonight: (_, { today }) => ({ day: today, dayPart: DAY_PARTS.night }),
  lastNight: (_, { today, periods }) => (periods ? { day: today - DAY } : null),
};

function isPossible({ hour, minute, half }: TimeOfDay): boolean {
  return minute < 60 && (half === "am" || half === "pm" ? hour >= 1 && hour <= 12 : hour < 24);
}

function minutesOf({ hour, minute }: TimeOfDay, half: TimeOfDay["half"]): number {
  return (half === "am" || half === "pm" ? (hour % 12) + (half === "pm" ? 12 : 0) : hour) * 60 + minute;
}

/** Nobody plans a task for 3 at night, but 7 and 8 are as often morning as evening. */
function likelyHalf(
  { hour, exact, uses24Hours }: TimeOfDay,
  { dayPart, digits, evening }: DateParts,
): TimeOfDay["half"] {
  if (dayPart === DAY_PARTS.lunchtime) return hour === 11 ? "am" : "pm";
  if (dayPart !== undefined) {
    if (dayPart < 12) return hour === 12 ? null : "am";
    return dayPart === DAY_PARTS.night && hour % 12 < 5 ? "am" : "pm";
  }
  if (digits && exact) return "24";
  if (evening && hour >= 7 && hour <= 9) return null;
  if (hour <= 3 || hour === 12) return "pm";
  if (!uses24Hours) return hour <= 6 ? "pm" : exact || hour >= 9 ? "am" : null;
  if (hour >= 7) return "am";
  if (evening) return "pm";
  return hour === 6 ? (exact ? "am" : null) : exact ? null : "pm";
}

/** In minutes of the day; or why the time is unclear. `passed`: how much has gone by of a day that is named as today. */
export function timesOf(said: DateParts, passed = 0): { time: number | null; until: number | null } | string {
  const { clock, until, dayPart } = said;
  if (!clock) return { time: dayPart === undefined ? null : dayPart * 60, until: null };
  if (![clock, until ?? clock].every(isPossible)) return "is not on the clock";
  const end = until?.half ? minutesOf(until, until.half) : null;
  // In "11-1pm", the start is the last such hour before the end.
  const toFit = end === null ? null : minutesOf(clock, "pm") < end ? "pm" : "am";
  const morning = minutesOf(clock, "am");
  const isEvening = !clock.exact && dayPart === undefined && morning < passed && morning + NOON > passed;
  const half =
    clock.half ?? toFit ?? (isEvening ? "pm" : likelyHalf(clock, said)) ?? (until && !said.evening ? "am" : null);
  if (!half) return "could be morning or evening";
  const time = minutesOf(clock, half);
  if (dayPart === DAY_PARTS.night && time < 5 * 60 && !isRepeat(said) && namesDay(said))
    return "could be the night before that day or the night after";
  if (end !== null && !clock.exact && end < time && time - end < NOON) return "ends before it starts";
  if (!until || end !== null) return { time, until: end };
  return { time, until: minutesOf(until, minutesOf(until, "am") > time ? "am" : "pm") };
}
