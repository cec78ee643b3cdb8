// In a log of a conversation, "I" is whoever speaks. A question about one person is not answered by another's life.
import { countPhrases } from "../../formats/text/language.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Judged } from "./answer.ts";
import type { Question } from "./question.ts";

/** What a turn loses if it is about someone whom the question does not name. */
const OTHERS = 3;
/** When such a turn fits this much better than any about the person named, the question has mixed the two up. */
const MIXED_UP = 2;

/** Above zero, a turn is about its speaker, and below zero about whom it addresses. */
function selfRegard({ sentence: { text } }: Judged): number {
  return countPhrases(text, "firstPerson") - countPhrases(text, "secondPerson");
}

function namedIn(question: Question): (turn: Judged) => boolean {
  const words = new Set(tokenize(question.text));
  return ({ sentence: { speaker } }) => tokenize(speaker ?? "").some((word) => words.has(word));
}

/** Whether an answer about a named speaker rests only on what others said of themselves. */
export function creditsAnother(question: Question, judged: readonly Judged[], cited: readonly Judged[]): boolean {
  const isNamed = namedIn(question);
  return judged.some(isNamed) && cited.every((one) => one.sentence.speaker && !isNamed(one) && selfRegard(one) > 0);
}

export function bySpeaker(question: Question, judged: readonly Judged[]): Judged[] {
  const isNamed = namedIn(question);
  if (!judged.some(isNamed)) return [...judged];
  const own = judged.filter((one) => isNamed(one) && selfRegard(one) >= 0);
  const others = judged.filter((one) => one.sentence.speaker && !own.includes(one));
  const bestOf = (turns: readonly Judged[]): number => Math.max(...turns.map(({ margin }) => margin));
  const lead = bestOf(others.filter((one) => isNamed(one) || selfRegard(one) > 0)) - bestOf(own);
  if (lead > MIXED_UP) return judged.filter(({ sentence }) => !sentence.speaker);
  return judged
    .map((one) => (others.includes(one) ? { ...one, margin: one.margin - OTHERS } : one))
    .sort((a, b) => b.margin - a.margin);
}
