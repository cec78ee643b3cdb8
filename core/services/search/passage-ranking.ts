// Ranks the passages of the best entries against each other.
import { onlyPublic } from "../../notes/guarded.ts";
import { similarityOf } from "../judge/calibration.ts";
import type { Ranked, Ranking } from "./finder.ts";
import type { Blend } from "./fusion.ts";
import { Highlighter, type Range } from "./highlight.ts";
import type { Hit } from "./hit.ts";
import { passagesOf, type PassageText, passageText } from "./passages.ts";

export interface Passage extends PassageText {
  /** Its entry, with the file, the date and whether it was replaced. */
  readonly hit: Hit;
  /** The query's words in `text`. */
  readonly highlights: readonly Range[];
  /** Comparable only within one search. */
  readonly score: number;
  /** Its calibrated cosine with the query; null if it has no vector yet. */
  readonly closeness: number | null;
  /** The same as 0 for unrelated texts, and 1 for a paraphrase. */
  readonly similarity: number | null;
  /** The share of the query's words, by weight, that it has with its titles and lead. */
  readonly coverage: number;
  /** Its entry holds a password or key, so only the owner and local models may read it. */
  readonly credential: boolean;
}

export type RankedPassage = Omit<Passage, "hit" | "credential"> & { readonly found: Ranked };

/** A replaced fact scores this share of its worth, so that what replaced it leads. */
const REPLACED = 0.9;

export function rankPassages(
  { ranked, keywords, blend }: Ranking,
  limit: number,
  cosineOf: (text: string) => number | null,
  isAllowed: (text: string) => boolean,
): RankedPassage[] {
  const strong = new Highlighter(keywords.terms.filter(({ weak }) => !weak));
  const scored = ranked.flatMap((found) => {
    const own = onlyPublic([found.entry])
      .flatMap((entry) => passagesOf(entry, found.file))
      .flatMap((passage) => {
        const text = passageText(passage);
        const words = [...passage.path, passage.lead, passage.text].join("\n");
        if (passage.units.length === 0 || !isAllowed(text) || !isAllowed(words)) return [];
        const coverage = Math.min(1, strong.weigh(words) / (keywords.strong || 1));
        return { passage, found, coverage, closeness: cosineOf(text) };
      });
    const scores = own.map(({ coverage, closeness }) => scoreOf(blend, coverage, closeness));
    const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
    // An entry's score knows of BM25, titles and successors. Its best passage takes it, and the others trail.
    const worth = found.score * (found.entry.replaced ? REPLACED : 1);
    const scale = blend ? 1 : found.score / (best || 1);
    return own.map((one, at) => ({ ...one, score: worth - scale * (best - scores[at]!) }));
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ passage, closeness, ...rest }) => ({
      ...passage,
      ...rest,
      closeness,
      similarity: closeness === null ? null : similarityOf(closeness),
      highlights: strong.ranges(passage.text),
    }));
}

function scoreOf(blend: Blend | null, coverage: number, closeness: number | null): number {
  return blend ? blend(coverage, closeness ?? NaN) : coverage;
}
