// Checkboxes with dates, as Obsidian's Tasks and Dataview plugins write them.
import type { Span } from "../org/document.ts";
import type { Line } from "../org/lines.ts";
import { parseTimestamp } from "../org/timestamp.ts";
import { shownLines } from "./comments.ts";
import { headingText, markdownLines } from "./lines.ts";
import { blankCode, inlineTags } from "./prose.ts";
import { BLOCK_ID } from "./vault-syntax.ts";

/** Each field by its Dataview key, with its signs; the first is the one to write. Tasks writes them in this order. */
export const TASK_FIELDS = {
  id: ["🆔"],
  dependsOn: ["⛔"],
  priority: ["🔺", "⏫", "🔼", "🔽", "⏬"],
  repeat: ["🔁"],
  onCompletion: ["🏁"],
  created: ["➕"],
  start: ["🛫"],
  scheduled: ["⏳", "⌛"],
  due: ["📅", "📆", "🗓"],
  cancelled: ["❌"],
  completion: ["✅"],
} as const;

export type FieldName = keyof typeof TASK_FIELDS;

export const FIELD_NAMES = Object.keys(TASK_FIELDS) as FieldName[];
export const PLANNED_FIELDS = ["due", "scheduled", "start"] as const;
/** In the order of their signs. */
export const PRIORITY_WORDS = ["highest", "high", "medium", "low", "lowest"];

/** The keywords that stand for what is in the box. Tasks takes any other character for an open task. */
export const BOX_KEYWORDS = { TODO: " ", DOING: "/", DONE: "x", CANCELLED: "-" } as const;
export type BoxKeyword = keyof typeof BOX_KEYWORDS;

export type FieldStyle = "emoji" | "dataview" | "plain";

/** Offsets are in the task's line. */
export interface TaskField extends Span {
  readonly name: FieldName;
  readonly style: FieldStyle;
  readonly value: string;
  readonly valueStart: number;
}

export interface TaskLine {
  readonly text: string;
  /** The offset of the character in the box. */
  readonly box: number;
  /** What follows the box, up to any block ID. */
  readonly content: Span;
  readonly keyword: BoxKeyword;
  readonly fields: readonly TaskField[];
  readonly tags: readonly (Span & { name: string })[];
}

export interface MarkdownTask extends TaskLine {
  readonly line: Line & { readonly number: number };
  /** The headings above it, outermost first. */
  readonly path: readonly string[];
}

const ITEM = /^([ \t>]{0,200}(?:[-*+]|\d{1,9}[.)])[ \t\u00A0]{1,4}\[)([^[\]])\][ \t\u00A0]+/u;
const DATE = String.raw`\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?![\d-]))?`;
const OTHER_VALUES: Partial<Record<FieldName, string>> = {
  id: String.raw`[\w-]{1,100}`,
  dependsOn: String.raw`[\w,-]{1,500}`,
  repeat: String.raw`[a-z][a-z\d, ]{0,200}[a-z\d]`,
  onCompletion: "keep|delete",
  priority: PRIORITY_WORDS.join("|"),
};

/** The first group that matched is the value. A date may be a link to its daily note. */
const FORMS = FIELD_NAMES.flatMap((name) => {
  const other = OTHER_VALUES[name];
  const value = other ? `(${other})` : String.raw`(?:\[\[(${DATE})\]\]|(${DATE}))`;
  const signs = `(?:${TASK_FIELDS[name].join("|")})\uFE0F?`;
  const forms: Partial<Record<FieldStyle, string>> = {
    emoji: name === "priority" ? `(${signs})` : `${signs}\\s{0,9}${value}`,
    dataview: String.raw`[[(] {0,9}${name}::\s{0,9}${value} {0,9}[\])]`,
    ...((name === "due" || name === "scheduled") && { plain: String.raw`(?<!\S)${name}::? ?${value}` }),
  };
  return Object.entries(forms).map(([style, form]) => ({
    name,
    style: style as FieldStyle,
    pattern: new RegExp(form, "diu"),
  }));
});

