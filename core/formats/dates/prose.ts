// Finds the phrases in a task's title that say when to do it, as against those that only mention a date.
import type { Span } from "../org/document.ts";
import { type DateParts, type DatePhrase, isRepeat, namesDay, todayOf } from "./date-parts.ts";
import { endsClause, findWords, isOneOf, plainForm } from "./grammar.ts";
import { likelyLanguages, type Line } from "./language-choice.ts";
import type { Adjuncts, DateLanguage } from "./languages/row.ts";
import { DateReader } from "./phrase.ts";
import { regExpOf, sourceOf } from "./patterns.ts";

export interface FoundPhrase extends Span {
  readonly role: "scheduled" | "deadline";
  readonly said: DateParts;
  readonly language?: DateLanguage;
  readonly lead?: DatePhrase["lead"];
  /** It may as well be what the task is about, so any other date outranks it. */
  readonly doubtful?: boolean;
}

type Candidate = Line & DatePhrase;

/** Quotes, code, links, addresses and Org's timestamps are never read. */
const VERBATIM =
  /"[^"]*"|“[^”]*”|„[^“]*“|«[^»]*»|»[^«]*«|(?<!\w)['‘]\w[^']*'(?!\w)|`[^`]*`|\[\[.*?\]\]|[<[]\d{4}-[^\]>]*[\]>]|\S+:\/\/\S+/g;
const ABOUT_IT = "may be what the task is about. Put on: or due: before it to make it the date";

/** A title with what is never read blanked out. */
export function readableLine(line: string): Line {
  return { line, plain: plainForm(line).replaceAll(VERBATIM, (quoted) => "_".repeat(quoted.length)) };
}

