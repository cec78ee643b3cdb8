// Reads one date phrase, part by part, and works out its Org timestamp. A general date library guesses at what is
// unclear and takes numbers that belong to the sentence, which here would lose the user's words.
import { DAY, HOUR, MINUTE, wallClock } from "../org/active-stamps.ts";
import { wallStamp } from "../org/timestamp.ts";
import { DAY_RULES } from "./days.ts";
import { REPEAT_RULES } from "./repeats.ts";
import { comingWeekday, type DateParts, type ParseContext, todayOf } from "./date-parts.ts";
import { TIME_RULES, timesOf } from "./times.ts";

export interface DatePhrase {
  readonly said: DateParts;
  readonly end: number;
}

export interface Moment {
  /** A wall-clock midnight. */
  readonly day: number;
  /** In minutes of the day. */
  readonly time: number | null;
  readonly until: number | null;
  readonly repeater: string | null;
  /** A warning period or a delay, such as `-3d`. */
  readonly notice: string | null;
}

// A part ends with its word, and is not the start of a longer number or name.
const PART_END = "(?![A-Za-z\\d]|[/:.]\\d)";
// Unicode classes make a pattern slow to compile, and a capture waits for all of these.
const RULES = [...DAY_RULES, ...TIME_RULES, ...REPEAT_RULES].map(
  ([pattern, read]) =>
    [new RegExp(`(?:${pattern.replaceAll("\\p{L}\\p{N}", "a-z\\d")})${PART_END}`, "y"), read] as const,
);
const GAPS = [/,? /y, /,? (?:on|of|starting(?: on| from)?|beginning|from) /y];

/** Text as the rules read it: in lower case, with plain spaces, and of the same length. */
export function plainForm(text: string): string {
  return text.replaceAll(/[A-Z]/g, (letter) => letter.toLowerCase()).replaceAll(/[\t\u00A0\u202F]/g, " ");
}

/** Both together; null if they say the same thing twice. */
export function mergeParts(first: DateParts, second: DateParts): DateParts | null {
  const clash = Object.keys(second).some(
    (key) => key in first && key !== "unclear" && !(key === "repeater" && first.repeater === second.repeater),
  );
  return clash ? null : { ...second, ...first };
}

function longestPart(text: string, at: number, setting: ParseContext): DatePhrase | null {
  let best: DatePhrase | null = null;
  for (const [pattern, read] of RULES) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    const end = pattern.lastIndex;
    if (!match || end <= (best?.end ?? at) || /\p{L}/u.test(text.charAt(end))) continue;
    const groups = match.slice(1).map((group: string | undefined) => group ?? "");
    const part = read(groups, setting);
    const said = part && mergeParts(setting.before, part);
    if (said) best = { said, end };
  }
  return best;
}

/** The longest phrase that starts at an offset of a text in its `plainForm`. */
export function readPhrase(text: string, at: number, now: Date, expected: boolean): DatePhrase | null {
  let phrase = longestPart(text, at, { now, expected, before: {} });
  for (let parts = 1; phrase && parts < 8; parts++) {
    const { said: before, end }: DatePhrase = phrase;
    const further = GAPS.flatMap((gap): DatePhrase | [] => {
      gap.lastIndex = end;
      return (gap.test(text) && longestPart(text, gap.lastIndex, { now, expected: false, before })) || [];
    });
    if (further.length === 0) break;
    phrase = further.reduce((a, b) => (b.end > a.end ? b : a));
  }
  return phrase;
}

export function namesDay({ day, weekday, orElse }: DateParts): boolean {
  return (day ?? weekday ?? orElse) !== undefined;
}

/** What a phrase comes to, looking forward from `now`; or why it is unclear. */
export function momentOf(said: DateParts, now: Date): Moment | string {
  const times = said.unclear ?? timesOf(said);
  if (typeof times === "string") return times;
  const { weekday, week, repeater = null, notice = null } = said;
  const [today, wall] = [todayOf(now), wallClock(now)];
  let day = said.day ?? (weekday === undefined ? (said.orElse ?? today) : comingWeekday(week ?? today, weekday));
  if (weekday !== undefined && new Date(day).getUTCDay() !== weekday) return "names a date that is another weekday";
  let { time } = times;
  if (time !== null && day + (time + 1) * MINUTE <= wall) {
    if (!namesDay(said)) {
      const { clock, dayPart } = said;
      const tonight = clock?.half === null && !clock.exact && !dayPart && day + time * MINUTE + 12 * HOUR > wall;
      if (tonight && time < 12 * 60 && !repeater) return "could be this evening or tomorrow morning";
      day += DAY;
    } else if (said.day === undefined && week === undefined && weekday !== undefined) day += 7 * DAY;
    // "Tonight", said late, is still today.
    else if (!said.clock) time = null;
  }
  if (repeater?.endsWith("h") && time === null) time = Math.floor((wall % DAY) / MINUTE);
  return new Date(day).getUTCFullYear() > 9999
    ? "is too far in the future"
    : { day, time, until: times.until, repeater, notice };
}

export function stampOf({ day, time, until, repeater, notice }: Moment): string {
  const end = until === null ? "" : `-${new Date(until * MINUTE).toISOString().slice(11, 16)}`;
  const cookies = [repeater, notice].flatMap((cookie) => (cookie ? ` ${cookie}` : []));
  return wallStamp(day + (time ?? 0) * MINUTE, time !== null, end + cookies.join(""));
}

/** A phrase where one is expected: after `due:`, or in a field of its own. "next-week" reads as "next week". */
export function readDateField(text: string, now: Date): DatePhrase | null {
  const words = plainForm(text).replaceAll(/(?<=[a-z])(?<!\d ?[ap]m)[_-](?=[a-z\d])/g, " ");
  const phrase = readPhrase(words, /^(?:on|by) /.exec(words)?.[0].length ?? 0, now, true);
  return phrase && !/^[_-][\p{L}\p{N}]/u.test(text.slice(phrase.end)) ? phrase : null;
}
