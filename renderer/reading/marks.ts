import { escapeRegExp } from "../../core/base/regexp.ts";
import type { Range } from "../../core/services/search/highlight.ts";

/** Gives the places in a text where a word starts with one of some words. */
export function wordFinder(words: readonly string[]): (text: string) => Range[] {
  const options = words.map(escapeRegExp).sort((a, b) => b.length - a.length);
  if (options.length === 0) return () => [];
  const pattern = new RegExp(`(?<!\\p{Script=Latin})(?:${options.join("|")})`, "giu");
  return (text) => Array.from(text.matchAll(pattern), ({ 0: word, index }) => [index, index + word.length]);
}
