// The parts of a phrase that make it repeat, and Org's own cookies.
import { comingDayOfMonth } from "./days.ts";
import { COUNT, countOf, CLAUSE_END, MONTH, type DateRule, type DateParts, WEEKDAY, weekdayOf } from "./date-parts.ts";
import { DAY_PART, dayPartOf } from "./times.ts";

const EVERY = "(?:every|each)";
const UNIT = "hour|day|week|fortnight|month|quarter|year";
const NTH = "first|second|third|fourth|last|\\d(?:st|nd|rd|th)";
const NOT_IN_ORG = { unclear: "is a pattern that one Org date cannot repeat" };
const ADVERBS: Record<string, string> = {
  hourly: "+1h",
  daily: "+1d",
  everyday: "+1d",
  weekly: "+1w",
  fortnightly: "+2w",
  monthly: "+1m",
  quarterly: "+3m",
  yearly: "+1y",
  annually: "+1y",
};

function every(typed: string, unit: string): DateParts | null {
  const count = typed === "other" ? 2 : countOf(typed || "1");
  const [times, letter] = unit === "fortnight" ? [2, "w"] : unit === "quarter" ? [3, "m"] : [1, unit.charAt(0)];
  return count > 0 ? { repeater: `+${count * times}${letter}` } : null;
}

export const REPEAT_RULES: readonly DateRule[] = [
  [`(?:once )?${EVERY} (?:(other|${COUNT}) )?(${UNIT})s?`, ([count = "", unit = ""]) => every(count, unit)],
  [`once a (${UNIT})`, ([unit = ""]) => every("", unit)],
  [Object.keys(ADVERBS).join("|").replace(/.+/, "($&)"), ([word = ""]) => ({ repeater: ADVERBS[word] })],
  [
    `${EVERY} (?:(other) )?(${WEEKDAY})s?`,
    ([count = "", name = ""]) => ({ ...every(count, "week"), weekday: weekdayOf(name) }),
  ],
  [`on (${WEEKDAY})s`, ([name = ""]) => (name.endsWith("day") ? { repeater: "+1w", weekday: weekdayOf(name) } : null)],
  [`${EVERY} (${DAY_PART})`, ([name = ""]) => ({ repeater: "+1d", dayPart: dayPartOf(name) })],
  [`${EVERY} weekend`, () => ({ repeater: "+1w", weekday: 6 })],
  [
    `${EVERY} (\\d\\d?)(?:st|nd|rd|th)(?: of the month|${CLAUSE_END})|(?:the )?(?:(\\d\\d?)(?:st|nd|rd|th)|first) of ${EVERY} month`,
    ([one, other], { now }) => ({ repeater: "+1m", ...comingDayOfMonth(now, Number(one || other || 1)) }),
  ],
  // The day itself is the next part.
  [
    `${EVERY}(?= (?:(?:${MONTH}) \\d\\d?(?!\\d)|\\d\\d?(?:st|nd|rd|th)? (?:of )?(?:${MONTH})\\b))`,
    () => every("", "year"),
  ],
  [`(?:${EVERY}|on) (?:week|work|working |business )days?`, () => NOT_IN_ORG],
  [
    `(?:${EVERY}|on(?= \\w+days)) (?:${WEEKDAY})s?(?:(?:,? and |, ?| ?[&/-] ?| to | or )(?:${WEEKDAY})s?){1,6}`,
    () => NOT_IN_ORG,
  ],
  [`${EVERY} (?:${NTH}) (?:${WEEKDAY}|day)(?: of the month)?`, () => NOT_IN_ORG],
  [`(?:the )?(?:${NTH}) (?:${WEEKDAY}|day) of (?:${EVERY}|the) month`, () => NOT_IN_ORG],
  [`${EVERY} (?:${COUNT}) min(?:ute)?s?|(?:twice|(?:${COUNT}) times) (?:a (?:${UNIT})|daily|weekly)`, () => NOT_IN_ORG],
  ["bi-?(?:weekly|monthly)", () => ({ unclear: "could mean twice as often or half as often" })],
  ["((?:\\.\\+|\\+\\+?)[1-9]\\d{0,2}[hdwmy](?:/\\d{1,3}[dwmy])?)", ([repeater]) => ({ repeater })],
  ["(--?\\d{1,3}[dwmy])", ([notice], { before }) => (Object.keys(before).length > 0 ? { notice } : null)],
];
