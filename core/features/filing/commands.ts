import * as z from "zod";
import { hidesPrivate } from "../../base/job.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import { command } from "../command.ts";
import type { EncryptedCapture } from "./encrypted-journal.ts";
import type { Offer } from "./offers.ts";
import { showResult } from "./receipt.ts";

export const noFiling = { filed: [], held: [], waiting: [], remarks: [] };

function showEncrypted({ captures }: { captures: EncryptedCapture[] }): string {
  if (captures.length === 0) return "No capture waits for an encrypted journal.";
  const each = captures.map(({ id, time, text, path, attachments }) =>
    [`${id.slice(0, 8)}  ${inactiveStamp(new Date(time))}  ${path}`, text.trim(), ...attachments].join("\n"),
  );
  const advice =
    "M-x memex-land-journal adds them in Emacs. If you copy one by hand, run `memex encrypted dismiss ID`.";
  return [...each, advice].join("\n\n");
}

const offerId = z.string().trim().min(1).describe("an id from `memex tidy`");

function showOffers({ offers }: { offers: Offer[] }): string {
  if (offers.length === 0) return "There is nothing to tidy.";
  const each = offers.map(({ id, kind, facts, sections }) => {
    const question = {
      replace: "Does the first replace the second?",
      sort: sections.length > 0 ? `Unsorted. Move to ${sections.join(" or ")}?` : "Unsorted. Where does it belong?",
      section: `Gather these under ${sections[0]}?`,
    }[kind];
    return [`${id}  ${question}`, ...facts.map((fact) => `  - ${fact}`)].join("\n");
  });
  return [...each, "Answer with `memex tidy accept ID [--to SECTION]` or `memex tidy dismiss ID`."].join("\n\n");
}

export const filingCommands = {
  compile: command({
    summary: "File everything in the inbox",
    input: z.object({ id: z.string().optional().describe("file only this capture") }),
    writes: true,
    cli: { hidden: ["id"] },
    empty: noFiling,
    run: async (memex, { id }, job) => (await import("./awaiting.ts")).fileWithAttachments(memex, job, id),
    show: showResult,
  }),
  tidy: command({
    summary: "List what filing was unsure of: unsorted facts, and facts that may replace others",
    input: z.object({}),
    empty: { offers: [] },
    run: async (memex, _, job) => ({
      offers: hidesPrivate(job) ? [] : (await import("./offers.ts")).listOffers(memex),
    }),
    show: showOffers,
  }),
  "tidy accept": command({
    summary: "Replace the older fact, or move the facts to the likeliest section",
    input: z.object({
      id: offerId,
      to: z.string().trim().min(1).max(500).optional().describe("another section's title"),
    }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id, to }) => (await import("./offers.ts")).acceptOffer(memex, id, to),
    show: ({ message }) => message,
  }),
  "tidy dismiss": command({
    summary: "Leave the facts as they are",
    input: z.object({ id: offerId }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id }) => (await import("./offers.ts")).dismissOffer(memex, id),
    show: () => "Dismissed. The facts stay as they are.",
  }),
  encrypted: command({
    summary: "Print the captures that wait for an encrypted journal",
    input: z.object({}),
    empty: { captures: [] },
    async run(memex) {
      await landCaptures(memex);
      return { captures: await (await import("./encrypted-journal.ts")).listEncrypted(memex) };
    },
    show: showEncrypted,
  }),
  "encrypted dismiss": command({
    summary: "Stop keeping a capture for an encrypted journal, once you have added it",
    input: z.object({ id: z.string().trim().min(1).describe("the capture's id") }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id }) => (await import("./encrypted-journal.ts")).dismissEncrypted(memex, id),
    show: () => "Dismissed. The capture log still has its text.",
  }),
  "encrypted step": command({
    summary: "Tell an editor that has the key how to add a capture to a log",
    input: z.object({ id: z.string().min(1), text: z.string() }),
    cli: false,
    run: async (memex, { id, text }) => (await import("./encrypted-journal.ts")).nextLandingStep(memex, id, text),
  }),
};
