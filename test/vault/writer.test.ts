import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { changeOf } from "../../core/formats/splices/plan.ts";
import { tryLock, withLock } from "../../core/vault/lock.ts";
import { planHeadline } from "../support/plans.ts";
import { needProgram } from "../support/programs.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { eventually, testSandbox } from "../support/test-sandbox.ts";

const sandbox = (files: Record<string, string | Buffer>) => testSandbox({ init: false, files });
const add = (box: Sandbox, ...files: string[]) =>
  box.memex.writer.apply(() => planHeadline(box.memex, "new", ...files));

test("a write keeps the BOM, line endings, mode and symbolic link, and leaves nothing behind", async () => {
  const box = await sandbox({ "real/a.org": "\uFEFF* old\r\n" });
  fs.chmodSync(box.path("real/a.org"), 0o640);
  fs.symlinkSync("real/a.org", box.path("link.org"));
  await add(box, "link.org");
  expect(box.read("real/a.org")).toBe("\uFEFF* old\r\n* new\r\n");
  expect(fs.statSync(box.path("real/a.org")).mode & 0o777).toBe(0o640);
  expect(fs.lstatSync(box.path("link.org")).isSymbolicLink()).toBe(true);
  expect(fs.readdirSync(box.path("real"))).toEqual(["a.org"]);
});

test("a large file that was just written is read afresh when an editor changes it, even to the same size", async () => {
  const filler = "* žluť\n".repeat(10_000);
  const box = await sandbox({ "inbox.org": filler });
  await add(box, "inbox.org");
  box.write("inbox.org", `${filler}* old\n`);
  await add(box, "inbox.org");
  expect(box.read("inbox.org")).toBe(`${filler}* old\n* new\n`);
});

test("an action is in the action log after a restart, and only its owner can read the state directory", async () => {
  const box = await sandbox({ "a.org": "* old\n" });
  const action = await add(box, "a.org");
  const { actionLog, vault } = await box.open();
  expect(actionLog.since(0).map(({ row }) => row)).toEqual([action]);
  expect(action?.files[0]?.hunks).toEqual([{ at: 6, removed: "", added: "* new\n", lead: "* old\n", trail: "" }]);
  expect(fs.statSync(vault.state).mode & 0o777).toBe(0o700);
});

test("a dry run sees its own writes and leaves the disk alone", async () => {
  const box = await sandbox({ "a.org": "* old\n" });
  const dry = await box.open({ dryRun: true });
  for (const title of ["one", "two"]) await dry.writer.apply(() => planHeadline(dry, title, "a.org", "b.org"));
  expect(dry.vault.read("b.org").text).toBe("* one\n* two\n");
  expect((await dry.vault.list()).files.map(({ file }) => file)).toEqual(["a.org", "b.org"]);
  expect([box.read("a.org"), box.has("b.org"), fs.existsSync(dry.vault.state)]).toEqual(["* old\n", false, false]);
});

describe("a write is refused by name, and no file of the plan changes,", () => {
  test.each([
    ["in Latin-1", Buffer.from("* caf\xE9\n", "latin1"), "encoding"],
    ["in UTF-16", Buffer.from("\uFEFF* a\n", "utf16le"), "encoding"],
    ["over 50 MB", Buffer.alloc(50 * 1024 * 1024 + 1, "x"), "too-large"],
  ])("for a file %s", async (_, bytes, code) => {
    const box = await sandbox({ "a.org": "* a\n", "odd.org": bytes });
    await expect(add(box, "a.org", "odd.org")).rejects.toMatchObject({
      code,
      message: expect.stringContaining("odd.org"),
    });
    expect(box.read("a.org")).toBe("* a\n");
    expect(fs.readFileSync(box.path("odd.org")).equals(bytes)).toBe(true);
  });

  test("for a read-only file", async () => {
    const box = await sandbox({ "a.org": "* a\n", "b.org": "* b\n" });
    fs.chmodSync(box.path("b.org"), 0o444);
    await expect(add(box, "a.org", "b.org")).rejects.toMatchObject({
      code: "read-only",
      message: "b.org is read-only.",
    });
    expect(box.read("a.org")).toBe("* a\n");
  });

  test.each(["../out.org", "/etc/out.org", ".git/x.org", "a/../../out.org"])("for the path %s", async (file) => {
    await expect(add(await sandbox({ "a.org": "" }), file)).rejects.toMatchObject({ code: "bad-path" });
  });

  test("when it would change the file's keywords", async () => {
    const box = await sandbox({ "a.org": "* TODO a\n" });
    const changes = [changeOf(box.memex.vault.read("a.org"), [{ start: 9, end: 9, text: "#+TODO: X | Y\n" }])];
    const applied = box.memex.writer.apply(() => ({ kind: "edit", label: "edit", changes }));
    await expect(applied).rejects.toMatchObject({ code: "unsafe-edit" });
    expect(box.read("a.org")).toBe("* TODO a\n");
  });
});

