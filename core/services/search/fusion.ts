import type { KeywordScores } from "./keyword.ts";

/** Below this cosine, meaning alone makes no hit. Any two texts of a word or two seem alike, so those need more. */
const RELATED = { cosine: 0.3, shortQuery: 0.06, shortEntry: 0.12 };
const FEW_WORDS = 2;
const MEANING_WEIGHT = 0.85;

/**
 * One score from words and meaning. Each is first put on a scale that suits any query: words by the share of the
 * query that an entry has, meaning by how far it stands out from the other entries.
 */
export function fuse(
  keywords: KeywordScores,
  closeness: Float32Array,
  eligible: (entry: number) => boolean,
  lengths: { readonly query: number; readonly entries: readonly number[] },
): Float32Array {
  const { scores, full } = keywords;
  let [count, sum] = [0, 0];
  for (let entry = 0; entry < closeness.length; entry++) {
    if (Number.isNaN(closeness[entry]) || !eligible(entry)) continue;
    count++;
    sum += closeness[entry]!;
  }
  const mean = Math.min(sum / count || 0, 0.9);
  const floor = RELATED.cosine + (lengths.query <= FEW_WORDS ? RELATED.shortQuery : 0);
  const fused = new Float32Array(scores.length);
  for (let entry = 0; entry < scores.length; entry++) {
    const [share, cosine] = [scores[entry]! / (full || 1), closeness[entry]!];
    const needed = floor + (lengths.entries[entry]! <= FEW_WORDS ? RELATED.shortEntry : 0);
    if (share === 0 && !(cosine >= needed && eligible(entry))) continue;
    // An entry without a vector, private or not embedded yet, is taken to be about as close as its words suggest.
    const meaning = Number.isNaN(cosine) ? Math.min(share, 1) / 2 : (cosine - mean) / (1 - mean);
    fused[entry] = Math.max(share + MEANING_WEIGHT * meaning, share * 1e-3);
  }
  return fused;
}
