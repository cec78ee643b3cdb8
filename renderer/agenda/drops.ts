// What becomes of tasks that are moved to a place in the agenda, by a drag or by its keys.
import type { EntryRow } from "../../core/notes/tasks/locate.ts";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import { call } from "../ui/bridge.ts";
import type { Target } from "../ui/drag.svelte.ts";
import { say, sayDone } from "../ui/toast.svelte.ts";
import { isHeadline, type Line, type Loaded, type Section, tasksOf } from "./rows.ts";
import { chosenOf, moveToDay, report, set } from "./task-actions.ts";

type Side = "before" | "after";
type Drop = Omit<Target, "element">;

function refused(refusal: string): Drop {
  return { mark: "refused", refusal, run: () => say({ text: refusal }) };
}

function onDay(tasks: readonly TaskRow[], on: string): Drop {
  if (!/^\d/.test(on) && !tasks.every(isHeadline)) return refused("A Markdown task needs a date to be on the agenda.");
  return { mark: "on", run: () => moveToDay(tasks, on) };
}

/** With no project, they go among the tasks that have none. */
function onProject(tasks: readonly TaskRow[], project: EntryRow | undefined): Drop {
  const to = project ? { to: project.target, projectKey: project.key } : { to: "Tasks" };
  return { mark: "on", run: async () => report(await call("task move", { ...chosenOf(tasks), ...to })) };
}

function besideTask(tasks: readonly TaskRow[], anchor: TaskRow, side: Side, mark: Drop["mark"]): Drop {
  if (!anchor.editable) return refused("Memex cannot change that file.");
  if (tasks.some((task) => isHeadline(task) !== isHeadline(anchor)))
    return refused("A task cannot move between Markdown and Org.");
  const place = { [side]: anchor.target, besideKey: anchor.key };
  return { mark, run: async () => report(await call("task place", { ...chosenOf(tasks), ...place })) };
}

function isAmong(tasks: readonly TaskRow[], task: TaskRow | undefined): boolean {
  return tasks.some(({ target }) => target === task?.target);
}

/** Within a list that mixes projects. Only the tasks down to the last one that moves or has a number need one. */
function inOrder(own: readonly Line[], moving: readonly Line[], anchor: Line, side: Side): Drop {
  const [tasks, involved] = [tasksOf(moving), [...moving, anchor]];
  if (involved.some(({ time }) => time)) return refused("What has a time of day stays in order of time.");
  if (!involved.every(({ orderable }) => orderable)) return refused("These are in order of priority and date.");
  // A checkbox can have no number, and so comes after all that have one.
  if (!tasks.every(isHeadline) || (side === "after" && !isHeadline(anchor.task)))
    return refused("A Markdown task has no order here. Projects can move it within its note.");
  const listed = tasksOf(own.filter(({ orderable }) => orderable));
  const staying = listed.filter((task) => !isAmong(tasks, task));
  const place = staying.findIndex(({ target }) => target === anchor.task?.target) + Number(side === "after");
  const order = staying.toSpliced(place, 0, ...tasks);
  const last = order.findLastIndex((task) => isAmong(tasks, task) || task.order !== undefined);
  const run = async (): Promise<void> => {
    if (order.every(({ target }, at) => target === listed[at]?.target)) return;
    const ordered = await call("task order", chosenOf(order.slice(0, last + 1).filter(isHeadline)));
    sayDone(`Moved ${side} “${anchor.title}”.`, ordered);
  };
  return { mark: side, run };
}

function onSection(tasks: readonly TaskRow[], { key, belonging: { on, state, tag } = {} }: Section): Drop | null {
  if (on) return onDay(tasks, on);
  if (tag) return { mark: "on", run: () => set("task tag", tasks, tag.join(" ")) };
  if (!state) return key === "upcoming" ? refused("Drop it on a day of the calendar.") : null;
  const lacking = tasks.find(({ todo, keywords }) => !todo || !keywords.open.includes(state));
  if (lacking) return refused(lacking.todo ? `Its file has no ${state} state.` : "It is not a task.");
  return { mark: "on", run: () => set("task state", tasks, state) };
}

/** A drop on a section: at a side of one of its rows, or with no `anchor` on its heading. */
function dropIn(
  { lines }: Loaded,
  moving: readonly Line[],
  section: Section,
  anchor: Line | undefined,
  side: Side,
): Drop | null {
  const [tasks, own] = [tasksOf(moving), lines.filter(({ group }) => group === section.key)];
  const isMoving = isAmong(tasks, anchor?.task);
  if (section.isProject) {
    const beside = (anchor ?? own.findLast(({ task }) => !isAmong(tasks, task)))?.task;
    if (!beside || isMoving) return null;
    return anchor ? besideTask(tasks, beside, side, side) : besideTask(tasks, beside, "after", "on");
  }
  if (moving.some(({ group }) => group !== section.key)) return onSection(tasks, section);
  return anchor && !isMoving ? inOrder(own, moving, anchor, side) : null;
}

/** What a drop on an element of the list, or of the panel beside it, would do. `rows` are those of the list. */
export function targetAt(
  under: Element,
  y: number,
  moving: readonly Line[],
  { loaded, rows, projects }: { loaded: Loaded; rows: readonly Line[]; projects: readonly EntryRow[] },
): Target | null {
  const tile = under.closest<HTMLElement>("[data-day], [data-project]");
  if (tile) {
    const [{ day, project }, tasks] = [tile.dataset, tasksOf(moving)];
    const to = projects.find(({ target }) => target === project);
    return { element: tile, ...(day ? onDay(tasks, day) : onProject(tasks, to)) };
  }
  const [row, group] = [under.closest<HTMLElement>("[data-row]"), under.closest<HTMLElement>("[data-group]")];
  const section = loaded.sections.find(({ key }) => key === group?.dataset.group);
  if (!group || !section) return null;
  const { top = 0, height = 0 } = row?.getBoundingClientRect() ?? {};
  const anchor = row ? rows[Number(row.dataset.row)] : undefined;
  const drop = dropIn(loaded, moving, section, anchor, y < top + height / 2 ? "before" : "after");
  return drop && { element: drop.mark === "on" ? group : (row ?? group), ...drop };
}

/** Moves tasks past the next row of their list. Where a list has no order to change, they move among their project's steps. */
export function moveByOne(loaded: Loaded, moving: readonly Line[], side: Side): unknown {
  const [tasks, section] = [tasksOf(moving), loaded.sections.find(({ key }) => key === moving[0]?.group)];
  const takesPart = ({ group, orderable }: Line): boolean =>
    group === section?.key && !!(section.isProject ?? orderable);
  if (!section || !moving.every(takesPart)) return set("task reorder", tasks, side === "before" ? "up" : "down");
  const own = loaded.lines.filter(takesPart);
  const moves = ({ task }: Line): boolean => isAmong(tasks, task);
  const anchor = own[side === "before" ? own.findIndex(moves) - 1 : own.findLastIndex(moves) + 1];
  return anchor && dropIn(loaded, moving, section, anchor, side)?.run();
}
