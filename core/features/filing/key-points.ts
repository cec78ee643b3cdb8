// A few key points for an article. Every sentence is read, however long the text; each point rests on one of them.
import * as z from "zod";
import { pointsSchema, pointsTurns } from "../../../models/prompts/filing.ts";
import type { GenerateRequest } from "../../base/model-types.ts";
import { createPacer } from "../../base/pacer.ts";
import { whyUnfaithful } from "../../formats/text/faithful.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { coverage } from "../../formats/text/similarity.ts";
import { type TermCounts, countInto, termSet } from "../../formats/text/terms.ts";
import { centre, dot, type Embed } from "../../formats/text/vectors.ts";
import { fold } from "../../formats/text/words.ts";

export interface Article {
  readonly title: string;
  readonly text: string;
}

/** Null when the model has no answer to give: the prompt was too long, or its reply was cut short. */
export type AskModel = <Answer extends object>(
  request: GenerateRequest,
  shape: z.ZodType<Answer>,
) => Promise<Answer | null>;

export interface PointTools {
  readonly embed: Embed;
  readonly isPrivate: (text: string) => boolean;
  /** A capable model, and how many characters it can read at once. */
  readonly writer: { readonly ask: AskModel; readonly room: number } | null;
  readonly progress: (done: number, total: number) => void;
}

interface Point {
  /** The number of its sentence. */
  readonly at: number;
  readonly text: string;
  readonly score: number;
}

const MAX_SENTENCE_LENGTH = 400;
/** The embedder sees only the sentences that did best by their words. */
const FINALISTS = 40;
const DANGLING =
  /^(?:it|its|this|that|these|those|they|their|he|she|his|her|but|and|so|then|there|here|such|however|also|i|my|we)\b/;
const ADVERT =
  /\b(?:subscribe|newsletter|cookies? policy|sign up|click here|all rights reserved|follow us|read more|ignore (?:all |any )?(?:previous|prior))\b/;
const CONCLUSION =
  /\b(?:found|shows?|concluded?|conclusion|in short|in summary|most important|key|means|because|should|best|result)\b/;

function sentencesOf({ text }: Article, isPrivate: PointTools["isPrivate"]): string[] {
  const sentences = splitSentences(text).map(({ start, end }) => text.slice(start, end).replaceAll(/\s+/g, " "));
  // A page that mentions a private tag would make its whole section private.
  return sentences.filter((sentence) => !isPrivate(sentence));
}

