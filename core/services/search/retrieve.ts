import type { Job } from "../../base/job.ts";
import type { Memex } from "../../notes/memex.ts";
import { queryVectorFor } from "./embedding.ts";
import { indexOf, updateIndex } from "./index-thread.ts";
import type { Passage } from "./passage-ranking.ts";
import type { Query } from "./query.ts";

export type { Passage };

export interface Retrieval {
  readonly query: Query;
  readonly limit: number;
  /** Leaves out the inbox and the archive. */
  readonly filedOnly?: boolean;
  /** No model is waited for. */
  readonly wordsOnly?: boolean;
}

/** The passages that best fit a query, best first, and whether meaning counted. None is private. */
export async function retrieve(
  memex: Memex,
  { wordsOnly = false, ...request }: Retrieval,
  job: Job,
): Promise<{ passages: Passage[]; meaning: boolean }> {
  const index = indexOf(memex);
  if (!index.ready) await updateIndex(memex, job.progress, false);
  const probe = wordsOnly ? null : await queryVectorFor(memex, request.query.text, job);
  return { passages: await index.call("passages", request, probe), meaning: probe !== null };
}
