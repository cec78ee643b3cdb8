// Whether a later statement takes the place of an earlier one, by their words.
import { diffIndices } from "node-diff3";
import { namesOf } from "./details.ts";
import { detectLanguage } from "./detect.ts";
import { negationsIn } from "./faithful.ts";
import { countPhrases, isStopWord, pattern, phrases, stem } from "./language.ts";
import { isDateWord, relativePhrases } from "../dates/periods.ts";
import { countShared, coverage, isInflectionOf, overlap } from "./similarity.ts";
import { termSet } from "./terms.ts";
import { wordsOf } from "./tokenize.ts";
import { fold } from "./words.ts";

/** `sure` is enough to file by. `likely` is enough to mention both in an answer, the later one first. */
export type Changed = "sure" | "likely" | "no";

interface Statement {
  /** Stems, in order, less the words that only say that something has changed. */
  readonly words: string[];
  readonly terms: ReadonlySet<string>;
  readonly figures: ReadonlySet<string>;
  readonly isEnglish: boolean;
}

/** The cosine from which two statements are on one subject: if their words say so too; as a rule; whatever their words. */
const SUBJECT = { loose: 0.3, near: 0.45, same: 0.7 };
/** Statements with this share of their words in the same order are one sentence with some blanks filled differently. */
const PARALLEL = 0.5;
const MAX_VALUE_WORDS = 3;
const VERB_STEMS = new Set(
  phrases("states")
    .replaceAll("?", "")
    .split("|")
    .map((word) => stem(word)),
);

function read(text: string): Statement {
  const folded = fold(text);
  const plain = folded.replaceAll(pattern("anywhere", "changes"), " ");
  // A figure is one word, whatever parts it has.
  const words = wordsOf(plain.replaceAll(/(?<=\d)[.,:](?=\d)/g, "")).map((word) =>
    isDateWord(word) ? word : stem(word),
  );
  const figures = new Set(folded.match(/\d+(?:[.,:]\d+)*/g));
  return { words, terms: termSet(plain), figures, isEnglish: (detectLanguage(text) ?? "en") === "en" };
}

/** An English stem does not change inside, so there "train" is no form of "trailhead". */
function has({ words, isEnglish }: Statement, term: string): boolean {
  return words.some(
    (word) => isInflectionOf(word, term) && (!isEnglish || word.startsWith(term) || term.startsWith(word)),
  );
}

/** Whether a word stands in a compound, or behind a prefix. */
function isPart(part: string, whole: string): boolean {
  return part.length > 3 && !/\d/.test(part) && !isStopWord(part, null) && whole.includes(part);
}

/** What the earlier statement has in each blank that the later one fills differently. None unless they are parallel. */
function blanks(earlier: Statement, later: Statement): string[][] {
  const gaps = diffIndices(earlier.words, later.words);
  const kept = earlier.words.length - gaps.flatMap(({ buffer1Content }) => buffer1Content).length;
  const lengthOf = ({ words }: Statement): number => words.filter((word) => !/^\d/.test(word)).length;
  if (kept < PARALLEL * Math.max(lengthOf(earlier), lengthOf(later))) return [];
  const telling = (words: readonly string[], own: Statement, other: Statement): string[] =>
    words.filter(
      (word) => (own.terms.has(word) || isDateWord(word) || /^(?:\d|[b-z]$)/.test(word)) && !has(other, word),
    );
  return gaps
    .filter(({ buffer2Content }) => telling(buffer2Content, later, earlier).length > 0)
    .map(({ buffer1Content }) => telling(buffer1Content, earlier, later))
    .filter((words) => words.length > 0);
}

/** What singles out each thing that a statement names: "front" for the tyre in "front tyre" and "tyre at the front". */
function qualifiers({ words, terms }: Statement): Map<string, string[]> {
  const found = new Map<string, string[]>();
  const isTerm = (word: string): boolean => terms.has(word) && !/^\d/.test(word);
  for (const [at, head] of words.entries()) {
    if (!isTerm(head)) continue;
    const run = words.slice(Math.max(0, at - 2), at);
    const before = run.slice(run.findLastIndex((word) => !isTerm(word) || pattern("whole", "states").test(word)) + 1);
    const belongs = pattern("whole", "belonging").test(words[at + 1] ?? "") && !/^\d/.test(words[at + 2] ?? "");
    const after = belongs
      ? words
          .slice(at + 2, at + 4)
          .filter(isTerm)
          .slice(0, 1)
      : [];
    found.set(head, [...(found.get(head) ?? []), ...before, ...after]);
  }
  return found;
}

