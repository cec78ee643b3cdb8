import * as z from "zod";
import { changeCommands } from "../change/commands.ts";
import { command } from "../command.ts";
import { importCommands } from "../change/import-commands.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { HOW_TO_ANSWER } from "../distill/report.ts";
import type { LogPage, LogRow } from "./actions.ts";
import type { PendingItem } from "../../app/joins/pending.ts";

const SHORT_ID = 8;
const SHOWN_WORDS = 5;

function quoted(words: readonly string[]): string[] {
  const lines = words.slice(0, SHOWN_WORDS).map((text) => {
    const line = text.replaceAll(/\s+/g, " ").trim();
    return `    ${line.length > 160 ? `${line.slice(0, 159)}…` : line}`;
  });
  return words.length > SHOWN_WORDS ? [...lines, `    and ${words.length - SHOWN_WORDS} more`] : lines;
}

function showAction({ id, time, label, words, undone }: LogRow): string {
  const when = inactiveStamp(new Date(time)).slice(1, -1);
  return [`${id.slice(0, SHORT_ID)}  ${when}  ${label}${undone ? "  (undone)" : ""}`, ...quoted(words)].join("\n");
}

function showLog({ actions, more }: LogPage): string {
  const older = more ? [`Older actions: memex log --before ${actions.at(-1)?.id.slice(0, SHORT_ID)}`] : [];
  return [...actions.map(showAction), ...older].join("\n") || "Memex has done nothing on this computer yet.";
}

function showPending({ kind, id, file, line, title, reason, quote }: PendingItem): string {
  const head = [kind.padEnd(11), line ? `${file}:${line}` : file, id?.slice(0, SHORT_ID)].filter(Boolean).join("  ");
  return [head, ...quoted([title, quote && `“${quote}”`, reason].flatMap((text) => text || []))].join("\n");
}

export const historyCommands = {
  ...changeCommands,
  ...importCommands,
  log: command({
    summary: "List what Memex did, newest first",
    input: z.object({
      limit: z.number().int().min(1).default(100).describe("how many actions to list"),
      before: z.string().optional().describe("start below the action with this id"),
    }),
    folderless: true,
    run: async (memex, { limit, before }) => (await import("./actions.ts")).logPage(memex, limit, before),
    show: showLog,
    empty: { actions: [] },
  }),
  pending: command({
    summary: "List what is waiting, suggested, held for review or overwritten",
    input: z.object({}),
    folderless: true,
    run: async (memex) => ({ items: await (await import("../../app/joins/pending.ts")).listPending(memex) }),
    show: ({ items }) =>
      [...items.map(showPending), ...(items.some(({ kind }) => kind === "suggestion") ? [HOW_TO_ANSWER] : [])].join(
        "\n",
      ) || "Nothing is waiting.",
    empty: { items: [] },
  }),
  undo: command({
    summary: "Take back an action, keeping later edits",
    input: z.object({
      id: z
        .string()
        .trim()
        .min(1)
        .optional()
        .describe("the id of an action, a capture or a run of distill; the last action if left out"),
    }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id }) => (await import("./undo.ts")).undo(memex, id),
    show: ({ label, files }) => `${label.replace(/^undo: /, "Undone: ")} (${files.join(", ")})`,
  }),
  restore: command({
    summary: "Bring back what an editor's stale save overwrote",
    input: z.object({
      id: z.string().optional().describe("an id from `memex pending`; all of them if left out"),
      dismiss: z.boolean().default(false).describe("stop offering it instead"),
    }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id, dismiss }) => (await import("./restore.ts")).restore(memex, id, dismiss),
    show: ({ id, label, files, words }) =>
      [id ? `Restored in ${files.join(", ")}:` : label, ...quoted(words)].join("\n"),
  }),
};
