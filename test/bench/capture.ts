import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureElectron } from "../../build/electron.ts";
import { formatDrawer } from "../../core/formats/org/format.ts";
import { inactiveStamp } from "../../core/formats/org/timestamp.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { captureLog, waitingCaptures } from "../../core/vault/capture-log.ts";
import { Screen } from "../desktop/screen.ts";
import { Sandbox } from "../support/sandbox.ts";
import { generateMemex, Prose } from "./generate.ts";
import { percentile, report, timeRuns } from "./measure.ts";

/** Enough that the p95 is the tenth slowest, and not one stall of the disk. */
const PRESSES = 200;
const RUNS = 60;
const prose = new Prose(3);

/** An inbox gets this long when its model is missing. One accent makes the whole file slower to decode. */
async function withFullInbox(): Promise<Sandbox> {
  const box = await Sandbox.create({ env: { MEMEX_MODEL: "smollm2-360m" } });
  const entry = (): string =>
    `* ${prose.sentence()} Čaj.\n${formatDrawer({ ID: prose.id(), CREATED: inactiveStamp(new Date()), AUTHOR: "Tester" })}\n`;
  appendFileSync(box.path("inbox.org"), Array.from({ length: 5000 }, entry).join(""));
  await box.run("capture", { text: "first" });
  return box;
}

/** Resolves when the capture log marks a capture as landed, which it does once the inbox has been flushed. */
function landing({ memex: { vault } }: Sandbox): Promise<number> {
  return new Promise((resolve) => {
    const watcher = watch(captureLog(vault).path, () => {
      if (waitingCaptures(vault).length > 0) return;
      resolve(performance.now());
      watcher.close();
    });
  });
}

/** From a press of Enter in the X server, in the real app with its background work running. */
async function fromEnter(): Promise<void> {
  const [screen, { executable, args }, box] = [await Screen.start(), await ensureElectron(), await withFullInbox()];
  const env = { ...box.env, ...screen.env };
  const app = spawn(executable, [...args, packageFile("."), "--hidden"], { env, stdio: "ignore" });
  const keyboard = spawn("xdotool", ["-"], { env });
  try {
    await sleep(15_000);
    const [samples, floor]: [number[], number[]] = [[], []];
    for (let run = 0; run < PRESSES; run++) {
      await screen.open("super+alt+n", "Memex capture");
      screen.xdotool("type", "--delay", "30", prose.words(3));
      await sleep(Math.random() * 500);
      const [landed, pressed] = [landing(box), performance.now()];
      keyboard.stdin.write("key --delay 0 Return\n");
      samples.push((await landed) - pressed);
      await sleep(500);
      floor.push(...(await timeRuns(1, () => appendFileSync(join(box.home, "floor.txt"), "line\n", { flush: true }))));
    }
    const [p95, median, least] = [percentile(samples, 0.95), percentile(samples, 0.5), percentile(floor, 0.95)];
    const figure = `${p95.toFixed(1)} ms (median ${median.toFixed(1)}); append and fsync take ${least.toFixed(1)} ms`;
    report("Enter to flushed, 5,000-entry inbox, p95", figure, "25 ms", p95 <= 25);
  } finally {
    keyboard.stdin.end();
    app.kill();
    await once(app, "exit");
    screen.stop();
    await box.remove();
  }
}

async function wholeProcess(): Promise<void> {
  const box = await Sandbox.create();
  generateMemex(box.dir, "large");
  const run = (...args: string[]): Promise<number[]> =>
    timeRuns(1, () => execFileSync(process.execPath, args, { env: box.env }));
  const [bare, captures]: [number[], number[]] = [[], []];
  // In turns, so that both meet the same drift in the computer's speed.
  for (let turn = 0; turn < RUNS; turn++) {
    bare.push(...(await run("-e", "0")));
    captures.push(...(await run(packageFile("dist/memex.cjs"), "capture", "a thought")));
  }
  const [floor, ours] = [percentile(bare, 0.5), percentile(captures, 0.5)];
  const figure = `${(ours - floor).toFixed(0)} ms more than node -e 0 (${floor.toFixed(0)} ms)`;
  report("memex capture, large memex, median", figure, "100 ms more", ours - floor <= 100);
  await box.remove();
}

export async function bench(): Promise<void> {
  await fromEnter();
  await wholeProcess();
}
