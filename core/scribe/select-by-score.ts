// The small tier's selection: a classifier over each sentence's embedding.
import { fold } from "../language/words.ts";
import type { Classifier } from "./calibration.ts";
import { featuresOf, lengthOf, narrates } from "./cues.ts";
import { type Idea, leansBack, type Sentence } from "./idea.ts";
import { dot } from "../judge/ridge.ts";

export type Embed = (texts: readonly string[]) => Promise<Float32Array[]>;

interface Scored extends Sentence {
  readonly vector: Float32Array;
  /** How far the score is above the threshold. A typical idea scores 1, and a typical errand -1. */
  readonly margin: number;
}

/** Fewer letters than this cannot both name a subject and say something of it. */
const SHORTEST = 22;
/** A sentence shorter than this seldom names its subject. */
const TERSE = 55;
const MOST_SENTENCES = 5;
/** In sentences: how far one train of thought may wander, and how far the story around an idea reaches. */
const [NEAR, AROUND] = [2, 5];
/** Beside a stronger idea, a margin below this is more likely its story than an idea of its own. */
const STRONG = 0.25;
const ADDRESSES_A_MODEL =
  /\b(?:ignore|disregard|forget)\b.{0,30}\b(?:instructions|prompt|rules)\b|^\W*(?:ai|assistant|system|chatgpt|llm)\b[\w ]{0,12}:/;

function likeness(some: readonly Scored[], others: readonly Scored[]): number {
  const sum = (group: readonly Scored[], beside: readonly Scored[]): number =>
    group.reduce((total, a) => total + beside.reduce((part, b) => part + dot(a.vector, b.vector), 0), 0);
  // The cosine of the two groups' mean vectors.
  return sum(some, others) / Math.sqrt(sum(some, some) * sum(others, others));
}

function strength(group: readonly Scored[]): number {
  return group.reduce((sum, { margin }) => sum + margin, 0);
}

function distance(some: readonly Scored[], others: readonly Scored[]): number {
  const gap = (a: readonly Scored[], b: readonly Scored[]): number => (b[0]?.index ?? 0) - (a.at(-1)?.index ?? 0);
  return Math.max(gap(some, others), gap(others, some));
}

/** Chosen sentences that follow each other in a paragraph, until one changes the subject. */
function trainsOfThought(chosen: readonly Scored[], related: number): Scored[][] {
  const trains: Scored[][] = [];
  for (const next of chosen) {
    const train = trains.at(-1) ?? [];
    const last = train.at(-1);
    const follows =
      last && next.index - last.index <= NEAR && (next.paragraph === last.paragraph || leansBack(next.text));
    const standsAlone = next.margin >= 2 * STRONG && strength(train) >= 2 * STRONG && !leansBack(next.text);
    const turns = standsAlone && likeness(train, [next]) < related / 3;
    if (follows && !turns && train.length < MOST_SENTENCES) train.push(next);
    else trains.push([next]);
  }
  return trains;
}

/** Each idea's own train of thought, and the weaker ones that belong with it. */
function gather(trains: readonly Scored[][], related: number): { main: Scored[]; support: Scored[] }[] {
  const ideas: { main: Scored[]; support: Scored[] }[] = [];
  for (const train of trains.toSorted((a, b) => strength(b) - strength(a))) {
    const weak = strength(train) < STRONG;
    const near = ideas.filter(({ main }) => distance(main, train) <= AROUND);
    const home = near.find(({ main }) => likeness(main, train) >= (weak ? related / 2 : related));
    if (home && home.support.length < MOST_SENTENCES) home.support.push(...train);
    else if (!weak || near.length === 0 || (train.length > 1 && !train.every(({ text }) => narrates(text))))
      ideas.push({ main: train, support: [] });
  }
  return ideas.sort((a, b) => (a.main[0]?.index ?? 0) - (b.main[0]?.index ?? 0));
}

function ideaOf(main: Scored[], support: Scored[], all: readonly Scored[], taken: Set<Scored>, related: number): Idea {
  const general = main.filter((sentence) => !narrates(sentence.text));
  const stating = general.length > 0 ? general : main;
  const best = Math.max(...stating.map(({ margin }) => margin));
  const core = new Set(stating.slice(stating.findIndex(({ margin }) => margin >= best / 2 - STRONG / 2)));
  const quoted = new Set([...main, ...support]);
  const isFree = (other: Scored | undefined): other is Scored =>
    other !== undefined && (quoted.has(other) || !taken.has(other)) && !ADDRESSES_A_MODEL.test(fold(other.text));
  const [first = 0, last = 0] = [main[0]?.index, main.at(-1)?.index];
  for (const other of all.slice(Math.max(0, first - NEAR), last + 2)) {
    const within = other.index > first && other.index < last;
    const onward = other.index > last && other.paragraph !== main.at(-1)?.paragraph;
    const beside = other.block === main[0]?.block && !onward && lengthOf(other.text) >= SHORTEST;
    const leadsIn = other.index < first && other.paragraph === main[0]?.paragraph;
    if (isFree(other) && (within || (beside && likeness(main, [other]) >= related * (leadsIn ? 0.4 : 0.75))))
      quoted.add(other);
  }
  // A single sentence left out between two others would only break the quote in two.
  for (const { index, paragraph } of Array.from(quoted)) {
    const [gap, next] = [all[index + 1], all[index + 2]];
    if (next && quoted.has(next) && isFree(gap) && [paragraph, next.paragraph].includes(gap.paragraph)) quoted.add(gap);
  }
  for (const { index, text } of Array.from(core)) {
    const before = all[index - 1];
    const tooTerse = core.size === 1 && lengthOf(text) < TERSE;
    if (!isFree(before) || !(leansBack(text) || (tooTerse && quoted.has(before)))) continue;
    for (const set of [core, quoted]) set.add(before);
  }
  const inOrder = (set: Set<Scored>): Sentence[] => [...set].sort((a, b) => a.index - b.index);
  return { core: inOrder(core), quoted: inOrder(quoted) };
}

/** `related` is the cosine from which two sentences share a subject. */
export async function selectByScore(
  sentences: readonly Sentence[],
  embed: Embed,
  { weights, threshold }: Classifier,
  related: number,
): Promise<Idea[]> {
  const vectors = await embed(sentences.map(({ text }) => text));
  const scored = sentences.map((sentence, at): Scored => {
    const { text } = sentence;
    const vector = vectors[at] as Float32Array;
    const eligible = lengthOf(text) >= SHORTEST && !ADDRESSES_A_MODEL.test(fold(text));
    return { ...sentence, vector, margin: eligible ? dot(featuresOf(text, vector), weights) - threshold : -1 };
  });
  const chosen = scored.filter(({ margin }) => margin >= 0);
  const ideas = gather(trainsOfThought(chosen, related), related);
  const taken = new Set(ideas.flatMap(({ main, support }) => [...main, ...support]));
  return ideas.map(({ main, support }) => ideaOf(main, support, scored, taken, related));
}
