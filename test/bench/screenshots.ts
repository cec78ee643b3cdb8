// Screenshots for the benchmark of OCR: four kinds of window, drawn by Chromium, each with the text that it shows.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { _electron } from "@playwright/test";
import { ensureElectron, rootArgs } from "../../build/electron.ts";

const STYLE = `
  :root { color-scheme: light dark; --muted: light-dark(#6b7280, #9aa0a6); --panel: light-dark(#f1f3f5, #2b2d31); }
  body { margin: 0; font: 14px/1.5 sans-serif; color: light-dark(#1f2328, #e3e5e8); background: light-dark(#fff, #1e1f22); }
  nav { float: left; width: 170px; height: 100vh; padding: 16px; background: var(--panel); box-sizing: border-box; }
  main { overflow: hidden; padding: 16px 24px; }
  small { color: var(--muted); font-size: 12px; }
  a { color: light-dark(#0969da, #58a6ff); }
  b.button, .mine { background: #2563eb; color: #fff; }
  b.button { padding: 7px 14px; border-radius: 6px; }
  .bubble { width: fit-content; max-width: 60%; padding: 8px 14px; border-radius: 16px; margin: 10px 0; }
  .bubble:not(.mine) { background: var(--panel); }
  .mine { margin-left: auto; }
  td, th { border-bottom: 1px solid #8886; padding: 6px 26px 6px 0; text-align: left; }
  pre { font: 13px/1.5 monospace; }
  i { font-style: normal; color: light-dark(#a626a4, #c678dd); }
  q { quotes: none; color: light-dark(#2e7d32, #98c379); }`;

const PAGES = {
  mail: `<nav><p>Inbox<p>Starred<p>Drafts<p>Archive<p>Travel plans</nav><main><h2>Your ferry booking is confirmed</h2>
    <small>From Northern Crossings, yesterday at 18:42</small><p>Thank you for travelling with us. Check-in closes 45 minutes
    before departure, and every passenger needs photo identification. Dogs stay in the kennels on deck five.
    <table><tr><th>Route<th>Departs<th>Cabin<th>Price<tr><td>Aberdeen to Lerwick<td>Friday 17:00<td>Outside twin<td>214.50
    <tr><td>Lerwick to Kirkwall<td>Tuesday 17:30<td>Reclining seat<td>38.20</table><p>Reference 88341207. <a>Change or cancel
    this booking</a><p><b class="button">Add to calendar</b></main>`,
  chat: `<main><h3>Allotment committee</h3><small>Seven members, three online</small><p class="bubble">The water will be off
    on Saturday morning while the pump is replaced<p class="bubble mine">Thanks, does the gate code stay the same?
    <p class="bubble">No, it changes to 4471 from Monday. Please tell your neighbours<p class="bubble mine">Will do. I have spare
    leek seedlings if anyone wants them<p class="bubble">Yes please, leave them by the compost bins</p><small>Delivered 09:15</small></main>`,
  terminal: `<main><pre>$ cargo build --release
   <q>Compiling</q> weather-station v0.4.2
<i>warning</i>: unused variable: humidity
<i>error</i>: cannot borrow readings as mutable more than once
  help: consider cloning the value before the loop

<i>function</i> average(samples) {
  <i>const</i> total = samples.reduce(add);
  <i>if</i> (samples.length === 0) <i>throw new</i> Error(<q>"nothing was measured"</q>);
  <i>return</i> total / samples.length;
}
Connection refused while contacting database server on port 5432</pre></main>`,
  article: `<main style="font: 17px/1.5 serif"><h1>Why bread goes stale</h1><small>Kitchen science, six minute read</small>
    <p>Staling is often blamed on drying, yet a sealed loaf hardens too. As bread cools, its starch slowly returns to a
    crystalline form and pushes water out of the crumb. The change is fastest just above freezing, which is why the
    refrigerator is the worst place for a baguette.<ul><li>Freeze slices on the day of baking<li>Warm an old loaf for ten
    minutes<li>Sourdough keeps longer because of its acidity</ul><a>Read more about fermentation</a></main>`,
};

/** Writes `NAME.png` and `NAME.txt` for each page, light and dark, at one and at two pixels a point. */
export async function takeScreenshots(folder: string, env: Record<string, string>): Promise<void> {
  const main = join(folder, "main.cjs");
  writeFileSync(
    main,
    `const { app, BrowserWindow } = require("electron");
     app.whenReady().then(() => new BrowserWindow().loadURL("about:blank"));`,
  );
  const { executable } = await ensureElectron();
  const electron = await _electron.launch({ executablePath: executable, args: [...rootArgs(), main], env });
  const page = await electron.firstWindow();
  for (const density of [1, 2]) {
    await page.setViewportSize({ width: 900 * density, height: 520 * density });
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      for (const [name, html] of Object.entries(PAGES)) {
        const path = join(folder, `${name}-${density}x-${colorScheme}`);
        await page.setContent(
          `<!doctype html><style>${STYLE} html { zoom: ${density}; overflow: hidden }</style>${html}`,
        );
        await page.screenshot({ path: `${path}.png` });
        writeFileSync(`${path}.txt`, await page.innerText("body"));
      }
    }
  }
  await electron.close();
}