function wordBefore(plain: string, at: number): string {
  return /([a-z\d']+):? $/.exec(plain.slice(Math.max(0, at - 30), at))?.[1] ?? "";
}

function isCapitalised(word: string): boolean {
  return word.charAt(0) !== word.charAt(0).toLowerCase() && !/^I(?:$|['’])/.test(word);
}

function opensWith(written: string, plain: string): boolean {
  return regExpOf(`^${sourceOf(written)} `).test(plain);
}

/** Where weekdays and months have a capital: "The Sunday Times", "Around the World in 80 Days". */
function isTitleCase({ line, plain, start, from, end, language }: Candidate, adjuncts: Adjuncts): boolean {
  const words = line.slice(from, end);
  const next = /^ (\S+)/.exec(line.slice(end))?.[1] ?? "";
  if (isCapitalised(words.split(" ").at(-1) ?? "") && isCapitalised(next) && !/^EO|^COB/.test(words)) return true;
  const before = line.slice(0, start).trimEnd().split(" ");
  const followsName = before.length > 1 && isCapitalised(before.at(-1) ?? "");
  if (followsName && from === start && isCapitalised(words) && opensWith(language.prose.takesTitle, plain)) return true;
  if (opensWith(adjuncts.takesName, plain)) return false;
  return (
    findWords(adjuncts.titleCase, words).length > 0 && (words.split(" ").slice(1).some(isCapitalised) || followsName)
  );
}

/** Where they have none, or every noun has: "Leer Viernes o la vida salvaje", "Order from Freitag". */
function hasNameCapital(candidate: Candidate): boolean {
  const { line, plain, start, from, end, language } = candidate;
  const words = line.slice(start, end).split(" ");
  if (!words.some(isCapitalised) || /[.!?:–-] $/.test(line.slice(0, start))) return false;
  const isForeign = !likelyLanguages(candidate, candidate).includes(language);
  if (!isCapitalised(words[0] ?? "")) return isForeign && from === start && !language.capitalisesNouns;
  if (isForeign || findWords(language.prose.takesTitle, plain).length > 0) return true;
  if (language.capitalisesNouns) return false;
  const before = line.slice(0, start).trimEnd().split(" ");
  if ((before.length > 1 && isCapitalised(before.at(-1) ?? "")) || !endsClause(plain, end, language)) return true;
  return isOneOf(language.prose.ambiguous, plain.slice(start, end));
}

function isName(candidate: Candidate): boolean {
  const { line, plain, start, from, end, said, language } = candidate;
  const { idioms, adjuncts } = language.prose;
  if (!isRepeat(said) || !adjuncts) {
    if (findWords(idioms, plain).some((idiom) => idiom.start < end && from < idiom.end)) return true;
  }
  const hasClock = said.clock && /\d/.test(line.slice(from, end)) && (said.clock.half || !adjuncts);
  if (line === line.toUpperCase() || hasClock || start === 0) return false;
  return adjuncts ? isTitleCase(candidate, adjuncts) : hasNameCapital(candidate);
}

/** Digits with no word to say that they are a date: a verse, a score, a size, a version. */
function isMereNumber({ line, start, from, end, said, language }: Candidate): boolean {
  const words = line.slice(from, end);
  if (from > start) return false;
  if (/^\d\d?\/\d\d?$/.test(words)) return said.unclear !== undefined || words === "24/7";
  if (said.dayOfMonth !== undefined && Object.keys(said).length === 2 && !/ of /.test(words)) return true;
  const before = line.slice(0, start).trimEnd().split(" ");
  const followsName = before.length > 1 && isCapitalised(before.at(-1) ?? "");
  if (/^\d\d?\.\d\d?\.(?:\d\d)?$/.test(words)) {
    return (
      !language.dottedOrdinals || !words.endsWith(".") || !!said.unclear || (followsName && !language.capitalisesNouns)
    );
  }
  const { clock } = said;
  if (!clock || !/^\d\d?:\d\d$/.test(words)) return isOneOf(language.prose.otherWords, words);
  return clock.minute % (followsName ? 15 : 5) !== 0 || (clock.half === null && clock.hour < 7);
}

/** Whether it describes the noun after it, or a participle before it says what happened then. */
function isAdjunct(candidate: Candidate, adjuncts: Adjuncts, hasLead: boolean, isDeadline: boolean): boolean {
  const { plain, start, from, end, said, language } = candidate;
  const [previous, rest] = [wordBefore(plain, start), plain.slice(end)];
  if (/^(?:'s| of )/.test(rest)) return true;
  if (!hasLead && start === previous.length + 1 && isOneOf(adjuncts.takesDay, previous)) return true;
  if (regExpOf(sourceOf(adjuncts.adverbial)).test(plain.slice(from, end))) return false;
  const isReport = !isDeadline && isOneOf(adjuncts.participles, previous) && !plain.startsWith("for ", start);
  if (isReport && findWords(adjuncts.causatives, plain).length === 0) return true;
  if (endsClause(plain, end, language)) return false;
  const isTimed = said.clock !== undefined && (hasLead || Object.keys(said).length > 1);
  const isOpening = hasLead || said.clock || (said.dayPart !== undefined && said.weekday === undefined);
  return !isTimed && !(start === 0 && (isOpening || opensWith(adjuncts.verbs, rest.slice(1))));
}

/** `afterPreposition`: the word before it is taken as its own lead. */
function isMention(candidate: Candidate, isDeadline: boolean, now: Date, afterPreposition = false): boolean {
  const { plain, start, end, said, language, lead } = candidate;
  const { prose } = language;
  if (/^[-_/@.]?[a-z\d]/.test(plain.slice(end, end + 2)) || (said.day ?? Infinity) < todayOf(now)) return true;
  // "Go to", "look for" and "log in" end on such a word, so a date with a preposition of its own stands after them.
  const first = /^@|^[a-z]+/.exec(plain.slice(start, end))?.[0] ?? "";
  const hasLead = afterPreposition || first === "@" || isOneOf(prose.prepositions, first) || (!!lead && lead !== "on");
  const previous = wordBefore(plain, start);
  if (isOneOf(hasLead ? prose.negating : prose.describing, previous)) return true;
  if (!isDeadline && isOneOf(prose.stating, previous)) return true;
  if (isName(candidate) || isMereNumber(candidate)) return true;
  if (prose.adjuncts) return isAdjunct(candidate, prose.adjuncts, hasLead, isDeadline);
  // In a sentence of another language, the word before it is that language's.
  const likely = likelyLanguages(candidate, candidate);
  return (
    !likely.includes(language) &&
    likely.some((other) => isOneOf(other.prose[hasLead ? "negating" : "describing"], previous))
  );
}

function judged(candidate: Candidate, now: Date): FoundPhrase | null {
  const { plain, start, end, lead, language } = candidate;
  const { prose } = language;
  const isEvening = candidate.said.clock && findWords(prose.evening, plain).length > 0;
  const said: DateParts = isEvening ? { ...candidate.said, evening: true } : candidate.said;
  const isDeadline = lead === "by" || lead === "due" || said.due === true;
  const doubtful = { start, end, said: { unclear: ABOUT_IT }, role: "scheduled", doubtful: true } as const;
  if (!isMention(candidate, isDeadline, now)) {
    const isReported = findWords(prose.subordinating, plain).some(
      (word) => word.end < start && !plain.slice(word.end, start).includes(","),
    );
    return isReported && !isDeadline
      ? doubtful
      : { start, end, said, language, lead, role: isDeadline ? "deadline" : "scheduled" };
  }
  const previous = wordBefore(plain, start);
  const joined = { ...candidate, start: start - previous.length - 1 };
  if (joined.start <= 0 || !isOneOf(prose.doubtful, previous) || isMention(joined, false, now, true)) return null;
  const isDelivery = isOneOf(prose.doubtful.split("|")[0], previous) && findWords(prose.delivering, plain).length > 0;
  return isDelivery ? { start: joined.start, end, said, language, role: "deadline" } : doubtful;
}

/**
 * Those that are meant, in order, and the times of day that only seem to describe something, as "3pm" does in
 * "3pm wensday". The line has single spaces between the words of a phrase.
 */
export function findPhrases(text: Line, now: Date): { meant: FoundPhrase[]; times: FoundPhrase[] } {
  const reader = new DateReader(text.line, text.plain, { now, looking: "ahead" });
  const judge = (phrases: Iterable<DatePhrase>): FoundPhrase[] =>
    [...phrases].flatMap((phrase) => judged({ ...text, ...phrase }, now) ?? []);
  const all = [...reader.phrases()];
  // "Until" and "from" bound a repeat wherever they stand, and otherwise only mention a day.
  const repeat = all.find(({ said }) => isRepeat(said))?.said;
  const bounded = repeat ? judge(reader.phrases(repeat)) : [];
  const found = bounded.some(({ said }) => isRepeat(said)) ? bounded : judge(all);
  const times = all.filter(
    (phrase) => phrase.said.clock && !namesDay(phrase.said) && !isMereNumber({ ...text, ...phrase }),
  );
  return {
    meant: found.some(({ doubtful }) => !doubtful) ? found.filter(({ doubtful }) => !doubtful) : found,
    times: times.map((phrase) => ({ ...phrase, role: "scheduled" })),
  };
}
