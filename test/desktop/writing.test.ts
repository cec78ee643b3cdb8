import { rmSync, symlinkSync } from "node:fs";
import { hostname } from "node:os";
import { expect, type Page } from "@playwright/test";
import { packageFile } from "../../core/base/package-files.ts";
import { filesInEditor } from "../../core/vault/open-editors.ts";
import { type App, test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { SAMPLE } from "./sample.ts";

const NEW_NOTE = 2;
const editorOf = (page: Page) => page.getByRole("region", { name: "Editor" });
const textOf = (page: Page) => editorOf(page).getByRole("textbox", { name: /^Text of/ });
const noteOf = (page: Page) => page.getByRole("region", { name: "Note", exact: true });

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** `\t` is Tab, and `\n` Enter. */
async function type(page: Page, text: string) {
  for (const piece of text.split(/(\t)/)) await (piece === "\t" ? press(page, "Tab") : page.keyboard.type(piece));
}

const resize = (app: App, width: number, height: number) =>
  app.inMain(
    ({ BrowserWindow }, size) =>
      BrowserWindow.getAllWindows()
        .find((window) => window.webContents.getURL().endsWith("main.html"))
        ?.setSize(size[0], size[1]),
    [width, height],
  );

test("a note is made, written, renamed and pinned, opened twice, restored, deleted and brought back", async ({
  launch,
}) => {
  const app = await launch({ files: SAMPLE, env: { MEMEX_AUTO: "off" } });
  const { sandbox, screen } = app;
  const read = (file: string) => () => (sandbox.has(file) ? sandbox.read(file) : "");
  await app.chooseInTray(NEW_NOTE);
  const main = await app.page("main");
  await expect(main.getByRole("textbox", { name: "Title" })).toBeFocused();
  await inspect(main, "note-new");
  // No key is lost while the note is made and the editor loads.
  await type(main, "Garden shed\nThe roof leeks and the flor is soft.");
  await expect(textOf(main)).toContainText("The roof leeks and the flor is soft.");
  await expect(editorOf(main).locator(".misspelt")).toHaveText("flor");
  await editorOf(main).locator(".misspelt").click({ button: "right" });
  await expect(main.getByRole("menuitem", { name: "floor", exact: true })).toBeVisible();
  await inspect(main, "editor-spelling");
  await main.getByRole("menuitem", { name: "floor", exact: true }).click();
  await press(main, "End");
  await type(main, "\n\n* Work\n- [ ] Felt\n\tTwo layers\n\nLevel\n\n\n| Part\tRafter\t\n");
  await type(main, "\nBuy ");
  await press(main, "Control+b");
  await type(main, "good");
  await press(main, "Control+b");
  await type(main, " nails");
  await press(main, "Control+Shift+ArrowLeft");
  await app.inMain(({ clipboard }) => clipboard.writeText("https://example.org/nails"));
  await press(main, "Control+v");
  await type(main, " and see [[Tool list");
  await expect(editorOf(main).getByRole("option").last()).toContainText("Create “Tool list”");
  await editorOf(main).getByRole("option").last().click();
  await expect.poll(read("notes/tool_list.org")).toContain("#+TITLE: Tool list");
  await press(main, "End", "Enter");
  await app.inMain(
    ({ clipboard, nativeImage }, path) => clipboard.writeImage(nativeImage.createFromPath(path)),
    packageFile("dist/icons/window.png"),
  );
  await press(main, "Control+v");
  await expect.poll(read("notes/garden_shed.org")).toMatch(/\[\[file:data\/.*\/pasted-[\d-]+\.png\]\]/);
  await press(main, "Control+f");
  await main.keyboard.type("leeks");
  await editorOf(main).getByRole("textbox", { name: "Replace with" }).pressSequentially("leaks");
  await inspect(main, "editor-find");
  await editorOf(main).getByRole("button", { name: "Replace all" }).click();
  await press(main, "Escape");
  await expect(textOf(main)).toBeFocused();
  await expect
    .poll(read("notes/garden_shed.org"))
    .toContain(
      "The roof leaks and the floor is soft.\n\n* Work\n- [ ] Felt\n  - [ ] Two layers\n- [ ] Level\n\n| Part   |\n| Rafter |\n\n" +
        "Buy *good* [[https://example.org/nails][nails]] and see [[id:",
    );
  await editorOf(main).getByText("Work").click();
  await press(main, "Tab");
  await expect(textOf(main)).not.toContainText("Felt");
  await press(main, "Tab", "Escape");
  await expect(noteOf(main).getByRole("checkbox")).toHaveCount(3);
  await inspect(main, "note-read");

  sandbox.write("links.org", "[[file:notes/garden_shed.org][Garden shed]]\n");
  await press(main, "Control+Shift+b", "F2");
  await type(main, "Tool store\n");
  await expect(main.getByRole("navigation").getByRole("button", { name: "Tool store" })).toBeVisible();
  expect(sandbox.read("links.org")).toBe("[[file:notes/tool_store.org][Tool store]]\n");

  await press(main, "Control+e");
  await expect(textOf(main)).toBeFocused();
  await press(main, "Control+Shift+w");
  const second = await app.page("note");
  await expect(noteOf(second)).toContainText("The roof leaks");
  await press(second, "Control+e");
  await expect(textOf(second)).toBeFocused();
  await press(second, "Home");
  await type(second, "From the other window. ");
  await expect(textOf(main)).toContainText("From the other window. The roof");
  await inspect(second, "note-window");
  await type(second, "Last words. ");
  await second.keyboard.down("Control");
  await second.keyboard.press("w").catch(() => {});
  await expect.poll(() => second.isClosed()).toBe(true);
  await expect(textOf(main)).toContainText("Last words.");

  await resize(app, 760, 480);
  await main.getByRole("button", { name: "History", exact: true }).click();
  await expect(main.getByRole("region", { name: "Changes" })).toContainText("Last words.");
  await inspect(main, "note-history");
  await main.getByRole("option", { name: "Renamed" }).click();
  await main.getByRole("button", { name: "Restore", exact: true }).click();
  await expect.poll(read("notes/tool_store.org")).not.toContain("other window");
  await press(main, "Escape");
  await expect(noteOf(main)).toContainText("The roof leaks");
  const whole = sandbox.read("notes/tool_store.org");
  await press(main, "Control+d", "Enter");
  await expect.poll(() => sandbox.has("notes/tool_store.org")).toBe(false);
  await press(main, "Control+7");
  await expect(main.getByRole("option")).toHaveText([/Tool store/]);
  await inspect(main, "deleted");
  await press(main, "Enter");
  await expect.poll(read("notes/tool_store.org")).toBe(whole);

  await app.openPopup();
  await inspect(app.popup, "capture-blank");
  screen.xdotool("type", "--delay", "4", "Seed order");
  await expect(app.popup.getByRole("textbox")).toHaveValue("Seed order");
  screen.xdotool("key", "ctrl+n");
  await expect(textOf(main)).toContainText("Seed order");
  await expect(app.popup.getByRole("textbox")).toHaveValue("");
});

test("in a vault, the day and a missing note are Markdown, and nothing typed is lost to Emacs or made public unasked", async ({
  launch,
}) => {
  const files = {
    ".obsidian/app.json": "{}",
    "Templates/Meeting.md": "---\ntopic: {{title}}\n---\n## Agenda\n- {{cursor}}\n\n## Decisions\n",
    "Pay.md": "It is low. @personal\n",
    "Long.md": Array.from({ length: 120 }, (_, at) => `Line ${at}.\n`).join("\n"),
  };
  const app = await launch({ files, env: { MEMEX_AUTO: "off", MEMEX_JOURNAL_NAME: "%Y-%m-%d.md" } });
  const { sandbox } = app;
  await sandbox.run("pin", { file: "Long.md" });
  await app.startAgain("--show", "journal");
  const main = await app.page("main");
  await expect(textOf(main)).toBeFocused();
  const { file } = await sandbox.run("journal", {});
  await type(main, "1. Met [[Ada Byron]]\n\tShe said *so*\n\n\n");
  await expect.poll(() => sandbox.read(file)).toBe("1. Met [[Ada Byron]]\n   1. She said *so*\n");

  const lock = sandbox.path(file.replace(/[^/]*$/, ".#$&"));
  symlinkSync(`me@${hostname()}.${process.pid}`, lock);
  await type(main, "\nKept meanwhile.");
  await expect(editorOf(main).getByRole("alert")).toContainText("unsaved changes in Emacs");
  sandbox.write(file, `# From Emacs\n${sandbox.read(file)}`);
  rmSync(lock);
  await expect(textOf(main)).toContainText("From Emacs");
  expect(sandbox.read(file)).toMatch(/^# From Emacs\n[^]*Kept meanwhile\./);
  await inspect(main, "editor-markdown");

  await editorOf(main)
    .getByText("Ada Byron")
    .click({ modifiers: ["Control"] });
  await expect(main.getByRole("dialog")).toContainText("Create “Ada Byron”?");
  await press(main, "Enter");
  await expect(main.getByRole("heading", { name: "Ada Byron", level: 1 })).toBeVisible();
  await type(main, "A mathematician.");
  await expect(textOf(main)).toContainText("A mathematician.");
  await press(main, "Control+n");
  await expect.poll(() => sandbox.read("notes/Ada Byron.md")).toBe("A mathematician.\n");
  await main.keyboard.type("Budget");
  await main.getByRole("button", { name: "Template…", exact: true }).click();
  await type(main, "meet\n");
  await expect(main.getByRole("textbox", { name: "Title" })).toBeFocused();
  await type(main, "\nCosts");
  await expect
    .poll(() => sandbox.has("notes/Budget.md") && sandbox.read("notes/Budget.md"))
    .toContain("topic: Budget\n---\n## Agenda\n- Costs\n");

  // Both editors follow a rename, and its undo.
  await press(main, "Control+Shift+w");
  const second = await app.page("note");
  await expect(noteOf(second)).toContainText("Costs");
  await press(second, "Control+e");
  await expect(textOf(second)).toBeFocused();
  const bothEdit = async (name: string) => {
    for (const page of [main, second]) await expect(page.getByText(`Saved · notes/${name}.md`)).toBeVisible();
  };
  const { id } = await sandbox.run("rename", { file: "notes/Budget.md", title: "Plan" });
  await bothEdit("Plan");
  await sandbox.run("undo", { id });
  await bothEdit("Budget");
  await expect(second.getByRole("textbox")).toHaveCount(1);
  await type(second, "!");
  await expect(textOf(main)).toContainText("!");
  await press(second, "Escape");
  await expect(noteOf(second)).toContainText("!");

  // Reading and editing show the same part of a long note.
  await main.getByRole("navigation").getByRole("button", { name: "Long" }).click();
  await noteOf(main)
    .getByText("Line 56.")
    .evaluate((line) => line.scrollIntoView());
  await press(main, "Control+e");
  await expect(textOf(main).getByText("Line 58.")).toBeInViewport();
  await press(main, "Control+End");
  await expect(textOf(main).getByText("Line 119.")).toBeInViewport();
  await press(main, "Control+e");
  await expect(noteOf(main).getByText("Line 116.")).toBeInViewport();

  await press(main, "Control+1");
  await main.getByRole("combobox").fill("low");
  await expect(main.getByRole("region", { name: "Preview" })).toContainText("It is low");
  await press(main, "Control+e");
  await expect(textOf(main)).toBeFocused();
  await press(main, "End", "Backspace");
  await expect(editorOf(main).getByRole("alert")).toContainText("makes private text public");
  await press(main, "Escape");
  await main.getByRole("option", { name: "Discard what is not saved" }).click();
  await expect(main.getByRole("combobox")).toBeFocused();
  await expect(main.getByRole("combobox")).toHaveValue("low");
  expect([sandbox.read("Pay.md"), await sandbox.run("editor drafts", {})]).toEqual([files["Pay.md"], []]);
  await expect.poll(() => [...filesInEditor(sandbox.memex.vault)]).toEqual([]);
});
