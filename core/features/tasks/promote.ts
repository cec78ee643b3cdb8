// Promotion when the user asks for it.
import type { Job } from "../../base/job.ts";
import { explain, isProblem } from "../../base/problem.ts";
import { changeOf } from "../../formats/splices/plan.ts";
import type { Memex } from "../../notes/memex.ts";
import { declareKeyword } from "../../notes/tasks/known-keywords.ts";
import { NEXT } from "../../notes/tasks/projects.ts";
import { runUpkeep, type Upkeep } from "./upkeep.ts";

/** With `declare`, a file in which a promotion waits for the keyword NEXT is given it. */
export async function promote(memex: Memex, declare: boolean, job: Job): Promise<Omit<Upkeep, "resting">> {
  const options = { silent: true, asked: true, job };
  const { resting: _resting, ...first } = await runUpkeep(memex, options);
  const files = first.problems.flatMap(({ code, file }) => (code === "keyword" ? file : []));
  if (!declare || files.length === 0) return first;
  const refused: Upkeep["problems"] = [];
  for (const file of files) {
    try {
      await memex.writer.apply(() => {
        const source = memex.vault.org(file);
        const change = changeOf(source, [declareKeyword(memex.settings, source.doc, NEXT)]);
        const summary = `Added ${NEXT} to the #+TODO line`;
        return { kind: "gtd", label: `gtd: declare ${NEXT}`, summary, changes: [{ ...change, altersSettings: true }] };
      });
    } catch (error) {
      if (!isProblem(error)) throw error;
      refused.push({ file, code: error.code, reason: explain(error) });
    }
  }
  const second = await runUpkeep(memex, {
    ...options,
    files: files.filter((file) => !refused.some((row) => row.file === file)),
  });
  return {
    promoted: [...first.promoted, ...second.promoted],
    logged: first.logged + second.logged,
    unmarked: first.unmarked,
    problems: [...first.problems.filter(({ file }) => !files.includes(file)), ...refused, ...second.problems],
  };
}
