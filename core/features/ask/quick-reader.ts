// The small tier: no chat model reads the passages. The ranker does in English, and elsewhere their words must match.
import type { Ranker } from "../../base/model-types.ts";
import { isDateWord } from "../../formats/dates/periods.ts";
import { isAboutAnother } from "../../formats/text/change.ts";
import { namesOf } from "../../formats/text/details.ts";
import { isInflectionOf } from "../../formats/text/similarity.ts";
import { contentWords } from "../../formats/text/terms.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Memex } from "../../notes/memex.ts";
import { passageText } from "../../services/search/passages.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import type { Question } from "./question.ts";
import { isFactOrTask, type Quote, quoteUnit } from "./quote.ts";
import { type Candidate, isEnglish } from "./rerank.ts";

/** The ranker's logit from which a sentence answers. `npm run eval -- DIR ask updates` shows the effect of these. */
const MIN_LOGIT = 1.8;
/** The similarity that a passage needs to be on the subject or, with no vector, the share of the question's words. */
const ON_SUBJECT = { short: { similarity: 1.2, coverage: 0.6 }, long: { similarity: 1, coverage: 0.3 } };
/** In characters. A shorter passage gives the ranker nothing else to prefer. */
const LONG_PASSAGE = 300;
/** A fact that is this close in meaning may lack some of the question's words. */
const CLOSE_FACT = { similarity: 1.5, words: 0.6 };

/** A filed sentence names its own subject, and its section is a guess: "Work" does not say where somebody works. */
function titlesOf({ hit, path, text }: Passage): readonly string[] {
  return hit.kind === "fact" && hit.date && path.length === 1 && text.endsWith(".") ? [] : path;
}

/** For each sentence of a passage, the share of the question's words that it has, with its titles and lead. */
export function wordShares(question: Question, passage: Passage): number[] {
  const asked = [
    ...contentWords(question.query.words.join(" ")),
    ...question.query.words.filter((word) => /^\d+$/.test(word)),
  ];
  return passage.units.map(({ lead, text }) => {
    const words = tokenize([...titlesOf(passage), lead, text].join(" "));
    return asked.filter((word) => words.some((other) => isInflectionOf(word, other))).length / (asked.length || 1);
  });
}

export function placeOfMax(scores: readonly number[]): number {
  return scores.indexOf(Math.max(...scores));
}

/** Asked who mended the car, the ranker takes whoever mended anything. So search must have found the subject. */
function isOnSubject(question: Question, { path, lead, text, similarity, coverage }: Passage): boolean {
  const size = text.length < LONG_PASSAGE ? "short" : "long";
  const names = tokenize(namesOf(question.text).join(" ")).filter((name) => !isDateWord(name));
  const words = tokenize([...path, lead, text].join(" "));
  const isNamed = names.length === 0 || names.some((name) => words.some((word) => isInflectionOf(name, word)));
  if (size === "short" && !isNamed) return false;
  const needed = ON_SUBJECT[size];
  return similarity === null ? coverage >= needed.coverage : similarity >= needed.similarity || coverage === 1;
}

async function byRanker(
  ranker: Ranker,
  question: Question,
  passage: Candidate,
  signal: AbortSignal,
): Promise<Quote | null> {
  const [{ units }, path] = [passage, titlesOf(passage)];
  const rank = (texts: readonly string[]): Promise<number[]> =>
    ranker.rank(question.text, texts, { signal, urgent: true });
  const quoteBest = (scores: readonly number[]): Quote => {
    const best = placeOfMax(scores);
    const context = [best - 1, best + 1].sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
    return quoteUnit(passage, best, ranker.name, context);
  };
  // A sentence often says "it", and a fact leaves its subject to its section.
  const alone = await rank(units.map(({ lead, text }) => passageText({ path: path.slice(-1), lead, text })));
  if (Math.max(...alone) >= MIN_LOGIT) return quoteBest(alone);
  if (!passage.answers) return null;
  // No sentence answers by itself, so take the one without which the passage answers least.
  const without = await rank(
    units.map(({ text }) => passageText({ ...passage, text: passage.text.replace(text, "") })),
  );
  return quoteBest(without.map((logit) => -logit));
}

function byWords(question: Question, passage: Passage, needed: number): Quote | null {
  const shares = wordShares(question, passage);
  const best = placeOfMax(shares);
  return shares[best]! >= needed ? quoteUnit(passage, best, null) : null;
}

/** The sentences of a passage that answer a question; null if none surely does. */
export async function readQuickly(
  memex: Memex,
  question: Question,
  passage: Candidate,
  signal: AbortSignal,
): Promise<Quote | null> {
  const ranker = await memex.models.ranker();
  const isClose = isFactOrTask(passage) && (passage.similarity ?? 0) >= CLOSE_FACT.similarity;
  const matching = byWords(question, passage, isClose ? CLOSE_FACT.words : 1);
  if (isFactOrTask(passage) && isAboutAnother(question.text, passage.text)) return null;
  if (ranker.state !== "ready" || !isEnglish(question, passage)) return matching;
  if (!isOnSubject(question, passage)) return null;
  // The ranker underrates a terse fact, even one with the question's words.
  if (isFactOrTask(passage)) return (await byRanker(ranker.model, question, passage, signal)) ?? matching;
  // A log mentions the same people and things on many days, and a ranker of relevance takes a mention for an answer.
  const isLikely = ranker.model.abstains ? passage.answers : passage.hit.kind !== "journal";
  return isLikely ? byRanker(ranker.model, question, passage, signal) : null;
}