function fieldsIn(text: string): TaskField[] {
  const found = FORMS.flatMap(({ name, style, pattern }): TaskField[] => {
    const match = pattern.exec(text);
    if (!match) return [];
    const group = match[1] === undefined ? 2 : 1;
    const [value = "", valueStart = 0] = [match[group], match.indices?.[group]?.[0]];
    if (!OTHER_VALUES[name] && !dateStamp(value)) return [];
    return [{ name, style, value, valueStart, start: match.index, end: match.index + match[0].length }];
  }).sort((a, b) => a.start - b.start);
  return found.filter(({ start }, at) => start >= (found[at - 1]?.end ?? 0));
}

/** A field's date as an Org timestamp with no day name; null if there is no such day. */
export function dateStamp(value: string): string | null {
  const stamp = `<${value.replace(/t/i, " ")}>`;
  return parseTimestamp(stamp) && stamp;
}

/** Null unless the line is a list item with a checkbox. */
export function readTaskLine(text: string): TaskLine | null {
  const [opening, before = "", mark = ""] = ITEM.exec(text) ?? [];
  if (!opening) return null;
  const keyword = (Object.keys(BOX_KEYWORDS) as BoxKeyword[]).find((each) => BOX_KEYWORDS[each] === mark.toLowerCase());
  const end = text.slice(0, BLOCK_ID.exec(text)?.index).trimEnd().length;
  return {
    text,
    box: before.length,
    content: { start: opening.length, end: Math.max(opening.length, end) },
    keyword: keyword ?? "TODO",
    fields: fieldsIn(blankCode(text)),
    tags: inlineTags(text),
  };
}

export function fieldOf({ fields }: TaskLine, name: FieldName): TaskField | undefined {
  return fields.find((field) => field.name === name);
}

export function isFinished({ keyword }: TaskLine): boolean {
  return keyword === "DONE" || keyword === "CANCELLED";
}

export function isDated(task: TaskLine): boolean {
  return PLANNED_FIELDS.some((name) => fieldOf(task, name));
}

/** The date that the task is planned for. A start only says when work may begin, so it counts where there is no other. */
export function scheduledField(task: TaskLine): TaskField | undefined {
  return fieldOf(task, "scheduled") ?? (fieldOf(task, "due") ? undefined : fieldOf(task, "start"));
}

/** The fields, and the tags that follow the last of the task's words, in order. A tag inside a sentence is one of its words. */
export function trimmingsOf({ text, content, fields, tags }: TaskLine): Span[] {
  const spans: Span[] = [...fields];
  let end = content.end;
  for (const span of [...fields, ...tags].sort((a, b) => b.start - a.start)) {
    if (!/^[\s,]*$/.test(text.slice(span.end, end))) break;
    if (!("style" in span)) spans.push(span);
    end = span.start;
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** Its words, with their markup. */
export function taskTitle(task: TaskLine): string {
  const { text, content } = task;
  const spans = [...trimmingsOf(task), { start: content.end, end: content.end }];
  const parts = spans.map(({ start }, at) => text.slice(spans[at - 1]?.end ?? content.start, start).trim());
  return parts.filter((part) => !/^,?$/.test(part)).join(" ");
}

/** As Org has them: A is above the usual, and C below. */
export function priorityLetter(task: TaskLine): string | null {
  const value = fieldOf(task, "priority")?.value.toLowerCase().replace("\uFE0F", "");
  const rank = PRIORITY_WORDS.findIndex((word, at) => word === value || TASK_FIELDS.priority[at] === value);
  return "AABCC"[rank] ?? null;
}

/** A quick test, which most files fail. */
export function mayHaveDatedTasks(text: string): boolean {
  return /^[\uFEFF \t>]{0,200}(?:[-*+]|\d{1,9}[.)])[ \t\u00A0]{1,4}\[.\][ \t\u00A0].*\d{4}-\d\d-\d\d/mu.test(text);
}

/** Every checkbox outside code and comments, with a date or without. */
export function markdownTasks(text: string): MarkdownTask[] {
  const tasks: MarkdownTask[] = [];
  let open: { level: number; title: string }[] = [];
  const lines = markdownLines(text);
  for (const shown of shownLines(lines)) {
    const line = lines[shown.number - 1]!;
    if (shown.level > 0)
      open = [...open.filter(({ level }) => level < shown.level), { ...shown, title: headingText(shown) }];
    const task = line.role === "text" && ITEM.test(shown.text) && readTaskLine(line.text);
    if (task) tasks.push({ ...task, line, path: open.map(({ title }) => title) });
  }
  return tasks;
}
