// Works out where a folder has its journal and how that is kept, from the logs' names and headlines.
import { posix } from "node:path";
import { DAY } from "../../formats/civil/days.ts";
import { type DatedText, isOnlyDate, namesLike } from "../../formats/journal/date-names.ts";
import {
  DAY_CODES,
  formatDate,
  namesDay,
  namesWeek,
  patternsOf,
  PERIOD_CODES,
} from "../../formats/journal/date-pattern.ts";
import { datedTitle, headingOf } from "../../formats/journal/day-headings.ts";
import {
  defaultJournal,
  DENOTE_LOG,
  type Journal,
  type JournalPlace,
  dayProperty,
  treeDays,
  treeKey,
} from "../../formats/journal/journal.ts";
import { dateOf, type Day, dayInPath, daysIn, logStem, periodInPath } from "../../formats/journal/log-day.ts";
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { dayIn } from "../../formats/org/timestamp.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { INACTIVE_FOLDER } from "./places.ts";

/** Null for a file that is missing, encrypted or not Org. */
type Read = (file: string) => OrgDocument | null;

interface Log {
  readonly file: string;
  readonly date: Date;
  /** Its name has a week, month or year, and no day. */
  readonly isPeriod: boolean;
}

interface JournalCandidate extends JournalPlace {
  readonly isNamed: boolean;
  readonly days: number;
  readonly latest: number;
}

const JOURNAL_WORD =
  /(?<!\p{L})(?:daily|dailies|weekly|journals?|diary|log(?:s|book)?|tagebuch|den[ií]k|di[aá]rio)(?!\p{L})/iu;
/** With no such word in its path, a journal must have this many days. */
const MANY_DAYS = 3;
const SAMPLES = 12;
const MANY_TITLES = 60;
const WEEK_NAME = /(?<!\p{L})(?:week|wk?|kw)[-_ ]?\d/iu;
const WEEK_CODES = ["G", "Y", "V", "-V", "W", "U", "m", "B", "b"];
/** By default, denote-journal ends a title with it. */
const DENOTE_TIME = / \d\d:\d\d$/;

/** Whether names such as 03-05-2024 have the month first: more of them are then dates, or they lie closer together. */
function hasMonthFirst(files: readonly string[]): boolean {
  const named = files.filter((file) => /(?<!\d)\d\d?[-_.]\d\d?[-_.]\d{4}/.test(posix.basename(file)));
  const [dayFirst = [], monthFirst = []] = [false, true].map((order) =>
    named.flatMap((file) => dayInPath(posix.basename(file), order) ?? []).sort(),
  );
  const span = (days: string[]): number => Date.parse(days.at(-1) ?? "") - Date.parse(days[0] ?? "");
  return monthFirst.length === dayFirst.length
    ? span(monthFirst) < span(dayFirst)
    : monthFirst.length > dayFirst.length;
}

/** A name with no day does not say whether its number is a week or a month, or how weeks are counted. The days inside do. */
function logOf(file: string, read: Read, isMonthFirst: boolean): Log | null {
  const day = dayInPath(file, isMonthFirst);
  if (day) return { file, date: dateOf(day), isPeriod: false };
  const start = periodInPath(file);
  const doc = start && isOnlyDate(posix.basename(logStem(file)).replace(JOURNAL_WORD, "")) ? read(file) : null;
  const [first] = (doc ? daysIn(doc, "", start) : []).map((each) => each.day).sort();
  return start && { file, date: first ? dateOf(first) : start, isPeriod: true };
}

function topOf(doc: OrgDocument): Headline[] {
  return doc.headlines.filter(({ parent }) => parent === null);
}

function titlesOf(days: readonly Day[]): DatedText[] {
  return days.map(({ entry, day }) => datedTitle(entry, day));
}

function treeStyle(doc: OrgDocument): Journal["style"] | null {
  const month = treeDays(doc).at(-1)?.parent;
  return month ? (treeKey(month)?.includes("W") ? "weektree" : "datetree") : null;
}

