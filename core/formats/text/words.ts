import type { Span } from "../org/document.ts";

/** Lower case, without accents, and with a plain apostrophe: the form in which words are compared. */
export function fold(text: string): string {
  return withoutAccents(text.toLowerCase()).replaceAll("’", "'");
}

/** Only Latin letters lose their marks: in other scripts a mark often makes another letter. */
export function withoutAccents(text: string): string {
  if (!/[^\0-\x7F]/.test(text)) return text;
  return text
    .normalize("NFD")
    .replaceAll(/(?<=[a-z])[\u0300-\u036F]+/gi, "")
    .normalize("NFC");
}

/** Runs of letters and digits, with any apostrophes inside them. */
export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/gu) ?? [];
}

/** A set from words with white space between them. */
export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export interface Url extends Span {
  readonly url: string;
}

const CLOSERS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{" };

/** The http(s) links in a text, less the punctuation of the sentence around them. */
export function findUrls(text: string): Url[] {
  return Array.from(text.matchAll(/\bhttps?:\/\/(?:(?!\]\[|\]\()[^\s<>"`“”„«»，。、]){1,4000}/giu), (match) => {
    const [whole] = match;
    const spare = new Map(
      Object.entries(CLOSERS).map(([close, open]) => [close, whole.split(close).length - whole.split(open).length]),
    );
    let length = whole.length;
    for (; ; length--) {
      const last = whole.charAt(length - 1);
      const unmatched = spare.get(last) ?? 0;
      if (unmatched > 0) spare.set(last, unmatched - 1);
      else if (!/[.,;:!?'’…]/.test(last)) break;
    }
    return { start: match.index, end: match.index + length, url: whole.slice(0, length) };
  });
}

/** A text's length in letters, where a Chinese or Japanese character stands for three. */
export function lengthOf(text: string): number {
  return text.length + 2 * (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0);
}
