import * as z from "zod";
import { counted } from "../../base/wording.ts";
import { problemLines } from "../../vault/listing.ts";
import { command } from "../command.ts";
import { type Finding, type Fix, type Rule, RULES } from "./finding.ts";
import type { Fixed } from "./fix.ts";

const choice = {
  rule: z
    .array(z.enum(Object.keys(RULES) as Rule[]))
    .default([])
    .describe("only this rule; may be repeated"),
  path: z.array(z.string()).default([]).describe("only this file, folder or glob; may be repeated"),
};

function showFix({ file, line, title, before, after }: Fix): string {
  const marked = (mark: string, lines: string): string[] =>
    lines
      ? lines
          .replace(/\n$/, "")
          .split("\n")
          .map((text) => `  ${mark} ${text}`)
      : [];
  return [`${file}:${line}: ${title}`, ...marked("-", before), ...marked("+", after)].join("\n");
}

function tally(findings: readonly Finding[]): string {
  if (findings.length === 0) return "No findings.";
  const count = (test: (finding: Finding) => boolean): number => findings.filter(test).length;
  const byRule = Object.keys(RULES).flatMap((rule) => {
    const found = count((finding) => finding.rule === rule);
    return found > 0 ? [`${found.toLocaleString("en")} ${rule}`] : [];
  });
  const [fixable, daily] = [count((finding) => finding.fixable), count((finding) => finding.daily)];
  const lines = [`${counted(findings.length, "finding")}: ${byRule.join(", ")}.`];
  if (daily > 0) lines.push(`${counted(daily, "is", "are")} in daily logs, which are never rewritten.`);
  if (fixable > 0)
    lines.push(`${counted(fixable, "has", "have")} a fix. Preview with \`memex audit --fix --dry-run\`.`);
  return lines.join("\n");
}

function showAudit({ findings, fixes, problems }: Fixed): string {
  const parts = [
    fixes.map(showFix),
    findings.map(({ file, line, rule, message }) => `${file}:${line}: ${rule}: ${message}`),
    problemLines(problems),
    [...(fixes.length > 0 ? [`Repaired ${counted(fixes.length, "entry", "entries")}.`] : []), tally(findings)],
  ];
  return parts
    .map((lines) => lines.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

export const auditCommands = {
  audit: command({
    summary: "Check every Org file's metadata, IDs and links",
    input: z.object({
      fix: z.boolean().default(false).describe("repair what can be, outside the daily logs"),
      ...choice,
    }),
    writes: true,
    async run(memex, { fix, ...chosen }, job): Promise<Fixed> {
      if (fix) return (await import("./fix.ts")).fixFolder(memex, chosen, job);
      return { ...(await (await import("./audit.ts")).auditFolder(memex, chosen, job)), fixes: [], actions: [] };
    },
    show: showAudit,
    failed: ({ findings }) => findings.some(({ daily }) => !daily),
    empty: { findings: [] },
  }),
  "audit preview": command({
    summary: "Show the lines that the audit's fixes would write",
    input: z.object(choice),
    cli: false,
    run: async (memex, chosen, job) => (await import("./fix.ts")).previewFixes(memex, chosen, job),
  }),
};
