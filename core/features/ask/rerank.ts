// A second look at the best passages. A passage's vector blurs what it says in passing, and that is often what is asked.
import type { Job } from "../../base/job.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { dot } from "../../formats/text/vectors.ts";
import type { Memex } from "../../notes/memex.ts";
import { similarityOf } from "../../services/judge/calibration.ts";
import { passageText } from "../../services/search/passages.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import { embedCached, embedQuery } from "../../services/search/vector-cache.ts";
import type { Question } from "./question.ts";
import { isFactOrTask } from "./quote.ts";

export interface Candidate extends Passage {
  /** Whether the ranker is sure that this prose answers. Undefined for a fact, or where no ranker that abstains has read it. */
  readonly answers?: boolean | undefined;
}

/**
 * What the closest sentence's similarity, and the ranker's logit, add to a search score. They and `MIN_LOGIT` were
 * chosen on questions about real logs; `npm run eval -- DIR own-notes ask` shows their effect.
 */
const WEIGHT = { sentence: 0.4, logit: 0.035 };
/** The logit from which the best passage answers. One that trails it must make up for that too. */
const MIN_LOGIT = 4.5;
/** How many passages the ranker reads. */
const RANKED = 5;
/** In characters. A shorter sentence is close to any short question. */
const MIN_SENTENCE_LENGTH = 26;
/** Keyword scores have no fixed scale, so the best is given the score that is usual with meaning. */
const USUAL_BEST_SCORE = 0.5;

function bestFirst<Scored extends Passage>(passages: readonly Scored[]): Scored[] {
  return passages.toSorted((a, b) => b.score - a.score);
}

/** The rankers read only English. */
export function isEnglish({ language, text }: Question, passage: Passage): boolean {
  if (language === null && /(?![a-z])\p{Ll}/u.test(text)) return false;
  return (language ?? "en") === "en" && (detectLanguage(passage.text) ?? "en") === "en";
}

async function bySentences(memex: Memex, question: Question, found: readonly Passage[], job: Job): Promise<Passage[]> {
  const embedder = await memex.models.embedder();
  if (embedder.state !== "ready" || found.every(({ similarity }) => similarity === null))
    return found.map((passage) => ({ ...passage, score: (USUAL_BEST_SCORE * passage.score) / found[0]!.score }));
  const sentences = found.map((passage) =>
    isFactOrTask(passage) ? [] : passage.units.flatMap(({ text }) => (text.length < MIN_SENTENCE_LENGTH ? [] : text)),
  );
  const call = { signal: job.signal, urgent: true };
  const asked = await embedQuery(memex, embedder.model, question.query.text, call);
  const vectors = await embedCached(memex, embedder.model, sentences.flat(), call);
  // Facts that differ in one name or number are alike in meaning, so they keep the order that their words gave them.
  let factCeiling = Infinity;
  const scored = found.map((passage, at) => {
    const own = vectors.splice(0, sentences[at]!.length).map((vector) => similarityOf(dot(asked, vector)));
    let closest = own.length > 0 ? Math.max(...own) : (passage.similarity ?? 0);
    if (isFactOrTask(passage)) closest = factCeiling = Math.min(factCeiling, closest);
    const similarity = Math.max(passage.similarity ?? closest, closest);
    return { ...passage, similarity, score: passage.score + WEIGHT.sentence * closest };
  });
  return bestFirst(scored);
}

/** The same passages, best first. */
export async function rerank(
  memex: Memex,
  question: Question,
  found: readonly Passage[],
  job: Job,
): Promise<Candidate[]> {
  const passages = await bySentences(memex, question, found, job);
  const ranker = await memex.models.ranker();
  const prose = passages.slice(0, RANKED).filter((passage) => !isFactOrTask(passage) && isEnglish(question, passage));
  const logits =
    ranker.state === "ready" && ranker.model.abstains
      ? await ranker.model.rank(question.text, prose.map(passageText), { signal: job.signal, urgent: true })
      : [];
  const needed = passages[0]!.score + WEIGHT.logit * MIN_LOGIT;
  return bestFirst(
    passages.map((passage) => {
      const logit = logits[prose.indexOf(passage)];
      const score = passage.score + WEIGHT.logit * (logit ?? 0);
      return {
        ...passage,
        score,
        answers: logit === undefined ? undefined : score >= needed,
      };
    }),
  );
}
