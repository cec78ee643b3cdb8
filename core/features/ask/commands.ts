import { z } from "zod";
import { command } from "../command.ts";
import { showAnswer } from "./show.ts";

export const askCommands = {
  ask: command({
    summary: "Answer a question from the notes, with quotes",
    input: z.object({
      question: z.string().describe("what to ask"),
      previous: z.string().optional().describe("the question before, if this one follows it up"),
    }),
    cli: { args: ["question"], words: true, queries: "question" },
    run: async (memex, { question, previous }, job) => (await import("./ask.ts")).ask(memex, question, job, previous),
    show: showAnswer,
    empty: { covered: false, answer: "", citations: [] },
  }),
};
