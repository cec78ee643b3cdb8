// Plans a change to tasks that are checkboxes in Markdown notes.
import { groupBy } from "../../../base/group-by.ts";
import { Problem } from "../../../base/problem.ts";
import { counted } from "../../../base/wording.ts";
import { lineSplice, withField, withTag, withTitle } from "../../../formats/markdown/task-edits.ts";
import { linesWithKeyword } from "../../../formats/markdown/task-repeat.ts";
import { fieldOf, isDated, readTaskLine, scheduledField, type TaskLine } from "../../../formats/markdown/tasks.ts";
import { tagAt } from "../../../formats/markdown/vault-syntax.ts";
import { isoDay, parseTimestamp } from "../../../formats/org/timestamp.ts";
import { changeOf, type FileChange } from "../../../formats/splices/plan.ts";
import { applySplices, type Splice } from "../../../formats/splices/splice.ts";
import { oneLine } from "../../../notes/entry.ts";
import type { Memex } from "../../../notes/memex.ts";
import { type Context, openContext } from "../../../notes/operations/context.ts";
import type { EntryTarget } from "../../../notes/targets/target.ts";
import {
  BOX_STATES,
  type CheckboxTask,
  isCheckboxRef,
  locateCheckboxes,
  timestampOf,
} from "../../../notes/tasks/markdown.ts";
import { newStamp } from "./dates.ts";
import type { TaskEdit } from "./edit.ts";
import { besideCheckbox } from "./markdown-places.ts";
import { type PlannedEdit, prepareEdit } from "./plan.ts";
import { typedPriority } from "./wording.ts";

/** What a task's line becomes, and how to say that after "is now". */
interface Rewritten {
  readonly lines: readonly string[];
  readonly result: string;
}

type Rewrite = (task: CheckboxTask, to: string, now: Date) => Rewritten;

const PRIORITY_OF_LETTER: Record<string, string> = { A: "high", B: "medium", C: "low" };

function setState(task: CheckboxTask, to: string, now: Date): Rewritten {
  const all = [...BOX_STATES.open, ...BOX_STATES.done];
  const keyword = all.find((known) => known === (to === "finished" ? "DONE" : to.toUpperCase()));
  if (!keyword) throw new Problem("usage", `A Markdown task cannot be ${to}.`, `Use one of ${all.join(", ")}.`);
  const lines = linesWithKeyword(task, keyword, isoDay(now));
  return { lines, result: lines.length > 1 ? `${keyword} for this time, and will repeat` : keyword };
}

function setDate(task: CheckboxTask, isDeadline: boolean, to: string, now: Date): Rewritten {
  const old = isDeadline ? fieldOf(task, "due") : scheduledField(task);
  const stamp = newStamp(to, timestampOf(old), now);
  const date = stamp === null ? null : parseTimestamp(stamp);
  if (stamp !== null && (!date || date.rest !== "")) {
    const message = "A Markdown task takes a day, and perhaps a time, so nothing was changed.";
    throw new Problem("bad-date", message, "To repeat it, add a rule such as “🔁 every week” to its line.");
  }
  const value =
    date &&
    new Date(date.at)
      .toISOString()
      .slice(0, date.hasTime ? 16 : 10)
      .replace("T", " ");
  const { text } = withField(task, old?.name ?? (isDeadline ? "due" : "scheduled"), value);
  if (stamp) return { lines: [text], result: `${isDeadline ? "due" : "scheduled for"} ${stamp.slice(1, -1)}` };
  const result = isDeadline ? "without a deadline" : "unscheduled";
  return { lines: [text], result: isDated(readTaskLine(text)!) ? result : "without a date, and so only in its note" };
}

function setPriority(task: CheckboxTask, to: string): Rewritten {
  const letter = typedPriority(to);
  const word = letter ? PRIORITY_OF_LETTER[letter] : null;
  if (word === undefined) throw new Problem("usage", `A Markdown task has no priority ${to}.`, "Use A, B, C or none.");
  return {
    lines: [withField(task, "priority", word).text],
    result: letter ? `of priority ${letter}` : "without a priority",
  };
}

function rename(task: CheckboxTask, to: string): Rewritten {
  if (!to) throw new Problem("usage", "The new title is blank.", "To remove a task, delete it.");
  return { lines: [withTitle(task, to).text], result: `called "${to}"` };
}

