import * as z from "zod";
import { hidesPrivate, type Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { Problem } from "../../base/problem.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { command } from "../command.ts";
import type { PrivateRow } from "./locks.ts";
import type { SentRow } from "./sent.ts";

const path = z.string().trim().min(1).max(4096);
const target = z.object({
  target: path.describe("an ID, FILE:LINE or FILE"),
  shown: z.string().optional(),
});
const marking = { input: target, writes: true, cli: { args: ["target"], hidden: ["shown"] } } as const;

function assertOwner(job: Job): void {
  if (hidesPrivate(job)) throw new Problem("refused", "Only the owner can see or change what is private.", "");
}

function showPrivate({ items }: { items: PrivateRow[] }): string {
  const rows = items.map(({ file, line, whole, title, reason }) => {
    return `${[whole ? file : `${file}:${line}`, title].filter(Boolean).join("  ")}\n  ${reason}`;
  });
  return rows.join("\n") || "Nothing there is private.";
}

function showSent({ sent, more }: { sent: SentRow[]; more: boolean }): string {
  const rows = sent.flatMap(({ time, to, name, purpose, entries }) => [
    `${inactiveStamp(new Date(time))}  ${to === "mcp" ? "MCP client" : "Remote model"} ${name} (${purpose})`,
    ...entries.map(({ file, line, title }) =>
      line === null ? `  ${file}  (since changed or removed)` : `  ${file}:${line}  ${title}`.trimEnd(),
    ),
  ]);
  if (more) rows.push("Older ones follow; raise --limit to see them.");
  return rows.join("\n") || "Nothing has gone to a remote model or an MCP client.";
}

export const privacyCommands = {
  privacy: command({
    summary: "List what is private, and why",
    input: z.object({ path: path.optional().describe("list only this file or folder") }),
    cli: { args: ["path"] },
    empty: { items: [] },
    async run(memex, input, job) {
      assertOwner(job);
      const under = (await import("./paths.ts")).pathInFolder(memex, input.path ?? ".");
      return { items: await (await import("./locks.ts")).listPrivate(memex, under, createPacer()) };
    },
    show: showPrivate,
  }),
  "privacy set": command({
    summary: "Make an entry, a fact or a file private",
    ...marking,
    async run(memex, input, job) {
      assertOwner(job);
      return (await import("./marking.ts")).setPrivate(memex, input);
    },
    show: ({ message }) => message,
  }),
  "privacy clear": command({
    summary: "Make an entry, a fact or a file public again",
    ...marking,
    async run(memex, input, job) {
      assertOwner(job);
      return (await import("./marking.ts")).clearPrivate(memex, input);
    },
    show: ({ message }) => message,
  }),
  "privacy sent": command({
    summary: "List the entries that went to a remote model or an MCP client, newest first",
    input: z.object({
      path: path.optional().describe("list only this file's entries"),
      limit: z.number().int().min(1).max(100_000).default(20).describe("the most requests to list (20)"),
    }),
    cli: { args: ["path"] },
    empty: { sent: [] },
    async run(memex, input, job) {
      assertOwner(job);
      const only = input.path && (await import("./paths.ts")).pathInFolder(memex, input.path);
      return (await import("./sent.ts")).listSent(memex, input.limit, only);
    },
    show: showSent,
  }),
  "privacy locks": command({
    summary: "Say for each of some rows whether it is private, and why",
    input: z.object({
      refs: z.array(
        z.union([
          z.object({ file: path, line: z.number().int().min(1) }),
          z.object({ id: path }),
          z.object({ action: path }),
        ]),
      ),
    }),
    cli: false,
    async run(memex, { refs }, job) {
      assertOwner(job);
      return { rows: await (await import("./locks.ts")).locksOf(memex, refs) };
    },
  }),
  "capture lock": command({
    summary: "Say whether a capture would be private, and why",
    input: z.object({ text: z.string(), journal: z.boolean(), project: z.string().nullable() }),
    cli: false,
    folderless: true,
    run: async (memex, input) => ({ lock: await (await import("./capture-lock.ts")).captureLock(memex, input) }),
  }),
};
