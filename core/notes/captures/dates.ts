// Takes a task's dates out of its text. What is unclear stays as it was typed.
import { type DateParts, isRepeat, mergeParts, namesDay } from "../../formats/dates/date-parts.ts";
import { findLeftover, type Leftover } from "../../formats/dates/leftovers.ts";
import { momentOf, recurrenceOf, stampOf } from "../../formats/dates/moment.ts";
import { readDateField } from "../../formats/dates/phrase.ts";
import { findPhrases, type FoundPhrase, readableLine } from "../../formats/dates/prose.ts";
import { formatRecurrence, recurrenceWords } from "../../formats/dates/recurrence.ts";
import type { Span } from "../../formats/org/document.ts";

export interface Dates {
  /** Org timestamps. */
  scheduled: string | null;
  deadline: string | null;
  /** The later days of one of those, where no repeater can say them: a diary timestamp, and the same in words. */
  recurrence: { stamp: string; words: string; role: FoundPhrase["role"] } | null;
  /** The words that became those, in order. */
  readonly taken: FoundPhrase[];
  /** Words that stay in the text, and why. */
  readonly unread: { words: string; why: string }[];
}

const MARKER = /(?<!\S)(due|on):[ \t]?(?=\S)/gi;
const MAX_UNREAD = 5;
const MAX_PHRASE_LENGTH = 80;
/** A longer first line is prose, and no title. */
const MAX_LINE_LENGTH = 1000;
const TWO_DATES = "is one of several dates. Put on: or due: before the one that you mean";

function markedPhrases(text: string, now: Date): FoundPhrase[] {
  const found: FoundPhrase[] = [];
  for (const { 0: marker, 1: name = "", index: start } of text.matchAll(MARKER)) {
    if (found.length >= MAX_UNREAD + 2) break;
    if (start < (found.at(-1)?.end ?? 0)) continue;
    const from = start + marker.length;
    const [words = ""] = text.slice(from, from + MAX_PHRASE_LENGTH).split("\n", 1);
    const role = name.toLowerCase() === "due" ? "deadline" : "scheduled";
    const phrase = readDateField(words, now);
    if (phrase) found.push({ role, start, end: from + phrase.end, said: phrase.said, language: phrase.language });
    // "Later on: the rest" is a sentence, so only a marker with no space after it is pointed out.
    else if (marker.endsWith(":"))
      found.push({ role, start, end: from + words.search(/\s|$/), said: { unclear: "is not a date" } });
  }
  return found;
}

