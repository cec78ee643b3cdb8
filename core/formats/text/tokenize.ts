import { searchForm } from "./words.ts";

const [GAP, LETTER, UNSPACED] = [1, 2, 3];
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰﾞﾟ]/u;
/** A longer run of letters is an encoded blob. Its start is enough to find it by. */
const MAX_WORD_LENGTH = 64;

const classes = new Uint8Array(0x110000);

function classOf(code: number): number {
  const known = classes[code]!;
  if (known !== 0) return known;
  const character = String.fromCodePoint(code);
  // The soft hyphen lies inside words. The emoji selector is a mark, but belongs to none.
  const letter = /[\p{L}\p{N}\p{M}\u00AD]/u.test(character) && code !== 0xfe0f;
  return (classes[code] = !letter ? GAP : UNSPACED_SCRIPT.test(character) ? UNSPACED : LETTER);
}

/** Whether a word is of a script that is written without spaces. */
export function isUnspaced(word: string): boolean {
  return classOf(word.codePointAt(0) ?? 0) === UNSPACED;
}

/** `.NET` and `.bashrc` are words of their own, and so is the end of `ASP.NET`. */
function opensWithDot(text: string, start: number, end: number): boolean {
  const [before, word] = [text.slice(Math.max(0, start - 3), start - 1), text.slice(start, Math.min(end, start + 9))];
  return /(?:^|[\s(["'“„`~=/,])$/.test(before)
    ? /^\p{L}{2}/u.test(word)
    : /^[A-Z]{2}$/.test(before) && /^[A-Z]{2,}$/.test(word);
}

/** How many signs after a word belong to it, as in `C++`, `F#` and `B+`. A sum and Org's `+struck+` keep none. */
function signsAfter(text: string, start: number, end: number): number {
  const [signs = ""] = /^(?:\+\+(?![+\p{L}])|[+#](?![+#\p{L}\p{N}]))/u.exec(text.slice(end, end + 3)) ?? [];
  const isName =
    signs.length === 2 ? /\p{L}/u.test(text.charAt(end - 1)) : /^\p{L}{1,2}$/u.test(text.slice(start, end));
  return isName && text.charAt(start - 1) !== "+" ? signs.length : 0;
}

/**
 * Calls `take` with each folded word and its place. A script without spaces gives every character and, between two,
 * their pair, so that any run of it is found as a sequence of words.
 */
export function eachWord(text: string, take: (word: string, start: number, end: number) => void): void {
  let previous = -1;
  for (let at = 0; at < text.length;) {
    const start = at;
    let code = text.codePointAt(at)!;
    const kind = classOf(code);
    at += code > 0xffff ? 2 : 1;
    if (kind === UNSPACED) {
      // A decomposed voicing mark belongs to the kana before it.
      if (/[\u3099\u309A\uFF9E\uFF9F]/.test(text.charAt(at))) at++;
      if (previous >= 0) take(text.slice(previous, at).normalize("NFKC"), previous, at);
      take(text.slice(start, at).normalize("NFKC"), start, at);
    } else if (kind === LETTER) {
      let bits = code;
      let capital = code >= 65 && code <= 90;
      while (at < text.length && classOf((code = text.codePointAt(at)!)) === LETTER) {
        bits |= code;
        capital ||= code >= 65 && code <= 90;
        at += code > 0xffff ? 2 : 1;
      }
      const from = text.charCodeAt(start - 1) === 46 && opensWithDot(text, start, at) ? start - 1 : start;
      if (code === 43 || code === 35) at += signsAfter(text, start, at);
      const raw = text.slice(from, Math.min(at, start + MAX_WORD_LENGTH));
      const word = bits >= 128 ? searchForm(raw) : capital ? raw.toLowerCase() : raw;
      if (word) take(word, from, at);
    }
    previous = kind === UNSPACED ? start : -1;
  }
}

export function tokenize(text: string): string[] {
  const words: string[] = [];
  eachWord(text, (word) => words.push(word));
  return words;
}

/** The same words as they were typed. An apostrophe joins two, and a run of a script without spaces is one. */
export function wordsOf(text: string): string[] {
  const spans: [start: number, end: number][] = [];
  eachWord(text, (_, start, end) => {
    const last = spans.at(-1);
    const joins =
      last && ((start <= last[1] && text[start] !== ".") || /^['’]\p{L}$/u.test(text.slice(last[1], start + 1)));
    if (joins) last[1] = end;
    else spans.push([start, end]);
  });
  return spans.map((span) => text.slice(...span));
}

/** A text's length in letters, where a Chinese or Japanese character stands for three. */
export function lengthOf(text: string): number {
  return text.length + 2 * (text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu)?.length ?? 0);
}
