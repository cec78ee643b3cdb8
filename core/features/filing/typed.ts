// Entries typed on a phone or in Emacs, and loose text above the first headline, become entries like any capture.
import { posix } from "node:path";
import { mediaKind } from "../../formats/media.ts";
import { folderProperty } from "../../formats/org/attachments.ts";
import { bodyLines, bodyText, drawers, entryText } from "../../formats/org/body.ts";
import { type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { formatEntry, stateLine } from "../../formats/org/format.ts";
import { toLf } from "../../formats/org/lines.ts";
import { PERSONAL_TAG } from "../../formats/org/privacy.ts";
import { inactiveStamp, parseTimestamp } from "../../formats/org/timestamp.ts";
import { addLogLines, setProperties } from "../../formats/splices/headline.ts";
import { insertEntries } from "../../formats/splices/insert.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { editEntry, releasedEntry } from "../../formats/splices/review.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { AWAITING, formatAwaited } from "../../notes/captures/awaiting.ts";
import { parseCaptureText, type ParsedCapture } from "../../notes/captures/syntax.ts";
import { CONTAINER, holdsCaptures, inboxEntries, splitStamp } from "../../notes/containers.ts";
import { fileableEntries, withPrivateTag } from "../../notes/inbox.ts";
import { attachedFiles } from "../../notes/links/attachments.ts";
import type { Memex } from "../../notes/memex.ts";
import { keywordOrPlain } from "../../notes/tasks/known-keywords.ts";
import { sha256 } from "../../vault/source.ts";

/** The entries that are not as capture writes them. One whose `:review:` tag was removed counts too. */
export function typedEntries(doc: OrgDocument): Set<Headline> {
  const seen = new Set<string | null>();
  const typed = fileableEntries(doc).filter((headline) => {
    const id = property(headline, "ID");
    const repeated = seen.has(id);
    seen.add(id);
    const lacks = ["ID", "CREATED", "AUTHOR"].some((key) => !property(headline, key));
    return repeated || lacks || property(headline, "REVIEW") !== null;
  });
  return new Set(typed);
}

/** Changes whenever something is typed into the inbox, but not when Memex adds or files a capture. Null for nothing. */
export function typedSignature(doc: OrgDocument): string | null {
  const entries = [...typedEntries(doc)].map(({ start, subtreeEnd }) => doc.text.slice(start, subtreeEnd).trim());
  const typed = [bodyText(doc, null), ...entries].filter(Boolean);
  return typed.length > 0 ? sha256(typed.join("\n")) : null;
}

/** A paragraph is an entry, but a list stays with the line that introduces it, and a block keeps all together. */
function looseNotes(text: string): string[] {
  if (/^[ \t]*(?:```|#\+begin_)/im.test(text)) return [text];
  return text.split(/\n(?:[ \t]*\n)+(?=[^\s|+-])/).filter(Boolean);
}

/** The recordings that org-attach gave an entry, which Memex has not seen before. A `DIR` may hold a whole collection. */
function newRecordings({ vault, settings }: Memex, inbox: OrgDocument, top: Headline): string[] {
  if (property(top, "AUTHOR") || folderProperty(top)) return [];
  const names = attachedFiles(vault, settings.layout.inbox, inbox, top).map((file) => posix.basename(file));
  return names.filter((name) => mediaKind(name) === "recording" && !name.includes("|"));
}

/** The entry gets an ID and an author, each of its headlines a `CREATED`, and each of its tasks a logbook. */
function completed(memex: Memex, inbox: OrgDocument, top: Headline, id: string): string {
  const now = memex.clock();
  const awaited = id === property(top, "ID") ? newRecordings(memex, inbox, top) : [];
  const own = { ID: id, AUTHOR: property(top, "AUTHOR") || memex.settings.user, [AWAITING]: formatAwaited(awaited) };
  const createdOf = (doc: OrgDocument, headline: Headline): string =>
    property(headline, "CREATED") || (splitStamp(entryText(doc, headline)).stamp ?? inactiveStamp(now));
  const stamp = (doc: OrgDocument, headline: Headline): Splice[] => {
    const { ID, ...rest } = headline.parent ? { ID: undefined } : own;
    return setProperties(doc, headline, { ID, CREATED: createdOf(doc, headline), ...rest });
  };
  const log = (doc: OrgDocument, headline: Headline): Splice[] => {
    if (headline.todo === null || drawers(doc, headline).some(({ name }) => name === "LOGBOOK")) return [];
    const when = parseTimestamp(createdOf(doc, headline))?.date ?? now;
    return [addLogLines(doc, headline, [stateLine(headline.todo, null, when)])];
  };
  return editEntry(
    releasedEntry(toLf(inbox.text.slice(top.start, top.subtreeEnd)), inbox.keywords),
    inbox.keywords,
    (doc) => doc.headlines.flatMap((headline) => stamp(doc, headline)),
    (doc) => doc.headlines.flatMap((headline) => log(doc, headline)),
  );
}

function looseEntry(memex: Memex, doc: OrgDocument, note: ParsedCapture, id: string): string {
  const now = memex.clock();
  const todo = note.todo && keywordOrPlain(memex.settings, doc, note.todo);
  const tags = memex.privacy.covers(doc, null) && !note.private ? [...note.tags, PERSONAL_TAG] : note.tags;
  const properties = { ID: id, CREATED: inactiveStamp(now), AUTHOR: memex.settings.user, PROJECT: note.project };
  const log = todo ? [stateLine(todo, null, now)] : [];
  return formatEntry({ ...note, level: 1, todo, tags, properties, log }, doc.keywords);
}

function planMetadata(memex: Memex, loose: string, notes: readonly ParsedCapture[], minted: Set<string>): Plan | null {
  const inbox = memex.vault.org(memex.settings.layout.inbox);
  const { doc } = inbox;
  const mint = (): string => {
    const id = memex.newId();
    minted.add(id);
    return id;
  };
  const splices: Splice[] = [];
  const takesLoose = notes.length > 0 && bodyText(doc, null) === loose;
  if (takesLoose) {
    const lines = bodyLines(doc, null);
    const own = lines.slice(lines.findIndex(({ text }) => text.trim() !== ""));
    const entries = notes.map((note) => looseEntry(memex, doc, note, mint())).join("");
    const last = own.at(-1)?.end === doc.preambleEnd ? own.pop() : undefined;
    for (const { start, end } of own) splices.push({ start, end, text: "" });
    splices.push(
      last
        ? { start: last.start, end: last.end, text: entries.replaceAll("\n", doc.eol) }
        : insertEntries(doc, doc.preambleEnd, entries),
    );
  }
  // A private tag in the loose text covers the whole file, and is about to move into an entry.
  const allPrivate = takesLoose && memex.privacy.hasPrivateTag(loose);
  const typed = typedEntries(doc);
  const seen = new Set<string>();
  const entries = inboxEntries(doc);
  for (const parent of new Set(entries.flatMap((entry) => entry.parent ?? []))) {
    if (holdsCaptures(doc, parent)) splices.push(...setProperties(doc, parent, { [CONTAINER]: "t" }));
  }
  for (const headline of entries) {
    const own = property(headline, "ID") ?? "";
    const repeated = seen.has(own);
    seen.add(own);
    if (!typed.has(headline) && !allPrivate) continue;
    let text = toLf(doc.text.slice(headline.start, headline.subtreeEnd));
    if (typed.has(headline)) text = completed(memex, doc, headline, own && !repeated ? own : mint());
    if (allPrivate) text = withPrivateTag(memex, text, doc.keywords);
    splices.push({ start: headline.start, end: headline.subtreeEnd, text: text.replaceAll("\n", doc.eol) });
  }
  if (splices.length === 0) return null;
  return { kind: "note", label: "note: prepare entries typed into the inbox", changes: [changeOf(inbox, splices)] };
}

/** Gives typed entries their missing metadata. Returns the IDs that it made up. */
export async function prepareTyped(memex: Memex): Promise<Set<string>> {
  const minted = new Set<string>();
  const { doc } = memex.vault.org(memex.settings.layout.inbox);
  if (typedSignature(doc) === null) return minted;
  const loose = bodyText(doc, null);
  const context = { keywords: memex.settings.keywords, privacy: memex.privacy, now: memex.clock() };
  const notes = await Promise.all(looseNotes(loose).map((text) => parseCaptureText(text, "note", context)));
  await memex.writer.apply(() => planMetadata(memex, loose, notes, minted));
  return minted;
}
