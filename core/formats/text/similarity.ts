// How alike texts are, by their words or by their vectors.
import { termSet } from "./terms.ts";
import { dot, type Embed } from "./vectors.ts";

/** Whether two folded words differ only in their endings: a rough test that needs no language. */
export function isForm(a: string, b: string): boolean {
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return a === b || (!/\d/.test(a) && shared >= Math.max(3, Math.min(a.length, b.length) - 2));
}

export function countShared(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  let count = 0;
  for (const keyword of some) if (others.has(keyword)) count++;
  return count;
}

/** The share of some terms that another text has; 1 if there are none. */
export function coverage(part: ReadonlySet<string>, whole: ReadonlySet<string>): number {
  return part.size === 0 ? 1 : countShared(part, whole) / part.size;
}

/** From 0 to 1, whichever text is the longer. */
export function overlap(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return countShared(some, others) / (Math.sqrt(some.size * others.size) || 1);
}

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
