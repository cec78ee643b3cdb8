import { expect, type Page } from "@playwright/test";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { EDITOR, SAMPLE } from "./sample.ts";

const chosen = (page: Page) => page.getByRole("main").getByRole("option", { selected: true });
const previewOf = (page: Page) => page.getByRole("region", { name: "Preview" });

async function find(page: Page, query: string, title: string | RegExp) {
  await page.getByRole("combobox").fill(query);
  await expect(chosen(page)).toContainText(title);
}

test("an empty memex has no dead ends, and every settings page is accessible", async ({ launch }) => {
  const app = await launch();
  const main = await app.openMain();
  await expect(main.getByRole("combobox")).toBeFocused();
  await expect(main.getByRole("heading", { name: "Nothing here yet" })).toBeVisible();
  await inspect(main, "search-empty");
  await find(main, "moss grows on the north side", "Ask your notes");
  await inspect(main, "search-no-match");
  await main.keyboard.press("ArrowDown");
  await main.keyboard.press("Enter");
  await expect.poll(() => app.sandbox.read("notes/notes.org")).toContain("moss grows on the north side");

  await main.keyboard.press("Control+2");
  await expect(main.getByRole("heading", { name: "All clear" })).toBeVisible();
  await inspect(main, "agenda-empty");
  await main.keyboard.press("Control+4");
  await expect(main.getByRole("heading", { name: "Everything is in order" })).toBeVisible();
  await main.keyboard.press("Control+5");
  const pages = {
    general: "Start at login",
    folder: "Daily logs",
    models: "qwen3-4b",
    sync: "Sync now",
    tasks: "Agenda files",
    calendars: "Your calendars",
    help: "auto-revert",
  };
  for (const [name, text] of Object.entries(pages)) {
    await expect(main.getByRole("tabpanel")).toContainText(text);
    await inspect(main, `settings-${name}`);
    await main.keyboard.press("ArrowRight");
  }
});

test("search previews, follows links and opens the editor; a fact is edited, moved and deleted from there", async ({
  launch,
}) => {
  const app = await launch({ files: SAMPLE, env: EDITOR });
  const { sandbox } = app;
  const main = await app.openMain();
  await expect(main.getByRole("group", { name: "Next actions" })).toContainText("Outline the talk");
  await expect(main.getByRole("group", { name: "Recent notes" })).toContainText("Recall teaches more");
  await expect(previewOf(main)).toContainText("Twenty minutes");
  await inspect(main, "search-start");

  await find(main, "daily review", "Short daily reviews");
  await expect(chosen(main).locator("mark").first()).toHaveText("daily reviews");
  await expect(previewOf(main)).toContainText("Links here");
  await inspect(main, "search");
  await main.keyboard.press("Control+l");
  await main.keyboard.type("spanish");
  await main.keyboard.press("Enter");
  await expect(previewOf(main)).toContainText("Weekly review");
  await main.keyboard.press("Escape");
  await expect(previewOf(main)).toContainText("Short reviews spread over days");

  // A better match that arrives meanwhile does not take the selection.
  sandbox.write("review.org", "* Daily review\n");
  await expect(main.getByRole("option").first()).toContainText("Daily review ");
  await expect(chosen(main)).toContainText("Short daily reviews");

  await find(main, "leeks", "Plant leeks");
  await expect(previewOf(main)).toContainText("Plant leeks");
  await main.keyboard.press("Control+o");
  const line = SAMPLE["notes/notes.org"].split("\n").indexOf("- Plant leeks 15 cm apart.") + 1;
  await expect
    .poll(() => sandbox.has("notes/.opened") && sandbox.read("notes/.opened"))
    .toBe(`${sandbox.path("notes/notes.org")}:${line}\n`);

  const dialog = main.getByRole("dialog");
  await main.keyboard.press("Control+k");
  await inspect(main, "search-actions");
  await main.keyboard.type("edit");
  await main.keyboard.press("Enter");
  const editor = main.getByRole("region", { name: "Editor" }).getByRole("textbox");
  await expect(editor).toHaveText("- Plant leeks 15 cm apart.");
  await editor.fill("- Plant leeks 20 cm apart.");
  await main.keyboard.press("Escape");
  await expect(previewOf(main)).toContainText("20 cm");
  await expect(main.getByRole("combobox")).toBeFocused();

  await main.keyboard.press("Control+m");
  await dialog.getByRole("combobox").fill("cook");
  await main.keyboard.press("Enter");
  await expect(previewOf(main).getByRole("heading", { level: 2 })).toHaveText("Cooking");
  const moved = sandbox.read("notes/notes.org");

  await main.keyboard.press("Control+d");
  await expect(main.getByText(/^Deleted the /)).toBeVisible();
  expect(sandbox.read("notes/notes.org")).not.toContain("leeks");
  await main.keyboard.press("Control+z");
  await expect.poll(() => sandbox.read("notes/notes.org")).toBe(moved);
});

