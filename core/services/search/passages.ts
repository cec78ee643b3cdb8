import { isUnspaced } from "../../formats/text/tokenize.ts";
import { bodyOf, type Entry, oneLine, readable } from "../../notes/entry.ts";
import type { Public } from "../../notes/guarded.ts";

/** About the 128 tokens that the default embedder reads at once. Changing it makes every vector be computed again. */
const PASSAGE_LENGTH = 440;
/** Of one entry: about 90 pages. Keyword search still covers the rest. */
const MAX_PASSAGES = 400;
/** A shorter text seldom names its own subject, so the title above it is added. */
const SELF_CONTAINED = 200;

/** The end of a sentence near an offset, or else of a word. */
function cutNear(text: string, target: number, reach: number): number {
  const from = target - reach;
  const window = text.slice(from, target + reach);
  for (const pattern of [/[.!?] (?=\P{Ll})|[。！？]/gu, /[,;:] |[、，]/g, / /g]) {
    const ends = Array.from(window.matchAll(pattern), (match) => from + match.index + match[0].length);
    if (ends.length > 0)
      return ends.reduce((best, end) => (Math.abs(end - target) < Math.abs(best - target) ? end : best));
  }
  return /[\uDC00-\uDFFF]/.test(text.charAt(target)) ? target + 1 : target;
}

/** The texts that stand for an entry's meaning, of nearly equal length. */
export function passagesOf(entry: Public<Entry>): string[] {
  const [title, body] = [oneLine(readable(entry.heading)), oneLine(bodyOf(entry))];
  const own = title && body && !/[.!?:…]$/.test(title) ? `${title}. ${body}` : `${title} ${body}`.trim();
  if (!/\p{L}/u.test(own)) return [];
  const above = entry.path.at(-1) ?? "";
  if (own.length < SELF_CONTAINED) return [/\p{L}/u.test(above) ? `${above}: ${own}` : own];

  const length = isUnspaced(own.charAt(own.length >> 1)) ? PASSAGE_LENGTH / 2 : PASSAGE_LENGTH;
  const passages: string[] = [];
  for (let at = 0; at < own.length && passages.length < MAX_PASSAGES;) {
    const pieces = Math.ceil((own.length - at) / length);
    const share = Math.round((own.length - at) / pieces);
    const end = pieces === 1 ? own.length : cutNear(own, at + share, Math.floor(share * 0.4));
    passages.push(own.slice(at, end).trim());
    at = end;
  }
  return passages;
}
