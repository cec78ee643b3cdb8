import * as z from "zod";
import { command } from "../command.ts";
import type { ChangeCandidate } from "../../notes/operations/proposals.ts";

const query = z.string().describe("words that it holds, or FILE:LINE");
const section = z.string().trim().min(1).max(500).describe("the section's title");
const to = z.string().max(100_000);

function marked(mark: string, lines: string): string[] {
  return lines === "" ? [] : lines.split("\n").map((line) => `  ${mark} │ ${line}`.trimEnd());
}

function showCandidate({ token, kind, file, line, place, before, after, warning }: ChangeCandidate): string {
  return [
    [`${file}:${line}`, place, `(${kind})`].filter(Boolean).join("  "),
    ...marked("-", before),
    ...marked("+", after),
    ...(warning ? [`  ${warning}`] : []),
    `  To apply: memex confirm ${token}`,
  ].join("\n");
}

export function showCandidates({ candidates }: { candidates: ChangeCandidate[] }): string {
  if (candidates.length === 0)
    return "Nothing matches closely enough. Find it with `memex search`, and give its FILE:LINE.";
  return [...candidates.map(showCandidate), "Nothing has been changed yet."].join("\n\n");
}

const preview = {
  writes: true,
  cli: { args: ["query"], words: true },
  show: showCandidates,
  empty: { candidates: [] as ChangeCandidate[] },
} as const;

export const changeCommands = {
  forget: command({
    ...preview,
    summary: "Preview removing a fact, an entry, a section or a note",
    input: z.object({ query }),
    run: async (memex, input, job) =>
      (await import("./propose.ts")).proposeStep(memex, input.query, { op: "forget" }, job),
  }),
  edit: command({
    ...preview,
    summary: "Preview rewording a fact, a paragraph or a title",
    input: z.object({ query, to: to.describe("the new words") }),
    run: async (memex, input, job) =>
      (await import("./propose.ts")).proposeStep(memex, input.query, { op: "edit", to: input.to }, job),
  }),
  "section rename": command({
    summary: "Rename a section of the knowledge document",
    input: z.object({ section, to: section.describe("its new title") }),
    writes: true,
    cli: { args: ["section"], words: true },
    run: async (memex, input) => (await import("./sections.ts")).renameSection(memex, input.section, input.to),
    show: ({ message }) => message,
  }),
  "section merge": command({
    summary: "Merge a section into another",
    input: z.object({ section, into: section.describe("the section that stays") }),
    writes: true,
    cli: { args: ["section"], words: true },
    run: async (memex, input) => (await import("./sections.ts")).mergeSections(memex, input.section, input.into),
    show: ({ message }) => message,
  }),
  "capture place": command({
    summary: "Find where a capture is now: its entry, or the first fact that it gave",
    input: z.object({ id: z.string() }),
    cli: false,
    async run(memex, { id }) {
      const [target] = (await (await import("../../notes/targets/resolve.ts")).resolveTarget(memex, { target: id }))();
      return { file: target.source.file, line: (await import("../../notes/targets/target.ts")).lineOf(target) };
    },
  }),
  refile: command({
    ...preview,
    summary: "Preview moving a fact to another section of the knowledge document",
    input: z.object({ query, to: to.describe("the section's title; a new one is created") }),
    run: async (memex, input, job) =>
      (await import("./propose.ts")).proposeStep(memex, input.query, { op: "move", to: input.to }, job),
  }),
};
