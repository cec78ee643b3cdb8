import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { packageFile } from "../../core/base/package-files.ts";
import { withBranch } from "../../core/features/sync/branch-lock.ts";
import { pdfOf } from "../support/pdf.ts";
import { type App, POPUP_TITLE, test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { EDITOR, SAMPLE } from "./sample.ts";

const chosen = (page: Page) => page.getByRole("main").getByRole("option", { selected: true });
const previewOf = (page: Page) => page.getByRole("region", { name: "Preview" });
const editorOf = (page: Page) => page.getByRole("region", { name: "Editor" });
const PICTURE = readFileSync(packageFile("dist/icons/window.png"));
const SHED = `:PROPERTIES:
:ID:       shed
:END:
#+TITLE: Building the garden shed, with everything that was learned on the way about felt, gutters and level floors

See [[id:note-recall][what I know of recall]].

- [X] Level the base
- [ ] Felt the roof

| Part | Length |
|------+--------|
| Rafter | 180 cm |

#+begin_src python
for part in parts:
    cut(part)
#+end_src

[[file:shed.png]]
`;
const FILES = {
  ...SAMPLE,
  "notes/shed.org": SHED,
  "notes/shed.png": PICTURE,
  "papers/lease.pdf": pdfOf(["Parties.", "Notice is three months."]),
};

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

async function filter(page: Page, query: string, title: string) {
  await page.getByRole("combobox").fill(query);
  await expect(previewOf(page)).toContainText(title);
}

const smallest = (app: App) =>
  app.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .find((window) => window.isResizable())
      ?.setSize(760, 480),
  );

test("the library is browsed, read, ticked and copied, and a note's neighbours are a graph and a list", async ({
  launch,
}) => {
  const app = await launch({ files: FILES, env: EDITOR });
  const clipboard = () => app.inMain((electron) => electron.clipboard.readText());
  const main = await app.openMain("Library");
  const preview = previewOf(main);
  const loaded = () => main.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()");
  await expect(preview).toContainText("Rest pancake batter");
  await inspect(main, "library");
  await press(main, "ArrowDown", "Enter");
  await expect(chosen(main)).toContainText("Plant leeks");
  await press(main, "Control+Shift+c");
  await expect.poll(clipboard).toBe("Plant leeks 15 cm apart.");
  await press(main, "Alt+ArrowLeft");
  await expect(chosen(main)).toContainText("Garden");
  await press(main, "Alt+ArrowRight");
  await expect(chosen(main)).toContainText("Plant leeks");

  await press(main, "Alt+3");
  await expect(preview).toContainText("Flash cards");
  await inspect(main, "library-journal");
  await press(main, "Alt+4");
  await filter(main, "errand", "Return the library books");
  await press(main, "Enter");
  await expect(main.getByRole("option")).toHaveCount(2);
  await press(main, "Alt+5");
  await filter(main, "lease", "Notice is three months");

  await press(main, "Alt+2");
  await filter(main, "shed", "Building the garden shed");
  await expect(preview.getByRole("columnheader")).toHaveText(["Part", "Length"]);
  expect(await preview.locator("pre").textContent()).toBe("for part in parts:\n    cut(part)");
  await preview.getByRole("img").scrollIntoViewIfNeeded();
  await expect.poll(() => preview.getByRole("img").evaluate((image: any) => image.naturalWidth)).toBeGreaterThan(0);
  await preview.getByRole("checkbox", { name: "Felt the roof" }).click();
  await expect(preview.getByRole("checkbox", { name: "Felt the roof" })).toBeChecked();
  await expect.poll(() => app.sandbox.read("notes/shed.org")).toBe(SHED.replace("[ ]", "[X]"));
  await inspect(main, "library-note");
  await press(main, "Control+Shift+m");
  await expect.poll(clipboard).toContain("```python\nfor part in parts:\n    cut(part)\n```");

  await preview.getByRole("link", { name: "what I know of recall" }).click();
  await expect(preview.getByRole("group", { name: "Links here" })).toContainText("Building the garden shed");
  expect(await loaded()).not.toMatch(/Graph|Editor/);
  await press(main, "Control+Shift+g");
  await expect(preview.locator("canvas")).toBeVisible();
  await preview.getByRole("group", { name: "Links to" }).scrollIntoViewIfNeeded();
  await inspect(main, "library-graph");
  await press(main, "Alt+ArrowLeft");
  await expect(preview).toContainText("Level the base");
  await smallest(app);
  await inspect(main, "library-small");
});

