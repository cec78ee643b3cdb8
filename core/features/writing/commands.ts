import * as z from "zod";
import { command } from "../command.ts";
import type { Pins } from "./pins.ts";

const file = z.string().max(4096).describe("the note's path in the memex folder");
const title = z.string().trim().max(300);

function showPins({ pins }: Pins): string {
  return pins.map((pin) => `${pin.title}  (${pin.file})`).join("\n") || "No note is pinned.";
}

export const writingCommands = {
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
