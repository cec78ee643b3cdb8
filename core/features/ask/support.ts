// Checks a written answer against the sentences that it cites.
import { isFunctionWord } from "../../formats/text/detect.ts";
import { inventedDetails } from "../../formats/text/details.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { isForm, isUnspaced, tokenize } from "../../formats/text/tokenize.ts";
import type { Judged } from "./judge.ts";
import type { Question } from "./question.ts";

/** Of the words that an answer adds to the question, this share must be in its citations. */
const GROUNDED = 0.66;
const NEGATION =
  /\b(?:not|never|cannot|without|nicht|nie|kein\w*|ohne|ne|nikdy|bez|nen[ií]|nejsou|nelze|nesm[ií])(?!\p{L})|n['’]t\b|\bno (?=\p{L})/iu;
const FRAMING = new Set(["yes", "ano", "ja", "nein", "note", "notes", "according", "say", "says", "called", "named"]);

/** The cited sentences with their titles and dates, and the question's words that their entries have elsewhere. */
export function groundsOf(question: Question, cited: readonly Judged[]): string {
  const around = new Set(cited.flatMap(({ evidence }) => evidence.sentences.flatMap(({ text }) => tokenize(text))));
  return [
    ...cited.flatMap(({ evidence: { hit }, sentence }) => [sentence.text, ...hit.path, hit.title, hit.date ?? ""]),
    ...tokenize(question.text).filter((word) => around.has(word) && !/\d/.test(word)),
  ].join("\n");
}

/** Whether an answer has only numbers that its grounds have. This much can be checked across languages. */
export function keepsNumbers(grounds: string, answer: string): boolean {
  const numbers = (text: string): string[] =>
    (text.match(/\d+(?:[.,]\d+)*/g) ?? []).map((number) => number.replaceAll(/[.,]/g, ""));
  const known = new Set(numbers(grounds));
  return numbers(answer).every((number) => known.has(number));
}

/** Whether each sentence of an answer, or of its start, says only what the grounds say, in their language. */
export function isGrounded(question: Question, grounds: string, answer: string): boolean {
  if (inventedDetails(grounds, answer).length > 0) return false;
  if (NEGATION.test(answer) && !NEGATION.test(grounds)) return false;
  const [known, asked] = [tokenize(grounds), tokenize(question.text)];
  const among = (words: readonly string[], word: string): boolean => words.some((other) => isForm(word, other));
  const share = (words: readonly string[]): number =>
    words.length === 0 ? 1 : words.filter((word) => among(known, word)).length / words.length;
  return splitSentences(answer).every(({ start, end }) => {
    const content = tokenize(answer.slice(start, end)).filter(
      (word) => (word.length > 2 || isUnspaced(word)) && !isFunctionWord(word, question.language) && !FRAMING.has(word),
    );
    const added = content.filter((word) => !among(asked, word));
    // An answer that only repeats the question as a statement needs the question's own words to be in the notes.
    return share(added.length > 0 ? added : content) >= GROUNDED;
  });
}

/** Whether an answer drops the "not" that all of its citations have. */
export function dropsNegation(cited: readonly Judged[], answer: string): boolean {
  return (
    cited.every(({ sentence }) => NEGATION.test(sentence.text)) &&
    !NEGATION.test(answer) &&
    !/^(?:no|nein)\b/i.test(answer)
  );
}
