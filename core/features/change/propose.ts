// The first step: shows what a change would do, and changes nothing.
import { createJob, hidesPrivate, type Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { RELATED_LINE } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { search } from "../../services/search/search.ts";
import { isIgnoredName, isNoteFile } from "../../vault/listing.ts";
import { diskSpelling } from "../../vault/paths.ts";
import { type Match, Matcher } from "./matching.ts";
import type { Outcome } from "./operations.ts";
import { type ChangeCandidate, saveProposal, sweepProposals } from "../../notes/operations/proposals.ts";
import { type Operation, outcomeOf, savedTarget } from "./steps.ts";
import {
  atLine,
  hiddenFrom,
  isArchive,
  type IsHidden,
  isRecord,
  lineOf,
  type Page,
  readPage,
} from "../../notes/targets/target.ts";

interface Request {
  readonly query: string;
  readonly hidePrivate: boolean;
  readonly isHidden: IsHidden;
}

type Found = Pick<Match, "page" | "target">;

const MAX_CANDIDATES = 10;
const MAX_HITS = 200;
const MAX_FILES = 30;

/** What `FILE:LINE` or `FILE` names; null for a query that is neither. */
function named(memex: Memex, { query, hidePrivate, isHidden }: Request): Found[] | null {
  const [, name = "", line] = /^(?:\.\/)?(.+?)(?::(\d+))?$/.exec(query.trim()) ?? [];
  if (!isNoteFile(name)) return null;
  const file = diskSpelling(memex.vault.dir, name);
  const page = !file.split("/").some(isIgnoredName) && memex.vault.stat(file) ? readPage(memex, file) : null;
  if (!page && !line && !hidePrivate) return null;
  const target = page && atLine(page, line ? Number(line) : null);
  if (!page || !target || isHidden(page, target)) {
    if (!line && hidePrivate) return null;
    const message = `There is no fact, entry or note to change at ${query.trim().slice(0, 300)}.`;
    throw new Problem("not-found", message, "Search for it again.");
  }
  // The user may change their own journal, by naming the place. Nothing else may.
  if ((hidePrivate ? isRecord : isArchive)(memex, file)) {
    const message = `${file} is a record of what you wrote, which Memex does not change.`;
    throw new Problem("record", message, "Change it in your editor.");
  }
  if (page.source.unwritable) throw page.source.unwritable;
  return [{ page, target }];
}

function writablePage(memex: Memex, file: string): Page | null {
  try {
    const page = readPage(memex, file);
    return page.source.unwritable ? null : page;
  } catch (error) {
    if (isProblem(error)) return null;
    throw error;
  }
}

/** Search picks the files. Each is then read afresh, so that what is shown is what is there. */
async function matching(memex: Memex, { query, isHidden }: Request, job: Job): Promise<Match[]> {
  const { hits } = await search(memex, query, { keyword: true, limit: MAX_HITS }, job);
  const { knowledge, inbox } = memex.settings.layout;
  const filtered = /(?<!\S)(?:tag|todo|in|after|before):\S/i.test(query);
  const ranked = new Set([...(filtered ? [] : [knowledge, inbox]), ...hits.map(({ file }) => file)]);
  const matcher = new Matcher(query, memex.settings);
  const pace = createPacer();
  const matches: Match[] = [];
  for (const file of [...ranked].filter((name) => isNoteFile(name) && !isRecord(memex, name)).slice(0, MAX_FILES)) {
    const page = writablePage(memex, file);
    if (!page) continue;
    const lines = new Set<number | undefined>(hits.filter((hit) => hit.file === file).map(({ line }) => line));
    const admitted = ({ target }: Match): boolean =>
      lines.has(lineOf(page, target)) || lines.has(target.headline?.line);
    for (const target of page.targets) {
      const match = matcher.match(page, target);
      if (match && !isHidden(page, target) && (!filtered || admitted(match))) matches.push(match);
      await pace();
    }
  }
  const best = matches.reduce((most, { coverage }) => Math.max(most, coverage), 0);
  return matches.filter(({ coverage }) => coverage === best).sort((a, b) => b.closeness - a.closeness);
}

/** A capture or a generated note is forgotten whole, but reworded by its paragraph unless its title matches better. */
function withoutOverlaps(matches: readonly Match[], { op }: Operation): Match[] {
  const holds = (whole: Match, part: Match): boolean =>
    whole.single && !part.single && whole.page === part.page && whole.target.headline === part.target.headline;
  if (op === "edit") {
    return matches.filter((whole) => !matches.some((part) => holds(whole, part) && part.closeness > whole.closeness));
  }
  return matches.filter((part) => part.target.kind !== "text" || !matches.some((whole) => holds(whole, part)));
}

function candidateOf(
  memex: Memex,
  { page, target }: Found,
  step: Operation,
  outcome: Outcome,
  outside: boolean,
): ChangeCandidate {
  const { warning, destination } = outcome;
  const [before = "", after = ""] = [outcome.before, outcome.after].map((lines) =>
    outside ? lines.replaceAll(RELATED_LINE, "Related: …") : lines,
  );
  const place = [target.path.map(plainTitle).join(" > "), destination && `→ ${destination}`].filter(Boolean).join(" ");
  const token = saveProposal(memex, { ...step, target: savedTarget(page, target, step) }, outside);
  const line = lineOf(page, step.op === "edit" && target.own ? { ...target, ...target.own } : target);
  return { token, kind: target.kind, file: page.source.file, line, place, before, after, warning };
}

function cannot(step: Operation): Problem {
  if (step.op === "edit") {
    const message =
      "That has no words to change: it says this already, or is a block, a table or a file with no title.";
    return new Problem("unchanged", message, "Change it in your editor.");
  }
  const message = "That cannot be refiled: it is in that section already, or is not a fact or a plain Org entry.";
  return new Problem("unchanged", message, "Use `memex move` for a task.");
}

export async function propose(
  memex: Memex,
  query: string,
  step: Operation,
  job: Job = createJob(),
): Promise<{ candidates: ChangeCandidate[] }> {
  if (step.op !== "forget" && !/[^\s\p{Cf}\p{Cc}]/u.test(step.to)) {
    throw new Problem("usage", "The text after --to is blank.", "To remove something, use `memex forget`.");
  }
  sweepProposals(memex);
  const hidePrivate = hidesPrivate(job);
  const request = { query, hidePrivate, isHidden: await hiddenFrom(memex, hidePrivate) };
  const exact = named(memex, request);
  const found = exact ?? withoutOverlaps((await matching(memex, request, job)).slice(0, MAX_HITS), step);
  const candidates: ChangeCandidate[] = [];
  for (const match of found) {
    const outcome = outcomeOf(memex, match.page, match.target, step, request.hidePrivate);
    if (outcome) candidates.push(candidateOf(memex, match, step, outcome, request.hidePrivate));
    else if (exact) throw cannot(step);
    if (candidates.length === MAX_CANDIDATES) break;
  }
  return { candidates };
}
