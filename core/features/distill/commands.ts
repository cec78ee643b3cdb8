import * as z from "zod";
import { command } from "../command.ts";
import { noticesOf, showDistilled, showWithdrawal } from "./report.ts";

const suggestionId = z.string().trim().min(1).describe("a suggestion's id, from `memex pending`");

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
      return result;
    },
    show: showDistilled,
  }),
  accept: command({
    summary: "Write a suggested note",
    input: z.object({ id: suggestionId, title: z.string().optional().describe("give it this title instead") }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id, title }) => (await import("./answer.ts")).acceptSuggestion(memex, id, title),
    show: ({ files }) => `Written in ${files[0]}.`,
  }),
  dismiss: command({
    summary: "Dismiss a suggested note permanently",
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
