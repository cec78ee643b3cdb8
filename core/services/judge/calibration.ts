// Puts any embedder's cosines on one scale, so that a threshold means the same for all.
//
// Many embedders give every text a large part in common, and every lone word another: granite-multilingual has 0.5
// between unrelated sentences and 0.7 between unrelated words. Those two directions are shrunk until unrelated facts
// are as far apart as they are for the reference embedder.
import * as z from "zod";
import { centre, dot } from "../../formats/text/vectors.ts";
import { readExamples } from "./examples.ts";

export const calibrationShape = z.object({
  /** At unit length, and at right angles. */
  directions: z.array(z.array(z.number())),
  /** The share of each that is taken away. */
  shrink: z.number(),
});

export type Calibration = z.infer<typeof calibrationShape>;

export const NO_CALIBRATION: Calibration = { directions: [], shrink: 0 };

/** Mean calibrated cosines: of facts on different themes, and of one idea told twice in other words. */
const COSINE = { unrelated: 0.06, paraphrase: 0.42 };

/** 0 for unrelated texts, and 1 for a loose paraphrase. */
export function similarityOf(cosine: number): number {
  return (cosine - COSINE.unrelated) / (COSINE.paraphrase - COSINE.unrelated);
}

export function calibrated(vector: Float32Array, { directions, shrink }: Calibration): Float32Array {
  if (shrink === 0) return vector;
  const rest = vector.slice();
  for (const direction of directions) {
    const along = shrink * dot(vector, direction);
    for (let at = 0; at < rest.length; at++) rest[at]! -= along * direction[at]!;
  }
  const length = Math.sqrt(dot(rest, rest)) || 1;
  for (let at = 0; at < rest.length; at++) rest[at]! /= length;
  return rest;
}

export interface CalibrationTexts {
  /** No two are on one theme. */
  readonly facts: string[];
  readonly ideas: string[];
  readonly words: string[];
}

export function calibrationTexts(): CalibrationTexts {
  const themes = readExamples("theme-facts");
  return {
    facts: themes.map(([, fact = ""]) => fact),
    ideas: readExamples("ideas-repeats").map(([, retold = ""]) => retold),
    words: themes.map(([title = ""]) => title),
  };
}

function meanCosine(vectors: readonly Float32Array[]): number {
  const cosines = vectors.flatMap((vector, at) => vectors.slice(0, at).map((other) => dot(vector, other)));
  return cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length;
}

export async function fitCalibration(
  texts: CalibrationTexts,
  embed: (texts: readonly string[]) => Promise<Float32Array[]>,
): Promise<Calibration> {
  const [facts, ideas, words] = [await embed(texts.facts), await embed(texts.ideas), await embed(texts.words)];
  const sentence = Array.from(centre([...facts, ...ideas]));
  const word = Array.from(calibrated(centre(words), { directions: [sentence], shrink: 1 }));
  const directions = [sentence, word];
  const isEnough = (shrink: number): boolean =>
    meanCosine(facts.map((vector) => calibrated(vector, { directions, shrink }))) <= COSINE.unrelated;
  return { directions, shrink: Array.from({ length: 100 }, (_, step) => step / 100).find(isEnough) ?? 1 };
}
