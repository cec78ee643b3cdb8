// Checks a written answer against the sentences that it cites.
import { inventedDetails } from "../../formats/text/details.ts";
import { negationsIn } from "../../formats/text/faithful.ts";
import { isStopWord } from "../../formats/text/language.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { countShared, isForm } from "../../formats/text/similarity.ts";
import { termsOf } from "../../formats/text/terms.ts";
import { isUnspaced, tokenize } from "../../formats/text/tokenize.ts";
import type { Answer, Judged } from "./answer.ts";
import type { Question } from "./question.ts";

/** Of the words that an answer adds to the question, this share must be in its citations. */
const GROUNDED = 0.66;
const FRAMING = new Set(["yes", "ano", "ja", "nein", "note", "notes", "according", "say", "says", "called", "named"]);

/** The cited sentences with their titles and dates, and the question's words that their entries have elsewhere. */
export function groundsOf(question: Question, cited: readonly Judged[]): string {
  const around = new Set(cited.flatMap(({ evidence }) => evidence.sentences.flatMap(({ text }) => tokenize(text))));
  return [
    ...cited.flatMap(({ evidence: { hit }, sentence }) => [sentence.text, ...hit.path, hit.title, hit.date ?? ""]),
    ...tokenize(question.text).filter((word) => around.has(word) && !/\d/.test(word)),
  ].join("\n");
}

/** Whether each sentence of an answer, or of its start, says only what the grounds say, in their language. */
export function isGrounded(question: Question, grounds: string, answer: string): boolean {
  if (inventedDetails(grounds, answer).length > 0) return false;
  // A "No" at the start answers the question, and denies nothing that the notes say.
  if (negationsIn(answer.replace(/^no\b(?! \p{L})/iu, "")) > 0 && negationsIn(grounds) === 0) return false;
  const [known, asked] = [tokenize(grounds), tokenize(question.text)];
  const among = (words: readonly string[], word: string): boolean => words.some((other) => isForm(word, other));
  const share = (words: readonly string[]): number =>
    words.length === 0 ? 1 : words.filter((word) => among(known, word)).length / words.length;
  return splitSentences(answer).every(({ start, end }) => {
    const content = tokenize(answer.slice(start, end)).filter(
      (word) => (word.length > 2 || isUnspaced(word)) && !isStopWord(word, question.language) && !FRAMING.has(word),
    );
    const added = content.filter((word) => !among(asked, word));
    // An answer that only repeats the question as a statement needs the question's own words to be in the notes.
    return share(added.length > 0 ? added : content) >= GROUNDED;
  });
}

/** Whether an answer drops the "not" that all of its citations have. */
export function dropsNegation(cited: readonly Judged[], answer: string): boolean {
  return (
    cited.every(({ sentence }) => negationsIn(sentence.text) > 0) &&
    negationsIn(answer) === 0 &&
    !/^nein\b/i.test(answer)
  );
}

/** Each sentence of an answer with its citations: the one that has most of its words, and any that add more of them. */
export function claimsOf(answer: string, cited: readonly Judged[]): NonNullable<Answer["claims"]> {
  const detailsOf = (text: string): Set<string> => new Set([...termsOf(text), ...(text.match(/\d+/g) ?? [])]);
  const sources = cited.map(({ sentence }, place) => ({ place, details: detailsOf(sentence.text) }));
  return splitSentences(answer).map(({ start, end }) => {
    const text = answer.slice(start, end);
    const [left, citations] = [detailsOf(text), [] as number[]];
    for (const { place, details } of sources.toSorted(
      (a, b) => countShared(left, b.details) - countShared(left, a.details),
    )) {
      if (citations.length === 0 || countShared(left, details) > 0) citations.push(place);
      for (const detail of details) left.delete(detail);
    }
    return { text, citations: citations.sort((a, b) => a - b) };
  });
}
