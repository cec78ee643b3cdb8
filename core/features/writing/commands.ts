import * as z from "zod";
import { command } from "../command.ts";
import type { Pins } from "./pins.ts";

const file = z.string().max(4096).describe("the note's path in the memex folder");
const title = z.string().trim().max(300);

function showPins({ pins }: Pins): string {
  return pins.map((pin) => `${pin.title}  (${pin.file})`).join("\n") || "No note is pinned.";
}

const link = { link: z.string().max(4096), from: file };

export const writingCommands = {
  new: command({
    summary: "Create a note, and print its path",
    input: z.object({
      title: title.default("").describe("its title"),
      text: z.string().max(2_000_000).optional().describe("its first text"),
      template: z.string().max(4096).optional().describe("a name from `memex templates`"),
      folder: z.string().max(4096).optional().describe("where it goes, relative to the memex folder"),
    }),
    writes: true,
    cli: { args: ["title"], words: true },
    run: async (memex, input) => (await import("./new-note.ts")).createNote(memex, input),
    show: ({ path }) => path,
  }),
  journal: command({
    summary: "Begin today's journal if need be, and print its path",
    input: z.object({}),
    writes: true,
    run: async (memex) => (await import("./today.ts")).openToday(memex),
    show: ({ path }) => path,
  }),
  templates: command({
    summary: "List the templates for new notes",
    input: z.object({}),
    async run({ vault }) {
      const { listTemplates, templatesFolder } = await import("../../notes/templates.ts");
      return { folder: templatesFolder(vault), templates: await listTemplates(vault) };
    },
    show: ({ folder, templates }) =>
      templates.map(({ name }) => name).join("\n") || `There are none. Put Org or Markdown files in ${folder}/.`,
    empty: { templates: [] },
  }),
  "link missing": command({
    summary: "Tell what note would be created for a link that leads nowhere; null if none can be",
    input: z.object(link),
    cli: false,
    async run(memex, input) {
      const missing = await (await import("./missing-note.ts")).findMissing(memex, input);
      return missing && { file: missing.file, title: missing.title, private: missing.isPrivate };
    },
  }),
  "link create": command({
    summary: "Create the note for a link that leads nowhere",
    input: z.object({ ...link, relink: z.boolean().default(true) }),
    writes: true,
    cli: false,
    run: async (memex, input) => (await import("./missing-note.ts")).createMissing(memex, input),
  }),
  "note title": command({
    summary: "Give a note's title, without reading all of it, and its new name if it was just renamed",
    input: z.object({ file }),
    cli: false,
    run: async (memex, input) => ({
      file: input.file,
      title: (await import("../../notes/note-title.ts")).shownTitle(memex, input.file),
      renamedTo: await (await import("./rename.ts")).newNameOf(memex, input.file),
    }),
  }),
  rename: command({
    summary: "Give a note another title, and change its file's name and every link to it",
    input: z.object({ file, title: title.min(1).describe("the new title") }),
    writes: true,
    cli: { args: ["file", "title"], words: true },
    run: async (memex, input) => (await import("./rename.ts")).renameNote(memex, input.file, input.title),
    show: ({ message }) => message,
  }),
  pins: command({
    summary: "List the pinned notes",
    input: z.object({}),
    run: async (memex) => (await import("./pins.ts")).listPins(memex),
    show: showPins,
    empty: { pins: [] },
  }),
  pin: command({
    summary: "Pin a note to the window's sidebar",
    input: z.object({ file }),
    cli: { args: ["file"] },
    run: async (memex, input) => (await import("./pins.ts")).setPinned(memex, input.file, true),
    show: showPins,
  }),
  unpin: command({
    summary: "Take a note off the sidebar",
    input: z.object({ file }),
    cli: { args: ["file"] },
    run: async (memex, input) => (await import("./pins.ts")).setPinned(memex, input.file, false),
    show: showPins,
  }),
};
