import * as z from "zod";
import type { Receipt } from "../../vault/action-log.ts";
import { command } from "../command.ts";
import { noticesOf, showDigest, showDistilled, showWithdrawal } from "./report.ts";

const suggestionId = z.string().trim().min(1).describe("a suggestion's id, from `memex digest`");

export const distillCommands = {
  distill: command({
    summary: "Turn the lasting ideas in new daily log entries into notes",
    input: z.object({
      again: z.boolean().default(false).describe("reread the entries that yielded nothing"),
      since: z.iso
        .date("give a day such as 2026-04-13")
        .optional()
        .describe("leave the entries from before this day, as 2026-04-13"),
      limit: z.number().int().min(1).optional().describe("read only this many entries, the newest"),
      entry: z
        .string()
        .max(4096)
        .optional()
        .describe("read only this log, or its entry at FILE:LINE with all under it"),
    }),
    writes: true,
    empty: { notes: [], suggestions: [] },
    async run(memex, { entry, ...options }, job) {
      const only = entry === undefined ? undefined : (await import("./named-entry.ts")).namedEntries(memex, entry);
      const offers = await import("./offers.ts");
      await offers.offerWithdrawal(memex);
      await offers.offerRereading(memex, options.again);
      const result = await (await import("./distill.ts")).distill(memex, { ...options, only }, job);
      if (!memex.dryRun) for (const notice of noticesOf(result, memex.settings)) memex.events.emit("notice", notice);
      await (await import("./digest.ts")).announceDigest(memex);
      return result;
    },
    show: showDistilled,
  }),
  digest: command({
    summary: "Show the day's best suggested notes and merges",
    input: z.object({ all: z.boolean().default(false).describe("show every open one, best first") }),
    empty: { items: [] },
    async run(memex, { all }) {
      const { items, rest } = await (await import("./digest.ts")).readDigest(memex);
      return all ? { items: [...items, ...rest], more: 0 } : { items, more: rest.length };
    },
    show: showDigest,
  }),
  merge: command({
    summary: "Make two notes that state one idea into one, in a step that undo takes back",
    input: z.object({
      what: z.string().trim().min(1).max(4096).describe("an id from `memex digest`, or the file of a distilled note"),
      into: z.string().trim().min(1).max(4096).optional().describe("with a file: the distilled note that takes it in"),
    }),
    writes: true,
    cli: { args: ["what", "into"] },
    run: async (memex, { what, into }): Promise<Receipt & { remarks?: string[] }> =>
      into === undefined
        ? (await import("./answer.ts")).acceptMerge(memex, what)
        : (await import("./merge.ts")).mergeNotes(memex, what, into),
    show: ({ id, files, remarks = [] }) =>
      [`Merged into ${files[0]}. To take it back: memex undo ${id.slice(0, 8)}`, ...remarks].join("\n"),
  }),
  accept: command({
    summary: "Write a suggested note, or make a suggested merge",
    input: z.object({ id: suggestionId, title: z.string().optional().describe("give it this title instead") }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id, title }) => (await import("./answer.ts")).acceptSuggestion(memex, id, title),
    show: ({ files }) => `Written in ${files[0]}.`,
  }),
  dismiss: command({
    summary: "Dismiss a suggested note or merge permanently",
    input: z.object({ id: suggestionId }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id }) => (await import("./answer.ts")).dismissSuggestion(memex, id),
    show: () => "Dismissed. It will not be suggested again.",
  }),
  withdraw: command({
    summary: "List the notes and facts that were made from entries that are now private",
    input: z.object({ apply: z.boolean().default(false).describe("remove them") }),
    writes: true,
    empty: { items: [] },
    run: async (memex, { apply }) => (await import("./withdraw.ts")).withdraw(memex, apply),
    show: showWithdrawal,
  }),
};
