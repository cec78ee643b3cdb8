// What is learned about an embedder from the labelled examples in models/examples, so that any embedder works.
import * as z from "zod";
import { exampleLines } from "../judge/examples.ts";
import type { Job } from "../job.ts";
import { remembered } from "../llm/fitted.ts";
import type { Embedder } from "../llm/types.ts";
import type { Memex } from "../memex.ts";
import { embedCached } from "../search/vector-cache.ts";
import { FEATURES_VERSION, featuresOf } from "./cues.ts";
import { fitRidge } from "../judge/ridge.ts";

const classifierShape = z.object({ weights: z.array(z.number()), threshold: z.number() });

/** A sentence states a lasting idea when its features, weighted, reach the threshold. */
export type Classifier = z.infer<typeof classifierShape>;

const PENALTY = 1;
/** A mundane entry has several sentences, and one false alarm among them is enough to make a needless note. */
const FALSE_ALARM_COST = 3;
const STEP = 32;

/** The threshold with the lowest rate of misses plus `cost` times that of false alarms. */
export function bestThreshold(yes: readonly number[], no: readonly number[], cost: number): number {
  const all = [...yes, ...no].sort((a, b) => a - b);
  // Counting each example softly keeps the choice from hanging on the one or two that lie nearest.
  const softness = ((all.at(-1) ?? 0) - (all[0] ?? 0)) / 40 || 1;
  const share = (scores: readonly number[], cut: number): number =>
    scores.reduce((sum, score) => sum + 1 / (1 + Math.exp((cut - score) / softness)), 0) / scores.length;
  const gains = all.map((cut) => share(yes, cut) - cost * share(no, cut));
  return all[gains.indexOf(Math.max(...gains))] ?? 0;
}

export async function embedExamples(
  memex: Memex,
  embedder: Embedder,
  texts: string[],
  job: Job,
): Promise<Float32Array[]> {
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
