// Works out where a folder has its journal and how that is kept, from the logs' names and headlines.
import { posix } from "node:path";
import { formatDate, patternsOf } from "../../formats/journal/date-pattern.ts";
import {
  defaultJournal,
  DENOTE_LOG,
  type Journal,
  type JournalPlace,
  dayProperty,
  treeDays,
  treeKey,
} from "../../formats/journal/journal.ts";
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { dayIn } from "../../formats/org/timestamp.ts";
import { INACTIVE_FOLDER } from "./places.ts";

/** Null for a file that is missing, encrypted or not Org. */
type Read = (file: string) => OrgDocument | null;

interface Log {
  readonly file: string;
  readonly date: Date;
}

interface JournalCandidate extends JournalPlace {
  readonly isNamed: boolean;
  readonly days: number;
  readonly latest: number;
}

const JOURNAL_WORD = /(?<!\p{L})(?:daily|dailies|weekly|journals?|diary|log(?:s|book)?)(?!\p{L})/iu;
/** With no such word in its path, a journal must have this many days. */
const MANY_DAYS = 3;
const SAMPLES = 12;
const DAY_MS = 86_400_000;

function dateOf(day: string | null): Date | null {
  return day === null ? null : new Date(`${day}T00:00`);
}

/** The first day of the time that a path names. */
function dateInPath(file: string): Date | null {
  const name = posix.basename(file);
  const [, day, month, year] = /(?<!\d)([0-3]\d)[-_.](0\d|1[0-2])[-_.]((?:19|20)\d\d)(?!\d)/.exec(name) ?? [];
  const [, weekYear, week] = /(\d{4})[-_/]?W(\d\d)/i.exec(file) ?? [];
  if (week) {
    const fourth = new Date(Number(weekYear), 0, 4);
    return new Date(fourth.getFullYear(), 0, 4 - ((fourth.getDay() + 6) % 7) + (Number(week) - 1) * 7);
  }
  const [, inYear, inMonth = "01"] =
    [...file.matchAll(/(?<!\d)((?:19|20)\d\d)(?:[-_./]?(0[1-9]|1[0-2]))?(?!\d)/g)].at(-1) ?? [];
  const nested = /\d{4}\/\d\d\/\d\d(?!\d)/.exec(file)?.[0] ?? null;
  return dateOf(dayIn(name, day ? `${year}-${month}-${day}` : null, nested, inYear ? `${inYear}-${inMonth}-01` : null));
}

/** The pattern that most of some dated texts follow. Among equals, the one of the first text wins. */
function commonPattern(rows: readonly string[][]): string | null {
  const votes = new Map<string, number>();
  for (const pattern of rows.flat()) votes.set(pattern, (votes.get(pattern) ?? 0) + 1);
  const [pattern, count = 0] = [...votes].sort((a, b) => b[1] - a[1])[0] ?? [];
  return pattern && count * 2 >= rows.length ? pattern : null;
}

/** Only a pattern with the day of the month tells the days apart, and one with a word may be in another language. */
function headingOf(days: readonly (readonly [title: string, date: Date])[]): string | null {
  const isPlain = (pattern: string): boolean =>
    /%-?d/.test(pattern) && !/\p{L}{2}/u.test(pattern.replaceAll(/%-?./g, " "));
  return days.length > 0 ? commonPattern(days.map(([title, date]) => patternsOf(title, date).filter(isPlain))) : null;
}

function topOf(doc: OrgDocument): Headline[] {
  return doc.headlines.filter(({ parent }) => parent === null);
}

function datedTops(doc: OrgDocument): [string, Date][] {
  return topOf(doc).flatMap((top): [string, Date][] => {
    const date = dateOf(dayProperty(top) ?? dayIn(top.title));
    return date ? [[top.title, date]] : [];
  });
}

function treeStyle(doc: OrgDocument): Journal["style"] | null {
  const month = treeDays(doc).at(-1)?.parent;
  return month ? (treeKey(month)?.includes("W") ? "weektree" : "datetree") : null;
}

