// Where in a log an entry goes, and the headlines that must be made above it.
import { DAY } from "../civil/days.ts";
import { ancestors, type Headline, type OrgDocument, property } from "../org/document.ts";
import { escapeInline } from "../org/defuse.ts";
import { formatDrawer } from "../org/format.ts";
import { isoDay } from "../org/timestamp.ts";
import { nameKey, plainTitle } from "../org/titles.ts";
import { hasDatePart, isOnlyDate } from "./date-names.ts";
import { formatDate } from "./date-pattern.ts";
import { datedTitle, groupTitles, headingOf, wordedLike } from "./day-headings.ts";
import {
  dayProperty,
  defaultJournal,
  isTreeDay,
  type Journal,
  type JournalPlace,
  treeDays,
  treeKey,
} from "./journal.ts";
import { dateOf, type Day, daysIn, hasFileADay, type Log, logDay, logStart } from "./log-day.ts";

export interface DayPlace {
  readonly at: number;
  /** LF text, to go before the entry. */
  readonly headings: string;
  /** The entry's own. */
  readonly level: number;
}

interface Step {
  /** Sorts as its dates do. */
  readonly key: string;
  readonly text: string;
  /** The same for a headline at this step's depth; null for one that is no part of the journal. */
  readonly keyOf: (entry: Headline) => string | null;
}

/** So many days show how the next is to be written, and earlier logs are read only until there are a few. */
const SAMPLES = { most: 60, enough: 7 };
/** Two days under a headline such as "April" that are further apart than this are in different years. */
const SAME_PERIOD_MS = 180 * DAY;

export function spansDays({ style }: Journal): boolean {
  return style.startsWith("org-journal-");
}

/** Goes down by the steps that are there, and makes the rest, in the order that their siblings have. */
function descend(doc: OrgDocument, root: Headline | null, steps: readonly Step[], isNewestFirst = false): DayPlace {
  const [step, ...rest] = steps;
  const level = root?.children.at(-1)?.level ?? (root?.level ?? 0) + 1;
  const end = root?.subtreeEnd ?? doc.text.length;
  if (!step) return { at: end, headings: "", level };
  const siblings = (root?.children ?? doc.headlines.filter(({ parent }) => !parent)).flatMap((entry) => {
    const key = step.keyOf(entry);
    return key === null ? [] : { entry, key };
  });
  const found = siblings.find(({ key }) => key === step.key);
  if (found) return descend(doc, found.entry, rest, isNewestFirst);
  const newestFirst = siblings.length > 1 ? siblings[0]!.key > siblings.at(-1)!.key : isNewestFirst;
  const after = siblings.find(({ key }) => key > step.key !== newestFirst);
  return {
    at: after?.entry.start ?? siblings.at(-1)?.entry.subtreeEnd ?? end,
    headings: steps.map(({ text }, depth) => `${"*".repeat(level + depth)} ${text}`).join(""),
    level: level + steps.length,
  };
}

function daysOf(place: JournalPlace, { file, doc }: Log): Day[] {
  const { style, heading } = place.journal;
  const days = daysIn(doc, heading, logStart(place, file));
  const day = hasFileADay(place) ? logDay(place, file) : null;
  if (day === null) return days;
  const own = days.filter((each) => each.day === day && !each.entry.parent);
  // A day's own file starts with its headline, however Emacs worded that.
  const [entry] = own.length === 0 && style === "org-journal" ? doc.headlines : [];
  return entry ? [{ entry, day, isCertain: true }] : own;
}

/** Nearest first, with those before the date ahead of those after it. */
function samplesFor(place: JournalPlace, own: readonly Day[], earlier: Iterable<Log>, today: string): Day[] {
  const days = [...own];
  for (const log of days.length < SAMPLES.enough ? earlier : []) {
    for (const day of daysOf(place, log)) days.push(day);
    if (days.length >= SAMPLES.enough) break;
  }
  const sorted = (days.some(({ isCertain }) => isCertain) ? days.filter(({ isCertain }) => isCertain) : days).sort(
    (a, b) => a.day.localeCompare(b.day),
  );
  const [before, after] = [sorted.filter(({ day }) => day <= today), sorted.filter(({ day }) => day > today)];
  return [...before.reverse(), ...after].slice(0, SAMPLES.most);
}

function placeInTree(doc: OrgDocument, { style }: Journal, date: Date, samples: readonly Day[]): DayPlace {
  const titles = samples.map(({ entry, day }) => datedTitle(entry, day));
  const months = samples.flatMap(({ entry: { parent }, day }) => (parent ? datedTitle(parent, day) : []));
  const isShort = headingOf(titles) === "%Y-%m-%d %a";
  const steps = [
    ...(style === "weektree"
      ? [formatDate("%G", date), formatDate("%G-W%V", date)]
      : [formatDate("%Y", date), wordedLike("%Y-%m %B", date, months, titles)]),
    wordedLike(isShort ? "%Y-%m-%d %a" : "%Y-%m-%d %A", date, titles, months),
  ].map((text) => ({ key: text.replace(/ .*/, ""), text: `${text}\n`, keyOf: treeKey }));
  const marked = doc.headlines.find((entry) => property(entry, "DATE_TREE") ?? property(entry, "WEEK_TREE"));
  return descend(doc, marked ?? treeDays(doc).at(-1)?.parent?.parent?.parent ?? null, steps);
}

