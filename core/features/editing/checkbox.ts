import { Problem } from "../../base/problem.ts";
import { itemText } from "../../formats/markdown/item-text.ts";
import { markdownLines } from "../../formats/markdown/lines.ts";
import { lineSplice } from "../../formats/markdown/task-edits.ts";
import { linesWithKeyword } from "../../formats/markdown/task-repeat.ts";
import { fieldOf, isDated, readTaskLine } from "../../formats/markdown/tasks.ts";
import { linesOutside, rawBlocks } from "../../formats/org/blocks.ts";
import { headlineAt } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { type Line, linesIn } from "../../formats/org/lines.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { boxAt, tickBox } from "../../formats/splices/checkboxes.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { readable } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { readPart } from "../../notes/parts.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";

/** A checkbox as it was shown in a part: its line from the box on, and which of the lines that read so it is. Those in code count. */
export interface Checkbox {
  readonly file: string;
  readonly line?: number | undefined;
  readonly text: string;
  readonly nth: number;
}

/** A vault's boxes also stand in quotes and callouts, and hold other signs, such as `/` for a task under way. */
function markAt(file: string, text: string, line: Line): number | null {
  if (isOrgFile(file)) return boxAt(text, line.start);
  return /^\[[^[\]]\](?:\s|$)/.test(itemText(line.text) ?? "") ? line.start + line.text.indexOf("[") + 1 : null;
}

/** A task with a date is finished as the agenda would finish it, so that one which repeats comes again. */
function markdownTick({ clock }: Memex, text: string, line: Line, at: number, checked: boolean): Splice {
  const task = readTaskLine(line.text);
  if (!task || !(isDated(task) || fieldOf(task, "repeat")))
    return { start: at, end: at + 1, text: checked ? "x" : " " };
  return lineSplice(text, line, linesWithKeyword(task, checked ? "DONE" : "TODO", isoDay(clock())));
}

export async function toggleCheckbox(memex: Memex, { file, line, text, nth }: Checkbox): Promise<Receipt> {
  const action = await memex.writer.apply(() => {
    const { source, start, end } = readPart(memex, file, line);
    const own = [...linesIn(source.text, start, end)];
    const prose = isOrgFile(file)
      ? linesOutside(own, rawBlocks(own))
      : markdownLines(source.text).filter((one) => one.role === "text" && one.start >= start && one.start < end);
    const found = own.filter((one) => itemText(one.text) === text)[nth];
    const isProse = prose.some((one) => one.start === found?.start);
    const at = found && isProse ? markAt(file, source.text, found) : null;
    if (!found || at === null)
      throw new Problem("moved", "That item has changed since it was shown.", "Reload it and try again.");
    const checked = !/x/i.test(source.text.charAt(at));
    const doc = isOrgFile(file) ? memex.vault.org(file).doc : null;
    const splices = doc
      ? tickBox(doc, headlineAt(doc, at), found.start, checked)
      : [markdownTick(memex, source.text, found, at, checked)];
    const words = [readable(text.replace(/^.*?\[.\]\s*/, ""))];
    return {
      kind: "edit",
      label: `edit: ${checked ? "tick" : "untick"} an item`,
      changes: [changeOf(source, splices)],
      words,
      summary: checked ? "Ticked" : "Unticked",
    };
  });
  if (action) return receiptOf(action);
  throw new Problem("unchanged", "This checkbox is set by the checkboxes under it.", "Tick those instead.");
}