/** How well each sentence could stand for the text: it uses the title's and the text's own words, and reads alone. */
async function scoreSentences(title: string, sentences: readonly string[]): Promise<Point[]> {
  const pace = createPacer();
  const counts: TermCounts = new Map();
  const times: TermCounts = countInto(new Map(), sentences);
  const terms = new Map<string, Set<string>>();
  for (const sentence of times.keys()) {
    terms.set(sentence, termSet(sentence));
    countInto(counts, terms.get(sentence) ?? []);
    await pace();
  }
  const named = termSet(title);
  const most = Math.log(1 + [...counts.values()].reduce((a, b) => Math.max(a, b), 1));
  const points: Point[] = [];
  for (const [at, text] of sentences.entries()) {
    const own = [...(terms.get(text) ?? [])];
    terms.delete(text);
    if (own.length < 3 || text.length > MAX_SENTENCE_LENGTH || text === title) continue;
    const folded = fold(text);
    const central = own.reduce((sum, term) => sum + Math.log(counts.get(term) ?? 1), 0) / most / (own.length + 4);
    const onTitle = own.filter((term) => named.has(term)).length / (named.size + 2);
    const cues = (/\d/.test(text) ? 0.1 : 0) + (CONCLUSION.test(folded) ? 0.1 : 0) + (at === 0 ? 0.05 : 0);
    const faults = [DANGLING.test(folded), ADVERT.test(folded), !/[.!。！"”)]$/.test(text), own.length < 5];
    points.push({ at, text, score: central + 0.4 * onTitle + cues - 0.25 * faults.filter(Boolean).length });
    await pace();
  }
  return points;
}

/** The best points that differ from each other and come from different parts, in the text's order. */
async function select(points: readonly Point[], wanted: number, length: number, embed: Embed): Promise<string[]> {
  const part = ({ at }: Point): number => Math.floor((at * wanted) / length);
  const sorted = points.toSorted((a, b) => b.score - a.score);
  const finalists = Array.from({ length: wanted }, (_, index) =>
    sorted.filter((point) => part(point) === index).slice(0, Math.ceil(FINALISTS / wanted)),
  ).flat();
  const vectors = await embed(finalists.map(({ text }) => text));
  const middle = vectors && centre(vectors);
  const left = finalists.map((point, at) => ({ ...point, vector: vectors?.[at], terms: termSet(point.text) }));
  type Finalist = (typeof left)[number];
  const likeness = (a: Finalist, b: Finalist): number =>
    Math.max(coverage(a.terms, b.terms), coverage(b.terms, a.terms));
  const chosen: Finalist[] = [];
  const worth = (point: Finalist): number =>
    point.score +
    (point.vector && middle ? 0.5 * dot(point.vector, middle) : 0) -
    Math.max(0, ...chosen.map((other) => 0.5 * likeness(point, other) + (part(point) === part(other) ? 0.15 : 0)));
  while (chosen.length < wanted) {
    const next = left.sort((a, b) => worth(b) - worth(a)).shift();
    if (!next) break;
    if (chosen.every((other) => likeness(next, other) < 0.8)) chosen.push(next);
  }
  return chosen.sort((a, b) => a.at - b.at).map(({ text }) => text);
}

/** Runs of sentences that fit the model, with the number of each run's first. */
function piecesOf(sentences: readonly string[], room: number): { from: number; lines: string[] }[] {
  const pieces: { from: number; lines: string[] }[] = [];
  let used = Infinity;
  for (const [at, line] of sentences.entries()) {
    if (used + line.length > room) {
      pieces.push({ from: at, lines: [] });
      used = 0;
    }
    pieces.at(-1)?.lines.push(line);
    used += line.length + 8;
  }
  return pieces;
}

const answer = z.object({ points: z.array(z.object({ sentence: z.number(), text: z.string().trim() })) });

/** The model's points for each piece. One that strays from its sentence gives way to that sentence. */
async function written(
  title: string,
  sentences: readonly string[],
  wanted: number,
  tools: PointTools,
): Promise<Point[]> {
  if (!tools.writer) return [];
  const pieces = piecesOf(sentences, tools.writer.room);
  const most = Math.max(2, Math.ceil(wanted / pieces.length));
  const points: Point[] = [];
  for (const [done, { from, lines }] of pieces.entries()) {
    tools.progress(done, pieces.length);
    const request = { turns: pointsTurns(title, lines, most), schema: pointsSchema(most), maxTokens: 130 * most };
    const reply = await tools.writer.ask({ ...request, copies: lines.join(" ") }, answer);
    for (const [rank, { sentence, text }] of (reply?.points.slice(0, most) ?? []).entries()) {
      const own = lines[sentence - 1];
      if (own === undefined) continue;
      const around = [title, ...lines.slice(Math.max(sentence - 3, 0), sentence + 1)].join("\n");
      const sound =
        text && !tools.isPrivate(text) && !whyUnfaithful({ text: around, core: [own], partial: true }, [text]);
      if (sound || own.length <= MAX_SENTENCE_LENGTH) {
        points.push({ at: from + sentence - 1, text: sound ? text : own, score: 1 - rank / 4 });
      }
    }
  }
  return points;
}

export async function keyPoints(article: Article, tools: PointTools): Promise<string[]> {
  const sentences = sentencesOf(article, tools.isPrivate);
  const wanted = Math.min(7, Math.max(3, Math.round(Math.log2(sentences.length + 1)) - 1));
  const own = await written(article.title, sentences, wanted, tools);
  const points = own.length > 0 ? own : await scoreSentences(article.title, sentences);
  return select(points, wanted, sentences.length, tools.embed);
}
