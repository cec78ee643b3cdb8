// Finds an entry's ideas. The cheap judge scores every sentence, and a trusted model is asked about the likeliest few.
import { SENTENCE_KINDS, sentenceKindTurns } from "../../../models/prompts/questions.ts";
import { opensWithPronoun } from "../../formats/text/clauses.ts";
import { lengthOf } from "../../formats/text/tokenize.ts";
import { dot } from "../../formats/text/vectors.ts";
import { evidenceFor, isTrusted } from "../../services/judge/odds.ts";
import { type Idea, isFragment, type Sentence } from "./idea.ts";
import type { DistillModels } from "./distill-models.ts";
import { isReservation } from "./hedges.ts";
import { selectByReading } from "./select-by-reading.ts";

export interface SelectedIdea extends Idea {
  /** The evidence for it is strong: a sure judgement, or the user's own mark. */
  readonly sure: boolean;
  /** It is no whole statement, so it is at most suggested. */
  readonly fragment?: boolean;
  /** Its place in the digest, if it is suggested. */
  readonly confidence: number;
}

export interface ScoredSentence extends Sentence {
  /** The cheap judge's. A typical idea scores 1, and a typical errand -1. */
  readonly score: number;
  /** Null without an embedder. */
  readonly vector: Float32Array | null;
}

export interface JudgedSentence extends ScoredSentence {
  /** That score, with the user's taste and the chat model's calibrated odds added. */
  readonly confidence: number;
}

export interface IdeaThresholds {
  /** The confidence from which an idea is written unasked, and from which it is suggested. */
  readonly sure: number;
  readonly suggested: number;
  /** An entry's lesser ideas are more often the story around its best one, so they must be this much surer. */
  readonly runnerUp: number;
}

/** `npm run eval -- DIR idea-threshold` cross-validates the first. */
export const IDEA_THRESHOLD: IdeaThresholds = { sure: 0.7, suggested: 0, runnerUp: 0.25 };
/** With no score to add to, only a model that was hardly ever wrong in its check can be sure. */
const WITHOUT_EMBEDDER: IdeaThresholds = { sure: 0.8, suggested: 0.1, runnerUp: 0 };
/** What a unit of the chat model's calibrated log-odds counts: beside the cheap judge's score, and in its place. */
const WEIGHT = { beside: 0.15, alone: 0.4 };
/** Below this confidence no answer could make an idea sure, and few such suggestions are accepted. No chat model sees it. */
export const WORTH_ASKING = 0.3;
/** What the user's own mark adds to an idea's confidence. */
const MARK_BONUS = 2;
/** This many of an entry's sentences may be ideas, and one more for each `ONE_IN`. */
const [MAX_CANDIDATES, ONE_IN] = [3, 12];
/** Fewer letters than this cannot both name a subject and say something of it. */
const SHORTEST = 22;
/** A sentence shorter than this seldom names its subject. */
const TERSE = 55;
/** In sentences: how far an idea's own train of thought reaches. */
const NEAR = 2;

