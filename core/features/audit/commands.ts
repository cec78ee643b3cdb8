import * as z from "zod";
import { groupBy } from "../../base/group-by.ts";
import { counted } from "../../base/wording.ts";
import { problemLines } from "../../vault/listing.ts";
import { command } from "../command.ts";
import { type Finding, type Fix, type Rule, RULES } from "./finding.ts";
import type { Fixed } from "./fix.ts";

/** More findings about metadata than this are counted and not listed, as they would bury what is broken. */
const MAX_UNFOLDED = 20;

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

/** Such as "3 broken-link, 1 encoding". */
function byRule(findings: readonly Finding[]): string {
  const groups = groupBy(findings, ({ rule }) => rule);
  return Array.from(groups, ([rule, { length }]) => `${length.toLocaleString("en")} ${rule}`).join(", ");
}

function showAudit({ findings, fixes, problems, all }: Fixed & { all: boolean }): string {
  const [broken, lacking] = [findings.filter((one) => one.broken), findings.filter((one) => !one.broken)];
  const isFolded = !all && lacking.length > MAX_UNFOLDED;
  const lineOf = ({ file, line, rule, message }: Finding): string => `${file}:${line}: ${rule}: ${message}`;
  const [fixable, daily] = [findings.filter((one) => one.fixable).length, findings.filter((one) => one.daily).length];
  const parts = [
    fixes.map(showFix),
    broken.map(lineOf),
    isFolded ? [] : lacking.map(lineOf),
    problemLines(problems),
    [
      fixes.length > 0 && `Repaired ${counted(fixes.length, "entry", "entries")}.`,
      findings.length === 0 && "No findings.",
      broken.length > 0 && `${counted(broken.length, "thing is", "things are")} broken: ${byRule(broken)}.`,
      broken.length === 0 && lacking.length > 0 && "Nothing is broken.",
      lacking.length > 0 &&
        `${counted(lacking.length, "finding is", "findings are")} only about Memex's metadata: ${byRule(lacking)}.`,
      isFolded && "List those too with `memex audit --all`.",
      daily > 0 && `${counted(daily, "is", "are")} in daily logs, which are never rewritten.`,
      fixable > 0 && `${counted(fixable, "has", "have")} a fix. Preview with \`memex audit --fix --dry-run\`.`,
    ].filter(Boolean),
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
      all: z.boolean().default(false).describe("list every finding about metadata, however many"),
      ...choice,
    }),
    writes: true,
    async run(memex, { fix, all: asked, ...chosen }, job): Promise<Fixed & { all: boolean }> {
      const all = asked || chosen.rule.length > 0;
      if (fix) return { ...(await (await import("./fix.ts")).fixFolder(memex, chosen, job)), all };
      return { ...(await (await import("./audit.ts")).auditFolder(memex, chosen, job)), fixes: [], actions: [], all };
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
