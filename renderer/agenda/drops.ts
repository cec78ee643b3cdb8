// What becomes of tasks that are moved to a place in the agenda, by a drag or by its keys.
import type { EntryRow } from "../../core/notes/tasks/locate.ts";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import { call } from "../ui/bridge.ts";
import { sayDone } from "../ui/toast.svelte.ts";
import { isMovable, type Line, type Loaded, type Section } from "./rows.ts";
import { chosenOf, report, set } from "./task-actions.ts";

export type Side = "before" | "after";

/** `mark` says how to show it: a line at a side of the row, or a ring around the whole section. */
export interface Drop {
  readonly mark: Side | "on";
  readonly run: () => Promise<void>;
}

function tasksOf(lines: readonly Line[]): TaskRow[] {
  return lines.flatMap(({ task }) => task ?? []);
}

export function onDay(moving: readonly Line[], on: string): Drop {
  return { mark: "on", run: () => set("task schedule", tasksOf(moving), on) };
}

/** Null stands for the tasks of no project. */
export function onProject(moving: readonly Line[], project: EntryRow | null): Drop {
  const to = project ? { to: project.target, projectKey: project.key } : { to: "Tasks" };
  return { mark: "on", run: async () => report(await call("task move", { ...chosenOf(tasksOf(moving)), ...to })) };
}

function besideTask(tasks: readonly TaskRow[], anchor: TaskRow, side: Side): Drop {
  const place = { [side]: anchor.target, besideKey: anchor.key };
  return { mark: side, run: async () => report(await call("task place", { ...chosenOf(tasks), ...place })) };
}

/** Only the tasks down to the last one that moves or has a number need one. */
function inOrder(listed: readonly TaskRow[], tasks: readonly TaskRow[], anchor: TaskRow, side: Side): Drop {
  const moves = ({ target }: TaskRow): boolean => tasks.some((task) => task.target === target);
  const staying = listed.filter((task) => !moves(task));
  const place = staying.findIndex(({ target }) => target === anchor.target) + Number(side === "after");
  const order = staying.toSpliced(place, 0, ...tasks);
  const numbered = order.slice(0, order.findLastIndex((task) => moves(task) || task.order !== undefined) + 1);
  const run = async (): Promise<void> => {
    if (order.every(({ target }, at) => target === listed[at]?.target)) return;
    sayDone(`Moved ${side} “${anchor.title}”.`, await call("task order", chosenOf(numbered)));
  };
  return { mark: side, run };
}

function onSection(moving: readonly Line[], { key, belonging = {} }: Section): Drop | null {
  const [tasks, { on, state, tag }] = [tasksOf(moving), belonging];
  if (moving.every(({ group }) => group === key)) return null;
  if (on) return /^\d/.test(on) || tasks.every(isMovable) ? onDay(moving, on) : null;
  if (tag) return { mark: "on", run: () => set("task tag", tasks, tag.join(" ")) };
  if (!state || !tasks.every(({ todo, keywords }) => todo && keywords.open.includes(state))) return null;
  return { mark: "on", run: () => set("task state", tasks, state) };
}

/** A drop on a section: at a side of one of its rows, or with no `anchor` on its heading. */
export function dropIn(
  { lines }: Loaded,
  moving: readonly Line[],
  section: Section,
  anchor: Line | undefined,
  side: Side,
): Drop | null {
  const [tasks, own] = [tasksOf(moving), lines.filter(({ group }) => group === section.key)];
  const stays = ({ task }: Line): boolean => !tasks.some(({ target }) => target === task?.target);
  if (section.isProject) {
    const beside = (anchor ?? own.findLast(stays))?.task;
    if (!isMovable(beside) || !tasks.every(isMovable) || (anchor && !stays(anchor))) return null;
    return anchor ? besideTask(tasks, beside, side) : { ...besideTask(tasks, beside, "after"), mark: "on" };
  }
  if (
    anchor?.task &&
    anchor.orderable &&
    stays(anchor) &&
    moving.every((line) => line.orderable && line.group === section.key)
  )
    return inOrder(tasksOf(own.filter(({ orderable }) => orderable)), tasks, anchor.task, side);
  return onSection(moving, section);
}

/** Moves tasks past the next row of their list. Where a list has no order to change, they move among their project's steps. */
export async function moveByOne(loaded: Loaded, moving: readonly Line[], side: Side): Promise<void> {
  const section = loaded.sections.find(({ key }) => moving.every(({ group }) => group === key));
  const takesPart = ({ group, orderable }: Line): boolean =>
    group === section?.key && !!(section.isProject ?? orderable);
  if (!section || !moving.every(takesPart))
    return set("task reorder", tasksOf(moving), side === "before" ? "up" : "down");
  const own = loaded.lines.filter(takesPart);
  const moves = ({ task }: Line): boolean => moving.some((line) => line.task?.target === task?.target);
  const anchor = own[side === "before" ? own.findIndex(moves) - 1 : own.findLastIndex(moves) + 1];
  if (anchor) await dropIn(loaded, moving, section, anchor, side)?.run();
}
