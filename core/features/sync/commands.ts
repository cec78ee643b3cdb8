import * as z from "zod";
import { command } from "../command.ts";
import type { AfterReceiving } from "./exchange.ts";
import type { SyncReport } from "./status.ts";
import type { SyncOutcome } from "./sync.ts";

const STATES: Record<SyncReport["state"], string> = {
  local: "This memex is kept on this computer only.",
  synced: "In sync.",
  syncing: "Syncing.",
  offline: "Offline.",
  paused: "Sync is paused.",
};

function showStatus({ state, reason, lastSuccess, remote, conflictCopies }: SyncReport): string {
  const lines = [
    [STATES[state], reason].filter(Boolean).join(" "),
    remote && `Remote: ${remote.url}`,
    lastSuccess && state !== "synced" && `Last synced: ${new Date(lastSuccess).toLocaleString()}`,
    conflictCopies.length > 0 && `Conflict copies to review:\n${conflictCopies.map((file) => `  ${file}`).join("\n")}`,
  ];
  return lines.filter(Boolean).join("\n");
}

function showSync(outcome: SyncOutcome): string {
  const { received, flagged } = outcome;
  const names = received.length > 5 ? `${received.length} files` : received.join(", ");
  return [
    showStatus(outcome),
    ...(received.length > 0 ? [`Received changes to ${names}.`] : []),
    ...flagged.map((file) => `Both versions were kept in ${file}. Look for the tags :conflict: and :review:.`),
  ].join("\n");
}

const url = z.string().trim().min(1).describe("a git URL, or the path of a bare repository");

// oxlint-disable-next-line typescript/explicit-function-return-type -- The table takes its types from these rows.
export const syncCommands = (afterReceiving: AfterReceiving) => ({
  sync: command({
    summary: "Commit your edits, merge what other devices have pushed, and push",
    input: z.object({
      accept: z.boolean().default(false).describe("proceed despite a mass deletion, or unrelated or rewritten history"),
    }),
    writes: true,
    folderless: true,
    run: async (memex, { accept }, job) => (await import("./sync.ts")).sync(memex, { accept, afterReceiving }, job),
    show: showSync,
    failed: ({ state }) => state !== "synced" && state !== "local",
    empty: { state: "paused", reason: "The sync did not finish." },
  }),
  "remote status": command({
    summary: "Show the state of sync, without using the network",
    input: z.object({}),
    folderless: true,
    run: async (memex) => (await import("./status.ts")).syncReport(memex),
    show: showStatus,
  }),
  "remote add": command({
    summary: "Choose the git remote that gets every note, private ones included",
    input: z.object({ url }),
    cli: { args: ["url"] },
    run: async (memex, input) => (await import("./remote.ts")).addRemote(memex, input.url),
    show: ({ remote }) => `This memex now syncs with ${remote?.url}. Run \`memex sync\` to send it there.`,
  }),
  "remote remove": command({
    summary: "Stop syncing with the remote; notes and history stay",
    input: z.object({}),
    run: async (memex) => (await import("./remote.ts")).removeRemote(memex),
    show: showStatus,
  }),
  "remote test": command({
    summary: "Test the connection to a remote, by default the current one",
    input: z.object({ url: url.optional() }),
    folderless: true,
    cli: { args: ["url"] },
    run: async (memex, input, job) => (await import("./remote.ts")).testRemote(memex, input.url ?? null, job),
    show: ({ reason, empty }) => reason ?? `The remote answers${empty ? ", and is empty" : ""}.`,
    failed: ({ ok }) => !ok,
  }),
  clone: command({
    summary: "Bring an existing memex from its remote onto this computer",
    input: z.object({ url }),
    folderless: true,
    cli: { args: ["url"] },
    run: async (memex, input, job) => (await import("./clone.ts")).cloneMemex(memex, input.url, job),
    show: ({ dir }) =>
      `Your memex is in ${dir}. If another computer already files your notes, set MEMEX_AUTO=off here.`,
  }),
});