/** org-journal names a file after its first day, so the names and the days inside tell how much one holds. */
function spanOf(name: string, logs: readonly Log[], reach: number): Journal["style"] {
  const firsts = logs.every(({ date }) => date.getDate() === 1);
  if (name.includes("%V") || !firsts) return "org-journal-weekly";
  const isYear =
    logs.every(({ date }) => date.getMonth() === 0) && (logs.length > 1 || reach >= 31 || !/%-?[mbB]/.test(name));
  return isYear ? "org-journal-yearly" : "org-journal-monthly";
}

/** `logs` are newest first. */
function styleOf(name: string, logs: readonly Log[], read: Read): Journal {
  const samples = logs.slice(0, SAMPLES).flatMap((log) => {
    const doc = read(log.file);
    return doc?.headlines.length ? { ...log, doc } : [];
  });
  const styled = (style: Journal["style"], heading: string | null): Journal => ({
    style,
    name,
    heading: heading ?? defaultJournal(style).heading,
  });
  const tree = samples[0] && treeStyle(samples[0].doc);
  if (tree) return styled(tree, null);
  const days = samples.flatMap(({ doc }) => datedTops(doc));
  if (samples.some(({ doc }) => topOf(doc).some(dayProperty))) {
    const offsets = samples.flatMap(({ doc, date }) =>
      datedTops(doc).map(([, day]) => (day.getTime() - date.getTime()) / DAY_MS),
    );
    return styled(spanOf(name, logs, Math.max(...offsets)), headingOf(days));
  }
  if (!/%-?d/.test(name)) return styled("daily", headingOf(days) ?? "%Y-%m-%d %A");
  const timed = samples.filter(({ doc }) => doc.headlines.some(({ title }) => /^\d\d:\d\d(?: |$)/.test(title)));
  const heading = headingOf(samples.map(({ doc, date }) => [doc.headlines[0]?.title ?? "", date]));
  if (!/\.org$/i.test(name) || (heading && timed.length * 2 > samples.length)) {
    const title = heading ? null : headingOf(samples.map(({ doc, date }) => [doc.title ?? "", date]));
    return styled("org-journal", title ? `#+TITLE: ${title}` : heading);
  }
  const isUnderDay = samples.every(({ doc }) => topOf(doc).length === 1);
  return styled("daily", isUnderDay ? heading : null);
}

function groupedBy(logs: readonly Log[], keys: (log: Log) => string[]): [string, Log[]][] {
  const groups = new Map<string, Log[]>();
  for (const log of logs) for (const key of keys(log)) if (!groups.get(key)?.push(log)) groups.set(key, [log]);
  return [...groups];
}

function measured(place: JournalPlace, logs: readonly Log[], isNamed: boolean): JournalCandidate {
  return { ...place, isNamed, days: logs.length, latest: logs[0]?.date.getTime() ?? 0 };
}

function denoteJournals(logs: readonly Log[], read: Read): JournalCandidate[] {
  const own = logs.filter(({ file }) => DENOTE_LOG.test(posix.basename(file)));
  return groupedBy(own, ({ file }) => [posix.dirname(file).replace(/^\.$/, "")]).map(([daily, found]) => {
    const usual = defaultJournal("denote");
    const titles = found.slice(0, SAMPLES).map(({ file, date }) => [read(file)?.title ?? "", date] as const);
    const heading = titles.every(([title, date]) => title === formatDate(usual.heading, date))
      ? null
      : headingOf(titles);
    return measured({ daily, journal: { ...usual, heading: heading ?? usual.heading } }, found, true);
  });
}

