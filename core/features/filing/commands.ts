import * as z from "zod";
import { command } from "../command.ts";
import { showResult } from "./receipt.ts";

export const noFiling = { filed: [], held: [], waiting: [], remarks: [] };

export const filingCommands = {
  compile: command({
    summary: "File everything in the inbox",
    input: z.object({ id: z.string().optional().describe("file only this capture") }),
    writes: true,
    cli: { hidden: ["id"] },
    empty: noFiling,
    async run(memex, { id }, job) {
      const { fileInbox, fileCapture } = await import("./run.ts");
      return id === undefined ? fileInbox(memex, job) : fileCapture(memex, job, id);
    },
    show: showResult,
  }),
};
