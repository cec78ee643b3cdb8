// The ways in which people keep a journal, and which files belong to one.
import { posix } from "node:path";
import { ancestors, type Headline, type OrgDocument, property } from "../org/document.ts";
import { dayIn } from "../org/timestamp.ts";
import { fitsPattern } from "./date-pattern.ts";

export const JOURNAL_STYLES = [
  "daily",
  "datetree",
  "weektree",
  "denote",
  "org-journal",
  "org-journal-weekly",
  "org-journal-monthly",
  "org-journal-yearly",
] as const;

export interface Journal {
  readonly style: (typeof JOURNAL_STYLES)[number];
  /** A date pattern for a log's path inside the journal's folder. */
  readonly name: string;
  /** A date pattern for a day's headline, or after `#+TITLE: ` for a file's title. Empty for none. */
  readonly heading: string;
}

export interface JournalPlace {
  /** A folder, or one Org file. */
  readonly daily: string;
  readonly journal: Journal;
}

export const DENOTE_LOG = /^(\d{8})T\d{6}(?:[-=]{2}.*)?__(?:[^.]*_)?journal(?:_[^.]*)?\./;

export function defaultJournal(style: Journal["style"]): Journal {
  if (style.startsWith("org-journal")) return { style, name: "%Y%m%d", heading: "%A, %m/%d/%Y" };
  if (style.endsWith("tree")) return { style, name: "%Y.org", heading: "" };
  return { style, name: "%Y-%m-%d.org", heading: style === "denote" ? "%A %-d %B %Y" : "" };
}

/** Denote's journal, and one at the top of the memex, lie among other notes, so there the name decides. */
export function inJournal({ daily, journal }: JournalPlace, file: string): boolean {
  if (daily !== "" && !file.startsWith(`${daily}/`)) return file === daily;
  if (journal.style === "denote") return DENOTE_LOG.test(posix.basename(file));
  return daily !== "" || fitsPattern(journal.name, file);
}

/** The year, month, week or day of a datetree, as `2026`, `2026-12`, `2026-W53` or `2026-12-30`; else null. */
export function treeKey({ title, todo }: Headline): string | null {
  const key = /^(?:(\d{4}(?:-W\d\d)?)|(\d{4}-\d\d(?:-\d\d)?)(?: [\p{L}\p{M}]+\.?)?)(?: \[[\d/%]*\])?$/u.exec(title);
  return todo === null ? (key?.[1] ?? key?.[2] ?? null) : null;
}

export function isTreeDay(day: Headline): boolean {
  const [month, year] = [day.parent, day.parent?.parent];
  return !!month && !!year && treeKey(day)?.length === 10 && treeKey(month) !== null && treeKey(year)?.length === 4;
}

/** The days of the file's datetree. */
export function treeDays(doc: OrgDocument): Headline[] {
  return doc.headlines.filter(isTreeDay);
}

/** The day that org-journal has noted on a day's headline, in a file of many days. */
export function dayProperty(headline: Headline): string | null {
  return dayIn(/^\d{8}$/.exec(property(headline, "CREATED") ?? "")?.[0] ?? null);
}

/** The day of the nearest day's headline at or above an entry, where a file holds many. */
export function dayAbove(headline: Headline): string | null {
  const days = [...ancestors(headline), headline].map((entry) => dayProperty(entry) ?? dayIn(treeKey(entry)));
  return days.findLast(Boolean) ?? null;
}

/** Whether a file is a log by its look, in whatever folder. */
export function looksLikeLog(file: string, doc: OrgDocument): boolean {
  const name = posix.basename(file).normalize("NFC");
  const isDated =
    /^(?:19|20)\d\d[-_.]?(?:W\d\d|[01]\d[-_.]?[0-3]\d)(?:[-_ ]\p{L}{2,10}day|[-_ ]\p{L}{2,3})?(?:\.org)?$/iu.test(name);
  const years = new Set(treeDays(doc).flatMap(({ parent }) => parent?.parent ?? []));
  const days = [...years, ...doc.headlines.filter(dayProperty)];
  const dated = days.reduce((sum, { start, subtreeEnd }) => sum + subtreeEnd - start, 0);
  return isDated || DENOTE_LOG.test(name) || dated * 2 > doc.text.length - doc.preambleEnd;
}
