// Where tasks can move to: another project, or another place in their own.
import { Problem } from "../../../base/problem.ts";
import { insertLines } from "../../../formats/splices/insert.ts";
import type { Context } from "../../../notes/operations/context.ts";
import { entryLines, liftEntry, move } from "../../../notes/operations/move.ts";
import { byFile, type EntryTarget, outermost } from "../../../notes/targets/target.ts";
import { type TaskDestination, insertTask, sectionOf } from "../../../notes/tasks/place.ts";
import type { Edited } from "./edit.ts";

export function toProject(context: Context, tasks: readonly EntryTarget[], to: TaskDestination): Edited {
  const { memex } = context;
  const isThere = ({ source, headline }: EntryTarget): boolean =>
    source.file === to.source.file && !!to.parent && to.parent.start === headline.parent?.start;
  const targets = outermost(tasks).filter((task) => !isThere(task));
  const result = `under ${to.parent || to.name === null ? "" : "the new project "}${sectionOf(to)}`;
  if (targets.length === 0) return { changes: [], result, label: "" };
  const text = targets.map((task) => liftEntry(context, task, to.source)).join("");
  const keywords = targets.map(({ source }) => source.doc.keywords);
  const label = memex.privacy.covers(to.source.doc, to.parent) ? "move a private entry" : "move %";
  return { ...move([{ ...to, targets, splices: [insertTask(memex, to, text, keywords)] }]), result, label };
}

const DIRECTIONS = new Map([
  ["up", "one step earlier"],
  ["down", "one step later"],
  ["first", "first"],
  ["last", "last"],
]);

/** Moves tasks among their siblings, as one block. Their bytes do not change. */
export function reorder(tasks: readonly EntryTarget[], way: string): Edited {
  const [group, other] = byFile(tasks);
  const parent = tasks[0]?.headline.parent ?? null;
  const result = DIRECTIONS.get(way);
  if (!result) throw new Problem("usage", `“${way}” is not a direction.`, "Give up, down, first or last.");
  if (!group || other || tasks.some(({ headline }) => headline.parent !== parent)) {
    throw new Problem("usage", "These tasks are in different projects.", "Reorder one project's steps at a time.");
  }
  const { source } = group;
  const targets = tasks.toSorted((a, b) => a.start - b.start);
  const siblings = parent?.children ?? source.doc.headlines.filter((headline) => !headline.parent);
  const places = targets.map(({ headline }) => siblings.indexOf(headline));
  const staying = siblings.filter((_, at) => !places.includes(at));
  const wanted = { up: Math.min(...places) - 1, down: Math.max(...places) + 2 - places.length, first: 0 }[way];
  const place = Math.max(0, Math.min(wanted ?? Infinity, staying.length));
  if (places.every((now, at) => now === place + at)) {
    return { changes: [], result: way === "up" || way === "first" ? "first" : "last", label: "" };
  }
  const next = staying[place];
  const text = targets.map((task) => entryLines(task, (next ?? siblings.at(-1) ?? task.headline).level)).join("");
  const splices = [insertLines(source.doc, next?.start ?? staying.at(-1)?.subtreeEnd ?? 0, text)];
  return { ...move([{ targets, source, parent, splices }]), result, label: "reorder %" };
}
