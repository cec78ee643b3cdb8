// The parts of a phrase that name a time of day, and what they come to.
import {
  type TimeOfDay,
  countOf,
  CLAUSE_END,
  NUMBER_WORD,
  type DateRule,
  type DateParts,
  todayOf,
} from "./date-parts.ts";

const DAY_PARTS: Record<string, number> = { morning: 9, lunchtime: 12, afternoon: 14, evening: 18, night: 20 };
export const DAY_PART = Object.keys(DAY_PARTS).join("|");

const HALF = " ?[ap](?:m|\\.m\\.?)";
const TWELVE = `\\d\\d?(?:[:.]\\d\\d)?${HALF}`;
const WITH_MINUTES = "\\d\\d?:\\d\\d";
const CLEAR = `${TWELVE}|${WITH_MINUTES}|(?:12 )?noon|midday|midnight`;
const ANY = `${CLEAR}|\\d\\d?`;
const AT = "(?:(?:at around|at about|at|around) |@ ?)";
const ZONE = "utc|gmt|[ecmp][sd]?t|[cew]es?t|bst|ist|jst|ae[sd]t|eastern|central|pacific";

export function dayPartOf(name: string): number | undefined {
  return DAY_PARTS[name];
}

function clockOf(typed: string): TimeOfDay {
  // The midnight that people mean is the end of the day that they name.
  if (typed === "midnight") return { hour: 23, minute: 59, half: "24", exact: true };
  if (/noon|midday/.test(typed)) return { hour: 12, minute: 0, half: "24", exact: true };
  const [, digits = "", minutes, half] = /^(\d+|[a-z]+)(?:[:.](\d\d))? ?([ap])?/.exec(typed) ?? [];
  const hour = countOf(digits);
  const settled = digits.startsWith("0") || hour > 12;
  return {
    hour,
    minute: Number(minutes ?? 0),
    half: half ? (half === "a" ? "am" : "pm") : settled ? "24" : null,
    exact: minutes !== undefined,
  };
}

const single: DateRule[1] = ([typed = ""]) => ({ clock: clockOf(typed) });
const range: DateRule[1] = ([from = "", to = ""]) => ({ clock: clockOf(from), until: clockOf(to) });

export const TIME_RULES: readonly DateRule[] = [
  [`${AT}?(${CLEAR})`, single],
  // "At 5" is a time only where the number counts nothing, as it does in "look at 5 flats".
  [`${AT}(1?\\d|2[0-3]|${NUMBER_WORD}|\\d\\d?\\.[0-5][05])${CLAUSE_END}`, single],
  [`${AT}?(\\d\\d?|${NUMBER_WORD}) o['’]?clock`, single],
  [
    `${AT}?(half past|(?:a )?quarter past|(?:a )?quarter to) (\\d\\d?|${NUMBER_WORD})`,
    ([part = "", hour = ""]) => {
      const clock = clockOf(hour);
      const before = { hour: clock.hour - 1 || 12, minute: 45 };
      return { clock: { ...clock, ...(part.endsWith("to") ? before : { minute: part.startsWith("h") ? 30 : 15 }) } };
    },
  ],
  [`(?:from |${AT})?(${ANY})(?: ?[-–—] ?| (?:to|till|until) )(${CLEAR})`, range],
  [`(?:from |${AT})?(${CLEAR})[-–—](\\d\\d?)${CLAUSE_END}`, range],
  [`between (${ANY}) and (${CLEAR})`, range],
  [
    `(?:from |at )?(\\d\\d?)(?:[-–]| to )(\\d\\d?)${CLAUSE_END}`,
    (groups, setting) => ((setting.before.day ?? setting.before.weekday) === undefined ? null : range(groups, setting)),
  ],
  [`${AT}?(?:${ANY}) or (?:${CLEAR})`, () => ({ unclear: "names no one time" })],
  [ZONE, (_, { before }) => (before.clock ? { unclear: "is in a time zone, and Org keeps only local time" } : null)],
  [
    `(?:in the |at )?(${DAY_PART})`,
    ([name = ""], { before, expected }) =>
      expected || Object.keys(before).length > 0 ? { dayPart: dayPartOf(name) } : null,
  ],
  ["at lunch ?time", () => ({ dayPart: dayPartOf("lunchtime") })],
  ["first thing(?: in the morning)?(?= to| on | next | \\w+day)", () => ({ dayPart: dayPartOf("morning") })],
  [`this (${DAY_PART})`, ([name = ""], { now }) => ({ day: todayOf(now), dayPart: dayPartOf(name) })],
  ["tonight|tonite", (_, { now }) => ({ day: todayOf(now), dayPart: dayPartOf("night") })],
];

function isPossible({ hour, minute, half }: TimeOfDay): boolean {
  return minute < 60 && (half === "am" || half === "pm" ? hour >= 1 && hour <= 12 : hour < 24);
}

function minutesOf({ hour, minute }: TimeOfDay, half: TimeOfDay["half"]): number {
  return (half === "am" || half === "pm" ? (hour % 12) + (half === "pm" ? 12 : 0) : hour) * 60 + minute;
}

/** Nobody plans a task for 3 at night, but 7 and 8 are as often morning as evening. */
function likelyHalf({ hour, exact }: TimeOfDay, { dayPart, digits }: DateParts): TimeOfDay["half"] {
  if (dayPart !== undefined) return dayPart < 12 || (dayPart === DAY_PARTS.night && hour % 12 < 5) ? "am" : "pm";
  if (digits && exact) return "24";
  if (hour <= 6 || hour === 12) return "pm";
  return exact || hour >= 9 ? "am" : null;
}

/** In minutes of the day; or why the time is unclear. */
export function timesOf(said: DateParts): { time: number | null; until: number | null } | string {
  const { clock, until, dayPart } = said;
  if (!clock) return { time: dayPart === undefined ? null : dayPart * 60, until: null };
  if (![clock, until ?? clock].every(isPossible)) return "is not on the clock";
  const end = until?.half ? minutesOf(until, until.half) : null;
  // In "11-1pm", the start is the last such hour before the end.
  const toFit = end === null ? null : minutesOf(clock, "pm") < end ? "pm" : "am";
  const half = clock.half ?? toFit ?? likelyHalf(clock, said) ?? (until ? "am" : null);
  if (!half) return "could be morning or evening";
  const time = minutesOf(clock, half);
  if (!until || end !== null) return { time, until: end };
  return { time, until: minutesOf(until, minutesOf(until, "am") > time ? "am" : "pm") };
}
