import * as z from "zod";
import { captureInput } from "../capture/commands.ts";
import { captureCli, captureFrom } from "../capture/request.ts";
import { command } from "../command.ts";
import { Problem } from "../../base/problem.ts";
import { showResult } from "./receipt.ts";

const empty = { filed: [], held: [], waiting: [], remarks: [] };

export const compileCommands = {
  note: command({
    summary: "Capture a note and file it now",
    input: captureInput,
    writes: true,
    folderless: true,
    cli: captureCli,
    empty,
    async run(memex, input, job) {
      const { id, reason } = await captureFrom(memex, input);
      if (!memex.vault.exists()) {
        const cure = "Your text is safe, and lands in the inbox once that is put right.";
        throw new Problem("no-folder", reason ?? `The memex folder ${memex.vault.dir} does not exist.`, cure);
      }
      return (await import("./run.ts")).compileOne(memex, job, id);
    },
    show: showResult,
  }),
  compile: command({
    summary: "File everything in the inbox",
    input: z.object({ id: z.string().optional().describe("file only this capture") }),
    writes: true,
    cli: { hidden: ["id"] },
    empty,
    async run(memex, { id }, job) {
      const { compileAll, compileOne } = await import("./run.ts");
      return id === undefined ? compileAll(memex, job) : compileOne(memex, job, id);
    },
    show: showResult,
  }),
};
