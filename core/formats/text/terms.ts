// The words that carry a text's meaning, by which texts are compared.
import { COMMON, languageByStopWords, stem, stopWordMask } from "./language.ts";
import { isUnspaced, wordsOf } from "./tokenize.ts";
import { fold, searchForm } from "./words.ts";

export type TermCounts = Map<string, number>;

/** Folded, in order. A script without spaces gives pairs of characters. */
export function contentWords(text: string): string[] {
  const words = wordsOf(fold(text));
  const masks = words.map((word) => stopWordMask(searchForm(word)));
  const idle = COMMON | languageByStopWords(masks);
  return words.flatMap((word, at) => {
    if (masks[at]! & idle || /^\d+$/.test(word)) return [];
    if (![word, word.slice(-1)].some(isUnspaced)) return word.length < 2 ? [] : word;
    return Array.from({ length: Math.max(word.length - 1, 1) }, (_, from) => word.slice(from, from + 2));
  });
}

export function termsOf(text: string): string[] {
  return contentWords(text).map((word) => stem(word));
}

export function termSet(text: string): Set<string> {
  return new Set(termsOf(text));
}

export function countInto(bag: TermCounts, terms: Iterable<string>, weight = 1): TermCounts {
  for (const term of terms) bag.set(term, (bag.get(term) ?? 0) + weight);
  return bag;
}
