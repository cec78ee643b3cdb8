// Where tasks can move to: another project, or another place in their own.
import { Problem } from "../../../base/problem.ts";
import type { Headline } from "../../../formats/org/document.ts";
import { plainTitle } from "../../../formats/org/titles.ts";
import { insertLines } from "../../../formats/splices/insert.ts";
import type { Context } from "../../../notes/operations/context.ts";
import type { Edit } from "../../../notes/operations/draft.ts";
import { entryLines, liftEntry, move } from "../../../notes/operations/move.ts";
import { byFile, type EntryTarget, outermost } from "../../../notes/targets/target.ts";
import { type TaskDestination, insertBeside, insertTask, sectionOf } from "../../../notes/tasks/place.ts";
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

function siblingsOf({ source, headline }: EntryTarget): readonly Headline[] {
  return headline.parent?.children ?? source.doc.headlines.filter(({ parent }) => !parent);
}

/** Moves siblings as one block to where `place` of the others are before them. Their bytes do not change. */
function amongSiblings(targets: readonly EntryTarget[], wanted: number): Edit {
  const [first] = targets;
  if (!first) return { changes: [] };
  const {
    source,
    headline: { parent },
  } = first;
  const siblings = siblingsOf(first);
  const places = targets.map(({ headline }) => siblings.indexOf(headline));
  const staying = siblings.filter((_, at) => !places.includes(at));
  const place = Math.max(0, Math.min(wanted, staying.length));
  if (places.every((now, at) => now === place + at)) return { changes: [] };
  const next = staying[place];
  const text = targets.map((task) => entryLines(task, (next ?? siblings.at(-1) ?? task.headline).level)).join("");
  const splices = [insertLines(source.doc, next?.start ?? staying.at(-1)?.subtreeEnd ?? 0, text)];
  return move([{ targets, source, parent, splices }]);
}

/** Puts tasks just before or after another, in whatever project that is. */
export function beside(
  context: Context,
  tasks: readonly EntryTarget[],
  anchor: EntryTarget,
  side: "before" | "after",
): Edited {
  const { source, headline } = anchor;
  const { parent } = headline;
  const targets = outermost(tasks);
  const isHere = (task: EntryTarget): boolean => task.source.file === source.file;
  if (targets.some((task) => isHere(task) && task.start === anchor.start)) {
    throw new Problem("into-itself", "A task cannot be put beside itself.", "Choose another task.");
  }
  const result = `${side} "${plainTitle(headline.title)}"`;
  if (targets.every((task) => isHere(task) && task.headline.parent?.start === parent?.start)) {
    const moving = new Set(targets.map(({ start }) => start));
    const ahead = siblingsOf(anchor).filter(({ start }) => start < anchor.start && !moving.has(start)).length;
    return { ...amongSiblings(targets, ahead + Number(side === "after")), result, label: "reorder %" };
  }
  const text = targets.map((task) => liftEntry(context, task, source)).join("");
  const keywords = targets.map((task) => task.source.doc.keywords);
  const splices = [insertBeside(context.memex, anchor, side, text, keywords)];
  return {
    ...move([{ targets, source, parent, splices }]),
    result: parent ? `under ${plainTitle(parent.title)}, ${result}` : result,
    label: context.memex.privacy.covers(source.doc, parent) ? "move a private entry" : "move %",
  };
}

export function reorder(tasks: readonly EntryTarget[], way: string): Edited {
  const [group, other] = byFile(tasks);
  const parent = tasks[0]?.headline.parent ?? null;
  const result = DIRECTIONS.get(way);
  if (!result) throw new Problem("usage", `“${way}” is not a direction.`, "Give up, down, first or last.");
  if (!group || other || tasks.some(({ headline }) => headline.parent !== parent)) {
    throw new Problem("usage", "These tasks are in different projects.", "Reorder one project's steps at a time.");
  }
  const targets = tasks.toSorted((a, b) => a.start - b.start);
  const places = targets.map((task) => siblingsOf(task).indexOf(task.headline));
  const wanted = { up: Math.min(...places) - 1, down: Math.max(...places) + 2 - places.length, first: 0 }[way];
  const edit = amongSiblings(targets, wanted ?? Infinity);
  const end = way === "up" || way === "first" ? "first" : "last";
  return { ...edit, result: edit.changes.length > 0 ? result : end, label: "reorder %" };
}
