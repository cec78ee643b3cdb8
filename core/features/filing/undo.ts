import type { Action } from "../../base/action.ts";
import { Problem } from "../../base/problem.ts";
import { findById, type Headline, type OrgDocument } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { itemsUnder } from "../../formats/org/items.ts";
import { toLf } from "../../formats/org/lines.ts";
import { readReplaced } from "../../formats/org/replaced.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { setProperties, setTags } from "../../formats/splices/headline.ts";
import { appendEntries } from "../../formats/splices/insert.ts";
import { changeOf, combineChanges, type FileChange, type UndoPlan } from "../../formats/splices/plan.ts";
import { editEntry, heldEntry, releasedEntry, REVIEW_ADVICE } from "../../formats/splices/review.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import { type Fact, readFacts, readItem } from "../../notes/facts.ts";
import { taskFileHeader } from "../../notes/headers.ts";
import { detach, entryOf, replaceEntry, withPrivateTag } from "../../notes/inbox.ts";
import { isJournalTag, JOURNAL_TAG } from "../../formats/journal/journal-tag.ts";
import { relocate } from "../../notes/links/relocate.ts";
import type { Memex } from "../../notes/memex.ts";
import { removeFact } from "../../notes/replacing.ts";
import { type OrgSource, sha256 } from "../../vault/source.ts";
import { withBoxCookies } from "./lists.ts";
import { takeMarkdownItem } from "./markdown-journal.ts";

const REASON = `Its filing was undone. ${REVIEW_ADVICE.undone.text}`;

/** The REVIEW property of an entry whose hold was undone. */
export const HOLD_UNDONE_REASON = "It stays here until you remove the review tag.";

function addedBy(action: Action, file: string): string {
  const hunks = action.files.filter((written) => written.file === file).flatMap((written) => written.hunks);
  return toLf(hunks.map(({ added }) => added).join(""));
}

/** Removes spans. A heading that the action made goes too, if they leave nothing under it. */
function removals(doc: OrgDocument, added: string, parts: readonly (readonly [Splice, Headline | null])[]): Splice[] {
  return [...new Set(parts.map(([, parent]) => parent))].flatMap((parent) => {
    const splices = parts.filter(([, owner]) => owner === parent).map(([splice]) => splice);
    let gone = splices;
    for (let above = parent; above; above = above.parent) {
      if (!`\n${added}`.includes(`\n${toLf(doc.text.slice(above.start, above.metaEnd))}`)) break;
      if (applySplices(doc.text.slice(0, above.subtreeEnd), gone).slice(above.metaEnd).trim()) break;
      gone = [{ start: above.start, end: above.subtreeEnd, text: "" }];
    }
    return gone;
  });
}

/** A file that the action created, and that nobody has touched since, goes again. */
function changeFor(action: Action, source: OrgSource, splices: readonly Splice[]): FileChange {
  const written = action.files.find(({ file }) => file === source.file);
  const remove = written?.before === null && written.after === sha256(source.text);
  return { ...changeOf(source, splices), remove };
}

/** Facts that the user has reworded since are theirs now, and stay. */
function takeFacts(memex: Memex, action: Action<"filing">): FileChange[] {
  const files = new Set(
    action.filed.filter((row) => !row.duplicate && row.file !== action.movedTo).map((row) => row.file),
  );
  const plain = (text: string): string => text.replaceAll(/\s+/g, " ");
  const written = new Set(action.filed.map(({ text }) => plain(text)));
  return [...files].map((file) => {
    const source = memex.vault.org(file);
    const isOurs = (fact: Pick<Fact, "text" | "source">): boolean =>
      fact.source === action.capture && written.has(plain(fact.text));
    const parts = readFacts(source.doc).flatMap((fact) => {
      // It may have been replaced in its turn.
      const replaced = fact.earlier.filter(({ start, end }) => {
        const item = readItem(source.text.slice(start, end));
        return isOurs({ ...item, text: readReplaced(item.text).words });
      });
      const splices = isOurs(fact) ? [removeFact(source.doc, fact)] : replaced.map((span) => ({ ...span, text: "" }));
      return splices.map((splice) => [splice, fact.headline] as const);
    });
    const added = addedBy(action, file);
    // What joined a list under another item has no source link.
    const joined = (parts.length > 0 ? [] : [null, ...source.doc.headlines]).flatMap((headline) =>
      itemsUnder(source.doc, headline).flatMap(({ start, end, parent }) => {
        const lines = toLf(source.text.slice(start, end));
        const isAdded = parent && added.includes(lines) && written.has(plain(readItem(lines).text));
        return isAdded ? [[{ start, end, text: "" }, headline] as const] : [];
      }),
    );
    const splices = removals(source.doc, added, [...parts, ...joined.slice(-1)]);
    return changeOf(source, splices.length === 1 ? withBoxCookies(source.doc, splices[0]!) : splices);
  });
}