test("a note is edited in place; a clash is shown, a draft outlives a crash, and Activity undoes", async ({
  launch,
}) => {
  const app = await launch({ files: FILES, env: { MEMEX_AUTO: "off" } });
  const { sandbox } = app;
  let main = await app.openMain("Library");
  await press(main, "Alt+2");
  await filter(main, "shed", "Building");
  await press(main, "Control+e");
  const text = () => editorOf(main).getByRole("textbox");
  await expect(text()).toBeFocused();
  await expect(text()).not.toContainText(/:ID:|note-recall/);
  await press(main, "Control+End", "Backspace");
  await main.keyboard.type("\nAsk about [[short dai");
  // While the choices are those of earlier keys, Tab takes none.
  const choices = editorOf(main).locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
  await expect(choices.getByRole("option").first()).toContainText("Short daily reviews");
  await inspect(main, "editor");
  await expect(choices).toBeVisible();
  await press(main, "Tab");
  await expect.poll(() => sandbox.read("notes/shed.org")).toContain("[[id:note-reviews]");
  sandbox.write("notes/shed.org", sandbox.read("notes/shed.org").replace("180 cm", "190 cm"));
  await expect(text()).toContainText("190 cm");
  await press(main, "Escape");
  await expect(previewOf(main)).toContainText("Ask about");
  const saved = `${SHED.replace("180 cm", "190 cm")}Ask about [[id:note-reviews][Short daily reviews beat cramming]]\n`;
  expect(sandbox.read("notes/shed.org")).toBe(saved);

  await press(main, "Alt+3");
  await expect(previewOf(main)).toContainText("Flash cards");
  await press(main, "Control+e");
  await expect(text()).toBeFocused();
  await main.keyboard.type(" :err");
  await expect(editorOf(main).getByRole("option")).toHaveText(["errand"]);
  await press(main, "Escape", "Control+s");
  await expect(main.getByText("Saved.")).toBeVisible();
  const log = Object.keys(SAMPLE).findLast((file) => file.startsWith("daily/")) ?? "";
  await sandbox.memex.writer.locked(async () => {
    await press(main, "Control+End", "Backspace");
    await main.keyboard.insertText(" Mine.");
    const drafts = async () => {
      const [draft] = await sandbox.run("editor drafts", {});
      return draft && (await sandbox.run("editor resume", draft)).text;
    };
    await expect.poll(drafts).toContain("Mine.");
    app.electron.process().kill("SIGKILL");
    await app.electron.waitForEvent("close");
  });
  const theirs = sandbox.read(log).replace("next morning.", "next day.");
  sandbox.write(log, theirs);

  await app.start();
  main = await app.openMain();
  await smallest(app);
  await main.getByRole("button", { name: "Keep editing" }).click();
  await expect(text()).toContainText("Mine.");
  await expect(editorOf(main).getByRole("alert")).toContainText("next day.");
  expect(sandbox.read(log)).toBe(theirs);
  await inspect(main, "editor-clash");
  await main.getByRole("button", { name: "Use mine" }).click();
  await expect(editorOf(main).getByRole("alert")).toBeHidden();
  await expect.poll(() => sandbox.read(log)).toContain("morning. Mine.");
  await press(main, "Control+3");
  await expect(chosen(main)).toContainText("Changed by you");
  await press(main, "Control+z");
  await expect.poll(() => sandbox.read(log)).toBe(theirs);
});

test("a save that waits loses no later key, and neither it nor its undo waits for git", async ({ launch }) => {
  const app = await launch({ files: FILES, env: { MEMEX_AUTO: "off" } });
  const { sandbox } = app;
  const main = await app.openMain("Library");
  const text = editorOf(main).getByRole("textbox");
  await press(main, "Alt+2");
  await filter(main, "shed", "Building");
  await press(main, "Control+e");
  await expect(text).toBeFocused();
  await press(main, "Control+End");

  await withBranch(sandbox.memex, async () => {
    await sandbox.memex.writer.locked(async () => {
      await main.keyboard.type("Paint it.");
      await press(main, "Control+s");
      await main.keyboard.type(" Twice.");
      await expect(main.getByText("Saving…")).toBeVisible();
      await inspect(main, "editor-saving");
    });
    await expect.poll(() => sandbox.read("notes/shed.org")).toContain("Twice.");
    await main.keyboard.type(" Thrice.");
    await press(main, "Escape");
    await expect(editorOf(main)).toBeHidden();
    await expect(main.getByText("Saved.")).toBeVisible();
    expect(sandbox.read("notes/shed.org")).toBe(`${SHED}Paint it. Twice. Thrice.\n`);
    await press(main, "Control+z");
    await expect(main.getByText("Undone.")).toBeVisible();
    expect(sandbox.read("notes/shed.org")).toBe(`${SHED}Paint it.\n`);
  });
  await app.quit();
  expect(sandbox.git("log", "--format=%s", "--", "notes/shed.org")).toMatch(/^undo: .*\nedit: /);
});