/** org-journal names a file after its first day, so the names and the days inside tell how much one holds. */
function spanOf(name: string, logs: readonly Log[], reach: number): Journal["style"] {
  if (namesWeek(name)) return "org-journal-weekly";
  if (!namesDay(name)) return /%-?[mbBq]/.test(name) ? "org-journal-monthly" : "org-journal-yearly";
  if (!logs.every(({ date }) => date.getDate() === 1)) return "org-journal-weekly";
  const isYear = logs.every(({ date }) => date.getMonth() === 0) && (logs.length > 1 || reach >= 31);
  return isYear ? "org-journal-yearly" : "org-journal-monthly";
}

/** `logs` are newest first. */
function styleOf(name: string, logs: readonly Log[], read: Read): Journal {
  const samples = logs.slice(0, SAMPLES).flatMap((log) => {
    const doc = read(log.file);
    return doc?.headlines.length ? { ...log, doc, days: daysIn(doc, "", log.date) } : [];
  });
  const styled = (style: Journal["style"], heading: string | null): Journal => ({
    style,
    name,
    heading: heading ?? defaultJournal(style).heading,
  });
  const tree = samples[0] && treeStyle(samples[0].doc);
  if (tree) return styled(tree, null);
  const days = samples.flatMap((sample) => sample.days);
  const wide = samples.filter(
    (sample) => new Set(sample.days.flatMap(({ day, isCertain }) => (isCertain ? day : []))).size > 1,
  );
  if (
    days.some(({ entry }) => dayProperty(entry)) ||
    (namesDay(name) && wide.length * 2 >= Math.max(1, samples.length))
  ) {
    const offsets = samples.flatMap((sample) =>
      sample.days.map(({ day }) => (dateOf(day).getTime() - sample.date.getTime()) / DAY),
    );
    return styled(spanOf(name, logs, Math.max(...offsets)), headingOf(titlesOf(days).slice(0, MANY_TITLES)));
  }
  if (!namesDay(name)) return styled("daily", headingOf(titlesOf(days).slice(0, MANY_TITLES)) ?? "%Y-%m-%d %A");
  const timed = samples.filter(({ doc }) => doc.headlines.some(({ title }) => /^\d\d:\d\d(?: |$)/.test(title)));
  const heading = headingOf(
    samples.map(({ doc, date }) => ({ text: plainTitle(doc.headlines[0]?.title ?? ""), date })),
  );
  if (!/\.org$/i.test(name) || (heading && timed.length * 2 > samples.length)) {
    const title = heading ? null : headingOf(samples.map(({ doc, date }) => ({ text: doc.title ?? "", date })));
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
    const whole = found.slice(0, SAMPLES).map(({ file, date }) => ({ text: read(file)?.title ?? "", date }));
    const titles = whole.map(({ text, date }) => ({
      text: text.replace(DENOTE_TIME, "").replaceAll(/ +/g, " "),
      date,
    }));
    const isUsual = titles.every(({ text, date }) => text === formatDate(usual.heading, date));
    const time = whole.every(({ text }) => DENOTE_TIME.test(text)) ? " %H:%M" : "";
    const heading = ((!isUsual && headingOf(titles)) || usual.heading) + time;
    return measured({ daily, journal: { ...usual, heading } }, found, true);
  });
}

