import { basename } from "node:path";
import * as z from "zod";
import { command } from "../command.ts";
import type { ModelReport, ModelRow } from "./model-choices.ts";
import type { TrustReport } from "./trust-report.ts";
import { formatBytes } from "../../services/models/sizes.ts";

function cells(row: ModelRow): string[] {
  return [
    `${row.chosen ? "*" : " "} ${basename(row.name)}`,
    row.tier ? `${row.role}, ${row.tier}` : row.role,
    row.installed ? "yes" : "no",
    row.downloadBytes ? formatBytes(row.downloadBytes) : "",
    row.memoryGb ? `${row.memoryGb} GB` : "",
    row.languages ?? "",
    row.licence ?? "",
  ];
}

function table({ models, messages }: ModelReport): string {
  const header = ["  Model (* chosen)", "Role", "Installed", "Download", "Memory", "Languages", "Licence"];
  const lines = [header, ...models.map(cells)];
  const widths = header.map((_, column) => Math.max(...lines.map((line) => line[column]?.length ?? 0)));
  const text = lines.map((line) =>
    line
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return [...text, "", ...messages].join("\n").trimEnd();
}

function showTrust({ summary, skills }: TrustReport): string {
  const lines = skills.map(
    ({ label, right, asked, trusted }) =>
      `  ${label.padEnd(32)}${right} of ${asked}${trusted ? "" : ", so it is not asked"}`,
  );
  return [summary, ...lines].join("\n");
}

export const modelCommands = {
  "model check": command({
    summary: "Check the chat model on labelled examples, which decides what it may do unasked",
    input: z.object({ again: z.boolean().default(false).describe("even if it has been checked") }),
    folderless: true,
    empty: { skills: [] },
    async run(memex, { again }, job) {
      await (await import("../../services/judge/check.ts")).ensureChecked(memex, job, again);
      return (await import("./trust-report.ts")).reportTrust(memex);
    },
    show: showTrust,
  }),
  "model trust": command({
    summary: "Show the result of the chat model's check",
    input: z.object({}),
    folderless: true,
    cli: false,
    run: async (memex) => (await import("./trust-report.ts")).reportTrust(memex),
  }),
  "model list": command({
    summary: "Show the models, and which are installed and chosen",
    input: z.object({}),
    folderless: true,
    empty: { models: [] },
    run: async (memex) => (await import("./model-choices.ts")).listModels(memex.settings),
    show: table,
  }),
  "model pull": command({
    summary: "Download models; with no name, the chosen chat model, embedder and ranker",
    input: z.object({ names: z.array(z.string()).default([]).describe("names from `memex model list`") }),
    folderless: true,
    cli: { args: ["names"] },
    empty: { models: [] },
    run: async (memex, { names }, job) => {
      const report = await (await import("./model-choices.ts")).pullModels(memex.settings, names, job);
      for (const { message, advice } of report.failures)
        memex.events.emit("notice", {
          kind: "not-installed",
          level: "attention",
          title: "Not installed",
          body: message,
          advice,
        });
      return report;
    },
    show: ({ messages }) => messages.join("\n"),
    failed: ({ failures }) => failures.length > 0,
  }),
  "model use": command({
    summary: "Choose a model, and save the choice",
    input: z.object({
      name: z.string().describe("a name from `memex model list`, the path of a GGUF file, or none"),
      role: z
        .enum(["chat", "embedder", "ranker", "speech"])
        .optional()
        .describe("chat, embedder, ranker or speech; by default the model's own, and chat for none"),
    }),
    folderless: true,
    cli: { args: ["name"] },
    empty: { models: [] },
    run: async (memex, { name, role }) => (await import("./model-choices.ts")).useModel(memex.settings, name, role),
    show: ({ messages }) => messages.join("\n"),
  }),
};
