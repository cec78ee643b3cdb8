// Only the window has an editor. At the command line, `edit` and the user's own editor do this.
import * as z from "zod";
import { command } from "../command.ts";

const part = { file: z.string().max(4096), line: z.number().int().min(1).optional() };
const id = z.string().regex(/^\w{1,64}$/);
const text = z.string().max(4_000_000);

export const editingCommands = {
  "editor open": command({
    summary: "Start to edit the fact or entry at a line, or a whole file",
    input: z.object({ ...part, inUse: z.array(id).default([]) }),
    cli: false,
    run: async (memex, { file, line, inUse }) => (await import("./editing.ts")).openPart(memex, file, line, inUse),
  }),
  "editor resume": command({
    summary: "Resume a draft",
    input: z.object({ id }),
    cli: false,
    run: async (memex, input) => (await import("./editing.ts")).resumeDraft(memex, input.id),
  }),
  "editor keep": command({
    summary: "Keep what has been typed, without saving it to the note",
    input: z.object({ id, file: part.file, title: z.string(), text }),
    cli: false,
    folderless: true,
    run: async (memex, { id: draft, ...typed }) => (await import("./drafts.ts")).writeDraftText(memex, draft, typed),
  }),
  "editor drafts": command({
    summary: "List the drafts that were never saved",
    input: z.object({}),
    cli: false,
    folderless: true,
    run: async (memex) =>
      (await import("./drafts.ts"))
        .listDrafts(memex)
        .flatMap((draft) => (draft.typed ? { id: draft.id, file: draft.typed.file, title: draft.typed.title } : [])),
  }),
  "editor attach": command({
    summary: "Store a file that was pasted into a draft, and give the link to it",
    input: z.object({ id, name: z.string().max(1000), bytes: z.instanceof(Uint8Array) }),
    cli: false,
    writes: true,
    run: async (memex, input) => (await import("./pasted-file.ts")).storePasted(memex, input),
  }),
  "editor discard": command({
    summary: "Discard a draft",
    input: z.object({ id }),
    cli: false,
    folderless: true,
    run: async (memex, input) => (await import("./drafts.ts")).dropDraft(memex, input.id),
  }),
  "editor save": command({
    summary: "Save a draft into its note",
    input: z.object({
      id,
      text: text.optional(),
      on: z.enum(["pause", "request", "close"]).default("close"),
      over: z.string().optional(),
      keep: z.enum(["mine", "theirs", "both"]).default("mine"),
    }),
    cli: false,
    writes: true,
    run: async (memex, input) => (await import("./saving.ts")).saveDraft(memex, input),
  }),
  tick: command({
    summary: "Tick a checkbox, or untick it",
    input: z.object({ ...part, text: z.string(), nth: z.number().int().min(0) }),
    cli: false,
    writes: true,
    run: async (memex, input) => (await import("./checkbox.ts")).toggleCheckbox(memex, input),
  }),
};
