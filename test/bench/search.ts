import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import MiniSearch from "minisearch";
import { startAgent } from "../../core/app/agent/start.ts";
import { runCommand } from "../../core/app/command-table.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { searchBackground } from "../../core/features/search/background.ts";
import { emacs } from "../support/emacs.ts";
import { Sandbox } from "../support/sandbox.ts";
import { generateMemex, Prose, wordOfRank } from "./generate.ts";
import { note, percentile, report, timeRuns } from "./measure.ts";

const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(0)} MB`;

/** Every keystroke of queries of one to four words, then typos, phrases and filters. */
function queries(): string[] {
  const prose = new Prose(7);
  const typed = Array.from({ length: 40 }, (_, at) => prose.words(1 + (at % 4)));
  return [
    ...typed.flatMap((query) => Array.from(query, (_, at) => query.slice(0, at + 1))),
    ...Array.from({ length: 20 }, (_, at) => `${wordOfRank(9000 + at).replace(/^(..)./, "$1x")} `),
    ...Array.from({ length: 20 }, () => `"${prose.words(2)}"`),
    ...Array.from(
      { length: 20 },
      (_, at) => `${prose.words(1)} ${["in:daily", "todo:next", `tag:${wordOfRank(30 + at)}`][at % 3]}`,
    ),
  ];
}

async function miniSearch(box: Sandbox, sample: readonly string[]): Promise<void> {
  const before = process.memoryUsage().rss;
  const index = new MiniSearch({ fields: ["title", "text"] });
  const [built = 0] = await timeRuns(1, async () => {
    for await (const { file, doc } of box.memex.vault.orgFiles(() => true)) {
      index.addAll(
        doc.headlines.map(({ line, title, metaEnd, end }) => ({
          id: `${file}:${line}`,
          title,
          text: doc.text.slice(metaEnd, end),
        })),
      );
    }
  });
  const memory = megabytes(process.memoryUsage().rss - before);
  const p95 = percentile(await timeRuns(sample.length, (run) => index.search(sample[run] ?? "")), 0.95);
  note("untuned MiniSearch, whole words only", `p95 ${ms(p95)}, built in ${ms(built)}, ${memory} more resident`);
}

async function large(): Promise<void> {
  const box = await Sandbox.create();
  generateMemex(box.dir, "large");
  const [built = 0] = await timeRuns(1, () => box.cli(["index"]));
  note(
    "memex index, no cache",
    `${ms(built)}, cache ${megabytes(statSync(join(box.memex.vault.state, "cache", "words.bin")).size)}`,
  );

  const before = process.memoryUsage().rss;
  const find = (query: string) => runCommand(box.memex, "search", { query, keyword: true });
  const [restart = 0] = await timeRuns(1, () => find(wordOfRank(500)));
  report(
    "searchable after a restart",
    `${ms(restart)}, ${megabytes(process.memoryUsage().rss - before)} more resident`,
    "2 s",
    restart <= 2000,
  );

  const agent = startAgent(box.memex, { features: [searchBackground] });
  await agent.ready;
  await find("warm");
  const all = queries();
  const samples = await timeRuns(all.length, (run) => find(all[run] ?? ""));
  const p95 = percentile(samples, 0.95);
  report(
    `keyword search, p95 of ${all.length}`,
    `${ms(p95)}; median ${ms(percentile(samples, 0.5))}`,
    "16 ms",
    p95 <= 16,
  );

  const edits: number[] = [];
  const { files } = await box.memex.vault.list();
  for (let run = 0; run < 20; run++) {
    const word = `zq${String.fromCharCode(97 + run).repeat(8)}`;
    await setTimeout(300);
    const start = performance.now();
    appendFileSync(
      box.path(run % 4 === 0 ? "notes/notes.org" : (files[(run * 401) % files.length]?.file ?? "")),
      `* ${word}\n`,
    );
    while ((await find(`"${word}"`)).hits.length === 0) await setTimeout(5);
    edits.push(performance.now() - start);
  }
  report("an outside edit is searchable, slowest of 20", ms(Math.max(...edits)), "500 ms", Math.max(...edits) <= 500);
  await agent.stop();

  const sample = all.filter((_, at) => at % 20 === 0);
  const grep = (run: number) =>
    spawnSync("rg", ["-i", "-F", "-l", "--", sample[run] ?? "", box.dir], { stdio: ["ignore", "pipe", "ignore"] });
  if (grep(0).error) note("ripgrep", "not installed");
  else {
    const theirs = percentile(await timeRuns(sample.length, grep), 0.95);
    report(
      "against ripgrep listing files, p95",
      `${(theirs / p95).toFixed(1)} times faster than ${ms(theirs)}`,
      "5 times",
      theirs / p95 >= 5,
    );
  }
  await miniSearch(box, sample);
  await box.remove();
}

async function cold(): Promise<void> {
  const box = await Sandbox.create();
  generateMemex(box.dir, 500);
  const samples = await timeRuns(7, () => {
    rmSync(join(box.memex.vault.state, "cache"), { recursive: true, force: true });
    execFileSync(process.execPath, [packageFile("dist/memex.cjs"), "search", wordOfRank(500)], {
      env: box.env,
      stdio: "pipe",
    });
  });
  const median = percentile(samples, 0.5);
  const places = `org-roam-directory ${JSON.stringify(box.dir)} org-roam-db-location ${JSON.stringify(`${box.home}/roam.db`)}`;
  const sync = `(progn (require 'org-roam) (setq ${places}) (org-roam-db-sync))`;
  const [theirs = NaN] = await timeRuns(1, () => emacs(["--eval", sync], box.env));
  report(
    "memex search, whole process, no cache, 500 notes of 7 kB",
    `${ms(median)}, ${(theirs / median).toFixed(0)} times faster than org-roam-db-sync's ${ms(theirs)}`,
    "15 times",
    theirs / median >= 15,
  );
  await box.remove();
}

export async function bench(): Promise<void> {
  await cold();
  await large();
}
