// Memex and a plain chat session take turns on the same rows with the same model, so that both meet the same noise.
// Each does one job first that is not timed, as a running app would have.
import { percentile } from "../bench/measure.ts";
import { Sandbox } from "../support/sandbox.ts";
import { knowledgeOf, readOwnCaptures } from "./capture-sets.ts";
import {
  inventionFigures,
  logFigures,
  logFile,
  type LogRow,
  readBack,
  readRealLogs,
  type Written,
} from "./distilled-logs.ts";
import { fileCapture, filingFigures, type Outcome, plainOutcome } from "./filed-captures.ts";
import { openPlain } from "./plain.ts";
import { report, sampled } from "./sample.ts";

type Env = Record<string, string | undefined>;
type Plain = Awaited<ReturnType<typeof openPlain>>;

const FIRST_NOTE = "oh and the kettle needs descaling every 2 months, who knew";
const FIRST_ENTRIES = `* Shed
Wood glue never cures properly in the cold, so bring the boards indoors the night before.
* Chair
Glued joints fail in a cold workshop because the glue cannot cure there.
`;

class Stopwatch {
  readonly seconds: number[] = [];

  async time<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    return work().finally(() => this.seconds.push((performance.now() - start) / 1000));
  }

  get mean(): number {
    return this.seconds.reduce((sum, value) => sum + value, 0) / this.seconds.length;
  }

  get figures() {
    return { "Seconds each": `${this.mean.toFixed(1)} (median ${percentile(this.seconds, 0.5).toFixed(1)})` };
  }
}

async function filing(env: Env, plain: Plain): Promise<void> {
  const set = readOwnCaptures();
  const sandbox = await Sandbox.create({ env, files: { "notes/notes.org": knowledgeOf(set) } });
  const [ourWatch, theirWatch, sections] = [new Stopwatch(), new Stopwatch(), set.sections.map(({ name }) => name)];
  const [ours, theirs]: [Outcome[], Outcome[]] = [[], []];
  try {
    await sandbox.run("note", { text: FIRST_NOTE });
    await plain.file(sections, FIRST_NOTE);
    for (const row of sampled(set.rows)) {
      ours.push(await ourWatch.time(() => fileCapture(sandbox, set, row)));
      theirs.push(plainOutcome(set, row, await theirWatch.time(() => plain.file(sections, row.text))));
    }
  } finally {
    await sandbox.remove();
  }
  report("Filing, plain", { ...theirWatch.figures, ...filingFigures(theirs) });
  report(`Filing, Memex: ${(theirWatch.mean / ourWatch.mean).toFixed(2)} times as fast`, {
    ...ourWatch.figures,
    ...filingFigures(ours),
  });
}

async function distilling(dir: string, env: Env, plain: Plain): Promise<void> {
  const rows = sampled(readRealLogs(dir));
  const sandbox = await Sandbox.create({ env, files: { "daily/2000-01-01.org": FIRST_ENTRIES } });
  const [ourWatch, theirWatch] = [new Stopwatch(), new Stopwatch()];
  const [ours, theirs]: [Written<LogRow>[], Written<LogRow>[]] = [[], []];
  try {
    await sandbox.run("distill", {});
    await plain.distill([], FIRST_ENTRIES);
    for (const row of rows) {
      sandbox.write(logFile(row), `${row.text}\n`);
      const { notes } = await ourWatch.time(() => sandbox.run("distill", {}));
      ours.push(...readBack(sandbox, notes, () => row));
      const titles = theirs.map(({ title }) => title);
      for (const { quote, repeats, ...words } of await theirWatch.time(() => plain.distill(titles, row.text))) {
        theirs.push({ ...words, row, file: "", appended: repeats !== "", quotes: [quote] });
      }
    }
  } finally {
    await sandbox.remove();
  }
  const figures = (written: Written<LogRow>[]) => ({
    ...logFigures(rows, written),
    ...inventionFigures(written, ({ text }) => text),
  });
  report("Distilling, plain", { ...theirWatch.figures, ...figures(theirs) });
  report(`Distilling, Memex: ${(theirWatch.mean / ourWatch.mean).toFixed(2)} times as fast`, {
    ...ourWatch.figures,
    ...figures(ours),
  });
}

export async function evaluate(dir: string, chosen: Env): Promise<void> {
  const env = { ...chosen, MEMEX_SYNC: "off" };
  const plain = await openPlain(env);
  try {
    await filing(env, plain);
    await distilling(dir, env, plain);
  } finally {
    await plain.close();
  }
}
