// What is learned about an embedder from the labelled examples in models/examples, so that any embedder works.
import * as z from "zod";
import { exampleLines } from "../compile/examples.ts";
import type { Job } from "../job.ts";
import { remembered } from "../llm/fitted.ts";
import type { Embedder } from "../llm/types.ts";
import type { Memex } from "../memex.ts";
import { embedCached } from "../search/vector-cache.ts";
import { FEATURES_VERSION, featuresOf } from "./cues.ts";
import { keywordsOf } from "./keywords.ts";
import { dot, fitRidge } from "./ridge.ts";

const classifierShape = z.object({ weights: z.array(z.number()), threshold: z.number() });
const likenessShape = z.object({
  /** The plain cosine from which two sentences share a subject. */
  related: z.number(),
  /** The mean of many ideas: the tone that they all have, whatever their subject. */
  tone: z.array(z.number()),
  /** The scores by `likenessOf` from which two ideas are one, and from which they belong together. */
  same: z.number(),
  akin: z.number(),
  /** The words that tell nothing. */
  common: z.array(z.string()),
});

/** A sentence states a lasting idea when its features, weighted, reach the threshold. */
export type Classifier = z.infer<typeof classifierShape>;
export type Likeness = z.infer<typeof likenessShape>;

const PENALTY = 1;
/** A mundane entry has several sentences, and one false alarm among them is enough to make a needless note. */
const FALSE_ALARM_COST = 3;
/** The share of the labelled repeats that count as one idea. Asking for more puts many insights in the wrong note. */
const REPEATS_JOINED = 0.6;
const WORD_BONUS = 0.035;
const STEP = 32;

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

async function embedExamples(memex: Memex, embedder: Embedder, texts: string[], job: Job): Promise<Float32Array[]> {
  const vectors: Float32Array[] = [];
  for (let done = 0; done < texts.length; done += STEP) {
    job.progress({ label: "Preparing to distill", done, total: texts.length, unit: "items" });
    vectors.push(...(await embedCached(memex, embedder, texts.slice(done, done + STEP), { signal: job.signal })));
  }
  return vectors;
}

/** The threshold comes from leave-one-out cross-validation. */
export function fitClassifier(memex: Memex, embedder: Embedder, job: Job): Promise<Classifier> {
  const [lasting, passing] = [exampleLines("ideas-lasting.txt"), exampleLines("ideas-passing.txt")];
  const inputs = [embedder.fingerprint, lasting, passing, FEATURES_VERSION, PENALTY, FALSE_ALARM_COST];
  return remembered(memex, { name: "ideas", inputs, shape: classifierShape }, async () => {
    const texts = [...lasting, ...passing];
    const vectors = await embedExamples(memex, embedder, texts, job);
    const rows = vectors.map((vector, at) => featuresOf(texts[at] ?? "", vector));
    const targets = texts.map((_, at) => (at < lasting.length ? 1 : -1));
    const { weights, heldOut } = await fitRidge(rows, targets, PENALTY);
    const [yes, no] = [heldOut.slice(0, lasting.length), heldOut.slice(lasting.length)];
    return { weights, threshold: bestThreshold(yes, no, FALSE_ALARM_COST) };
  });
}

/** The keywords that turn up in all sorts of sentences, and so say nothing of a subject. */
function commonKeywords(texts: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const text of texts) for (const word of keywordsOf(text)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].flatMap(([word, count]) => (count >= texts.length / 60 ? word : []));
}

/** The cosine of two ideas less their tone, by which any two pieces of advice would seem alike. */
export function likenessOf(a: ArrayLike<number>, b: ArrayLike<number>, tone: readonly number[]): number {
  const [alongA, alongB, own] = [dot(tone, a), dot(tone, b), dot(tone, tone)];
  return (dot(a, b) - alongA - alongB + own) / (Math.sqrt((1 - 2 * alongA + own) * (1 - 2 * alongB + own)) || 1);
}

/** An embedder blurs the subject of a sentence, so each telling word that two ideas share adds to their likeness. */
export function wordBonus(some: ReadonlySet<string>, others: ReadonlySet<string>, common: readonly string[]): number {
  return Math.min([...some].filter((word) => others.has(word) && !common.includes(word)).length, 3) * WORD_BONUS;
}

export function fitLikeness(memex: Memex, embedder: Embedder, job: Job): Promise<Likeness> {
  const texts = exampleLines("ideas-repeats.tsv").flatMap((line) => line.split("\t"));
  const lasting = exampleLines("ideas-lasting.txt");
  const common = commonKeywords([...lasting, ...exampleLines("ideas-passing.txt")]);
  const inputs = [embedder.fingerprint, texts, lasting, common, REPEATS_JOINED, WORD_BONUS];
  return remembered(memex, { name: "ideas", inputs, shape: likenessShape }, async () => {
    const vectors = await embedExamples(memex, embedder, texts, job);
    const usual = await embedExamples(memex, embedder, lasting, job);
    const tone = Array.from(usual[0] ?? [], (_, at) => usual.reduce((sum, row) => sum + row[at]!, 0) / usual.length);
    const cosine = (a: number, b: number): number => dot(vectors[a] ?? [], vectors[b] ?? []);
    const likeness = (a: number, b: number): number => likenessOf(vectors[a] ?? [], vectors[b] ?? [], tone);
    // Each idea is followed by its repeat, and then by its cousin.
    const ideas = [...texts.keys()].filter((at) => at % 3 === 0);
    // A new idea is compared with every note, so strangers must very seldom pass.
    const cousinsFrom = (score: typeof cosine): number =>
      bestThreshold(
        ideas.map((at) => score(at, at + 2)),
        ideas.flatMap((at) => ideas.filter((other) => other > at).map((other) => score(at, other))),
        20,
      );
    const words = (at: number): Set<string> => keywordsOf(texts[at] ?? "");
    const repeats = ideas.map((at) => likeness(at, at + 1) + wordBonus(words(at), words(at + 1), common));
    const same = repeats.sort((a, b) => b - a)[Math.ceil(repeats.length * REPEATS_JOINED) - 1] ?? 1;
    return { related: cousinsFrom(cosine), tone, same, akin: Math.min(same, cousinsFrom(likeness)), common };
  });
}
