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
import { type Extent, extentOf } from "../../../notes/targets/pin.ts";
import { resolveEntries, type TargetRef } from "../../../notes/targets/resolve.ts";
import { entryTarget, isEntry, isRecord, lineOf, linesOf } from "../../../notes/targets/target.ts";
import { holderOf, isCheckboxRef, locateCheckboxes } from "../../../notes/tasks/markdown.ts";
import { TASK_CHANGES, type TaskEdit } from "./edit.ts";
import { prepareMixedEdit, rewriteCheckbox } from "./markdown.ts";
import { entryAfter, type PlannedEdit } from "./plan.ts";

const inputShape = z.object({
  change: z.enum(TASK_CHANGES),
  to: z.string(),
  asOf: z.iso.datetime(),
  /** For each target that holds a Markdown task, how many lines into it that stands. They follow the Org entries. */
  boxes: z.array(z.number()).default([]),
});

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

/** Null if there is no task there, or none that the caller may see. */
async function visibleFileOf(context: Context, ref: TargetRef, extent: Extent): Promise<string | null> {
  const { memex } = context;
  try {
    const task = isCheckboxRef(ref)
      ? holderOf(memex, locateCheckboxes(memex, [ref])[0]!)
      : (await resolveEntries(memex, [ref]))()[0];
    return !task || isHidden(context, task, extentOf(task, extent)) ? null : task.source.file;
  } catch (error) {
    if (!isProblem(error, "not-found")) throw error;
    return null;
  }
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
    const file = await visibleFileOf(context, ref, extent);
    if (file === null)
      throw new Problem("not-found", `There is no task at ${ref.target}.`, "Give FILE:LINE as the agenda shows it.");
    if (isRecord(memex, file))
      throw new Problem("record", `${ref.target} is in a log, which only its owner may change.`, "");
  }
  const asOf = memex.clock();
  const read = await resolveEntries(
    memex,
    refs.filter((ref) => !isCheckboxRef(ref)),
  );
  const planner = await prepareMixedEdit(memex, edit, asOf, context);
  const [targets, boxes] = [read(), locateCheckboxes(memex, refs.filter(isCheckboxRef))];
  const planned = planner(targets, boxes);
  const { plan, message } = planned;
  if (isBarred(context, planned))
    throw new Problem("not-found", "Tasks cannot be moved there.", "Name another project.");
  if (!plan) throw new Problem("unchanged", message, "");
  sweepProposals(memex);
  const holders = boxes.map((task) => holderOf(memex, task));
  const offsets = boxes.map(({ line }, at) => line.number - lineOf(holders[at]!));
  const input = { change: edit.change, to: edit.to, asOf: asOf.toISOString(), boxes: offsets };
  const token = propose(context, { op: "task", input, targets: [...targets, ...holders], extent }, plan);
  const place = `Once confirmed: ${message}`;
  const candidates = targets.map((task): ChangeCandidate => {
    const { source, headline } = task;
    const { file, doc } = source;
    const before = linesOf(task, extentOf(task, extent)).trimEnd();
    const splices = plan.changes.find((change) => change.file === file)?.splices ?? [];
    const after = extent === "entry" ? entryAfter(doc, headline, splices) : edit.change === "delete" ? "" : before;
    return { token, kind: "entry", file, line: headline.line, place, before, after: after.trimEnd(), warning: null };
  });
  const items = boxes.map((task): ChangeCandidate => {
    const [{ file }, after] = [task.source, rewriteCheckbox(task, edit, asOf).lines.join("\n")];
    return { token, kind: "fact", file, line: task.line.number, place, before: task.text, after, warning: null };
  });
  return { candidates: [...candidates, ...items] };
}

export const prepareTaskEdit: PreparePlanner = async (context, input) => {
  const { asOf, boxes, ...edit } = inputShape.parse(input);
  const planner = await prepareMixedEdit(context.memex, edit, new Date(asOf), context);
  return (targets) => {
    const holders = targets.filter((target) => !isEntry(target));
    const refs = holders.map((holder, at) => ({
      target: `${holder.source.file}:${lineOf(holder) + (boxes[at] ?? 0)}`,
    }));
    const planned = planner(targets.filter(isEntry), locateCheckboxes(context.memex, refs));
    return planned.plan && !isBarred(context, planned) ? { plan: planned.plan, message: planned.message } : null;
  };
};
