// Applies a change that the user asked for, and says what followed from it.
import type { Action } from "../../base/action.ts";
import { mayAutomate } from "../../notes/consent.ts";
import { entryKey } from "../../notes/identity.ts";
import type { Memex } from "../../notes/memex.ts";
import { resolveEntries, type TargetRef } from "../../notes/targets/resolve.ts";
import type { EntryTarget } from "../../notes/targets/target.ts";
import { type EntryRow, rowOf } from "../../notes/tasks/locate.ts";
import { isCheckboxRef, locateCheckboxes } from "../../notes/tasks/markdown.ts";
import { NEXT } from "../../notes/tasks/projects.ts";
import { nonSequentialProject } from "../../notes/tasks/promotion.ts";
import { receiptOf } from "../../vault/action-log.ts";
import type { TaskEdit } from "./edits/edit.ts";
import { prepareMixedEdit } from "./edits/markdown.ts";
import type { PlannedEdit } from "./edits/plan.ts";
import { type Promoted, runUpkeep, type Upkeep } from "./upkeep.ts";

/** The receipt of a change to a task or project. `id` is null if it was so already. */
export interface TaskReceipt {
  id: string | null;
  label: string;
  files: string[];
  /** What was done, for a person. It may be private. */
  message: string;
  /** What followed from it, as actions of their own. */
  promoted: Promoted[];
  /** A project to offer to make sequential: its NEXT was finished and nothing followed. */
  unmarked: EntryRow[];
  problems: Upkeep["problems"];
}

/** The receipt of an action, with the promotions that it causes, as the agent would make them a moment later. */
export async function followUp(memex: Memex, action: Action | null, message: string): Promise<TaskReceipt> {
  const receipt = action ? receiptOf(action) : { id: null, label: "gtd: nothing to change", files: [] };
  const upkeep = mayAutomate(memex, "promote")
    ? await runUpkeep(memex, { files: receipt.files, quietMs: Infinity, silent: true })
    : null;
  return { ...receipt, message, promoted: upkeep?.promoted ?? [], unmarked: [], problems: upkeep?.problems ?? [] };
}

/** The projects in which a NEXT was finished, and only the lack of a mark kept another from following. */
function unmarkedProjects(memex: Memex, before: readonly EntryTarget[]): EntryRow[] {
  const rows = before.flatMap(({ source: { file }, headline }) => {
    if (headline.todo !== NEXT) return [];
    const [{ doc }, key] = [memex.vault.org(file), entryKey(headline)];
    const finished = doc.headlines.find((task) => task.done && task.title === headline.title && entryKey(task) === key);
    const project = finished && nonSequentialProject(doc, finished, memex.settings.sequential);
    return project ? [rowOf(file, project)] : [];
  });
  return [...new Map(rows.map((row) => [row.target, row])).values()];
}

export async function editTasks(memex: Memex, targets: readonly TargetRef[], edit: TaskEdit): Promise<TaskReceipt> {
  const [boxes, entries] = [targets.filter(isCheckboxRef), targets.filter((ref) => !isCheckboxRef(ref))];
  const read = await resolveEntries(memex, entries);
  const planner = await prepareMixedEdit(memex, edit, memex.clock());
  let tasks: EntryTarget[] = [];
  let planned: PlannedEdit | undefined;
  const action = await memex.writer.apply(
    () => (planned = planner((tasks = read()), locateCheckboxes(memex, boxes))).plan,
  );
  const receipt = await followUp(memex, action, planned?.message ?? "");
  if (!action || edit.change !== "state" || receipt.promoted.length > 0) return receipt;
  return { ...receipt, unmarked: unmarkedProjects(memex, tasks) };
}
