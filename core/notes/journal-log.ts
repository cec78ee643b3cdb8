// Which file of the journal takes a day's entries, and whether Memex can write to it.
import { posix } from "node:path";
import { isProblem, Problem } from "../base/problem.ts";
import { type DatedText, type DateNames, isOnlyDate, namesLike } from "../formats/journal/date-names.ts";
import { fitsPattern, formatDate, weekStart } from "../formats/journal/date-pattern.ts";
import { wordedLike } from "../formats/journal/day-headings.ts";
import { placeOfDay } from "../formats/journal/day-place.ts";
import { isOneFile, journalName } from "../formats/journal/journal-name.ts";
import { daysIn, hasFileADay, type Log, logDay, logStart, logStem, pathInJournal } from "../formats/journal/log-day.ts";
import { type Headline, headlineAt, type OrgDocument } from "../formats/org/document.ts";
import { encryptedAbove, isEncrypted, mayBeEncrypted } from "../formats/org/encrypted.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import { isoDay } from "../formats/org/timestamp.ts";
import type { Layout } from "../settings/types.ts";
import { plainName } from "../vault/listing.ts";
import { existingSpelling } from "../vault/paths.ts";
import { listJournal } from "./logs.ts";
import type { Memex } from "./memex.ts";
import { isKeptPrivate, newestLogs, privacyOfDays } from "./privacy/journal.ts";

export interface DayLog {
  /** Without the ending of an encrypted file. */
  readonly file: string;
  /** If the journal is encrypted, the file as Emacs would visit it: `x.org.gpg`, or `x.org` with org-crypt. */
  readonly encrypted: string | null;
  /** A few other logs, nearest first, which show how the journal is kept now. */
  readonly earlier: readonly string[];
}

const RECENT_LOGS = 7;
const TEXT_ENDINGS = [".md", ".markdown", ".txt"];

/** Each is read only when it is reached. */
export function earlierLogs({ vault }: Memex, files: readonly string[]): Iterable<Log> {
  return {
    *[Symbol.iterator]() {
      for (const file of files) if (isOrgFile(file)) yield { file, doc: vault.org(file).doc };
    },
  };
}

function dated(layout: Layout, files: readonly string[], textOf: (file: string) => string): DatedText[] {
  return files.flatMap((file) => {
    const date = logStart(layout, file);
    return date ? { text: textOf(file), date } : [];
  });
}

/** The titles of some logs. Denote has the title in the name too. */
export function earlierTitles({ vault, settings }: Memex, files: readonly string[]): DatedText[] {
  const titleOf = (file: string): string =>
    (isOrgFile(file) ? vault.org(file).doc.title : /^title *[:=] *"?(.*?)"?\r?$/m.exec(vault.read(file).text)?.[1]) ??
    "";
  return dated(settings.layout, files, titleOf);
}

/** The names of days and months, as the paths of some logs have them. */
export function earlierNames(layout: Layout, files: readonly string[]): DateNames {
  const hasNames = /%[AaBb]/.test(layout.journal.name);
  return namesLike(hasNames ? dated(layout, files, (file) => logStem(pathInJournal(layout, file))) : []);
}

/** org-journal names a file after the first day that it holds. Its week starts on the day that the last one did. */
function firstDay(layout: Layout, date: Date, nearest: string | undefined): Date {
  const { style, name } = layout.journal;
  if (style === "org-journal-yearly") return new Date(date.getFullYear(), 0, 1);
  if (style === "org-journal-monthly") return new Date(date.getFullYear(), date.getMonth(), 1);
  if (style !== "org-journal-weekly") return date;
  const named = nearest && logDay(layout, nearest) ? logStart(layout, nearest) : null;
  return weekStart(date, named?.getDay() ?? (name.includes("%U") ? 0 : 1));
}

/** By the settings. */
function plannedName(memex: Memex, date: Date, earlier: readonly string[]): string {
  const { layout } = memex.settings;
  const { daily, journal } = layout;
  if (journal.style !== "denote") {
    const names = earlierNames(layout, earlier);
    return posix.join(daily, formatDate(journal.name, firstDay(layout, date, earlier[0]), names));
  }
  const title = wordedLike(journal.heading, date, earlierTitles(memex, earlier));
  // Denote drops punctuation, so 09:12 is 0912.
  const slug =
    title
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{M}\p{N}\s_-]/gu, "")
      .match(/[^\s_-]+/g) ?? [];
  return posix.join(daily, `${formatDate("%Y%m%dT%H%M%S", date)}--${slug.join("-")}__journal.org`);
}

/** `exact` is as the pattern says, and `titled` has words after that. Null is neither. */
function namingOf(layout: Layout, file: string): "exact" | "titled" | null {
  const [pattern, path] = [logStem(layout.journal.name), logStem(pathInJournal(layout, file))];
  if (fitsPattern(pattern, path)) return "exact";
  return [...path.matchAll(/[ _-]+\p{L}/gu)].some(({ index }) => fitsPattern(pattern, path.slice(0, index)))
    ? "titled"
    : null;
}

