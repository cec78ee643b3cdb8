import { cpSync, existsSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { findLostWrites } from "../../../core/features/history/overwritten.ts";
import { applySplices } from "../../../core/formats/splices/splice.ts";
import { filesInEditor } from "../../../core/vault/open-editors.ts";
import { pruneStash } from "../../../core/vault/stash.ts";
import { edit, org, taskSandbox } from "../tasks/fixtures.ts";

const NOTE = org("#+TITLE: Shed", "* Roof", "Felt.", "", "Nails at 5 cm.", "* Floor", "Boards.");

/** An editor that holds its text as the window does. */
async function editorOn(box, file = "a.org", line?: number, inUse: string[] = []) {
  const { id, text } = await box.run("editor open", { file, line, inUse });
  const editor = {
    id,
    text,
    async type(from: string, to: string, more = {}) {
      editor.text = editor.text.replace(from, to);
      const saved = await box.run("editor save", { id, text: editor.text, on: "pause", ...more });
      editor.text = applySplices(editor.text, saved.updates);
      return saved;
    },
    close: () => editor.type("", "", { on: "close" }),
  };
  return editor;
}

test.each([
  ["LF", NOTE],
  ["a BOM and CRLF", `\uFEFF${NOTE.replaceAll("\n", "\r\n")}`],
])("with %s, every pause reaches the file, and the sitting is one action and one commit", async (_, text) => {
  const box = await taskSandbox({ "a.org": text }, { env: { MEMEX_SYNC: undefined } });
  await box.run("sync", {});
  const [actions, commits] = [(await box.run("log", {})).actions.length, box.git("rev-list", "--count", "HEAD")];
  const editor = await editorOn(box);
  for (const word of ["One", "Two", "Three"]) {
    await editor.type("Felt.", `${word}.\nFelt.`);
    expect(box.read("a.org")).toContain(word);
  }
  await editor.type("Boards", "Planks");
  expect(box.git("rev-list", "--count", "HEAD")).toBe(commits);
  const { receipt } = await editor.close();
  const log = (await box.run("log", {})).actions;
  expect([log.length - actions, log[0].words]).toEqual([1, ["One.", "Two.", "Three.", "Planks."]]);
  expect(Number(box.git("rev-list", "--count", "HEAD")) - Number(commits)).toBe(1);
  await box.run("undo", { id: receipt.id });
  expect(box.read("a.org")).toBe(text);
});

test("typing that is taken back leaves no action, and undo reaches a sitting that is still open", async () => {
  const box = await taskSandbox({ "a.org": NOTE });
  const editor = await editorOn(box);
  await editor.type("Felt", "Tar");
  await editor.type("Tar", "Felt");
  expect((await box.run("log", {})).actions).toMatchObject([{ kind: "init" }]);
  await editor.type("Felt", "Tiles");
  await box.run("undo", {});
  await editor.type("", "");
  expect([box.read("a.org"), editor.text]).toEqual([NOTE, NOTE]);
});

test("an action that a crash left open is listed and undone", async () => {
  const box = await taskSandbox({ "a.org": "Tar.\n" });
  cpSync(packageFile("test/fixtures/open-action.json"), join(box.memex.vault.state, "open-action.json"));
  expect((await box.run("log", {})).actions[0]).toMatchObject({ words: ["Tar."], undoable: true });
  await box.run("undo", {});
  expect(box.read("a.org")).toBe("Felt.\n");
});

test.each([undefined, 2])(
  "what Emacs saves meanwhile comes into the editor, and outlasts its undo (line %s)",
  async (line) => {
    const box = await taskSandbox({ "a.org": NOTE });
    const editor = await editorOn(box, "a.org", line);
    await editor.type("Felt.", "Felt, twice.");
    edit(box, "a.org", "5 cm", "9 cm");
    box.write("a.org", `${box.read("a.org")}* Door\n`);
    await editor.type("twice", "thrice");
    expect(editor.text).toContain("9 cm");
    expect(editor.text.includes("* Door")).toBe(line === undefined);
    await editor.type("9 cm.", "9 cm.\n* Gutter");
    await editor.type("Gutter", "Gutters");
    const { receipt } = await editor.close();
    const theirs = `${NOTE.replace("5 cm", "9 cm")}* Door\n`;
    expect(box.read("a.org")).toBe(theirs.replace("Felt.", "Felt, thrice.").replace("* Floor", "* Gutters\n* Floor"));
    await box.run("undo", { id: receipt.id });
    expect(box.read("a.org")).toBe(theirs.replace("Felt.", "Felt, twice."));
  },
);

test("two windows on one note follow each other", async () => {
  const box = await taskSandbox({ "a.org": NOTE });
  const first = await editorOn(box);
  const second = await editorOn(box, "a.org", undefined, [first.id]);
  await first.type("Felt", "Tar");
  await second.type("Boards", "Planks");
  await first.type("", "");
  const both = NOTE.replace("Felt", "Tar").replace("Boards", "Planks");
  expect([first.text, second.text, box.read("a.org")]).toEqual([both, both, both]);
});

test.each([
  ["mine", "Nails at 7 cm."],
  ["theirs", "Nails at 9 cm."],
  ["both", "Nails at 9 cm.\nNails at 7 cm."],
])("keeping %s of a clash keeps what each side changed elsewhere", async (keep, line) => {
  const box = await taskSandbox({ "a.org": NOTE });
  const editor = await editorOn(box);
  box.write("a.org", NOTE.replace("5 cm", "9 cm").replace("Boards", "Planks"));
  editor.text = editor.text.replace("Felt", "Tar");
  const { theirs } = await editor.type("5 cm", "7 cm");
  expect(theirs.text).toBe("Nails at 9 cm.\n");
  await editor.type("", "", { over: theirs.hash, keep });
  const result = NOTE.replace("Nails at 5 cm.", line).replace("Boards", "Planks").replace("Felt", "Tar");
  expect([box.read("a.org"), editor.text]).toEqual([result, result]);
});

test.each([
  ["a tag is half deleted", "a.org", "* Salary :@personal:\nIt is low.\n", "@personal", "@perso"],
  ["a headline cuts text off", "a.org", "* Salary :@personal:\nOne.\nIt is low.\n", "One.\n", "One.\n* New\n"],
  ["a child is promoted", "a.org", "* Money :@personal:\n** Salary\n", "** Salary", "* Salary"],
  ["a Markdown note loses its tag", "a.md", "It is low. @personal\n", " @personal", ""],
])("when %s, private text waits for the user to save", async (_, file, text, from, to) => {
  const box = await taskSandbox({ [file]: text });
  const editor = await editorOn(box, file);
  expect([(await editor.type(from, to)).held, box.read(file)]).toEqual(["exposes", text]);
  await editor.type("", "", { on: "request" });
  expect(box.read(file)).toContain(to || "It is low.\n");
});

test("a pause with everything deleted removes nothing", async () => {
  const box = await taskSandbox({ "a.org": NOTE });
  const editor = await editorOn(box, "a.org", 2);
  expect([(await editor.type(editor.text, "")).held, box.read("a.org")]).toEqual(["blank", NOTE]);
});

test("deleting what Memex has just written is not taken for a stale save", async () => {
  const box = await taskSandbox({});
  await box.run("capture", { text: "Buy felt" });
  const editor = await editorOn(box, "inbox.org");
  await editor.type(editor.text.slice(editor.text.indexOf("* Buy")), "");
  expect(await findLostWrites(box.memex)).toEqual([]);
  await editor.close();
  expect([box.read("inbox.org").includes("felt"), await findLostWrites(box.memex)]).toEqual([false, []]);
});

test.each([
  ["a.org", ":PROPERTIES:\n:ID: abcdef\n:END:\nHere.\n", "[[file:data/ab/cdef/my plan.png]]"],
  ["notes/a.md", "Here.\n", "![](attachments/my%20plan.png)"],
])("a picture pasted into %s is linked, and one undo removes both", async (file, text, link) => {
  const box = await taskSandbox({ [file]: text });
  const editor = await editorOn(box, file);
  const stored = await box.run("editor attach", {
    id: editor.id,
    name: "my plan.png",
    bytes: new Uint8Array([255, 0]),
  });
  expect([stored.link, box.has(stored.file)]).toEqual([link, true]);
  const copies = join(box.memex.vault.state, "deleted");
  expect([existsSync(copies), [...filesInEditor(box.memex.vault)]]).toEqual([false, [file, stored.file]]);
  await editor.type("Here.", stored.link);
  await box.run("undo", { id: (await editor.close()).receipt.id });
  expect([box.read(file), box.has(stored.file)]).toEqual([text, false]);

  // The copy that undo keeps of it goes in time.
  const keptAfter = (days: number) => {
    utimesSync(join(copies, readdirSync(copies)[0]), new Date(), new Date(Date.now() - days * 86_400_000));
    pruneStash(box.memex.vault);
    return readdirSync(copies).length;
  };
  expect([keptAfter(89), keptAfter(91)]).toEqual([1, 0]);
});
