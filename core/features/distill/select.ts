// Finds an entry's ideas. The cheap judge scores every sentence, and a capable model is asked about the likeliest few.
import { SENTENCE_KINDS, sentenceKindTurns } from "../../../models/prompts/questions.ts";
import { leansBack } from "../../formats/text/clauses.ts";
import { lengthOf } from "../../formats/text/tokenize.ts";
import { dot } from "../../formats/text/vectors.ts";
import { logOddsOf } from "../../services/judge/odds.ts";
import type { Idea, Sentence } from "./idea.ts";
import type { DistillModels } from "./distill-models.ts";
import { selectByReading } from "./select-by-reading.ts";

export interface SelectedIdea extends Idea {
  /** False for one that is borderline, and so only suggested. */
  readonly sure: boolean;
}

export interface ScoredSentence extends Sentence {
  /** The cheap judge's. A typical idea scores 1, and a typical errand -1. */
  readonly score: number;
  /** Null without an embedder. */
  readonly vector: Float32Array | null;
}

export interface JudgedSentence extends ScoredSentence {
  /** That score, with the user's taste and a capable model's odds added. */
  readonly confidence: number;
}

/** `npm run eval -- DIR idea-threshold` cross-validates these. */
export const IDEA_THRESHOLD = {
  small: { sure: 0.5, borderline: 0.15 },
  capable: { sure: 0.1, borderline: -0.1 },
};
/** What a unit of the chat model's log-odds counts beside the cheap judge's score. */
const WEIGHT = 0.15;
/** Below this score a sentence is plainly no idea, and the chat model is not asked. */
const ASKED_FROM = -0.1;
/** The chat model is asked about this many of an entry's sentences, and one more for each `ONE_IN`. */
const [MAX_ASKED, ONE_IN] = [3, 12];
/** An entry's lesser ideas are more often the story around its best one, so they must be this much surer. */
const RUNNER_UP = 0.25;
/** Fewer letters than this cannot both name a subject and say something of it. */
const SHORTEST = 22;
/** A sentence shorter than this seldom names its subject. */
const TERSE = 55;
/** In sentences: how far an idea's own train of thought reaches. */
const NEAR = 2;

function couldStateAnIdea({ prose }: Sentence): boolean {
  const letters = prose.match(/[\p{L}\p{M}]/gu)?.length ?? 0;
  return lengthOf(prose) >= SHORTEST && letters >= prose.length / 2 && !/[?？]$/.test(prose);
}

async function scoreSentences(
  sentences: readonly Sentence[],
  { scorer, vectors }: DistillModels,
): Promise<ScoredSentence[]> {
  const texts = sentences.map(({ prose }) => prose || "-");
  const [scores, embedded] = [vectors && (await scorer(texts)), await vectors?.embed(texts)];
  return sentences.map((sentence, at) => ({
    ...sentence,
    score: couldStateAnIdea(sentence) ? (scores?.[at] ?? 0) : -Infinity,
    vector: embedded?.[at] ?? null,
  }));
}

/** Every sentence with its score, and the likeliest with their confidence. Null if the chat model tells no odds. */
export async function judgeSentences(
  sentences: readonly Sentence[],
  models: DistillModels,
): Promise<{ all: ScoredSentence[]; judged: JudgedSentence[] } | null> {
  const { chat, taste, vectors, signal } = models;
  const all = await scoreSentences(sentences, models);
  const likely: JudgedSentence[] = [];
  for (const sentence of all.filter(({ score }) => score > -Infinity)) {
    const confidence = sentence.score + (await taste.scoreAdjustment(sentence.prose));
    // Without an embedder nothing is plain, so the chat model reads every sentence.
    if (!vectors || confidence >= ASKED_FROM) likely.push({ ...sentence, confidence });
  }
  if (chat.tier === "small") return { all, judged: likely };
  likely.sort((a, b) => b.confidence - a.confidence);
  const judged: JudgedSentence[] = [];
  for (const sentence of vectors ? likely.slice(0, MAX_ASKED + Math.floor(all.length / ONE_IN)) : likely) {
    const answer = await chat.weigh(sentenceKindTurns(sentence.prose), SENTENCE_KINDS, { signal });
    if (!answer.measured) return null;
    judged.push({ ...sentence, confidence: sentence.confidence + WEIGHT * logOddsOf(answer) });
  }
  return { all, judged };
}

/** The idea that one sentence states, with the neighbours that carry it on or name its subject. */
function ideaAround(
  best: ScoredSentence,
  all: readonly ScoredSentence[],
  taken: ReadonlySet<number>,
  related: number,
): Idea {
  const cosine = ({ vector }: ScoredSentence): number => (vector && best.vector ? dot(vector, best.vector) : 0);
  const beside = (index: number): ScoredSentence | undefined => {
    const other = all[index];
    return other?.block === best.block && other.prose && !taken.has(index) ? other : undefined;
  };
  const [core, quoted] = [[best], [best]];
  for (let other = beside(best.index + 1); other && other.index <= best.index + NEAR; other = beside(other.index + 1)) {
    const follows = other.paragraph === best.paragraph && other.score > -Infinity;
    if (!follows || !((other.score > 0 && cosine(other) >= related / 2) || leansBack(other.prose))) break;
    if (other.score > 0 && core.length === quoted.length) core.push(other);
    quoted.push(other);
  }
  for (let other = beside(best.index - 1); other && other.index >= best.index - NEAR; other = beside(other.index - 1)) {
    const next = quoted[0] ?? best;
    const needed = next === core[0] && leansBack(next.prose);
    const share = (other.paragraph === best.paragraph ? 0.5 : 0.75) * (lengthOf(best.prose) < TERSE ? 0.5 : 1);
    if (!needed && (cosine(other) < related * share || other.score === -Infinity)) break;
    if (needed) core.unshift(other);
    quoted.unshift(other);
  }
  return { core, quoted };
}

/** In the entry's order. `from` is where an idea is sure, and where it is borderline. */
export function ideasAmong(
  { all, judged }: { all: readonly ScoredSentence[]; judged: readonly JudgedSentence[] },
  from: { sure: number; borderline: number },
  related: number,
): SelectedIdea[] {
  const ideas: (SelectedIdea & { best: JudgedSentence })[] = [];
  const taken = new Set<number>();
  for (const best of judged.toSorted((a, b) => b.confidence - a.confidence)) {
    const restates = ideas.some(({ best: { vector } }) => vector && best.vector && dot(vector, best.vector) >= related);
    const confidence = best.confidence - (ideas.length > 0 ? RUNNER_UP : 0);
    if (taken.has(best.index) || restates || confidence < from.borderline) continue;
    const idea = ideaAround(best, all, taken, related);
    for (const { index } of idea.quoted) taken.add(index);
    ideas.push({ ...idea, best, sure: confidence >= from.sure });
  }
  return ideas.sort((a, b) => a.best.index - b.best.index);
}

export async function selectIdeas(
  sentences: readonly Sentence[],
  subject: string,
  models: DistillModels,
): Promise<SelectedIdea[]> {
  const { chat, vectors, signal } = models;
  const found = models.supportsLogprobs ? await judgeSentences(sentences, models) : null;
  if (found) return ideasAmong(found, IDEA_THRESHOLD[chat.tier], vectors?.likeness.related ?? 1);
  models.supportsLogprobs = false;
  return (await selectByReading(sentences, subject, chat, signal)).map((idea) => ({ ...idea, sure: true }));
}