/** A day has one log, so one that it has already is taken whatever its format. A new one is in that of most before it. */
function oneDayName(memex: Memex, date: Date, recent: readonly string[]): string {
  const { layout } = memex.settings;
  const planned = plannedName(memex, date, recent);
  const [stem, isDenote] = [logStem(planned), layout.journal.style === "denote"];
  const endingOf = (file: string): string => file.slice(logStem(file).length);
  const daysWith = (ending: string): number => recent.filter((log) => endingOf(log) === ending).length;
  // Where a day has both, the Org one is a twin that an earlier release made.
  const usual =
    TEXT_ENDINGS.find(
      (ending) => daysWith(ending) * 2 >= Math.max(1, recent.length) && !(isDenote && ending === ".txt"),
    ) ?? endingOf(planned);
  const twins = [usual, endingOf(planned), ".org", ...TEXT_ENDINGS].map((ending) => stem + ending);
  const todays = recent.filter((log) => logDay(layout, log) === isoDay(date));
  // Beside logs that are named by their date alone, one with a title is a note of that day.
  const areTitled = isDenote || !recent.some((log) => namingOf(layout, log) === "exact");
  return (
    twins.find((twin) => todays.includes(twin) || memex.vault.stat(twin)) ??
    todays.find((log) => areTitled || posix.basename(logStem(log)) === posix.basename(stem)) ??
    stem + usual
  );
}

/** The entry under which a new one of some level would stand, if it were put at an offset. */
export function parentAt(doc: OrgDocument, at: number, level: number): Headline | null {
  let parent = at > doc.preambleEnd ? headlineAt(doc, at - 1) : null;
  while (parent && parent.level >= level) parent = parent.parent;
  return parent;
}

/** Whether the day's headline is encrypted, or all its entries are. A new day goes by the one next to it. */
function isDayEncrypted(layout: Layout, log: Log, date: Date): boolean {
  const { doc } = log;
  if (!mayBeEncrypted(doc.text)) return false;
  const { at, headings, level } = placeOfDay(layout, log, date, []) ?? {
    at: doc.text.length,
    headings: "",
    level: Infinity,
  };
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

export async function logFor(memex: Memex, date: Date): Promise<DayLog> {
  const { vault, settings } = memex;
  const { layout } = settings;
  const { files, encrypted } = await listJournal(memex);
  const logs = newestLogs(layout, [...files.map(({ file }) => file), ...encrypted.map(plainName)]);
  const past = logs.findIndex((log) => (logStart(layout, log) ?? date) <= date);
  const recent = past < 0 ? logs.slice(-RECENT_LOGS).reverse() : logs.slice(past, past + RECENT_LOGS);
  const name = isOneFile(layout)
    ? layout.daily
    : hasFileADay(layout)
      ? oneDayName(memex, date, recent)
      : plannedName(memex, date, recent);
  const file = existingSpelling(vault.dir, name);
  const earlier = recent.filter((log) => log !== file);
  // With no log for the day yet, the one before shows how the journal is kept now.
  const model = logs.includes(file) ? file : earlier[0];
  const twin = encrypted.find((name) => plainName(name) === model);
  if (twin) return { file, earlier, encrypted: file + posix.extname(twin) };
  const usesCrypt = model && isOrgFile(model) && isDayEncrypted(layout, vault.org(model), date);
  return { file, earlier, encrypted: usesCrypt ? file : null };
}

export function notUnderstood(what: string, cure: string): Problem {
  return new Problem("journal-layout", `Memex cannot tell ${what}, so it will not write to your journal.`, cure);
}

/** Throws a Problem if a new log would be a stray file among those that are there. */
export function assertUnderstood(memex: Memex, { file, earlier }: DayLog): void {
  const { layout, given } = memex.settings;
  const { style, heading } = layout.journal;
  if (isOneFile(layout) || style === "denote") return;
  const cure = "Set MEMEX_JOURNAL and MEMEX_JOURNAL_NAME to how you keep it, or start the day's log yourself.";
  if (!isOrgFile(file) && !hasFileADay(layout))
    throw notUnderstood(`where a day goes in ${file}`, "Keep a note a day.");
  if (memex.vault.stat(file)) return;
  const logs = earlier.filter((log) => logDay(layout, log) ?? isOnlyDate(posix.basename(logStem(log)))).slice(0, 4);
  // Logs of past years are often sorted into folders.
  const isSorted = (log: string): boolean =>
    (logStart(layout, log)?.getFullYear() ?? 0) < (logStart(layout, file)?.getFullYear() ?? 0) &&
    namingOf(layout, posix.join(layout.daily, posix.basename(log))) !== null;
  const isNamedAlike = given.MEMEX_JOURNAL_NAME || logs.some((log) => namingOf(layout, log) ?? isSorted(log));
  if (logs.length > 0 && !isNamedAlike)
    throw notUnderstood(`how the logs in ${journalName(layout.daily)} are named, such as ${logs[0]}`, cure);
  const holdsSeveral = (log: Log): boolean =>
    new Set(daysIn(log.doc, heading, null).flatMap(({ day, isCertain }) => (isCertain ? day : []))).size > 1;
  const wide = hasFileADay(layout) ? [...earlierLogs(memex, logs)].filter(holdsSeveral) : [];
  if (wide[0] && wide.length * 2 >= logs.length)
    throw notUnderstood(`which days a log such as ${wide[0].file} is for`, cure);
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
