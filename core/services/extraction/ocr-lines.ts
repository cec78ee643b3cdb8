// What is made of the words that Tesseract gives: which are believed, how good a reading is, and its title.
import type { Page, Word } from "tesseract.js";

/** Tesseract's confidence runs to 100. It also reads leaves, icons and wood grain, but is seldom sure of them. */
const SURE = 75;
const LIKELY = 50;
const CLEAR_LEAD = 10;
/** In heights of the line. */
const COLUMN_GAP = 1.5;
const HEADING_SIZE = 1.25;
const TITLE_CANDIDATES = 8;
const MAX_TITLE_WORDS = 14;

export type Line = readonly Word[];

function lengthOf({ text }: Word): number {
  return text.replaceAll(/[^\p{L}\p{N}]/gu, "").length;
}

function sum(words: readonly Word[], measure: (word: Word) => number): number {
  return words.reduce((total, word) => total + measure(word), 0);
}

function sureLength(word: Word): number {
  return word.confidence >= SURE ? lengthOf(word) : 0;
}

export function linesOf({ blocks }: Page): Line[] {
  return (blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap(({ lines }) => lines.map(({ words }) => words)));
}

/** How many letters and digits were read with confidence. Chance gives short words, so those do not count. */
export function scoreOf(lines: readonly Line[]): number {
  return sum(lines.flat(), (word) => (lengthOf(word) >= 3 ? sureLength(word) : 0));
}

/** The share of letters and digits that were read with confidence. */
export function sureShare(lines: readonly Line[]): number {
  return sum(lines.flat(), sureLength) / Math.max(1, sum(lines.flat(), lengthOf));
}

/** The mean, over the letters and digits. */
export function confidenceOf(lines: readonly Line[]): number {
  return sum(lines.flat(), (word) => word.confidence * lengthOf(word)) / Math.max(1, sum(lines.flat(), lengthOf));
}

function heightOf(words: Line): number {
  return words.map(({ bbox }) => bbox.y1 - bbox.y0).sort((a, b) => a - b)[words.length >> 1] ?? 0;
}

/** A line, cut at its wide gaps. */
function cellsOf(line: Line): Line[] {
  const [cells, gap] = [[] as Word[][], COLUMN_GAP * heightOf(line)];
  for (const [at, word] of line.entries()) {
    if (word.bbox.x0 - (line[at - 1]?.bbox.x1 ?? -Infinity) > gap) cells.push([]);
    cells.at(-1)?.push(word);
  }
  return cells;
}

/** Whether lines run across columns of prose. Those of a table or a receipt are meant to be read across. */
export function crossesColumns(lines: readonly Line[]): boolean {
  const crossing = lines.filter((line) => cellsOf(line).filter(({ length }) => length >= 4).length >= 2);
  return crossing.length >= Math.max(3, lines.length / 5);
}

function shareRow(a: Word, b: Word): boolean {
  const shared = Math.min(a.bbox.y1, b.bbox.y1) - Math.max(a.bbox.y0, b.bbox.y0);
  return shared > Math.min(heightOf([a]), heightOf([b])) / 2;
}

function widthOf({ bbox }: Word): number {
  return bbox.x1 - bbox.x0;
}

/** Adds the words of a second reading of one page, where the first has none or is less sure. */
export function merged(first: readonly Line[], second: readonly Line[]): Line[] {
  const lines = first.map((line) => [...line]);
  for (const word of second.flat().filter((each) => sureLength(each) >= 2)) {
    const { x0, x1, y0, y1 } = word.bbox;
    const isRival = (other: Word): boolean => other.bbox.x0 < x1 && x0 < other.bbox.x1 && shareRow(word, other);
    const rivals = lines.flatMap((line) => line.filter(isRival));
    // A piece of a word is often read with more confidence than the whole.
    const stays = (rival: Word): boolean =>
      rival.confidence > word.confidence - CLEAR_LEAD ||
      (rival.confidence >= LIKELY && widthOf(rival) > 1.2 * widthOf(word));
    if (rivals.some(stays)) continue;
    const offset = ({ bbox }: Word): number => Math.abs(bbox.y0 + bbox.y1 - y0 - y1) / 2;
    const [beside] = lines
      .flat()
      .filter((other) => offset(other) < Math.min(heightOf([word]), heightOf([other])) / 2)
      .sort((a, b) => offset(a) - offset(b));
    const line = beside && lines.find((each) => each.includes(beside));
    for (const each of rivals.length > 0 ? lines : [])
      each.splice(0, each.length, ...each.filter((other) => !isRival(other)));
    if (line) line.splice(line.findLastIndex(({ bbox }) => bbox.x0 < x0) + 1, 0, word);
    else lines.splice(lines.findLastIndex(([other]) => other && other.bbox.y0 < y0) + 1, 0, [word]);
  }
  return lines.filter(({ length }) => length > 0);
}

/** Leaves out what is probably not text. */
export function believed(lines: readonly Line[]): Line[] {
  const kept = lines
    .map((line) =>
      cellsOf(line).filter((cell) => cell.some((word) => word.confidence >= LIKELY || lengthOf(word) >= 4)),
    )
    .map((cells) => cells.flat().filter((word) => word.confidence >= LIKELY || lengthOf(word) > 0))
    .filter((line) => scoreOf([line]) > 0 || sum(line, (word) => (word.confidence - LIKELY) * lengthOf(word)) > LIKELY);
  const score = scoreOf(kept);
  return score >= 20 || (score >= 3 && sureShare(lines) >= 0.4) ? kept : [];
}

export function textOf(lines: readonly Line[]): string {
  return lines.map((line) => line.map(({ text }) => text).join(" ")).join("\n");
}

/** The width of a letter. A word's height depends on which letters it has. */
function sizeOf(cell: Line): number {
  const words = cell.filter((word) => lengthOf(word) >= 2);
  return (
    sum(words, widthOf) /
    Math.max(
      1,
      sum(words, ({ text }) => text.length),
    )
  );
}

/** The largest heading near the top, or else the first phrase. Empty if nothing was read well enough to name a note. */
export function titleOf(lines: readonly Line[]): string {
  const isPhrase = (cell: Line): boolean => cell.filter(({ text }) => /\p{L}{2}/u.test(text)).length >= 2;
  const all = lines.flatMap(cellsOf).filter((cell) => sureShare([cell]) >= 0.7 && /\p{L}{3}/u.test(textOf([cell])));
  const top = all.toSorted((a, b) => a[0]!.bbox.y0 - b[0]!.bbox.y0).slice(0, TITLE_CANDIDATES);
  const usual = all.map(sizeOf).sort((a, b) => a - b)[(all.length - 1) >> 1] ?? 0;
  const [largest = []] = top.filter((cell, at) => at === 0 || isPhrase(cell)).sort((a, b) => sizeOf(b) - sizeOf(a));
  const heading = sizeOf(largest) >= HEADING_SIZE * usual ? largest : [];
  // One word, such as a shop's name, says too little alone.
  const phrase = isPhrase(heading) ? [] : (top.find(isPhrase) ?? (heading.length > 0 ? [] : (top[0] ?? [])));
  const parts = [heading, phrase].map((cell) =>
    textOf([cell.slice(0, MAX_TITLE_WORDS)]).replaceAll(/^[^\p{L}\p{N}("“]+|[\s,:;|]+$/gu, ""),
  );
  return parts.filter(Boolean).join(": ");
}
