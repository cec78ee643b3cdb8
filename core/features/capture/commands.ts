import * as z from "zod";
import { command } from "../command.ts";
import { explain } from "../../base/problem.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import { waitingCaptures } from "../../notes/capture-log.ts";
import { capturePresentation, kindOf, MAX_ORIGIN_LENGTH, runCapture } from "./request.ts";
import { understand } from "../../notes/captures/syntax.ts";

/** Shared by `capture` and `note`. */
export const captureInput = z.object({
  text: z.string().describe("what to capture"),
  task: z.boolean().default(false).describe("capture a task"),
  journal: z.boolean().default(false).describe("capture an entry for today's log"),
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
    run: ({ settings, privacy, clock }, input) =>
      understand(input.text, kindOf(input), { keywords: settings.keywords, privacy, now: clock() }),
  }),
  "capture waiting": command({
    summary: "Land the captures that are waiting for the inbox, and list those that still are",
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
