// A change to tasks in two steps, for an outside tool: shown first, and applied by `confirm`.
import { hidesPrivate, type Job } from "../../base/job.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import {
  type ChangeCandidate,
  saveProposal,
  staleToken,
  sweepProposals,
  type TaskStep,
} from "../../notes/operations/proposals.ts";
import { isRecord } from "../../notes/targets/target.ts";
import type { TaskEdit } from "../../features/tasks/edits/edit.ts";
import { entryAfter, type PlannedEdit, prepareEdit } from "../../features/tasks/edits/plan.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import type { Plan } from "../../formats/splices/plan.ts";
import { entryKey, squash } from "../../notes/identity.ts";
import type { Memex } from "../../notes/memex.ts";
import { locate, type Located } from "../../notes/tasks/locate.ts";
import { sha256 } from "../../vault/source.ts";

/** These take all that is under a task with it. */
const WHOLE = new Set(["move", "reorder", "archive", "delete"]);

function shownText(doc: OrgDocument, headline: Headline, change: string): string {
  return doc.text.slice(headline.start, WHOLE.has(change) ? headline.subtreeEnd : headline.end);
}

function noSuchTask(target: string): Problem {
  return new Problem("not-found", `There is no task at ${target}.`, "Give FILE:LINE as the agenda shows it.");
}

function isHidden({ privacy }: Memex, { source: { doc }, headline }: Located, change: string): boolean {
  return WHOLE.has(change) ? privacy.touches(doc, headline) : privacy.covers(doc, headline);
}

function isBarred(memex: Memex, { destination }: PlannedEdit): boolean {
  if (!destination) return false;
  return memex.privacy.covers(destination.source.doc, destination.parent) || isRecord(memex, destination.source.file);
}

/** One row for each task. They share a token, which applies the change to them all. */
export async function proposeEdit(
  memex: Memex,
  targets: readonly string[],
  edit: TaskEdit,
  job: Job,
): Promise<{ candidates: ChangeCandidate[] }> {
  const outside = hidesPrivate(job);
  for (const target of outside ? targets : []) {
    // A private task and a line that holds none must get the same answer.
    const read = await locate(memex, { target }).catch((error: unknown) => {
      throw isProblem(error, "not-found") ? noSuchTask(target) : error;
    });
    if (isHidden(memex, read(), edit.change) || attachedTo(read().source.file)) throw noSuchTask(target);
    if (isRecord(memex, read().source.file))
      throw new Problem("record", `${target} is in a log, which only its owner may change.`, "");
  }
  const asOf = memex.clock();
  const planner = await prepareEdit(
    memex,
    targets.map((target) => ({ target })),
    edit,
    asOf,
  );
  const planned = planner();
  const { plan, message, tasks } = planned;
  if (outside && isBarred(memex, planned))
    throw new Problem("not-found", "Tasks cannot be moved there.", "Name another project.");
  if (!plan) throw new Problem("unchanged", message, "");
  const marks = tasks.map(({ source: { file, doc }, headline }) => {
    return {
      file,
      key: entryKey(headline),
      line: headline.line,
      shown: sha256(squash(shownText(doc, headline, edit.change))),
    };
  });
  sweepProposals(memex);
  const step = { op: "task", change: edit.change, to: edit.to, asOf: asOf.toISOString(), tasks: marks } as const;
  const token = saveProposal(memex, step, outside);
  const candidates = tasks.map(({ source: { file, doc }, headline }): ChangeCandidate => {
    const before = shownText(doc, headline, edit.change);
    const splices = plan.changes.find((change) => change.file === file)?.splices ?? [];
    const after = WHOLE.has(edit.change)
      ? edit.change === "delete"
        ? ""
        : before
      : entryAfter(doc, headline, splices);
    const place = `Once confirmed: ${message}`;
    return {
      token,
      kind: "entry",
      file,
      line: headline.line,
      place,
      before: before.trimEnd(),
      after: after.trimEnd(),
      warning: null,
    };
  });
  return { candidates };
}

/** The planner for a proposal. It refuses if any of its tasks has changed since it was shown. */
export async function prepareProposed(memex: Memex, step: TaskStep, outside: boolean): Promise<() => Plan | null> {
  const isAsShown = (doc: OrgDocument, headline: Headline, shown: string): boolean =>
    sha256(squash(shownText(doc, headline, step.change))) === shown;
  const targets = step.tasks.map(({ file, key, line, shown }) => {
    const { doc } = memex.vault.org(file);
    const alike = doc.headlines.filter((headline) => entryKey(headline) === key && isAsShown(doc, headline, shown));
    const found = alike.length === 1 ? alike[0] : alike.find((headline) => headline.line === line);
    if (!found) throw staleToken();
    return { target: `${file}:${found.line}`, key };
  });
  const planner = await prepareEdit(memex, targets, step as TaskEdit, new Date(step.asOf));
  return () => {
    const planned = planner();
    const isStale = (task: Located, at: number): boolean =>
      !isAsShown(task.source.doc, task.headline, step.tasks[at]?.shown ?? "") ||
      (outside && isHidden(memex, task, step.change));
    if (planned.tasks.some(isStale) || (outside && isBarred(memex, planned))) throw staleToken();
    return planned.plan;
  };
}
