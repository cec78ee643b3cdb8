// A capture that one side filed while the other edited it. Its facts were drawn from the old words and the archive and
// the daily logs are never rewritten, so the edited version is parted from it and goes back to the inbox.
import { sourceIds } from "../org/source-link.ts";
import { type Content, type Flagged, madeFrom, takenFrom } from "./content.ts";
import { cause, forReview, withoutIds } from "./flags.ts";
import { startMatch } from "./match.ts";
import type { Entry, MatchedEntry } from "./versions.ts";

export interface Filing {
  readonly layout: Readonly<Record<"inbox" | "knowledge" | "archive" | "daily", string>>;
  readonly user: string;
}

function wasEdited(entry: Entry): boolean {
  const old = entry.matched?.base ?? null;
  return entry.differsFrom(old) || entry.children.length !== old?.children.length;
}

/** Gives such versions matches of their own, and returns what those are to say. One joins `secret` if its filing is there. */
export function returnEditedCaptures(
  matches: MatchedEntry[],
  { layout, user }: Filing,
  flagged: Flagged,
  secret: Set<MatchedEntry>,
): Map<MatchedEntry, Content> {
  const returned = new Map<MatchedEntry, Content>();
  const isFiled = ({ file }: Entry): boolean =>
    [layout.archive, layout.daily].some((place) => `${file}/`.startsWith(`${place}/`));
  const captures = matches.filter(({ base }) => base?.file === layout.inbox && base.parent?.headline === null);
  let secretSources: Set<string | null> | undefined;
  const isFiledInPrivate = ({ id, matched }: Entry): boolean => {
    secretSources ??= new Set(
      [...secret].flatMap(({ sides }) => sides.flatMap((entry) => sourceIds(entry?.text ?? ""))),
    );
    return (matched !== null && secret.has(matched)) || secretSources.has(id);
  };
  for (const { sides } of captures) {
    const side = sides[0]?.file === layout.inbox ? 0 : 1;
    const [edited, filed] = [sides[side], sides[side === 0 ? 1 : 0]];
    if (edited?.file !== layout.inbox || !filed || !isFiled(filed) || !edited.subtree().some(wasEdited)) continue;
    const review = forReview(edited.parts, filed.parts, edited.doc.keywords, user);
    const already = flagged[side === 0 ? 1 : 0].has(cause(review));
    for (const entry of edited.subtree()) {
      const old = entry.matched;
      if (old) old.sides[side] = old.base;
      if (old?.base && !old.sides[side === 0 ? 1 : 0]) old.sides[side] = null;
      entry.matched = null;
      if (already) continue;
      const matched = startMatch(matches, null, side === 0 ? [entry, null] : [null, entry]);
      const child = old?.base && entry.id ? madeFrom(withoutIds(entry.parts)) : takenFrom(entry);
      if (isFiledInPrivate(filed)) secret.add(matched);
      returned.set(matched, entry === edited ? madeFrom(review) : child);
    }
  }
  return returned;
}

/** Whether one side started a section only to file captures under it, which the other side may have filed elsewhere. */
export function isSectionForCaptures({ base, sides }: MatchedEntry, { layout }: Filing): boolean {
  const entry = sides[0] ?? sides[1];
  if (base || !entry?.headline || entry.file !== layout.knowledge || entry.children.length === 0) return false;
  const isCapture = ({ matched }: Entry): boolean => (matched?.base?.file ?? layout.inbox) === layout.inbox;
  return entry.parts.body.length === 0 && entry.children.every(isCapture);
}
