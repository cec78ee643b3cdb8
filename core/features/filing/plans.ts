// Plans that file one entry. What is added comes first and the inbox last, so a crash leaves a copy, never a loss.
import type { Filed } from "../../base/action.ts";
import { ancestors, findById, type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { isEncrypted } from "../../formats/org/encrypted.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { RECURRENCE_PROPERTY } from "../../formats/org/format.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { nameKey, plainTitle } from "../../formats/org/titles.ts";
import { setProperties, setTags } from "../../formats/splices/headline.ts";
import { insertEntries } from "../../formats/splices/insert.ts";
import { changeOf, combineChanges, type FileChange, type Plan } from "../../formats/splices/plan.ts";
import { editEntry, heldEntry, startTask } from "../../formats/splices/review.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { type Fact, factKey, formatFact, readFacts, readItem } from "../../notes/facts.ts";
import { wordingOf } from "../../notes/identity.ts";
import {
  archiveChange,
  archiveFile,
  detach,
  entryOf,
  type InboxEntry,
  locate,
  movedEntry,
  replaceEntry,
  takeOut,
  withPrivateTag,
} from "../../notes/inbox.ts";
import {
  addFacts,
  addSections,
  findSection,
  type NewSection,
  readSections,
  type Section,
} from "../../notes/knowledge.ts";
import { relocate } from "../../notes/links/relocate.ts";
import type { Memex } from "../../notes/memex.ts";
import { replaceFact } from "../../notes/replacing.ts";
import { readNote } from "../../notes/targets/target.ts";
import { placeTask } from "../../notes/tasks/place.ts";
import { journalSplice } from "./journal.ts";
import { findDuplicateEntry, duplicateFinder } from "./duplicates.ts";
import { joinList } from "./lists.ts";
import { markdownJournalSplice } from "./markdown-journal.ts";
import type { ListAddition, PlacedFact, FilingDecision } from "./decision.ts";

interface Placed {
  readonly asTask?: boolean;
  readonly label: string;
  readonly changes: readonly FileChange[];
  readonly movedTo: string | null;
  readonly rows: readonly Omit<Filed, "id" | "by">[];
}

const PERSONAL = "Personal";

function sectionOf(headline: Headline | null): string | null {
  return headline && plainTitle((ancestors(headline)[0] ?? headline).title);
}

function toTasks(memex: Memex, entry: InboxEntry, verdict: Extract<FilingDecision, { to: "tasks" }>): Placed {
  const { doc } = entry;
  const { lineEnd } = entry.headline;
  const dated = verdict.planning
    ? doc.text.slice(0, lineEnd) + verdict.planning + doc.eol + doc.text.slice(lineEnd)
    : doc.text;
  const later = verdict.recurrence && { [RECURRENCE_PROPERTY]: { markup: verdict.recurrence } };
  const repeated = later
    ? editEntry(dated, memex.settings.keywords, (own, top) => setProperties(own, top, later))
    : dated;
  const subtree = verdict.isNew ? startTask(repeated, memex.settings.keywords, memex.clock()) : doc.text;
  const { changes, file, section, private: hidden } = placeTask(memex, subtree, verdict.project);
  const label = hidden || entry.private ? "gtd: add a private task" : `gtd: add a task to ${section}`;
  return { asTask: true, label, changes, movedTo: file, rows: [{ file, section, text: entry.text, duplicate: false }] };
}

function toJournal(memex: Memex, entry: InboxEntry, verdict: Extract<FilingDecision, { to: "journal" }>): Placed {
  const { file } = verdict.log;
  const source = readNote(memex, file);
  const splice = (isOrgFile(file) ? journalSplice : markdownJournalSplice)(memex, entry, source, verdict);
  return {
    label: `note: add to the log of ${isoDay(entry.created)}`,
    changes: splice ? [changeOf(source, [splice])] : [],
    movedTo: file,
    rows: [{ file, section: null, text: entry.text, duplicate: !splice }],
  };
}

/** The user may have renamed it; then it is the private section that holds private captures. */
function personalSection(memex: Memex, doc: OrgDocument): Section | undefined {
  const tagged = ({ tags }: Headline): boolean => memex.privacy.hasPrivateTag(`:${tags.join(":")}:`);
  const sections = readSections(doc).filter(({ headline }) => tagged(headline) && !isEncrypted(doc, headline));
  return (
    sections.find(({ title }) => nameKey(title) === nameKey(PERSONAL)) ??
    sections.find(({ headline }) => headline.children.some((child) => tagged(child) && property(child, "ID")))
  );
}

/** Files an entry whole, under a section, or (for null) under the private one. */
function toSection(memex: Memex, entry: InboxEntry, title: string | null): Placed {
  const source = memex.vault.org(memex.settings.layout.knowledge);
  const { doc, file } = source;
  const wording = wordingOf(entry.doc, entry.headline);
  const twin = doc.headlines.find((other) => other.title === entry.headline.title && wordingOf(doc, other) === wording);
  if (twin) {
    const rows = [{ file, section: sectionOf(twin), text: entry.text, duplicate: true }];
    const changes = [archiveChange(memex, entry)];
    return { label: "note: archive a repeated note", changes, movedTo: archiveFile(memex, entry), rows };
  }
  const found = title === null ? personalSection(memex, doc) : findSection(memex, doc, title);
  const section = found?.title ?? title ?? PERSONAL;
  const entries = movedEntry(memex, entry, memex.settings.layout.inbox, source, (found?.headline.level ?? 1) + 1);
  const splice = found
    ? insertEntries(doc, found.headline.subtreeEnd, entries)
    : addSections(memex, doc, [{ title: section, tags: title === null ? [PERSONAL_TAG] : [], entries }]);
  const hidden = title === null || memex.privacy.covers(doc, found?.headline ?? null);
  return {
    label: hidden ? "note: file a private note" : `note: file under ${section}`,
    changes: [changeOf(source, [splice])],
    movedTo: file,
    rows: [{ file, section, text: entry.text, duplicate: false }],
  };
}

function toFacts(memex: Memex, entry: InboxEntry, facts: readonly PlacedFact[]): Placed {
  const source = memex.vault.org(memex.settings.layout.knowledge);
  const { doc, file } = source;
  const known = readFacts(doc);
  const findRepeat = duplicateFinder(known);
  const replacements = new Map<Fact, Splice>();
  const added = new Set<string>();
  const groups = new Map<string, { title: string; section: Section | undefined; items: string }>();
  const rows = facts.flatMap((fact): Placed["rows"] => {
    const item = relocate(memex.vault, formatFact(fact, entry.id), memex.settings.layout.inbox, file);
    const { text } = readItem(item);
    const key = factKey(text);
    const old = findRepeat(text);
    if (old) return [{ file, section: sectionOf(old.headline), text: old.text, duplicate: true }];
    if (added.has(key)) return [];
    added.add(key);
    const { replaces } = fact;
    const stale = known.find((other) => other.text === replaces?.text && other.source === replaces.source);
    if (stale && !replacements.has(stale) && !memex.privacy.covers(doc, stale.headline)) {
      replacements.set(stale, replaceFact(doc, stale, item, entry.created));
      return [{ file, section: sectionOf(stale.headline), text, duplicate: false, replaces: stale.text }];
    }
    const section = findSection(memex, doc, fact.section);
    const name = nameKey(fact.section) || fact.section;
    const group = groups.get(name) ?? { title: section?.title ?? fact.section, section, items: "" };
    groups.set(name, { ...group, items: group.items + item });
    return [{ file, section: group.title, text, duplicate: false, ...(fact.doubts && { doubts: fact.doubts }) }];
  });
  const splices = [...replacements.values()];
  const fresh: NewSection[] = [];
  const named: string[] = [];
  for (const { title, section, items } of groups.values()) {
    if (section) splices.push(addFacts(doc, section.headline, items));
    else fresh.push({ title, items });
    if (!memex.privacy.covers(doc, section?.headline ?? null)) named.push(title);
  }
  if (fresh.length > 0) splices.push(addSections(memex, doc, fresh));
  const label = named.length > 0 ? `note: file under ${named.slice(0, 3).join(", ")}` : "note: file a note";
  return {
    label: groups.size > 0 ? label : `note: ${replacements.size > 0 ? "replace a fact" : "archive a repeated note"}`,
    changes: [...(splices.length > 0 ? [changeOf(source, splices)] : []), archiveChange(memex, entry)],
    movedTo: archiveFile(memex, entry),
    rows,
  };
}

/** Null if the list has gone. The label does not name it, as it may be private. */
function toList(memex: Memex, entry: InboxEntry, addition: ListAddition): Placed | null {
  const source = memex.vault.org(addition.file);
  const edit = joinList(source.doc, entry, addition);
  if (!edit) return null;
  const { title, text, splices, isEntry } = edit;
  const duplicate = splices.length === 0;
  return {
    label: duplicate ? "note: archive a repeated note" : "note: add to a list",
    changes: [...(duplicate ? [] : [changeOf(source, splices)]), ...(isEntry ? [] : [archiveChange(memex, entry)])],
    movedTo: isEntry ? source.file : archiveFile(memex, entry),
    rows: [{ file: source.file, section: title, text, duplicate }],
  };
}

function planOf(entry: InboxEntry, id: string, placed: Placed, last: FileChange, by: string | null): Plan {
  const filed = placed.rows.map((row) => ({ id, ...row, by }));
  const { asTask = false, label, movedTo } = placed;
  const words = filed.flatMap(({ text, replaces }) => [
    text.slice(0, 2000),
    ...(replaces ? [`Replaces: ${replaces}`] : []),
  ]);
  const changes = combineChanges([...placed.changes, last]);
  return { kind: "filing", label, changes, words, capture: id, entry: entry.doc.text, movedTo, filed, asTask };
}

/** Null if the entry has changed or gone since it was read. */
export function planFiling(
  memex: Memex,
  read: InboxEntry,
  verdict: FilingDecision,
  homes: readonly string[],
): Plan | null {
  const located = locate(memex, read);
  if (!located) return null;
  if (verdict.to === "review") {
    const { inbox, headline } = located;
    const hold = { reason: verdict.reason, user: memex.settings.user, now: memex.clock() };
    const text = heldEntry(detach(inbox.doc, headline), inbox.doc.keywords, hold);
    const changes = [changeOf(inbox, [replaceEntry(inbox.doc, headline, text)])];
    return {
      kind: "hold",
      label: "note: hold for review",
      changes,
      words: [read.text.slice(0, 2000)],
      capture: read.id,
    };
  }
  // An entry that was filed once, and has come back with other words, must not share its ID with its old self.
  const taken = homes.some(
    (file) => memex.vault.read(file).text.includes(read.id) && findById(memex.vault.org(file).doc, read.id),
  );
  const { text, keywords } = read.doc;
  const renamed = (): string => editEntry(text, keywords, (doc, top) => setProperties(doc, top, { ID: memex.newId() }));
  const own = taken ? entryOf(memex, renamed(), keywords) : read;
  const entry = verdict.private ? entryOf(memex, withPrivateTag(memex, own.doc.text, keywords), keywords) : own;
  const placed =
    verdict.to === "tasks"
      ? toTasks(memex, entry, verdict)
      : verdict.to === "journal"
        ? toJournal(memex, entry, verdict)
        : verdict.to === "facts"
          ? toFacts(memex, entry, verdict.facts)
          : verdict.to === "list"
            ? toList(memex, entry, verdict)
            : toSection(memex, entry, verdict.to === "section" ? verdict.section : null);
  if (!placed) return null;
  return planOf(entry, entry.id, placed, takeOut(located), verdict.by ?? null);
}

/** Makes private an entry that has to stay in the inbox. Null if it has changed. */
export function planHiding(memex: Memex, entry: InboxEntry): Plan | null {
  const located = locate(memex, entry);
  if (!located) return null;
  const { inbox, headline } = located;
  const splice = setTags(inbox.doc, headline, [...headline.tags, PERSONAL_TAG]);
  return { kind: "edit", label: "note: make a waiting entry private", changes: [changeOf(inbox, [splice])] };
}

/** Where an entry has been filed already with the same text, as rows; null if nowhere in `homes`. */
export function filedBefore(
  memex: Memex,
  entry: InboxEntry,
  homes: readonly string[],
  typed: boolean,
): Placed["rows"] | null {
  const { knowledge } = memex.settings.layout;
  for (const file of homes) {
    if (!typed && !memex.vault.read(file).text.includes(entry.id)) continue;
    const twin = findDuplicateEntry(memex.vault.org(file).doc, entry, typed);
    if (!twin) continue;
    const whole = { file, section: twin.parent && plainTitle(twin.parent.title), text: entry.text, duplicate: true };
    if (file !== archiveFile(memex, entry)) return [whole];
    const id = property(twin, "ID");
    const facts = readFacts(memex.vault.org(knowledge).doc).filter(({ source }) => source === id);
    const rows = facts.map(({ text, headline }) => ({ ...whole, file: knowledge, section: sectionOf(headline), text }));
    // A note that is typed anew after its facts were forgotten is wanted again.
    if (rows.length > 0 || id === entry.id) return rows.length > 0 ? rows : [whole];
  }
  return null;
}

/** Takes out of the inbox an entry that is filed already. Null if it is not, or has changed. */
export function planDuplicateRemoval(
  memex: Memex,
  entry: InboxEntry,
  homes: readonly string[],
  typed: boolean,
): Plan | null {
  const rows = filedBefore(memex, entry, homes, typed);
  const located = rows && locate(memex, entry);
  if (!rows || !located) return null;
  const placed = { label: "note: clear an entry that was filed already", changes: [], movedTo: null, rows };
  return planOf(entry, entry.id, placed, takeOut(located), null);
}
