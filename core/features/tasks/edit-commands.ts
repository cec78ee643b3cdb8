// The commands that change one task or several.
import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Command, command } from "../command.ts";
import type { TaskEdit } from "./edits/edit.ts";
import type { TaskReceipt } from "./state.ts";
import { showReceipt } from "./wording.ts";

const MAX_TASKS = 1000;

const chosen = z.object({
  tasks: z.array(z.string().trim().min(1)).min(1).max(MAX_TASKS).describe("each task's ID, or FILE:LINE"),
  key: z
    .array(z.string())
    .default([])
    .describe("the `key` of each row that was shown, which finds it if its line has moved"),
});
const withValue = chosen.extend({ to: z.string().max(100_000) });
const place = z.string().trim().min(1).max(1000);
const presentation = { writes: true, cli: { args: ["tasks"] }, show: showReceipt } as const;
const WHEN = "such as tomorrow 3pm, fri, +2w or every Monday; none removes it";

async function run(memex: Memex, { tasks, key }: z.output<typeof chosen>, edit: TaskEdit): Promise<TaskReceipt> {
  if (key.length > 0 && key.length !== tasks.length) {
    throw new Problem("usage", "The keys do not match the tasks.", "Give --key once for each task, or not at all.");
  }
  const targets = tasks.map((target, at) => ({ target, key: key[at], follow: true }));
  return (await import("./state.ts")).editTasks(memex, targets, edit);
}

function setting(change: TaskEdit["change"], summary: string, to: string): Command<typeof withValue, TaskReceipt> {
  const input = chosen.extend({ to: withValue.shape.to.describe(to) });
  return { ...presentation, summary, input, run: (memex, given) => run(memex, given, { change, to: given.to }) };
}

function valueless(change: TaskEdit["change"], summary: string): Command<typeof chosen, TaskReceipt> {
  return { ...presentation, summary, input: chosen, run: (memex, given) => run(memex, given, { change, to: "" }) };
}

export const editCommands = {
  "task add": command({
    summary: "Add a task straight to a project or a day, without the inbox",
    input: z.object({
      text: z.string().trim().min(1).max(100_000).describe("the task, with any dates, #tags and +project"),
      project: place.optional().describe("the project's name or ID, or FILE:LINE"),
      after: place.optional().describe("the task that it follows, by ID or FILE:LINE"),
      key: z.string().optional(),
      on: z.string().max(200).optional().describe("a day such as fri, or someday"),
      state: z.string().max(100).optional().describe("its keyword, if the file has that one"),
      tag: z.array(z.string().max(100)).max(30).default([]).describe("a tag; may be repeated"),
    }),
    writes: true,
    cli: { args: ["text"], words: true, hidden: ["key"] },
    run: async (memex, input) => (await import("./add.ts")).addTask(memex, input),
    show: (added) => showReceipt(added),
  }),
  "task state": setting("state", "Set the keyword of tasks", "such as DONE; finished is each file's own word for that"),
  "task schedule": setting("schedule", "Schedule tasks, or move an appointment", `${WHEN}; or someday, or anytime`),
  "task deadline": setting("deadline", "Set the deadline of tasks", WHEN),
  "task rename": setting("rename", "Give a task a new title", "the title"),
  "task priority": setting(
    "priority",
    "Set the priority of tasks",
    "A, B, C, a number where the file uses them, or none",
  ),
  "task tag": setting("tag", "Add or remove tags of tasks", "tags to add, and with - before them to remove"),
  "task note": command({
    ...presentation,
    summary: "Add a note to tasks",
    input: chosen.extend({
      to: withValue.shape.to.describe("the note"),
      replace: z.boolean().default(false).describe("put it in place of the task's notes"),
    }),
    run: (memex, input) => run(memex, input, { change: input.replace ? "replace-notes" : "note", to: input.to }),
  }),
  "task move": command({
    ...presentation,
    summary: "Move tasks to a project, which is created if the name is new",
    input: chosen.extend({
      to: place.describe("the project's name or ID, or FILE:LINE"),
      projectKey: z.string().optional(),
    }),
    cli: { args: ["tasks"], hidden: ["projectKey"] },
    run: (memex, input) => run(memex, input, { change: "move", to: input.to, projectKey: input.projectKey }),
  }),
  "task reorder": setting("reorder", "Move tasks among the steps of their project", "up, down, first or last"),
  "task place": command({
    ...presentation,
    summary: "Put tasks just before or after another task, in whatever project that is",
    input: chosen.extend({
      before: place.optional().describe("the task that they go before, by ID or FILE:LINE"),
      after: place.optional().describe("the task that they go after"),
      besideKey: z.string().optional(),
    }),
    cli: { args: ["tasks"], hidden: ["besideKey"] },
    run(memex, input) {
      const { before, after, besideKey } = input;
      const to = before ?? after;
      if (!to || (before && after)) throw new Problem("usage", "The place is not clear.", "Give --before or --after.");
      return run(memex, input, { change: before ? "before" : "after", to, projectKey: besideKey });
    },
  }),
  "task order": valueless("order", "Show tasks in the order given, ahead of the others of their day or list"),
  "task archive": valueless("archive", "Move tasks or projects to their file's archive, as Emacs would"),
  "task delete": valueless("delete", "Delete tasks, with all that is under them"),
  "task read": command({
    summary: "Read a task's title, own tags and notes as the file has them, to edit them",
    input: z.object({ target: z.string(), key: z.string().optional() }),
    cli: false,
    async run(memex, input) {
      const { isCheckboxRef, readCheckbox } = await import("../../notes/tasks/markdown.ts");
      if (isCheckboxRef(input)) return readCheckbox(memex, input);
      const { source, headline } = (
        await (await import("../../notes/tasks/locate.ts")).locate(memex, { ...input, follow: true })
      )();
      const lines = (await import("./edits/wording.ts")).noteLines(source.doc, headline);
      return { title: headline.title, tags: [...headline.tags], notes: lines.map(({ text }) => text).join("\n") };
    },
  }),
  "task preview": command({
    summary: "Read the dates and project of a new task, without adding it",
    input: z.object({ text: z.string().max(100_000), on: z.string().max(200).optional() }),
    cli: false,
    run: async (memex, input) => (await import("./add.ts")).readNewTask(memex, input),
  }),
  "task date": command({
    summary: "Show the date that a phrase would give a task, without changing it",
    input: z.object({ to: z.string().max(200), from: z.string().nullable() }),
    cli: false,
    async run({ clock }, { to, from }) {
      const old = (await import("../../formats/org/timestamp.ts")).parseTimestamp(from ?? "");
      const list = (await import("./edits/someday.ts")).undatedList(to);
      const date = list ? null : (await import("./edits/dates.ts")).newDate(to, old, clock());
      return { stamp: null, ...date, list };
    },
  }),
};
