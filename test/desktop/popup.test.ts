import { renameSync } from "node:fs";
import { expect } from "@playwright/test";
import { waitingCaptures } from "../../core/vault/capture-log.ts";
import { POPUP_TITLE, test } from "./app.ts";
import { inspect } from "./inspect.ts";

test("the popup shows what it understood, refuses a blank, and keeps its draft across a restart", async ({
  launch,
}) => {
  const app = await launch({ env: { MEMEX_AUTO: "off" } });
  const { screen, sandbox } = app;
  await app.openMain();
  await app.openPopup();
  const field = () => app.popup.getByRole("textbox");
  await expect(field()).toBeFocused();
  screen.xdotool("key", "Return");
  await expect(app.popup.getByRole("alert")).toContainText("nothing to capture");
  await inspect(app.popup, "capture-blank");

  screen.xdotool("key", "Tab");
  screen.xdotool("type", "Send the draft due:2031-03-07 +Book #work");
  await expect(app.popup.getByRole("status")).toHaveText(/TODO\s*Project Book\s*Due .*2031\s*#work/);
  await inspect(app.popup, "capture-task");
  screen.xdotool("key", "shift+Return");
  screen.xdotool("type", "with the figures");
  const draft = "Send the draft due:2031-03-07 +Book #work\nwith the figures";
  await expect(field()).toHaveValue(draft);

  // These keys belong to an input method while it is composing.
  for (const key of ["Enter", "Escape"]) await field().dispatchEvent("keydown", { key, isComposing: true });
  await app.state();
  expect(screen.focused()).toBe(POPUP_TITLE);
  screen.xdotool("key", "Escape");
  await app.focusIs("Memex");
  await app.openPopup();
  screen.xdotool("search", "--onlyvisible", "--name", "^Memex$", "windowactivate");
  await expect.poll(() => screen.xdotool("search", "--onlyvisible", "--name", POPUP_TITLE)).toBe("");

  await app.quit();
  expect(sandbox.read("inbox.org")).not.toContain("Send the draft");
  await app.start("--show", "capture");
  await app.focusIs(POPUP_TITLE);
  await expect(field()).toHaveValue(draft);
  screen.xdotool("key", "Return");
  await expect(field()).toHaveValue("");
  expect(sandbox.read("inbox.org")).toMatch(
    /^\* TODO Send the draft :work:\nDEADLINE: <2031-03-07 Fri>[^]*with the figures/m,
  );

  await app.openPopup();
  await app.inMain(({ clipboard }) => clipboard.writeText(`${"word ".repeat(220)}\n`.repeat(2000)));
  screen.xdotool("key", "ctrl+v");
  await expect(field()).not.toBeEmpty();
  screen.xdotool("key", "Return");
  await expect(app.popup.getByRole("alert")).toContainText("2 MB");
  expect((await field().inputValue()).length).toBe(2_202_000);
});

test("the hotkey hides the popup, but during a save keeps it open for the next capture", async ({ launch }) => {
  const app = await launch({ env: { MEMEX_AUTO: "off" } });
  const { screen, sandbox, popup } = app;
  const field = popup.getByRole("textbox");
  await app.openPopup();
  await field.fill("The first thought");
  await sandbox.memex.writer.locked(async () => {
    screen.xdotool("key", "Return");
    await expect.poll(() => waitingCaptures(sandbox.memex.vault)).toHaveLength(1);
    await popup.evaluate(() => {
      const page = globalThis as any;
      page.memex.listen(({ type }) => (page.pressed ||= type === "hotkey"));
    });
    screen.xdotool("key", "super+alt+n");
    await popup.waitForFunction("globalThis.pressed", null, { polling: 20 });
  });
  await expect(field).toHaveValue("");
  await app.state();
  expect(screen.focused()).toBe(POPUP_TITLE);

  screen.xdotool("type", "The second thought");
  screen.xdotool("key", "Return");
  await expect.poll(() => screen.focused()).not.toBe(POPUP_TITLE);
  await expect.poll(() => sandbox.read("inbox.org")).toMatch(/^\* The first thought$[^]*^\* The second thought$/m);
  await app.openPopup();
  screen.xdotool("key", "super+alt+n");
  await expect.poll(() => screen.focused()).not.toBe(POPUP_TITLE);
});

test("a missing folder, a bad setting and a missing model each say so, and captures go on", async ({ launch }) => {
  const app = await launch();
  const { sandbox, screen } = app;
  const main = await app.openMain();

  renameSync(sandbox.dir, `${sandbox.dir}-away`);
  await expect(main.getByRole("heading", { name: "The memex folder is missing" })).toBeVisible();
  await inspect(main, "fault-folder");
  await app.capture("Typed while the drive was out", "ctrl+Return");
  await expect.poll(() => screen.notifications().join()).toContain("Your text is safe");
  renameSync(`${sandbox.dir}-away`, sandbox.dir);
  await expect
    .poll(() => sandbox.read("inbox.org") + sandbox.read("notes/notes.org"))
    .toContain("Typed while the drive was out");

  sandbox.write("../.config/memex/.env", "MEMEX_SYNC=sometimes\n");
  await expect(main.getByRole("alert")).toContainText(/MEMEX_SYNC in .*\.env is "sometimes"/);
  await inspect(main, "fault-setting");

  await app.quit();
  sandbox.env.MEMEX_MODEL = "smollm2-360m";
  await app.start();
  const reopened = await app.page("main");
  await app.focusIs("Memex");
  await app.capture("Typed under a bad setting");
  expect(sandbox.read("inbox.org")).toContain("Typed under a bad setting");
  await reopened.getByRole("button", { name: "Restore its default" }).click();
  await expect(reopened.getByRole("combobox")).toBeVisible();

  await app.capture("Typed with no model installed");
  await expect.poll(() => screen.notifications().join()).toMatch(/waiting to be filed\n.*smollm2-360m/);
  expect(sandbox.read("inbox.org")).toContain("Typed with no model installed");
});

test("a second launch hands over to the first, and --cli is the memex command", async ({ launch }) => {
  const app = await launch();
  expect(await app.startAgain()).toMatchObject({ code: 0 });
  await app.focusIs("Memex");
  expect((await app.sandbox.cli(["show", "capture"], { env: app.screen.env })).code).toBe(0);
  await app.focusIs(POPUP_TITLE);
  const { code, stdout } = await app.startAgain("--cli", "capture", "--json", "From the command line");
  expect([code, JSON.parse(stdout).waiting]).toEqual([0, false]);

  const main = await app.openMain();
  const closed = app.electron.waitForEvent("close");
  await main
    .getByRole("button", { name: "Quit" })
    .dispatchEvent("click")
    .catch(() => {});
  await closed;
});
