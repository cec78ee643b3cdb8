import * as z from "zod";
import { waitingCaptures } from "../../vault/capture-log.ts";
import { command } from "../command.ts";
import { explain } from "../../base/problem.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import { capturePresentation, kindOf, MAX_ORIGIN_LENGTH, runCapture } from "./request.ts";
import { parseCaptureText } from "../../notes/captures/syntax.ts";

/** Shared by `capture` and `note`. */
export const captureInput = z.object({
  text: z.string().describe("what to capture"),
  task: z.boolean().default(false).describe("capture a task"),
  journal: z.boolean().default(false).describe("capture an entry for today's log"),
  literal: z.boolean().default(false).describe("read no dates or priority in the text"),
  keep: z.array(z.string().max(200)).max(20).optional().describe("words that are to stay text"),
  attach: z.array(z.string().min(1)).max(50).optional().describe("a file to attach; may be repeated"),
  transcribed: z.array(z.string()).max(50).optional().describe("attachments whose words are in the text already"),
  channel: z.string().max(MAX_ORIGIN_LENGTH).optional().describe("where it came from"),
  chatId: z.string().max(MAX_ORIGIN_LENGTH).optional().describe("the conversation that it came from"),
});

export const captureCommands = {
  capture: command({
    summary: "Add a note, a task or a journal entry to the inbox",
    input: captureInput,
    ...capturePresentation,
    run: runCapture,
  }),
  "capture preview": command({
    summary: "Read a capture's tags, dates and project without saving it",
    input: captureInput,
    folderless: true,
    cli: false,
    run: ({ settings: { keywords }, privacy, clock }, { literal, keep, ...input }) =>
      parseCaptureText(input.text, kindOf(input), { keywords, privacy, now: clock(), literal, keep }),
  }),
  "capture completions": command({
    summary: "List the projects and tags that a capture can name, the most used first",
    input: z.object({}),
    cli: false,
    run: async (memex) => (await import("./completions.ts")).listCompletions(memex),
  }),
  todos: command({
    summary: "Make tasks of the to-dos inside a captured note",
    input: z.object({
      id: z.string().trim().min(1).describe("the capture's id"),
      only: z.array(z.coerce.number().int().min(1)).default([]).describe("their numbers; all of them if left out"),
    }),
    writes: true,
    folderless: true,
    cli: { args: ["id", "only"] },
    run: async (memex, { id, only }) => (await import("./to-dos.ts")).captureToDos(memex, id, only),
    show: ({ tasks }) =>
      tasks.map(({ text }) => `Captured: TODO ${text}`).join("\n") || "These to-dos are already tasks.",
    empty: { tasks: [] },
  }),
  "capture waiting": command({
    summary: "Write waiting captures to the inbox, and list those that still cannot be written",
    input: z.object({}),
    folderless: true,
    cli: false,
    async run(memex) {
      const problem = await landCaptures(memex);
      const captures = waitingCaptures(memex.vault).map(({ row }) => ({ id: row.id, time: row.time, text: row.text }));
      return { captures, reason: problem && explain(problem) };
    },
  }),
};