describe("Emacs's lock", () => {
  test("is honoured while real Emacs has unsaved changes, and ignored once that Emacs is dead", async () => {
    const box = await sandbox({ "a.org": "* a\n" });
    needProgram("emacs", "emacs-nox");
    const edit = ["-Q", "--batch", box.path("a.org"), "--eval", '(progn (insert "x") (sleep-for 600))'];
    const editor = spawn("emacs", edit, { env: box.env, stdio: "ignore" });
    onTestFinished(() => void editor.kill("SIGKILL"));
    await eventually(() => fs.lstatSync(box.path(".#a.org")));
    await expect(add(box, "a.org")).rejects.toMatchObject({ code: "locked" });
    editor.kill("SIGKILL");
    await once(editor, "exit");
    await add(box, "a.org");
    expect(box.read("a.org")).toBe("* a\n* new\n");
  });

  test("stands when it is another computer's, and also as a plain file", async () => {
    const box = await sandbox({ "a.org": "* a\n", "b.org": "* b\n", ".#b.org": `me@${hostname()}.${process.pid}` });
    fs.symlinkSync("me@another-computer.example.99999999:1", box.path(".#a.org"));
    for (const file of ["a.org", "b.org"]) await expect(add(box, file)).rejects.toMatchObject({ code: "locked" });
  });
});

describe("the shared lock", () => {
  test("turns a second holder away, and is free again after a failure", async () => {
    const { state } = (await sandbox({})).memex.vault;
    const nested = withLock(state, "compile", 0, () => withLock(state, "compile", 0, () => "never"));
    await expect(nested).rejects.toMatchObject({ code: "busy", message: "Another compile is already running." });
    expect(await withLock(state, "compile", 0, () => "ran")).toBe("ran");
  });

  test.each([
    ["has ended", () => `${spawnSync("true").pid}-1-aa`],
    ["has given its id to another process", () => `${process.pid}-1-aa`],
  ])("is taken over from a holder that %s", async (_, holder) => {
    const { state } = (await sandbox({})).memex.vault;
    fs.mkdirSync(join(state, "locks/write"), { recursive: true });
    fs.writeFileSync(join(state, "locks/write", holder()), "");
    expect(tryLock(state, "write")).toBeTypeOf("function");
  });
});

test("a listing skips droppings, sets conflict copies apart, and survives loops and dangling links", async () => {
  const names = [
    "a.org",
    "b.md",
    "c.TXT",
    "d.org_archive",
    "e.png",
    "#a.org#",
    "a.org~",
    ".git/f.org",
    ".syncthing.a.org.tmp",
  ];
  const conflict = "a.sync-conflict-20260101-101010-ABC.org";
  const box = await sandbox(Object.fromEntries([...names, conflict].map((name) => [name, "x"])));
  fs.symlinkSync(".", box.path("again"));
  fs.symlinkSync("nowhere", box.path("gone.org"));
  fs.symlinkSync("loop.org", box.path("loop.org"));
  const { files, conflicts, problems } = await box.memex.vault.list();
  expect(files.map(({ file }) => file)).toEqual(["a.org", "b.md", "c.TXT", "d.org_archive"]);
  expect(conflicts).toEqual([conflict]);
  expect(problems).toEqual([{ file: "loop.org", reason: expect.stringContaining("loop.org") }]);
});
