// A doubt is part of what was said, so a note never drops it.
import { clauseText, readClauses } from "../../formats/text/clauses.ts";
import { negationsIn } from "../../formats/text/faithful.ts";
import { countPhrases, pattern } from "../../formats/text/language.ts";
import { coverage } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { lengthOf } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";

/** In letters. A longer sentence makes a point of its own. */
const LONGEST_REMARK = 80;
/** The share of a clause's terms from which a statement has kept that clause. */
const CLAUSE_KEPT = 0.5;

export function hasDoubt(text: string): boolean {
  return countPhrases(text, "doubts") > 0;
}

/** Whether a sentence may be the writer's reservation about the one before it. */
export function isReservation(sentence: string): boolean {
  const objects = pattern("opening", "objections").test(fold(sentence));
  return objects || (lengthOf(sentence) <= LONGEST_REMARK && (hasDoubt(sentence) || negationsIn(sentence) > 0));
}

/**
 * Whether a statement leaves out more of a passage than the story that leads up to the idea. No list knows every way
 * of doubting, so whatever follows the idea must stay, in whichever words it is put.
 */
export function dropsReservation(passage: string, statement: string, language: string | null): boolean {
  const said = termSet(statement);
  const lacks = (count: (text: string) => number, clause: string): boolean => count(clause) > 0 && !count(statement);
  const clauses = readClauses(passage, language).map(clauseText);
  const isKept = (clause: string): boolean => coverage(termSet(clause), said) >= CLAUSE_KEPT;
  const first = clauses.findIndex((clause) => termSet(clause).size > 0 && isKept(clause));
  const leadObjected = first > 0 && pattern("opening", "objections").test(fold(clauses[first] ?? ""));
  return clauses.some(
    (clause, at) =>
      lacks((text) => countPhrases(text, "doubts"), clause) ||
      lacks((text) => countPhrases(text, "attribution"), clause) ||
      ((at >= first || leadObjected) && (!isKept(clause) || lacks(negationsIn, clause))),
  );
}
