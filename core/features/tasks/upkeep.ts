// Promotes tasks and logs the changes that were made elsewhere, one file and one action at a time.
import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { explain, isProblem, type Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { MINUTE } from "../../formats/org/active-stamps.ts";
import { descendants, type Headline, type OrgDocument } from "../../formats/org/document.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { withCookies } from "../../formats/splices/cookies.ts";
import { changeOf, type Plan } from "../../formats/splices/plan.ts";
import { applySplices } from "../../formats/splices/splice.ts";
import { entryKey } from "../../notes/identity.ts";
import { inThread, isLarge } from "../../notes/large-files.ts";
import { hasCredential } from "../../formats/text/credentials.ts";
import type { Memex } from "../../notes/memex.ts";
import { isPrivateEntry } from "../../notes/survey.ts";
import { type EntryRow, rowOf } from "../../notes/tasks/locate.ts";
import { knowsNext, missingKeyword, rememberNext } from "../../notes/tasks/known-keywords.ts";
import { NEXT } from "../../notes/tasks/projects.ts";
import { duePromotions, followsNext, type Promotion, nonSequentialProject } from "../../notes/tasks/promotion.ts";
import { nextOccurrenceOf } from "../../notes/tasks/recurrence.ts";
import { scopeOf } from "../../notes/tasks/scope.ts";
import { readSummaries } from "../../notes/tasks/summaries.ts";
import { recordChange, reopen, transition, type UnloggedChange } from "../../notes/tasks/transition.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { filesInEditor } from "../../vault/open-editors.ts";
import type { OrgSource } from "../../vault/source.ts";
import { hadNextInHistory } from "./next-history.ts";
import { announce } from "./announce.ts";
import { filesNeedingUpkeep } from "./needs-upkeep.ts";
import {
  type StateChanges,
  findChanges,
  missingFromLog,
  readSnapshots,
  type TaskSnapshots,
  type TaskSnapshot,
  snapshotOf,
  writeSnapshots,
} from "./snapshots.ts";

export interface Promoted extends EntryRow {
  project: string;
  /** For undo. */
  action: string;
}

export interface Upkeep {
  promoted: Promoted[];
  /** How many changes from elsewhere got their log line. */
  logged: number;
  /** Projects where a NEXT was finished and nothing followed, because they are not sequential. */
  unmarked: EntryRow[];
  /** What was due but could not be written. */
  problems: (FileProblem & { code: ProblemCode })[];
  /** Files with changes that are logged once they have been left alone. */
  resting: string[];
}

export interface UpkeepOptions {
  /** Without it, every file. */
  readonly files?: readonly string[] | undefined;
  /** How long a file must have rested before a change that causes no promotion is logged. */
  readonly quietMs?: number;
  /** The caller shows the result itself, so there are no notices. */
  readonly silent?: boolean;
  /** Promote even if `MEMEX_AUTO_PROMOTE` is off. */
  readonly asked?: boolean;
  readonly job?: Job;
}

interface Mode {
  readonly quietMs: number;
  readonly promote: boolean;
  /** The git history shows a NEXT task in the file. */
  readonly hadNext?: boolean;
}

/** One look at a file, and what follows from it. */
interface Round {
  readonly source: OrgSource;
  readonly changes: StateChanges;
  readonly due: readonly Promotion[];
  readonly promotions: readonly Promotion[];
  readonly logging: ReadonlyMap<Headline, UnloggedChange>;
  /** Repeats of which one occurrence was finished elsewhere, with the keyword that each had. */
  readonly reopening: ReadonlyMap<Headline, string>;
}

/** A task's title for a commit message, unless it is private or may be about to be. */
export function labelFor(memex: Memex, source: OrgSource, task: Headline): string {
  if (isPrivateEntry(memex, source, task) || hasCredential(task.title)) return "a private entry";
  if (filesInEditor(memex.vault).has(source.file)) return "an entry";
  const letters = Array.from(plainTitle(task.title));
  return `"${letters.slice(0, 50).join("").trimEnd()}${letters.length > 50 ? "…" : ""}"`;
}

/** Any other finished keyword, such as CANCELLED, ends the repeat. */
function finishedOccurrences(
  doc: OrgDocument,
  { known, were, unlogged }: StateChanges,
  now: Date,
): Map<Headline, string> {
  const rows = [...known].flatMap((task) => {
    const from = task.todo === doc.keywords.done[0] ? (were.get(task) ?? unlogged.get(task)?.from) : null;
    return from && doc.keywords.open.includes(from) && nextOccurrenceOf(task, now) !== null
      ? [[task, from] as const]
      : [];
  });
  return new Map(rows);
}

function look(memex: Memex, file: string, seen: TaskSnapshots | null, mode: Mode): Round {
  const source = memex.vault.org(file);
  const { doc } = source;
  const age = Date.now() - (memex.vault.stat(file)?.modified ?? Date.now());
  // A change made while Memex was closed is dated by the save, not by the start.
  const noticed = memex.clock().getTime() - (age > MINUTE ? age : 0);
  const changes = findChanges(doc, file, seen, noticed);
  const { settings } = memex;
  const reopening = finishedOccurrences(doc, changes, memex.clock());
  const possible = mode.promote ? duePromotions(doc, settings.sequential, changes.unlogged) : [];
  const due = possible.filter(({ cause }) => !reopening.has(cause));
  // A task that was NEXT at the last look shows, as well as one that still is, that the user has the keyword.
  const hadNext = [...changes.were.values(), ...[...changes.unlogged.values()].map(({ from }) => from)].includes(NEXT);
  const isShown = mode.hadNext || hadNext || due.some((promotion) => followsNext(doc, promotion));
  const promotions =
    due.length > 0 && (isShown ? doc.keywords.open.includes(NEXT) : knowsNext(memex, source)) ? due : [];
  const logging = new Map(settings.jobs.log && Math.abs(age) >= mode.quietMs ? changes.unlogged : []);
  for (const { project, cause } of settings.jobs.log ? promotions : []) {
    for (const task of descendants(project)) {
      const change = changes.unlogged.get(task);
      if (change) logging.set(task, change);
    }
    // A task that was finished before Memex first saw the folder is left, unless its own log shows the gap.
    const change = logging.has(cause) ? null : missingFromLog(doc, cause, noticed);
    if (change && (change.from !== null || !changes.known.has(cause))) logging.set(cause, change);
  }
  for (const [task, change] of changes.unlogged) if (reopening.has(task)) logging.set(task, change);
  return { source, changes, due, promotions, logging, reopening };
}

function planOf(memex: Memex, { source, promotions, logging, reopening }: Round): Plan | null {
  const { file, doc } = source;
  const tasks = promotions.map(({ task }) => task);
  const recorded = [...logging].filter(([task]) => !tasks.includes(task) && !reopening.has(task));
  const splices = [
    ...[...reopening].flatMap(([task, from]) => reopen(doc, task, from, memex.clock(), logging.get(task))),
    ...recorded.flatMap(([task, change]) => recordChange(doc, task, change)),
    ...tasks.flatMap((task) => transition(doc, task, NEXT, memex.clock(), logging.get(task))),
  ];
  if (splices.length === 0) return null;
  const touched = [...tasks, ...reopening.keys(), ...recorded.map(([task]) => task)];
  const parents = touched.map((task) => task.parent);
  const changes = [changeOf(source, withCookies(doc, splices, parents))];
  const words = touched.map((task) => `${tasks.includes(task) ? NEXT : task.todo} ${plainTitle(task.title)}`);
  const [first] = tasks;
  if (!first && reopening.size > 0) {
    const label = `gtd: repeat ${counted(reopening.size, "task")}`;
    return {
      kind: "gtd",
      label,
      changes,
      words,
      summary: "Planned the next occurrence of a task that was finished elsewhere",
    };
  }
  if (!first) {
    const label = `gtd: log ${counted(recorded.length, "state change")}`;
    return { kind: "gtd", label, changes, words, summary: "Logged a state change that was made elsewhere" };
  }
  return {
    kind: "promotion",
    changes,
    label: `gtd: promote ${tasks.length === 1 ? labelFor(memex, source, first) : counted(tasks.length, "task")}`,
    words: words.slice(0, tasks.length),
    promoted: tasks.map((task) => ({ file, key: entryKey(task), line: task.line })),
  };
}

/** A round once it has been acted on. */
interface Outcome extends Round {
  /** Null if nothing was written. */
  readonly written: { readonly action: string; readonly doc: OrgDocument } | null;
  readonly problem: Problem | null;
}

async function tendFile(memex: Memex, file: string, seen: TaskSnapshots | null, mode: Mode): Promise<Outcome> {
  let round = look(memex, file, seen, mode);
  rememberNext(memex, round.source);
  const lacksNext = round.due.length > round.promotions.length && !round.source.doc.declaresKeywords;
  if (lacksNext && !mode.hadNext && (await hadNextInHistory(memex, file)))
    return tendFile(memex, file, seen, { ...mode, hadNext: true });
  let plan = planOf(memex, round);
  const lacking =
    round.due.length > round.promotions.length
      ? (round.source.unwritable ??
        missingKeyword(memex.settings, round.source, NEXT, "`memex promote --declare` adds it."))
      : null;
  if (!plan) return { ...round, written: null, problem: lacking };
  try {
    const action = await memex.writer.apply(() => {
      round = look(memex, file, seen, mode);
      plan = planOf(memex, round);
      return plan;
    });
    const { text, keywords } = round.source.doc;
    const splices = plan?.changes[0]?.splices ?? [];
    const written = action && { action: action.id, doc: scanOrg(applySplices(text, splices), keywords) };
    return { ...round, written, problem: lacking };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { ...round, written: null, problem: error };
  }
}

/** Adds an outcome to the result, and returns what to remember of the file. */
function tally(memex: Memex, outcome: Outcome, result: Upkeep): TaskSnapshot {
  const { source, changes, promotions, logging, written, problem } = outcome;
  const { file, doc } = source;
  const after = written?.doc ?? doc;
  // Upkeep adds and removes no headline, so each keeps its place in the list while its line moves.
  const now = (headline: Headline): Headline => after.headlines[doc.headlines.indexOf(headline)] ?? headline;
  if (problem) result.problems.push({ file, code: problem.code, reason: explain(problem) });
  if (written) {
    for (const { task, project } of promotions) {
      result.promoted.push({ ...rowOf(file, now(task)), project: plainTitle(project.title), action: written.action });
    }
    result.logged += logging.size;
  }
  const finished = [...changes.were].flatMap(([task, was]) => (was === NEXT && task.done ? [now(task)] : []));
  const unmarked = finished.flatMap((task) => nonSequentialProject(after, task, memex.settings.sequential) ?? []);
  result.unmarked.push(...[...new Set(unmarked)].map((project) => rowOf(file, project)));
  const left = [...changes.unlogged].filter(([task]) => !written || !logging.has(task));
  if (memex.settings.jobs.log && left.some(([task]) => !logging.has(task))) result.resting.push(file);
  return snapshotOf(after, new Map(left.map(([task, change]) => [now(task), change])));
}

interface Tended {
  readonly upkeep: Upkeep;
  /** Null if what is known of the file is to stay. */
  readonly sightings: TaskSnapshot | null;
}

function noUpkeep(): Upkeep {
  return { promoted: [], logged: 0, unmarked: [], problems: [], resting: [] };
}

export async function runUpkeepOn(
  memex: Memex,
  file: string,
  mode: Mode,
  isFirst: boolean,
  given?: TaskSnapshots | null,
): Promise<Tended> {
  const [outcome, upkeep] = [
    await tendFile(memex, file, isFirst ? null : (given ?? readSnapshots(memex)), mode),
    noUpkeep(),
  ];
  const sightings = tally(memex, outcome, upkeep);
  // An editor empties a file for an instant while saving, and that must not wipe what is known of it.
  return { upkeep, sightings: outcome.source.text === "" ? null : sightings };
}

export function snapshotOfFile(memex: Memex, file: string): TaskSnapshot {
  return snapshotOf(memex.vault.org(file).doc);
}

export async function filesWithTasks(memex: Memex, problems: Upkeep["problems"] = []): Promise<string[]> {
  const summaries = await readSummaries(memex);
  problems.push(...summaries.problems.map((trouble) => ({ ...trouble, code: "unreadable" as const })));
  return [...summaries.files].flatMap(([file, { hasTasks }]) => (hasTasks && scopeOf(memex).tends(file) ? [file] : []));
}

/** Notes every task's state as it stands, so that only what changes from now on is logged. */
export async function takeBaseline(memex: Memex): Promise<TaskSnapshots> {
  const [seen, pace]: [TaskSnapshots, ReturnType<typeof createPacer>] = [{}, createPacer()];
  for (const file of await filesWithTasks(memex)) {
    seen[file] = isLarge(memex, memex.vault.stat(file))
      ? await inThread(memex, "sightings", file)
      : snapshotOfFile(memex, file);
    await pace();
  }
  writeSnapshots(memex, seen);
  return seen;
}

export async function runUpkeep(memex: Memex, options: UpkeepOptions = {}): Promise<Upkeep> {
  const { files, quietMs = 0, silent, asked = false, job } = options;
  const mode = { quietMs, promote: asked || memex.settings.jobs.promote };
  const result = noUpkeep();
  const wanted = files?.filter((file) => scopeOf(memex).tends(file)) ?? (await filesWithTasks(memex, result.problems));
  if (files && wanted.length === 0) return result;
  const seen = readSnapshots(memex);
  const next: TaskSnapshots = { ...(seen ?? (files && (await takeBaseline(memex)))) };
  const pace = createPacer();
  const stirred = files || !seen ? wanted : await filesNeedingUpkeep(memex, wanted, seen);
  for (const file of stirred) {
    job?.signal.throwIfAborted();
    try {
      const { upkeep, sightings } = isLarge(memex, memex.vault.stat(file))
        ? await inThread<Tended>(memex, "upkeep", file, mode, !seen)
        : await runUpkeepOn(memex, file, mode, !seen, seen);
      result.logged += upkeep.logged;
      for (const list of ["promoted", "unmarked", "problems", "resting"] as const)
        (result[list] as unknown[]).push(...upkeep[list]);
      if (sightings && Object.keys(sightings).length > 0) next[file] = sightings;
      else if (sightings) delete next[file];
    } catch (error) {
      if (!isProblem(error)) throw error;
      result.problems.push({ file, code: error.code, reason: explain(error) });
    }
    await pace();
  }
  const listed = new Set(wanted);
  const gone = files ? [] : Object.keys(next).filter((file) => !listed.has(file) && !memex.vault.stat(file));
  for (const file of gone) delete next[file];
  const differs = (file: string): boolean => JSON.stringify(next[file]) !== JSON.stringify(seen?.[file]);
  if (!seen || [...stirred, ...gone].some(differs)) writeSnapshots(memex, next);
  if (!silent) announce(memex, result);
  return result;
}
