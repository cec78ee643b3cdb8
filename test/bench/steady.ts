// The real app in use for an hour, or for BENCH_MINUTES: a capture by hotkey, a search, an outside edit and a sync.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { devModels } from "../../build/dev-models.ts";
import { ensureElectron } from "../../build/electron.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { Screen } from "../desktop/screen.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { everydayNote, generatedSandbox, wordOfRank } from "./generate.ts";
import { note, percentile, report } from "./measure.ts";
import { type Usage, usage } from "./usage.ts";

const MINUTES = Number(process.env.BENCH_MINUTES ?? 60);
const ROUND_MS = 20_000;
/** The garbage collector alone moves the total by about this much. */
const NOISE = 0.03;

async function type(screen: Screen, hotkey: string, title: string, text: string, last: string): Promise<void> {
  await screen.open(hotkey, title);
  await sleep(500);
  screen.xdotool("type", "--delay", "20", text);
  await sleep(1000);
  screen.xdotool("key", "--delay", "200", ...last.split(" "));
  await sleep(1000);
}

async function use(screen: Screen, box: Sandbox, round: number): Promise<void> {
  await type(screen, "super+alt+n", "Memex capture", everydayNote(round), "Return");
  await type(screen, "super+alt+f", "Memex", `${wordOfRank(300 + round)} ${wordOfRank(round)}`, "Down Down alt+F4");
  box.write("steps.org", `* Steps :sequential:\n** DONE Step ${round}\n** TODO Step ${round + 1}\n`);
}

/** The median of each quarter but the first, which loads the model and fills the caches. */
function quarters(values: readonly number[]): number[] {
  const size = values.length / 4;
  return [1, 2, 3].map((quarter) => percentile(values.slice(size * quarter, size * (quarter + 1)), 0.5));
}

function listed(values: readonly number[]): string {
  return values.map(Math.round).join(", ");
}

export async function bench(): Promise<void> {
  const [screen, { executable, args }] = [await Screen.start(), await ensureElectron()];
  // With an embedder, the hour would be spent on its backlog.
  const box = await generatedSandbox("usual", { env: { ...(await devModels()), MEMEX_EMBED_MODEL: "none" } });
  box.git("init", "--bare", "../remote.git");
  await box.run("remote add", { url: join(box.home, "remote.git") });
  const env = { ...box.env, ...screen.env };
  const app = spawn(executable, [...args, packageFile("."), "--hidden"], { env, stdio: "ignore", detached: true });
  const pid = app.pid ?? 0;
  const samples: Usage[] = [];
  const main: number[] = [];
  try {
    await sleep(ROUND_MS);
    for (let round = 0; round < (MINUTES * 60_000) / ROUND_MS; round++) {
      // Every third round rests, since a commit and its sync wait for a quiet spell.
      await Promise.all([round % 3 < 2 && use(screen, box, round), sleep(ROUND_MS)]);
      samples.push(usage(pid));
      main.push(usage(pid, pid).allocated);
    }
    const filed = box.git("-C", "../remote.git", "log", "--all", "--format=%s").match(/^note: /gm)?.length ?? 0;
    note("notes filed and pushed", `${filed} of ${Math.ceil((samples.length * 2) / 3)}`);
    for (const key of ["allocated", "handles"] as const) {
      const medians = quarters(samples.map((sample) => sample[key]));
      const [early = NaN, , late = NaN] = medians;
      const measure = `${key} in the last three quarters of ${MINUTES} minutes`;
      report(measure, listed(medians), "no growth", late <= early * (1 + NOISE));
    }
    note("allocated by the main process alone", listed(quarters(main)));
  } finally {
    app.kill();
    await once(app, "exit");
    screen.stop();
    await box.remove();
  }
}
