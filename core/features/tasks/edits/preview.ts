// Shows a change to tasks first, for an outside tool. `confirm` applies it.
import * as z from "zod";
import { hidesPrivate, type Job } from "../../../base/job.ts";
import { isProblem, Problem } from "../../../base/problem.ts";
import type { Memex } from "../../../notes/memex.ts";
import { type Context, isHidden, openContext } from "../../../notes/operations/context.ts";
import {
  type ChangeCandidate,
  type PreparePlanner,
  propose,
  sweepProposals,
} from "../../../notes/operations/proposals.ts";
import { extentOf } from "../../../notes/targets/pin.ts";
import { resolveEntries } from "../../../notes/targets/resolve.ts";
import { entryTarget, isEntry, isRecord, linesOf } from "../../../notes/targets/target.ts";
import { TASK_CHANGES, type TaskEdit } from "./edit.ts";
import { entryAfter, type PlannedEdit, prepareEdit } from "./plan.ts";

const inputShape = z.object({ change: z.enum(TASK_CHANGES), to: z.string(), asOf: z.iso.datetime() });

/** These take all that is under a task with it. */
const WHOLE = new Set<TaskEdit["change"]>(["move", "reorder", "archive", "delete"]);

function isBarred(context: Context, { destination }: PlannedEdit): boolean {
  const { memex, outside } = context;
  if (!outside || !destination) return false;
  const { source, parent } = destination;
  const isPrivate = parent
    ? isHidden(context, entryTarget(memex, source, parent), parent)
    : memex.privacy.covers(source.doc, null);
  return isPrivate || isRecord(memex, source.file);
}

/** One row for each task. They share a token, which applies the change to them all. */
export async function proposeEdit(
  memex: Memex,
  names: readonly string[],
  edit: TaskEdit,
  job: Job,
): Promise<{ candidates: ChangeCandidate[] }> {
  const context = await openContext(memex, hidesPrivate(job));
  const extent = WHOLE.has(edit.change) ? "all" : "entry";
  const refs = names.map((target) => ({ target }));
  for (const ref of context.outside ? refs : []) {
    // A private task and a line that holds none must get the same answer.
    const read = await resolveEntries(memex, [ref]).catch((error: unknown) => {
      if (!isProblem(error, "not-found")) throw error;
    });
    const [task] = read?.() ?? [];
    if (!task || isHidden(context, task, extentOf(task, extent)))
      throw new Problem("not-found", `There is no task at ${ref.target}.`, "Give FILE:LINE as the agenda shows it.");
    if (isRecord(memex, task.source.file))
      throw new Problem("record", `${ref.target} is in a log, which only its owner may change.`, "");
  }
  const asOf = memex.clock();
  const [read, planner] = [await resolveEntries(memex, refs), await prepareEdit(memex, edit, asOf, context)];
  const targets = read();
  const planned = planner(targets);
  const { plan, message } = planned;
  if (isBarred(context, planned))
    throw new Problem("not-found", "Tasks cannot be moved there.", "Name another project.");
  if (!plan) throw new Problem("unchanged", message, "");
  sweepProposals(memex);
  const input = { change: edit.change, to: edit.to, asOf: asOf.toISOString() };
  const token = propose(context, { op: "task", input, targets, extent }, plan);
  const candidates = targets.map((task): ChangeCandidate => {
    const { source, headline } = task;
    const { file, doc } = source;
    const before = linesOf(task, extentOf(task, extent)).trimEnd();
    const splices = plan.changes.find((change) => change.file === file)?.splices ?? [];
    const after = extent === "entry" ? entryAfter(doc, headline, splices) : edit.change === "delete" ? "" : before;
    const place = `Once confirmed: ${message}`;
    return { token, kind: "entry", file, line: headline.line, place, before, after: after.trimEnd(), warning: null };
  });
  return { candidates };
}

export const prepareTaskEdit: PreparePlanner = async (context, input) => {
  const { asOf, ...edit } = inputShape.parse(input);
  const planner = await prepareEdit(context.memex, edit, new Date(asOf), context);
  return (targets) => {
    const planned = planner(targets.filter(isEntry));
    return planned.plan && !isBarred(context, planned) ? { plan: planned.plan, message: planned.message } : null;
  };
};
