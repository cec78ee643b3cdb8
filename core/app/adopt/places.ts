// Finds, by their names, the inbox, task file and journal that a folder has already.
import { posix } from "node:path";

const INBOX_NAMES = ["inbox", "refile", "capture", "captures", "in"];
const TASK_NAMES = ["gtd", "tasks", "todo", "todos", "actions", "next", "agenda"];
const JOURNAL_FOLDER = /^(?:daily|dailies|journals?|diary|logs?)$/i;
const SET_ASIDE = /(?:^|\/)(?:archives?|backups?|bak|old|templates?|examples?|tests?)\//i;
// A day and perhaps its name. An org-roam note's name starts with a date too, but goes on with a time and a title.
const DAY_FILE = /^(?:19|20)\d\d[-_.]?(?:0[1-9]|1[0-2])[-_.]?(?:0[1-9]|[12]\d|3[01])(?:[-_ ]\p{L}{2,10})?$/u;
/** A folder with any other name must hold this many days to be taken for a journal. */
const MANY_DAYS = 3;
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
    (file) => /\.org$/i.test(file) && rank(file) >= 0 && depth(file) <= 3 && !SET_ASIDE.test(file),
  );
  return named.sort((a, b) => depth(a) - depth(b) || rank(a) - rank(b))[0] ?? null;
}

export function findInbox(files: readonly string[]): string | null {
  return byName(files, INBOX_NAMES);
}

/** Failing a telling name, it is the top-level file that has the most open tasks and is mostly tasks. */
export function findTaskFile(files: readonly string[], openTasks: ReadonlyMap<string, number>): string | null {
  const lists = files.filter(
    (file) => depth(file) === 1 && !SET_ASIDE.test(file) && (openTasks.get(file) ?? 0) >= MANY_TASKS,
  );
  const busiest = lists.sort((a, b) => (openTasks.get(b) ?? 0) - (openTasks.get(a) ?? 0))[0];
  return byName(files, TASK_NAMES) ?? busiest ?? null;
}

/** The folder with the most files that are named after a day, less any year and month folders. */
export function findJournal(files: readonly string[]): string | null {
  const days = new Map<string, number>();
  for (const file of files) {
    const { dir, name } = posix.parse(file);
    const folder = dir.replace(/(?:\/\d[\d-]*)+$/, "");
    if (folder && DAY_FILE.test(name.normalize("NFC")) && !SET_ASIDE.test(file))
      days.set(folder, (days.get(folder) ?? 0) + 1);
  }
  const isNamed = (folder: string): number => Number(JOURNAL_FOLDER.test(posix.basename(folder)));
  const likely = [...days].filter(([folder, count]) => count >= MANY_DAYS || isNamed(folder));
  return likely.sort(([a, countA], [b, countB]) => isNamed(b) - isNamed(a) || countB - countA)[0]?.[0] ?? null;
}
