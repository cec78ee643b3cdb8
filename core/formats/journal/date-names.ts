// The names of days and months, in whatever language a journal has them.
import { upperFirst } from "../../base/wording.ts";

export const NAME_CODES = ["A", "B", "a", "b"] as const;
export type NameCode = (typeof NAME_CODES)[number];

/** By the codes of `format-time-string`. Days start on Sunday. */
export type DateNames = Readonly<Record<NameCode, readonly string[]>>;

export interface DatedText {
  readonly text: string;
  readonly date: Date;
}

/** Each code's spellings. Czech and others decline a month that follows its day, which is the second spelling. */
type Language = Readonly<Record<NameCode, readonly (readonly string[])[]>>;

const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");
const shortened = (names: string[]): string[] => names.map((name) => name.slice(0, 3));

export const ENGLISH_NAMES: DateNames = { A: DAYS, B: MONTHS, a: shortened(DAYS), b: shortened(MONTHS) };
const ENGLISH: Language = { A: [DAYS], B: [MONTHS], a: [ENGLISH_NAMES.a], b: [ENGLISH_NAMES.b] };

/** Where two share a word, the earlier is taken. */
const LOCALES = "de fr es cs it pt nl pl sk sv da nb fi hu ro ca tr ru uk bg el sl hr sr et lv lt id ja zh ko he".split(
  " ",
);

function languageOf(locale: string): Language {
  const spelled = (type: "weekday" | "month", width: "long" | "short", withDay = false): string[] => {
    const format = new Intl.DateTimeFormat(locale, { [type]: width, ...(withDay && { day: "numeric" }) });
    // 1 January 2023 was a Sunday.
    const dates =
      type === "month" ? MONTHS.map((_, at) => new Date(2023, at)) : DAYS.map((_, at) => new Date(2023, 0, at + 1));
    const names = dates.map((date) => format.formatToParts(date).find((part) => part.type === type)?.value ?? "");
    // The C library, which Emacs asks, writes Portuguese days without "-feira".
    return names.map((name) => name.replace(/-feira$/, ""));
  };
  const worded = (spellings: string[][]): string[][] => spellings.filter(([first = ""]) => /^\p{L}/u.test(first));
  return {
    A: [spelled("weekday", "long")],
    a: [spelled("weekday", "short")],
    B: worded([spelled("month", "long"), spelled("month", "long", true)]),
    b: worded([spelled("month", "short")]),
  };
}

let others: Language[] | undefined;

/** Loading them takes tens of milliseconds, which an English journal never spends. */
function languages(): Language[] {
  return [ENGLISH, ...(others ??= LOCALES.map(languageOf))];
}

function folded(word: string): string {
  return word.normalize("NFC").toLowerCase().replace(/\.$/, "");
}

/** Each with any dot after it. */
function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}]+\.?/gu) ?? [];
}

export function nameOf(names: readonly string[], code: NameCode, date: Date): string {
  return names[/a/i.test(code) ? date.getDay() : date.getMonth()] ?? "";
}

/** How some texts write a spelling's names for their own dates. */
function sightings(
  spelling: readonly string[],
  code: NameCode,
  samples: readonly DatedText[],
): [name: string, word: string][] {
  return samples.flatMap(({ text, date }) => {
    const name = nameOf(spelling, code, date);
    return wordsOf(text).flatMap((word): [string, string][] => (folded(word) === folded(name) ? [[name, word]] : []));
  });
}

/** How many of the texts' words are a language's names for their dates. */
function fit(language: Language, samples: readonly DatedText[]): number {
  const explained = ({ text, date }: DatedText): number => {
    const names = NAME_CODES.flatMap((code) => language[code].map((spelling) => folded(nameOf(spelling, code, date))));
    return wordsOf(text).filter((word) => names.includes(folded(word))).length;
  };
  return samples.reduce((sum, sample) => sum + explained(sample), 0);
}

/** With the letter case and the dots that the texts give it. */
function styled(spelling: readonly string[], seen: readonly [string, string][]): string[] {
  const [, word = ""] = seen[0] ?? [];
  const hasDots = !seen.some(([name, own]) => name.endsWith(".") && !own.endsWith("."));
  return spelling.map((given) => {
    const name = hasDots ? given : given.replace(/\.$/, "");
    if (word === "" || word.toLowerCase() === word.toUpperCase()) return name;
    if (word === word.toLowerCase()) return name.toLowerCase();
    return word === word.toUpperCase() ? name.toUpperCase() : upperFirst(name);
  });
}

/** The names as some texts have them; English where they do not tell. `context` only helps to tell the language. */
export function namesLike(samples: readonly DatedText[], context: readonly DatedText[] = []): DateNames {
  const all = [...samples, ...context];
  const isEnglish = fit(ENGLISH, all) === all.flatMap(({ text }) => wordsOf(text)).length;
  const scored = (isEnglish ? [ENGLISH] : languages()).map((language) => ({ language, score: fit(language, all) }));
  const { language } = scored.reduce((best, next) => (next.score > best.score ? next : best));
  const hasDay = samples.some(({ text, date }) => new RegExp(String.raw`(?<!\d)0?${date.getDate()}(?!\d)`).test(text));
  const names = (code: NameCode): readonly string[] => {
    const spellings = (hasDay ? language[code].toReversed() : language[code]).map((spelling) => ({
      spelling,
      seen: sightings(spelling, code, samples),
    }));
    const [best] = spellings.sort((a, b) => b.seen.length - a.seen.length);
    return best ? styled(best.spelling, best.seen) : ENGLISH_NAMES[code];
  };
  return { A: names("A"), B: names("B"), a: names("a"), b: names("b") };
}

interface Words {
  readonly months: Map<string, number>;
  readonly days: Set<string>;
}

function wordsIn(among: readonly Language[]): Words {
  const months = among.flatMap(({ B, b }) => [...B, ...b]).flatMap((spelling) => [...spelling.entries()]);
  return {
    months: new Map(months.map(([at, name]) => [folded(name), at + 1] as const).reverse()),
    days: new Set(among.flatMap(({ A, a }) => [...A, ...a].flat()).map(folded)),
  };
}

const ENGLISH_WORDS = wordsIn([ENGLISH]);
let allWords: Words | undefined;

/** From 1, in any language; null if the word names no month. */
export function monthNamed(word: string): number | null {
  const key = folded(word);
  return ENGLISH_WORDS.months.get(key) ?? (allWords ??= wordsIn(languages())).months.get(key) ?? null;
}

export function isDayName(word: string): boolean {
  return ENGLISH_WORDS.days.has(folded(word)) || (allWords ??= wordsIn(languages())).days.has(folded(word));
}

const WEEK_WORD = /^(?:w|wk|kw|week|weekly|woche|semaine|semana|týden|tyden|settimana)\.?$/i;
const PERIOD_WORD = /^(?:month|year|quarter|feira|journal)\.?$/i;

export function hasWeekWord(text: string): boolean {
  return wordsOf(text).some((word) => WEEK_WORD.test(word));
}

/** Whether a text says no more than a time does: its words are names of days and months, or very short. */
export function isOnlyDate(text: string): boolean {
  const isOfDates = (word: string): boolean =>
    folded(word).length <= 3 ||
    WEEK_WORD.test(word) ||
    PERIOD_WORD.test(word) ||
    monthNamed(word) !== null ||
    isDayName(word);
  return text.length <= 120 && wordsOf(text).every(isOfDates);
}

/** Whether a text has a number, or the name of a day or month. */
export function hasDatePart(text: string): boolean {
  return /\d/.test(text) || wordsOf(text).some((word) => monthNamed(word) !== null || isDayName(word));
}
