// Moves facts or an entry to a section of the knowledge document, which is created if it is new.
import { property } from "../../formats/org/document.ts";
import { formatEntry, trimLines } from "../../formats/org/format.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { BULLET } from "../../formats/org/items.ts";
import { toLf } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { readReplaced } from "../../formats/org/replaced.ts";
import { needsReview } from "../../formats/org/standing.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { setKeyword, setTags } from "../../formats/splices/headline.ts";
import { insertEntries, subtreeText } from "../../formats/splices/insert.ts";
import type { FileChange } from "../../formats/splices/plan.ts";
import { editEntry, releasedEntry, REVIEW_TAG } from "../../formats/splices/review.ts";
import type { OrgSource } from "../../vault/source.ts";
import { formatFact } from "../facts.ts";
import { archiveChange, entryOf, isStructured } from "../inbox.ts";
import { addFacts, addSections, findSection } from "../knowledge.ts";
import type { Targets } from "../targets/resolve.ts";
import { type EntryTarget, isEntry, linesOf, type Target } from "../targets/target.ts";
import { type Context, isPrivate } from "./context.ts";
import type { Edit } from "./draft.ts";
import { liftEntry, liftFact, move } from "./move.ts";

export interface SectionMove extends Edit {
  /** The lines that arrive, and the section's title. */
  readonly after: string;
  readonly section: string;
}

interface Cargo {
  readonly items?: string;
  readonly entries?: string;
  readonly archived?: FileChange;
}

/** A fact that was replaced belongs to the one above it: alone, it would be neither current nor replaced by anything. */
export function isMovable(target: Target): boolean {
  if (!isOrgFile(target.source.file)) return false;
  return isEntry(target) || (target.kind === "fact" && !readReplaced(linesOf(target).replace(BULLET, "")).replaced);
}

/** `liftEntry`, for an entry that the user has now decided about: Memex no longer holds it for review. */
export function liftReleased(context: Context, target: EntryTarget, to: OrgSource): string {
  const { keywords } = target.source.doc;
  const isHeld = needsReview(target.headline) && property(target.headline, "REVIEW") !== null;
  return editEntry(releasedEntry(liftEntry(context, target, to), keywords), keywords, (doc, top) =>
    isHeld
      ? setTags(
          doc,
          top,
          top.tags.filter((tag) => tag !== REVIEW_TAG),
        )
      : [],
  );
}

/** A plain task or capture becomes a fact, and its entry goes to the archive for the fact to link to. */
function entryCargo(context: Context, target: EntryTarget, home: OrgSource): Cargo {
  const { memex } = context;
  const { source, headline } = target;
  const { keywords } = source.doc;
  const text = editEntry(liftReleased(context, target, home), keywords, (doc, top) => setKeyword(doc, top, null));
  const entry = entryOf(memex, text, keywords);
  const isCapture =
    headline.todo !== null || property(headline, "AUTHOR") !== null || source.file === memex.settings.layout.inbox;
  const isPlain =
    entry.id && !entry.private && !headline.planning && !isStructured(entry, true) && !entry.text.includes("[source]]");
  if (!isCapture || !isPlain || source.file === home.file)
    return { entries: subtreeText(entry.doc, entry.headline, 2) };
  return { items: formatFact({ text: entry.text }, entry.id), archived: archiveChange(memex, entry, home.file) };
}

/** A private tag among a section's facts would hide all of them, so private facts get an entry to themselves. */
function factCargo(context: Context, targets: Targets, home: OrgSource, isSheltered: boolean): Cargo {
  const items = targets.map((target) => liftFact(context, target, home)).join("");
  if (isSheltered || !targets.some((target) => isPrivate(context, target))) return { items };
  const properties = { CREATED: inactiveStamp(context.memex.clock()) };
  const entry = { level: 2, title: "Personal", tags: [PERSONAL_TAG], properties, markup: items };
  return { entries: formatEntry(entry, home.doc.keywords) };
}

/** The targets must be movable. Null if they are in that section already, or are that section. */
export function moveToSection(context: Context, targets: Targets, title: string): SectionMove | null {
  const { memex, outside } = context;
  const [first] = targets;
  const { knowledge } = memex.settings.layout;
  const home = first.source.file === knowledge ? first.source : memex.vault.org(knowledge);
  const named = findSection(memex, home.doc, title);
  const section = named && outside && memex.privacy.covers(home.doc, named.headline) ? undefined : named;
  const parent = section?.headline ?? null;
  const isThere = (target: Target): boolean =>
    parent !== null && (target.headline === parent || (isEntry(target) && target.headline.parent === parent));
  const [moving, ...more] = targets.filter((target) => !isThere(target));
  if (!moving) return null;
  const isSheltered = parent ? memex.privacy.covers(home.doc, parent) : memex.privacy.hasPrivateTag(title);
  const { items, entries, archived } = isEntry(moving)
    ? entryCargo(context, moving, home)
    : factCargo(context, [moving, ...more], home, isSheltered);
  const splice = !parent
    ? addSections(memex, home.doc, [{ title, items, entries }])
    : items
      ? addFacts(home.doc, parent, items)
      : insertEntries(home.doc, parent.subtreeEnd, entries ?? "");
  const { changes, forwards = [] } = move([{ targets: [moving, ...more], source: home, parent, splices: [splice] }]);
  return {
    changes: archived ? changes.toSpliced(1, 0, archived) : changes,
    forwards,
    after: trimLines(toLf(splice.text)),
    section: section?.title ?? title,
  };
}
