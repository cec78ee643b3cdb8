import * as z from "zod";
import { command } from "../command.ts";
import { showResult } from "./receipt.ts";

export const noFiling = { filed: [], held: [], waiting: [], remarks: [] };

export const compileCommands = {
  compile: command({
    summary: "File everything in the inbox",
    input: z.object({ id: z.string().optional().describe("file only this capture") }),
    writes: true,
    cli: { hidden: ["id"] },
    empty: noFiling,
    async run(memex, { id }, job) {
      const { compileAll, compileOne } = await import("./run.ts");
      return id === undefined ? compileAll(memex, job) : compileOne(memex, job, id);
    },
    show: showResult,
  }),
};
