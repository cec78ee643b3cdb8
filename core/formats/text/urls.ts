import type { Span } from "../org/document.ts";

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
