import * as z from "zod";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import { command } from "../command.ts";
import type { EncryptedCapture } from "./encrypted-journal.ts";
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
