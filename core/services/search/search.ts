import { createJob, hidesPrivate, type Job } from "../../base/job.ts";
import type { Memex } from "../../notes/memex.ts";
import { probeFor } from "./embedding.ts";
import type { Hit } from "./hit.ts";
import { indexOf, updateIndex } from "./index-thread.ts";
import { LONGEST_QUERY, parseQuery } from "./query.ts";
import type { Reading, Target } from "./reader.ts";

interface SearchOptions {
  readonly limit?: number;
  /** Words only, so no model is waited for. */
  readonly keyword?: boolean;
  /** A blank query gives the newest notes. */
  readonly recent?: boolean;
}

interface SearchResult {
  hits: Hit[];
  /** Whether meaning counted as well as words. */
  meaning: boolean;
}

export async function search(
  memex: Memex,
  typed: string,
  options: SearchOptions = {},
  job: Job = createJob(),
): Promise<SearchResult> {
  const { limit = 20, keyword = false, recent = false } = options;
  const hidePrivate = hidesPrivate(job);
  const index = indexOf(memex);
  if (typed.trim() === "")
    return { hits: recent ? await index.call("recent", limit, hidePrivate) : [], meaning: false };
  const query = parseQuery(typed);
  if (!index.ready) await updateIndex(memex, job.progress, false);
  // The whole input is checked: a private tag may stand in a filter, or past the part that is searched.
  const wordsOnly = keyword || typed.length > LONGEST_QUERY || memex.privacy.hasPrivateTag(typed);
  const probe = wordsOnly ? null : await probeFor(memex, query.text, job);
  return { hits: await index.call("search", { query, limit, hidePrivate }, probe), meaning: probe !== null };
}

/** One entry with all under it, or a whole file. Throws a Problem `not-found`. */
export function read(memex: Memex, target: Target, job: Job = createJob()): Promise<Reading> {
  return indexOf(memex).call("read", target, hidesPrivate(job));
}
