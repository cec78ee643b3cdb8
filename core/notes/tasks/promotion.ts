// Which tasks become NEXT, worked out from a file's present state.
import { ancestors, descendants, type Headline, type OrgDocument } from "../../formats/org/document.ts";
import { isHeld, isLive, isArchivedOrCommented } from "../../formats/org/standing.ts";
import { closedAt, newestLogged, stateLog } from "../../formats/org/state-log.ts";
import type { Settings } from "../../settings/types.ts";
import {
  isManagedByOtherTool,
  isLooseTasks,
  isOpenTask,
  isSequential,
  NEXT,
  sequentialMark,
  TODO,
} from "./projects.ts";
import { repeats } from "./repeat.ts";
import { isSomeday } from "./someday.ts";
import type { UnloggedChange } from "./transition.ts";

type Mode = Settings["sequential"];
export type UnloggedChanges = ReadonlyMap<Headline, UnloggedChange>;

export interface Promotion {
  readonly task: Headline;
  readonly project: Headline;
  /** The finished child that it follows from. */
  readonly cause: Headline;
}

function isSetAside(doc: OrgDocument, entry: Headline): boolean {
  return isArchivedOrCommented(doc, entry) || isSomeday(doc, entry);
}

/** The open tasks under a project that are not archived, commented or put off to Someday. */
export function openTasksUnder(doc: OrgDocument, project: Headline): Headline[] {
  return descendants(project).filter((entry) => isOpenTask(entry) && !isSetAside(doc, entry));
}

/** The task whose turn it is in a project, however deep. Null if there is none, or another tool decides. */
export function nextDueTask(doc: OrgDocument, project: Headline, mode: Mode): Headline | null {
  const { children } = project;
  const from = isSequential(project, mode) ? children.findLastIndex((child) => child.done) + 1 : 0;
  for (const child of [...children.slice(from), ...children.slice(0, from)]) {
    if (child.done || isSetAside(doc, child) || isHeld(child) || repeats(doc, child)) continue;
    if (openTasksUnder(doc, child).length === 0) {
      if (child.todo === TODO) return child;
    } else if (isManagedByOtherTool(child)) return null;
    else {
      const inner = nextDueTask(doc, child, mode);
      if (inner) return inner;
    }
  }
  return null;
}

function isAtRest(doc: OrgDocument, project: Headline): boolean {
  if (!isLive(doc, project) || isHeld(project) || isManagedByOtherTool(project)) return false;
  return openTasksUnder(doc, project).every((task) => task.todo === TODO);
}

function finishedAt(doc: OrgDocument, task: Headline, unlogged: UnloggedChanges): number {
  const logged = newestLogged(doc, task);
  return unlogged.get(task)?.at ?? Math.max(closedAt(task) ?? 0, logged?.to === task.todo ? logged.at : 0);
}

/** Whether the user took NEXT off this task, with nothing beside it finished since. */
function wasMovedBack(doc: OrgDocument, task: Headline, project: Headline, unlogged: UnloggedChanges): boolean {
  const change = unlogged.get(task);
  const newest = change ? { ...change, to: task.todo } : newestLogged(doc, task);
  if (!newest || (newest.to !== NEXT && newest.from !== NEXT)) return false;
  const siblings = ancestors(task).flatMap((above) => (above.level >= project.level ? above.children : []));
  return !siblings.some((sibling) => sibling.done && finishedAt(doc, sibling, unlogged) > newest.at);
}

/** In file order. The file may lack the keyword NEXT; the caller checks. */
export function duePromotions(doc: OrgDocument, mode: Mode, unlogged: UnloggedChanges = new Map()): Promotion[] {
  const due = new Map<Headline, Promotion>();
  for (const project of doc.headlines) {
    const finished = project.children.filter((child) => child.done);
    const last = finished.at(-1);
    if (!last || !isSequential(project, mode) || !isAtRest(doc, project)) continue;
    const task = nextDueTask(doc, project, mode);
    if (!task || wasMovedBack(doc, task, project, unlogged)) continue;
    const cause = finished.findLast((child) => unlogged.has(child)) ?? last;
    due.set(task, { task, project, cause });
  }
  return [...due.values()].sort((a, b) => a.task.start - b.task.start);
}

/** Whether the log of a task in the project shows that it was NEXT. */
export function followsNext(doc: OrgDocument, { project }: Promotion): boolean {
  return descendants(project).some((task) => stateLog(doc, task).some(({ from }) => from === NEXT));
}

/** The project of a finished task, if all that keeps its next task from following is that nobody has marked it. */
export function nonSequentialProject(doc: OrgDocument, finished: Headline, mode: Mode): Headline | null {
  const project = finished.parent;
  if (!project || mode === "all" || sequentialMark(project) !== null || isLooseTasks(project)) return null;
  return isAtRest(doc, project) && nextDueTask(doc, project, mode) ? project : null;
}
