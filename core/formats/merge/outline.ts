// Which entries survive, under which parent, and in which order.
import { prefer } from "./lines.ts";
import type { Entry, Thread } from "./versions.ts";

export interface Outline {
  /** The files that remain. */
  readonly roots: readonly Thread[];
  readonly children: ReadonlyMap<Thread, readonly Thread[]>;
}

function parentOf(entry: Entry | null): Thread | null {
  return entry?.parent?.thread ?? null;
}

/** Any version of a thread's entry. */
export function someEntry({ base, sides }: Thread): Entry {
  const entry = sides[0] ?? sides[1] ?? base;
  if (!entry) throw new RangeError("A thread has at least one entry.");
  return entry;
}

function chooseParent(thread: Thread): Thread | null {
  const [first, second] = thread.sides;
  if (!first || !second || !thread.base) return parentOf(someEntry(thread));
  return prefer(parentOf(thread.base), parentOf(first), parentOf(second));
}

/** Each side may have moved one entry under the other. Such entries go where one side alone has them. */
function breakCycles(parents: Map<Thread, Thread | null>): void {
  const rooted = new Set<Thread>();
  for (const start of parents.keys()) {
    const parent = parents.get(start);
    if (!parent || rooted.has(parent)) {
      rooted.add(start);
      continue;
    }
    const path = new Set<Thread>();
    let at: Thread | null | undefined = start;
    while (at && !rooted.has(at)) {
      if (!path.has(at)) {
        path.add(at);
        at = parents.get(at);
        continue;
      }
      const walked = [...path];
      const cycle = walked.slice(walked.indexOf(at));
      const stray = cycle.find((thread) => parents.get(thread) !== parentOf(someEntry(thread)));
      let place = stray && someEntry(stray).parent;
      if (!stray) for (place = someEntry(at); place.parent;) place = place.parent;
      parents.set(stray ?? at, place?.thread ?? null);
      path.clear();
      at = start;
    }
    for (const thread of path) rooted.add(thread);
  }
}

/** An edit or a move beats a delete, and brings back what the entry needs around it. */
function survivors(threads: readonly Thread[], parents: ReadonlyMap<Thread, Thread | null>): Set<Thread> {
  const alive = new Set<Thread>();
  const rescued = new Set<Entry>();
  for (const thread of threads) {
    const [first, second] = thread.sides;
    const only = first && second ? null : (first ?? second);
    if (first && second) alive.add(thread);
    else if (only && !thread.base) alive.add(thread);
    else if (only && (only.differsFrom(thread.base) || parentOf(only) !== parentOf(thread.base))) {
      alive.add(thread);
      rescued.add(only);
    }
  }
  const climb = (): void => {
    for (const thread of alive) alive.add(parents.get(thread) ?? thread);
  };
  climb();
  // A deleted file that comes back, comes back whole.
  for (const thread of alive) {
    if (thread.base && !thread.base.parent && thread.sides.includes(null)) rescued.add(someEntry(thread));
  }
  for (const entry of rescued) {
    for (const child of entry.children) if (child.thread?.sides.includes(null)) rescued.add(child);
    if (entry.thread) alive.add(entry.thread);
  }
  climb();
  return alive;
}

function inSameOrder(a: readonly Thread[], b: readonly Thread[]): boolean {
  const [inA, inB] = [new Set(a), new Set(b)];
  const shared = b.filter((thread) => inA.has(thread));
  return a.filter((thread) => inB.has(thread)).every((thread, at) => shared[at] === thread);
}

/** Two sides' additions at one place, each in its own order, the older first. */
function interleave(first: readonly Thread[], second: readonly Thread[]): Thread[] {
  const age = (thread: Thread): string => (thread.base ? "" : (someEntry(thread).created ?? "~"));
  const merged: Thread[] = [];
  let at = 0;
  for (const thread of first) {
    for (let next = second[at]; next && age(next) < age(thread); next = second[++at]) merged.push(next);
    merged.push(thread);
  }
  return [...merged, ...second.slice(at)];
}

function orderChildren(parent: Thread, members: ReadonlySet<Thread>): Thread[] {
  const listed = (entry: Entry | null): Thread[] =>
    (entry?.children ?? [])
      .map(({ thread }) => thread)
      .filter((thread): thread is Thread => !!thread && members.has(thread));
  const [first, second] = [listed(parent.sides[0]), listed(parent.sides[1])];
  if (
    first.length === members.size &&
    second.length === members.size &&
    first.every((thread, at) => second[at] === thread)
  )
    return first;
  const [inFirst, inSecond] = [new Set(first), new Set(second)];
  const shared = (thread: Thread): boolean => inFirst.has(thread) && inSecond.has(thread);
  /** What only one side has, by the shared entry above it. */
  const gaps = (list: readonly Thread[]): Map<Thread | null, Thread[]> => {
    let gap: Thread[] = [];
    const found = new Map<Thread | null, Thread[]>([[null, gap]]);
    for (const thread of list) {
      if (shared(thread)) found.set(thread, (gap = []));
      else gap.push(thread);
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

export function mergeOutline(threads: readonly Thread[]): Outline {
  const parents = new Map(threads.map((thread) => [thread, chooseParent(thread)]));
  breakCycles(parents);
  const alive = survivors(threads, parents);
  const members = new Map<Thread, Set<Thread>>();
  const roots: Thread[] = [];
  for (const thread of threads.filter((each) => alive.has(each))) {
    const parent = parents.get(thread);
    if (parent) members.set(parent, (members.get(parent) ?? new Set<Thread>()).add(thread));
    else roots.push(thread);
  }
  return { roots, children: new Map([...members].map(([parent, set]) => [parent, orderChildren(parent, set)])) };
}

/** How many levels below its parent an entry stands. Outlines may skip levels. */
export function depthUnder(thread: Thread, parent: Thread): number {
  const depth = (entry: Entry | null): number | null =>
    entry?.parent?.thread === parent ? entry.level - entry.parent.level : null;
  const [first, second] = [depth(thread.sides[0]), depth(thread.sides[1])];
  return prefer(depth(thread.base), first ?? second, second ?? first) ?? 1;
}
