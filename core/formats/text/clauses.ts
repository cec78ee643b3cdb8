// Cuts a note into statements and clauses, and takes off what is plainly filler. Words are only ever left out.
import { chatterOf } from "./chatter.ts";
import { lostDetails } from "./details.ts";
import { detectLanguage } from "./detect.ts";
import { countPhrases, pattern } from "./language.ts";
import { splitSentences } from "./sentences.ts";
import { fold } from "./words.ts";

export interface Clause {
  /** The punctuation and space that lead to it from the clause before. */
  readonly joint: string;
  readonly words: readonly string[];
  /** It has a number, a name, code, a reason, a condition, a doubt or a speaker, so it must stay. */
  readonly needed: boolean;
  readonly opensSentence: boolean;
  /** It is on a line of its own, or says that it is about something else. */
  readonly turns: boolean;
  /** As it was typed, folded. */
  readonly typed: string;
}

// Code, quotations, links and brackets are one word each, so that nothing inside them is cut.
const WORD = /(?:`[^`\n]{1,300}`|"[^"\n]{1,300}"|[“„][^“”\n]{1,300}[”“]|\[\[[^\n]{1,600}?\]\]|\([^()\n]{1,200}\)|\S)+/g;
const PAUSE = /^(?:[-–—]|\.{2,}|…)$/;
/** No opener or closer is longer. */
const REACH = 14;

export function clauseText({ words }: Pick<Clause, "words">): string {
  return words.join(" ");
}

function withoutChatter(all: readonly string[], language: string | null, isFirst: boolean): string[] {
  const { lead, tail, filler } = chatterOf(language);
  let words = [...all];
  const count = (match: RegExpExecArray | null): number => match?.[0].trim().split(" ").length ?? 0;
  for (let round = 0; round < 6; round++) {
    // Inside a sentence, "and" and "so" say how its clauses bear on each other.
    const joins = round === 0 && !isFirst && pattern("whole", "joiners").test(fold(words[0] ?? ""));
    const opening = joins ? 0 : count(lead.exec(fold(words.slice(0, REACH).join(" "))));
    // "OH" and "AND" in capitals are a name or an operator, and "A" may be one.
    const kept = /^(?:A|AND|OH|AH|SO|UM|NO)$/.test(words[0] ?? "") && words.length > 1 ? 0 : opening;
    words = words.slice(kept);
    const closing = count(tail.exec(fold(words.slice(-REACH).join(" "))));
    words = words.slice(0, words.length - closing);
    if (kept + closing === 0) break;
  }
  const negated = (at: number): boolean => countPhrases(words[at - 1] ?? "", "negations") > 0;
  // Without its opener, "good to know i guess" would cast doubt on the clause before.
  const onlyDoubt =
    !isFirst && words.length > 0 && fold(words.join(" ")).replaceAll(pattern("anywhere", "doubts"), "").trim() === "";
  if (onlyDoubt) return tail.exec(fold(all.join(" ")))?.index === 0 ? [] : [...all];
  return words.filter((word, at) => !filler.test(fold(word)) || negated(at));
}

/** Splits at commas, colons and dashes. */
function pieces(sentence: string): { joint: string; words: string[] }[] {
  const words = sentence.match(WORD) ?? [];
  const found = [{ joint: "", words: [] as string[] }];
  for (const [at, word] of words.entries()) {
    const open = found.at(-1)?.words ?? [];
    const [, bare = word, mark] = /^(.*[\p{L}\p{N}%)"”`°])([,;:]|\.{3}|…)$/u.exec(word) ?? [];
    const isLast = at === words.length - 1;
    if (isLast && open.length > 2 && /^\(\S+ .+ .+\)$/.test(word)) found.push({ joint: " ", words: [] });
    // A dash between numbers is a range or a minus.
    if (PAUSE.test(word) && !isLast && !/^\d/.test(words[at + 1] ?? "")) found.push({ joint: ` ${word} `, words: [] });
    else found.at(-1)?.words.push(isLast && mark === ":" ? word : bare);
    if (mark && !isLast) found.push({ joint: `${mark} `, words: [] });
  }
  return found.filter((piece) => piece.words.length > 0);
}

