// The first step: shows what a change would do, and changes nothing.
import { createJob, hidesPrivate, type Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { RELATED_LINE } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Context, isHidden, openContext } from "../../notes/operations/context.ts";
import { type ChangeCandidate, propose, sweepProposals } from "../../notes/operations/proposals.ts";
import { extentOf } from "../../notes/targets/pin.ts";
import { parseAddress, targetsAt } from "../../notes/targets/resolve.ts";
import { isArchive, isRecord, lineOf, readNote, type Target, targetsIn } from "../../notes/targets/target.ts";
import { search } from "../../services/search/search.ts";
import { isNoteFile } from "../../vault/listing.ts";
import type { OrgSource } from "../../vault/source.ts";
import { type Match, Matcher } from "./matching.ts";
import { extentFor, type PlannedStep, planStep, type Step } from "./steps.ts";

const MAX_CANDIDATES = 10;
const MAX_HITS = 200;
const MAX_FILES = 30;

/** What `FILE:LINE` or `FILE` names; null for a query that is neither. */
function named(context: Context, query: string): Target | null {
  const { memex, outside } = context;
  const address = parseAddress(memex, query.trim());
  if (!address) return null;
  const { file, line } = address;
  const [target] = targetsAt(memex, address);
  if (!target || isHidden(context, target)) {
    // Words may happen to end like a file's name. An outside tool must not learn which files there are.
    if (line === null && (outside || !memex.vault.stat(file))) return null;
    const message = `There is no fact, entry or note to change at ${query.trim().slice(0, 300)}.`;
    throw new Problem("not-found", message, "Search for it again.");
  }
  // The user may change their own journal, by naming the place. Nothing else may.
  if ((outside ? isRecord : isArchive)(memex, file)) {
    const message = `${file} is a record of what you wrote, which Memex does not change.`;
    throw new Problem("record", message, "Change it in your editor.");
  }
  if (target.source.unwritable) throw target.source.unwritable;
  return target;
}

function writableNote(memex: Memex, file: string): OrgSource | null {
  try {
    const source = readNote(memex, file);
    return source.unwritable ? null : source;
  } catch (error) {
    if (isProblem(error)) return null;
    throw error;
  }
}

/** Search picks the files. Each is then read afresh, so that what is shown is what is there. */
async function matching(context: Context, query: string, job: Job): Promise<Match[]> {
  const { memex } = context;
  const { hits } = await search(memex, query, { keyword: true, limit: MAX_HITS }, job);
  const { knowledge, inbox } = memex.settings.layout;
  const filtered = /(?<!\S)(?:tag|todo|in|after|before):\S/i.test(query);
  const ranked = new Set([...(filtered ? [] : [knowledge, inbox]), ...hits.map(({ file }) => file)]);
  const matcher = new Matcher(query, memex.settings);
  const pace = createPacer();
  const matches: Match[] = [];
  for (const file of [...ranked].filter((name) => isNoteFile(name) && !isRecord(memex, name)).slice(0, MAX_FILES)) {
    const source = writableNote(memex, file);
    if (!source) continue;
    const lines = new Set<number | undefined>(hits.filter((hit) => hit.file === file).map(({ line }) => line));
    const admitted = ({ target }: Match): boolean => lines.has(lineOf(target)) || lines.has(target.headline?.line);
    for (const target of targetsIn(memex, source)) {
      const match = matcher.match(target);
      if (match && !isHidden(context, target) && (!filtered || admitted(match))) matches.push(match);
      await pace();
    }
  }
  const best = matches.reduce((most, { coverage }) => Math.max(most, coverage), 0);
  return matches.filter(({ coverage }) => coverage === best).sort((a, b) => b.closeness - a.closeness);
}

/** A capture or a generated note is forgotten whole, but reworded by its paragraph unless its title matches better. */
function withoutOverlaps(matches: readonly Match[], { op }: Step): Match[] {
  const holds = (whole: Match, part: Match): boolean =>
    whole.single &&
    !part.single &&
    whole.target.source === part.target.source &&
    whole.target.headline === part.target.headline;
  if (op === "edit") {
    return matches.filter((whole) => !matches.some((part) => holds(whole, part) && part.closeness > whole.closeness));
  }
  return matches.filter((part) => part.target.kind !== "text" || !matches.some((whole) => holds(whole, part)));
}

function candidateOf(context: Context, target: Target, step: Step, planned: PlannedStep): ChangeCandidate {
  const { plan, remarks, section } = planned;
  const { source, kind, path } = target;
  const [before = "", after = ""] = [planned.before, planned.after].map((lines) =>
    context.outside ? lines.replaceAll(RELATED_LINE, "Related: …") : lines,
  );
  const place = [path.map(plainTitle).join(" > "), section && `→ ${section}`].filter(Boolean).join(" ");
  const extent = extentFor(step);
  const token = propose(context, { op: step.op, input: step, targets: [target], extent }, plan);
  const line = lineOf({ source, start: extentOf(target, extent).start });
  return { token, kind, file: source.file, line, place, before, after, warning: remarks.join(" ") || null };
}

function cannot(step: Step): Problem {
  if (step.op === "edit") {
    const message =
      "Nothing was changed: the text is the same, or this is a block, a table or a file with no title, which cannot be reworded.";
    return new Problem("unchanged", message, "Change it in your editor.");
  }
  const message = "That cannot be refiled: it is in that section already, or is not a fact or a plain Org entry.";
  return new Problem("unchanged", message, "Use `memex move` for a task.");
}

export async function proposeStep(
  memex: Memex,
  query: string,
  step: Step,
  job: Job = createJob(),
): Promise<{ candidates: ChangeCandidate[] }> {
  if (step.op !== "forget" && !/[^\s\p{Cf}\p{Cc}]/u.test(step.to)) {
    throw new Problem("usage", "The text after --to is blank.", "To remove something, use `memex forget`.");
  }
  sweepProposals(memex);
  const context = await openContext(memex, hidesPrivate(job));
  const exact = named(context, query);
  const matches = exact ? [] : withoutOverlaps((await matching(context, query, job)).slice(0, MAX_HITS), step);
  const candidates: ChangeCandidate[] = [];
  for (const target of exact ? [exact] : matches.map((match) => match.target)) {
    const planned = planStep(context, target, step);
    if (planned) candidates.push(candidateOf(context, target, step, planned));
    else if (exact) throw cannot(step);
    if (candidates.length === MAX_CANDIDATES) break;
  }
  return { candidates };
}