function namedJournals(logs: readonly Log[], read: Read): JournalCandidate[] {
  const names = namesLike(logs.slice(0, MANY_TITLES).map(({ file, date }) => ({ text: logStem(file), date })));
  const patterns = ({ file, date, isPeriod }: Log): string[] => {
    // Logs in several formats are one journal.
    const text = isOrgFile(file) ? file : `${logStem(file)}.org`;
    const codes = !isPeriod ? DAY_CODES : WEEK_NAME.test(file) ? WEEK_CODES : PERIOD_CODES;
    const found = patternsOf({ text, date }, codes, names);
    // The weeks around New Year are counted in the year of their Thursday, which no other number is.
    return found.filter((pattern) => !pattern.includes("%G") || /%-?V/.test(pattern));
  };
  const groups = groupedBy(logs, patterns).sort((a, b) => b[1].length - a[1].length);
  return groups.flatMap(([pattern, found]) => {
    const [, folder = "", name = ""] = /^(?:([^%]*)\/)?(.*)$/.exec(pattern) ?? [];
    const words = name.replace(/\.org$/i, "").replaceAll(/(?:(?<!\p{L})(?:week|wk?|kw|q)[-_ ]?)?%-?.| de /giu, " ");
    const isNamed = JOURNAL_WORD.test(`${folder} ${words}`);
    // A date with a title names a note, and a year or a month alone may be anything.
    const hasTitle = /\p{L}/u.test(words.replace(JOURNAL_WORD, ""));
    if (hasTitle || !isOrgFile(formatDate(name, new Date())) || (!isNamed && found.length < MANY_DAYS)) return [];
    const recent = found.slice(0, SAMPLES).map(({ file }) => file.slice(logStem(file).length));
    const ending = [".md", ".markdown", ".txt"].find(
      (one) => recent.filter((own) => own === one).length * 2 >= recent.length,
    );
    // A vault's weekly and monthly notes are reviews, kept beside its days.
    if (ending && !namesDay(name)) return [];
    const inFormat = (path: string): string => (ending ? logStem(path) + ending : path);
    const journal = ending ? { ...defaultJournal("daily"), name: inFormat(name) } : styleOf(name, found, read);
    if (!isNamed && !namesDay(name) && journal.style === "daily") return [];
    // Logs that say so in their own names lie among other notes.
    const isMixed = JOURNAL_WORD.test(words) && !JOURNAL_WORD.test(folder);
    return measured(
      isMixed ? { daily: "", journal: { ...journal, name: inFormat(pattern) } } : { daily: folder, journal },
      found,
      isNamed,
    );
  });
}

/** A file that is a whole journal; null for any other. */
export function oneFileJournal(file: string, doc: OrgDocument | null): JournalCandidate | null {
  const isNamed = JOURNAL_WORD.test(posix.basename(file));
  if (!/\.org$/i.test(file) || dayInPath(posix.basename(file)) || periodInPath(posix.basename(file))) return null;
  if (!doc) return isNamed ? { daily: file, journal: defaultJournal("datetree"), isNamed, days: 1, latest: 0 } : null;
  const tree = treeStyle(doc);
  const days = tree || isNamed ? daysIn(doc, "", null) : [];
  const dates = tree
    ? treeDays(doc)
        .flatMap(({ title }) => dayIn(title) ?? [])
        .map(dateOf)
    : days.map(({ day }) => dateOf(day));
  const isFlat = isNamed && dates.length * 2 > topOf(doc).length;
  if (!(tree ? isNamed || (dates.length >= MANY_DAYS && topOf(doc).every(treeKey)) : isFlat)) return null;
  const journal = tree
    ? defaultJournal(tree)
    : { ...defaultJournal("daily"), heading: headingOf(titlesOf(days.slice(-SAMPLES))) ?? "" };
  const latest = dates.reduce((most, date) => Math.max(most, date.getTime()), 0);
  return { daily: file, journal, isNamed, days: dates.length, latest };
}

/** `files` include encrypted ones, by their plain names. `whole` are from `oneFileJournal`. The journal in use wins. */
export function findJournal(
  files: readonly string[],
  read: Read,
  whole: readonly (JournalCandidate | null)[] = [],
): JournalPlace | null {
  const active = files.filter((file) => !INACTIVE_FOLDER.test(file));
  const isMonthFirst = hasMonthFirst(active);
  const logs = active
    .flatMap((file) => logOf(file, read, isMonthFirst) ?? [])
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
