// Texts as bags of words and as vectors.
import { isFunctionWord } from "./detect.ts";
import { fold, wordsOf } from "./words.ts";

export type Bag = Map<string, number>;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Rough, but the same for every language, which matters more in a document that mixes them. */
export function stem(word: string): string {
  const bare = word.replace(/'s$/, "").replace(/(?<=\p{L}{2}[^s])s$/u, "");
  return bare.replace(/(?<=\p{L}{3})(?:ing|ed|ou|ech|[aeiouy])$/u, "").slice(0, 7);
}

/** The stems of the words that carry meaning. A script without spaces gives pairs of characters. */
export function termsOf(text: string): string[] {
  return wordsOf(fold(text)).flatMap((word) => {
    if (UNSPACED.test(word))
      return Array.from({ length: Math.max(word.length - 1, 1) }, (_, at) => word.slice(at, at + 2));
    const idle = isFunctionWord(word, "en") || isFunctionWord(word, "cs") || word.length < 2 || /^\d+$/.test(word);
    return idle ? [] : [stem(word)];
  });
}

export function countInto(bag: Bag, terms: Iterable<string>, weight = 1): Bag {
  for (const term of terms) bag.set(term, (bag.get(term) ?? 0) + weight);
  return bag;
}
