// The tools that other assistants get. Each names the fields that it passes on, so that no field added to a command
// later leaves by accident.
import * as z from "zod";
import { runCommand } from "../../app/command-table.ts";
import { Problem } from "../../base/problem.ts";
import { onlyPublic } from "../../notes/guarded.ts";
import { NEIGHBOUR_TITLES } from "../../services/search/neighbour-titles.ts";
import { itemsOf, PAGE_PARTS, type PageItem } from "../../services/search/page.ts";
import { taskTools } from "./task-tools.ts";
import { assertServed, isServed, servedRows, previewReply, type Tool, tool, CONFIRM_INSTRUCTIONS } from "./tool.ts";
import { withoutCredentials } from "./withhold.ts";

/** Hits to replace those that hold a credential, as a short list would show that one matched. */
const SPARE_HITS = 50;
const query = z.string().describe("words that the fact, entry, section or note holds, or FILE:LINE from a search hit");

export const tools: Record<string, Tool> = {
  capture: tool({
    description:
      "Add a note, a task or a journal entry to the user's inbox. #tag sets a tag; " +
      'In a task, or after "remind me", dates in plain words (tomorrow 3pm, by Friday, every Monday), due:, on: and +project work. ' +
      "Tell the user any remarks, and offer the todos found in a note as tasks.",
    input: z.object({
      text: z.string().describe("what to capture, in the user's own words"),
      task: z.boolean().default(false).describe("capture a task"),
      journal: z.boolean().default(false).describe("capture an entry for today's log"),
      literal: z.boolean().default(false).describe("read no dates or priority in the text"),
      channel: z.string().max(200).default("mcp").describe("where it came from"),
      chatId: z.string().max(200).optional().describe("the conversation that it came from"),
    }),
    effect: "adds",
    async run(memex, input, job) {
      const { id, waiting, scheduled, deadline, repeats, remarks, todos } = await runCommand(
        memex,
        "capture",
        input,
        job,
      );
      return { id, waiting, scheduled, deadline, repeats, remarks, todos };
    },
  }),
  create_note: tool({
    description: "Write a note of its own, with a title. For a single fact or a task, use capture.",
    input: z.object({
      title: z.string().trim().min(1).max(300).describe("the note's title"),
      text: z.string().describe("its text"),
    }),
    effect: "adds",
    // A number in the file's name would tell that a private note has that name.
    run: async (memex, input, job) => ({ id: (await runCommand(memex, "new", input, job)).id }),
  }),
  search: tool({
    description: "Find the user's notes, facts, tasks, log entries, pictures and PDFs by words and meaning.",
    input: z.object({
      query: z
        .string()
        .describe(
          'words, "a phrase", tag:NAME, todo:STATE, in:PLACE, after:DAY, before:DAY, or a period such as last week',
        ),
      limit: z.number().int().min(1).max(100).default(10).describe("the maximum number of hits"),
      keyword: z.boolean().default(false).describe("search by words only"),
    }),
    effect: "reads",
    async run(memex, input, job) {
      const {
        hits,
        problems,
        page: named,
      } = await runCommand(memex, "search", { ...input, limit: input.limit + SPARE_HITS }, job);
      const allowed = await withoutCredentials(memex, servedRows(memex, onlyPublic(hits)));
      return {
        ...(problems[0] && { incomplete: problems[0].reason }),
        ...(named && allowed.length > 0 && { page: named }),
        hits: allowed
          .slice(0, input.limit)
          .map(({ file, line, id, title, snippet, path, date, todo, replaced, page, remark, holder }) => ({
            file,
            line,
            id,
            title,
            snippet,
            path,
            date,
            todo,
            ...(replaced && { replaced }),
            ...(page && { page }),
            ...(remark && { remark }),
            ...(holder && { holder }),
          })),
      };
    },
  }),
  read: tool({
    description:
      "Read one entry with all under it, or a whole file. Give a search hit's file and line, a file alone, or an id.",
    input: z.object({
      file: z.string().max(4096).optional().describe("a path relative to the notes folder"),
      line: z.number().int().min(1).optional().describe("a line of the entry"),
      id: z.string().max(300).optional().describe("an entry's ID, in place of a file and line"),
    }),
    effect: "reads",
    async run(memex, input, job) {
      const { file, line, title, text, truncated } = await runCommand(memex, "read", input, job);
      assertServed(memex, file);
      return { file, line, title, text, truncated };
    },
  }),
  ask: tool({
    description:
      "Find the dated passages of the user's notes that answer a question, and quote a short answer if one is sure. If `covered` is false, the answer may still be in the citations, or elsewhere in the notes.",
    input: z.object({
      question: z.string().describe("the question, in any language"),
      previous: z.string().optional().describe("the question before, if this one follows it up"),
      passages: z.boolean().optional().describe("return the passages at once, with no short answer, to read yourself"),
    }),
    effect: "reads",
    async run(memex, input, job) {
      const { covered, answer, citations } = await runCommand(memex, "ask", input, job);
      const shown = servedRows(memex, citations);
      const isWithheld = citations.some((citation) => citation.role !== "closest" && !shown.includes(citation));
      return {
        covered: covered && !isWithheld,
        answer: isWithheld ? "There is no short answer from the notes in the memex folder." : answer,
        citations: shown.map(({ file, line, quote, date, page, role, path, lead, text, marks, todo, replaced }) => ({
          file,
          line,
          quote,
          date,
          ...(page && { page }),
          role,
          path,
          // The quote is only the part that the file has in one piece.
          text: [lead, todo ? `${todo} ${text}` : text].filter(Boolean).join("\n"),
          answering: marks.map((range) => text.slice(...range)),
          ...(replaced && { replaced }),
        })),
      };
    },
  }),
  links: tool({
    description:
      "List the notes that one links to and that link to it, those that mention it with no link, and related ones.",
    input: z.object({ target: z.string().max(4096).describe("an ID, FILE or FILE:LINE") }),
    effect: "reads",
    async run(memex, input, job) {
      const around = await runCommand(memex, "links", input, job);
      if ((await withoutCredentials(memex, [around.note])).length === 0)
        throw new Problem("credential", "That entry looks like it holds a password or key.", "Name another note.");
      assertServed(memex, around.note.file);
      return Object.fromEntries(
        NEIGHBOUR_TITLES.map(([name]) => [
          name,
          servedRows(memex, onlyPublic(around[name])).map(({ file, line, id, title }) => ({ file, line, id, title })),
        ]),
      );
    },
  }),
  page: tool({
    description:
      "Gather what the user's notes say of a person, place or subject: current facts, open tasks, and dated quotes, newest first.",
    input: z.object({
      name: z.string().max(200).describe("a person, place or subject, as the notes spell it"),
      limit: z.number().int().min(1).max(100).default(20).describe("the most facts, tasks and mentions to give"),
    }),
    effect: "reads",
    async run(memex, input, job) {
      const page = await runCommand(memex, "page", input, job);
      const rowsOf = (items: readonly PageItem[]): Record<string, unknown>[] =>
        servedRows(memex, onlyPublic(items)).map(({ file, line, id, date, todo, path, lead, text }) => ({
          file,
          line,
          id,
          date,
          todo,
          path,
          text: [lead, text].filter(Boolean).join("\n"),
        }));
      // Its other names come from all of its quotes.
      const isWhole = itemsOf(page).every(({ file }) => isServed(memex, file));
      return {
        name: isWhole ? page.name : input.name,
        aliases: isWhole ? page.aliases : [],
        related: isWhole ? page.related : [],
        ...Object.fromEntries(PAGE_PARTS.map(([part]) => [part, rowsOf(page[part])])),
        more: page.more,
      };
    },
  }),
  ...taskTools,
  forget: tool({
    description: `Preview removing a fact, an entry, a section or a note. ${CONFIRM_INSTRUCTIONS}`,
    input: z.object({ query }),
    effect: "reads",
    run: async (memex, input, job) => previewReply(memex, await runCommand(memex, "forget", input, job)),
  }),
  edit: tool({
    description: `Preview rewording a fact, a paragraph or a title. ${CONFIRM_INSTRUCTIONS}`,
    input: z.object({ query, to: z.string().describe("the new words, in full") }),
    effect: "reads",
    run: async (memex, input, job) => previewReply(memex, await runCommand(memex, "edit", input, job)),
  }),
  confirm: tool({
    description:
      "Apply one change that forget, edit or change_tasks showed, once the user has agreed. It is refused if those lines have changed.",
    input: z.object({ token: z.string().describe("the candidate's token") }),
    effect: "changes",
    async run(memex, input, job) {
      const { id, label, files } = await runCommand(memex, "confirm", input, job);
      return { id, label, files };
    },
  }),
};
