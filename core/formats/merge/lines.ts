// Three-way merging of lines. Unlike git's, it lets neighbouring lines change apart, keeps both of two additions at
// one place, and lets an edit beat a delete. White space at the end of a line is no change.
import { align } from "./align.ts";

type Lines = readonly string[];

export interface MergedLines {
  /** Where both sides rewrote a line, this has the first side's. */
  readonly lines: string[];
  /** The second side's lines that were left out for that reason. */
  readonly clashing: string[];
}

/** One side replaced the base's lines from `start` up to `end`. */
interface Hunk {
  readonly side: 0 | 1;
  readonly start: number;
  readonly end: number;
  readonly lines: Lines;
}

interface Region {
  readonly start: number;
  end: number;
  readonly hunks: Hunk[];
}

const FENCE = /^[ \t]*(?:#\+(?:begin|end)_|:[\w-]+:[ \t]*$|```|~~~)/i;

function keys(lines: Lines): string[] {
  return lines.map((line) => line.trimEnd());
}

function hunksOf(base: Lines, lines: Lines, side: 0 | 1): Hunk[] {
  const hunks: Hunk[] = [];
  let [start, from] = [0, 0];
  for (const [end, to] of [...align(keys(base), keys(lines)), [base.length, lines.length] as const]) {
    if (end > start || to > from) hunks.push({ side, start, end, lines: lines.slice(from, to) });
    [start, from] = [end + 1, to + 1];
  }
  return hunks;
}

/** Hunks that merely touch are apart, unless both add the same line, which must not come out twice. */
function meets(region: Region, hunk: Hunk): boolean {
  if (hunk.start !== region.end) return hunk.start < region.end;
  if (region.start === hunk.end) return true;
  const added = new Set(keys(hunk.lines));
  return region.hunks.some(({ lines }) => keys(lines).some((key) => key !== "" && added.has(key)));
}

function regionsOf(hunks: readonly Hunk[]): Region[] {
  const regions: Region[] = [];
  for (const hunk of hunks.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    const last = regions.at(-1);
    if (last && meets(last, hunk)) {
      last.hunks.push(hunk);
      last.end = Math.max(last.end, hunk.end);
    } else regions.push({ start: hunk.start, end: hunk.end, hunks: [hunk] });
  }
  return regions;
}

function versionOf(base: Lines, region: Region, side: 0 | 1): Lines {
  const pieces: Lines[] = [];
  let at = region.start;
  for (const hunk of region.hunks.filter((each) => each.side === side)) {
    pieces.push(base.slice(at, hunk.start), hunk.lines);
    at = hunk.end;
  }
  return [...pieces, base.slice(at, region.end)].flat();
}

/** Both sides' lines, those that they share once. */
function unite(first: Lines, second: Lines): Lines {
  const pairs = align(keys(first), keys(second));
  if (pairs.length === second.length) return first;
  if (pairs.length === first.length) return second;
  const pieces: Lines[] = [];
  let [a, b] = [0, 0];
  for (const [toA, toB] of pairs.filter(([at]) => first[at]?.trim())) {
    pieces.push(first.slice(a, toA), second.slice(b, toB), first.slice(toA, toA + 1));
    [a, b] = [toA + 1, toB + 1];
  }
  return [...pieces, first.slice(a), second.slice(b)].flat();
}

/** Null is a true clash. */
function resolve(base: Lines, first: Lines, second: Lines, cumulative?: RegExp): Lines | null {
  const [inBase, inFirst, inSecond] = [new Set(keys(base)), new Set(keys(first)), new Set(keys(second))];
  const own = (lines: Set<string>, other: Set<string>): string[] =>
    [...lines].filter((key) => key !== "" && !inBase.has(key) && !other.has(key));
  const [firstOwn, secondOwn] = [own(inFirst, inSecond), own(inSecond, inFirst)];
  const bothAdd = firstOwn.length > 0 && secondOwn.length > 0;
  const bothDrop = [...inBase].some((key) => key !== "" && !inFirst.has(key) && !inSecond.has(key));
  if (bothAdd && bothDrop && !secondOwn.every((key) => cumulative?.test(key))) return null;
  // Part of a block would be no block, so blocks are kept whole.
  if ([base, first, second].some((lines) => lines.some((line) => FENCE.test(line)))) {
    if (bothAdd) return base.length === 0 ? [...first, ...second] : null;
    if (firstOwn.length + secondOwn.length > 0) return firstOwn.length > 0 ? first : second;
  }
  return unite(first, second).filter((line) => {
    const key = line.trimEnd();
    return !inBase.has(key) || (inFirst.has(key) && inSecond.has(key));
  });
}

/** Part of a PGP message cannot be decrypted, so each is joined into one line for the merge. */
function joinMessages(lines: Lines): Lines {
  const joined: string[] = [];
  let start = -1;
  for (const line of lines) {
    if (line.includes("-----BEGIN PGP ")) start = joined.length;
    joined.push(line);
    if (start < 0 || !line.includes("-----END PGP ")) continue;
    joined.push(joined.splice(start).join("\n"));
    start = -1;
  }
  return joined;
}

/** Lines that match `cumulative` never clash: both sides' versions of them stay. */
export function mergeLines(base: Lines, first: Lines, second: Lines, cumulative?: RegExp): MergedLines {
  const { lines, clashing } = mergeJoined(joinMessages(base), joinMessages(first), joinMessages(second), cumulative);
  const split = (joined: Lines): string[] => joined.flatMap((line) => line.split("\n"));
  return { lines: split(lines), clashing: split(clashing) };
}

function mergeJoined(base: Lines, first: Lines, second: Lines, cumulative?: RegExp): MergedLines {
  const pieces: Lines[] = [];
  const clashing: Lines[] = [];
  let at = 0;
  for (const region of regionsOf([...hunksOf(base, first, 0), ...hunksOf(base, second, 1)])) {
    const [ours, theirs] = [versionOf(base, region, 0), versionOf(base, region, 1)];
    const lone = region.hunks.length === 1 ? region.hunks[0]?.lines : undefined;
    const old = base.slice(region.start, region.end);
    const resolved = lone ?? resolve(old, ours, theirs, cumulative) ?? lineByLine(old, ours, theirs);
    pieces.push(base.slice(at, region.start), resolved ?? ours);
    if (!resolved) clashing.push(theirs);
    at = region.end;
  }
  return { lines: [...pieces, base.slice(at)].flat(), clashing: clashing.flat() };
}

/** Where lines were only rewritten in place, each can be decided alone. */
function lineByLine(base: Lines, first: Lines, second: Lines): Lines | null {
  if (first.length !== base.length || second.length !== base.length) return null;
  const lines = base.map((line, at) => pick(line, first[at], second[at], (text) => text?.trimEnd()));
  return lines.every((line) => typeof line === "string") ? lines : null;
}

export const CLASH = Symbol("clash");

/** The value of the side that changed it. */
export function pick<Value>(
  base: Value,
  first: Value,
  second: Value,
  key: (value: Value) => unknown = (value) => value,
): Value | typeof CLASH {
  if (key(second) === key(base) || key(second) === key(first)) return first;
  return key(first) === key(base) ? second : CLASH;
}

/** As `pick`, where a clash loses nothing that matters and so goes to the first side. */
export function prefer<Value>(base: Value, first: Value, second: Value): Value {
  return first === base ? second : first;
}
