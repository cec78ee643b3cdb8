import * as z from "zod";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { command } from "../command.ts";
import type { Comparison } from "./compare.ts";
import type { Deleted } from "./deletions.ts";
import type { Version } from "./history.ts";

const noteFile = z.string().max(4096).describe("the note's path in the memex folder");
const version = z
  .string()
  .regex(/^[\da-f]{4,64}$/i)
  .describe("an ID from `memex history`");

function when(time: string): string {
  return inactiveStamp(new Date(time)).slice(1, -1);
}

function showVersion({ id, time, label }: Version): string {
  return `${id}  ${when(time)}  ${label}`;
}

function showChanges(comparison: Comparison): string {
  const signed = (sign: string, lines: string): string[] =>
    lines === ""
      ? []
      : lines
          .replace(/\n$/, "")
          .split("\n")
          .map((line) => `${sign} ${line}`.trimEnd());
  const hunks = comparison.changes.map(({ line, removed, added }) =>
    [`@ line ${line}`, ...signed("-", removed), ...signed("+", added)].join("\n"),
  );
  return [showVersion(comparison), ...(hunks.length > 0 ? hunks : ["No line differs."])].join("\n\n");
}

function showDeleted({ id, kind, title, path, time }: Deleted): string {
  return `${when(time)}  ${[...path, title].join(" › ")}  (${kind})\n    ${id}`;
}

export const versionCommands = {
  history: command({
    summary: "List a note's versions in git, newest first",
    input: z.object({
      file: noteFile,
      limit: z.number().int().min(1).max(100_000).default(50).describe("the maximum number of versions (50)"),
    }),
    cli: { args: ["file"] },
    run: async (memex, input, job) => (await import("./history.ts")).listVersions(memex, input, job),
    show: ({ versions, more }) =>
      [...versions.map(showVersion), ...(more ? ["Raise --limit for older ones."] : [])].join("\n") ||
      "No version of it has been committed yet.",
    empty: { versions: [] },
  }),
  "history show": command({
    summary: "Show what one version changed",
    input: z.object({
      file: noteFile,
      version,
      now: z.boolean().default(false).describe("show what restoring it would change instead"),
    }),
    cli: { args: ["file", "version"] },
    run: async (memex, input, job) => (await import("./compare.ts")).compareVersion(memex, input, job),
    show: showChanges,
  }),
  "history restore": command({
    summary: "Make an earlier version of a note the present one",
    input: z.object({ file: noteFile, version }),
    writes: true,
    cli: { args: ["file", "version"] },
    run: async (memex, input, job) =>
      (await import("./restore-version.ts")).restoreVersion(memex, input.file, input.version, job),
    show: ({ message }) => message,
  }),
  deleted: command({
    summary: "Find deleted notes, entries and facts in git's history, newest first",
    input: z.object({
      query: z.string().max(500).default("").describe("words that it held"),
      limit: z.number().int().min(1).max(100_000).default(50).describe("the maximum number of items (50)"),
    }),
    cli: { args: ["query"], words: true },
    run: async (memex, input, job) => (await import("./deleted.ts")).listDeleted(memex, input, job),
    show: ({ items, more }) =>
      items.length === 0
        ? "Nothing deleted was found."
        : [
            ...items.map(showDeleted),
            `${more ? "Raise --limit for older ones. " : ""}To bring one back: memex undelete ID`,
          ].join("\n"),
    empty: { items: [] },
  }),
  undelete: command({
    summary: "Bring back a deleted note, entry or fact",
    input: z.object({ id: z.string().max(4200).describe("an ID from `memex deleted`") }),
    writes: true,
    cli: { args: ["id"] },
    run: async (memex, input, job) => (await import("./undelete.ts")).undelete(memex, input.id, job),
    show: ({ message }) => message,
  }),
};