/** A tag that is both taken off and given, as the window does with those that stay, keeps its place. */
function setTags(task: CheckboxTask, to: string): Rewritten {
  const wanted = new Map<string, boolean>();
  for (const word of to.match(/[^\s,:]+/g) ?? []) {
    const name = word.replace(/^[-+]?#?/, "");
    if (tagAt(`#${name}`, 0) !== name)
      throw new Problem("usage", `${word} cannot be a tag in Markdown.`, "Use letters, digits, _, - and /.");
    wanted.set(name, wanted.get(name) || !word.startsWith("-"));
  }
  const { text, tags } = [...wanted].reduce<TaskLine>((line, [name, isWanted]) => withTag(line, name, isWanted), task);
  return {
    lines: [text],
    result: tags.length > 0 ? `tagged ${tags.map(({ name }) => name).join(", ")}` : "without tags",
  };
}

const REWRITES: Partial<Record<TaskEdit["change"], Rewrite>> = {
  state: setState,
  schedule: (task, to, now) => setDate(task, false, to, now),
  deadline: (task, to, now) => setDate(task, true, to, now),
  priority: setPriority,
  rename,
  tag: setTags,
  delete: () => ({ lines: [], result: "deleted" }),
};

/** In a note a private tag covers all of it, so losing the last one would expose far more than the task. */
function assertStaysPrivate({ privacy }: Memex, before: string, splices: readonly Splice[], file: string): void {
  if (!privacy.hasPrivateTag(before) || privacy.hasPrivateTag(applySplices(before, splices))) return;
  const message = `That would take the last private tag out of ${file}, and make all of it public.`;
  throw new Problem("unsafe-edit", message, "Put the tag elsewhere in the note first, or edit the note itself.");
}

export function rewriteCheckbox(task: CheckboxTask, { change, to }: TaskEdit, now: Date): Rewritten {
  const rewrite = REWRITES[change];
  if (rewrite) return rewrite(task, oneLine(to), now);
  throw new Problem(
    "usage",
    "A Markdown task has no project, order, archive or notes of its own.",
    "It can be placed beside another Markdown task in the list of projects, or edited in its note.",
  );
}

function planCheckboxEdit(memex: Memex, tasks: readonly CheckboxTask[], edit: TaskEdit, now: Date): PlannedEdit {
  const rewritten = tasks.map((task) => ({ task, ...rewriteCheckbox(task, edit, now) }));
  const changed = rewritten.filter(({ task, lines }) => lines.length !== 1 || lines[0] !== task.text);
  const changes = [...groupBy(changed, ({ task }) => task.source)].map(([source, own]) => {
    const splices = own.map(({ task, lines }) => lineSplice(source.text, task.line, lines));
    assertStaysPrivate(memex, source.text, splices, source.file);
    return changeOf(source, splices);
  });
  return plannedFor(tasks, changes, edit.change === "delete" ? "delete" : "update", rewritten[0]?.result ?? "");
}

/** The label names no task: whether a note is private can take a survey of the folder to tell. */
function plannedFor(tasks: readonly CheckboxTask[], changes: FileChange[], verb: string, result: string): PlannedEdit {
  const subject = tasks.length === 1 ? `"${tasks[0]!.title}" is` : `${counted(tasks.length, "task")} are`;
  if (changes.length === 0) return { plan: null, message: `${subject} ${result} already.`, destination: null };
  const message = `${subject} ${result.endsWith("will repeat") ? "" : "now "}${result}.`;
  const words = [message, ...(tasks.length === 1 ? [] : tasks.map(({ title }) => title))];
  const label = `gtd: ${verb} ${counted(tasks.length, "Markdown task")}`;
  return { plan: { kind: "gtd", label, changes, words }, message, destination: null };
}

/** `prepareEdit` for tasks of both formats. They get one action, so that one undo takes it all back. */
export async function prepareMixedEdit(
  memex: Memex,
  edit: TaskEdit,
  asOf: Date,
  context?: Context,
): Promise<(entries: readonly EntryTarget[], boxes: readonly CheckboxTask[]) => PlannedEdit> {
  const { change, to: target, projectKey: key } = edit;
  if ((change === "before" || change === "after") && isCheckboxRef({ target })) {
    const surveyed = context ?? (await openContext(memex));
    return (entries, boxes) => {
      if (entries.length > 0)
        throw new Problem("usage", "An Org task cannot move into a Markdown note.", "Choose an Org task or project.");
      const anchor = locateCheckboxes(memex, [{ target, key, follow: true }])[0]!;
      return plannedFor(boxes, besideCheckbox(surveyed, boxes, anchor, change), "move", `${change} "${anchor.title}"`);
    };
  }
  const planEntries = await prepareEdit(memex, edit, asOf, context);
  return (entries, boxes) => {
    if (boxes.length === 0) return planEntries(entries);
    if (edit.change === "rename" && entries.length + boxes.length > 1)
      throw new Problem("usage", "That would give several tasks the same words.", "Name one task.");
    const markdown = planCheckboxEdit(memex, boxes, edit, asOf);
    if (entries.length === 0) return markdown;
    const org = planEntries(entries);
    const plans = [org, markdown].flatMap(({ plan }) => plan ?? []);
    const all = { changes: plans.flatMap(({ changes }) => changes), words: plans.flatMap(({ words = [] }) => words) };
    return { ...org, plan: plans[0] ? { ...plans[0], ...all } : null, message: `${org.message} ${markdown.message}` };
  };
}
