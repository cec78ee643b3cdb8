// A yes-or-no judge of short texts, fitted at run time on labelled examples, so that it works with any embedder or none.
import * as z from "zod";
import { fold, wordsOf } from "../language/words.ts";
import { remembered } from "../llm/fitted.ts";
import type { Memex } from "../memex.ts";
import { dot, fitRidge } from "./ridge.ts";
import { readExamples } from "./examples.ts";
import { type Bag, countInto, type Embed, stem } from "./terms.ts";

export interface Question {
  /** The table in models/examples, whose rows are `yes` or `no` and a text. */
  readonly examples: string;
  /** Patterns in the folded text that bear on the answer. */
  readonly cues: readonly RegExp[];
}

/** Above zero leans to yes; the examples are fitted to 1 and -1. */
export type Scorer = (texts: readonly string[]) => Promise<number[]>;

const PENALTY = 1;
/** Raise it when the features change, so that stored fits are not used. */
const FEATURES_VERSION = 1;
const stored = z.object({ weights: z.array(z.number()) });

/** Words, pairs of words, and how the text starts. */
function marksOf(text: string): Set<string> {
  const words = ["^", ...wordsOf(fold(text)).map((word) => (/\d/.test(word) ? "0" : stem(word)))];
  return new Set([...words.slice(1), ...words.slice(1).map((word, at) => `${words[at]} ${word}`)]);
}

/** Turns texts into rows of numbers. `own` is the label of a text that is itself an example, which must not count. */
function featuriser(
  { cues }: Question,
  rows: readonly string[][],
): (text: string, vector?: Float32Array, own?: string) => number[] {
  const seen: Record<string, Bag> = { yes: new Map(), no: new Map() };
  for (const [label = "", text = ""] of rows) countInto(seen[label] ?? new Map<string, number>(), marksOf(text));
  const share = rows.filter(([label]) => label === "yes").length / rows.length;
  return (text, vector, own) => {
    const marks = [...marksOf(text)];
    const count = (label: string, mark: string): number => (seen[label]?.get(mark) ?? 0) - Number(label === own);
    const odds = marks.map((mark) =>
      Math.log((count("yes", mark) / share + 1) / (count("no", mark) / (1 - share) + 1)),
    );
    const leaning = odds.reduce((sum, value) => sum + value, 0) / Math.sqrt(marks.length + 1);
    const unseen = marks.filter((mark) => !mark.includes(" ") && count("yes", mark) === 0).length;
    const folded = fold(text);
    const signs = cues.map((cue) => Number(cue.test(folded)));
    return [1, Math.tanh(leaning / 2), Math.min(unseen, 5) / 5, ...signs, ...(vector ?? [])];
  };
}

/** Also gives each example the score that it gets from a fit to all the others. */
export async function fitQuestion(question: Question, embed: Embed | null): ReturnType<typeof fitRidge> {
  const rows = readExamples(question.examples);
  const features = featuriser(question, rows);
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
  const inputs = [
    found.model.fingerprint,
    readExamples(question.examples),
    question.cues.map(String),
    FEATURES_VERSION,
  ];
  const isWhole = ({ weights }: z.infer<typeof stored>): boolean => weights.length > size;
  const fit = await remembered(memex, { name: question.examples, inputs, shape: stored, isWhole }, async () => ({
    weights: (await fitQuestion(question, embed)).weights,
  }));
  return fit.weights;
}

const featurisers = new WeakMap<Question, ReturnType<typeof featuriser>>();

export function createScorer(memex: Memex, question: Question, embed: Embed): Scorer {
  const fits = new Map<number, number[]>();
  return async (texts) => {
    if (texts.length === 0) return [];
    const features = featurisers.get(question) ?? featuriser(question, readExamples(question.examples));
    featurisers.set(question, features);
    const vectors = await embed(texts);
    const size = vectors?.[0]?.length ?? 0;
    const weights = fits.get(size) ?? (await weightsFor(memex, question, embed, size));
    fits.set(size, weights);
    // The embedder may have failed during the fit, which then has no weights for the vector at the row's end.
    return texts.map((text, at) => dot(weights, features(text, vectors?.[at])));
  };
}
