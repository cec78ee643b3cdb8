// The slots that a form can name in braces: what each matches in a language, and the value that it gives.
import { DAY_PARTS, DIRECTIONS, type Slots, type TimeOfDay, UNITS } from "./date-parts.ts";
import type { DateLanguage } from "./languages/row.ts";
import { regExpOf, sourceOf } from "./patterns.ts";

export interface Slot {
  readonly pattern: string;
  /** Null if the words cannot stand here after all. */
  readonly read: (words: string) => Partial<Slots> | null;
}

interface WordList<Value> {
  readonly pattern: string;
  readonly valueOf: (words: string) => Value | undefined;
}

function wordList<Value>(entries: readonly (readonly [Value, string])[]): WordList<Value> {
  const sources = entries.map(([, written]) => sourceOf(written));
  const whole = `^(?:${sources.map((source) => `(${source})`).join("|")})$`;
  return {
    pattern: `(?:${sources.join("|")})`,
    valueOf: (words) => entries[regExpOf(whole).exec(words)?.slice(1).findIndex(Boolean) ?? -1]?.[0],
  };
}

function members<Value>(list: string, valueAt: (index: number) => Value): [Value, string][] {
  return list.split(/,\s+/).map((written, index) => [valueAt(index), written]);
}

function byValue(words: Readonly<Record<number, string>>): [number, string][] {
  return Object.entries(words).map(([value, written]) => [Number(value), written]);
}

/** `simple` with the numbers that the language puts together from `pieces`, such as "twenty-one". */
function withCompounds(simple: [number, string][], pieces: [number, string][], compound: string): WordList<number> {
  const own = wordList(simple);
  const halves = {
    tens: wordList(pieces.filter(([value]) => value >= 20)),
    ones: wordList(pieces.filter(([value]) => value < 10)),
  };
  const joined = (open: string): string =>
    sourceOf(compound).replaceAll(/\{(tens|ones)\}/g, (_, name: "tens" | "ones") => `${open}${halves[name].pattern})`);
  const sum = (words: string): number | undefined =>
    regExpOf(`^${joined("(")}$`)
      .exec(words)
      ?.slice(1)
      .filter(Boolean)
      .reduce((total, half) => total + (halves.tens.valueOf(half) ?? halves.ones.valueOf(half) ?? 0), 0);
  return {
    pattern: `(?:${joined("(?:")}|${own.pattern})`,
    valueOf: (words) => (/^\d/.test(words) ? parseFloat(words.replace(",", ".")) : (own.valueOf(words) ?? sum(words))),
  };
}

function slot<Kind extends keyof Slots>(
  kind: Kind,
  pattern: string,
  valueOf: (words: string) => Slots[Kind][number] | undefined,
): Slot {
  return {
    pattern: `(?:${pattern})`,
    read(words) {
      const value = valueOf(words);
      return value === undefined ? null : { [kind]: [value] };
    },
  };
}

function listSlot<Kind extends keyof Slots>(kind: Kind, entries: [Slots[Kind][number], string][]): Slot {
  const { pattern, valueOf } = wordList(entries);
  return slot(kind, pattern, valueOf);
}

/** Weekdays in full or for short, never both: in Czech, "every Friday after work" would take in Monday. */
function weekdaySlots({ vocabulary }: DateLanguage): Record<string, Slot> {
  const [full, short] = [vocabulary.weekdays, vocabulary.shortWeekdays].map((list) =>
    wordList(members(list, (index) => index)),
  ) as [WordList<number>, WordList<number>];
  const through = sourceOf(`${vocabulary.through}| ?[-–] ?`);
  const between = `${sourceOf(vocabulary.and)}|${through}|, ?| ?[&/+] ?`;
  const run = (item: string, gap: string, repeat: string): string => `${item}(?:(?:${gap})${item})${repeat}`;
  const list = (repeat: string): string =>
    [run(`${short.pattern}\\.?`, `${between}| `, "{1,6}"), run(`${full.pattern}s?`, between, repeat)].join("|");
  const read = (words: string): Partial<Slots> => {
    const weekday: number[] = [];
    let reached = 0;
    for (const { 0: word, index } of words.matchAll(/[a-z]+/g)) {
      const isRun = regExpOf(`^\\.?${through}$`).test(words.slice(reached, index));
      const value = full.valueOf(word) ?? full.valueOf(word.replace(/s$/, "")) ?? short.valueOf(word);
      // "Do" is a German weekday and the Czech "to", but no one language has it as both.
      if (value === undefined) continue;
      while (isRun && (weekday.at(-1)! + 1) % 7 !== value) weekday.push((weekday.at(-1)! + 1) % 7);
      weekday.push(value);
      reached = index + word.length;
    }
    return { weekday: [...new Set(weekday)] };
  };
  return {
    weekday: slot("weekday", full.pattern, full.valueOf),
    shortWeekday: slot("weekday", short.pattern, short.valueOf),
    weekdays: { pattern: `(?:${list("{0,6}")}|${short.pattern})`, read },
    weekdayList: { pattern: `(?:${list("{1,6}")})`, read },
  };
}

