// Whether two entries are about the same things, by their words.
import { type TermCounts, contentWords, countInto } from "../../formats/text/terms.ts";
import { stem } from "../../formats/text/language.ts";
import { searchForm } from "../../formats/text/words.ts";
import { bodyOf, type Entry, readable } from "../../notes/entry.ts";
import { frequencies } from "./postings.ts";
import type { WordIndex } from "./word-index.ts";

const LONGEST = 20_000;
/** Any two notes may have one word in common, and two long ones a few. */
const RELATED = { terms: 2, cosine: 0.17 };

export interface Subject {
  /** By stem, at unit length. A word weighs more the rarer it is in the folder. */
  readonly weights: TermCounts;
  /** The words that another entry may have, weightiest first. */
  readonly words: readonly string[];
}

export function subjectOf(index: WordIndex, entry: Entry): Subject {
  const title = readable(entry.heading);
  const text = `${title}\n${title}\n${bodyOf(entry)}`.slice(0, LONGEST).replaceAll(/https?:\/\/\S+/g, " ");
  const frequencyOf = frequencies(index);
  const weighed = Array.from(countInto(new Map(), contentWords(text)), ([word, count]) => {
    const having = frequencyOf(index.vocabulary.find(searchForm(word)));
    return { word, having, weight: Math.sqrt(count) * Math.log(1 + index.count / (having + 1)) };
  });
  const weights: TermCounts = new Map();
  for (const { word, weight } of weighed) weights.set(stem(word), Math.hypot(weights.get(stem(word)) ?? 0, weight));
  const length = Math.hypot(...weights.values());
  for (const [term, weight] of weights) weights.set(term, weight / length);
  // A word that only this entry has may still have other forms elsewhere.
  const promise = ({ having, weight }: (typeof weighed)[number]): number => weight * (having > 1 ? 1 : 0.3);
  return { weights, words: weighed.sort((a, b) => promise(b) - promise(a)).map(({ word }) => searchForm(word)) };
}

/** The cosine of two subjects, or zero if what they share could be chance. */
export function relatedness(a: Subject, b: Subject): number {
  const shared = [...a.weights].filter(([term]) => b.weights.has(term));
  const cosine = shared.reduce((sum, [term, weight]) => sum + weight * b.weights.get(term)!, 0);
  return shared.length >= RELATED.terms && cosine >= RELATED.cosine ? cosine : 0;
}
