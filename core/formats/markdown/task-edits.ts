// Rewrites a task's line as the Tasks plugin would, in the style that the line has.
import type { Span } from "../org/document.ts";
import type { Line } from "../org/lines.ts";
import type { Splice } from "../splices/splice.ts";
import {
  BOX_KEYWORDS,
  type BoxKeyword,
  FIELD_NAMES,
  type FieldName,
  fieldOf,
  PRIORITY_WORDS,
  readTaskLine,
  TASK_FIELDS,
  type TaskLine,
  trimmingsOf,
} from "./tasks.ts";

function replaced({ text }: TaskLine, { start, end }: Span, words: string): TaskLine {
  const result = text.slice(0, start) + words + text.slice(end);
  // A line that has lost all its words still has its box.
  return readTaskLine(result) ?? readTaskLine(`${result} `)!;
}

function without(task: TaskLine, { start, end }: Span): TaskLine {
  const gap = Math.max(task.content.start, task.text.slice(0, start).trimEnd().length);
  return replaced(task, { start: gap, end: gap === start && task.text[end] === " " ? end + 1 : end }, "");
}

/** A null removes the field. A priority's value is one of `PRIORITY_WORDS`. */
export function withField(task: TaskLine, name: FieldName, value: string | null): TaskLine {
  const old = fieldOf(task, name);
  if (value === null) return old ? without(task, old) : task;
  const style = (old ?? task.fields[0])?.style ?? "emoji";
  const isSign = name === "priority" && style !== "dataview";
  const shown = isSign ? TASK_FIELDS.priority[PRIORITY_WORDS.indexOf(value)]! : value;
  // To Dataview a time follows a T, and to the Reminder plugin a space.
  const spelled = style === "dataview" ? shown.replace(/(?<=^[\d-]{10}) /, "T") : shown;
  if (old) return replaced(task, { start: old.valueStart, end: old.valueStart + old.value.length }, spelled);
  const field = isSign
    ? spelled
    : style === "dataview"
      ? `[${name}:: ${spelled}]`
      : `${TASK_FIELDS[name][0]} ${spelled}`;
  const gap = style === "dataview" ? "  " : " ";
  const later = task.fields.find((other) => FIELD_NAMES.indexOf(other.name) > FIELD_NAMES.indexOf(name));
  const at = later?.start ?? task.content.end;
  return replaced(task, { start: at, end: at }, later ? field + gap : gap + field);
}

/** Notes the day of finishing, where the line is in a plugin's style. */
export function withKeyword(task: TaskLine, keyword: BoxKeyword, today: string): TaskLine {
  if (task.keyword === keyword) return task;
  const box = { start: task.box, end: task.text.indexOf("]", task.box) };
  const notesDays = task.fields.some(({ style }) => style !== "plain");
  const dayIf = (wanted: BoxKeyword): string | null => (notesDays && keyword === wanted ? today : null);
  const marked = replaced(task, box, BOX_KEYWORDS[keyword]);
  return withField(withField(marked, "cancelled", dayIf("CANCELLED")), "completion", dayIf("DONE"));
}

/** Its fields, its last tags and its block ID stay. */
export function withTitle(task: TaskLine, title: string): TaskLine {
  const gap = (start: number): string => (task.text.slice(0, start).endsWith("  ") ? "  " : " ");
  const kept = trimmingsOf(task).map(({ start, end }) => gap(start) + task.text.slice(start, end));
  return replaced(task, task.content, title + kept.join(""));
}

export function withTag(task: TaskLine, name: string, isWanted: boolean): TaskLine {
  const own = task.tags.findLast((tag) => tag.name.toLowerCase() === name.toLowerCase());
  if (!isWanted) return own ? withTag(without(task, own), name, false) : task;
  if (own) return task;
  const at = Math.max(
    task.content.start,
    task.text.slice(0, task.fields[0]?.start ?? task.content.end).trimEnd().length,
  );
  return replaced(task, { start: at, end: at }, at === task.content.start ? `#${name} ` : ` #${name}`);
}

/** A copy without what identifies the one task: its block ID, and the fields that others depend on. */
export function copyOf(task: TaskLine): TaskLine {
  const plain = replaced(task, { start: task.content.end, end: task.text.length }, "");
  return withField(withField(plain, "id", null), "dependsOn", null);
}

/** Puts lines in the place of one, with the file's own line ending. */
export function lineSplice(text: string, line: Line, lines: readonly string[]): Splice {
  const eol = /\r?\n/.exec(text)?.[0] ?? "\n";
  const end = lines.length === 0 ? line.end : line.start + line.text.length;
  return { start: line.start, end, text: lines.join(eol) };
}
