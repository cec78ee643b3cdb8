// An entry with no ID that one side changed, and that the other side either renamed beyond recognition or replaced with
// another. A wrong guess would finish the wrong task, so both stay and the user is asked.
import { groupBy } from "../../base/group-by.ts";
import { type Content, madeFrom, takenFrom } from "./content.ts";
import type { Evidence } from "./evidence.ts";
import { asConflict, cause } from "./flags.ts";
import { type Entry, type MatchedEntry, otherSide, type Side, SIDES } from "./versions.ts";

const REASON = "This may be a new title for an entry that another device changed. If it is, keep one of the two.";

export interface PossibleRename {
  readonly old: MatchedEntry;
  readonly side: Side;
  readonly entry: Entry;
}

/** Its parent, and the nearest sibling above that both the base and the side have. */
function placeOf(entry: Entry, side: Side): string {
  const siblings = entry.parent?.children ?? [];
  const above = siblings
    .slice(0, siblings.indexOf(entry))
    .findLast(({ matched }) => matched?.base && matched.sides[side]);
  return `${entry.parent?.matched?.serial} ${above?.matched?.serial}`;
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

function candidatesFor(base: Entry, side: Side, added: readonly Entry[]): Entry[] {
  const fitting = added.filter(
    (entry) => entry.created === base.created && (entry.headline?.todo === null) === (base.headline?.todo === null),
  );
  const place = placeOf(base, side);
  const inPlace = fitting.filter(
    (entry) => entry.parent?.matched === base.parent?.matched && placeOf(entry, side) === place,
  );
  if (inPlace.length === 0) {
    const moved = fitting.filter((entry) => allButTitle(entry) === allButTitle(base));
    return moved.length === 1 ? moved : [];
  }
  const gone = (base.parent?.children ?? []).filter(
    (entry) => !entry.matched?.sides[side] && placeOf(entry, side) === place,
  );
  return gone.length === inPlace.length ? [inPlace[gone.indexOf(base)]!] : inPlace;
}

/** Call it before the entries that only one side added have been given their matches. */
export function findPossibleRenames(
  matches: readonly MatchedEntry[],
  entries: readonly [readonly Entry[], readonly Entry[]],
  evidence: Evidence,
): PossibleRename[] {
  const added = entries.map((all) =>
    groupBy(
      all.filter(({ matched, headline, held }) => !matched && headline && !held),
      ({ file }) => file,
    ),
  );
  const isAnyAdded = added.some(({ size }) => size > 0);
  return matches.flatMap((old) => {
    const { base, sides } = old;
    if (!isAnyAdded || !base?.headline || base.id !== null || !sides.includes(null)) return [];
    const kept = sides[0] ?? sides[1];
    if (kept && !wasChanged(kept, base)) return [];
    evidence.inDoubt = true;
    const found = SIDES.map((side) =>
      sides[side] ? [] : candidatesFor(base, side, added[side]?.get(base.file) ?? []),
    );
    const side = sides[1] ? 0 : 1;
    // Where both sides lack it, each may have renamed it in its own way.
    return kept || found[0]?.length ? (found[side] ?? []).map((entry) => ({ old, side, entry })) : [];
  });
}

/** The flagged text of a possible rename. If an earlier merge has flagged it, that copy is returned as its `twin`. */
export function flagRename(
  { side, entry }: PossibleRename,
  entries: readonly [readonly Entry[], readonly Entry[]],
): { content: Content; twin: Entry | null } {
  const flagged = asConflict(entry.parts, REASON);
  const twin = entries[otherSide(side)].find(
    (other) => !other.matched && other.held === "conflict" && cause(other.parts) === cause(flagged),
  );
  return { content: twin ? takenFrom(twin) : madeFrom(flagged), twin: twin ?? null };
}
