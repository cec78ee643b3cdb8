import type { Action } from "../../base/action.ts";
import { Problem } from "../../base/problem.ts";
import { plainTitle } from "../../formats/org/titles.ts";
import { changeOf, type UndoPlan } from "../../formats/splices/plan.ts";
import { entryKey } from "../../notes/identity.ts";
import { missingKeyword } from "../../notes/tasks/known-keywords.ts";
import type { Memex } from "../../notes/memex.ts";
import { NEXT, TODO } from "../../notes/tasks/projects.ts";
import { transition } from "../../notes/tasks/transition.ts";

/** Moves promoted tasks back to TODO with a log line, which is what keeps them from being promoted again. */
export function planUndoTask(memex: Memex, action: Action<"promotion">): UndoPlan {
  const { promoted } = action;
  const words: string[] = [];
  const changes = [...new Set(promoted.map(({ file }) => file))].map((file) => {
    const source = memex.vault.org(file);
    const { doc } = source;
    const found = promoted.flatMap(({ key, line, ...place }) => {
      const alike = doc.headlines.filter((task) => place.file === file && task.todo === NEXT && entryKey(task) === key);
      return alike.sort((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line)).slice(0, 1);
    });
    const tasks = [...new Set(found)];
    if (tasks.length > 0 && !doc.keywords.open.includes(TODO)) throw missingKeyword(memex.settings, source, TODO);
    words.push(...tasks.map((task) => `${TODO} ${plainTitle(task.title)}`));
    return changeOf(
      source,
      tasks.flatMap((task) => transition(doc, task, TODO, memex.clock())),
    );
  });
  if (words.length === 0) {
    throw new Problem("changed", "The promoted task is no longer NEXT where it was.", "Set its state by hand.");
  }
  return {
    label: `undo: ${action.label}`,
    changes: changes.filter(({ splices }) => splices.length > 0),
    words,
  };
}
