// smollm3-3b in the real app: beside the same job under Node, a busy core, and llama-bench. It needs what the desktop tests need.
import { spawn } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { devModels } from "../../build/dev-models.ts";
import { ensureElectron } from "../../build/electron.ts";
import { locate } from "../../core/services/models/installed.ts";
import type { ModelRequest, ModelOperations } from "../../core/services/models/protocol.ts";
import { App } from "../desktop/app.ts";
import { Screen } from "../desktop/screen.ts";
import { ARTICLE } from "../support/pages.ts";
import { Sandbox, type SandboxOptions } from "../support/sandbox.ts";
import { llamaBench } from "./llama-bench.ts";
import { note, percentile, report, timeRuns } from "./measure.ts";

const KNOWLEDGE =
  "* Cooking\n\n- Basmati needs rinsing.\n\n* Bike\n\n- The saddle is 74 cm high.\n\n* Garden\n\n- The beds face south.\n";
/** The first loads the models and each prompt's fixed turns. */
const CAPTURES = [
  "oh btw the rear derailleur cable is 1.1 mm, took me forever to find out",
  "so apparently the chain should be swapped at 0.5 percent wear, who knew",
  "polenta: whisk it into cold water first lol",
  "hm, garlic goes in the ground in October I guess",
  "ok so the bread needs 12 hours in the fridge before baking",
];
const TOKENS = { prompt: 128, generated: 32 };

const seconds = (samples: readonly number[]): number => samples.reduce((sum, ms) => sum + ms, 0) / 1000;

/** Milliseconds from Enter to the receipt's notification, for each capture. */
async function fileInApp(app: App, captures: readonly string[]): Promise<number[]> {
  const samples: number[] = [];
  for (const text of captures) {
    await app.openPopup();
    await app.popup.getByRole("textbox").fill(text);
    // Nobody presses Enter as the popup opens, and the last commit ends meanwhile.
    await sleep(1500);
    app.screen.clearNotifications();
    const start = performance.now();
    app.screen.xdotool("key", "Return");
    while (!app.screen.notifications().some((receipt) => receipt.startsWith("Filed"))) await sleep(20);
    samples.push(performance.now() - start);
  }
  return samples;
}

async function inApp<Result>(
  screen: Screen,
  options: SandboxOptions,
  use: (app: App) => Promise<Result>,
): Promise<Result> {
  const app = await new App(screen, await Sandbox.create(options)).start();
  try {
    await app.inMain(() =>
      process.getBuiltinModule("node:diagnostics_channel").subscribe("child_process", (started) => {
        ((globalThis as { children?: unknown[] }).children ??= []).push((started as { process: unknown }).process);
      }),
    );
    return await use(app);
  } finally {
    await app.quit();
    await app.sandbox.remove();
  }
}

function besideBusyCore<Result>(work: () => Promise<Result>): Promise<Result> {
  const loop = spawn(process.execPath, ["-e", "for (;;);"], { stdio: "ignore" });
  return work().finally(() => loop.kill());
}

/** Sends an order to the app's own model process, over the app's channel, and times the reply. */
async function generate(
  app: App,
  order: ModelRequest<"generate">,
): Promise<ModelOperations["generate"]["output"] & { seconds: number }> {
  return app.inMain(
    (_, [pid, sent]) =>
      new Promise((resolve) => {
        const child = (globalThis as any).children.find((each: { pid: number }) => each.pid === pid);
        const start = performance.now();
        child.on(
          "message",
          ({ i, r }: any) => i === sent.id && resolve({ ...r.output, seconds: (performance.now() - start) / 1000 }),
        );
        child.send({ t: "q", i: sent.id, m: "run", a: [sent] });
      }),
    [app.modelProcess(), order] as const,
  );
}

