// How alike two ideas are. A sentence's vector blurs its subject with the way that it is told, so their words are
// matched by meaning as well: "steak" finds "roast", and "gravy" finds nothing in a note on roofing.
import * as z from "zod";
import { stem } from "../../formats/text/language.ts";
import { termSet } from "../../formats/text/terms.ts";
import { wordsOf } from "../../formats/text/tokenize.ts";
import { dot } from "../../formats/text/vectors.ts";
import { fold } from "../../formats/text/words.ts";
import type { Memex } from "../../notes/memex.ts";
import { readExamples } from "../../services/judge/examples.ts";
import { cachedFit } from "../../services/judge/fitted.ts";

/** Unlike filing, distill cannot go on without the vectors. */
export type EmbedAll = (texts: readonly string[]) => Promise<Float32Array[]>;

const likenessShape = z.object({
  /** The plain cosine from which two sentences share a subject. */
  related: z.number(),
  /** The means of many ideas and of many words: what they all have, whatever their subject. */
  ideaMean: z.array(z.number()),
  wordMean: z.array(z.number()),
  /** The scores by `similarityOf` from which two ideas are one, from which they may be, and from which they belong together. */
  same: z.number(),
  alike: z.number(),
  akin: z.number(),
  /** The keywords that tell nothing. */
  common: z.array(z.string()),
});

export type SimilarityFit = z.infer<typeof likenessShape>;

/** An idea's vector and those of its telling words, each less the mean of its kind and at unit length. */
export interface IdeaVectors {
  readonly whole: Float32Array;
  /** A word weighs as much as it resembles the whole. */
  readonly words: readonly { readonly vector: Float32Array; readonly weight: number }[];
}

/** The share of the labelled repeats that count as one idea. Asking for more puts many insights in the wrong note. */
const REPEATS_JOINED = 0.6;
/** The share that is at least offered as a merge, which costs a key when it is wrong. */
const REPEATS_OFFERED = 0.75;
const MAX_WORDS = 24;
const MIN_WEIGHT = 0.02;
/** Raise it when the score changes, so that stored fits are not used. */
const SCORE_VERSION = 3;

/** The keywords that turn up in all sorts of sentences, and so say nothing of a subject. */
function commonKeywords(texts: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of texts) for (const word of termSet(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].flatMap(([word, count]) => (count >= texts.length / 60 ? word : []));
}

function tellingWords(text: string, common: readonly string[]): string[] {
  const telling = (word: string): boolean =>
    word.length > 2 && own.has(stem(fold(word))) && !common.includes(stem(fold(word)));
  const own = termSet(text);
  const words = [...new Set(wordsOf(text.toLowerCase()))].filter(telling);
  return words.slice(0, MAX_WORDS);
}

function meanOf(vectors: readonly Float32Array[]): number[] {
  return Array.from(vectors[0] ?? [], (_, at) => vectors.reduce((sum, row) => sum + row[at]!, 0) / vectors.length);
}

/** Less the mean of all ideas, by which any two pieces of advice would seem alike. */
export function centred(vector: Float32Array, ideaMean: readonly number[]): Float32Array {
  const rest = vector.map((value, at) => value - (ideaMean[at] ?? 0));
  const length = Math.sqrt(dot(rest, rest)) || 1;
  return rest.map((value) => value / length);
}

export async function ideaVectorsOf(
  text: string,
  embed: EmbedAll,
  { ideaMean, wordMean, common }: Pick<SimilarityFit, "ideaMean" | "wordMean" | "common">,
): Promise<IdeaVectors> {
  const [own = new Float32Array(), ...others] = await embed([text, ...tellingWords(text, common)]);
  const whole = centred(own, ideaMean);
  const vectors = others.map((vector) => centred(vector, wordMean));
  return { whole, words: vectors.map((vector) => ({ vector, weight: Math.max(dot(vector, whole), MIN_WEIGHT) })) };
}

/** How well the words of one idea are met, each by the nearest word of another. */
function wordsMet({ words }: IdeaVectors, other: IdeaVectors): number {
  let [met, all] = [0, 0];
  for (const { vector, weight } of words) {
    met += weight * Math.max(0, ...other.words.map((word) => dot(vector, word.vector)));
    all += weight;
  }
  return met / all;
}

/** At most 1. */
export function similarityOf(a: IdeaVectors, b: IdeaVectors): number {
  const cosine = dot(a.whole, b.whole);
  if (a.words.length === 0 || b.words.length === 0) return cosine;
  return cosine / 2 + (wordsMet(a, b) + wordsMet(b, a)) / 4;
}

/** The threshold with the lowest rate of misses plus `cost` times that of false alarms. */
function bestThreshold(yes: readonly number[], no: readonly number[], cost: number): number {
  const all = [...yes, ...no].sort((a, b) => a - b);
  // Counting each example softly keeps the choice from hanging on the one or two that lie nearest.
  const softness = ((all.at(-1) ?? 0) - (all[0] ?? 0)) / 40 || 1;
  const share = (scores: readonly number[], cut: number): number =>
    scores.reduce((sum, score) => sum + 1 / (1 + Math.exp((cut - score) / softness)), 0) / scores.length;
  const gains = all.map((cut) => share(yes, cut) - cost * share(no, cut));
  return all[gains.indexOf(Math.max(...gains))] ?? 0;
}

export function fitSimilarity(memex: Memex, fingerprint: string, embed: EmbedAll): Promise<SimilarityFit> {
  const texts = readExamples("ideas-repeats").flat();
  const sentences = readExamples("ideas");
  const lasting = sentences.flatMap(([label, text = ""]) => (label === "yes" ? text : []));
  const common = commonKeywords(sentences.map(([, text = ""]) => text));
  const inputs = [fingerprint, texts, lasting, common, REPEATS_JOINED, REPEATS_OFFERED, SCORE_VERSION];
  return cachedFit(memex, { name: "likeness", inputs, shape: likenessShape }, async () => {
    const words = [...new Set(texts.flatMap((text) => tellingWords(text, common)))];
    const wanted = [...texts, ...words, ...lasting];
    const vectors = new Map((await embed(wanted)).map((vector, at) => [wanted[at], vector]));
    const known = (some: readonly string[]): Float32Array[] => some.flatMap((text) => vectors.get(text) ?? []);
    const means = { ideaMean: meanOf(known(lasting)), wordMean: meanOf(known(words)), common };
    const senses = await Promise.all(texts.map((text) => ideaVectorsOf(text, async (some) => known(some), means)));
    const plain = known(texts);
    const cosine = (a: number, b: number): number => dot(plain[a]!, plain[b]!);
    const likeness = (a: number, b: number): number => similarityOf(senses[a]!, senses[b]!);
    // Each idea is followed by its repeat, and then by its cousin.
    const ideas = [...texts.keys()].filter((at) => at % 3 === 0);
    // A new idea is compared with every note, so strangers must very seldom pass.
    const cousinsFrom = (score: typeof cosine): number =>
      bestThreshold(
        ideas.map((at) => score(at, at + 2)),
        ideas.flatMap((at) => ideas.filter((other) => other > at).map((other) => score(at, other))),
        20,
      );
    const repeats = ideas.map((at) => likeness(at, at + 1)).sort((a, b) => b - a);
    const reachedBy = (share: number): number => repeats[Math.ceil(repeats.length * share) - 1] ?? 1;
    const [same, alike] = [reachedBy(REPEATS_JOINED), reachedBy(REPEATS_OFFERED)];
    return { ...means, related: cousinsFrom(cosine), same, alike, akin: Math.min(same, cousinsFrom(likeness)) };
  });
}
