// Orgzly and plain editors log nothing, so the only way to notice their state changes is to remember what was there.
import * as z from "zod";
import type { Headline, OrgDocument } from "../../formats/org/document.ts";
import { isHeld, isArchivedOrCommented } from "../../formats/org/standing.ts";
import { closedAt, type LoggedChange, newestLogged, stateLog } from "../../formats/org/state-log.ts";
import { entryKey } from "../../notes/identity.ts";
import type { Memex } from "../../notes/memex.ts";
import { repeatKeyword, repeats } from "../../notes/tasks/repeat.ts";
import type { UnloggedChange } from "../../notes/tasks/transition.ts";
import { StateFile } from "../../vault/state-file.ts";

const sighting = z.object({
  todo: z.string(),
  /** How many state lines it had. */
  lines: z.number().default(0),
  unlogged: z.object({ from: z.string().nullable(), at: z.number() }).optional(),
});
const SEEN = new StateFile(
  "task-states.json",
  z.object({ files: z.record(z.string(), z.record(z.string(), sighting)) }),
);

/** One file's tasks as they were last seen, by `entryKey`. */
export type TaskSnapshot = Record<string, z.infer<typeof sighting>>;
export type TaskSnapshots = Record<string, TaskSnapshot>;

/** More logs than this that lag behind their tasks, in tasks never seen before, mean old notes and not new changes. */
const IMPORT = 10;

/** Null before the first look. */
export function readSnapshots(memex: Memex): TaskSnapshots | null {
  return SEEN.read(memex.vault)?.files ?? null;
}

export function writeSnapshots(memex: Memex, files: TaskSnapshots): void {
  SEEN.write(memex.vault, { files });
}

/** Tasks that share a key cannot be told apart, so they get none. */
function keyedTasks(doc: OrgDocument): Map<Headline, string | null> {
  const keys = doc.headlines.filter(({ todo }) => todo !== null).map((task) => [task, entryKey(task)] as const);
  const counts = new Map<string, number>();
  for (const [, key] of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return new Map(keys.map(([task, key]) => [task, counts.get(key) === 1 ? key : null]));
}

export function snapshotOf(doc: OrgDocument, unlogged?: ReadonlyMap<Headline, UnloggedChange>): TaskSnapshot {
  const rows = [...keyedTasks(doc)].flatMap(([task, key]) =>
    key && task.todo
      ? [[key, { todo: task.todo, lines: stateLog(doc, task).length, unlogged: unlogged?.get(task) }] as const]
      : [],
  );
  // The copy keeps no slice of the file's text alive.
  return structuredClone(Object.fromEntries(rows));
}

/** Whether a log line accounts for the task's present keyword. A repeating task's says DONE, and it is open again. */
function accountsFor(doc: OrgDocument, task: Headline, line: LoggedChange | null): boolean {
  if (!line?.to || line.to === task.todo) return line?.to === task.todo;
  return doc.keywords.done.includes(line.to) && repeats(doc, task) && repeatKeyword(doc, task, line.from) === task.todo;
}

/** The change that a task's log lacks, if any. `CLOSED` dates it where that is credible, else `noticed` does. */
export function missingFromLog(
  doc: OrgDocument,
  task: Headline,
  noticed: number,
  seenAs?: string,
): UnloggedChange | null {
  const newest = newestLogged(doc, task);
  if (accountsFor(doc, task, newest)) return null;
  const from = seenAs ?? newest?.to ?? null;
  const closed = task.done && !doc.keywords.done.includes(from ?? "") ? closedAt(task) : null;
  return { from, at: closed !== null && closed >= (newest?.at ?? 0) ? closed : noticed };
}

export interface StateChanges {
  readonly unlogged: Map<Headline, UnloggedChange>;
  /** The keyword that each changed task had at the last look, whether or not a line records the change. */
  readonly were: Map<Headline, string | null>;
  /** Tasks that were there at the last look. */
  readonly known: Set<Headline>;
}

/** Compares a file with the last look at it. With no `seen`, this is the first look, and nothing counts as a change. */
export function findChanges(doc: OrgDocument, file: string, seen: TaskSnapshots | null, noticed: number): StateChanges {
  const changes: StateChanges = { unlogged: new Map(), were: new Map(), known: new Set() };
  if (!seen) return changes;
  const lagging = new Map<Headline, UnloggedChange>();
  for (const [task, key] of keyedTasks(doc)) {
    if (key === null || isArchivedOrCommented(doc, task) || isHeld(task)) continue;
    const before = seen[file]?.[key];
    // A log that has shrunk means an undo, or a save from a stale buffer, and not that the user moved the task back.
    if (!before || (before.lines > 0 && stateLog(doc, task).length < before.lines)) {
      const change = before?.todo === task.todo && !before.unlogged ? null : missingFromLog(doc, task, noticed);
      if (change?.from) lagging.set(task, change);
      continue;
    }
    changes.known.add(task);
    if (before.todo !== task.todo) changes.were.set(task, before.todo);
    const from = before.unlogged?.from ?? before.todo;
    const at = before.todo === task.todo ? before.unlogged?.at : undefined;
    const change = from === task.todo ? null : missingFromLog(doc, task, at ?? noticed, from);
    if (change) changes.unlogged.set(task, change);
  }
  for (const [task, change] of lagging.size > IMPORT ? [] : lagging) {
    const key = entryKey(task);
    const refiled = Object.entries(seen).some(
      ([other, tasks]) => other !== file && tasks[key]?.todo === task.todo && !tasks[key].unlogged,
    );
    if (refiled) continue;
    changes.unlogged.set(task, change);
    changes.were.set(task, change.from);
  }
  return changes;
}
