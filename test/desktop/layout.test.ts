import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { Pointer } from "./pointer.ts";
import { SAMPLE } from "./sample.ts";

const widthOf = async (page: Page, selector: string) => (await page.locator(selector).boundingBox())!.width;

test("every list has a context menu; the tree of files, the panes and the zoom are remembered", async ({ launch }) => {
  const files = { ...SAMPLE, "notes/home/shed.md": "# Shed\n\nFelt the roof.\n", "diary.org": "* Tea :@personal:\n" };
  const app = await launch({ files, env: { MEMEX_AUTO: "off" } });
  const { screen } = app;
  await app.sandbox.run("capture", { text: "A passing thought" });
  let main = await app.openMain();
  const pointer = new Pointer(screen, main);
  const menu = main.getByRole("menu");

  for (const view of ["Library", "Search", "Agenda", "Activity", "Audit", "Privacy"]) {
    await pointer.click(main.getByRole("navigation").getByRole("button", { name: view }));
    await expect(main.getByRole("heading", { level: 1 })).toHaveText(view);
    const row = main.getByRole("option").nth(view === "Library" || view === "Agenda" ? 1 : 0);
    await pointer.click(row, 3);
    await expect(menu).toBeFocused();
    await expect(row).toHaveAttribute("aria-selected", "true");
    const labels = await menu.locator("[role='menuitem'] > :first-child").allTextContents();
    screen.xdotool("key", "Escape");
    await expect(main.getByRole("combobox")).toBeFocused();
    await main.keyboard.press("Control+k");
    await expect(main.getByRole("dialog").getByRole("option").locator(".grow")).toContainText(labels);
    await main.keyboard.press("Escape");
  }

  await main.keyboard.press("Control+0");
  await main.keyboard.press("Alt+5");
  const item = (name: string | RegExp) => main.getByRole("treeitem", { name });
  await expect(main.getByRole("treeitem")).toHaveText([/daily/, /notes/, /diary/, /gtd/, /inbox/, /reading/]);
  await pointer.click(item(/^notes/));
  await expect(item(/^home/)).toHaveAttribute("aria-level", "2");
  screen.xdotool("key", "Right", "Right", "Right");
  await expect(main.getByRole("region", { name: "Preview" })).toContainText("Felt the roof");
  await inspect(main, "library-files");
  screen.xdotool("key", "Left", "shift+F10");
  await expect(menu.getByRole("menuitem").first()).toContainText("Collapse");
  screen.xdotool("key", "Down", "Return");
  await expect(item("shed.md")).toBeHidden();

  const [list, sidebar] = [await widthOf(main, "#rows"), await widthOf(main, "nav")];
  await pointer.grab(main.getByRole("separator", { name: "Width of the list" }));
  screen.xdotool("mousemove_relative", "108", "0");
  await expect.poll(() => widthOf(main, "#rows")).toBeCloseTo(list + 120, -1);
  pointer.release();
  await main.getByRole("separator", { name: "Width of the sidebar" }).press("ArrowRight");
  await expect.poll(() => widthOf(main, "nav")).toBe(sidebar + 16);
  screen.xdotool("key", "ctrl+equal", "keydown", "ctrl", "click", "4", "keyup", "ctrl");
  await expect(main.getByText("Zoom 125%")).toBeVisible();
  await expect.poll(() => main.evaluate("devicePixelRatio")).toBe(1.25);
  await inspect(main, "zoomed");
  const share = await main.getByRole("separator", { name: "Width of the list" }).getAttribute("aria-valuenow");

  await app.quit();
  await app.start();
  await app.openPopup();
  await expect.poll(() => app.popup.evaluate("[innerWidth, devicePixelRatio]")).toEqual([640, 1.25]);
  main = await app.openMain("Library");
  await main.keyboard.press("Alt+5");
  await expect(item(/^notes \d/)).toHaveAttribute("aria-expanded", "true");
  await expect(main.getByRole("separator", { name: "Width of the list" })).toHaveAttribute("aria-valuenow", share!);
  await expect.poll(() => main.evaluate("devicePixelRatio")).toBe(1.25);
  expect(await widthOf(main, "nav")).toBe(sidebar + 16);
  screen.xdotool("key", "ctrl+shift+0");
  await expect.poll(() => main.evaluate("devicePixelRatio")).toBe(1);
});

test("Activity counts all the captures that wait, and the audit folds away missing metadata", async ({ launch }) => {
  const old = Array.from({ length: 40 }, (_, at) => `* Old note ${at}\n`).join("");
  const app = await launch(
    { files: { ...SAMPLE, "old.org": old }, env: { MEMEX_MODEL: "smollm2-360m" } },
    ({ home }) => {
      mkdirSync(join(home, ".config/memex/app"), { recursive: true });
      writeFileSync(join(home, ".config/memex/app/preferences.json"), '{ "v": 1, "setupDone": true }');
    },
  );
  await app.capture("The first thought of the day");
  const main = await app.openMain("Activity");
  await expect(main.getByRole("group", { name: "Needs attention" })).toContainText("1 capture waiting");
  for (const text of ["Moss grows on the north side", "Leeks like deep holes"])
    await app.sandbox.run("capture", { text });
  await expect(main.getByRole("group", { name: "Waiting" }).getByRole("option")).toHaveCount(3);
  await expect(main.getByRole("group", { name: "Needs attention" })).toContainText("3 captures waiting");
  await inspect(main, "activity-waiting");

  await main.keyboard.press("Control+4");
  await expect(main.getByRole("option")).toHaveText([/novels\.org is broken/, /No CREATED property\s*43/, /no log/]);
  await main.getByRole("option", { name: "No CREATED property" }).click();
  await expect(main.getByRole("option")).toHaveCount(46);
  await inspect(main, "audit-unfolded");
});
