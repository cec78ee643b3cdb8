// Never half a date: finds a word that was not read, and that may change the day or end the repeat that was.
import type { Span } from "../org/document.ts";
import { type DateParts, isRepeat, namesDay, namesTime } from "./date-parts.ts";
import { endsClause, findWords, isOneOf, slotPattern } from "./grammar.ts";
import { likelyLanguages, type Line } from "./language-choice.ts";
import type { DateLanguage } from "./languages/row.ts";
import { DATE_LANGUAGES, OTHER_DAYS } from "./languages/table.ts";
import { isMisspelt, isMisspeltDay } from "./misspellings.ts";
import { type FoundPhrase, wordBefore } from "./prose.ts";
import { regExpOf } from "./slots.ts";

interface Word extends Span {
  readonly text: string;
  /** How many words lie between it and the nearest phrase, and on which side of that it stands. */
  readonly distance: number;
  readonly side: "before" | "after";
}

/** "Tues the 12th at 11": a preposition and an article may stand between a day and its time. */
const NEAR = 2;

function isSlot(language: DateLanguage, name: string, word: string): boolean {
  return regExpOf(`^${slotPattern(language, name)}$`).test(word);
}

function isOrResembles(language: DateLanguage, slot: string, names: string, word: Word): boolean {
  return isSlot(language, slot, word.text) || isMisspelt(word.text, names, language, Number(word.distance === 0));
}

