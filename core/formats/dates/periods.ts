// The days and periods that a search, a question or a log names: "yesterday", "last week", "in March", "on 8 May 2023".
import type { Span } from "../org/document.ts";
import type { DatePhrase, ReadOptions } from "./date-parts.ts";
import { isOneOf, plainForm, slotPattern } from "./grammar.ts";
import type { DateLanguage, FormName } from "./languages/row.ts";
import { DATE_LANGUAGES } from "./languages/table.ts";
import { daysOf } from "./moment.ts";
import { DateReader } from "./phrase.ts";
import { cached, sourceOf } from "./patterns.ts";

/** Its first and last day, such as `2026-04-13`. */
export interface Period {
  readonly from: string;
  readonly to: string;
}

/** Its offsets are in the text's composed form. */
export interface Mention extends Period, Span {
  /** In lower case, without accents. */
  readonly phrase: string;
  /** It is a date by its name or digits, and not by its distance from the day on which it was written. */
  readonly named: boolean;
  /** It is a weekday and no more, which may stand for every such day. */
  readonly isWeekday: boolean;
  /** "From 1 July" says when something starts, and "by Friday" when it is over. */
  readonly bound: "start" | "end" | null;
}

export type PeriodOptions = Pick<ReadOptions, "looking" | "expected">;

const BOUNDS = { on: null, due: null, starting: "start", from: "start", by: "end", until: "end" } as const;
const NEAR_DAYS: readonly FormName[] = [
  "dayBeforeYesterday",
  "yesterday",
  "today",
  "tomorrow",
  "dayAfterTomorrow",
  "tonight",
  "lastNight",
  "lastYear",
];
/** No phrase reaches further than this from a word that gives it away. */
const REACH = 40;
/** An entry with more is a timetable, and each takes half a millisecond to read. */
const MAX_KEYWORDS = 50;

/** A phrase that counts from its own day has one of these, and most text has none. */
const relativeKeyword = cached((language: DateLanguage) => {
  const [weekday, direction, unit, part] = ["weekday", "direction", "unit", "part"].map((name) =>
    slotPattern(language, name),
  );
  const days = NEAR_DAYS.flatMap((name) => language.forms[name] ?? []).map(sourceOf);
  const ago = language.forms.ago?.match(/[a-z][a-z ]*[a-z]/g)?.find((words) => !/count|unit|space/.test(words));
  const near = `${direction} (?:${unit}|${part})|${unit} ${direction}|${unit} ${ago}|${ago} (?:\\S+ ){0,2}${unit}`;
  return new RegExp(`\\b(?:${[...days, `${weekday}${part}?`, near].join("|")})\\b`, "g");
});

const anyRelativeKeyword = cached(
  (languages: readonly DateLanguage[]) =>
    new RegExp(languages.map((language) => relativeKeyword(language).source).join("|")),
);

const dateWords = cached(
  (language: DateLanguage) =>
    new RegExp(`^(?:${slotPattern(language, "weekday")}|${slotPattern(language, "month")})s?$`),
);

function mentionOf(plain: string, phrase: DatePhrase, options: ReadOptions, offset: number): Mention | null {
  const { said, start, end, lead, language } = phrase;
  const days = daysOf(said, options);
  const isWeekday = said.weekday !== undefined && (said.day ?? said.week) === undefined;
  // Looking back, "Sunday lunch" and "version 2.5." are a note's own words.
  const isBare = !lead && !options.expected && options.looking === "back";
  const isAdjunct = isWeekday && (language.prose.adjuncts !== undefined || end - start < 5);
  if (
    !days ||
    (isBare && (isAdjunct || (/^\d\d?\.\d\d?\.$/.test(plain.slice(start, end)) && !language.dottedOrdinals)))
  )
    return null;
  const [from, to] = [days.from, days.to].map((day) => new Date(day).toISOString().slice(0, 10)) as [string, string];
  const bound = said.due ? "end" : lead && BOUNDS[lead];
  // In a log, "by Friday" is as likely still to come.
  if (bound && isWeekday && options.looking === "back" && !options.expected) return null;
  // What a lead such as "by" means is for the caller to see in the text.
  const first = bound && options.looking === "back" ? phrase.from : start;
  return {
    from,
    to,
    start: offset + first,
    end: offset + end,
    phrase: plain.slice(first, end),
    named: !!said.named,
    isWeekday,
    bound,
  };
}

