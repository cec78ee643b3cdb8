import { startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import type { FileProblem } from "../../vault/listing.ts";
import type { Memex } from "../memex.ts";
import { type AgendaItem, type AgendaOptions, entryItem, filterFor } from "./agenda.ts";
import { readSummaries } from "./summaries.ts";

export type OpenTask = Omit<AgendaItem, "group">;

export interface OpenTasks {
  today: string;
  /** Tasks are in their files' order. By tag, a task is under each that it has. */
  groups: { title: string; tasks: OpenTask[] }[];
  total: number;
  problems: FileProblem[];
}

const NO_TAG = "No tag";

/** In their files' order, the task file first. */
async function readOpenTasks(
  memex: Memex,
  options: AgendaOptions,
): Promise<{ items: ReturnType<typeof entryItem>[]; problems: FileProblem[] }> {
  const { files, problems } = await readSummaries(memex, options.trustWatcher);
  const [now, wanted, { gtd }] = [memex.clock(), filterFor(options), memex.settings.layout];
  const items = [...files]
    .sort(([a], [b]) => Number(b === gtd) - Number(a === gtd))
    .flatMap(([, { entries }]) => entries.filter(({ row }) => row.todo !== null && wanted(row)))
    .map((entry) => entryItem(entry, startOfDay(wallClock(now))));
  return { items, problems };
}

/** The open tasks with no date that are not held, waiting or put off. */
export async function listUndated(memex: Memex): Promise<OpenTask[]> {
  const { items } = await readOpenTasks(memex, { trustWatcher: true });
  return items.flatMap(({ group, ...task }) =>
    task.when === null && (group === null || group === "next" || group === "anytime") ? task : [],
  );
}

/** Every open task, whether or not anything brings it up. */
export async function listOpenTasks(
  memex: Memex,
  by: "project" | "tag",
  options: AgendaOptions = {},
): Promise<OpenTasks> {
  const { items, problems } = await readOpenTasks(memex, options);
  const [now, { gtd }] = [memex.clock(), memex.settings.layout];
  const tasks = items.map(({ group: _group, ...task }): OpenTask => task);
  const titlesOf = ({ file, path, tags }: OpenTask): string[] => {
    if (by === "tag") return tags.length > 0 ? tags.map((tag) => `#${tag}`) : [NO_TAG];
    return [(file === gtd && path.length > 0 ? path : [file, ...path]).join(" › ")];
  };
  const groups = new Map<string, OpenTask[]>();
  for (const task of tasks) {
    for (const title of titlesOf(task)) if (!groups.get(title)?.push(task)) groups.set(title, [task]);
  }
  const listed = Array.from(groups, ([title, own]) => ({ title, tasks: own }));
  if (by === "tag") listed.sort((a, b) => a.title.localeCompare(b.title));
  return { today: isoDay(now), groups: listed, total: tasks.length, problems };
}
