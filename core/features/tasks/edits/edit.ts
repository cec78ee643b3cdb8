import type { Edit } from "../../../notes/operations/draft.ts";

export const TASK_CHANGES = [
  "state",
  "schedule",
  "deadline",
  "rename",
  "priority",
  "tag",
  "note",
  "replace-notes",
  "move",
  "reorder",
  "archive",
  "delete",
] as const;

/** One change to one task or several. `to` is as the user typed it. */
export interface TaskEdit {
  /** `before` and `after` put the tasks beside the one that `to` names. `order` puts them in order on the agenda. */
  readonly change: (typeof TASK_CHANGES)[number] | "before" | "after" | "order";
  readonly to: string;
  /** The `key` of the row that `to` names. */
  readonly projectKey?: string | undefined;
}

/** With no changes, the tasks are as asked already. */
export interface Edited extends Edit {
  /** What follows the tasks' name in a sentence: "is now DONE". */
  readonly result: string;
  /** The commit's subject, with `%` for the tasks' name. */
  readonly label: string;
}
