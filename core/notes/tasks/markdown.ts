// The dated checkboxes of a Markdown note, as tasks of the agenda.
import { Problem } from "../../base/problem.ts";
import { isMarkdownFile } from "../../formats/links/find.ts";
import { withoutComments } from "../../formats/markdown/comments.ts";
import { frontValues } from "../../formats/markdown/front-matter.ts";
import { frontMatter } from "../../formats/markdown/lines.ts";
import {
  dateStamp,
  fieldOf,
  isDated,
  isFinished,
  type MarkdownTask,
  markdownTasks,
  mayHaveDatedTasks,
  PLANNED_FIELDS,
  priorityLetter,
  scheduledField,
  type TaskField,
  taskTitle,
} from "../../formats/markdown/tasks.ts";
import { tagsOfProperty } from "../../formats/markdown/vault-syntax.ts";
import type { EntryDate } from "../../formats/org/entry-dates.ts";
import { parseTimestamp, type Timestamp, wallStamp } from "../../formats/org/timestamp.ts";
import { isListed } from "../../vault/listing.ts";
import type { Source } from "../../vault/source.ts";
import { fileTitle, oneLine, readable } from "../entry.ts";
import { idKey } from "../identity.ts";
import type { Memex } from "../memex.ts";
import { parseAddress, type TargetRef } from "../targets/resolve.ts";
import { isArchive, parseNote, type Target, targetAt } from "../targets/target.ts";
import type { Entry, Summary, TaskRow } from "./summary.ts";

export const BOX_STATES = { open: ["TODO", "DOING"], done: ["DONE", "CANCELLED"] } as const;

export interface CheckboxTask extends MarkdownTask {
  readonly source: Source;
  /** As it reads. */
  readonly title: string;
  readonly key: string;
}

export function timestampOf(field: TaskField | undefined): Timestamp | null {
  return field ? parseTimestamp(dateStamp(field.value) ?? "") : null;
}

/** The plugins give a due date no warning period. */
function dateOf(kind: EntryDate["kind"], field: TaskField | undefined): EntryDate[] {
  const stamp = timestampOf(field);
  const once = { until: null, lasts: 0, endsTimed: false, repeater: null, notice: 0 };
  return stamp ? [{ kind, at: stamp.at, hasTime: stamp.hasTime, ...once }] : [];
}

/** A task is known by its words. Where others in the file have the same, as a repeating task's do, its dates count too. */
export function checkboxTasks(source: Source): CheckboxTask[] {
  const titled = markdownTasks(source.text).map((task) => {
    const title = oneLine(readable(withoutComments(taskTitle(task)))).normalize("NFC");
    return { ...task, source, title: title || task.tags.map(({ name }) => `#${name}`).join(" ") };
  });
  const counts = new Map<string, number>();
  for (const { title } of titled) counts.set(title, (counts.get(title) ?? 0) + 1);
  return titled.map((task) => {
    const dates = counts.get(task.title) === 1 ? [] : PLANNED_FIELDS.map((name) => fieldOf(task, name)?.value);
    return { ...task, key: idKey([fileTitle(source.file), task.title, ...dates].join("\n")) };
  });
}

/** Describes the tasks of one note. It goes by the note's own tags alone to tell whether they are private. */
export function checkboxRows({ privacy }: Memex, { file, text, unwritable }: Source): (task: CheckboxTask) => TaskRow {
  const noteTags = tagsOfProperty(frontValues(frontMatter(text).yaml)("tags", "tag"));
  const isPrivate = privacy.hasPrivateTag(text) || privacy.isTagged(file);
  const written = (stamp: Timestamp | null): string | null => stamp && wallStamp(stamp.at, stamp.hasTime);
  return (task) => ({
    file,
    line: task.line.number,
    title: task.title,
    target: `${file}:${task.line.number}`,
    key: task.key,
    id: null,
    todo: task.keyword,
    priority: priorityLetter(task),
    tags: [...new Set([...noteTags, ...task.tags.map(({ name }) => name)])],
    category: fileTitle(file),
    path: task.path.map((heading) => oneLine(readable(heading))),
    scheduled: written(timestampOf(scheduledField(task))),
    deadline: written(timestampOf(fieldOf(task, "due"))),
    private: isPrivate,
    editable: !unwritable,
    keywords: BOX_STATES,
  });
}

export function summariseMarkdown(memex: Memex, source: Source): Summary {
  const tasks = mayHaveDatedTasks(source.text)
    ? checkboxTasks(source).filter((task) => isDated(task) && !isFinished(task))
    : [];
  // Upkeep has nothing to do in such a file.
  const rest = { projects: [], tags: new Map<string, number>(), hasTasks: false };
  if (tasks.length === 0) return { ...rest, entries: [], isDerived: false };
  const rowOf = checkboxRows(memex, source);
  const entries = tasks.map((task): Entry => {
    const dates = [...dateOf("deadline", fieldOf(task, "due")), ...dateOf("scheduled", scheduledField(task))];
    return { row: rowOf(task), dates, review: false, loose: false, habit: false, warning: null };
  });
  // A private note that embeds this one makes it private, which only a survey shows.
  return { ...rest, entries, isDerived: true };
}

export function isCheckboxRef({ target }: TargetRef): boolean {
  return isMarkdownFile(target.replace(/:\d+$/, ""));
}

/** Reads each file once, as it is now. A task that is named twice comes once. */
export function locateCheckboxes(memex: Memex, refs: readonly TargetRef[]): CheckboxTask[] {
  const files = new Map<string, CheckboxTask[]>();
  const found = refs.map(({ target, key, follow }) => {
    const { file, line } = parseAddress(memex, target)!;
    if (isArchive(memex, file))
      throw new Problem("record", `${file} is in the archive, which Memex never rewrites.`, "Change it by hand.");
    const tasks = files.get(file) ?? (isListed(file) ? checkboxTasks(memex.vault.read(file)) : []);
    files.set(file, tasks);
    const alike = tasks.filter((task) => key === undefined || task.key === key);
    const moved = follow && key !== undefined && alike.length === 1 ? alike[0] : undefined;
    const task = alike.find((each) => each.line.number === line) ?? moved;
    if (task) return task;
    throw key === undefined
      ? new Problem("not-found", `There is no task at ${target}.`, "Give FILE:LINE as `memex agenda` shows it.")
      : new Problem(
          "moved",
          `${target} is no longer that task: the file has changed.`,
          "Look up its line again, and retry.",
        );
  });
  return [...new Set(found)];
}

/** A task's title and own tags as its line has them, to edit them. */
export function readCheckbox(memex: Memex, ref: TargetRef): { title: string; tags: string[]; notes: string } {
  const task = locateCheckboxes(memex, [{ ...ref, follow: true }])[0]!;
  return { title: taskTitle(task), tags: task.tags.map(({ name }) => name), notes: "" };
}

/** The item or quote that holds a task, which is what a proposal can pin. */
export function holderOf(memex: Memex, { source, line }: CheckboxTask): Target {
  const note = parseNote(memex, source);
  return targetAt(memex, note, line.number) ?? targetAt(memex, note, null)!;
}
