import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { command } from "../command.ts";
import type { DropResult, DropStatus } from "./drop.ts";

function showFolder({ folder, computer, here, files }: DropStatus): string {
  return here
    ? `This computer captures what is saved into ${folder}/.`
    : `${computer} captures what is saved into ${folder}/, which holds ${counted(files, "file")}. To do it here instead: memex drop --here`;
}

function showDrop({ folders, captured, waiting }: DropResult): string {
  const lines = [
    ...captured.map(({ file, repeated }) => (repeated ? `Captured before, so removed: ${file}` : `Captured: ${file}`)),
    ...waiting.map(({ reason }) => `Left in the folder: ${reason}`),
    ...folders.map(showFolder),
  ];
  return lines.join("\n") || "There is no drop folder. `memex drop --here` makes one.";
}

export const dropCommands = {
  drop: command({
    summary: "Capture the files that are in the drop folder",
    input: z.object({
      here: z.boolean().default(false).describe("make the drop folder, or take it over from another computer"),
      folder: z.string().trim().min(1).max(200).optional().describe("with --here, its name (drop)"),
    }),
    writes: true,
    async run(memex, { here, folder }, job): Promise<DropResult> {
      if (folder !== undefined && !here) throw new Problem("usage", "--folder names a new drop folder.", "Add --here.");
      const made = here ? await (await import("./setup.ts")).takeHere(memex, folder) : null;
      if (made && memex.dryRun)
        return { folders: [{ folder: made.folder, computer: made.name, here, files: 0 }], captured: [], waiting: [] };
      return (await import("./drop.ts")).emptyDropFolders(memex, job);
    },
    show: showDrop,
    empty: { folders: [], captured: [], waiting: [] },
  }),
  "drop status": command({
    summary: "List the drop folders, and the computer that empties each",
    input: z.object({}),
    cli: false,
    run: async (memex) => ({ folders: (await import("./drop.ts")).dropStatus(memex) }),
  }),
};
