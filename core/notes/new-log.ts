// What a log starts with, and where in it a day's entries go.
import { posix } from "node:path";
import { formatDate } from "../formats/journal/date-pattern.ts";
import { wordedLike } from "../formats/journal/day-headings.ts";
import { type DayPlace, placeOfDay } from "../formats/journal/day-place.ts";
import { hasFileADay, logStem } from "../formats/journal/log-day.ts";
import { fillTemplate } from "../formats/journal/template.ts";
import { isMarkdownFile } from "../formats/links/find.ts";
import { frontMatter } from "../formats/markdown/lines.ts";
import type { OrgDocument } from "../formats/org/document.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import { PERSONAL_TAG } from "../formats/org/privacy.ts";
import { inactiveStamp, isoDay } from "../formats/org/timestamp.ts";
import { appendEntries, insertEntries } from "../formats/splices/insert.ts";
import type { Splice } from "../formats/splices/splice.ts";
import { linkedFileHeader } from "./headers.ts";
import {
  assertUnderstood,
  type DayLog,
  earlierLogs,
  earlierNames,
  earlierTitles,
  keepsJournalPrivate,
  logFor,
  notUnderstood,
} from "./journal-log.ts";
import type { Memex } from "./memex.ts";
import { dailyTemplate } from "./obsidian.ts";
import { CURSOR, standingTemplate, withHeader } from "./templates.ts";

function denoteHeader(file: string, title: string, date: Date): string {
  const identifier = posix.basename(file).slice(0, 15);
  const lines = (fields: Record<string, string>, lead: string, width: number): string =>
    Object.entries(fields)
      .map(([key, value]) => `${`${lead}${key}:`.padEnd(width)} ${value}\n`)
      .join("");
  if (isOrgFile(file))
    return `${lines({ title, date: inactiveStamp(date), filetags: ":journal:", identifier }, "#+", 13)}\n`;
  const fields = {
    title: JSON.stringify(title),
    date: formatDate("%FT%H:%M:%S", date),
    tags: '["journal"]',
    identifier: `"${identifier}"`,
  };
  return `---\n${lines(fields, "", 11)}---\n\n`;
}

/** The user's own template for a day, filled in but for `{{cursor}}`. A file of many days has none. */
function dayTemplate(memex: Memex, log: DayLog, date: Date): string | null {
  const [{ vault, settings }, { file }] = [memex, log];
  const own = hasFileADay(settings.layout) ? standingTemplate(vault, "day", isOrgFile(file) ? ".org" : ".md") : null;
  const template = isMarkdownFile(file) ? (dailyTemplate(vault) ?? own) : isOrgFile(file) ? own : null;
  const fields = { title: posix.basename(logStem(file)), date };
  return template && fillTemplate(template, fields, earlierNames(settings.layout, log.earlier));
}

function plainHeader(memex: Memex, log: DayLog, date: Date): string {
  const [{ layout }, { file }] = [memex.settings, log];
  const { style, heading } = layout.journal;
  const title = (): string => wordedLike(heading, date, earlierTitles(memex, log.earlier));
  if (style === "denote") return denoteHeader(file, title(), date);
  if (!isOrgFile(file)) return "";
  if (heading.startsWith("#+")) return `${title()}\n\n`;
  return style === "daily" && hasFileADay(layout) && heading === "" ? linkedFileHeader(memex, isoDay(date)) : "";
}

/** A tag on the file also covers what is typed into it later, in an editor or on a phone. */
function withPrivateFiletag(file: string, header: string): string {
  const matter = frontMatter(header).length;
  if (!isOrgFile(file)) return `${header.slice(0, matter)}${PERSONAL_TAG}\n\n${header.slice(matter).trimStart()}`;
  if (/^#\+filetags:/m.test(header)) return header.replace(/^#\+filetags:.*/m, `$&${PERSONAL_TAG}:`);
  // Above a template's text, where it makes the whole file private.
  const [top = ""] = /^(?:(?::[\w+-]+:|#\+\w+:).*\n)*/.exec(header) ?? [];
  return `${top}#+FILETAGS: :${PERSONAL_TAG}:\n\n${header.slice(top.length).trimStart()}`;
}

/** The first text of a log that does not exist yet. `isPrivate`: the journal is kept private. */
export function logHeader(memex: Memex, log: DayLog, date: Date, isPrivate: boolean): string {
  const [plain, template] = [plainHeader(memex, log, date), dayTemplate(memex, log, date)?.replaceAll(CURSOR, "")];
  const filled = template && isOrgFile(log.file) ? withHeader(plain, template.replace(/\n?$/, "\n")) : null;
  const header = filled ?? plain + (template ?? "").slice(plain ? frontMatter(template ?? "").length : 0);
  return isPrivate && !memex.privacy.hasPrivateTag(header) ? withPrivateFiletag(log.file, header) : header;
}

/** Where the template puts the caret in a log that was just made from it; null if it does not. */
export function caretInNewLog(memex: Memex, log: DayLog, date: Date): number | null {
  const [, ...after] = dayTemplate(memex, log, date)?.split(CURSOR) ?? [];
  if (after.length === 0) return null;
  const [text, rest] = [memex.vault.read(log.file).text, after.join("")];
  const at = text.lastIndexOf(rest.endsWith("\n") || !isOrgFile(log.file) ? rest : `${rest}\n`);
  return at < 0 ? null : at;
}

/** Throws a Problem if the log's layout is not understood. */
export function placeInLog(memex: Memex, log: DayLog, doc: OrgDocument, date: Date): DayPlace {
  const place = placeOfDay(memex.settings.layout, { file: log.file, doc }, date, earlierLogs(memex, log.earlier));
  if (place) return place;
  const cure = "Add the day's headline yourself, with its date, or set MEMEX_JOURNAL_HEADING.";
  throw notUnderstood(`how ${log.file} has its days`, cure);
}

/**
 * Finds a day's log, for the user to write in. `plan` is for a planner: it gives what must be written for the day to
 * exist, if anything, and the offset at which its text ends.
 */
export async function dayOpening(
  memex: Memex,
  date: Date,
): Promise<{ log: DayLog; plan: () => { splice: Splice | null; at: number } }> {
  const [log, isPrivate] = [await logFor(memex, date), await keepsJournalPrivate(memex)];
  assertUnderstood(memex, log);
  const plan = (): { splice: Splice | null; at: number } => {
    const { text, bytes } = memex.vault.read(log.file);
    const header = bytes ? "" : logHeader(memex, log, date, isPrivate);
    if (!isOrgFile(log.file))
      return { splice: bytes ? null : { start: 0, end: 0, text: header }, at: (text + header).length };
    const { doc } = memex.vault.org(log.file);
    const { at, headings } = placeInLog(memex, log, doc, date);
    const splice = bytes ? (headings ? insertEntries(doc, at, headings) : null) : appendEntries(doc, headings, header);
    return { splice, at: at + (splice?.text.length ?? 0) };
  };
  return { log, plan };
}
