// The cheap judge: a yes or a no for a short text, fitted at run time on labelled examples, so that it works with any
// embedder or none.
import * as z from "zod";
import { stem } from "../../formats/text/language.ts";
import { type TermCounts, countInto } from "../../formats/text/terms.ts";
import { lengthOf, wordsOf } from "../../formats/text/tokenize.ts";
import { dot, type Embed } from "../../formats/text/vectors.ts";
import { fold } from "../../formats/text/words.ts";
import type { Memex } from "../../notes/memex.ts";
import { readExamples } from "./examples.ts";
import { cachedFit } from "./fitted.ts";
import { fitRidge } from "./ridge.ts";

/** A table in models/examples, whose rows are `yes` or `no` and a text. */
export type Question = "todos" | "asides" | "ideas";

/** Above zero leans to yes; the examples are fitted to 1 and -1. */
export type Scorer = (texts: readonly string[]) => Promise<number[]>;

/** `own` is the label of a text that is itself an example, which must not count. */
type Featuriser = (text: string, vector?: Float32Array, own?: string) => number[];

const PENALTY = 1;
/** Raise it when the features change, so that stored fits are not used. */
const FEATURES_VERSION = 3;
const stored = z.object({ weights: z.array(z.number()) });
const featurisers = new Map<Question, Featuriser>();

/** Words, pairs of words, and how the text starts. */
function cuesOf(text: string): Set<string> {
  const words = ["^", ...wordsOf(fold(text)).map((word) => (/\d/.test(word) ? "0" : stem(word)))];
  return new Set([...words.slice(1), ...words.slice(1).map((word, at) => `${words[at]} ${word}`)]);
}

/** A text's row of numbers: a constant, its length, how its words lean, how many are new, and its vector. */
function featuriser(question: Question): Featuriser {
  const known = featurisers.get(question);
  if (known) return known;
  const rows = readExamples(question);
  const seen: Record<string, TermCounts> = { yes: new Map(), no: new Map() };
  for (const [label = "", text = ""] of rows) countInto(seen[label] ?? new Map<string, number>(), cuesOf(text));
  const share = rows.filter(([label]) => label === "yes").length / rows.length;
  const features: Featuriser = (text, vector, own) => {
    const cues = [...cuesOf(text)];
    const count = (label: string, cue: string): number => (seen[label]?.get(cue) ?? 0) - Number(label === own);
    const odds = cues.map((cue) => Math.log((count("yes", cue) / share + 1) / (count("no", cue) / (1 - share) + 1)));
    const leaning = odds.reduce((sum, value) => sum + value, 0) / Math.sqrt(cues.length + 1);
    const unseen = cues.filter((cue) => !cue.includes(" ") && count("yes", cue) === 0).length;
    const length = Math.log(Math.min(Math.max(lengthOf(text), 10), 100) / 50) / 4;
    return [1, length, Math.tanh(leaning / 2), Math.min(unseen, 5) / 5, ...(vector ?? [])];
  };
  featurisers.set(question, features);
  return features;
}

/** Also gives each example the score that it gets from a fit to all the others. */
export async function fitQuestion(question: Question, embed: Embed | null): ReturnType<typeof fitRidge> {
  const rows = readExamples(question);
  const features = featuriser(question);
  const vectors = await embed?.(rows.map(([, text = ""]) => text));
  const table = rows.map(([label, text = ""], at) => features(text, vectors?.[at], label));
  return fitRidge(
    table,
    rows.map(([label]) => (label === "yes" ? 1 : -1)),
    PENALTY,
  );
}

async function weightsFor(memex: Memex, question: Question, embed: Embed, size: number): Promise<number[]> {
  const found = await memex.models.embedder();
  if (size === 0 || found.state !== "ready") return (await fitQuestion(question, null)).weights;
  const inputs = [found.model.fingerprint, readExamples(question), FEATURES_VERSION];
  const isWhole = ({ weights }: z.infer<typeof stored>): boolean => weights.length > size;
  const fit = await cachedFit(memex, { name: question, inputs, shape: stored, isWhole }, async () => ({
    weights: (await fitQuestion(question, embed)).weights,
  }));
  return fit.weights;
}

/** `embedExamples` serves the first fit, which takes some seconds and so may want to show its progress. */
export function createScorer(memex: Memex, question: Question, embed: Embed, embedExamples = embed): Scorer {
  const fits = new Map<number, number[]>();
  return async (texts) => {
    if (texts.length === 0) return [];
    const features = featuriser(question);
    const vectors = await embed(texts);
    const size = vectors?.[0]?.length ?? 0;
    const weights = fits.get(size) ?? (await weightsFor(memex, question, embedExamples, size));
    fits.set(size, weights);
    // The embedder may have failed during the fit, which then has no weights for the vector at the row's end.
    return texts.map((text, at) => dot(weights, features(text, vectors?.[at])));
  };
}
