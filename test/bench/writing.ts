// The editor on a note of 1 MB in the real app, beside one of 2 kB. It needs what the desktop tests need.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { ensureElectron } from "../../build/electron.ts";
import { App } from "../desktop/app.ts";
import { Screen } from "../desktop/screen.ts";
import { Sandbox } from "../support/sandbox.ts";
import { Prose } from "./generate.ts";
import { note, percentile, report } from "./measure.ts";

const [OPENS, TARGET_MS, FRAME_MS] = [4, 300, 1000 / 60];
const SENTENCE = "and then some more words were typed into the middle of it ";
/** Ten keys a second, which is fast typing. */
const KEY_MS = 100;

function generated(bytes: number, isOrg: boolean): string {
  const prose = new Prose(bytes);
  let text = isOrg ? "#+TITLE: Long\n\n" : "---\ntags: [long]\n---\n\n";
  while (text.length < bytes) {
    const [words, link] = [prose.words(2), prose.words(2)];
    text += isOrg
      ? `* ${prose.words(4)}\n:PROPERTIES:\n:ID: ${prose.id()}\n:END:\n\n- [ ] *${words}* [[https://example.org][${link}]]\n`
      : `## ${prose.words(4)}\n\n- [ ] **${words}** [[${link}]]\n`;
    text += `\n${prose.paragraph(500).replaceAll("\n", " ")}\n\n`;
  }
  return text;
}

/** From the key to the first frame with the editor's text, inside the page. */
function timeEdit(page: Page): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    const start = performance.now();
    const key = { key: "e", ctrlKey: true, bubbles: true, cancelable: true };
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", key));
    const look = () => document.activeElement.shadowRoot?.querySelector(".cm-line")
      ? setTimeout(() => resolve(performance.now() - start))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  })`);
}

/** The gaps between frames while a sentence is typed, and the longest that its saving then holds up the main process. */
async function timeTyping(app: App, page: Page, file: string): Promise<{ gaps: number[]; stall: number }> {
  await page.evaluate(`{
    window.frameTimes = [];
    const times = frameTimes;
    const frame = (time) => times === window.frameTimes && (times.push(time), requestAnimationFrame(frame));
    requestAnimationFrame(frame);
  }`);
  await page.keyboard.type(SENTENCE, { delay: KEY_MS });
  const times: number[] = await page.evaluate("{ const times = frameTimes; window.frameTimes = null; times }");
  await app.inMain(() => {
    const state = Object.assign(globalThis as any, { stall: 0, last: performance.now() });
    state.watch = setInterval(() => {
      state.stall = Math.max(state.stall, performance.now() - state.last);
      state.last = performance.now();
    }, 2);
  });
  await page.getByText(`Saved · ${file}`).waitFor();
  await sleep(1000);
  if (!app.sandbox.read(file).includes(SENTENCE)) throw new Error(`What was typed is not in ${file}.`);
  const stall = await app.inMain(() => (clearInterval((globalThis as any).watch), (globalThis as any).stall as number));
  return { gaps: times.slice(1).map((time, at) => time - times[at]!), stall };
}

export async function bench(): Promise<void> {
  process.env.ELECTRON_UNDER_TEST = (await ensureElectron()).executable;
  const files = {
    "long.org": generated(1e6, true),
    "long.md": generated(1e6, false),
    "short.org": generated(2000, true),
  };
  const [screen, sandbox] = [await Screen.start(), await Sandbox.create({ files, env: { MEMEX_AUTO: "off" } })];
  for (const file of Object.keys(files)) await sandbox.run("pin", { file });
  const app = await new App(screen, sandbox).start();
  try {
    const page = await app.openMain();
    await page.getByRole("option").first().waitFor();
    for (const [at, file] of Object.keys(files).entries()) {
      await page
        .getByRole("navigation")
        .getByRole("button", { name: /^(?:Long|long)$/ })
        .nth(at)
        .click();
      const opens: number[] = [];
      for (let run = 0; run < OPENS; run++) {
        if (run > 0) await page.keyboard.press("Escape");
        await page.getByRole("region", { name: "Note", exact: true }).getByRole("checkbox").first().waitFor();
        await sleep(700);
        opens.push(await timeEdit(page));
      }
      for (let down = 0; down < 3; down++) await page.keyboard.press("PageDown");
      await page.keyboard.press("End");
      await sleep(1500);
      const { gaps, stall } = await timeTyping(app, page, file);
      await page.keyboard.press("Escape");
      const rate = 1000 / (gaps.reduce((sum, gap) => sum + gap) / gaps.length);
      const late = gaps.filter((gap) => gap > FRAME_MS * 1.5).length;
      const opening = `first ${opens[0]!.toFixed(0)} ms, median ${percentile(opens, 0.5).toFixed(0)} ms`;
      const typing = `${rate.toFixed(1)} frames a second; ${late} of ${gaps.length} late, the slowest ${Math.max(...gaps).toFixed(0)} ms`;
      report(`${file} opens in the editor`, opening, `${TARGET_MS} ms`, Math.max(...opens) < TARGET_MS);
      report(`typing in ${file}`, typing, "60, to the nearest frame", Math.round(rate) >= 60);
      note(`saving ${file} holds up the main process`, `${stall.toFixed(0)} ms`);
    }
  } finally {
    await app.quit();
    screen.stop();
    await sandbox.remove();
  }
}
