// The rows of the table of languages, compiled: stop words, stems and phrase lists.
import type { Language, PhraseList } from "./languages/row.ts";
import { LANGUAGES } from "./languages/table.ts";
import { fold, searchForm } from "./words.ts";

const BITS = new Map(LANGUAGES.map(({ code }, at) => [code, 1 << at]));

/** Sets of languages are bit masks. */
export const ENGLISH = 1;
/** Marks a text too short to tell. */
export const UNKNOWN = 1 << 30;
/** What such a text may be in, besides the languages of the other notes. */
export const COMMON = LANGUAGES.reduce((mask, { common }, at) => (common ? mask | (1 << at) : mask), 0);

const STOPS = new Map<string, number>();
for (const [at, { stopWords = [] }] of LANGUAGES.entries()) {
  for (const word of stopWords.map(searchForm)) STOPS.set(word, (STOPS.get(word) ?? 0) | (1 << at));
}

/** A text whose language is not known is taken for English. */
export function bitOf(code: string | null): number {
  return BITS.get(code ?? "en") ?? 0;
}

export function rowAt(bit: number): Language | undefined {
  return LANGUAGES[31 - Math.clz32(bit)];
}

export function traitsOf(code: string | null): Language {
  return rowAt(bitOf(code)) ?? { code: code ?? "" };
}

export function* eachLanguage(mask: number): Generator<number> {
  for (let at = 0; at < LANGUAGES.length; at++) if (mask & (1 << at)) yield 1 << at;
}

/** The languages in which a word, in its search form, is a stop word. */
export function stopWordMask(word: string): number {
  return STOPS.get(word) ?? 0;
}

export function isStopWord(word: string, language: string | null): boolean {
  return (stopWordMask(searchForm(word)) & bitOf(language)) !== 0;
}

/** The language whose stop words a text has most of, given `stopWordMask` of each of its words. */
export function languageByStopWords(masks: readonly number[]): number {
  const votes = LANGUAGES.map(() => 0);
  for (const mask of masks) {
    for (let rest = mask; rest !== 0; rest &= rest - 1) votes[31 - Math.clz32(rest & -rest)]!++;
  }
  // The long lists hold many short words of other languages, so the common ones get a head start.
  const scores = votes.map((count, at) => (COMMON & (1 << at) ? count * 1.3 : count));
  const best = scores.indexOf(Math.max(...scores));
  const lead = scores[best]! - Math.max(...scores.filter((_, at) => at !== best));
  return votes[best]! >= Math.max(2, masks.length / 10) && lead >= 0.5 ? 1 << best : UNKNOWN;
}

/**
 * A folded word's stem in one language. With none, it is rough but the same for every language, which is what
 * comparing two texts needs: one of them may be too short to show its own.
 */
export function stem(word: string, language?: number): string {
  if (language !== undefined) return rowAt(language)?.stem?.(word) ?? word;
  const bare = word.replace(/'s$/, "").replace(/(?<=\p{L}{2}[^s])s$/u, "");
  return bare.replace(/(?<=\p{L}{3})(?:ing|ed|ou|ech|[aeiouy])$/u, "").slice(0, 7);
}

const compiled = new Map<string, RegExp>();
const WORD_EDGE = "[\\p{L}\\p{N}]";
const SHAPES = {
  whole: (list: string) => `^(?:${list})$`,
  start: (list: string) => `^(?:${list})`,
  opening: (list: string) => `^(?:${list})(?!${WORD_EDGE})`,
  anywhere: (list: string) => `(?<!${WORD_EDGE})(?:${list})(?!${WORD_EDGE})`,
};

/** One language's list as alternatives, or with no language every language's. An empty list matches nothing. */
export function phrases(list: PhraseList, language?: string | null): string {
  const rows = language === undefined ? LANGUAGES : [traitsOf(language)];
  return rows.flatMap((row) => row[list]?.replaceAll(/\s*\n\s*/g, "|") ?? []).join("|") || "(?!)";
}

/** `phrases` as a pattern: for a whole text, its first letters, its first words, or (global) words anywhere. */
export function pattern(shape: keyof typeof SHAPES, list: PhraseList, language?: string | null): RegExp {
  const key = `${shape} ${list} ${language}`;
  const known =
    compiled.get(key) ?? new RegExp(SHAPES[shape](phrases(list, language)), shape === "anywhere" ? "gu" : "u");
  compiled.set(key, known);
  return known;
}

/** How often a text has a phrase of some list, in any language. */
export function countPhrases(text: string, list: PhraseList): number {
  return fold(text).match(pattern("anywhere", list))?.length ?? 0;
}

const PREFIXES = LANGUAGES.flatMap(({ prefixes = [] }) => prefixes);

/** A word's spellings with and without what its script attaches to the front of it. */
export function withPrefixes(word: string): string[] {
  const bare = PREFIXES.flatMap((prefix) =>
    word.startsWith(prefix) && word.length >= prefix.length + 3 ? word.slice(prefix.length) : [],
  );
  return /^[ -~]/.test(word)
    ? []
    : [...bare, ...[word, ...bare].flatMap((root) => PREFIXES.map((prefix) => prefix + root))];
}
