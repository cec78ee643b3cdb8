// One score from words and meaning. Each is first put on a scale that suits any query: words by the share of the
// query that a text has, meaning by how far the text stands out from the others.
import { similarityOf } from "../judge/calibration.ts";
import type { KeywordScores } from "./keyword.ts";
import type { Query } from "./query.ts";

/** Below this similarity, meaning alone makes no hit. Any two texts of a word or two seem alike, so those need more. */
const RELATED = { similarity: 0.55, shortQuery: 0.15, shortEntry: 0.3 };
const FEW_WORDS = 2;
/** What words count for, beside 1 for meaning. */
const WORDS = { lexical: 1.2, loose: 0.2 };

export interface Blend {
  /** `cosine` is NaN for a text with no vector. */
  score(share: number, cosine: number): number;
}

/** From 0 for a question in the asker's own words, to 1 for a name, a code or a few words. */
function literalness(query: Query, { terms }: KeywordScores): number {
  return terms.length <= 3 || query.phrases.length > 0 ? 1 : 0;
}

export function fuse(
  query: Query,
  keywords: KeywordScores,
  cosines: Float32Array,
  eligible: (entry: number) => boolean,
  lengths: readonly number[],
): { scores: Float32Array; blend: Blend } {
  const { scores, full } = keywords;
  let [count, sum] = [0, 0];
  for (let entry = 0; entry < cosines.length; entry++) {
    if (Number.isNaN(cosines[entry]) || !eligible(entry)) continue;
    count++;
    sum += cosines[entry]!;
  }
  const mean = Math.min(sum / count || 0, 0.9);
  const weight = WORDS.loose + (WORDS.lexical - WORDS.loose) * literalness(query, keywords);
  const blend: Blend = {
    // A text without a vector, private or not embedded yet, is taken to be about as close as its words suggest.
    score: (share, cosine) =>
      weight * share + (Number.isNaN(cosine) ? Math.min(share, 1) / 2 : (cosine - mean) / (1 - mean)),
  };
  const floor = RELATED.similarity + (query.words.length <= FEW_WORDS ? RELATED.shortQuery : 0);
  const fused = new Float32Array(scores.length);
  for (let entry = 0; entry < scores.length; entry++) {
    const [share, cosine] = [scores[entry]! / (full || 1), cosines[entry]!];
    const needed = floor + (lengths[entry]! <= FEW_WORDS ? RELATED.shortEntry : 0);
    if (share === 0 && !(similarityOf(cosine) >= needed && eligible(entry))) continue;
    fused[entry] = Math.max(blend.score(share, cosine), share * 1e-3);
  }
  return { scores: fused, blend };
}
