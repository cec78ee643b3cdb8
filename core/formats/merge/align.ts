import { LCS } from "node-diff3";

/** Indexes of two equal items. */
export type Pair = readonly [a: number, b: number];

type Range = [aStart: number, aEnd: number, bStart: number, bEnd: number];

/** The exact method is quadratic, so it gets only small stretches. */
const EXACT_LIMIT = 40_000;
const MAX_DEPTH = 8;

/** The longest run of pairs that rises in `b`. They are given in the order of `a`. */
function longestRising(pairs: readonly Pair[]): Pair[] {
  interface Link {
    pair: Pair;
    previous: Link | undefined;
  }
  const tails: Link[] = [];
  for (const pair of pairs) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((tails[middle]?.pair[1] ?? 0) < pair[1]) low = middle + 1;
      else high = middle;
    }
    tails[low] = { pair, previous: tails[low - 1] };
  }
  const run: Pair[] = [];
  for (let link = tails.at(-1); link; link = link.previous) run.push(link.pair);
  return run.reverse();
}

/** Where each item stands, or -1 if it stands in several places. */
function positions(items: readonly string[], start: number, end: number): Map<string, number> {
  const found = new Map<string, number>();
  for (const [at, item] of items.slice(start, end).entries()) found.set(item, found.has(item) ? -1 : start + at);
  return found;
}

function anchors(a: readonly string[], b: readonly string[], [aStart, aEnd, bStart, bEnd]: Range): Pair[] {
  const inB = positions(b, bStart, bEnd);
  const unique = [...positions(a, aStart, aEnd)].map(([item, at]): Pair => [item ? at : -1, inB.get(item) ?? -1]);
  return longestRising(unique.filter(([inA, other]) => inA >= 0 && other >= 0));
}

function exact(a: readonly string[], b: readonly string[], [aStart, aEnd, bStart, bEnd]: Range): Pair[] {
  if ((aEnd - aStart) * (bEnd - bStart) > EXACT_LIMIT) return [];
  const pairs: Pair[] = [];
  let link: ReturnType<typeof LCS> | null = LCS(a.slice(aStart, aEnd), b.slice(bStart, bEnd));
  for (; link && link.buffer1index >= 0; link = link.chain) {
    pairs.push([aStart + link.buffer1index, bStart + link.buffer2index]);
  }
  return pairs.reverse();
}

/** Pairs the items that two lists share, in order. It is the patience method, which is near-linear. */
export function align(a: readonly string[], b: readonly string[]): Pair[] {
  const pairs: Pair[] = [];
  function visit([aStart, aEnd, bStart, bEnd]: Range, depth: number): void {
    while (aStart < aEnd && bStart < bEnd && a[aStart] === b[bStart]) pairs.push([aStart++, bStart++]);
    const tail: Pair[] = [];
    while (aStart < aEnd && bStart < bEnd && a[aEnd - 1] === b[bEnd - 1]) tail.push([--aEnd, --bEnd]);
    if (aStart < aEnd && bStart < bEnd) {
      const fixed = depth < MAX_DEPTH ? anchors(a, b, [aStart, aEnd, bStart, bEnd]) : [];
      for (const pair of fixed) {
        visit([aStart, pair[0], bStart, pair[1]], depth + 1);
        pairs.push(pair);
        [aStart, bStart] = [pair[0] + 1, pair[1] + 1];
      }
      if (fixed.length > 0) visit([aStart, aEnd, bStart, bEnd], depth + 1);
      else for (const pair of exact(a, b, [aStart, aEnd, bStart, bEnd])) pairs.push(pair);
    }
    for (const pair of tail.reverse()) pairs.push(pair);
  }
  visit([0, a.length, 0, b.length], 0);
  return pairs;
}
