import * as z from "zod";
import { showInit } from "./wording.ts";
import { command } from "../../features/command.ts";

export const folderCommands = {
  init: command({
    summary: "Create what is missing in the memex folder, its repository included",
    input: z.object({ adopt: z.boolean().default(false).describe("agree to automation in an existing folder") }),
    writes: true,
    folderless: true,
    run: async (memex, { adopt }, job) => (await import("./init.ts")).initFolder(memex, adopt, job),
    show: showInit,
  }),
  "init preview": command({
    summary: "Propose settings for an existing folder and show what automation would touch, writing nothing",
    input: z.object({}),
    cli: false,
    run: async (memex, _input, job) => (await import("./preview.ts")).previewAdoption(memex, job),
  }),
};
