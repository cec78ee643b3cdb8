// TeX's older fonts have no accented letters. It prints "ř" as a caron and an "r" in one place, and the PDF says just that.

export interface Box {
  readonly left: number;
  readonly right: number;
  readonly bottom: number;
  readonly top: number;
}

const COMBINING: Readonly<Record<string, string>> = {
  "`": "\u0300",
  "´": "\u0301",
  "^": "\u0302",
  ˆ: "\u0302",
  "~": "\u0303",
  "˜": "\u0303",
  "¯": "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030A",
  "˝": "\u030B",
  ˇ: "\u030C",
  "¸": "\u0327",
  "˛": "\u0328",
};
const DOTTED: Readonly<Record<string, string>> = { ı: "i", ȷ: "j" };
/** PDFium sorts what is printed on a line by its position, so an accent may come a few places from its letter. */
const NEARBY = [1, -1, 2, -2, 3, -3];

function sitsOn(accent: Box, letter: Box): boolean {
  const [middle, height] = [(accent.left + accent.right) / 2, letter.top - letter.bottom];
  const isNear = accent.bottom < letter.top + height && accent.top > letter.bottom - height / 2;
  return isNear && letter.left <= middle && middle <= letter.right;
}

/**
 * Joins each accent to the letter that it is printed over or under. One that stands alone, as in `code`, stays.
 * `isGenerated` tells the spaces and line breaks that PDFium puts in where the position jumps.
 */
export function joinAccents(
  characters: readonly string[],
  boxOf: (at: number) => Box,
  isGenerated: (at: number) => boolean,
): string {
  const joined = [...characters];
  for (const [at, character] of characters.entries()) {
    const mark = COMBINING[character];
    if (!mark) continue;
    const isBase = (place: number): boolean =>
      /[\p{Lu}\p{Ll}]/u.test(characters[place] ?? "") && sitsOn(boxOf(at), boxOf(place));
    const base = NEARBY.map((step) => at + step).find(isBase);
    if (base === undefined) continue;
    joined[base] = (DOTTED[joined[base]!] ?? joined[base]!) + mark;
    joined[at] = "";
    const [first, last] = [Math.min(at, base), Math.max(at, base)];
    for (let place = first + 1; place < last; place++) if (isGenerated(place)) joined[place] = "";
  }
  return joined.join("").normalize("NFC");
}
