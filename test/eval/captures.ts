// Files the shared set of captures, and Memex's own. EVAL_SHOW=1 prints what was written.
import { overhear } from "../notes/privacy/overhear.ts";
import { Sandbox } from "../support/sandbox.ts";
import { knowledgeOf, readCaptures, readOwnCaptures } from "./capture-sets.ts";
import { fileCapture, filingFigures, type Outcome } from "./filed-captures.ts";
import { recordedModels, showWork, type Work } from "./recorded.ts";
import { report, sampled } from "./sample.ts";

const MARKER = "zanzibarite";

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  for (const [name, set] of Object.entries({ captures: readCaptures(dir), "own-captures": readOwnCaptures() })) {
    if (process.env.EVAL_SET?.split(",").includes(name) === false) continue;
    const [work, heard]: [Work, string[]] = [new Map(), []];
    const sandbox = await Sandbox.create({
      env: { ...env, MEMEX_SYNC: "off" },
      files: { "notes/notes.org": knowledgeOf(set) },
      openModels: (settings) => overhear(recordedModels(work)(settings), heard),
    });
    try {
      await sandbox.run("note", { text: `the ${MARKER} dose is 20 mg @personal` });
      const outcomes: Outcome[] = [];
      for (const row of sampled(set.rows)) outcomes.push(await fileCapture(sandbox, set, row));
      const leaks = heard.filter((text) => text.includes(MARKER)).length;
      report(name, { ...filingFigures(outcomes), "Calls with the private marker": leaks });
      showWork(work, outcomes.length, "capture");
    } finally {
      await sandbox.remove();
    }
  }
}
