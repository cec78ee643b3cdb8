import { z } from "zod";
import { command } from "../command.ts";

export const outlineCommands = {
  outline: command({
    summary: "Print each Org file's outline as one line of JSON",
    input: z.object({ files: z.array(z.string()).min(1).describe("Org files") }),
    folderless: true,
    cli: { args: ["files"] },
    run: async (memex, { files }) => (await import("./outlines.ts")).outlines(memex, files),
    lines: (rows) => rows,
    failed: (rows) => rows.some((row) => "error" in row),
  }),
};
