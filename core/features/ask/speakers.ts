// In a log of a conversation, "I" is whoever speaks. A question about one person is not answered by another's life.
import { countPhrases } from "../../formats/text/language.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import type { Judged } from "./judge.ts";
import type { Question } from "./question.ts";

/** What a turn loses if it is by someone whom the question does not name. */
const OTHERS = 3;
/** When such a turn fits this much better than any by the person named, the question has mixed the two up. */
const MIXED_UP = 2.5;

export function bySpeaker(question: Question, judged: readonly Judged[]): Judged[] {
  const words = new Set(tokenize(question.text));
  const isNamed = ({ sentence: { speaker } }: Judged): boolean =>
    tokenize(speaker ?? "").some((word) => words.has(word));
  const own = judged.filter(isNamed);
  const others = judged.filter((one) => one.sentence.speaker && !isNamed(one));
  if (own.length === 0) return [...judged];
  const speaksOfSelf = ({ sentence: { text } }: Judged): boolean =>
    countPhrases(text, "firstPerson") > (fold(text).match(/\byour?\b/g)?.length ?? 0);
  const lead =
    Math.max(...others.filter(speaksOfSelf).map(({ margin }) => margin)) - Math.max(...own.map(({ margin }) => margin));
  if (lead > MIXED_UP) return judged.filter(({ sentence }) => !sentence.speaker);
  return judged
    .map((one) => (others.includes(one) ? { ...one, margin: one.margin - OTHERS } : one))
    .sort((a, b) => b.margin - a.margin);
}