/** The date in "remind me tomorrow to…", which outranks any that the rest mentions. */
function askedPhrase(text: string, now: Date): FoundPhrase[] {
  const phrase = readDateField(text.slice(0, MAX_PHRASE_LENGTH), now);
  if (!phrase || !/^(?:[,:]|$|\s+(?:(?:to|about|that|of|de|que|daran|dass)\b|d['’]))/i.test(text.slice(phrase.end)))
    return [];
  return [{ ...phrase, role: phrase.lead === "by" ? "deadline" : "scheduled" }];
}

function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** A weekday in one place and a date in another are two days. */
function together(first: DateParts, second: DateParts): DateParts | null {
  const ownDay = ({ firstDay: _start, ...parts }: DateParts): boolean => namesDay(parts);
  return ownDay(first) && ownDay(second) ? null : mergeParts(first, second);
}

/** "Tomorrow by 5pm" and "every month by the 5th" are each one deadline. */
function withDeadlineParts(phrases: readonly FoundPhrase[]): FoundPhrase[] {
  const due = phrases.find(({ role }) => role === "deadline")?.said;
  const belongs = ({ said: { verbatim: _verbatim, ...said } }: FoundPhrase): boolean => {
    if (!due || said.clock) return false;
    if (!namesDay(due)) return due.clock !== undefined && (namesDay(said) || isRepeat(said));
    const cycle = due.dayOfMonth === undefined ? (due.day === undefined ? "w" : "y") : "m";
    return Object.keys(said).length === 1 && !!said.repeater?.endsWith(cycle);
  };
  return phrases.map((phrase) => (belongs(phrase) ? { ...phrase, role: "deadline" } : phrase));
}

function doubtOf(text: string, { start, end, why }: Leftover): string {
  return `goes with “${text.slice(start, end)}”, which ${why}`;
}

/** The phrases that make up one role's date, and all that they say; null if they say something twice. */
function combined(
  certain: FoundPhrase | undefined,
  loose: readonly FoundPhrase[],
): { parts: FoundPhrase[]; said: DateParts | null } {
  // "Tomorrow call the bank at 3pm" is one date in two places. A marker's is whole as it stands.
  const parts = certain ? [certain, ...(certain.start === 0 ? loose : [])] : [...loose];
  const said = parts.reduce<DateParts | null>((all, part) => all && together(all, part.said), {});
  return certain && (!said || said.unclear) ? { parts: [certain], said: certain.said } : { parts, said };
}

/** `keep` holds words that the user wants left as text. `asked`: the text follows "remind me". */
export function readDates(text: string, now: Date, keep: readonly string[], asked: boolean): Dates {
  const wordsOf = ({ start, end }: Span): string => text.slice(start, end);
  const marked = [...(asked ? askedPhrase(text, now) : []), ...markedPhrases(text, now)];
  const [first = ""] = text.split("\n", 1);
  const line = readableLine(first.length > MAX_LINE_LENGTH ? "" : first);
  const { meant, times } = findPhrases(line, now);
  const unmarked = withDeadlineParts(
    meant.filter((phrase) => !marked.some((other) => phrase.doubtful || overlaps(phrase, other))),
  );
  const read = [...marked.filter(({ said }) => !said.unclear), ...unmarked];
  const dates: Dates = { scheduled: null, deadline: null, recurrence: null, taken: [], unread: [] };
  const leave = (phrases: readonly FoundPhrase[], why: string): void =>
    void dates.unread.push(...phrases.map((phrase) => ({ words: wordsOf(phrase), why })));

  const roles = (["scheduled", "deadline"] as const).map((role) => {
    const wanted = (phrase: FoundPhrase): boolean => phrase.role === role && !keep.includes(wordsOf(phrase));
    const own = marked.filter(wanted);
    const [certain, ...later] = own.filter(({ said }) => !said.unclear);
    for (const phrase of own) if (phrase.said.unclear) leave([phrase], phrase.said.unclear);
    leave(later, "comes after another such date");
    const { parts, said } = combined(certain, unmarked.filter(wanted));
    const isInTitle = parts.every(({ end }) => end <= line.line.length);
    return {
      role,
      parts,
      said,
      certain,
      leftover: said && !said.unclear && isInTitle ? findLeftover(line, parts, read, said) : null,
    };
  });
  for (const { role, parts, said, certain, leftover } of roles.filter((each) => each.parts.length > 0)) {
    const moment = said ? momentOf(said, now) : TWO_DATES;
    const recurrence = typeof moment === "string" ? null : recurrenceOf(moment);
    // In "every day before 3 May", the deadline may be the repeat's end.
    const doubt =
      leftover ??
      roles.find((other) => !certain && parts.some((part) => other.leftover && overlaps(part, other.leftover)))
        ?.leftover;
    if (doubt)
      leave(
        parts.filter((part) => !overlaps(part, doubt)),
        doubtOf(text, doubt),
      );
    else if (typeof moment === "string")
      leave(said?.unclear ? parts.filter((part) => part.said.unclear) : parts, moment);
    else if (recurrence && dates.recurrence) leave(parts, "is a second repeat");
    else {
      dates[role] = stampOf(moment);
      dates.recurrence ??= recurrence && {
        stamp: formatRecurrence(recurrence),
        words: recurrenceWords(recurrence),
        role,
      };
      dates.taken.push(...parts);
    }
  }
  for (const time of marked.length + meant.length === 0 ? times.slice(0, MAX_UNREAD) : []) {
    const leftover = findLeftover(line, [time], [time], time.said);
    if (leftover) leave([time], doubtOf(text, leftover));
  }
  dates.taken.sort((a, b) => a.start - b.start);
  return { ...dates, unread: dates.unread.slice(0, MAX_UNREAD) };
}
