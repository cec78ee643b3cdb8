import * as z from "zod";
import { command } from "../command.ts";

export const speechCommands = {
  transcribe: command({
    summary: "Print the words of a recording, or add to an entry the words of its recordings",
    input: z.object({
      target: z.string().trim().min(1).max(4096).describe("an audio file; or an entry's ID, or FILE:LINE"),
      language: z
        .string()
        .toLowerCase()
        .regex(/^[a-z]{2,3}$/, "Use a code such as en, de or cs")
        .optional()
        .describe("the code of the language that is spoken; by default it is detected"),
      shown: z.string().optional(),
    }),
    writes: true,
    folderless: true,
    cli: { args: ["target"], hidden: ["shown"] },
    run: async (memex, input, job) => (await import("./transcribe.ts")).transcribe(memex, input, job),
    show: ({ text, message }) => [text, message].filter(Boolean).join("\n"),
  }),
};