test("from a receipt or a held item, a capture is moved, made a task or edited, and has one row", async ({
  launch,
}) => {
  const app = await launch({ files: SAMPLE });
  const { sandbox, screen } = app;
  await expect.poll(() => screen.notifications().join()).toContain("Memex is running");
  screen.clearNotifications();
  await app.capture("Water basil from below #cooking");
  await expect.poll(() => screen.notifications().join()).toContain("Water basil");
  screen.run("dunstctl", "action");
  const main = await app.page("main");
  await expect(main.getByRole("option", { name: /basil/ })).toHaveText([/Filed under Cooking/]);
  await press(main, "Control+m");
  await main.getByRole("dialog").getByRole("combobox").fill("gard");
  await press(main, "Enter");
  await expect.poll(() => sandbox.read("notes/notes.org")).toMatch(/one year.\n- Water basil/);
  await press(main, "Control+t");
  await expect.poll(() => sandbox.read("gtd.org")).toContain("** TODO Water basil from below");

  await app.capture("asdfgh");
  await app.openMain("Activity");
  await filter(main, "asdfgh", "Held for your review");
  await expect(main.getByRole("option")).toHaveCount(1);
  await inspect(main, "activity-held");
  await press(main, "Control+e");
  await expect(editorOf(main).getByRole("textbox")).toBeFocused();
  await press(main, ...Array.from("asdfgh", () => "Backspace"));
  await main.keyboard.type("Chives like sun");
  await press(main, "Escape");
  await filter(main, "chives review", "Held for your review");
  await press(main, "Control+r");
  await expect.poll(() => sandbox.read("notes/notes.org")).toContain("- Chives like sun");
  expect(await main.locator("main").innerText()).not.toMatch(/[\da-f]{8}-[\da-f]{4}/);

  // Enter comes in the same instant as the question, before any result for it.
  await press(main, "Control+1");
  await filter(main, "leeks", "Plant leeks");
  await main.getByRole("combobox").evaluate((field: any) => {
    field.value = "How far apart are leeks?";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.dispatchEvent(
      new (globalThis as any).KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }),
    );
  });
  await expect(previewOf(main).getByRole("heading")).toHaveText("How far apart are leeks?");

  await press(main, "Control+5");
  await main.getByRole("tab", { name: "Sync" }).click();
  await main.getByLabel("Remote").fill(sandbox.home);
  await press(main, "Enter");
  await expect(main.getByRole("dialog")).toContainText("Sync with this remote?");
});

test("a pasted picture and a dropped file are attached, and a clip fills the popup but saves nothing", async ({
  launch,
}) => {
  const app = await launch({ env: { MEMEX_AUTO: "off" } });
  const { sandbox, screen, popup } = app;
  const main = await app.openMain("Library");
  await expect(main.getByRole("heading", { name: "No sections yet" })).toBeVisible();
  await inspect(main, "library-empty");
  await app.openPopup();
  await app.inMain(
    ({ clipboard, nativeImage }, path) => clipboard.writeImage(nativeImage.createFromPath(path)),
    packageFile("dist/icons/window.png"),
  );
  screen.xdotool("key", "ctrl+v");
  await expect(popup.getByRole("button", { name: "Remove image.png" })).toBeVisible();
  const dataTransfer = await popup.evaluateHandle(() => {
    const transfer = new (globalThis as any).DataTransfer();
    transfer.items.add(new File(["Serial 4471"], "serial.txt"));
    return transfer;
  });
  await popup.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  screen.xdotool("type", "Boiler plate");
  await expect(popup.getByRole("button", { name: "Remove serial.txt" })).toBeVisible();
  await inspect(popup, "capture-files");
  screen.xdotool("key", "Return");
  await expect
    .poll(() => sandbox.read("inbox.org"))
    .toMatch(/Boiler plate :ATTACH:[^]*attachment:image.png[^]*attachment:serial.txt/);
  await sandbox.run("compile", {});
  await expect
    .poll(() =>
      previewOf(main)
        .getByRole("img")
        .evaluate((image: any) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
  await press(main, "Control+3");
  await filter(main, "filed boiler", "serial.txt");
  await expect(main.getByRole("main")).not.toContainText("attachment:");

  const link = `memex://capture?${new URLSearchParams({ url: "https://example.org/felt", title: "On felt", body: "Lay it warm." })}`;
  await app.startAgain(link);
  await app.focusIs(POPUP_TITLE);
  await expect(popup.getByRole("textbox")).toHaveValue("\nOn felt\nhttps://example.org/felt\n> Lay it warm.");
  screen.xdotool("type", "For the shed");
  await expect(popup.getByRole("textbox")).toHaveValue(/^For the shed\n/);
  await inspect(popup, "capture-clip");
  expect(sandbox.read("inbox.org")).not.toContain("felt");
  screen.xdotool("key", "Return");
  await expect
    .poll(() => sandbox.read("inbox.org"))
    .toMatch(/\* For the shed\n[^]*felt\n#\+begin_quote\nLay it warm.\n#\+end_quote/);
});