/** The terms by which the earlier statement singles out a thing of which the later one names another. */
function contrasts(earlier: Statement, later: Statement): string[] {
  const theirs = qualifiers(later);
  return [...qualifiers(earlier)].flatMap(([head, own]) => {
    const isOther = theirs.get(head)?.some((term) => !has(earlier, term)) && !pattern("whole", "states").test(head);
    return isOther ? own.filter((term) => !has(later, term)) : [];
  });
}

/** Whether two statements are about different things. Given what was `asked`, little else can set them apart. */
function areSiblings(earlier: Statement, later: Statement, asked: Statement | null): boolean {
  const filled = blanks(earlier, later);
  // A change of value fills one blank. A second one, with a plain word in it, has changed the subject.
  const subjects = filled.slice(0, -1).flat();
  if (subjects.some((word) => !asked || !(/^\d/.test(word) || isDateWord(word)))) return true;
  return asked
    ? [...filled.flat(), ...contrasts(earlier, later)].some((word) => has(asked, word))
    : contrasts(earlier, later).length > 0;
}

/** Whether the later statement has a new value. If it has the earlier one's, in whatever words, it only repeats it. */
function differs(earlier: Statement, later: Statement, asked: Statement | null): boolean {
  if (earlier.figures.size > 0 && later.figures.size > 0) return coverage(later.figures, earlier.figures) < 1;
  const valueOf = ({ terms }: Statement): string[] => [...terms].filter((term) => !asked || !has(asked, term));
  const old = valueOf(earlier);
  const isKept = asked !== null && old.filter((term) => has(later, term)).length * 2 > old.length;
  return !isKept && valueOf(later).some((term) => !has(earlier, term));
}

export function announcesChange(before: string, after: string): boolean {
  return countPhrases(after, "changes") > countPhrases(before, "changes");
}

