// Opening a page at 10,000 files: for a name in 20 entries, in 500 and in 5,000, and for the commonest word there is.
import { appendFileSync } from "node:fs";
import { startAgent } from "../../core/app/agent/start.ts";
import { Sandbox } from "../support/sandbox.ts";
import { generateMemex, wordOfRank } from "./generate.ts";
import { note, report, timeRuns } from "./measure.ts";

const PAGE_MS = 300;
const NAMES = [
  ["Priya", 500],
  ["Lisbon", 20],
  ["Tom Baker", 2],
] as const;

export async function bench(): Promise<void> {
  const sandbox = await Sandbox.create({ env: { MEMEX_AUTO: "off" } });
  generateMemex(sandbox.dir, "large");
  const { files } = await sandbox.memex.vault.list();
  for (const [at, { file }] of files.entries()) {
    const lines = NAMES.flatMap(([name, every]) =>
      at % every === 1 ? `We talked of ${name} and ${wordOfRank(at)}.\n` : [],
    );
    if (lines.length > 0) appendFileSync(sandbox.path(file), lines.join(""));
  }
  const agent = startAgent(sandbox.memex);
  try {
    await agent.ready;
    await sandbox.run("index", {});
    const jobs = {
      ...Object.fromEntries(
        [...NAMES.map(([name]) => name), wordOfRank(0)].map((name) => [
          `the page on "${name}"`,
          () => sandbox.run("page", { name }),
        ]),
      ),
      "the shelf of pages": () => sandbox.run("library", { shelf: "pages", limit: 60 }),
      "a search for a name": () => sandbox.run("search", { query: "Lisbon", keyword: true }),
    };
    for (const [name, job] of Object.entries(jobs)) {
      const before = process.cpuUsage();
      const times = await timeRuns(5, job);
      const { user, system } = process.cpuUsage(before);
      const worst = Math.max(...times);
      report(`${name}, large memex, slowest of 5`, `${Math.round(worst)} ms`, `${PAGE_MS} ms`, worst <= PAGE_MS);
      note(`${name}, CPU time of all threads, mean of 5`, `${Math.round((user + system) / 5000)} ms`);
      note(`${name}, fastest of 5`, `${Math.round(Math.min(...times))} ms`);
    }
  } finally {
    await agent.stop();
    await sandbox.remove();
  }
}
