import { eld } from "eld/extrasmall";
import { bitOf, COMMON, eachLanguage, languageByStopWords, rowAt, stopWordMask, UNKNOWN } from "./language.ts";
import { LANGUAGES } from "./languages/table.ts";
import { lengthOf, tokenize } from "./tokenize.ts";
import { withoutAccents } from "./words.ts";

const SAMPLE = 4000;

const detector = eld.newInstance();
detector.setLanguageSubset(LANGUAGES.map(({ code }) => code));

/** Some languages, the likeliest first, however little there is to go by. */
export function rankLanguages(text: string, codes: readonly string[]): string[] {
  const scores = detector.detect(text.slice(0, SAMPLE)).getScores();
  return codes.toSorted((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0));
}

/**
 * A text's language as an ISO 639-1 code; null when there is too little to tell. Stop words decide where they can, as
 * in the search index, since eld takes a short note for another language too often, and Czech without its accents.
 */
export function detectLanguage(text: string): string | null {
  const prose = text.slice(0, SAMPLE).replaceAll(/`[^`\n]*`|https?:\/\/\S+/g, " ");
  const masks = tokenize(prose).map(stopWordMask);
  const elected = languageByStopWords(masks);
  if (elected !== UNKNOWN) return rowAt(elected)?.code ?? null;
  // Notes in any script borrow Latin names and commands.
  const foreign = prose.replaceAll(/\p{sc=Latin}+/gu, "");
  const letters = (part: string): number => lengthOf(part.replaceAll(/\P{L}/gu, ""));
  if (letters(foreign) * 3 > letters(prose)) return detector.detect(foreign).language || null;
  const found = detector.detect(prose);
  if (!found.language || !found.isReliable()) return null;
  // A name may be another language's small word, as "Ben" is in Dutch.
  const small = tokenize(prose.replaceAll(/(?<= )\p{Lu}\p{L}*/gu, "")).map(stopWordMask);
  const votes = (bit: number): number => small.filter((mask) => mask & bit).length;
  const own = bitOf(found.language);
  const rivals = Math.max(0, ...[...eachLanguage(COMMON & ~own)].map(votes));
  const accented = prose !== withoutAccents(prose);
  return votes(own) + Number(accented) > rivals ? found.language : null;
}
