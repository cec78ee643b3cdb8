import * as z from "zod";
import { command } from "../command.ts";

const MARKS = { ok: "ok     ", note: "note   ", problem: "PROBLEM" };

export const doctorCommands = {
  doctor: command({
    summary: "Check the folder, git, the system and the models, and say how to fix what is wrong",
    input: z.object({ models: z.boolean().default(false).describe("check only the models") }),
    folderless: true,
    empty: { checks: [] },
    run: async (memex, { models }, job) => (await import("./doctor.ts")).runChecks(memex, job, models),
    show: ({ version, checks, log }) =>
      [
        version,
        ...checks.map(({ name, state, detail }) => `${MARKS[state]}  ${name.padEnd(10)} ${detail}`),
        `The log, which holds no note text, is ${log}.`,
      ].join("\n"),
    failed: ({ checks }) => checks.some(({ state }) => state === "problem"),
  }),
};