function unreadWords({ plain }: Line, phrases: readonly Span[], read: readonly Span[]): Word[] {
  const all = Array.from(
    plain.matchAll(/(?<![#@+!]\S*)(?:\d+(?:[./-]\d+)+\.?|[a-z\d\u0370-\u1FFF\u3040-\uD7FF]+)/g),
    ({ 0: text, index }) => ({
      text,
      start: index,
      end: index + text.length,
    }),
  ).filter(({ start }) => !read.some((span) => span.start <= start && start < span.end));
  return all.map((word) => {
    const gaps = phrases.map((phrase) => {
      const side = word.start < phrase.start ? ("before" as const) : ("after" as const);
      const [from, to] = side === "before" ? [word.end, phrase.start] : [phrase.end, word.start];
      return { side, distance: all.filter(({ start }) => start >= from && start < to).length };
    });
    return { ...word, ...gaps.reduce((a, b) => (b.distance < a.distance ? b : a)) };
  });
}

/** Whether a word may name the day of a time that was read without one. */
function mayBeDay(text: Line, word: Word, languages: readonly DateLanguage[]): boolean {
  const { plain } = text;
  const previous = wordBefore(plain, word.start);
  const isNear = word.distance <= NEAR;
  const some = (test: (language: DateLanguage) => boolean): boolean => languages.some(test);
  const isDescribed = plain.startsWith("'s", word.end) || some(({ prose }) => isOneOf(prose.describing, previous));
  if (/^\d/.test(word.text)) {
    if (/^\d+[./-]\d+(?:[./-]\d*)?$|^2\w*[dm]\w+$/.test(word.text)) return isNear || /[./-].*[./-]/.test(word.text);
    const isOrdinal =
      /^\d\d?(?:st|nd|rd|th|er|ten)$/.test(word.text) ||
      (plain[word.end] === "." && some((one) => !!one.dottedOrdinals));
    const isLed =
      word.start === 0 || DATE_LANGUAGES.some(({ leads }) => isOneOf(leads.on, previous)) || previous === "the";
    const counts =
      word.side === "before" ? word.distance > 0 && !isLed : !some((one) => endsClause(plain, word.end, one));
    return (
      isNear &&
      parseInt(word.text) <= 31 &&
      (isOrdinal || isLed) &&
      !counts &&
      !(previous === "the" && word.distance > 0)
    );
  }
  // No row has a script other than Latin, so any such word may be a day.
  if (/[^\0-\x7F]/.test(word.text)) return isNear;
  if (isDescribed && word.distance > 0) return false;
  if (isOneOf(OTHER_DAYS, word.text)) return true;
  const isKnown = (language: DateLanguage): boolean =>
    word.text.length > 3 && isSlot(language, "weekday", word.text) && !isOneOf(language.prose.ambiguous, word.text);
  if (DATE_LANGUAGES.some(isKnown)) return true;
  return some((language) => {
    const { vocabulary, prose } = language;
    if (isOneOf(prose.common, word.text)) return false;
    const slack = word.distance > 1 ? 0 : 1 + Number(isOneOf(language.leads.on, previous));
    if (isMisspeltDay(word.text, language, slack)) return true;
    const hasNumber =
      /\d\w{0,2}\.? (?:of |de )?$/.test(plain.slice(0, word.start)) ||
      /^\.? \d/.test(plain.slice(word.end, word.end + 3));
    const isBeside = word.distance === 0;
    if (hasNumber && !isBeside && isOrResembles(language, "month", vocabulary.months, word)) return true;
    if (isNear && isOneOf(prose.dayWords, word.text)) return true;
    if (
      isNear &&
      word.side === "before" &&
      isSlot(language, "direction", previous) &&
      isOrResembles(language, "unit", vocabulary.units, word)
    )
      return true;
    if (
      word.distance <= 1 &&
      isSlot(language, "shortWeekday", word.text) &&
      !isDescribed &&
      !isOneOf(prose.linking, word.text)
    )
      return isBeside || /^[ .,]*\d/.test(plain.slice(word.end));
    return (
      isBeside &&
      /\d\w{0,2}\.? (?:of |de )?$/.test(plain.slice(0, word.start)) &&
      isOrResembles(language, "month", vocabulary.months, word)
    );
  });
}

/** Whether a word beside a weekday may say which one is meant: "nxt Friday", "Friday week", "Friday 12 Marhc". */
function mayQualify({ plain }: Line, word: Word, language: DateLanguage): boolean {
  const { vocabulary, pieces } = language;
  if (word.distance > 0) {
    const isSpan =
      word.side === "after" && word.distance <= NEAR && isSlot(language, "direction", wordBefore(plain, word.start));
    return isSpan && isOrResembles(language, "unit", vocabulary.units, word) && word.text.length > 2;
  }
  const isModifier =
    isOrResembles(language, "direction", vocabulary.directions, word) ||
    isMisspelt(word.text, pieces.every ?? "", language, 1);
  if (word.side === "before") return isModifier || isSlot(language, "nth", word.text);
  const next = /^\.? (?:of |de )?([a-z]+)/.exec(plain.slice(word.end))?.[1] ?? "";
  const following = { ...word, text: next };
  if (/^\d\d?[a-z]{0,2}$/.test(word.text))
    return endsClause(plain, word.end, language) || isOrResembles(language, "month", vocabulary.months, following);
  return isModifier && next.length > 2 && isOrResembles(language, "unit", vocabulary.units, following);
}

/** A word that puts some phrases in doubt, and why. `read` holds all that was taken as a date. */
export function findLeftover(
  text: Line,
  phrases: readonly FoundPhrase[],
  read: readonly Span[],
  said: DateParts,
): (Span & { why: string }) | null {
  const [first] = phrases;
  const needsDay = namesTime(said) && !namesDay(said);
  const isWeekday = said.weekday !== undefined && said.day === undefined && said.week === undefined;
  if (!first || !(needsDay || isWeekday || isRepeat(said))) return null;
  const own = phrases.flatMap(({ language }) => language ?? []);
  const languages = [...new Set([...own, ...likelyLanguages(text, first)])];
  const isUnread = (span: Span): boolean => !read.some(({ start, end }) => start < span.end && span.start < end);
  const words = unreadWords(text, phrases, read);
  if (isRepeat(said)) {
    const limit = own.flatMap(({ prose }) => findWords(prose.limits, text.plain)).find(isUnread);
    if (limit) return { ...limit, why: "may end or interrupt the repeat in a way that Memex cannot read" };
  }
  const holiday =
    needsDay &&
    languages
      .flatMap(({ prose }) => findWords(prose.holidays, text.plain))
      .find(({ start, end }) => words.some((word) => word.start >= start && word.start < end && word.distance <= 1));
  const day = holiday || (needsDay && words.find((word) => mayBeDay(text, word, languages)));
  if (day) return { start: day.start, end: day.end, why: "may be a day that Memex cannot read" };
  const qualifier = isWeekday && words.find((word) => own.some((language) => mayQualify(text, word, language)));
  return qualifier ? { start: qualifier.start, end: qualifier.end, why: "may say which day is meant" } : null;
}
