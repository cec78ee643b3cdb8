// Which language a date phrase is in. "Do", "so", "mar" and "am" are dates in one and ordinary words in another.
import { civil } from "../civil/days.ts";
import type { DatePhrase, ReadOptions } from "./date-parts.ts";
import { endsClause, isOneOf, slotPattern } from "./grammar.ts";
import type { DateLanguage } from "./languages/row.ts";
import { DATE_LANGUAGES } from "./languages/table.ts";
import { cached, regExpOf, sourceOf } from "./patterns.ts";

export interface Line {
  readonly line: string;
  readonly plain: string;
}

type Span = Pick<DatePhrase, "start" | "end">;

/** How far to either side of a phrase its language is looked for. */
const CONTEXT_LENGTH = 120;
const [FALLBACK] = DATE_LANGUAGES;

const ownWords = cached(
  ({ prose, vocabulary }: DateLanguage) =>
    `${prose.common}|(?=.....)(${`${vocabulary.weekdays}, ${prose.nearDays}`.replaceAll(/,\s+/g, "|")})`,
);

/** Every distinctive phrase has one of these. */
const keywords = cached((language: DateLanguage) => {
  const { forms, prose } = language;
  const [weekday, ...others] = ["weekday", "month", "unit", "part", "adverb"].map((name) =>
    slotPattern(language, name),
  );
  const days = Object.values(forms).flatMap((lines) =>
    lines.includes("{") ? [] : sourceOf(lines.replaceAll("$", "")),
  );
  const short = sourceOf(prose.distinctive ?? "(?!)");
  return new RegExp(
    `\\b(?:${weekday}|${slotPattern(language, "shortWeekday")}\\.? \\d|(?=[a-z]{4})(?:${others.join("|")})s?\\b|(?:${[...days, short].join("|")})\\b)`,
  );
});

function isOwnWord(language: DateLanguage, plain: string, typed: string): boolean {
  const { spelling } = language.prose;
  return isOneOf(ownWords(language), plain) || (!!spelling && regExpOf(sourceOf(spelling)).test(typed));
}

/** The languages of which a line has most words, outside a phrase. All of them, if it has none. */
export function likelyLanguages({ line, plain }: Line, phrase?: Span): DateLanguage[] {
  const { start = 0, end = 0 } = phrase ?? {};
  const first = Math.max(0, start - CONTEXT_LENGTH);
  const words = [...plain.slice(first, phrase && end + CONTEXT_LENGTH).matchAll(/[a-z]+/g)]
    .map(({ 0: word, index }) => ({ word, at: first + index }))
    .filter(({ at }) => at < start || at >= end);
  const votes = DATE_LANGUAGES.map(
    (language) =>
      words.filter(({ word, at }) => isOwnWord(language, word, line.slice(at, at + word.length).toLowerCase())).length,
  );
  return DATE_LANGUAGES.filter((_, at) => votes[at] === Math.max(...votes));
}

/** Those in which a line could have a date. Leaving out the rest saves compiling their forms. */
export function possibleLanguages(text: Line, { expected }: ReadOptions): readonly DateLanguage[] {
  if (expected) return DATE_LANGUAGES;
  const likely = likelyLanguages(text);
  return DATE_LANGUAGES.filter(
    (language) => language === FALLBACK || likely.includes(language) || keywords(language).test(text.plain),
  );
}

/** Whether a phrase's own words show its language. */
function isDistinctive({ line, plain }: Line, { start, end, language }: DatePhrase): boolean {
  const { ambiguous, distinctive } = language.prose;
  const words = plain.slice(start, end).match(/\d+h\d+|[a-z]+/g) ?? [];
  if (language === FALLBACK && words.length > 0 && !words.some((word) => isOneOf(ambiguous, word))) return true;
  const isTelling = (word: string): boolean =>
    word.length < 4 || /\d/.test(word) ? isOneOf(distinctive, word) : !isOneOf(ambiguous, word);
  return words.some(isTelling) || (language !== FALLBACK && /[à-ž]/i.test(line.slice(start, end)));
}

/** In a line that may as well be English, short words count only if they open as a date does. */
function standsAlone({ plain }: Line, { start, from, end, said, language }: DatePhrase): boolean {
  const words: string[] = plain.slice(start, end).match(/[a-z]+/g) ?? [];
  const [first = ""] = words;
  // "3.11. v 8" and "12 dec 20h" have a date, and a time as English does not write it.
  const isTimedDate = said.named && said.clock && (said.digits || words.includes("h"));
  if (isTimedDate || words.some((word) => word.length > 3)) return from > start || endsClause(plain, end, language);
  const isLed = from > start || (plain.startsWith(first, start) && isOneOf(language.prose.prepositions, first));
  if (!isLed || (said.clock && !said.clock.exact && said.clock.hour < 7 && first.length === 1)) return false;
  return !isOneOf(FALLBACK?.prose.common, first) || endsClause(plain, end, language);
}

/** The longest reading that the line's language allows. */
export function chooseReading(
  text: Line,
  readings: readonly DatePhrase[],
  { expected }: ReadOptions,
): DatePhrase | null {
  const byLength = readings.toSorted((a, b) => b.end - a.end);
  const [first, second] = byLength;
  if (first && first.end > (second?.end ?? 0) && isDistinctive(text, first)) return first;
  const judged = byLength.map((phrase) => {
    const likely = likelyLanguages(text, phrase);
    const isLikely = likely.includes(phrase.language);
    const isInDoubt = phrase.language !== FALLBACK && likely.includes(FALLBACK!);
    const isDigits = !/[a-z]/.test(text.plain.slice(phrase.start, phrase.end));
    const isOwn = isLikely && (!isInDoubt || standsAlone(text, phrase));
    const isAllowed = expected || isOwn || (isDigits ? phrase.language === FALLBACK : isDistinctive(text, phrase));
    return { phrase, isLikely, isOwn, isAllowed };
  });
  const allowed = judged.filter(({ isAllowed }) => isAllowed);
  const tied = allowed.filter(({ phrase }) => phrase.end === allowed[0]?.phrase.end);
  const best = (tied.find(({ isOwn }) => isOwn) ?? tied[0])?.phrase;
  if (!best || best.language === FALLBACK) return best ?? null;
  // "Do 15:00" is Thursday in German, and a deadline in Czech.
  const differs = judged.some(({ phrase: { end, said }, isLikely }) => {
    const isPossible = said.day === undefined || said.weekday === undefined || civil(said.day).weekday === said.weekday;
    return isLikely && isPossible && end === best.end && said.weekday !== best.said.weekday;
  });
  return differs ? { ...best, said: { unclear: "means different things in two languages" } } : best;
}
