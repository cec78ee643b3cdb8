import { z } from "zod";
import { command } from "../command.ts";
import { showAnswer, showPassages } from "./show.ts";

export const askCommands = {
  ask: command({
    summary: "Answer a question with dated passages from the notes",
    input: z.object({
      question: z.string().describe("what to ask"),
      previous: z.string().optional().describe("the question before, if this one follows it up"),
      passages: z.boolean().optional().describe("give the closest passages at once, with no short answer"),
    }),
    cli: { args: ["question"], words: true, queries: "question" },
    run: async (memex, input, job) => (await import("./ask.ts")).ask(memex, input, job),
    show: showAnswer,
    showFound: showPassages,
    empty: { covered: false, answer: "", citations: [] },
  }),
};
