// Cross-validates, by author, the confidence from which a sentence of a real log is surely an idea.
import { createJob } from "../../core/base/job.ts";
import { quotesOf, sentencesIn } from "../../core/features/distill/idea.ts";
import { type LogEntry, readLog } from "../../core/notes/logs.ts";
import { openDistillModels } from "../../core/features/distill/distill-models.ts";
import { IDEA_THRESHOLD, ideasAmong, judgeSentences } from "../../core/features/distill/select.ts";
import { isMarkedEntry } from "../../core/features/distill/marks.ts";
import { Sandbox } from "../support/sandbox.ts";
import { crossValidate, steps } from "./cross-validation.ts";
import { logFigures, logFile, type LogRow, readRealLogs } from "./distilled-logs.ts";
import { recordedModels } from "./recorded.ts";
import { report, sampled } from "./sample.ts";

/** For ideas caught, mundane entries left alone, and notes whose quote is an idea. */
const TARGETS = { small: [0.2, 0.9, 0.8], capable: [0.35, 0.9, 0.8] };
/** Falling short on either of the last two, which count wrong notes, costs this much more than missing ideas. */
const WRONG_COST = 2;

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const rows = sampled(readRealLogs(dir));
  const files = Object.fromEntries(rows.map((row) => [logFile(row), `${row.text}\n`]));
  const sandbox = await Sandbox.create({ env: { ...env, MEMEX_SYNC: "off" }, files, openModels: recordedModels() });
  try {
    const reader = await openDistillModels(sandbox.memex, createJob({}));
    const judged: { row: LogRow; entry: LogEntry; found: Parameters<typeof ideasAmong>[0] }[] = [];
    for (const row of rows) {
      for (const entry of readLog(sandbox.memex, logFile(row))) {
        const found = await judgeSentences(sentencesIn(entry.blocks), isMarkedEntry(entry), reader);
        judged.push({ row, entry, found });
      }
    }
    const notesOf = (row: LogRow, sure: number) =>
      judged
        .filter((one) => one.row === row)
        .flatMap(({ entry, found }) =>
          ideasAmong(found, { ...IDEA_THRESHOLD, suggested: sure }, reader.vectors?.likeness.related ?? 1).map(
            (idea) => ({
              row,
              quotes: quotesOf(entry, idea),
            }),
          ),
        );
    const merit = (some: readonly LogRow[], cut: number) => {
      const figures = Object.values(
        logFigures(
          some,
          some.flatMap((row) => notesOf(row, cut)),
        ),
      ).map(Number.parseFloat);
      const shortfalls = TARGETS[reader.chat.tier].map((target, at) => Math.max(0, target - (figures[at] || 0)));
      return -shortfalls.reduce((sum, shortfall, at) => sum + shortfall * (at > 0 ? WRONG_COST : 1), 0);
    };
    const { cutFor, summary } = crossValidate(rows, ({ author }) => author, steps(-0.2, 1.2, 0.05), merit);
    console.log(`In use: ${IDEA_THRESHOLD.sure}. Best: ${summary}`);
    report(
      "Each author by the others' threshold",
      logFigures(
        rows,
        rows.flatMap((row) => notesOf(row, cutFor(row))),
      ),
    );
    for (const cut of process.env.EVAL_SHOW ? steps(-0.2, 1, 0.1) : []) {
      console.log(
        cut,
        Object.values(
          logFigures(
            rows,
            rows.flatMap((row) => notesOf(row, cut)),
          ),
        ).join("  "),
      );
    }
  } finally {
    await sandbox.remove();
  }
}
