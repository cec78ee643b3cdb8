// The inbox's entries, as filing reads them and takes them out.
import { posix } from "node:path";
import { ATTACH_TAG } from "../formats/org/attachments.ts";
import { linesOutside, rawBlocks } from "../formats/org/blocks.ts";
import { drawers, entryText } from "../formats/org/body.ts";
import { type Headline, type OrgDocument, property } from "../formats/org/document.ts";
import type { Keywords } from "../formats/org/keywords.ts";
import { type Line, linesIn, toLf } from "../formats/org/lines.ts";
import { PERSONAL_TAG } from "../formats/org/privacy.ts";
import { scanOrg } from "../formats/org/scan.ts";
import { needsReview } from "../formats/org/standing.ts";
import { isoDay, parseTimestamp } from "../formats/org/timestamp.ts";
import { setProperties, setTags } from "../formats/splices/headline.ts";
import { appendEntries, subtreeText } from "../formats/splices/insert.ts";
import { changeOf, type FileChange } from "../formats/splices/plan.ts";
import { editEntry } from "../formats/splices/review.ts";
import { applySplices, type Splice } from "../formats/splices/splice.ts";
import type { OrgSource } from "../vault/source.ts";
import { awaitedFiles } from "./captures/awaiting.ts";
import { inboxEntries, inheritance, splitStamp } from "./containers.ts";
import { guard, type Guarded, reveal } from "./guarded.ts";
import { linkedFileHeader, NOT_A_ROAM_NODE } from "./headers.ts";
import { type Origin, relocate } from "./links/relocate.ts";
import type { Memex } from "./memex.ts";

/** One subtree, cut loose from the inbox. */
export interface InboxEntry {
  readonly id: string;
  /** The subtree alone, at level 1 with LF endings, read with the inbox's keywords. */
  readonly doc: OrgDocument;
  readonly headline: Headline;
  /** Its title and body, as they were typed, less a capture template's time stamp. */
  readonly text: string;
  readonly created: Date;
  /** Something in it is private. Its headline then carries a private tag. */
  readonly private: boolean;
}

const FILE_KEYWORD =
  /^[ \t]*#\+(?:TODO|SEQ_TODO|TYP_TODO|FILETAGS|TITLE|STARTUP|TAGS|PRIORITIES|ARCHIVE|PROPERTY|LINK|CATEGORY|SETUPFILE):/i;

function isActive(entry: Headline): boolean {
  return !needsReview(entry) && !entry.commented;
}

function isAwaiting(entry: Headline): boolean {
  return awaitedFiles(entry).length > 0 && Boolean(property(entry, "ID"));
}

/** The entries that are there to be filed. */
export function fileableEntries(doc: OrgDocument): Headline[] {
  return inboxEntries(doc).filter((entry) => isActive(entry) && !isAwaiting(entry));
}

/** Those that will be, once their recordings or pictures have been read. */
export function awaitingEntries(doc: OrgDocument): Headline[] {
  return inboxEntries(doc).filter((entry) => isActive(entry) && isAwaiting(entry));
}

