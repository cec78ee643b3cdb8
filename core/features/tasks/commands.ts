import * as z from "zod";
import { command } from "../command.ts";
import { showAgenda, showProjects, showPromotions, showReceipt } from "./wording.ts";

const target = z.string().trim().min(1).describe("the entry's ID, or FILE:LINE");
const project = z.string().trim().min(1).max(1000).describe("the project's name or ID, or FILE:LINE");
const key = z.string().optional().describe("the `key` of the row that was shown; refuse if the line is another entry");

export const taskCommands = {
  promote: command({
    summary: "Make the next task NEXT in each sequential project, and log state changes made elsewhere",
    input: z.object({}),
    writes: true,
    async run(memex, _input, job) {
      const { resting: _resting, ...upkeep } = await (
        await import("./upkeep.ts")
      ).tendTasks(memex, { silent: true, job });
      return upkeep;
    },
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
    run: async (memex, input) => (await import("./state.ts")).setState(memex, input, input.keyword),
    show: showReceipt,
  }),
  agenda: command({
    summary: "Show what is overdue, today, next, upcoming, waiting, stuck or in need of review",
    input: z.object({
      tag: z.array(z.string()).default([]).describe("show only entries with this tag; may be repeated"),
      days: z.number().int().min(0).optional().describe("how many days ahead to look"),
    }),
    run: async (memex, { tag, days }) =>
      (await import("../../notes/tasks/agenda.ts")).readAgenda(memex, { tags: tag, days }),
    show: showAgenda,
    empty: { items: [], anytime: [] },
  }),
  move: command({
    summary: "Move a task to a project, which is created if the name is new",
    input: z.object({ target, project, key, projectKey: key }),
    writes: true,
    cli: { args: ["target", "project"], words: true, hidden: ["projectKey"] },
    run: async (memex, input) =>
      (await import("./organise.ts")).moveTask(memex, input, { target: input.project, key: input.projectKey }),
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
