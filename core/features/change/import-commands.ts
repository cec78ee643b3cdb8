import * as z from "zod";
import { showCandidates } from "./commands.ts";
import { command } from "../command.ts";

export const importCommands = {
  import: command({
    summary: "Preview adding a Markdown file's sections to the knowledge document",
    input: z.object({ path: z.string().min(1).describe("a Markdown file with ## sections") }),
    writes: true,
    cli: { args: ["path"] },
    run: async (memex, { path }) => (await import("./import.ts")).proposeImport(memex, path),
    show: (output) =>
      output.candidates.length > 0 ? showCandidates(output) : "That file holds nothing that your notes do not have.",
    empty: { candidates: [] },
  }),
};
