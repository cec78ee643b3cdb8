// Reads a daily log, in Org, Markdown or plain text, as the entries that are distilled one by one.
import { isOneFile } from "../formats/journal/journal-name.ts";
import { dayAbove, inJournal, dayProperty, treeKey } from "../formats/journal/journal.ts";
import { logDay, logDays } from "../formats/journal/log-day.ts";
import { headingText, markdownLines } from "../formats/markdown/lines.ts";
import { linesOutside, rawBlocks } from "../formats/org/blocks.ts";
import { bodyLines, bodyText, entryText } from "../formats/org/body.ts";
import { escapeInline, unescapeOrg } from "../formats/org/defuse.ts";
import { ancestors, type Headline, type OrgDocument, property } from "../formats/org/document.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import type { Line } from "../formats/org/lines.ts";
import { withoutLinks } from "../formats/org/links.ts";
import { isHeld } from "../formats/org/standing.ts";
import { ANY_STAMP, dayIn } from "../formats/org/timestamp.ts";
import { ENCRYPTED_ENDINGS, type Listing, plainName } from "../vault/listing.ts";
import { isInside } from "../vault/paths.ts";
import type { OrgSource, Source } from "../vault/source.ts";
import { isGenerated } from "./generated-notes.ts";
import { logEntryHash, normaliseText } from "./identity.ts";
import type { Memex } from "./memex.ts";

export interface LogEntry {
  readonly file: string;
  readonly line: number;
  /** What the ledger knows it by. */
  readonly hash: string;
  readonly title: string;
  /** The titles of the Org headlines that it stands under, and its tags, theirs included. */
  readonly above: readonly string[];
  readonly tags: readonly string[];
  /** Unbroken stretches of what the user wrote, the title first, without code. A quote never leaves one. */
  readonly blocks: readonly string[];
  /** `2026-04-13`; null when neither the log's name nor the entry tells. */
  readonly day: string | null;
  /** Its own ID, or else its file's. */
  readonly id: string | null;
  /** What follows `::` in a file link to it; empty for the top of the file. */
  readonly anchor: string;
}

