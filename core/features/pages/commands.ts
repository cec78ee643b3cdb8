import * as z from "zod";
import { command } from "../command.ts";
import { showPage } from "./show.ts";

const name = z.string().trim().min(1).max(200);
const limit = z.number().int().min(1).max(100_000);

export const pageCommands = {
  page: command({
    summary: "Show the facts, open tasks and dated mentions of a person, place or subject",
    input: z.object({
      name: name.describe("a person, place or subject"),
      limit: limit.default(50).describe("the maximum number of facts, of tasks and of mentions (50)"),
    }),
    cli: { args: ["name"], words: true },
    run: async (memex, input, job) => (await import("./open.ts")).openPage(memex, input.name, input.limit, job),
    show: showPage,
    empty: { notes: [], facts: [], tasks: [], timeline: [] },
  }),
  "page merge": command({
    summary: "Make one page of two names",
    input: z.object({ name: name.describe("the name that gives way"), into: name.describe("the page that takes it") }),
    cli: { args: ["name", "into"] },
    writes: true,
    run: async (memex, input, job) => (await import("./names.ts")).mergeNames(memex, input, job),
    show: ({ message }) => message,
  }),
  "page split": command({
    summary: "Give some of a page's mentions a page of their own",
    input: z.object({
      name: name.describe("the page to split"),
      other: name.describe("a name that was merged into it, a longer name, or a new one"),
      with: z.array(name).default([]).describe("a word that only the new page's mentions have; may be repeated"),
      mention: z.array(z.string().max(4096)).default([]).describe("a mention to move, as FILE:LINE; may be repeated"),
    }),
    cli: { args: ["name", "other"] },
    writes: true,
    run: async (memex, input, job) => (await import("./names.ts")).splitName(memex, input, job),
    show: ({ message }) => message,
  }),
  "page save": command({
    summary: "Save a page as an Org note, with links to its sources",
    input: z.object({
      name: name.describe("a person, place or subject"),
      limit: limit.default(1000).describe("the maximum number of facts, of tasks and of mentions (1000)"),
    }),
    cli: { args: ["name"], words: true },
    writes: true,
    run: async (memex, input, job) => (await import("./save.ts")).savePage(memex, input, job),
    show: ({ message }) => message,
  }),
};
