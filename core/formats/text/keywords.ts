import { detectLanguage, isFunctionWord } from "./detect.ts";
import { fold, wordsOf } from "./words.ts";

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Crude, but the same for most forms of a word in most languages. */
function stem(word: string): string {
  const bare = word.replace(/'\p{L}+$/u, "");
  return (bare.length > 3 ? bare.replace(/(?<=...)(?:ing|ed|es|s|ly)$/, "").replace(/(?<=...)[ey]$/, "") : bare).slice(
    0,
    5,
  );
}

/** The stems of the words that carry a text's meaning. In scripts without spaces, pairs of characters stand in. */
export function keywordsOf(text: string, language = detectLanguage(text)): Set<string> {
  const found = new Set<string>();
  for (const word of wordsOf(fold(text))) {
    if (UNSPACED.test(word)) for (let at = 1; at < word.length; at++) found.add(word.slice(at - 1, at + 1));
    else if (!isFunctionWord(word, language)) found.add(stem(word));
  }
  return found;
}

export function countShared(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let count = 0;
  for (const keyword of some) if (others.has(keyword)) count++;
  return count;
}
