import { hidesPrivate, type Job } from "../../base/job.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Query } from "../../services/search/query.ts";
import { type Passage, retrieve } from "../../services/search/retrieve.ts";
import type { Citation } from "./answer.ts";

/** The best filed passages that a job's audience may see. None is private. */
export async function passagesFor(memex: Memex, query: Query, limit: number, job: Job): Promise<Passage[]> {
  const { passages } = await retrieve(memex, { query, limit, filedOnly: true }, job);
  job.signal.throwIfAborted();
  return passages.filter(({ credential }) => !(credential && hidesPrivate(job)));
}

/**
 * A passage leaves out blank lines and markup, and a citation's quote must be an unbroken piece of its file. So it gets
 * back the blank lines, and at anything else is cut down to the part with the answer, or else to the longest.
 */
export function withUnbrokenQuote({ vault }: Memex, citation: Citation): Citation {
  const { file, page, quote, quoteLine, matchLine, marks } = citation;
  if (page || !quote.includes("\n")) return citation;
  const source = vault.read(file).text;
  let [at, line] = [0, 1];
  for (; line < quoteLine; line++) at = source.indexOf("\n", at) + 1;
  const runs: { start: number; end: number; line: number }[] = [];
  for (const own of quote.split("\n").flatMap((text) => text.trim() || [])) {
    const start = source.indexOf(own, at);
    // The file has changed since it was searched.
    if (start < 0) break;
    const gap = source.slice(at, start);
    line += gap.split("\n").length - 1;
    at = start + own.length;
    const last = runs.at(-1);
    if (last && gap.trim() === "") last.end = at;
    else runs.push({ start, end: at, line });
  }
  const answering = marks.length > 0 ? runs.findLast((run) => run.line <= matchLine) : undefined;
  const kept = answering ?? runs.toSorted((a, b) => b.end - b.start - (a.end - a.start))[0];
  return kept ? { ...citation, quote: source.slice(kept.start, kept.end), quoteLine: kept.line } : citation;
}
