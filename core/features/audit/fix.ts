import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import { explain, isProblem } from "../../base/problem.ts";
import { counted } from "../../base/wording.ts";
import { changeOf, type FileChange } from "../../formats/splices/plan.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Receipt, receiptOf } from "../../vault/action-log.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { type Audit, auditFolder } from "./audit.ts";
import { type AuditFilter, type Fix, type Rule, includesRule } from "./finding.ts";
import { type FirstSeen, readFirstSeen } from "./first-seen.ts";
import { repairFile } from "./repair.ts";

export interface Fixed extends Audit {
  /** What was repaired; `findings` are those that remain. */
  fixes: Fix[];
  /** For undo. */
  actions: Receipt[];
}

/** A plan is written in one go under the lock, so a large folder takes several. */
const BATCH = { files: 50, bytes: 500_000 };

interface Work {
  readonly files: string[];
  /** Null if the file cannot be written, which then joins `problems`. */
  repair(file: string): { change: FileChange; fixes: Fix[] } | null;
}

async function prepare(memex: Memex, { findings, problems }: Audit, choice: AuditFilter, job: Job): Promise<Work> {
  const wanted = (rule: Rule): boolean => includesRule(choice, rule);
  const files = [...new Set(findings.filter(({ fixable }) => fixable).map(({ file }) => file))];
  job.progress({ label: "Reading the history" });
  const firstSeen: FirstSeen = files.length > 0 ? await readFirstSeen(memex, job.signal) : (): undefined => undefined;
  const repair: Work["repair"] = (file) => {
    try {
      memex.writer.assertWritable(file);
      const source = memex.vault.org(file);
      if (source.unwritable) throw source.unwritable;
      const { splices, fixes } = repairFile(memex, source, firstSeen, wanted);
      return { change: changeOf(source, splices), fixes };
    } catch (error) {
      note(problems, file, error);
      return null;
    }
  };
  return { files, repair };
}

function note(problems: FileProblem[], file: string, error: unknown): void {
  if (!isProblem(error)) throw error;
  if (!problems.some((known) => known.file === file)) problems.push({ file, reason: explain(error) });
}

/** The exact lines that `fixFolder` would write. */
export async function previewFixes(
  memex: Memex,
  choice: AuditFilter,
  job: Job,
): Promise<Pick<Fixed, "fixes" | "problems">> {
  const audit = await auditFolder(memex, choice, job);
  const work = await prepare(memex, audit, choice, job);
  const [fixes, pace]: [Fix[][], ReturnType<typeof createPacer>] = [[], createPacer()];
  for (const file of work.files) {
    job.signal.throwIfAborted();
    fixes.push(work.repair(file)?.fixes ?? []);
    await pace();
  }
  return { fixes: fixes.flat(), problems: audit.problems };
}

function inBatches(memex: Memex, files: readonly string[]): string[][] {
  const batches: string[][] = [];
  let bytes = Infinity;
  for (const file of files) {
    const size = memex.vault.stat(file)?.size ?? 0;
    if (bytes + size > BATCH.bytes || batches.at(-1)?.length === BATCH.files) [bytes] = [0, batches.push([])];
    batches.at(-1)?.push(file);
    bytes += size;
  }
  return batches;
}

export async function fixFolder(memex: Memex, choice: AuditFilter, job: Job): Promise<Fixed> {
  const audit = await auditFolder(memex, choice, job);
  const work = await prepare(memex, audit, choice, job);
  const [fixes, actions]: [Fix[][], Receipt[]] = [[], []];
  const batches = inBatches(memex, work.files);
  for (const [done, files] of batches.entries()) {
    job.signal.throwIfAborted();
    job.progress({ label: "Fixing", done, total: batches.length, unit: "items" });
    let made: Fix[] = [];
    try {
      const action = await memex.writer.apply(() => {
        const repairs = files.flatMap((file) => work.repair(file) ?? []);
        made = repairs.flatMap((repair) => repair.fixes);
        const label = `audit: repair ${counted(made.length, "entry", "entries")}`;
        return { kind: "audit", label, changes: repairs.map(({ change }) => change) };
      });
      if (action) actions.push(receiptOf(action));
      fixes.push(made);
    } catch (error) {
      // These are raised before anything is written, so the other files can still go one by one.
      const oneFile = isProblem(error, "unsafe-edit") || isProblem(error, "too-large");
      if (!oneFile) throw error;
      if (files.length > 1) batches.push(...files.map((file) => [file]));
      else note(audit.problems, files[0] ?? "", error);
    }
  }
  const { findings } = actions.length > 0 ? await auditFolder(memex, choice, job) : audit;
  return { findings, problems: audit.problems, fixes: fixes.flat(), actions };
}
