import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { commitActions } from "../../core/features/sync/commit.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { generatedSandbox, Prose } from "./generate.ts";
import { note, percentile, report, timeRuns } from "./measure.ts";

const RUNS = 11;

async function median(work: (run: number) => unknown): Promise<number> {
  return Math.round(percentile(await timeRuns(RUNS, work), 0.5));
}

async function longestHold<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const result = await work();
  delay.disable();
  return [result, delay.max / 1e6];
}

/** Two devices that have been apart: both changed the same 1,000 notes, and later both a very long task file. */
async function reunions(box: Sandbox, remote: string, sync: () => Promise<void>): Promise<void> {
  const prose = new Prose(1);
  const entries = Array.from({ length: 10_000 }, () => prose.entry(1, new Date(2026, 0, 1), "TODO"));
  box.write("long.org", entries.join(""));
  await sync();
  const other = join(box.home, "other");
  box.git("clone", "--quiet", remote, other);

  async function reunite(what: string, edit: (dir: string) => void): Promise<void> {
    box.git("-C", other, "pull", "--quiet");
    for (const dir of [box.dir, other]) edit(dir);
    box.git("-C", other, "commit", "-qam", "Edit");
    box.git("-C", other, "push", "--quiet");
    const [[time = NaN], hold] = await longestHold(() => timeRuns(1, sync));
    const figure = `${(time / 1000).toFixed(1)} s, holding the event loop for ${Math.round(hold)} ms at most`;
    note(`a sync that merges ${what}`, figure);
  }

  const notes = box.git("ls-files", "notes").split("\n").slice(0, 1000);
  await reunite("1,000 notes", (dir) => {
    for (const file of notes) appendFileSync(join(dir, file), `* ${prose.sentence()}\n`);
  });
  await reunite("a file of 11 MB", (dir) => {
    const change = (entry: string): string => (dir === other ? `${entry}More.\n` : entry.replace("TODO", "DONE"));
    writeFileSync(join(dir, "long.org"), entries.map((entry, at) => (at % 100 ? entry : change(entry))).join(""));
  });
}

export async function bench(): Promise<void> {
  const box = await generatedSandbox("large");
  try {
    const remote = join(box.home, "remote.git");
    box.git("init", "--bare", remote);
    box.git("config", "gc.auto", "0");
    await box.run("remote add", { url: remote });
    const sync = async () => {
      const { state, reason } = await box.run("sync", {});
      if (state !== "synced") throw new Error(`The sync ended as ${state}: ${reason}`);
    };
    for (let warm = 0; warm < 3; warm++) await sync();

    const floor = await median(() => [box.git("status"), box.git("fetch")]);
    const [inApp, hold] = await longestHold(() => median(sync));
    const command = await median(() => box.cli(["sync"]));
    console.log(`git status and git fetch on 10,000 files: ${floor} ms`);
    report("a sync with nothing to do, over those", `${inApp - floor} ms`, "250 ms", inApp - floor <= 250);
    const node = await median(() => execFileSync(process.execPath, ["-e", "0"]));
    note("the same as `memex sync`", `${command - floor} ms, of which starting Node is ${node}`);
    report("its longest hold on the event loop", `${Math.round(hold)} ms`, "50 ms", hold <= 50);
    const commits: number[] = [];
    for (let run = 0; run < RUNS; run++) {
      await box.run("capture", { text: `Thought ${run}` });
      commits.push(...(await timeRuns(1, () => commitActions(box.memex))));
    }
    console.log(`committing one action: ${Math.round(percentile(commits, 0.5))} ms`);
    await reunions(box, remote, sync);
  } finally {
    await box.remove();
  }
}
