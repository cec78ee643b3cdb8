// Which file of the journal takes a day's entries, and whether it is encrypted.
import { posix } from "node:path";
import { isProblem } from "../base/problem.ts";
import { formatDate } from "../formats/journal/date-pattern.ts";
import { placeOfDay } from "../formats/journal/day-place.ts";
import { isOneFile } from "../formats/journal/journal-name.ts";
import { DENOTE_LOG, type Journal } from "../formats/journal/journal.ts";
import { type Headline, headlineAt, type OrgDocument } from "../formats/org/document.ts";
import { encryptedAbove, isEncrypted, mayBeEncrypted } from "../formats/org/encrypted.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import { dayIn, midnightOf } from "../formats/org/timestamp.ts";
import type { Layout } from "../settings/types.ts";
import { plainName } from "../vault/listing.ts";
import { listJournal } from "./logs.ts";
import type { Memex } from "./memex.ts";
import { isKeptPrivate, newestLogs, privacyOfDays } from "./privacy/journal.ts";

/** org-journal names a file after the first day that it holds. Its week starts on the day that the last one did. */
function firstDay({ journal: { style } }: Layout, date: Date, newest: string | undefined): Date {
  const [year, month, day] = [date.getFullYear(), date.getMonth(), date.getDate()];
  if (style === "org-journal-yearly") return new Date(year, 0, 1);
  if (style === "org-journal-monthly") return new Date(year, month, 1);
  if (style !== "org-journal-weekly") return date;
  const last = midnightOf(dayIn(newest ? posix.basename(newest) : null));
  return new Date(year, month, day - ((date.getDay() + 7 - (last === null ? 1 : new Date(last).getDay())) % 7));
}

function nameFor(layout: Layout, date: Date, logs: readonly string[]): string {
  const { daily, journal } = layout;
  if (isOneFile(layout)) return daily;
  if (journal.style !== "denote")
    return posix.join(daily, formatDate(journal.name, firstDay(layout, date, logs.at(-1))));
  const day = formatDate("%Y%m%d", date);
  const slug = formatDate(journal.heading, date)
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
  return (
    logs.find((file) => isOrgFile(file) && DENOTE_LOG.exec(posix.basename(file))?.[1] === day) ??
    posix.join(daily, `${day}${formatDate("T%H%M%S", date)}--${slug}__journal.org`)
  );
}

/** The entry under which a new one of some level would stand, if it were put at an offset. */
export function parentAt(doc: OrgDocument, at: number, level: number): Headline | null {
  let parent = at > doc.preambleEnd ? headlineAt(doc, at - 1) : null;
  while (parent && parent.level >= level) parent = parent.parent;
  return parent;
}

/** Whether the day's headline is encrypted, or all its entries are. A new day goes by the one next to it. */
function isDayEncrypted(doc: OrgDocument, journal: Journal, date: Date): boolean {
  if (!mayBeEncrypted(doc.text)) return false;
  const { at, headings, level } = placeOfDay(doc, journal, date);
  const before = parentAt(doc, at, level);
  const after = doc.headlines.find((entry) => entry.start >= at && entry.level === level - 1);
  const isNewestFirst = headings !== "" && (before?.level ?? 0) < level - 1;
  const day = isNewestFirst ? (after ?? before) : before;
  const entries = day?.children ?? doc.headlines.filter(({ parent }) => !parent);
  return (
    isEncrypted(doc, null) ||
    encryptedAbove(doc, day) !== null ||
    (entries.length > 0 && entries.every((entry) => isEncrypted(doc, entry)))
  );
}

export interface DayLog {
  /** Without the ending of an encrypted file. */
  readonly file: string;
  /** If the journal is encrypted, the file as Emacs would visit it: `x.org.gpg`, or `x.org` with org-crypt. */
  readonly encrypted: string | null;
}

export async function logFor(memex: Memex, date: Date): Promise<DayLog> {
  const { layout } = memex.settings;
  const { files, encrypted } = await listJournal(memex);
  const logs = [...files.map(({ file }) => file), ...encrypted.map(plainName)]
    .filter((file) => isOneFile(layout) || /\d{4}/.test(file))
    .sort();
  const file = nameFor(layout, date, logs);
  // With no log for the day yet, the one before shows how the journal is kept now.
  const model = logs.includes(file) ? file : (logs.findLast((log) => log < file) ?? logs.at(-1));
  const twin = encrypted.find((name) => plainName(name) === model);
  if (twin) return { file, encrypted: file + posix.extname(twin) };
  const usesCrypt = model && isOrgFile(model) && isDayEncrypted(memex.vault.org(model).doc, layout.journal, date);
  return { file, encrypted: usesCrypt ? file : null };
}

/** Whether a new entry is to be private, as the recent logs are. One that cannot be read counts as private. */
export async function keepsJournalPrivate(memex: Memex): Promise<boolean> {
  const { vault, privacy, settings } = memex;
  const files = (await listJournal(memex)).files.map(({ file }) => file);
  return isKeptPrivate(newestLogs(settings.layout, files), (file) => {
    try {
      return privacyOfDays(privacy, vault.read(file).text, isOrgFile(file) ? vault.org(file).doc : null);
    } catch (error) {
      if (!isProblem(error)) throw error;
      return ["whole"];
    }
  });
}