function timeSlots(
  language: DateLanguage,
  numbers: WordList<number>,
  ordinals: WordList<number>,
): Record<string, Slot> {
  const { vocabulary, uses24Hours } = language;
  const [noon, midnight] = [sourceOf(vocabulary.noon), sourceOf(vocabulary.midnight)];
  const timeOf = (words: string): TimeOfDay | undefined => {
    // The midnight that people mean is the end of the day that they name.
    if (regExpOf(`^${midnight}$`).test(words)) return { hour: 23, minute: 59, half: "24", exact: true };
    const [, digits, minutes] = /^(\d+)(?:\D+(\d\d))?/.exec(words) ?? [];
    const hour = digits ? Number(digits) : (numbers.valueOf(words) ?? ordinals.valueOf(words));
    if (hour === undefined || /^12 [a-z]{4}$/.test(words)) return { hour: 12, minute: 0, half: "24", exact: true };
    if (!digits && hour > 23) return undefined;
    const half = /\d ?([ap])\.? ?m/.exec(words)?.[1];
    const settled = words.startsWith("0") || hour > 12 ? "24" : null;
    const exact = minutes !== undefined || /\dh$/.test(words);
    return {
      hour,
      minute: Number(minutes ?? 0),
      half: half ? (half === "a" ? "am" : "pm") : settled,
      exact,
      uses24Hours,
    };
  };
  const clock = `${sourceOf(vocabulary.clocks)}|\\d\\d?:\\d\\d|${noon}|${midnight}`;
  const hour = `\\d\\d?\\.[0-5][05]|[01]?\\d|2[0-3]|${numbers.pattern}`;
  const fractions = wordList(byValue(vocabulary.fractions));
  return {
    clock: slot("time", clock, timeOf),
    hour: slot("time", hour, timeOf),
    time: slot("time", `${clock}|${hour}`, timeOf),
    ordinalHour: slot("time", ordinals.pattern, timeOf),
    // Other minutes could be a month.
    dottedTime: slot("time", "\\d\\d?\\.(?:00|15|[2-5][05])", timeOf),
    half: slot("half", "[ap](?:m|\\. ?m\\.?)", (words) => (words.startsWith("a") ? "am" : "pm")),
    fraction: slot("fraction", fractions.pattern, fractions.valueOf),
    minute: slot("minute", `[0-5]?\\d|${fractions.pattern}|${numbers.pattern}`, (words) => {
      const minute = fractions.valueOf(words) ?? numbers.valueOf(words) ?? 60;
      return minute < 60 ? minute : undefined;
    }),
  };
}

export function slotsOf(language: DateLanguage): Record<string, Slot> {
  const { vocabulary: words } = language;
  const [cardinal, ordinal] = [words.numbers, words.ordinals].map((list) =>
    members(list, (index) => (index < 20 ? index + 1 : (index - 17) * 10)),
  ) as [[number, string][], [number, string][]];
  const numbers = withCompounds(cardinal, cardinal, words.compound);
  const ordinals = withCompounds(ordinal, [...ordinal, ...cardinal], words.compound);
  const counts = wordList(byValue(words.counts).sort(([, a], [, b]) => b.length - a.length));
  const suffix = sourceOf(words.ordinalSuffix);
  const dayWords = words.cardinalDays
    ? `${sourceOf(ordinal[0]![1])}|(?!${sourceOf(words.article ?? "(?!)")} )${numbers.pattern}`
    : ordinals.pattern;
  const dayOf = (typed: string): number | undefined =>
    /^\d/.test(typed) ? parseInt(typed) : (ordinals.valueOf(typed) ?? numbers.valueOf(typed));
  const months = wordList(members(words.months, (index) => index + 1));
  const firstFour = wordList([...ordinal.slice(0, 4), [-1, words.final]]);
  return {
    ...weekdaySlots(language),
    ...timeSlots(language, numbers, ordinals),
    // The full stop of "Oct." does not end the sentence before a time.
    month: slot("month", String.raw`${months.pattern}(?:\.(?= (?:a |at |um )?\d))?`, (typed) =>
      months.valueOf(typed.replace(".", "")),
    ),
    day: slot("day", `\\d\\d?${suffix}?|${dayWords}`, dayOf),
    ordinal: slot("day", `\\d\\d?${suffix}|${ordinals.pattern}`, dayOf),
    digits: slot("digits", "\\d\\d?", Number),
    year: slot("year", "\\d{4}", Number),
    anyYear: slot("year", "\\d{4}|\\d\\d", (typed) => Number(typed) + (typed.length === 2 ? 2000 : 0)),
    count: slot(
      "count",
      `\\d\\d?[.,]\\d\\d?|\\d{1,3}|${counts.pattern}|${numbers.pattern}`,
      (typed) => counts.valueOf(typed) ?? numbers.valueOf(typed),
    ),
    nth: slot("nth", `[1-4]${suffix}|${firstFour.pattern}`, (typed) => firstFour.valueOf(typed) ?? parseInt(typed)),
    unit: listSlot(
      "unit",
      members(words.units, (index) => UNITS[index]!),
    ),
    direction: listSlot(
      "direction",
      members(words.directions, (index) => DIRECTIONS[index]!),
    ),
    part: listSlot(
      "part",
      members(words.dayParts, (index) => Object.values(DAY_PARTS)[index]!),
    ),
    adverb: listSlot("repeater", Object.entries(words.adverbs)),
  };
}