const ORG_MARKUP = /^[ \t]*(?:#\+|\||: |# )/;

function stretches(lines: readonly Line[]): string[] {
  const found: string[][] = [];
  for (const [index, line] of lines.entries()) {
    if (lines[index - 1]?.end === line.start) found.at(-1)?.push(line.text);
    else found.push([line.text]);
  }
  return found.map((stretch) => unescapeOrg(stretch.join("\n")));
}

function orgProse(doc: OrgDocument, headline: Headline | null): string[] {
  const lines = bodyLines(doc, headline);
  return stretches(linesOutside(lines, rawBlocks(lines)).filter((line) => !ORG_MARKUP.test(line.text)));
}

/** Emacs finds a headline by its title, unless another has the same one or it holds link syntax or a cookie. */
function orgAnchor(headline: Headline, titles: ReadonlyMap<string, number>): string {
  const { title } = headline;
  const findable = /^[^[\]\\%]{1,200}$/.test(title) && !title.includes("::") && escapeInline(title) === title;
  return findable && titles.get(normaliseText(title).toLowerCase()) === 1 ? `*${title}` : String(headline.line);
}

function orgEntries({ privacy, settings }: Memex, { file, doc }: OrgSource): LogEntry[] {
  // Where notes and logs share a folder, a note must not be distilled in its turn.
  if (privacy.covers(doc, null) || isGenerated(doc, settings)) return [];
  const fileId = property(doc, "ID") || null;
  const titles = new Map<string, number>();
  for (const { title } of doc.headlines) {
    const key = normaliseText(title).toLowerCase();
    titles.set(key, (titles.get(key) ?? 0) + 1);
  }
  const entries: LogEntry[] = [];
  const days = logDays(settings.layout, { file, doc });
  const lead = bodyText(doc, null);
  if (lead) {
    const [hash, blocks, day] = [logEntryHash(file, "", lead), orgProse(doc, null), days.get(null) ?? dayIn(doc.title)];
    entries.push({ file, line: 1, hash, title: "", above: [], tags: [], blocks, day, id: fileId, anchor: "" });
  }
  for (const headline of doc.headlines) {
    const outline = [headline, ...ancestors(headline).reverse()];
    if (privacy.covers(doc, headline) || isHeld(headline)) continue;
    const [title, body] = [unescapeOrg(headline.title), bodyText(doc, headline)];
    if (!body && (!title || treeKey(headline) || dayProperty(headline))) continue;
    const titleRepeatsBody = entryText(doc, headline) === body;
    entries.push({
      file,
      line: headline.line,
      hash: logEntryHash(file, title, body),
      title,
      above: outline.slice(1).map((above) => unescapeOrg(above.title)),
      tags: outline.flatMap(({ tags }) => tags),
      blocks: [...(titleRepeatsBody ? [] : [title]), ...orgProse(doc, headline)],
      day:
        dayAbove(headline) ??
        [...outline, null].map((above) => days.get(above)).find(Boolean) ??
        dayIn(property(headline, "CREATED"), ...outline.map((above) => above.title), doc.title),
      id: property(headline, "ID") || fileId,
      anchor: orgAnchor(headline, titles),
    });
  }
  return entries;
}

function plainEntries({ privacy, settings }: Memex, { file, text }: Source): LogEntry[] {
  if (privacy.hasPrivateTag(text)) return [];
  const sections = [{ line: 1, title: "", all: [] as string[], prose: [] as Line[] }];
  for (const line of markdownLines(text, !/\.txt$/i.test(file))) {
    if (line.role === "heading") sections.push({ line: line.number, title: headingText(line), all: [], prose: [] });
    else if (line.role !== "matter") sections.at(-1)?.all.push(line.text);
    if (line.role === "text" && !/^[ \t]*\|/.test(line.text)) sections.at(-1)?.prose.push(line);
  }
  return sections
    .filter(({ title, all }) => title || all.some((line) => line.trim()))
    .map(({ line, title, all, prose }) => ({
      file,
      line,
      hash: logEntryHash(file, title, all.join("")),
      title,
      above: [],
      tags: [],
      blocks: [...(title ? [title] : []), ...stretches(prose)],
      day: logDay(settings.layout, file) ?? dayIn(title),
      id: null,
      anchor: line > 1 ? String(line) : "",
    }));
}

/** A log's entries as they are now. Private ones, and those held for review, are not among them. */
export function readLog(memex: Memex, file: string): LogEntry[] {
  return isOrgFile(file) ? orgEntries(memex, memex.vault.org(file)) : plainEntries(memex, memex.vault.read(file));
}

/** The same for another text of a log. */
export function parseLog(memex: Memex, source: Source): LogEntry[] {
  if (!isOrgFile(source.file)) return plainEntries(memex, source);
  return orgEntries(memex, { ...source, doc: memex.vault.scan(source) });
}

/** Whether a file is a daily log. Memex's own files are not, even when the settings put them in that folder. */
export function isLog({ settings: { layout } }: Memex, file: string): boolean {
  const inner = [layout.notes, layout.archive].filter((own) => own !== layout.daily && isInside(own, layout.daily));
  if ([layout.inbox, layout.gtd, layout.knowledge, layout.ledger].includes(file)) return false;
  const isApart = layout.daily !== "" && layout.journal.style !== "denote";
  return inJournal(layout, file) && !(isApart && inner.some((folder) => isInside(file, folder)));
}

export async function listJournal(memex: Memex): Promise<Pick<Listing, "files" | "encrypted" | "problems">> {
  const { vault, settings } = memex;
  const { layout } = settings;
  if (isOneFile(layout)) {
    const encrypted = ENCRYPTED_ENDINGS.flatMap((ending) => vault.stat(`${layout.daily}.${ending}`)?.file ?? []);
    return { files: [vault.stat(layout.daily) ?? []].flat(), encrypted, problems: [] };
  }
  const { files, encrypted, problems } = await vault.list(layout.daily);
  return {
    files: files.filter(({ file }) => inJournal(layout, file)),
    encrypted: encrypted.filter((file) => inJournal(layout, plainName(file))),
    problems,
  };
}

/** An entry's title without the times and dates that journals put there; it often names the subject. */
export function subjectOf(entry: Pick<LogEntry, "title">): string {
  const title = withoutLinks(entry.title.slice(0, 600)).replaceAll(ANY_STAMP, "");
  const stamps = /^\d{4}-\d\d-\d\d|^\d\d?:\d\d(?: ?[ap]m\b)?|\[\d*(?:%|\/\d*)\]/gi;
  return title
    .replaceAll(stamps, "")
    .replace(/^[\s:–—-]+/, "")
    .trim();
}
