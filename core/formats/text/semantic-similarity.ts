import { overlap } from "./similarity.ts";
import { termSet } from "./terms.ts";
import { dot, type Embed } from "./vectors.ts";

/** Texts on unrelated subjects seldom reach this cosine. */
const UNRELATED = 0.3;

/** How much each of some texts is like another, from 0 to 1: by meaning, or with no embedder by shared words. */
export async function similarities(text: string, others: readonly string[], embed: Embed): Promise<number[]> {
  if (others.length === 0) return [];
  const [own, ...vectors] = (await embed([text, ...others])) ?? [];
  if (own) return vectors.map((vector) => Math.max(0, (dot(own, vector) - UNRELATED) / (1 - UNRELATED)));
  const terms = termSet(text);
  return others.map((other) => overlap(terms, termSet(other)));
}