test("the agenda and the audit are worked from the keyboard, and the tray follows the next actions", async ({
  launch,
}) => {
  const app = await launch({ files: SAMPLE, env: EDITOR });
  const { sandbox } = app;
  const tray = await app.watchTray();
  const main = await app.openMain("Agenda");
  const dialog = main.getByRole("dialog");
  await expect(main.getByRole("group", { name: "Overdue" })).toContainText("Renew the passport");
  await main.keyboard.press("ArrowDown");
  await main.keyboard.press("ArrowDown");
  await expect(previewOf(main)).toContainText("Twenty minutes");
  await inspect(main, "agenda");

  await main.keyboard.press("Control+Enter");
  await expect.poll(() => sandbox.read("gtd.org")).toMatch(/DONE Outline the talk[^]*NEXT Draft the slides/);
  await expect.poll(tray).toEqual(expect.arrayContaining(["Draft the slides", "Order seed potatoes"]));
  expect(await tray()).not.toContain("Outline the talk");

  await find(main, "potatoes", "Order seed potatoes");
  await main.keyboard.press("Control+Enter");
  await expect(main.getByText("is not sequential")).toBeVisible();
  await inspect(main, "agenda-offer");
  await main.keyboard.press("Control+Shift+o");
  await expect.poll(() => sandbox.read("gtd.org")).toContain("NEXT Mend the cold frame");

  await find(main, "#home roof", "Quote for the roof");
  await main.keyboard.press("Control+m");
  await dialog.getByRole("combobox").fill("House");
  await main.keyboard.press("Enter");
  await expect(chosen(main)).toContainText("House");
  await main.keyboard.press("Control+t");
  await dialog.getByRole("combobox").fill("cancel");
  await main.keyboard.press("Enter");
  await expect.poll(() => sandbox.read("gtd.org")).toMatch(/^\* House[^]*^\*\* CANCELLED Quote for the roof/m);

  await find(main, "bicycle", "Sell the old bicycle");
  await main.keyboard.press("Control+Enter");
  await dialog.getByRole("textbox").fill("Write the advert");
  await inspect(main, "agenda-next-action");
  await main.keyboard.press("Enter");
  await expect.poll(() => sandbox.read("gtd.org")).toContain("** NEXT Write the advert");

  await main.keyboard.press("Control+4");
  await expect(main.getByRole("group", { name: "A broken link" })).toContainText("Books to read");
  await inspect(main, "audit");
  await find(main, "created articles", "Articles");
  await main.keyboard.press("Control+o");
  await expect.poll(() => sandbox.has(".opened") && sandbox.read(".opened")).toBe(`${sandbox.path("reading.org")}:4\n`);
  await main.keyboard.press("Control+Enter");
  await expect(dialog).toContainText(":CREATED:");
  await inspect(main, "audit-fix");
  expect(sandbox.read("reading.org")).toBe(SAMPLE["reading.org"]);
  await main.keyboard.press("Enter");
  await expect.poll(() => sandbox.read("reading.org")).toMatch(/\* Articles\n:PROPERTIES:\n:CREATED:/);
});

test("a click on a receipt leads to its undo, and a capture left for later can be cancelled", async ({ launch }) => {
  const app = await launch({ files: SAMPLE });
  const { sandbox, screen } = app;
  await expect.poll(() => screen.notifications().join()).toContain("Memex is running");
  await app.capture("TODO Book the train due:fri");
  await expect.poll(() => screen.notifications().join()).toContain("Book the train");
  screen.clearNotifications();
  await app.capture("Water basil from below #garden");
  await expect.poll(() => screen.notifications().join()).toContain("Water basil from below");
  screen.run("dunstctl", "action");
  const main = await app.page("main");
  await expect(chosen(main)).toContainText(/Filed\s*Water basil from below/);
  await inspect(main, "activity");
  await main.keyboard.press("Enter");
  await expect(main.getByRole("combobox")).toBeHidden();
  await expect(main.getByRole("listitem").filter({ hasText: "Water basil" })).toBeVisible();
  await main.keyboard.press("Escape");
  await expect(main.getByRole("combobox")).toBeFocused();
  await main.keyboard.press("Control+z");
  await expect(main.getByRole("group", { name: "Waiting" })).toContainText(/Review\s*Water basil/);
  expect(sandbox.read("notes/notes.org")).not.toContain("basil");

  await sandbox.run("settings set", { key: "MEMEX_AUTO", value: "off" });
  await expect(main.getByText("Automation is paused")).toBeVisible();
  await app.capture("A passing thought", "ctrl+Return");
  await expect(main.getByRole("group", { name: "Waiting" })).toContainText("A passing thought");
  await find(main, "passing", "Not filed yet");
  await main.keyboard.press("Control+d");
  await expect.poll(() => sandbox.read("inbox.org")).not.toContain("A passing thought");
});