/** A full stop is put back later. One that stands alone may be part of a command, as in `git add .` */
function withoutStop(sentence: string): string {
  return sentence.replace(/(?<=[^\s.]{2}|\s[\p{L}\p{N}])(?<!\.\p{L})(?:\.|!{1,9})$/u, "");
}

function isNeeded(clause: string): boolean {
  // A number in words is as often the hours that were lost as it is the point.
  const exact = lostDetails(clause, "").some((detail) => !/^\p{Ll}+$/u.test(detail));
  const lists = ["doubts", "qualifiers", "attribution"] as const;
  return (
    exact ||
    (["contrasts", "conjunctions"] as const).some((list) => pattern("opening", list).test(fold(clause))) ||
    lists.some((list) => countPhrases(clause, list))
  );
}

export function readClauses(text: string, language: string | null): Clause[] {
  let previousEnd = 0;
  return splitSentences(text).flatMap(({ start, end }) => {
    const ownLine = text.slice(previousEnd, start).includes("\n");
    previousEnd = end;
    const clauses: Clause[] = [];
    let turns = ownLine;
    let afterChatter = false;
    for (const { joint, words: all } of pieces(withoutStop(text.slice(start, end)))) {
      const typed = fold(all.join(" "));
      const announces = pattern("opening", "newSubject").test(typed);
      const isFirst = clauses.length === 0;
      turns ||= announces && isFirst;
      const rest: string[] =
        afterChatter && isFirst && all.length > 1 && pattern("opening", "afterLead", language).test(typed)
          ? all.slice(1)
          : all;
      const words = withoutChatter(rest, language, isFirst || announces);
      afterChatter = words.length === 0;
      if (afterChatter) continue;
      const needed = isNeeded(words.join(" "));
      clauses.push({ joint: isFirst ? ". " : joint, words, needed, opensSentence: isFirst, turns, typed });
      turns = false;
    }
    return clauses;
  });
}

export function describesChange(text: string): boolean {
  return countPhrases(text, "changes") > countPhrases(text, "stresses");
}

/** Groups clauses into statements that can each be read alone. When in doubt, they stay together. */
export function statementsOf<Part extends Clause>(
  clauses: readonly Part[],
  isAside: (clause: Part) => boolean,
): Part[][] {
  const statements: Part[][] = [];
  for (const [at, clause] of clauses.entries()) {
    const open = statements.at(-1);
    const opens = clause.turns || clause.opensSentence;
    if (!open) statements.push([clause]);
    else if (!opens) open.push(clause);
    else {
      const next = clauses.findIndex((other, index) => index > at && (other.turns || other.opensSentence));
      const own = clauses.slice(at, next < 0 ? undefined : next).filter((other) => !isAside(other));
      const text = fold(own.map(clauseText).join(" "));
      const leans =
        pattern("opening", "leans").test(clause.turns ? text.split(" ", 1).join("") : text) ||
        (!clause.turns && clause.typed.startsWith("so "));
      const stands =
        text.split(" ").length >= (clause.turns ? 2 : 4) && !leans && !/^\d/.test(clause.turns ? "" : text);
      const before = open
        .filter((other) => !isAside(other))
        .map(clauseText)
        .join(" ");
      // "The plan has changed." is no fact without the next sentence.
      const heralds = !clause.turns && open.map(clauseText).some(describesChange) && !open.some(({ needed }) => needed);
      if (stands && !heralds && before.split(" ").length >= (clause.turns ? 2 : 3) && !/[?:]$/.test(before))
        statements.push([clause]);
      else open.push(clause);
    }
  }
  return statements;
}

/** A text less its openers, closers and filler words, and less its last full stop. */
export function withoutFiller(text: string, language: string | null): string {
  return readClauses(text, language)
    .map((clause, at) => (at === 0 ? "" : clause.joint) + clauseText(clause))
    .join("");
}

/** Whether a sentence opens with a word that only the sentence before explains. */
export function opensWithPronoun(text: string): boolean {
  return pattern("start", "pronouns", detectLanguage(text)).test(fold(text));
}