async function tokenRates(
  app: App,
  path: string,
  fingerprint: string,
): Promise<{ prompt: number; generation: number }> {
  const rates = { prompt: [] as number[], generation: [] as number[] };
  const words = ARTICLE.paragraphs
    .join(" ")
    .split(" ")
    .slice(0, TOKENS.prompt * 0.75)
    .join(" ");
  for (let round = 0, id = 1e6; round < 3; round++) {
    const turns = [{ role: "user", text: `${round}. ${words} Retell this at length.` }] as const;
    const reply = (maxTokens: number): ReturnType<typeof generate> =>
      generate(app, {
        id: id++,
        urgent: false,
        kind: "generate",
        weights: { path, fingerprint, contextSize: 8192 },
        input: { turns, maxTokens, grammar: undefined, copies: "", stream: false },
      });
    // Each reply also generates the token that shows it to be cut short.
    const [first, again, long] = [await reply(1), await reply(1), await reply(TOKENS.generated + 1)];
    rates.prompt.push((first.promptTokens - again.promptTokens) / (first.seconds - again.seconds));
    rates.generation.push((long.generatedTokens - 1) / (long.seconds - again.seconds));
  }
  return { prompt: percentile(rates.prompt, 0.5), generation: percentile(rates.generation, 0.5) };
}

export async function bench(): Promise<void> {
  const env = await devModels("smollm3-3b");
  const found = locate("chat", env.MEMEX_MODEL, env.MEMEX_MODELS_DIR);
  if (found.state !== "ready") throw new Error("smollm3-3b is missing.");
  const { path, fingerprint } = found.model;
  const options = { env, files: { "notes/notes.org": KNOWLEDGE } };
  process.env.ELECTRON_UNDER_TEST = (await ensureElectron()).executable;
  const screen = await Screen.start();

  const sandbox = await Sandbox.create(options);
  const [load = NaN] = await timeRuns(1, () => sandbox.memex.models.load?.("chat"));
  note("Starting the process and loading the chat model", `${(load / 1000).toFixed(1)} s`);
  const underNode = seconds(
    (await timeRuns(CAPTURES.length, (at) => sandbox.run("note", { text: CAPTURES[at] ?? "" }))).slice(1),
  );
  await sandbox.remove();

  const { idle, rates } = await inApp(screen, options, async (app) => {
    const [first = NaN, ...rest] = await fileInApp(app, CAPTURES);
    note("Enter to receipt for the first capture, 1.5 s after the hotkey", `${(first / 1000).toFixed(1)} s`);
    const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${app.modelProcess()}/status`, "utf8"))?.[1]) * 1024;
    const ratio = peak / statSync(path).size;
    report(
      "Peak resident memory, with the embedder",
      `${(peak / 1e9).toFixed(2)} GB, ${ratio.toFixed(2)} times the file`,
      "1.5",
      ratio <= 1.5,
    );
    return { idle: seconds(rest), rates: await tokenRates(app, path, fingerprint) };
  });
  report(
    "Enter to receipt, four captures",
    `${idle.toFixed(1)} s; under Node ${underNode.toFixed(1)} s; ${(idle / underNode).toFixed(2)} times`,
    "1.2",
    idle <= 1.2 * underNode,
  );

  const peer = llamaBench(path, Number(env.MEMEX_THREADS ?? availableParallelism()), TOKENS);
  for (const phase of ["prompt", "generation"] as const)
    report(
      `Tokens a second, ${phase}`,
      `${rates[phase].toFixed(1)}; llama-bench ${peer[phase].toFixed(1)}`,
      "level",
      rates[phase] >= peer[phase],
    );

  const busy = await inApp(screen, options, async (app) => {
    await fileInApp(app, CAPTURES.slice(0, 1));
    return seconds(await besideBusyCore(() => fileInApp(app, CAPTURES.slice(1))));
  });
  report(
    "The same captures beside a busy core",
    `${busy.toFixed(1)} s, ${(busy / idle).toFixed(2)} times`,
    "1.8",
    busy <= 1.8 * idle,
  );
  screen.stop();

  const cold = async (): Promise<number> => {
    const fresh = await Sandbox.create(options);
    for (const text of CAPTURES.slice(0, 2)) await fresh.run("capture", { text });
    return seconds(await timeRuns(1, () => fresh.cli(["compile"])).finally(() => fresh.remove()));
  };
  const [alone, shared] = [await cold(), await besideBusyCore(cold)];
  report(
    "`memex compile` of two captures, loading included, beside a busy core",
    `${shared.toFixed(1)} s; idle ${alone.toFixed(1)} s; ${(shared / alone).toFixed(2)} times`,
    "1.8",
    shared <= 1.8 * alone,
  );
}