function mentionsIn(text: string, options: ReadOptions, languages?: DateLanguage[], offset = 0): Mention[] {
  const reader = new DateReader(text, plainForm(text), { ...options, periods: true }, languages);
  return [...reader.phrases()].flatMap((phrase) => mentionOf(reader.plain, phrase, options, offset) ?? []);
}

/** In order. Without a year, a date is the last that has begun, or with `looking: "ahead"` the next. */
export function periodsIn(text: string, now: Date, options: PeriodOptions = { looking: "back" }): Mention[] {
  return mentionsIn(text.normalize("NFC"), { now, ...options });
}

/** The one that a question asks about: a date by its name, or else the first. */
export function periodIn(text: string, now: Date, options?: PeriodOptions): Mention | null {
  const mentions = periodsIn(text, now, options);
  return mentions.find(({ named }) => named) ?? mentions[0] ?? null;
}

export function namedDate(text: string, now: Date): Mention | null {
  return periodsIn(text, now).find(({ named }) => named) ?? null;
}

/** The index asks this of every log, so only the text around a keyword is read, and only in that keyword's language. */
function relativeMentions(typed: string, now: Date): Mention[] {
  const text = typed.normalize("NFC");
  const plain = plainForm(text);
  if (!anyRelativeKeyword(DATE_LANGUAGES).test(plain)) return [];
  const found = DATE_LANGUAGES.flatMap((language) =>
    [...plain.matchAll(relativeKeyword(language))].slice(0, MAX_KEYWORDS).flatMap(({ 0: keyword, index }) => {
      const from = index <= REACH ? 0 : plain.indexOf(" ", index - REACH) + 1;
      const around = text.slice(Math.min(from, index), index + keyword.length + REACH);
      const near = mentionsIn(around, { now, looking: "back" }, [language], Math.min(from, index));
      return near.filter(({ start, end, named }) => !named && start < index + keyword.length && index < end);
    }),
  );
  return found.sort((a, b) => a.start - b.start).filter((mention, at) => mention.start >= (found[at - 1]?.end ?? 0));
}

/** The phrases of a text that mean a date only beside the day on which they were written. */
export function relativePhrases(text: string): string[] {
  return relativeMentions(text, new Date(2000, 0)).map(({ phrase }) => phrase);
}

/** The first of them, resolved. */
export function relativeDate(text: string, written: Date): Mention | null {
  return relativeMentions(text, written)[0] ?? null;
}

/** Whether a folded word names a weekday or a month. */
export function isDateWord(word: string): boolean {
  return DATE_LANGUAGES.some((language, at) => {
    const isOwn = at === 0 ? word !== "sun" : word.length > 3 && !isOneOf(language.prose.ambiguous, word);
    return isOwn && dateWords(language).test(word);
  });
}

/** A text less a phrase that was found in it. */
export function withoutPhrase(text: string, { start, end }: Mention): string {
  const composed = text.normalize("NFC");
  return `${composed.slice(0, start).trimEnd()}${composed.slice(end)}`.trim();
}

export function overlaps(one: Period, other: Period): boolean {
  return one.from <= other.to && other.from <= one.to;
}

/** Such as "7 May 2026", "1 – 7 May 2026", "May 2026" or "2026". */
export function periodWords({ from, to }: Period, language: string | null = null): string {
  const [first, last] = [new Date(`${from}T12:00`), new Date(`${to}T12:00`)];
  const isMonths =
    first.getDate() === 1 && new Date(last.getFullYear(), last.getMonth(), last.getDate() + 1).getDate() === 1;
  const isYear = isMonths && first.getMonth() === 0 && last.getMonth() === 11;
  const format = new Intl.DateTimeFormat((language ?? "en") === "en" ? "en-GB" : (language ?? "en"), {
    year: "numeric",
    month: isYear ? undefined : "long",
    day: isMonths ? undefined : "numeric",
  });
  return (isMonths || from === to ? format.format(first) : format.formatRange(first, last)).replaceAll(/\s/g, " ");
}
