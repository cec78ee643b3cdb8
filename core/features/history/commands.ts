import * as z from "zod";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { command } from "../command.ts";
import type { LogPage, LogRow } from "./actions.ts";

export const SHORT_ID = 8;
const SHOWN_WORDS = 5;

export function quotedLines(words: readonly string[]): string[] {
  const lines = words.slice(0, SHOWN_WORDS).map((text) => {
    const line = text.replaceAll(/\s+/g, " ").trim();
    return `    ${line.length > 160 ? `${line.slice(0, 159)}…` : line}`;
  });
  return words.length > SHOWN_WORDS ? [...lines, `    and ${words.length - SHOWN_WORDS} more`] : lines;
}

function showAction({ id, time, label, words, undone }: LogRow): string {
  const when = inactiveStamp(new Date(time)).slice(1, -1);
  return [`${id.slice(0, SHORT_ID)}  ${when}  ${label}${undone ? "  (undone)" : ""}`, ...quotedLines(words)].join("\n");
}

function showLog({ actions, more }: LogPage): string {
  const older = more ? [`Older actions: memex log --before ${actions.at(-1)?.id.slice(0, SHORT_ID)}`] : [];
  return [...actions.map(showAction), ...older].join("\n") || "Memex has done nothing on this computer yet.";
}

export const historyCommands = {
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
  restore: command({
    summary: "Restore what an editor overwrote by saving an outdated buffer",
    input: z.object({
      id: z.string().optional().describe("an id from `memex pending`; all of them if left out"),
      dismiss: z.boolean().default(false).describe("stop offering it instead"),
    }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, { id, dismiss }) => (await import("./restore.ts")).restore(memex, id, dismiss),
    show: ({ id, label, files, words }) =>
      [id ? `Restored in ${files.join(", ")}:` : label, ...quotedLines(words)].join("\n"),
  }),
};
