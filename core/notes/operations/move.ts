// Moves facts and entries. A destination lifts their text, says where it arrives, and leaves the rest to `move`.
import { Problem } from "../../base/problem.ts";
import { descendants, type Headline } from "../../formats/org/document.ts";
import { indentAt } from "../../formats/org/lines.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { subtreeText } from "../../formats/splices/insert.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import type { OrgSource } from "../../vault/source.ts";
import { detach, entryOf, movedEntry, replaceEntry, withPrivateTag } from "../inbox.ts";
import { relocate } from "../links/relocate.ts";
import { type EntryTarget, isEntry, linesOf, outermost, type Target } from "../targets/target.ts";
import { type Context, isPrivate } from "./context.ts";
import type { Edit, Forward } from "./draft.ts";
import { cut } from "./remove.ts";

export interface Arrival {
  readonly targets: readonly Target[];
  readonly source: OrgSource;
  /** The headline that they arrive under, if it is there already. */
  readonly parent: Headline | null;
  /** The text of the last one ends with the targets' headlines, in their order. */
  readonly splices: readonly Splice[];
}

/** An entry's exact lines at another level, less those that belong to its file. */
export function entryLines({ source: { doc }, headline }: EntryTarget, level: number): string {
  if (replaceEntry(doc, headline, "").text === "") return subtreeText(doc, headline, level);
  const alone = scanOrg(detach(doc, headline), doc.keywords);
  return subtreeText(alone, alone.headlines[0]!, level);
}

/** An entry's text for another place. Its links lead where they did, and if it was private it has a tag of its own. */
export function liftEntry(context: Context, target: EntryTarget, to: OrgSource, level = 1): string {
  const { memex } = context;
  const { file, doc } = target.source;
  let entry = entryOf(memex, entryLines(target, 1), doc.keywords);
  if (isPrivate(context, target) && !memex.privacy.hasPrivateTag(entry.doc.text.slice(0, entry.headline.end)))
    entry = entryOf(memex, withPrivateTag(memex, entry.doc.text, doc.keywords), doc.keywords);
  return movedEntry(memex, entry, file, to, level, { doc, start: target.start });
}

/** A list item's text for another place, with its sub-items and the facts that it replaced, at the left margin. */
export function liftFact({ memex }: Context, target: Target, to: OrgSource): string {
  const { file, doc } = target.source;
  const margin = new RegExp(`^[ \\t]{0,${indentAt(doc.text, target.start).length}}`, "gm");
  // At the margin, a `*` bullet would open a headline.
  const item = `${linesOf(target).replaceAll(margin, "").replace(/^\*/, "-")}\n`;
  return relocate(memex.vault, item, file, to.file, { doc, start: target.start });
}

/** An entry that arrives with no headline, as a fact or as a note's head, goes on in whatever holds its words. */
function forwardsOf({ targets, source: { file }, parent, splices }: Arrival): Forward[] {
  const splice = splices.at(-1) ?? null;
  const arrived = scanOrg(splice?.text ?? "").headlines;
  const leaving = targets
    .filter(isEntry)
    .flatMap(({ source, headline }) =>
      [headline, ...descendants(headline)].map(({ start }) => ({ file: source.file, start })),
    );
  const holder = parent ? { file, splice: null, offset: parent.start } : { file, splice, offset: 0 };
  return leaving.map((from, at) => {
    const headline = arrived[arrived.length - leaving.length + at];
    return { from, to: headline ? { file, splice, offset: headline.start } : { ...holder, dissolved: true } };
  });
}

export function move(arrivals: readonly Arrival[]): Edit {
  const leaving = outermost(arrivals.flatMap(({ targets }) => targets));
  const isWithin = ({ source, splices, parent }: Arrival, { source: { file }, start, end }: Target): boolean =>
    source.file === file &&
    (splices.some((splice) => splice.start > start && splice.start < end) ||
      (parent !== null && parent.start >= start && parent.start < end));
  if (arrivals.some((arrival) => leaving.some((target) => isWithin(arrival, target)))) {
    throw new Problem("into-itself", "An entry cannot move into itself.", "Choose another place.");
  }
  return {
    changes: [...arrivals.map(({ source, splices }) => changeOf(source, splices)), ...cut(leaving)],
    forwards: arrivals.flatMap(forwardsOf),
  };
}
