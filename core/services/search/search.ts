import { createJob, hidesPrivate, type Job } from "../../base/job.ts";
import { counted } from "../../base/wording.ts";
import { periodIn, withoutPhrase } from "../../formats/dates/periods.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { Memex } from "../../notes/memex.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { queryVectorFor } from "./embedding.ts";
import type { Hit } from "./hit.ts";
import { indexOf, updateIndex } from "./index-thread.ts";
import { nameMarker, namesOf, titleMarker } from "./markers.ts";
import { MAX_QUERY_LENGTH, parseQuery, plainQuery, type Query } from "./query.ts";
import type { Reading, Target } from "./reader.ts";

const MAX_NAME_LENGTH = 80;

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
): Promise<SearchResult & { problems: FileProblem[] }> {
  const result = await find(memex, typed, options, job);
  const index = indexOf(memex);
  const { unread, unopened, isReading } = index;
  const problems = [...(await index.call("troubles")), ...(unread > 0 ? unopened : [])];
  // Nobody can tell whether a file that was not read is private, and a name can say much.
  const unnamed = {
    file: "",
    reason: `${counted(problems.length, "file")} could not be read. \`memex doctor\` names them.`,
  };
  const named = hidesPrivate(job) && problems.length > 0 ? [unnamed] : problems;
  const left = unread - unopened.length;
  if (left <= 0) return { ...result, problems: named };
  const cure = isReading ? "Memex is reading them." : "`memex index` reads them all.";
  const reason = `${counted(left, "PDF or picture has", "PDFs or pictures have")} not been read yet. ${cure}`;
  return { ...result, problems: [{ file: "", reason }, ...named] };
}

async function find(memex: Memex, typed: string, options: SearchOptions, job: Job): Promise<SearchResult> {
  const { limit = 20, keyword = false, recent = false } = options;
  const hidePrivate = hidesPrivate(job);
  const index = indexOf(memex);
  if (typed.trim() === "")
    return { hits: recent ? await index.call("recent", limit, hidePrivate) : [], meaning: false };
  const query = parseQuery(typed, memex.clock());
  if (!index.ready) await updateIndex(memex, job.progress, false);
  // The whole input is checked: a private tag may stand in a filter, or past the part that is searched.
  const wordsOnly = keyword || typed.length > MAX_QUERY_LENGTH || memex.privacy.hasPrivateTag(typed);
  const run = async (asked: Query): Promise<SearchResult> => {
    const probe = wordsOnly ? null : await queryVectorFor(memex, asked.text, job);
    return {
      hits: await index.call("search", { query: asked, typed, limit, hidePrivate }, probe),
      meaning: probe !== null,
    };
  };
  const period = query.period || query.phrases.length > 0 ? null : periodIn(query.text, memex.clock());
  if (!period) return run(query);
  const dated = await run({ ...query, ...wordsAlone(withoutPhrase(query.text, period)), period });
  // "Expires in March" may just as well be a note's own words.
  const literal = await run(dated.hits.length > 0 ? { ...query, phrases: [tokenize(period.phrase)] } : query);
  const rest = new Set(tokenize(withoutPhrase(query.text, period)));
  const isNew = (hit: Hit): boolean => !dated.hits.some(({ file, line }) => file === hit.file && line === hit.line);
  const fits = (hit: Hit): boolean =>
    dated.hits.length === 0 ||
    rest.size === 0 ||
    tokenize(`${hit.title} ${hit.snippet}`).some((word) => rest.has(word));
  const isTitled = ({ title, file }: Hit): number =>
    Number(titleMarker(title) === titleMarker(typed) || namesOf(file).includes(nameMarker(typed)));
  const hits = [...dated.hits, ...literal.hits.filter((hit) => isNew(hit) && (fits(hit) || isTitled(hit)))];
  return { ...dated, hits: hits.sort((a, b) => isTitled(b) - isTitled(a)).slice(0, limit) };
}

function wordsAlone(text: string): Pick<Query, "words" | "open" | "text"> {
  return { words: plainQuery(text).words, open: null, text };
}

/** One entry with all under it, or a whole file. Throws a Problem `not-found`. */
export function read(memex: Memex, target: Target, job: Job = createJob()): Promise<Reading> {
  return indexOf(memex).call("read", target, hidesPrivate(job));
}

/** The name of the page that a query is the name of, if there is one. */
export async function pageNamed(memex: Memex, typed: string, job: Job): Promise<string | null> {
  const mayBeName = typed.trim() !== "" && typed.length <= MAX_NAME_LENGTH && !typed.includes(":");
  return mayBeName ? indexOf(memex).call("pageNamed", typed.trim(), hidesPrivate(job)) : null;
}
