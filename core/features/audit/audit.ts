import type { Job } from "../../base/job.ts";
import { explain } from "../../base/problem.ts";
import { inJournal, looksLikeLog } from "../../formats/journal/journal.ts";
import { isMarksFile } from "../../formats/org/privacy-marks.ts";
import type { Memex } from "../../notes/memex.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { pathFilter } from "../../vault/globs.ts";
import { findViolations } from "./entry-rules.ts";
import { type AuditFilter, BROKEN, type Finding, includesRule } from "./finding.ts";
import { type ReferenceFault, References, titleOf } from "./references.ts";

export interface Audit {
  /** What is broken comes first, by rule. Then the file saved last does; within a file, by line. */
  findings: Finding[];
  /** Files that could not be read, or not fixed. */
  problems: FileProblem[];
}

export async function auditFolder(memex: Memex, choice: AuditFilter, job: Job): Promise<Audit> {
  const { vault, settings } = memex;
  const [findings, problems]: [Finding[], FileProblem[]] = [[], []];
  const references = new References(vault);
  const [logs, isChosen] = [new Set<string>(), pathFilter(settings.dir, choice.path)];
  const saved = new Map<string, string>();
  const add = (fault: ReferenceFault, fixable: boolean): void => {
    const { file, line, rule, title, message } = fault;
    if (!isChosen(file) || !includesRule(choice, rule)) return;
    const daily = logs.has(file);
    const modified = saved.get(file) ?? "";
    const broken = BROKEN.includes(rule);
    findings.push({ file, line, rule, title, message, broken, fixable: fixable && !daily, daily, modified });
  };
  const wanted = ({ file, modified }: { file: string; modified: number }): boolean =>
    !isMarksFile(file) && Boolean(saved.set(file, new Date(modified).toISOString()));
  for await (const { file, doc, unwritable } of vault.orgFiles(wanted, problems)) {
    job.signal.throwIfAborted();
    job.progress({ label: "Auditing", done: saved.size, unit: "items" });
    const isOwn = [settings.layout.inbox, settings.layout.gtd, settings.layout.knowledge].includes(file);
    if (inJournal(settings.layout, file) || (!isOwn && looksLikeLog(file, doc))) logs.add(file);
    references.add(file, doc, !unwritable);
    const breaches = unwritable
      ? [
          {
            headline: null,
            rule: "encoding",
            message: explain(unwritable).replace(file, "It"),
            fixable: false,
          } as const,
        ]
      : findViolations(settings, file, doc);
    const rows = breaches.map(({ headline, ...breach }) => ({
      ...breach,
      line: headline?.line ?? 1,
      title: titleOf(file, doc, headline),
    }));
    // The copy keeps no slice of the file's text alive.
    for (const row of structuredClone(rows)) add({ ...row, file }, row.fixable);
  }
  for (const fault of await references.faults()) add(fault, false);
  const order = (one: string, other: string): number => Number(one > other) - Number(one < other);
  const rank = ({ rule, broken }: Finding): number => (broken ? BROKEN.indexOf(rule) : BROKEN.length);
  findings.sort(
    (a, b) => rank(a) - rank(b) || order(b.modified, a.modified) || order(a.file, b.file) || a.line - b.line,
  );
  return { findings, problems: problems.filter(({ file }) => isChosen(file)) };
}
