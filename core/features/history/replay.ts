// Takes a logged write back, or makes it again, in a file as it is now.
import type { WrittenFile } from "../../base/action.ts";
import { lineFrom } from "../../formats/org/lines.ts";
import { applySplices, sortSplices, type Splice } from "../../formats/splices/splice.ts";
import { sha256 } from "../../vault/source.ts";
import { type IndexedLine, LineIndex } from "./line-index.ts";
import { type Direction, keysOf, levelOf, type Patch, patchesOf } from "./patches.ts";

const ENTRY_HEAD = /^(?::[^\s:]+:(?: |$)|(?:SCHEDULED|DEADLINE|CLOSED): |- State "|CLOCK: )/;

function blanksAtEdges(lines: readonly string[]): [before: number, after: number] {
  const first = lines.findIndex((line) => line.trim());
  return first < 0 ? [0, 0] : [first, lines.length - 1 - lines.findLastIndex((line) => line.trim())];
}

/** Moves an offset over at most `count` blank lines, towards `limit`. */
function overBlanks(text: string, from: number, count: number, limit: number): number {
  let at = from;
  for (let left = count; left > 0 && at !== limit; left--) {
    at = limit > at ? lineFrom(text, at).end : Math.max(limit, at < 2 ? 0 : text.lastIndexOf("\n", at - 2) + 1);
  }
  return at;
}

function textFor(text: string, start: number, end: number, lines: readonly string[]): string {
  const eol = text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
  if (lines.length === 0) return "";
  if (end < text.length || /^\uFEFF?$/.test(text) || text.endsWith("\n")) return lines.join(eol) + eol;
  return (start === end ? eol : "") + lines.join(eol);
}

function insertion({ text, rows }: LineIndex, patch: Patch, place: number): Splice {
  const low = rows[place - 1]?.end ?? (text.startsWith("\uFEFF") ? 1 : 0);
  const high = rows[place]?.start ?? text.length;
  // Only blank lines lie between two rows. Those that an entry ends with stay above a new headline.
  const at = levelOf(patch.to[0] ?? "") > 0 ? high : overBlanks(text, low, patch.blanksAbove, high);
  return { start: at, end: at, text: textFor(text, at, at, patch.to) };
}

/** A headline and its drawers stay if anything under it does, or that would fall into the entry above. */
function spareHeads(rows: readonly IndexedLine[], going: Set<number>, heads: readonly number[]): void {
  for (const head of heads) {
    const level = rows[head]?.level ?? 0;
    let end = head + 1;
    while (going.has(end) && !(rows[end]?.level && (rows[end]?.level ?? 0) <= level)) end++;
    const next = rows[end];
    if (!next || (next.level > 0 && next.level <= level)) continue;
    going.delete(head);
    for (let at = head + 1; ENTRY_HEAD.test(rows[at]?.key ?? ""); at++) going.delete(at);
  }
}

/** A drawer keeps its first and last line if any line in it stays. */
function spareDrawers(rows: readonly IndexedLine[], going: Set<number>, places: readonly number[]): void {
  for (const open of places.filter((place) => /^:(?:PROPERTIES|LOGBOOK):$/i.test(rows[place]?.key ?? ""))) {
    const close = places.find((place) => place > open && rows[place]?.key.toUpperCase() === ":END:") ?? open;
    if (close - open === places.indexOf(close) - places.indexOf(open)) continue;
    going.delete(open);
    going.delete(close);
  }
}

/** Whether an item that goes has gained sub-items, which would then hang under another. */
function orphans(
  rows: readonly IndexedLine[],
  going: ReadonlySet<number>,
  patch: Patch,
  places: readonly number[],
): boolean {
  const indent = (place: number): number => rows[place]?.text.search(/\S/) ?? 0;
  const items = places.filter((place) => /^(?:[-+]|\d+[.)]) (?!State ")/.test(rows[place]?.key ?? ""));
  const margin = items.reduce((least, place) => Math.min(least, indent(place)), Infinity);
  return items.some(
    (place) => !going.has(place + 1) && indent(place + 1) > margin && rows[place + 1]?.key !== patch.trail[0],
  );
}

/** One splice for each run of places. The blank lines around a patch go with it if all of it goes. */
function replacements({ text, rows }: LineIndex, patch: Patch, places: readonly number[], whole: boolean): Splice[] {
  const runs: { first: number; last: number }[] = [];
  for (const place of places) {
    const run = runs.at(-1);
    if (run?.last === place - 1) run.last = place;
    else runs.push({ first: place, last: place });
  }
  const [before, after] = whole && runs.length === 1 ? blanksAtEdges(patch.from) : [0, 0];
  return runs.map(({ first, last }) => {
    const start = overBlanks(text, rows[first]?.start ?? 0, before, rows[first - 1]?.end ?? rows[0]?.start ?? 0);
    const end = overBlanks(text, rows[last]?.end ?? 0, after, rows[last + 1]?.start ?? text.length);
    return { start, end, text: textFor(text, start, end, patch.to) };
  });
}

/** Null if any patch has lost its lines or its place. */
function applyPatches(file: LineIndex, patches: readonly Patch[]): Splice[] | null {
  const found = new Map<Patch, number[]>();
  const splices: Splice[] = [];
  const going = new Set<number>();
  for (const patch of patches) {
    if (keysOf(patch.from).length > 0) {
      const places = file.find(patch);
      if (!places || places.some((place) => going.has(place))) return null;
      found.set(patch, places);
      for (const place of places) going.add(place);
    } else if (keysOf(patch.to).length > 0) {
      const place = file.findGap(patch);
      if (place === null) return null;
      splices.push(insertion(file, patch, place));
    }
  }
  const removals = [...found].filter(([patch]) => keysOf(patch.to).length === 0);
  if (removals.some(([patch, places]) => orphans(file.rows, going, patch, places))) return null;
  for (const [, places] of removals) spareDrawers(file.rows, going, places);
  const heads = removals.flatMap(([patch, [first = 0]]) =>
    file.rows[first]?.level && levelOf(patch.trail[0] ?? "* ") > 0 ? [first] : [],
  );
  spareHeads(file.rows, going, heads.reverse());
  for (const [patch, places] of found) {
    const left = places.filter((place) => going.has(place));
    splices.push(...replacements(file, patch, left, left.length === places.length));
  }
  // Two patches may claim the same blank line.
  let reached = 0;
  return sortSplices(splices).map((splice) => {
    const start = Math.max(splice.start, reached);
    reached = Math.max(splice.end, start);
    return { start, end: reached, text: splice.text };
  });
}

/** The splices for a file's present text. Null if the lines that the write touched have changed since. */
export function replay(written: WrittenFile, direction: Direction, text: string): Splice[] | null {
  const [from, to] = direction === "undo" ? [written.after, written.before] : [written.before, written.after];
  if (sha256(text) !== (from ?? sha256("")))
    return applyPatches(new LineIndex(text), patchesOf(written, direction, text));
  let shift = 0;
  const exact = written.hunks.map(({ at, added, removed }) => {
    if (direction === "undo") return { start: at, end: at + added.length, text: removed };
    const start = at - shift;
    shift += added.length - removed.length;
    return { start, end: start + removed.length, text: added };
  });
  return sha256(applySplices(text, exact)) === (to ?? sha256("")) ? exact : null;
}
