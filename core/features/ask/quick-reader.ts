// The small tier: no chat model reads the passages. The ranker does in English, and elsewhere their words must match.
import type { Ranker } from "../../base/model-types.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { isForm } from "../../formats/text/similarity.ts";
import { contentWords } from "../../formats/text/terms.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Memex } from "../../notes/memex.ts";
import { passageText } from "../../services/search/passages.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import type { Question } from "./question.ts";
import { isFactOrTask, type Quote, quoteUnit } from "./quote.ts";

/** The ranker's logit from which a sentence answers. `npm run eval -- DIR ask updates` shows the effect of these. */
const MIN_LOGIT = 1.8;
/** A log mentions the same people and things on many days, and the ranker takes a mention for an answer. */
const MIN_LOG_LOGIT = 5;
/** With no ranker, a fact that is this close in meaning may lack some of the question's words. */
const CLOSE_FACT = { similarity: 1.5, words: 0.6 };

/** For each sentence of a passage, the share of the question's words that it has, with its titles and lead. */
export function wordShares(question: Question, { path, units }: Passage): number[] {
  const asked = [
    ...contentWords(question.query.words.join(" ")),
    ...question.query.words.filter((word) => /^\d+$/.test(word)),
  ];
  return units.map(({ lead, text }) => {
    const words = tokenize([...path, lead, text].join(" "));
    return asked.filter((word) => words.some((other) => isForm(word, other))).length / (asked.length || 1);
  });
}

export function placeOfMax(scores: readonly number[]): number {
  return scores.indexOf(Math.max(...scores));
}

function isEnglish({ language, text }: Question, passage: Passage): boolean {
  if (language === null && /(?![a-z])\p{Ll}/u.test(text)) return false;
  return (language ?? "en") === "en" && (detectLanguage(passage.text) ?? "en") === "en";
}

interface Scored {
  readonly quote: Quote;
  readonly margin: number;
}

async function byRanker(ranker: Ranker, question: Question, passage: Passage, signal: AbortSignal): Promise<Scored> {
  // A sentence often says "it", and a fact leaves its subject to its section.
  const texts = passage.units.map(({ lead, text }) => passageText({ path: passage.path.slice(-1), lead, text }));
  const logits = await ranker.rank(question.text, texts, { signal, urgent: true });
  const best = placeOfMax(logits);
  const context = [best - 1, best + 1].sort((a, b) => (logits[b] ?? 0) - (logits[a] ?? 0));
  return {
    quote: quoteUnit(passage, best, ranker.name, context),
    margin: logits[best]! - (passage.hit.kind === "journal" ? MIN_LOG_LOGIT : MIN_LOGIT),
  };
}

function byWords(question: Question, passage: Passage, needed: number): Scored {
  const shares = wordShares(question, passage);
  const best = placeOfMax(shares);
  return { quote: quoteUnit(passage, best, null), margin: shares[best]! - needed };
}

/** The sentences that answer a question, at most one quote a passage, the likeliest first. */
export async function readQuickly(
  memex: Memex,
  question: Question,
  passages: readonly Passage[],
  signal: AbortSignal,
): Promise<Quote[]> {
  const ranker = await memex.models.ranker();
  const scored: Scored[] = [];
  for (const passage of passages) {
    const isRanked = ranker.state === "ready" && isEnglish(question, passage);
    const isClose = isFactOrTask(passage) && (passage.similarity ?? 0) >= CLOSE_FACT.similarity;
    const readings = isRanked
      ? [await byRanker(ranker.model, question, passage, signal)]
      : [byWords(question, passage, isClose ? CLOSE_FACT.words : 1)];
    // The ranker underrates a terse fact, even one with every word of the question.
    if (isRanked && isFactOrTask(passage)) readings.push(byWords(question, passage, 1));
    scored.push(...readings.filter(({ margin }) => margin >= 0).slice(0, 1));
  }
  // Search tells like facts apart better than the ranker does.
  if (scored[0] && !isFactOrTask(scored[0].quote.passage)) scored.sort((a, b) => b.margin - a.margin);
  return scored.map(({ quote }) => quote);
}
