// Which entries survive, under which parent, and in which order.
import { prefer } from "./lines.ts";
import type { Entry, MatchedEntry } from "./versions.ts";

export interface Outline {
  /** The files that remain. */
  readonly roots: readonly MatchedEntry[];
  readonly children: ReadonlyMap<MatchedEntry, readonly MatchedEntry[]>;
}

function parentOf(entry: Entry | null): MatchedEntry | null {
  return entry?.parent?.matched ?? null;
}

/** Any version of a matched entry. */
export function someEntry({ base, sides }: MatchedEntry): Entry {
  const entry = sides[0] ?? sides[1] ?? base;
  if (!entry) throw new RangeError("A match has at least one entry.");
  return entry;
}

function chooseParent(matched: MatchedEntry): MatchedEntry | null {
  const [first, second] = matched.sides;
  if (!first || !second || !matched.base) return parentOf(someEntry(matched));
  return prefer(parentOf(matched.base), parentOf(first), parentOf(second));
}

/** Each side may have moved one entry under the other. Such entries go where one side alone has them. */
function breakCycles(parents: Map<MatchedEntry, MatchedEntry | null>): void {
  const rooted = new Set<MatchedEntry>();
  for (const start of parents.keys()) {
    const parent = parents.get(start);
    if (!parent || rooted.has(parent)) {
      rooted.add(start);
      continue;
    }
    const path = new Set<MatchedEntry>();
    let at: MatchedEntry | null | undefined = start;
    while (at && !rooted.has(at)) {
      if (!path.has(at)) {
        path.add(at);
        at = parents.get(at);
        continue;
      }
      const walked = [...path];
      const cycle = walked.slice(walked.indexOf(at));
      const stray = cycle.find((matched) => parents.get(matched) !== parentOf(someEntry(matched)));
      let place = stray && someEntry(stray).parent;
      if (!stray) for (place = someEntry(at); place.parent;) place = place.parent;
      parents.set(stray ?? at, place?.matched ?? null);
      path.clear();
      at = start;
    }
    for (const matched of path) rooted.add(matched);
  }
}

/** An edit or a move beats a delete, and brings back what the entry needs around it. */
function survivors(
  matches: readonly MatchedEntry[],
  parents: ReadonlyMap<MatchedEntry, MatchedEntry | null>,
): Set<MatchedEntry> {
  const alive = new Set<MatchedEntry>();
  const rescued = new Set<Entry>();
  for (const matched of matches) {
    const [first, second] = matched.sides;
    const only = first && second ? null : (first ?? second);
    if (first && second) alive.add(matched);
    else if (only && !matched.base) alive.add(matched);
    else if (only && (only.differsFrom(matched.base) || parentOf(only) !== parentOf(matched.base))) {
      alive.add(matched);
      rescued.add(only);
    }
  }
  const climb = (): void => {
    for (const matched of alive) alive.add(parents.get(matched) ?? matched);
  };
  climb();
  // A deleted file that comes back, comes back whole.
  for (const matched of alive) {
    if (matched.base && !matched.base.parent && matched.sides.includes(null)) rescued.add(someEntry(matched));
  }
  for (const entry of rescued) {
    for (const child of entry.children) if (child.matched?.sides.includes(null)) rescued.add(child);
    if (entry.matched) alive.add(entry.matched);
  }
  climb();
  return alive;
}

function inSameOrder(a: readonly MatchedEntry[], b: readonly MatchedEntry[]): boolean {
  const [inA, inB] = [new Set(a), new Set(b)];
  const shared = b.filter((matched) => inA.has(matched));
  return a.filter((matched) => inB.has(matched)).every((matched, at) => shared[at] === matched);
}

/** Two sides' additions at one place, each in its own order, the older first. */
function interleave(first: readonly MatchedEntry[], second: readonly MatchedEntry[]): MatchedEntry[] {
  const age = (matched: MatchedEntry): string => (matched.base ? "" : (someEntry(matched).created ?? "~"));
  const merged: MatchedEntry[] = [];
  let at = 0;
  for (const matched of first) {
    for (let next = second[at]; next && age(next) < age(matched); next = second[++at]) merged.push(next);
    merged.push(matched);
  }
  return [...merged, ...second.slice(at)];
}

function orderChildren(parent: MatchedEntry, members: ReadonlySet<MatchedEntry>): MatchedEntry[] {
  const listed = (entry: Entry | null): MatchedEntry[] =>
    (entry?.children ?? [])
      .map(({ matched }) => matched)
      .filter((matched): matched is MatchedEntry => !!matched && members.has(matched));
  const [first, second] = [listed(parent.sides[0]), listed(parent.sides[1])];
  if (
    first.length === members.size &&
    second.length === members.size &&
    first.every((matched, at) => second[at] === matched)
  )
    return first;
  const [inFirst, inSecond] = [new Set(first), new Set(second)];
  const shared = (matched: MatchedEntry): boolean => inFirst.has(matched) && inSecond.has(matched);
  /** What only one side has, by the shared entry above it. */
  const gaps = (list: readonly MatchedEntry[]): Map<MatchedEntry | null, MatchedEntry[]> => {
    let gap: MatchedEntry[] = [];
    const found = new Map<MatchedEntry | null, MatchedEntry[]>([[null, gap]]);
    for (const matched of list) {
      if (shared(matched)) found.set(matched, (gap = []));
      else gap.push(matched);
    }
    return found;
  };
  const [firstGaps, secondGaps] = [gaps(first), gaps(second)];
  const base = listed(parent.base);
  const frame = (inSameOrder(base, first) && !inSameOrder(base, second) ? second : first).filter(shared);
  const ordered = [null, ...frame].flatMap((above) => [
    ...(above ? [above] : []),
    ...interleave(firstGaps.get(above) ?? [], secondGaps.get(above) ?? []),
  ]);
  return [...new Set([...ordered, ...members])];
}

/** An entry for which `isOnlyHeading` holds is left out if nothing ends up under it. */
export function mergeOutline(
  matches: readonly MatchedEntry[],
  isOnlyHeading: (matched: MatchedEntry) => boolean,
): Outline {
  const parents = new Map(matches.map((matched) => [matched, chooseParent(matched)]));
  breakCycles(parents);
  const alive = survivors(matches, parents);
  const holders = new Set([...alive].map((matched) => parents.get(matched)));
  for (const matched of alive) if (!holders.has(matched) && isOnlyHeading(matched)) alive.delete(matched);
  const members = new Map<MatchedEntry, Set<MatchedEntry>>();
  const roots: MatchedEntry[] = [];
  for (const matched of matches.filter((each) => alive.has(each))) {
    const parent = parents.get(matched);
    if (parent) members.set(parent, (members.get(parent) ?? new Set<MatchedEntry>()).add(matched));
    else roots.push(matched);
  }
  return { roots, children: new Map([...members].map(([parent, set]) => [parent, orderChildren(parent, set)])) };
}

/** How many levels below its parent an entry stands. Outlines may skip levels. */
export function depthUnder(matched: MatchedEntry, parent: MatchedEntry): number {
  const depth = (entry: Entry | null): number | null =>
    entry?.parent?.matched === parent ? entry.level - entry.parent.level : null;
  const [first, second] = [depth(matched.sides[0]), depth(matched.sides[1])];
  return prefer(depth(matched.base), first ?? second, second ?? first) ?? 1;
}
