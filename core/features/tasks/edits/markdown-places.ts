// Moves tasks that are checkboxes in Markdown to the side of another, in their own note or in any other.
import { posix } from "node:path";
import { groupBy } from "../../../base/group-by.ts";
import { Problem } from "../../../base/problem.ts";
import { linksIn } from "../../../formats/links/find.ts";
import { type MarkdownLine, markdownLines } from "../../../formats/markdown/lines.ts";
import { asSiblingOf, itemLines } from "../../../formats/markdown/list-items.ts";
import { BLOCK_ID } from "../../../formats/markdown/vault-syntax.ts";
import type { Span } from "../../../formats/org/document.ts";
import { changeOf, combineChanges, type FileChange } from "../../../formats/splices/plan.ts";
import { applySplices } from "../../../formats/splices/splice.ts";
import type { Context } from "../../../notes/operations/context.ts";
import type { CheckboxTask } from "../../../notes/tasks/markdown.ts";
import type { Source } from "../../../vault/source.ts";

interface Item extends Span {
  readonly source: Source;
  readonly lines: readonly MarkdownLine[];
}

/** In the order of their notes, and without those that another of them holds. */
function itemsOf(tasks: readonly CheckboxTask[]): Item[] {
  return [...groupBy(tasks, ({ source }) => source)].flatMap(([source, own]) => {
    const all = markdownLines(source.text);
    const items: Item[] = [];
    for (const { line } of own.toSorted((a, b) => a.line.start - b.line.start)) {
      if (line.start < (items.at(-1)?.end ?? 0)) continue;
      const lines = itemLines(all, line.number);
      items.push({ source, lines, start: line.start, end: lines.at(-1)!.end });
    }
    return items;
  });
}

/** Whether something leads to the item, or from it, by way of the note that it is in. */
function dependsOnItsNote({ source: { file, text }, lines, start, end }: Item, to: string): boolean {
  const staysInFolder = posix.dirname(file) === posix.dirname(to);
  const breaks = linksIn(text, file).some(({ start: at, syntax, target, written, inert }) => {
    if (inert || at < start || at >= end) return false;
    const isRelative = syntax === "wiki" ? target.startsWith(".") : !/^[a-z][\w+.-]*:/i.test(target);
    return !written || target.startsWith("#") || (isRelative && !staysInFolder);
  });
  return breaks || lines.some((line) => BLOCK_ID.test(line.text) || /\[\^|\]\[/.test(line.text));
}

function assertMayLeave({ memex, survey }: Context, item: Item, to: string): void {
  const { file, text } = item.source;
  if (memex.privacy.hasPrivateTag(text) || survey.privacy.privateLines(file).length > 0) {
    const message = `${file} is private, and a Markdown task cannot take that with it to another note.`;
    throw new Problem("unsafe-edit", message, "Cut and paste it, if it may leave.");
  }
  if (dependsOnItsNote(item, to)) {
    const message = `That task has a block ID, a footnote or a link that works only in ${file}.`;
    throw new Problem("unsafe-edit", message, "Move it within its note, or cut and paste it.");
  }
}

/** No changes, if they are there already. */
export function besideCheckbox(
  context: Context,
  tasks: readonly CheckboxTask[],
  anchor: CheckboxTask,
  side: "before" | "after",
): FileChange[] {
  const [items, { source, line }] = [itemsOf(tasks), anchor];
  const isHere = (item: Item): boolean => item.source.file === source.file;
  if (items.some((item) => isHere(item) && item.start <= line.start && line.start < item.end))
    throw new Problem("into-itself", "A task cannot be put beside itself, or under itself.", "Choose another task.");
  for (const item of items) if (!isHere(item)) assertMayLeave(context, item, source.file);
  const eol = /\r?\n/.exec(source.text)?.[0] ?? "\n";
  const moved = items.flatMap(({ lines }) =>
    asSiblingOf(
      line.text,
      lines.map(({ text }) => text),
    ),
  );
  const at = side === "before" ? line.start : itemsOf([anchor])[0]!.end;
  const isUnended = side === "after" && source.text[at - 1] !== "\n";
  // The last line of the file may be leaving, and then needs no ending.
  const lead = isUnended && !items.some((item) => isHere(item) && item.end === at) ? eol : "";
  const changes = combineChanges([
    changeOf(source, [{ start: at, end: at, text: lead + moved.join(eol) + (isUnended ? "" : eol) }]),
    ...items.map((item) => changeOf(item.source, [{ start: item.start, end: item.end, text: "" }])),
  ]);
  return changes.length === 1 && applySplices(source.text, changes[0]!.splices) === source.text ? [] : changes;
}