/** Whether the earlier statement is about somebody whom the later one leaves out. Somebody else's is another fact. */
function isSomebodyElses(before: string, after: string, question?: string): boolean {
  const [earlier, later] = [read(before), read(after)];
  const owners = question === undefined ? (before.match(/\p{L}+(?=['’]s\b)/gu) ?? []) : namesOf(question);
  const isOthers = owners.some((name) => [...termSet(name)].every((term) => has(earlier, term) && !has(later, term)));
  return isOthers && (!announcesChange(before, after) || /\p{L}['’]s\b/u.test(after));
}

/** Whether their words show that a later statement leaves the answer to a question alone: it repeats it, or has another subject. */
export function leavesUnchanged(before: string, after: string, question: string): boolean {
  const [earlier, later, asked] = [read(before), read(after), read(question)];
  const turns = negationsIn(before) > 0 !== negationsIn(after) > 0;
  // "Ines gave the saw back" has all the words of "Ines has the saw", and is news.
  const deeds = (text: string): string[] => fold(text).match(pattern("anywhere", "pastVerbs")) ?? [];
  const isEvent = deeds(after).some((verb) => !deeds(before).includes(verb));
  const repeats = !turns && !isEvent && !differs(earlier, later, asked);
  return repeats || areSiblings(earlier, later, asked) || isSomebodyElses(before, after, question);
}

/**
 * Whether a statement has another word in the very place of one that a question has: another tap than the bathroom's, or
 * something else of Ola's than her cat. A reader takes these for the same, as all around them matches.
 */
export function isAboutAnother(question: string, statement: string): boolean {
  // "What size" asks for a value, and singles nothing out.
  const [asked, stated] = [read(question.replace(/^(?:what|which) \p{L}+ (?=\p{L})/iu, "")), read(statement)];
  const owned = (text: string): string[][] =>
    Array.from(fold(text).matchAll(/(\p{L}+)['’]s (\p{L}+)/gu), ([, owner = "", thing = ""]) => [owner, stem(thing)]);
  const hasOtherPossession = owned(question).some(
    ([owner, thing = ""]) =>
      !isStopWord(owner ?? "", null) &&
      !has(stated, thing) &&
      owned(statement).some(([other, own = ""]) => other === owner && !has(asked, own)),
  );
  return hasOtherPossession || contrasts(asked, stated).length > 0;
}

/** Whether a statement names a time that the one before did not, from which it may hold. */
function addsTime(before: string, after: string): boolean {
  const times = (text: string): number =>
    wordsOf(fold(text)).filter(isDateWord).length +
    relativePhrases(text).length +
    (text.match(/\b20\d\d\b/g)?.length ?? 0);
  return times(after) > times(before) || countPhrases(after, "future") > countPhrases(before, "future");
}

/**
 * Whether nothing is lost when the later statement takes the earlier one's place: it says that something has changed, by
 * now, and has all of the earlier one but its value. A value is one short run of words, after the subject and its verb.
 */
export function supersedes(before: string, after: string): boolean {
  if (!announcesChange(before, after) || addsTime(before, after)) return false;
  const [earlier, later] = [read(before), read(after)];
  const isTelling = (word: string): boolean =>
    earlier.terms.has(word) || isDateWord(word) || /^(?:\d|[b-z]$)/.test(word);
  const isVerb = (word: string): boolean => VERB_STEMS.has(word);
  const lost = [...earlier.words.keys()].filter((at) => {
    const word = earlier.words[at] ?? "";
    return isTelling(word) && !isVerb(word) && !has(later, word);
  });
  const [first, last = 0] = [lost[0], lost.at(-1)];
  if (first === undefined) return true;
  const figures = lost.filter((at) => /^\d/.test(earlier.words[at] ?? ""));
  if (last - first >= MAX_VALUE_WORDS || figures.length > Math.max(1, later.figures.size)) return false;
  // With another figure and a name that is new, it may be somebody else's.
  const hasNewName = namesOf(after).some((name) => !isDateWord(fold(name)) && !has(earlier, stem(fold(name))));
  if (figures.length > 0 && hasNewName) return false;
  // "Bus 12 leaves…" and "Invoice 101 paid": there the number says which one is meant.
  const lead = earlier.words.slice(0, first).filter((word) => !pattern("whole", "articles").test(word));
  const followsSubject =
    lead.some(isVerb) || (lead.length > 1 && !isTelling(lead.at(-1) ?? "")) || /^[^\d]+: /.test(before);
  return followsSubject && !earlier.words.slice(last + 1).some(isVerb);
}

/** `cosine` is null without an embedder. A `question` says which of the statements' words are their subject. */
export function hasChanged(before: string, after: string, cosine: number | null, question?: string): Changed {
  const [earlier, later] = [read(before), read(after)];
  const asked = question === undefined ? null : read(question);
  const announces = announcesChange(before, after);
  const adds = countPhrases(after, "additions") > countPhrases(before, "additions");
  const turns = negationsIn(before) > 0 !== negationsIn(after) > 0 && coverage(earlier.terms, later.terms) > 0.6;
  // A figure is replaced by a figure, unless the later statement says that something has changed.
  const isLike =
    announces || earlier.figures.size === 0 || later.figures.size > 0 || cosine === null || cosine >= SUBJECT.same;
  if (
    !(turns || (isLike && differs(earlier, later, asked))) ||
    (adds && !announces) ||
    areSiblings(earlier, later, asked)
  )
    return "no";
  if (isSomebodyElses(before, after, question)) return "no";

  const subject = [...(asked ?? earlier).terms].filter((term) => has(earlier, term));
  const named = subject.filter(
    (term) => has(later, term) || later.words.some((word) => isPart(word, term) || isPart(term, word)),
  ).length;
  const closeness = cosine ?? overlap(earlier.terms, later.terms) + 0.1;
  const hasFigures = earlier.figures.size > 0 && later.figures.size > 0;
  const signs = [announces, hasFigures, named * 2 >= subject.length, named > 1].filter(Boolean).length;
  const isClose = closeness >= (signs > 1 || announces ? SUBJECT.loose : SUBJECT.near);
  if (!isClose || named === 0 || (asked && signs === 0 && closeness < SUBJECT.same)) return "no";

  const kept = coverage(earlier.terms, later.terms);
  const shared = countShared(earlier.terms, later.terms);
  if (announces && ((shared >= 2 && kept >= 0.5) || (closeness >= SUBJECT.same && kept >= 0.4))) return "sure";
  // Two runs or two readings both happened. Only what is said to be so can stop being so.
  const isState =
    [before, after].every((text) => countPhrases(text, "states") > 0) && relativePhrases(after).length === 0;
  const swapsFigure = coverage(earlier.figures, later.figures) < 1 && coverage(later.figures, earlier.figures) < 1;
  return isState && swapsFigure && kept === 1 && coverage(later.terms, earlier.terms) === 1 ? "sure" : "likely";
}
