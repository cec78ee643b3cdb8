// An entry with no ID that one side changed, and that the other side either renamed beyond recognition or replaced with
// another. A wrong guess would finish the wrong task, so both stay and the user is asked.
import { groupBy } from "../../base/group-by.ts";
import { type Content, madeFrom, takenFrom } from "./content.ts";
import type { Evidence } from "./evidence.ts";
import { asConflict, cause } from "./flags.ts";
import { type Entry, type MatchedEntry, type Side, SIDES } from "./versions.ts";

const REASON = "This may be a new title for an entry that another device changed. If it is, keep one of the two.";
/** Where a side put more or fewer entries in a place than it took out, this many of the nearest are flagged. */
const MAX_CANDIDATES = 3;

export interface PossibleRename {
  readonly old: MatchedEntry;
  readonly side: Side;
  readonly entry: Entry;
}

/** The entries that one of the base and a side has and the other lacks, by their parent and the shared sibling above. */
function gapsIn(entries: readonly Entry[], side: Side): Map<Entry, { place: string; index: number; gap: Entry[] }> {
  const found: ReturnType<typeof gapsIn> = new Map();
  for (const parent of new Set(entries.map((entry) => entry.parent))) {
    let [above, gap]: [number | undefined, Entry[]] = [undefined, []];
    for (const child of parent?.children ?? []) {
      const { matched } = child;
      if (matched?.base && matched.sides[side]) [above, gap] = [matched.serial, []];
      else found.set(child, { place: `${parent?.matched?.serial} ${above}`, index: gap.push(child) - 1, gap });
    }
  }
  return found;
}

function allButTitle({ parts: { head, planning } }: Entry): string {
  return JSON.stringify([head?.todo, head?.priority, head?.tags, [...planning]]);
}

function wasChanged(entry: Entry, base: Entry): boolean {
  return (
    entry.differsFrom(base) ||
    entry.parent?.matched !== base.parent?.matched ||
    entry.children.length > base.children.length
  );
}

function kindOf({ created, headline }: Entry): string {
  return `${created} ${headline?.todo === null}`;
}

/** Returns a search among a side's additions for what it may have made of a base entry. */
function candidateFinder(missing: readonly Entry[], added: readonly Entry[], side: Side): (base: Entry) => Entry[] {
  const [before, after] = [gapsIn(missing, side), gapsIn(added, side)];
  const byPlace = groupBy(added, (entry) => `${after.get(entry)?.place} ${kindOf(entry)}`);
  const detailsOf = (entry: Entry): string => `${entry.file} ${kindOf(entry)} ${allButTitle(entry)}`;
  const byDetails = groupBy(added, detailsOf);
  return (base) => {
    const { place, index = 0, gap = [] } = before.get(base) ?? {};
    const [inPlace, moved] = [byPlace.get(`${place} ${kindOf(base)}`), byDetails.get(detailsOf(base))];
    if (!inPlace) return moved?.length === 1 ? moved : [];
    if (gap.length === inPlace.length) return [inPlace[index]!];
    const from = Math.max(0, Math.min(index - 1, inPlace.length - MAX_CANDIDATES));
    return inPlace.slice(from, from + MAX_CANDIDATES);
  };
}

/** Call it before the entries that only one side added have been given their matches. */
export function findPossibleRenames(
  matches: readonly MatchedEntry[],
  entries: readonly [readonly Entry[], readonly Entry[]],
  evidence: Evidence,
): PossibleRename[] {
  const doubtful = matches.filter(({ base, sides }) => {
    const kept = sides[0] ?? sides[1];
    return base?.headline && base.id === null && sides.includes(null) && (!kept || wasChanged(kept, base));
  });
  if (doubtful.length === 0) return [];
  const finders = SIDES.map((side) => {
    const added = entries[side].filter(({ matched, headline, held }) => !matched && headline && !held);
    evidence.inDoubt ||= added.length > 0;
    return candidateFinder(
      doubtful.flatMap(({ base }) => base ?? []),
      added,
      side,
    );
  });
  return doubtful.flatMap((old) => {
    const { base, sides } = old;
    const [first = [], second = []] = SIDES.map((side) => (base && !sides[side] ? finders[side]?.(base) : []));
    if (sides[1]) return first.map((entry): PossibleRename => ({ old, side: 0, entry }));
    // Where both sides lack it, each may have renamed it in its own way.
    return sides[0] || first.length > 0 ? second.map((entry): PossibleRename => ({ old, side: 1, entry })) : [];
  });
}

/** The flagged text of a possible rename. If an earlier merge has flagged it, that copy is returned as its `twin`. */
export function flagRename(
  entry: Entry,
  flaggedThere: ReadonlyMap<string, Entry>,
): { content: Content; twin: Entry | null } {
  const flagged = asConflict(entry.parts, REASON);
  const twin = flaggedThere.get(cause(flagged));
  return twin && !twin.matched ? { content: takenFrom(twin), twin } : { content: madeFrom(flagged), twin: null };
}