/** Takes the entry from where it went. If it has been edited there, it comes back with those edits. */
function takeEntry(memex: Memex, action: Action<"filing">, file: string): [string, FileChange[]] {
  if (!isOrgFile(file)) {
    const isPrivate = memex.privacy.hasPrivateTag(memex.vault.read(file).text);
    const text = isPrivate ? withPrivateTag(memex, action.entry, memex.settings.keywords) : action.entry;
    return [text, takeMarkdownItem(memex, action, file)];
  }
  const source = memex.vault.org(file);
  const { doc } = source;
  const headline = findById(doc, action.capture);
  if (!headline) {
    // The archive is only a record: the action log has the same words.
    if (!action.filed.some((row) => row.file === file)) return [action.entry, []];
    throw new Problem("moved", `The entry is no longer in ${file}.`, "It was moved or deleted; change it by hand.");
  }
  const added = addedBy(action, file);
  let text = action.entry;
  if (!added.includes(toLf(doc.text.slice(headline.start, headline.subtreeEnd)).trimEnd() + "\n\n")) {
    const journal = entryOf(memex, text, doc.keywords).headline.tags.some(isJournalTag) ? [JOURNAL_TAG] : [];
    text = editEntry(
      relocate(memex.vault, detach(doc, headline), file, memex.settings.layout.inbox),
      doc.keywords,
      (own, top) => setTags(own, top, [...top.tags, ...journal]),
    );
  }
  if (memex.privacy.covers(doc, headline)) text = withPrivateTag(memex, text, doc.keywords);
  const splices = removals(doc, added, [[replaceEntry(doc, headline, ""), headline.parent]]);
  const parentStays = splices[0]?.start === headline.start;
  return [text, [changeFor(action, source, parentStays ? withCookies(doc, splices, [headline.parent]) : splices)]];
}

/** The entry stops being the user's task. It keeps the tag, so that it is not held again. */
export function planUndoHold(memex: Memex, action: Action<"hold">): UndoPlan {
  const inbox = memex.vault.org(memex.settings.layout.inbox);
  const headline = findById(inbox.doc, action.capture);
  if (!headline) throw new Problem("moved", "The entry is no longer in the inbox.", "There is nothing left to undo.");
  const { keywords } = inbox.doc;
  const text = editEntry(releasedEntry(detach(inbox.doc, headline), keywords), keywords, (doc, top) =>
    setProperties(doc, top, { REVIEW: HOLD_UNDONE_REASON }),
  );
  return { label: `undo: ${action.label}`, changes: [changeOf(inbox, [replaceEntry(inbox.doc, headline, text)])] };
}

/** Takes out what an action filed, and returns its capture to the inbox for review. */
export function planUndoFiling(memex: Memex, action: Action<"filing">): UndoPlan {
  const label = `undo: ${action.label}`;
  const inbox = memex.vault.org(memex.settings.layout.inbox);
  const { keywords } = inbox.doc;
  // A second copy that was cleared away comes back as an entry of its own, since the first keeps the ID.
  const [text, taken] =
    action.movedTo === null
      ? [editEntry(action.entry, keywords, (doc, top) => setProperties(doc, top, { ID: memex.newId() })), []]
      : takeEntry(memex, action, action.movedTo);
  const held = heldEntry(text, keywords, { reason: REASON, user: memex.settings.user, now: memex.clock() });
  // After a crash half way, the entry is back already.
  const back = action.movedTo !== null && findById(inbox.doc, action.capture) !== null;
  const restored = back ? [] : [changeOf(inbox, [appendEntries(inbox.doc, held, taskFileHeader(memex, "Inbox"))])];
  const changes = combineChanges([...restored, ...taken, ...takeFacts(memex, action)]);
  return { label, changes };
}
