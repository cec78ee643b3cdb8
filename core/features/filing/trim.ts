// The cheap judge's wording of a note: the user's own words, less filler and whole clauses of chatter.
import type { Scorer } from "../../services/judge/classifier.ts";
import { asSentence } from "../../formats/text/casing.ts";
import { type Clause, clauseText, readClauses, statementsOf, describesChange } from "../../formats/text/clauses.ts";
import { substantiveTerms } from "./chatter-words.ts";

export interface Trimmed {
  readonly text: string;
  readonly language: string | null;
  /** One for each statement that can be read alone. */
  readonly facts: readonly string[];
  /** The note less only what is surely chatter. This is what a chat model reads. */
  readonly asked: string;
  /** The clauses that no rewrite may lose. */
  readonly core: readonly string[];
  /** It was typed in whole sentences, with nothing that might be chatter. */
  readonly clean: boolean;
}

interface Judged extends Clause {
  /** How much it reads as chatter. */
  readonly score: number;
}

/**
 * From `surely` no model sees a clause, from `likely` the cheap judge drops it, and from `maybe` a capable model may.
 * `npm run eval -- DIR judges` prints what each gives on the examples.
 */
export const CHATTER_THRESHOLD = { surely: 0.6, likely: 0.2, maybe: -0.5 };
const MAX_ASIDE_WORDS = 12;

async function judge(clauses: readonly Clause[], asides: Scorer): Promise<Judged[]> {
  const open = clauses.filter(({ needed, words }) => !needed && words.length <= MAX_ASIDE_WORDS);
  const scores = clauses.length > 1 ? await asides(open.map(clauseText)) : [];
  const judged = clauses.map((clause, at): Judged => {
    const sound = scores[open.indexOf(clause)] ?? -Infinity;
    // A reason can sound like a grumble. Only what is surely chatter may have even one word that chatter is not known for.
    const score =
      substantiveTerms(clauseText(clause)).length > Number(sound >= CHATTER_THRESHOLD.surely) ? -Infinity : sound;
    // A full stop that stands alone may be an argument, as in `git add .`, and then the sentence goes on.
    if (clauses[at - 1]?.words.at(-1) === "." && !clause.turns) {
      return { ...clause, joint: " ", opensSentence: false, score: Math.min(score, CHATTER_THRESHOLD.maybe) };
    }
    // What leads up to news of a change says what has changed.
    const next = clauses[at + 1];
    if (at === 0 && next && next.joint !== ": " && [clause, next].map(clauseText).some(describesChange))
      return { ...clause, score: Math.min(score, CHATTER_THRESHOLD.maybe) };
    if (next?.joint !== ": ") return { ...clause, score };
    // What stands before a colon says what the rest is about. A word or two there is the note's subject.
    const most = clause.words.length > 2 ? CHATTER_THRESHOLD.maybe : -Infinity;
    return { ...clause, score: Math.min(score, most) };
  });
  // A note is about something, however chatty all of it sounds.
  const least = judged.reduce((best, clause) => (clause.score < (best?.score ?? Infinity) ? clause : best), judged[0]);
  return judged.map((clause) => (clause === least ? { ...clause, score: -Infinity } : clause));
}

/** Some clauses as they were typed, less those that score `from` or more. */
function without(clauses: readonly Judged[], from: number): string {
  let text = "";
  let breaks = false;
  for (const clause of clauses) {
    // The sentence still ends there, even if the next one has lost its opening.
    breaks ||= clause.opensSentence;
    if (clause.score >= from) continue;
    const stop = /[?!。？！.]$/.test(text) ? " " : ". ";
    text += (text === "" ? "" : breaks ? stop : clause.joint) + clauseText(clause);
    breaks = false;
  }
  return text;
}

export async function trimChatter(text: string, language: string | null, asides: Scorer): Promise<Trimmed> {
  const clauses = await judge(readClauses(text, language), asides);
  const { surely, likely, maybe } = CHATTER_THRESHOLD;
  const statements = statementsOf(clauses, ({ score }) => score >= likely).map((parts) => without(parts, likely));
  const facts = statements.filter(Boolean).map((statement) => asSentence(statement, language));
  const core = clauses.filter(({ score }) => score < maybe).map(clauseText);
  const clean = facts.join(" ") === text.replaceAll(/\s+/g, " ");
  return {
    text,
    language,
    facts: facts.length > 0 ? facts : [text],
    asked: without(clauses, surely) || text,
    core,
    clean,
  };
}
