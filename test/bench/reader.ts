// A note of 1 MB opening to be read in the real app: from the request to the frame that shows its text. It needs what
// the desktop tests need.
import { readFileSync } from "node:fs";
import { packageFile } from "../../core/base/package-files.ts";
import { PUSH_CHANNEL } from "../../electron/contract.ts";
import { App } from "../desktop/app.ts";
import prepare from "../desktop/prepare.ts";
import { Screen } from "../desktop/screen.ts";
import { Sandbox } from "../support/sandbox.ts";
import { note, percentile, report } from "./measure.ts";

const [BYTES, RUNS, TARGET_MS] = [1_000_000, 5, 300];

/** The tests' sample, which is dense with maths, links, lists and tables, over and over. */
function repeated(name: string, from: string): string {
  const text = readFileSync(packageFile(`test/fixtures/reader/${name}`), "utf8");
  const part = `${text.slice(text.indexOf(from))}\n`;
  return part.repeat(Math.ceil(BYTES / part.length));
}

const NOTES = {
  "small.md": "A short note.\n",
  "long.org": repeated("heat.org", "* Derivation"),
  "long.md": repeated("Sourdough.md", "# Sourdough"),
};
const FIRST_WORDS = { "small.md": "A short note", "long.org": "The flux is", "long.md": "Feed the starter" };

export async function bench(): Promise<void> {
  await prepare();
  const screen = await Screen.start();
  const app = await new App(screen, await Sandbox.create({ files: NOTES, env: { MEMEX_AUTO: "off" } })).start();
  try {
    const main = await app.openMain();
    await main.evaluate(`memex.call({ id: 0, name: "search", input: { query: "flux", keyword: true } })`);
    await main.keyboard.press("Control+5");
    const open = async (file: keyof typeof NOTES): Promise<number> => {
      await main.waitForTimeout(1500);
      await main.evaluate(`void (window.painted = new Promise((resolve) => {
        const isShown = () => document.querySelector(".prose")?.textContent.includes("${FIRST_WORDS[file]}");
        const look = () => (isShown() ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look));
        requestAnimationFrame(look);
      }))`);
      const asked = await app.inMain(
        ({ webContents }, [channel, name]) => {
          const contents = webContents.getAllWebContents().find((each) => each.getURL().endsWith("main.html"));
          contents?.send(channel, { type: "shown", destination: { view: "settings", note: { file: name } } });
          return Date.now();
        },
        [PUSH_CHANNEL, file] as const,
      );
      return Number(await main.evaluate("window.painted")) - asked;
    };
    const times = { "small.md": [] as number[], "long.org": [] as number[], "long.md": [] as number[] };
    for (let run = 0; run < RUNS; run++)
      for (const file of ["small.md", "long.org", "long.md"] as const) times[file].push(await open(file));
    const figure = (samples: number[]): string => `median ${percentile(samples, 0.5)} ms, of ${samples.join(", ")}`;
    note("A note of one line opens", figure(times["small.md"]));
    for (const file of ["long.org", "long.md"] as const)
      report(`${file}, 1 MB, opens`, figure(times[file]), `${TARGET_MS} ms`, Math.max(...times[file]) < TARGET_MS);
  } finally {
    await app.quit();
    await app.sandbox.remove();
    screen.stop();
  }
}
