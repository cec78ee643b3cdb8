// Finds, by their names, the inbox and the task file that a folder has already.
import { posix } from "node:path";

const INBOX_NAMES = ["inbox", "refile", "capture", "captures", "in"];
const TASK_NAMES = ["gtd", "tasks", "todo", "todos", "actions", "next", "agenda"];
export const INACTIVE_FOLDER = /(?:^|\/)(?:archives?|backups?|bak|old|templates?|examples?|tests?)\//i;
const MANY_TASKS = 20;

function depth(file: string): number {
  return file.split("/").length;
}

/** The shallowest file with one of the names, which are in order of preference. */
function byName(files: readonly string[], names: readonly string[]): string | null {
  const rank = (file: string): number =>
    names.indexOf(
      posix
        .parse(file)
        .name.toLowerCase()
        .replace(/^[\d_@+ -]+/, ""),
    );
  const named = files.filter(
    (file) => /\.org$/i.test(file) && rank(file) >= 0 && depth(file) <= 3 && !INACTIVE_FOLDER.test(file),
  );
  return named.sort((a, b) => depth(a) - depth(b) || rank(a) - rank(b))[0] ?? null;
}

export function findInbox(files: readonly string[]): string | null {
  return byName(files, INBOX_NAMES);
}

/** Failing a telling name, it is the top-level file that has the most open tasks and is mostly tasks. */
export function findTaskFile(files: readonly string[], openTasks: ReadonlyMap<string, number>): string | null {
  const lists = files.filter(
    (file) => depth(file) === 1 && !INACTIVE_FOLDER.test(file) && (openTasks.get(file) ?? 0) >= MANY_TASKS,
  );
  const busiest = lists.sort((a, b) => (openTasks.get(b) ?? 0) - (openTasks.get(a) ?? 0))[0];
  return byName(files, TASK_NAMES) ?? busiest ?? null;
}
