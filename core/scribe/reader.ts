// The models that distill works with, and the choice between the two tiers.
import type { Job } from "../job.ts";
import type { Memex } from "../memex.ts";
import { Problem } from "../problem.ts";
import { embedCached } from "../search/vector-cache.ts";
import { fitClassifier } from "./calibration.ts";
import type { Judges } from "./collection.ts";
import type { Idea, Sentence } from "./idea.ts";
import { fitLikeness } from "./likeness.ts";
import { selectByReading } from "./select-by-reading.ts";
import { type Embed, selectByScore } from "./select-by-score.ts";

export interface Reader extends Judges {
  select(sentences: readonly Sentence[], subject: string): Promise<Idea[]>;
}

/** Throws the Problem that keeps distill waiting when a model that it needs is missing. */
export async function openReader(memex: Memex, job: Job): Promise<Reader> {
  const { signal } = job;
  const [found, embedder] = [await memex.models.chat(), await memex.models.embedder()];
  if (found.state === "unavailable") throw found.problem;
  if (found.state === "none") {
    throw new Problem("no-model", "Distill needs a chat model, and none is chosen.", "Run `memex model use NAME`.");
  }
  const chat = found.model;
  const byReading: Reader["select"] = (sentences, subject) => selectByReading(sentences, subject, chat, signal);
  if (embedder.state !== "ready") {
    if (chat.tier === "capable") return { chat, vectors: null, signal, select: byReading };
    if (embedder.state === "unavailable") throw embedder.problem;
    const cause = `With a small model such as ${chat.name}, distill needs an embedder to find ideas.`;
    throw new Problem("no-model", cause, "Unset MEMEX_EMBED_MODEL and run `memex model pull`.");
  }
  const embed: Embed = (texts) => embedCached(memex, embedder.model, texts, { signal });
  const vectors = { embed, likeness: await fitLikeness(memex, embedder.model, job) };
  if (chat.tier === "capable") return { chat, vectors, signal, select: byReading };
  const classifier = await fitClassifier(memex, embedder.model, job);
  const select: Reader["select"] = (sentences) => selectByScore(sentences, embed, classifier, vectors.likeness.related);
  return { chat, vectors, signal, select };
}
