// Never half a date: finds a word that was not read, and that may change the day or end the repeat that was.
import type { Span } from "../org/document.ts";
import { type DateParts, isRepeat, namesDay, namesTime } from "./date-parts.ts";
import { endsClause, findWords, isOneOf, isSlot } from "./grammar.ts";
import { likelyLanguages, type Line } from "./language-choice.ts";
import type { DateLanguage } from "./languages/row.ts";
import { DATE_LANGUAGES, OTHER_DAYS } from "./languages/table.ts";
import { isMisspelt, isMisspeltDay } from "./misspellings.ts";
import type { FoundPhrase } from "./prose.ts";

export interface Leftover extends Span {
  /** The rest of a sentence that starts with "which". */
  readonly why: string;
}

interface Word extends Span {
  readonly text: string;
  readonly previous: string;
  readonly next: string;
  /** The words between it and the nearest phrase, and on which side of that it stands. */
  readonly between: readonly string[];
  readonly side: "before" | "after";
  /** All the text between them. */
  readonly gap: string;
}

/** "The 12th of Marhc at 11": a few small words may stand between a day and its time. */
const NEAR = 2;
/** "Every day for the rest of the month". */
const LONGEST_LIMIT = 5;
const WORD = /(?<![#@+!]\S{0,64})(?:[a-z]*\d+(?:[./-]\d+)+\.?|[a-z\d\u0370-\u1FFF\u3040-\uD7FF]+)/g;

function unreadWords({ plain }: Line, phrases: readonly Span[], read: readonly Span[]): Word[] {
  const all = Array.from(plain.matchAll(WORD), ({ 0: text, index }) => ({
    text,
    start: index,
    end: index + text.length,
  }));
  const isRead = ({ start }: Span): boolean => read.some((span) => span.start <= start && start < span.end);
  return all.flatMap((word, at) => {
    if (isRead(word)) return [];
    const gaps = phrases.map(({ start, end }) => {
      const side: Word["side"] = word.start < start ? "before" : "after";
      const [from, to] = side === "before" ? [word.end, start] : [end, word.start];
      const between = all.filter((other) => other.start >= from && other.start < to).map(({ text }) => text);
      return { side, between, gap: plain.slice(from, to) };
    });
    const nearest = gaps.reduce((a, b) => (b.between.length < a.between.length ? b : a));
    return { ...word, ...nearest, previous: all[at - 1]?.text ?? "", next: all[at + 1]?.text ?? "" };
  });
}

function isMonth(word: string, language: DateLanguage): boolean {
  return isSlot(language, "month", word) || isMisspelt(word, language.vocabulary.months, language, 0);
}

/** Days, weeks or months, however they are spelt. */
function isSpan(word: string, language: DateLanguage): boolean {
  return isMisspelt(word, language.prose.spans, language, 1);
}

function isDirection(word: string, language: DateLanguage): boolean {
  return (
    isSlot(language, "direction", word) ||
    isMisspelt(word, language.vocabulary.directions, language, Number(word.length < 5))
  );
}

function isPartOf(written: string, { plain }: Line, { start }: Word): boolean {
  return findWords(written, plain).some((found) => found.start <= start && start < found.end);
}

function isHoliday(line: Line, word: Word, { prose }: DateLanguage): boolean {
  return isPartOf(prose.holidays, line, word);
}

function isSmallNumber(text: string): boolean {
  return /^\d\d?[a-z]*$/.test(text) && parseInt(text) <= 31;
}

function isDayNumber({ plain }: Line, word: Word, language: DateLanguage): boolean {
  const { text, previous, between, side } = word;
  if (/^\d+(?:[./-]\d*){2}$/.test(text)) return true;
  if (between.length > NEAR) return false;
  // "20.10" and "2moro".
  if (/^[0-3]?\d[./-][0-3]?\d$|^2[dm][a-z]+$/.test(text)) return true;
  const isOrdinal =
    isSlot(language, "ordinal", text) || isSlot(language, "ordinal", plain.slice(word.start, word.end + 1));
  const lead = plain.slice(0, word.start).trimEnd().split(" ").slice(-2);
  const isLed = [previous, lead.join(" ")].some((words) => isOneOf(language.leads.on, words));
  const standsAlone =
    side === "before" ? between.length <= Number(isLed && !isOrdinal) : endsClause(plain, word.end, language);
  return isSmallNumber(text) && (isOrdinal || isLed || word.start === 0) && standsAlone;
}

/** Whether a number is joined to a date as one more day or hour: "May 3 or 4", "3 & 4 May", "tomorrow at 9 or 10". */
function isAlternative({ plain }: Line, word: Word, language: DateLanguage): boolean {
  const { text, between, side, gap } = word;
  const isJoined = between.length > 0 ? isOneOf(language.prose.joining, between[0]!) : /^\.? ?[&,] ?$/.test(gap);
  const isBridged = between.length < 2 || (between.length === 2 && isOneOf(`the|${language.leads.on}`, between[1]!));
  if (!isSmallNumber(text) || !isJoined || !isBridged) return false;
  if (side === "after") return endsClause(plain, word.end, language);
  // "Room 12, 4 May" and "chapter 3 and tomorrow…" list no days.
  return !gap.includes(",") && /^(?:\w+ )?\d/.test(plain.slice(word.end + gap.length));
}

/** Whether a word may name the day of a time that was read without one. */
function mayBeDay(line: Line, word: Word, language: DateLanguage): boolean {
  const { text, previous, next, between } = word;
  const { prose, leads } = language;
  const isNear = between.length <= NEAR;
  if (/^\d/.test(text)) return isDayNumber(line, word, language);
  // No row has a script other than Latin, so any such word may be a day.
  if (/[^ -~]/.test(text)) return isNear;
  const isDescribed =
    line.plain.startsWith("'s", word.end) ||
    (isOneOf(prose.describing, previous) && !isOneOf(prose.doubtful, previous));
  if (between.length <= 1 && isHoliday(line, word, language)) return true;
  if ((isDescribed && between.length > 0) || isOneOf(prose.common, text)) return false;
  const isWeekday = (other: DateLanguage): boolean =>
    isSlot(other, "weekday", text) && !isOneOf(other.prose.ambiguous, text);
  if (isOneOf(OTHER_DAYS, text) || (text.length > 3 && DATE_LANGUAGES.some(isWeekday))) return true;
  if (isMisspeltDay(text, language, between.length > 1 ? 0 : 1 + Number(isOneOf(leads.on, previous)))) return true;
  const isDated =
    /\d\w{0,2}\.? (?:of |de )?$/.test(line.plain.slice(0, word.start)) || (between.length > 0 && /^\d/.test(next));
  if (isDated && isMonth(text, language)) return true;
  if (!isNear) return false;
  // The count may stand a word away, as in "3 working days".
  const isCounted = isSlot(language, "count", previous) || /\b\d+ \w+ $/.test(line.plain.slice(0, word.start));
  if (isSpan(text, language) && (isCounted || isDirection(previous, language))) return true;
  return (
    isOneOf(prose.dayWords, text) || (between.length === 0 && !isDescribed && isSlot(language, "shortWeekday", text))
  );
}

/** Whether a word beside a weekday may say which one is meant: "nxt Friday", "Friday 12 Marhc", "Monday after Easter". */
function mayQualify(line: Line, word: Word, language: DateLanguage): boolean {
  const { text, previous, next, between, side } = word;
  if (between.length <= 1 && isPartOf(language.prose.qualifiers, line, word)) return true;
  if (between.length <= 1 && isSpan(text, language) && isDirection(previous, language)) return true;
  if (side === "before") {
    const isEvery = isMisspelt(text, language.pieces.every ?? "", language, 1);
    return between.length === 0 && (isEvery || isDirection(text, language) || isSlot(language, "nth", text));
  }
  if (between.length > 0) {
    const isJoined = between.length <= NEAR && between.every((small) => isOneOf(language.prose.describing, small));
    const isOf = isOneOf(language.leads.of, between[0] ?? "");
    return isJoined && ((isOf && isSpan(text, language)) || isHoliday(line, word, language));
  }
  if (!/^\d\d?[a-z]{0,2}$/.test(text))
    return text.length > 6 && isDirection(text, language) && endsClause(line.plain, word.end, language);
  const month = /^\.? (?:of |de )?([a-z]+)/.exec(line.plain.slice(word.end))?.[1] ?? "";
  return (
    parseInt(text) <= 31 && (endsClause(line.plain, word.end, language) || /^\d/.test(next) || isMonth(month, language))
  );
}

/** Whether a word after a repeat belongs to it: "every day up to Christmas", "every Monday and Wensday". */
function mayLimit(line: Line, word: Word, language: DateLanguage): boolean {
  const { text, between, side } = word;
  const { limiting, describing } = language.prose;
  const isSmall = (small: string): boolean =>
    isOneOf(limiting, small) ||
    isOneOf(describing, small) ||
    isSlot(language, "count", small) ||
    isSlot(language, "day", small) ||
    isDirection(small, language);
  const opens = isOneOf(limiting, between[0] ?? "") && between.every(isSmall);
  if (side === "before" || between.length > LONGEST_LIMIT || !opens) return false;
  const isDay =
    isSlot(language, "weekday", text) || isMisspeltDay(text, language, 1) || isHoliday(line, word, language);
  return isDay || isSpan(text, language) || isSlot(language, "month", text) || /^\d+[./-]\d/.test(text);
}

/** A word that puts some phrases in doubt, and why. `read` holds all that was taken as a date. */
export function findLeftover(
  line: Line,
  phrases: readonly FoundPhrase[],
  read: readonly Span[],
  said: DateParts,
): Leftover | null {
  const [first] = phrases;
  const needsDay = namesTime(said) && !namesDay(said) && !isRepeat(said);
  const isWeekday = said.weekday !== undefined && (said.day ?? said.week ?? said.nth) === undefined;
  if (!first) return null;
  const own = phrases.flatMap(({ language }) => language ?? []);
  const find = (words: Word[], test: typeof mayBeDay, languages = own): Span | undefined =>
    words.find((word) => languages.some((language) => test(line, word, language)));
  const leftover = (found: Span | false | undefined, why: string): Leftover | null =>
    found ? { start: found.start, end: found.end, why } : null;
  if (isRepeat(said)) {
    const isUnread = (span: Span): boolean => !read.some(({ start, end }) => start < span.end && span.start < end);
    // A day with no word before it to say so, as in "every day but Sunday", is not where the repeat starts.
    const loose = phrases.find(
      (phrase, at) =>
        at > 0 &&
        !phrase.lead &&
        !isRepeat(phrase.said) &&
        (phrase.said.day !== undefined || (namesDay(phrase.said) && said.repeater === "+1d")),
    );
    const limit =
      own.flatMap(({ prose }) => findWords(prose.limits, line.plain)).find(isUnread) ??
      find(unreadWords(line, phrases, phrases), mayLimit) ??
      loose;
    return leftover(limit, "may end or change the repeat");
  }
  const words = unreadWords(line, phrases, read);
  const languages = [...new Set([...own, ...likelyLanguages(line, first)])];
  const other = leftover(find(words, isAlternative, languages), "may be another day or time");
  if (isWeekday) return other ?? leftover(find(words, mayQualify), "may say which day is meant");
  if (other || !needsDay) return other;
  return leftover(find(words, mayBeDay, languages), "may be a day that Memex cannot read");
}
