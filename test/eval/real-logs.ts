// Distills real people's logs, one memex an author. EVAL_SHOW=1 prints every note and suggestion.
import { Sandbox } from "../support/sandbox.ts";
import {
  inventionFigures,
  logFigures,
  logFile,
  type LogRow,
  quotesAnIdea,
  readBack,
  readRealLogs,
  showNote,
  type Written,
} from "./distilled-logs.ts";
import { recordedModels, showWork, type Work } from "./recorded.ts";
import { report, sampled } from "./sample.ts";

export async function evaluate(dir: string, env: Record<string, string | undefined>): Promise<void> {
  const rows = sampled(readRealLogs(dir));
  let offers = 0;
  const work: Work = new Map();
  const written: Written<LogRow>[] = [];
  const suggested: Pick<Written<LogRow>, "row" | "quotes" | "title">[] = [];
  for (const author of new Set(rows.map((row) => row.author))) {
    const own = rows.filter((row) => row.author === author);
    const files = Object.fromEntries(own.map((row) => [logFile(row), `${row.text}\n`]));
    const sandbox = await Sandbox.create({
      env: { ...env, MEMEX_SYNC: "off" },
      files,
      openModels: recordedModels(work),
    });
    try {
      const rowOf = ({ source }: { source: { file: string } }) =>
        own.find((row) => logFile(row) === source.file) as LogRow;
      const { notes, suggestions, waiting, reason } = await sandbox.run("distill", {});
      if (waiting > 0) console.log(`${waiting} of ${author}'s entries wait. ${reason}`);
      written.push(...readBack(sandbox, notes, rowOf));
      offers += (await sandbox.run("digest", { all: true })).items.filter(({ into }) => into).length;
      suggested.push(...suggestions.map((one) => ({ row: rowOf(one), quotes: [one.quote], title: one.title })));
    } finally {
      await sandbox.remove();
    }
  }
  for (const note of process.env.EVAL_SHOW ? written : []) {
    console.log(`${note.row.id} ${note.row.kind}${quotesAnIdea(note.row, note.quotes) ? "" : ", not its idea"}`);
    showNote(note);
  }
  for (const { row, title, quotes } of process.env.EVAL_SHOW ? suggested : []) {
    console.log(`${row.id} ${row.kind}${quotesAnIdea(row, quotes) ? "" : ", not its idea"}`);
    console.log(`  ? ${title}\n    > ${quotes.join(" ").replaceAll(/\s+/g, " ")}`);
  }
  report(`${rows.length} entries`, {
    ...logFigures(rows, written),
    ...inventionFigures(written, ({ text }) => text),
    "Added to another note": written.filter(({ appended }) => appended).length,
    Suggestions: suggested.length,
    "Suggestions whose quote is an idea": logFigures(rows, suggested)["Notes whose quote is an idea"],
    "Offered for a merge": offers,
    "Ideas caught or suggested": logFigures(rows, [...written, ...suggested])["Ideas caught"],
  });
  showWork(work, rows.length, "entry");
}