/** A setting of the user's stands. In place of the default, the days before show the pattern. */
function dayHeadline(journal: Journal, date: Date, samples: readonly Day[]): string {
  const titles = samples.map(({ entry, day }) => datedTitle(entry, day));
  const isSet = journal.heading !== defaultJournal(journal.style).heading;
  const pattern =
    (isSet ? journal.heading : (headingOf(titles.slice(0, SAMPLES.enough)) ?? journal.heading)) || "%F %A";
  const isNoted = samples[0] ? dayProperty(samples[0].entry) !== null : spansDays(journal);
  return `${wordedLike(pattern, date, titles)}\n${isNoted ? formatDrawer({ CREATED: formatDate("%Y%m%d", date) }) : ""}`;
}

function newDay(
  doc: OrgDocument,
  journal: Journal,
  date: Date,
  own: readonly Day[],
  samples: readonly Day[],
): DayPlace | null {
  const groups = groupTitles(samples, date);
  if (!groups) return null;
  const key = isoDay(date);
  const firstDays = new Map(
    own.toReversed().flatMap(({ entry, day }) => ancestors(entry).map((above) => [above, day])),
  );
  const days = new Map(own.map(({ entry, day }) => [entry, day]));
  const groupStep = (title: string): Step => ({
    key,
    text: `${escapeInline(title)}\n`,
    keyOf(entry) {
      const first = firstDays.get(entry) ?? null;
      const isOtherYear = first !== null && Math.abs(dateOf(first).getTime() - date.getTime()) > SAME_PERIOD_MS;
      const isYearly = hasDatePart(title) && !/\d{4}/.test(title);
      return nameKey(entry.title) === nameKey(title) && !(isYearly && isOtherYear) ? key : first;
    },
  });
  const dayStep = {
    key,
    text: dayHeadline(journal, date, samples),
    keyOf: (entry: Headline) => days.get(entry) ?? null,
  };
  return descend(doc, null, [...groups.map(groupStep), dayStep], (own[0]?.day ?? "") > (own.at(-1)?.day ?? ""));
}

/** Such as "Wed 15" under "April" where no day was read, or "04-15-2026" beside days that were read the other way round. */
function hasUnreadDays({ doc }: Log, days: readonly Day[]): boolean {
  const [read, parents] = [new Set(days.map(({ entry }) => entry)), new Set(days.map(({ entry }) => entry.parent))];
  const looks = days.length > 0 ? /\d[-./] ?\d\d?[-./] ?\d\d/ : /(?<![\d:])\d\d?(?![\d:])/;
  return doc.headlines.some((entry) => {
    if (entry.todo !== null || read.has(entry) || parents.has(entry)) return false;
    const words = days.length === 0 || parents.has(entry.parent) ? plainTitle(entry.title.slice(0, 200)) : "";
    return looks.test(words) && isOnlyDate(words);
  });
}

/**
 * Null if the log has its days in a way that is not understood, so that writing one might give it a second headline.
 * `earlier` are the logs before it, newest first, which show how a new one is laid out.
 */
export function placeOfDay(place: JournalPlace, log: Log, date: Date, earlier: Iterable<Log>): DayPlace | null {
  const [{ journal }, { doc }, today] = [place, log, isoDay(date)];
  const { style, heading } = journal;
  const atEnd = { at: doc.text.length, headings: "", level: 1 };
  if (heading.startsWith("#+") || style === "denote" || (heading === "" && hasFileADay(place))) return atEnd;
  const own = daysOf(place, log);
  const samples = samplesFor(place, own, earlier, today);
  const [nearest] = samples;
  if (style.endsWith("tree")) {
    const isTree = ({ entry, isCertain }: Day): boolean => !isCertain || isTreeDay(entry);
    const isMarked = /^[ \t]*:(?:DATE|WEEK)_TREE:/im.test(doc.text);
    if (isMarked || samples.length === 0 || samples.some(isTree))
      return placeInTree(doc, journal, date, samples.filter(isTree));
  } else if (heading === "" && !nearest?.isCertain) return atEnd;
  const todays = own.filter(({ day }) => day === today);
  const found = todays.find(({ isCertain }) => isCertain) ?? todays[0];
  if (found) return descend(doc, found.entry, []);
  if (!hasFileADay(place)) {
    const [previous] = nearest ? [] : earlier;
    if (hasUnreadDays(log, own) || (previous && hasUnreadDays(previous, []))) return null;
  }
  return newDay(doc, journal, date, own, samples);
}
