const [GAP, LETTER, UNSPACED] = [1, 2, 3];
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰﾞﾟ]/u;
/** A longer run of letters is an encoded blob. Its start is enough to find it by. */
const LONGEST_WORD = 64;

// Accents, and the vowel points of Hebrew and Arabic. Russian й is a letter of its own.
const ACCENTS = /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036F\u0591-\u05C7\u064B-\u065F]|\u00AD/gu;
const UNDECOMPOSED: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

const classes = new Uint8Array(0x110000);

function classOf(code: number): number {
  const known = classes[code]!;
  if (known !== 0) return known;
  const character = String.fromCodePoint(code);
  // The soft hyphen lies inside words. The emoji selector is a mark, but belongs to none.
  const letter = /[\p{L}\p{N}\p{M}\u00AD]/u.test(character) && code !== 0xfe0f;
  return (classes[code] = !letter ? GAP : UNSPACED_SCRIPT.test(character) ? UNSPACED : LETTER);
}

/** Folds case, accents in any script, widths and ligatures: further than is safe for comparing a rewrite. */
export function searchForm(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replaceAll(ACCENTS, "");
  return bare.replaceAll(/[ßæœøłđıς]/g, (letter) => UNDECOMPOSED[letter] ?? letter).normalize("NFC");
}

/** Whether a word is of a script that is written without spaces. */
export function isUnspaced(word: string): boolean {
  return classOf(word.codePointAt(0) ?? 0) === UNSPACED;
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
      const raw = text.slice(start, Math.min(at, start + LONGEST_WORD));
      const word = bits >= 128 ? searchForm(raw) : capital ? raw.toLowerCase() : raw;
      if (word) take(word, start, at);
    }
    previous = kind === UNSPACED ? start : -1;
  }
}

export function tokenize(text: string): string[] {
  const words: string[] = [];
  eachWord(text, (word) => words.push(word));
  return words;
}

/** Whether two folded words differ only in their endings: a rough test that needs no language. */
export function isForm(a: string, b: string): boolean {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return a === b || (!/\d/.test(a) && shared >= Math.max(3, Math.min(a.length, b.length) - 2));
}