function namedJournals(logs: readonly Log[], read: Read): JournalCandidate[] {
  const patterns = ({ file, date }: Log): string[] => {
    // Captures are Org, whatever the logs around them are written in.
    const path = file.replace(/\.(?:md|markdown|txt)$/i, ".org");
    const marked = path.replace(/(?<=\d{4}[-_/]?[Ww])\d\d/, "\0");
    const codes = marked === path ? undefined : ["G", "Y"];
    return patternsOf(marked, date, codes).map((pattern) => pattern.replace("\0", "%V"));
  };
  const groups = groupedBy(logs, patterns).sort((a, b) => b[1].length - a[1].length);
  return groups.flatMap(([pattern, found]) => {
    const [, folder = "", name = ""] = /^(?:([^%]*)\/)?(.*)$/.exec(pattern) ?? [];
    const words = name.replace(/\.org$/i, "").replaceAll(/W?%-?./gi, " ");
    const isNamed = JOURNAL_WORD.test(`${folder} ${words}`);
    // A date with a title names a note, and a year or a month alone may be anything.
    const hasTitle = /\p{L}/u.test(words.replace(JOURNAL_WORD, ""));
    if (hasTitle || !isOrgFile(formatDate(name, new Date())) || (!isNamed && found.length < MANY_DAYS)) return [];
    const journal = styleOf(name, found, read);
    if (!isNamed && !/%-?d/.test(name) && journal.style === "daily") return [];
    // Logs that say so in their own names lie among other notes.
    const isMixed = JOURNAL_WORD.test(words) && !JOURNAL_WORD.test(folder);
    return measured(
      isMixed ? { daily: "", journal: { ...journal, name: pattern } } : { daily: folder, journal },
      found,
      isNamed,
    );
  });
}

/** A file that is a whole journal; null for any other. */
export function oneFileJournal(file: string, doc: OrgDocument | null): JournalCandidate | null {
  const isNamed = JOURNAL_WORD.test(posix.basename(file));
  if (!/\.org$/i.test(file) || dateInPath(posix.basename(file))) return null;
  if (!doc) return isNamed ? { daily: file, journal: defaultJournal("datetree"), isNamed, days: 1, latest: 0 } : null;
  const tree = treeStyle(doc);
  const dates = tree
    ? treeDays(doc).flatMap(({ title }) => dateOf(dayIn(title)) ?? [])
    : datedTops(doc).map(([, date]) => date);
  const isFlat = isNamed && dates.length * 2 > topOf(doc).length;
  if (!(tree ? isNamed || (dates.length >= MANY_DAYS && topOf(doc).every(treeKey)) : isFlat)) return null;
  const journal = tree
    ? defaultJournal(tree)
    : { ...defaultJournal("daily"), heading: headingOf(datedTops(doc).slice(-SAMPLES)) ?? "" };
  const latest = dates.reduce((most, date) => Math.max(most, date.getTime()), 0);
  return { daily: file, journal, isNamed, days: dates.length, latest };
}

/** `files` include encrypted ones, by their plain names. `whole` are from `oneFileJournal`. The journal in use wins. */
export function findJournal(
  files: readonly string[],
  read: Read,
  whole: readonly (JournalCandidate | null)[] = [],
): JournalPlace | null {
  const logs = files
    .filter((file) => !INACTIVE_FOLDER.test(file))
    .flatMap((file) => {
      const date = dateInPath(file);
      return date ? { file, date } : [];
    })
    .sort((a, b) => b.date.getTime() - a.date.getTime());
  const single = whole.flatMap((found) => (found && !INACTIVE_FOLDER.test(found.daily) ? found : []));
  const all = [...denoteJournals(logs, read), ...namedJournals(logs, read), ...single];
  const named = all.some(({ isNamed }) => isNamed) ? all.filter(({ isNamed }) => isNamed) : all;
  // One stray file with a later date does not outweigh a journal.
  const kept = named.some(({ days }) => days >= MANY_DAYS) ? named.filter(({ days }) => days >= MANY_DAYS) : named;
  const [best] = kept.sort((a, b) => b.latest - a.latest || b.days - a.days);
  if (best) return { daily: best.daily, journal: best.journal };
  // Logs with a title after the date share no pattern, so their folder is all that is known.
  const folder = logs.map(({ file }) => posix.dirname(file)).find((dir) => JOURNAL_WORD.test(posix.basename(dir)));
  return folder ? { daily: folder, journal: defaultJournal("daily") } : null;
}
