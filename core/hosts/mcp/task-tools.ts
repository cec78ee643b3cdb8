// The tools for tasks. As in tools.ts, each names the fields that it passes on.
import * as z from "zod";
import { runCommand } from "../../app/command-table.ts";
import { Problem } from "../../base/problem.ts";
import { TASK_CHANGES } from "../../features/tasks/edits/edit.ts";
import { proposeEdit } from "../../features/tasks/edits/preview.ts";
import { type CalendarProblem, isCalendarProblem } from "../../notes/calendars/events.ts";
import { onlyPublic } from "../../notes/guarded.ts";
import type { Memex } from "../../notes/memex.ts";
import { surveyFolder } from "../../notes/survey.ts";
import type { Calendar } from "../../notes/tasks/calendar.ts";
import type { TaskRow } from "../../notes/tasks/summary.ts";
import { isCalendarFile } from "../../vault/listing.ts";
import { assertServed, isServed, servedRows, previewReply, type Tool, tool, CONFIRM_INSTRUCTIONS } from "./tool.ts";
import { withoutCredentials } from "./withhold.ts";

const tag = z.string().optional().describe("list only entries with this tag");

function listed<Row extends TaskRow>(
  memex: Memex,
  rows: readonly Row[],
  more: (row: Row) => object = () => ({}),
): Record<string, unknown>[] {
  return servedRows(memex, onlyPublic(rows)).map((row) => {
    const { file, line, title, todo, priority, tags, path, scheduled, deadline } = row;
    return { ...more(row), file, line, title, todo, priority, tags, path, scheduled, deadline };
  });
}

/** Tests a calendar's file, which like a PDF is private when a private entry links to it. A subscription has none. */
async function sharedCalendars(memex: Memex, files: readonly string[]): Promise<(file: string) => boolean> {
  if (!files.some(isCalendarFile)) return () => true;
  const { privacy } = await surveyFolder(memex);
  const isHeld = (file: string): boolean =>
    privacy.claimsOn(file).some((claim) => privacy.holds(claim)) || privacy.marksAbove(file).length > 0;
  return (file) => !isCalendarFile(file) || (isServed(memex, file) && !isHeld(file));
}

async function weekReply(memex: Memex, days: Calendar["days"], problems: readonly CalendarProblem[]): Promise<object> {
  const files = [...problems, ...days.flatMap(({ items }) => items)].map(({ file }) => file);
  const isShared = await sharedCalendars(memex, files);
  return {
    days: days.map(({ date, items }) => ({
      date,
      items: listed(
        memex,
        items.filter(({ event }) => !event),
        ({ when }) => ({ when }),
      ),
      events: onlyPublic(items).flatMap(({ event, file, title, when, span }) =>
        event && isShared(file) ? { title, ...event, when, span } : [],
      ),
    })),
    // Only the name: a reason may have the host of a calendar's address.
    calendarsWithProblems: onlyPublic(problems).flatMap(({ calendar, file }) => (isShared(file) ? calendar : [])),
  };
}

export const taskTools: Record<string, Tool> = {
  agenda: tool({
    description:
      "List the user's tasks by group: overdue, today, next, upcoming, waiting, stuck projects and review. " +
      "With week, also seven days from today with their times and the events of the user's calendars. " +
      "`unevaluated` lists entries whose dates could not be worked out.",
    input: z.object({
      tag,
      days: z.number().int().min(0).optional().describe("how far ahead to look"),
      week: z.boolean().default(false).describe("add the week, day by day"),
    }),
    effect: "reads",
    async run(memex, input, job) {
      const { items, anytime, days, unevaluated, problems } = await runCommand(
        memex,
        "agenda",
        { ...input, tag: input.tag ? [input.tag] : [] },
        job,
      );
      return {
        items: listed(memex, [...items, ...anytime], ({ group, when }) => ({ group, when })),
        unevaluated: listed(memex, unevaluated, ({ expression, reason }) => ({ expression, reason })),
        ...(days && (await weekReply(memex, days, problems.filter(isCalendarProblem)))),
      };
    },
  }),
  tasks: tool({
    description: "List every open task, those that the agenda leaves out included. `path` names its project.",
    input: z.object({ tag }),
    effect: "reads",
    async run(memex, input, job) {
      const { groups } = await runCommand(memex, "tasks", { tag: input.tag ? [input.tag] : [] }, job);
      return {
        tasks: listed(
          memex,
          groups.flatMap(({ tasks }) => tasks),
          ({ someday }) => (someday ? { someday } : {}),
        ),
      };
    },
  }),
  review: tool({
    description:
      "The weekly review: what is held, overdue, waiting, stuck, finished, undated or put off to Someday, what was done and learned, and which ideas came back.",
    input: z.object({}),
    effect: "reads",
    async run(memex, _input, job) {
      const review = await runCommand(memex, "review", {}, job);
      const steps = (["held", "overdue", "waiting", "stuck", "finished", "undated", "someday"] as const).map((name) => [
        name,
        listed(memex, review[name]),
      ]);
      const notes = (hits: typeof review.learned): object[] =>
        servedRows(memex, onlyPublic(hits)).map(({ file, line, title, date }) => ({ file, line, title, date }));
      return {
        since: review.since,
        ...(Object.fromEntries(steps) as object),
        done: listed(memex, review.done, ({ closed }) => ({ closed })),
        learned: notes(review.learned),
        returned: notes(review.returned),
      };
    },
  }),
  change_tasks: tool({
    description: `Preview one change to one task or several. The rows share one token. ${CONFIRM_INSTRUCTIONS}`,
    input: z.object({
      tasks: z.array(z.string().max(4096)).min(1).max(100).describe("each task's FILE:LINE or ID"),
      change: z.enum(TASK_CHANGES),
      to: z
        .string()
        .max(100_000)
        .default("")
        .describe(
          "state: a keyword such as DONE. schedule, deadline: words such as tomorrow 3pm, or none; schedule also takes someday and anytime. rename: the title. " +
            "priority: A, B, C, a number where the file uses them, or none. tag: tags to add, and -tag to remove. note, replace-notes: the text. " +
            "move: a project's name. reorder: up, down, first or last. archive, delete: nothing.",
        ),
    }),
    effect: "reads",
    async run(memex, { tasks, ...edit }, job) {
      const proposed = await proposeEdit(memex, tasks, edit, job);
      // The rows share a token, so the client must see all of them or none.
      if ((await withoutCredentials(memex, proposed.candidates)).length < proposed.candidates.length) {
        const message = "One of these looks like it holds a password or key, so it stays on the user's computer.";
        throw new Problem("credential", message, "The user can change it in Memex.");
      }
      for (const { file } of proposed.candidates) assertServed(memex, file);
      return previewReply(memex, proposed);
    },
  }),
};