/** Lines inside a subtree that belong to the file: its keywords, and Emacs's local variables. */
function fileLines(doc: OrgDocument, headline: Headline): Line[] {
  const lines = [...linesIn(doc.text, headline.lineEnd, headline.subtreeEnd)];
  let variables = false;
  return linesOutside(lines, rawBlocks(lines)).filter(({ text }) => {
    variables = text.startsWith("# ") && (variables || /^# +Local Variables:/i.test(text));
    return variables || FILE_KEYWORD.test(text);
  });
}

/** Gives a subtree a private tag of its own, so that it stays private wherever it goes. */
export function withPrivateTag(memex: Memex, subtree: string, keywords: Keywords): string {
  return editEntry(subtree, keywords, (doc, headline) =>
    memex.privacy.hasPrivateTag(`:${headline.tags.join(":")}:`)
      ? []
      : setTags(doc, headline, [...headline.tags, PERSONAL_TAG]),
  );
}

/** A subtree at level 1, less the lines that belong to its file, and ending in one blank line if it has a body. */
export function detach(doc: OrgDocument, headline: Headline): string {
  const staying = new Set(fileLines(doc, headline).map(({ text }) => text));
  const lines = subtreeText(doc, headline, 1).split("\n");
  const text = lines.filter((line) => !staying.has(line)).join("\n");
  return `${text.slice(0, text.indexOf("\n", text.trimEnd().length))}\n\n`;
}

export function entryOf(memex: Memex, subtree: string, keywords: Keywords): InboxEntry {
  const doc = scanOrg(subtree, keywords);
  const [headline] = doc.headlines;
  if (!headline) throw new RangeError("An entry must start with a headline.");
  return {
    id: property(headline, "ID") ?? "",
    doc,
    headline,
    text: splitStamp(entryText(doc, headline)).text,
    created: parseTimestamp(property(headline, "CREATED") ?? "")?.date ?? memex.clock(),
    private: memex.privacy.hasPrivateTag(subtree),
  };
}

export function readEntry(memex: Memex, inbox: OrgDocument, headline: Headline): Guarded<InboxEntry> {
  const { tags, category } = inheritance(inbox, headline);
  const subtree = editEntry(
    detach(inbox, headline),
    inbox.keywords,
    ...(tags.length > 0
      ? [(doc: OrgDocument, top: Headline): Splice => setTags(doc, top, [...tags, ...top.tags])]
      : []),
    ...(category
      ? [(doc: OrgDocument, top: Headline): Splice[] => setProperties(doc, top, { CATEGORY: category })]
      : []),
  );
  const hidden = memex.privacy.touches(inbox, headline);
  return guard(entryOf(memex, hidden ? withPrivateTag(memex, subtree, inbox.keywords) : subtree, inbox.keywords));
}

export interface Located {
  readonly inbox: OrgSource;
  readonly headline: Headline;
}

/** Finds an entry in the inbox as it is now; null if it has gone, or has changed since it was read. */
export function locate(memex: Memex, entry: InboxEntry): Located | null {
  const inbox = memex.vault.org(memex.settings.layout.inbox);
  const headline = fileableEntries(inbox.doc).find((each) => property(each, "ID") === entry.id);
  return headline && reveal(readEntry(memex, inbox.doc, headline)).doc.text === entry.doc.text
    ? { inbox, headline }
    : null;
}

/** Replaces a subtree with another, which takes its level, or with nothing. The lines that belong to the file stay. */
export function replaceEntry(doc: OrgDocument, headline: Headline, text: string): Splice {
  const staying = fileLines(doc, headline).map((line) => `${line.text}\n`);
  const other = scanOrg(text);
  const [top] = other.headlines;
  const written =
    (top && top.level !== headline.level ? subtreeText(other, top, headline.level) : toLf(text)) + staying.join("");
  return { start: headline.start, end: headline.subtreeEnd, text: written.replaceAll("\n", doc.eol) };
}

export function takeOut({ inbox, headline }: Located): FileChange {
  return changeOf(inbox, [replaceEntry(inbox.doc, headline, "")]);
}

const STRUCTURE = /^[ \t]*(?:(?:[-+*]|\d{1,9}[.)])[ \t]+\[[ xX-]\]|\|.*\||#\+begin_|```|~~~|: )/im;

/** Children, checkboxes, tables, blocks, clocks and attachments would not survive being made into facts. */
export function isStructured({ doc, headline, text }: InboxEntry, butForLog = false): boolean {
  const attached =
    headline.tags.includes(ATTACH_TAG) || text.includes("[[attachment:") || property(headline, "DIR") !== null;
  const kept =
    drawers(doc, headline).some(({ name }) => !butForLog || name !== "LOGBOOK") || /^[ \t]*CLOCK: /m.test(doc.text);
  return headline.children.length > 0 || attached || kept || STRUCTURE.test(text);
}

export function archiveFile(memex: Memex, entry: InboxEntry): string {
  return posix.join(memex.settings.layout.archive, `${isoDay(entry.created).slice(0, 7)}.org`);
}

/** An entry's text for another file, where the first word of a plain title may happen to be a keyword. */
export function movedEntry(
  memex: Memex,
  { doc, headline }: Pick<InboxEntry, "doc" | "headline">,
  from: string,
  to: OrgSource,
  level: number,
  origin?: Origin,
): string {
  const text = relocate(memex.vault, subtreeText(doc, headline, level), from, to.file, origin);
  const misread = scanOrg(text, to.doc.keywords).headlines.filter(({ todo }, at) => todo && !doc.headlines[at]?.todo);
  return applySplices(
    text,
    misread.map(({ todoStart }) => ({ start: todoStart, end: todoStart, text: "\u200B" })),
  );
}

/** Adds an entry that was in the file `from` to the archive of its month. */
export function archiveChange(memex: Memex, entry: InboxEntry, from = memex.settings.layout.inbox): FileChange {
  const source = memex.vault.org(archiveFile(memex, entry));
  const header = linkedFileHeader(memex, `Archive ${isoDay(entry.created).slice(0, 7)}`, NOT_A_ROAM_NODE);
  const text = editEntry(movedEntry(memex, entry, from, source, 1), source.doc.keywords, (doc) =>
    doc.headlines.flatMap((headline) =>
      property(headline, "ID") ? setProperties(doc, headline, NOT_A_ROAM_NODE) : [],
    ),
  );
  return changeOf(source, [appendEntries(source.doc, text, header)]);
}
