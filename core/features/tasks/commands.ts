import * as z from "zod";
import { command } from "../command.ts";
import {
  showAgenda,
  showOpenTasks,
  showProjects,
  showPromotions,
  showReceipt,
  showReview,
  type ShownAgenda,
} from "./wording.ts";

const target = z.string().trim().min(1).describe("the entry's ID, or FILE:LINE");
const project = z.string().trim().min(1).max(1000).describe("the project's name or ID, or FILE:LINE");
const key = z.string().optional().describe("the `key` of the row that was shown; refuse if the line is another entry");

const filters = {
  tag: z.array(z.string()).default([]).describe("show only entries with this tag; may be repeated"),
  category: z.string().optional().describe("show only entries of this category"),
};

export const taskCommands = {
  promote: command({
    summary: "Make the next task NEXT in each sequential project, and log state changes made elsewhere",
    input: z.object({
      declare: z.boolean().default(false).describe("add NEXT to the #+TODO line of each file that needs it"),
    }),
    writes: true,
    run: async (memex, { declare }, job) => (await import("./promote.ts")).promote(memex, declare, job),
    show: showPromotions,
    failed: ({ problems }) =>
      problems.some(({ code }) => !["keyword", "locked", "encoding", "unreadable"].includes(code)),
    empty: { promoted: [] },
  }),
  state: command({
    summary: "Set a task's keyword, as Emacs would",
    input: z.object({ target, keyword: z.string().trim().min(1).describe("such as DONE"), key }),
    writes: true,
    cli: { args: ["target", "keyword"] },
    run: async (memex, input) =>
      (await import("./state.ts")).editTasks(memex, [input], { change: "state", to: input.keyword }),
    show: showReceipt,
  }),
  agenda: command({
    summary: "Show what is overdue, today, next, upcoming, waiting, stuck or in need of review",
    input: z.object({
      ...filters,
      days: z.number().int().min(0).optional().describe("how many days ahead to look"),
      today: z.boolean().default(false).describe("show today as a day, with its times"),
      week: z.boolean().default(false).describe("show seven days, from today"),
      someday: z.boolean().default(false).describe("show what is put off to Someday"),
      ahead: z.number().int().min(-36_500).max(36_500).default(0).describe("start those so many days from today"),
      ics: z.boolean().default(false).describe("print every date as an iCalendar file"),
    }),
    async run(memex, { tag: tags, today, week, someday, ics, ...rest }, job): Promise<ShownAgenda> {
      const options = { tags, ...rest };
      const agenda = await (await import("../../notes/tasks/agenda.ts")).readAgenda(memex, options);
      if (ics) return { ...agenda, ics: await (await import("./ics.ts")).exportCalendar(memex, options) };
      if (someday) return { ...agenda, onlySomeday: true };
      if (!today && !week) return agenda;
      const { readCalendar } = await import("../../notes/tasks/calendar.ts");
      await (await import("../../services/calendars/refresh.ts")).refreshIfNeglected(memex, job);
      const { days, problems } = await readCalendar(memex, week ? 7 : 1, {
        ...options,
        trustWatcher: true,
        events: true,
      });
      return { ...agenda, days, problems: [...agenda.problems, ...problems] };
    },
    show: showAgenda,
    file: ({ ics }) => ics,
    empty: { items: [], anytime: [] },
  }),
  tasks: command({
    summary: "List every open task, by project or by tag",
    input: z.object({ ...filters, by: z.enum(["project", "tag"]).default("project").describe("project or tag") }),
    run: async (memex, { by, tag: tags, category }) =>
      (await import("../../notes/tasks/open-tasks.ts")).listOpenTasks(memex, by, { tags, category }),
    show: showOpenTasks,
    empty: { groups: [] },
  }),
  review: command({
    summary:
      "Go through what is held, overdue, waiting, stuck and undated, then see what was done and learned this week",
    input: z.object({}),
    run: async (memex, _input, job) => (await import("./review.ts")).readReview(memex, job),
    show: showReview,
  }),
  move: command({
    summary: "Move a task to a project, which is created if the name is new",
    input: z.object({ target, project, key, projectKey: key }),
    writes: true,
    cli: { args: ["target", "project"], words: true, hidden: ["projectKey"] },
    run: async (memex, { project: to, projectKey, ...task }) =>
      (await import("./state.ts")).editTasks(memex, [task], { change: "move", to, projectKey }),
    show: showReceipt,
  }),
  "project list": command({
    summary: "List the open projects",
    input: z.object({}),
    run: async (memex) => ({ projects: await (await import("../../notes/tasks/agenda.ts")).listProjects(memex) }),
    show: showProjects,
    empty: { projects: [] },
  }),
  "project sequential": command({
    summary: "Make a project sequential, so that finishing a task promotes the next",
    input: z.object({ project, off: z.boolean().default(false).describe("make it not sequential"), key }),
    writes: true,
    cli: { args: ["project"], words: true },
    run: async (memex, input) =>
      (await import("./organise.ts")).setSequential(memex, { target: input.project, key: input.key }, !input.off),
    show: showReceipt,
  }),
  "project draft": command({
    summary: "Have the model draft a next action for a stuck project; nothing is written",
    input: z.object({ project, key }),
    cli: { args: ["project"], words: true },
    run: async (memex, input, job) =>
      (await import("./next-action.ts")).draftNextAction(memex, { target: input.project, key: input.key }, job),
    show: ({ project: { title }, text, by }) =>
      `${by} suggests for "${title}":\n  ${text}\nTo accept it, run \`memex project add PROJECT TEXT --drafted\`.`,
  }),
  "project add": command({
    summary: "Add a next action to a project",
    input: z.object({
      project,
      text: z.string().trim().min(1).max(1000).describe("the action"),
      drafted: z.boolean().default(false).describe("the model wrote it, and you accept it"),
      key,
    }),
    writes: true,
    cli: { args: ["project", "text"], words: true },
    run: async (memex, input) =>
      (await import("./organise.ts")).addNextAction(
        memex,
        { target: input.project, key: input.key },
        input.text,
        input.drafted,
      ),
    show: showReceipt,
  }),
};
