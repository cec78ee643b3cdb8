// One score from words and meaning. Each is first put on a scale that suits any query: words by the share of the
// query that a text has, meaning by how far the text stands out from the others.
import { tokenize } from "../../formats/text/tokenize.ts";
import { similarityOf } from "../judge/calibration.ts";
import type { KeywordScores } from "./keyword.ts";
import type { Query } from "./query.ts";

/** Below this similarity, meaning alone makes no hit. Any two texts of a word or two seem alike, so those need more. */
const RELATED = { similarity: 0.6, shortEntry: 0.3, bothShort: 0.55 };
const FEW_WORDS = 2;
/** What words count for, beside 1 for meaning: in a query that quotes its note, and in one that only describes it. */
const WORDS = { literal: 1.2, loose: 0.3 };
/** How literal a longer query is if all its words are names or codes. */
const NAMES = 0.5;
/** A query of so many telling words is literal, and one of so many loose. */
const LENGTH = { literal: 2, loose: 4 };
/** A word with a digit or an underscore, or with a capital where no sentence starts. */
const NAME_OR_CODE = /[\p{L}\p{N}_]*[\p{N}_][\p{L}\p{N}_]*|(?<![.!?¿¡] ?|^)\p{Lu}\p{L}+/gu;

/** A text's score from its share of the query's words and its cosine, which is NaN if it has no vector. */
export type Blend = (share: number, cosine: number) => number;

/** From 0 for a question in the asker's own words, to 1 for a name, a code, a phrase or a word or two. */
function literalness({ text, phrases }: Query, { terms, strong, telling }: KeywordScores): number {
  if (phrases.length > 0) return 1;
  const brevity = (LENGTH.loose - telling) / (LENGTH.loose - LENGTH.literal);
  const names = new Set(tokenize(text.match(NAME_OR_CODE)?.join(" ") ?? ""));
  const named = terms.filter(({ weak, words }) => !weak && names.has(words[0] ?? ""));
  return Math.min(1, Math.max(brevity, (NAMES * named.reduce((sum, { weight }) => sum + weight, 0)) / (strong || 1)));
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
  const weight = WORDS.loose + (WORDS.literal - WORDS.loose) * literalness(query, keywords);
  // A text without a vector, private or not embedded yet, is taken to be about as close as its words suggest.
  const blend: Blend = (share, cosine) =>
    weight * share + (Number.isNaN(cosine) ? Math.min(share, 1) / 2 : (cosine - mean) / (1 - mean));
  const ifShort = query.words.length <= FEW_WORDS ? RELATED.bothShort : RELATED.shortEntry;
  const fused = new Float32Array(scores.length);
  for (let entry = 0; entry < scores.length; entry++) {
    const [share, cosine] = [scores[entry]! / (full || 1), cosines[entry]!];
    const needed = RELATED.similarity + (lengths[entry]! <= FEW_WORDS ? ifShort : 0);
    if (share === 0 && !(similarityOf(cosine) >= needed && eligible(entry))) continue;
    fused[entry] = Math.max(blend(share, cosine), share * 1e-3);
  }
  return { scores: fused, blend };
}