function couldStateAnIdea({ prose }: Sentence): boolean {
  const letters = prose.match(/[\p{L}\p{M}]/gu)?.length ?? 0;
  return lengthOf(prose) >= SHORTEST && letters >= prose.length / 2 && !/[?？][\p{P}\s]*$/u.test(prose);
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

export interface Judgement {
  readonly all: readonly ScoredSentence[];
  readonly judged: readonly JudgedSentence[];
}

/** Every sentence with its score, and the likeliest with their confidence. A marked entry's best sentence is marked. */
export async function judgeSentences(
  sentences: readonly Sentence[],
  isMarkedEntry: boolean,
  models: DistillModels,
): Promise<Judgement> {
  const { chat, taste, vectors, signal } = models;
  const all = await scoreSentences(sentences, models);
  const ranked: JudgedSentence[] = [];
  for (const sentence of all.filter(({ score }) => score > -Infinity)) {
    ranked.push({ ...sentence, confidence: sentence.score + (await taste.scoreAdjustment(sentence.prose)) });
  }
  ranked.sort((a, b) => b.confidence - a.confidence);
  const judged: JudgedSentence[] = [];
  const weight = vectors ? WEIGHT.beside : WEIGHT.alone;
  for (const [at, sentence] of ranked.entries()) {
    // Without an embedder nothing is plain, so the chat model reads every sentence.
    if (vectors && !sentence.marked && at >= MAX_CANDIDATES + Math.floor(all.length / ONE_IN)) continue;
    const isAsked = isTrusted(chat, "idea") && !sentence.marked && (!vectors || sentence.confidence >= WORTH_ASKING);
    const answer = isAsked && (await chat.weigh(sentenceKindTurns(sentence.prose), SENTENCE_KINDS, { signal }));
    const evidence = answer ? evidenceFor(chat, "idea", answer) : 0;
    judged.push({ ...sentence, confidence: sentence.confidence + weight * evidence });
  }
  judged.sort((a, b) => b.confidence - a.confidence);
  const marksBest = isMarkedEntry && !judged.some(({ marked }) => marked);
  return { all, judged: judged.map((one, at) => (marksBest && at === 0 ? { ...one, marked: true } : one)) };
}

/** The idea that one sentence states, with the neighbours that carry it on, qualify it or name its subject. */
function ideaAround(
  best: ScoredSentence,
  all: readonly ScoredSentence[],
  taken: ReadonlySet<number>,
  related: number,
): Idea {
  const cosine = ({ vector }: ScoredSentence): number => (vector && best.vector ? dot(vector, best.vector) : 0);
  const beside = (index: number): ScoredSentence | undefined => {
    const other = all[index];
    return other?.block === best.block && other.prose && !other.marked && !taken.has(index) ? other : undefined;
  };
  const [core, quoted] = [[best], [best]];
  for (let other = beside(best.index + 1); other && other.index <= best.index + NEAR; other = beside(other.index + 1)) {
    if (other.paragraph === best.paragraph && isReservation(other.prose)) {
      quoted.push(other);
      core.splice(0, core.length, ...quoted);
      continue;
    }
    const follows = other.paragraph === best.paragraph && other.score > -Infinity;
    if (!follows || !((other.score > 0 && cosine(other) >= related / 2) || opensWithPronoun(other.prose))) break;
    if (other.score > 0 && core.length === quoted.length) core.push(other);
    quoted.push(other);
  }
  for (let other = beside(best.index - 1); other && other.index >= best.index - NEAR; other = beside(other.index - 1)) {
    const next = quoted[0] ?? best;
    const needed = next === core[0] && opensWithPronoun(next.prose);
    const share = (other.paragraph === best.paragraph ? 0.5 : 0.75) * (lengthOf(best.prose) < TERSE ? 0.5 : 1);
    if (!needed && (cosine(other) < related * share || other.score === -Infinity)) break;
    if (needed) core.unshift(other);
    quoted.unshift(other);
  }
  return { core, quoted };
}

/** In the entry's order. */
export function ideasAmong({ all, judged }: Judgement, from: IdeaThresholds, related: number): SelectedIdea[] {
  const ideas: (SelectedIdea & { best: JudgedSentence })[] = [];
  const taken = new Set<number>();
  for (const best of judged.toSorted((a, b) => Number(b.marked) - Number(a.marked) || b.confidence - a.confidence)) {
    const restates = ideas.some(({ best: { vector } }) => vector && best.vector && dot(vector, best.vector) >= related);
    const confidence = best.confidence + (best.marked ? MARK_BONUS : ideas.length > 0 ? -from.runnerUp : 0);
    if (taken.has(best.index) || (!best.marked && (restates || confidence < from.suggested))) continue;
    const idea = ideaAround(best, all, taken, related);
    for (const { index } of idea.quoted) taken.add(index);
    const fragment = !best.marked && isFragment(best, all);
    ideas.push({ ...idea, best, confidence, fragment, sure: best.marked || (!fragment && confidence >= from.sure) });
  }
  return ideas.sort((a, b) => a.best.index - b.best.index);
}

export async function selectIdeas(
  sentences: readonly Sentence[],
  { subject, isMarked: isMarkedEntry }: { subject: string; isMarked: boolean },
  models: DistillModels,
): Promise<SelectedIdea[]> {
  const { vectors, byReading, chat, signal } = models;
  if (byReading && sentences.length > 0) {
    const ideas = await selectByReading(sentences, subject, chat, signal);
    return ideas.map((idea) => ({ ...idea, sure: byReading === "write", confidence: 0 }));
  }
  const judgement = await judgeSentences(sentences, isMarkedEntry, models);
  return ideasAmong(judgement, vectors ? IDEA_THRESHOLD : WITHOUT_EMBEDDER, vectors?.likeness.related ?? 1);
}
