// What was ticked in Markdown notes lately, for the weekly review.
import { isMarkdownFile } from "../../formats/links/find.ts";
import { fieldOf, mayHaveDatedTasks } from "../../formats/markdown/tasks.ts";
import { DAY } from "../../formats/civil/days.ts";
import { Digests } from "../digests.ts";
import type { Memex } from "../memex.ts";
import { surveyFolder } from "../survey.ts";
import { checkboxRows, checkboxTasks, timestampOf } from "./markdown.ts";
import { scopeOf } from "./scope.ts";
import type { TaskRow } from "./summary.ts";

interface Checked {
  row: TaskRow;
  /** The day on which it was done, in milliseconds. */
  at: number;
}

/** A task that repeats comes once, with its last day. */
function checkedIn(memex: Memex, file: string, since: number): Checked[] {
  const source = memex.vault.read(file);
  const tasks = (mayHaveDatedTasks(source.text) ? checkboxTasks(source) : []).flatMap((task) => {
    const at = (task.keyword === "DONE" && timestampOf(fieldOf(task, "completion"))?.date.getTime()) || 0;
    return at >= since && at <= memex.clock().getTime() + DAY ? { task, at } : [];
  });
  if (tasks.length === 0) return [];
  const rowOf = checkboxRows(memex, source);
  tasks.sort((a, b) => a.at - b.at);
  return [...new Map(tasks.map(({ task, at }) => [task.title, { row: rowOf(task), at }])).values()];
}

/** Only a task that notes the day on which it was done can be among them. */
export async function checkedSince(memex: Memex, since: number): Promise<Checked[]> {
  const { files } = await memex.vault.list();
  const saved = files.filter(
    ({ file, modified }) => modified >= since && isMarkdownFile(file) && scopeOf(memex).shows(file),
  );
  const byFile = await new Digests(memex, null, (file) => checkedIn(memex, file, since)).all(saved);
  const found = [...byFile.values()].flat();
  if (found.length === 0) return [];
  const { privacy } = await surveyFolder(memex);
  return found.map(({ row, at }) => ({ row: { ...row, private: privacy.reasonAt(row.file) !== null }, at }));
}
