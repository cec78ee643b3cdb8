// The app beside an empty Electron tray app with one hidden window. It needs what the desktop tests need.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { _electron } from "@playwright/test";
import { devModels } from "../../build/dev-models.ts";
import { ensureElectron } from "../../build/electron.ts";
import { DEFAULT_TIMING } from "../../core/features/background.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { inMainOf } from "../desktop/in-main.ts";
import { Screen } from "../desktop/screen.ts";
import { Sandbox } from "../support/sandbox.ts";
import { everydayNote, generatedSandbox } from "./generate.ts";
import { percentile, report } from "./measure.ts";
import { usage } from "./usage.ts";

const [HOTKEY, TITLE] = ["super+alt+n", "Memex capture"];
const EMPTY_APP = `const { app, BrowserWindow, globalShortcut, Tray } = require("electron");
app.whenReady().then(() => {
  const window = new BrowserWindow({ show: false, frame: false, width: 640, height: 150 });
  window.loadURL("data:text/html,<title>${TITLE}</title><textarea autofocus></textarea>");
  globalThis.tray = new Tray(${JSON.stringify(packageFile("dist/icons/tray-idle.png"))});
  globalShortcut.register("Super+Alt+N", () => (window.isVisible() ? window.hide() : window.show()));
});`;

interface Subject {
  readonly executablePath: string;
  readonly args: string[];
  readonly env: Record<string, string>;
}

function isShown(screen: Screen): boolean {
  return screen.xdotool("search", "--onlyvisible", "--name", TITLE) !== "";
}

/** Starts an app with no debugger attached, and presses the hotkey until it works. */
async function launch(screen: Screen, { executablePath, args, env }: Subject) {
  const start = performance.now();
  const app = spawn(executablePath, args, { env, stdio: "ignore", detached: true });
  while (!isShown(screen)) {
    if (app.exitCode !== null) throw new Error("The app ended at once.");
    screen.xdotool("key", HOTKEY);
    // A second press would hide the popup again, so the first is given time to show it.
    for (let look = 0; look < 3 && !isShown(screen); look++) await sleep(15);
  }
  const ms = performance.now() - start;
  return { ms, group: app.pid ?? 0, quit: () => (app.kill(), once(app, "exit")) };
}

async function launchTime(screen: Screen, subject: Subject): Promise<number> {
  const samples: number[] = [];
  for (let run = 0; run < 7; run++) {
    const { ms, quit } = await launch(screen, subject);
    samples.push(ms);
    await quit();
  }
  return percentile(samples, 0.5);
}

/** Lets an app come to rest, and watches it for some minutes. Its memory is read after the first. */
async function atRest(screen: Screen, subject: Subject, minutes: number) {
  const { group, quit } = await launch(screen, subject);
  // A popup that stayed open would blink its caret.
  for (await sleep(3000); isShown(screen); await sleep(1000)) screen.xdotool("key", HOTKEY);
  for (let before = -1; usage(group).cpu - before > 0.15; await sleep(10_000)) before = usage(group).cpu;
  const rested = usage(group).cpu;
  await sleep(60_000);
  const { memory, cpu } = usage(group);
  await sleep((minutes - 1) * 60_000);
  const whole = (usage(group).cpu - rested) / minutes;
  await quit();
  return { memory, first: ((cpu - rested) / 60) * 100, idle: (whole / 60) * 100 };
}

/** The p95 from a key press in the X server to a frame of the focused popup, from `rest` ms after the app is up. */
async function hotkeyToCaret(subject: Subject, rest = 0): Promise<number> {
  const app = await _electron.launch(subject);
  const inMain = inMainOf(app);
  await (await app.firstWindow()).getByRole("textbox").waitFor();
  await sleep(rest);
  const keyboard = spawn("xdotool", ["-"], { env: subject.env });
  const samples: number[] = [];
  for (let run = 0; run < 60; run++) {
    const framed = inMain(async ({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows();
      await new Promise<void>((resolve) => window?.once("focus", resolve));
      const time: number = await window?.webContents.executeJavaScript(
        "new Promise(requestAnimationFrame).then(Date.now)",
      );
      window?.hide();
      return time;
    });
    await inMain(() => {});
    await sleep(150);
    const pressed = Date.now();
    keyboard.stdin.write(`key --delay 0 ${HOTKEY}\n`);
    samples.push((await framed) - pressed);
  }
  keyboard.stdin.end();
  await app.close();
  return percentile(samples, 0.95);
}

function beside(measure: string, figure: number, base: number, unit: string, most: number): void {
  const words = `${figure.toFixed(0)} ${unit}, ${(figure / base).toFixed(2)} times the empty app's ${base.toFixed(0)}`;
  report(measure, words, `${most} times`, figure <= most * base);
}

export async function bench(): Promise<void> {
  const [screen, { executable, args }] = [await Screen.start(), await ensureElectron()];
  const sandboxes: Sandbox[] = [];
  function subjectIn(sandbox: Sandbox, main = packageFile(".")): Subject {
    sandboxes.push(sandbox);
    const env = { ...sandbox.env, ...screen.env } as Subject["env"];
    return { executablePath: executable, args: [...args, main, "--hidden"], env };
  }
  try {
    const bare = await Sandbox.create({ files: { "empty.cjs": EMPTY_APP } });
    const empty = subjectIn(bare, bare.path("empty.cjs"));
    const usual = subjectIn(await generatedSandbox("usual"));
    const large = subjectIn(await generatedSandbox("large"));
    const busy = await Sandbox.create({ env: await devModels() });
    for (let note = 0; note < 200; note++) await busy.run("capture", { text: everydayNote(note) });

    const floor = await hotkeyToCaret(empty);
    for (const [when, subject, rest, most] of [
      ["at rest", usual, 15_000, 30],
      ["while the large memex is indexed", large, 0, 80],
      ["while the model files a backlog", subjectIn(busy), 15_000, 80],
    ] as const) {
      const ms = await hotkeyToCaret(subject, rest);
      report(`hotkey to caret ${when}, p95`, `${ms} ms; the empty app takes ${floor} ms`, `${most} ms`, ms <= most);
    }
    const rested = await atRest(screen, empty, 1);
    for (const [size, subject, most] of [
      ["usual", usual, 1.6],
      ["large", large, 3],
    ] as const) {
      // Long enough to take in the timed sync and the look at the whole folder.
      const { memory, first, idle } = await atRest(screen, subject, DEFAULT_TIMING.rescan / 60_000);
      beside(`idle memory, ${size} memex`, memory, rested.memory, "MB", most);
      const shares = `${idle.toFixed(2)}%, and ${first.toFixed(2)}% in the first minute`;
      report(`idle CPU, ${size} memex`, shares, "under 0.5%", Math.max(idle, first) < 0.5);
    }
    const [ours, theirs] = [await launchTime(screen, large), await launchTime(screen, empty)];
    beside("launch to a working hotkey, large memex, median", ours, theirs, "ms", 1.5);
  } finally {
    screen.stop();
    for (const sandbox of sandboxes) await sandbox.remove();
  }
}
