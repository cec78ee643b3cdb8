import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { changeOf } from "../../../core/formats/splices/plan.ts";
import { spliceBetween } from "../../../core/formats/splices/splice.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const clock = () => new Date(2026, 3, 15, 9, 12);
const armour = (name = "a") => `-----BEGIN PGP MESSAGE-----\n\nhQEMA${name}\n=abcd\n-----END PGP MESSAGE-----\n`;
const WILL = `* TODO Renew the will :crypt:\n${armour()}`;

/** The files in the folder, and every commit. */
function everything(box: Sandbox) {
  const files = execFileSync("grep", ["-rh", "--exclude-dir=.git", "", box.dir], { encoding: "utf8" });
  return files + box.git("log", "--all", "-p");
}

async function rewrite(before: string, after: string) {
  const box = await testSandbox({ files: { "a.org": before } });
  const changes = () => [changeOf(box.memex.vault.read("a.org"), spliceBetween(before, after))];
  const outcome = await box.memex.writer
    .apply(() => ({ kind: "edit", label: "edit: test", changes: changes() }))
    .catch((error) => error);
  return { code: outcome.code, text: box.read("a.org") };
}

it.each([
  ["text after the ciphertext", WILL, `${WILL}9911\n`],
  ["text before it", WILL, WILL.replace("\n", "\n9911\n")],
  ["a drawer before it", WILL, WILL.replace("\n", "\n:NOTES:\n9911\n:END:\n")],
  ["text inside it", WILL, WILL.replace("=abcd", "9911\n=abcd")],
  ["text in its place", WILL, "* TODO Renew the will :crypt:\n9911\n"],
  ["nothing in its place", WILL, "* TODO Renew the will :crypt:\n"],
  ["text and a new title", WILL, `${WILL.replace("Renew", "Sign")}9911\n`],
  ["a child", WILL, `${WILL}** 9911\n`],
  ["a child, with CRLF", WILL.replaceAll("\n", "\r\n"), `${WILL}** 9911\n`.replaceAll("\n", "\r\n")],
  ["a sibling moved under it", `${WILL}* Other\n`, `${WILL}** Other\n`],
  ["a child where the tag is the user's own", `* Will :secret:\n${armour()}`, `* Will :secret:\n${armour()}** 9911\n`],
  ["text in an entry that is saved decrypted", "* Will :crypt:\n** Tom\n", "* Will :crypt:\n** Tom\n9911\n"],
  ["an entry in a file tagged crypt", "#+FILETAGS: crypt\n* A\n", "#+FILETAGS: crypt\n* A\n* 9911\n"],
  ["to join ciphertext to another entry", `* Law\nText\n* Will :secret:\n${armour()}`, `* Law\nText\n${armour()}`],
  ["an entry after a file's ciphertext", armour(), `${armour()}* 9911\n`],
])("the writer refuses %s", async (_, before, after) => {
  expect(await rewrite(before, after)).toEqual({ code: "encrypted", text: before });
});

it.each([
  ["a new state and its log line", WILL.replace("TODO", "DONE").replace("\n", '\n:LOGBOOK:\n- State "DONE"\n:END:\n')],
  [
    "a new title, date and property",
    WILL.replace("Renew", "Sign").replace("\n", "\nSCHEDULED: <2026-04-16>\n:PROPERTIES:\n:ID: 1\n:END:\n"),
  ],
  ["a move under another entry", `* Law\n*${WILL}`],
  ["a sibling", `${WILL}* Other\nText\n`],
  ["its removal", ""],
])("the writer allows %s", async (_, after) => {
  expect(await rewrite(WILL, after)).toEqual({ code: undefined, text: after });
});

it.each([
  [["task", "note", "gtd.org:1", "--to", "9911"]],
  [["task", "note", "gtd.org:1", "--replace", "--to", "9911"]],
  [["task", "move", "gtd.org:7", "--to", "gtd.org:1"]],
])("memex %j is refused, and says why", async (args) => {
  const text = `${WILL}* TODO Ring 9911\n`;
  const box = await testSandbox({ files: { "gtd.org": text } });
  const { code, stderr } = await box.cli(args);
  expect([code, stderr, box.read("gtd.org")]).toEqual([1, expect.stringContaining("encrypted"), text]);
});

it("files elsewhere, as private, what belongs under an encrypted project or section", async () => {
  const files = {
    "gtd.org": `* Will :crypt:\n${armour()}* Tasks\n`,
    "notes/notes.org": `* Health :crypt:\n${armour("b")}* Personal :@personal:crypt:\n${armour("c")}`,
  };
  const box = await testSandbox({ files });
  expect((await box.run("note", { text: "TODO Ring Tom +Will" })).filed[0]?.section).toBe("Tasks");
  await box.run("note", { text: "The rash is back #health" });
  for (const [file, text] of Object.entries(files)) expect(box.read(file).slice(0, text.length)).toBe(text);
  expect(box.read("gtd.org")).toMatch(/^\*\* TODO Ring Tom :@personal:$/m);
  expect(box.read("notes/notes.org")).toMatch(/^\* Personal :@personal:\n[^*]*\*\* The rash is back/m);
});

it("files a task when Tasks itself is encrypted", async () => {
  const box = await testSandbox({ files: { "gtd.org": `* Tasks :crypt:\n${armour()}` } });
  await box.run("note", { text: "TODO Ring Tom" });
  expect(box.read("gtd.org")).toMatch(/END PGP MESSAGE-----\n+\* Tasks\n[^*]*\*\* TODO Ring Tom/);
});

it("creates no readable twin of an encrypted file", async () => {
  const box = await testSandbox({ init: false, files: { "gtd.org.gpg": "x" } });
  await box.run("init", { adopt: true });
  const { waiting } = await box.run("note", { text: "TODO Ring Tom" });
  expect([box.has("gtd.org"), waiting[0]?.reason]).toEqual([false, expect.stringContaining("gtd.org.gpg")]);
  expect(box.read("inbox.org")).toMatch(/Ring Tom :@personal:/);
});

const tree = (...days: string[]) => `* 2026\n** 2026-04 April\n${days.map((day) => `*** 2026-04-${day}`).join("")}`;

it.each<[string, Record<string, string>, boolean]>([
  ["today's log is a .gpg file", { "daily/2026-04-15.org.gpg": "x" }, true],
  ["the last log is an .age file", { "daily/2026-04-01.org": "* A\n", "daily/2026-04-12.org.age": "x" }, true],
  ["a later log is planned in the clear", { "daily/2026-04-14.org.gpg": "x", "daily/2026-05-01.org": "* A\n" }, true],
  ["every entry of the last log", { "daily/2026-04-14.org": `* A :crypt:\n${armour()}` }, true],
  ["today in a datetree", { "journal.org": tree(`15 Wednesday :crypt:\n${armour()}`) }, true],
  ["yesterday in a datetree", { "journal.org": tree("13 Monday\n", `14 Tuesday :crypt:\n${armour()}`) }, true],
  [
    "the newest day, which comes first",
    { "journal.org": tree(`14 Tuesday :crypt:\n${armour()}`, "13 Monday\n") },
    true,
  ],
  ["a whole year", { "journal.org": `* 2026 :crypt:\n${armour()}` }, true],
  ["last year", { "journal.org": `* 2025 :crypt:\n${armour()}` }, true],
  ["only an old log", { "daily/2026-04-01.org.gpg": "x", "daily/2026-04-12.org": "* A\n" }, false],
  ["only one entry of several", { "daily/2026-04-15.org": `* A\n* B :crypt:\n${armour()}` }, false],
  ["only an old day", { "journal.org": tree(`13 Monday :crypt:\n${armour()}`, "14 Tuesday\n") }, false],
])("keeps a journal capture out of the folder if the journal is now encrypted: %s", async (_, files, kept) => {
  const box = await testSandbox({
    files,
    clock,
    env: { MEMEX_DAILY: "journal.org" in files ? "journal.org" : "daily" },
  });
  await box.run("note", { text: "Argued with Tom", journal: true });
  await box.run("capture", { text: "Made up with Tom #journal" });
  await box.run("note", { text: "The bakery shuts at noon" });
  await box.run("compile", {});
  await box.run("sync", {});
  expect(everything(box).includes("with Tom")).toBe(!kept);
  expect(everything(box)).toContain("bakery");
  expect((await box.run("encrypted", {})).captures).toHaveLength(kept ? 2 : 0);
});

it("offers a kept capture back until it is dismissed, and never to an outside tool", async () => {
  const box = await testSandbox({ files: { "daily/2026-04-14.org.gpg": "x" } });
  symlinkSync(`ann@${hostname()}.${process.pid}`, box.path(".#inbox.org"));
  await box.run("capture", { text: "Waits for the inbox" });
  const { json } = await box.cli(["capture", "--journal", "--json", "Argued with Tom"]);
  expect(json).toMatchObject({ waiting: true, encrypted: true });
  expect((await runCommand(box.memex, "search", { query: "argued" }, createJob())).hits).toEqual([]);
  rmSync(box.path(".#inbox.org"));
  expect((await box.cli(["encrypted"])).stdout).toContain("Argued with Tom");
  expect((await box.run("pending", {})).items).toContainEqual(
    expect.objectContaining({ kind: "encrypted", id: json.id }),
  );
  await expect(box.run("undo", { id: json.id })).rejects.toMatchObject({ code: "waiting" });
  expect((await box.cli(["encrypted", "dismiss", json.id.slice(0, 8)])).code).toBe(0);
  await box.run("compile", {});
  expect((await box.run("encrypted", {})).captures).toEqual([]);
  expect(everything(box)).toContain("Waits for the inbox");
  expect(everything(box)).not.toContain("Argued");
});

it("does not undo an older action in place of a kept capture", async () => {
  const box = await testSandbox({ files: { "daily/2026-04-14.org.gpg": "x" } });
  await box.run("note", { text: "The bakery shuts at noon" });
  await box.run("capture", { text: "Argued with Tom", journal: true });
  await expect(box.run("undo", {})).rejects.toMatchObject({ code: "waiting" });
});

it("opens a kept capture as it is stored", async () => {
  const box = await testSandbox();
  const stored = '{"v":1,"id":"c1","time":"2026-04-15T07:12:00.000Z","text":"Argued with Tom","kind":"journal"}';
  mkdirSync(join(box.memex.vault.state, "encrypted"));
  writeFileSync(join(box.memex.vault.state, "encrypted", "c1.json"), stored);
  expect((await box.run("encrypted", {})).captures).toMatchObject([{ id: "c1", text: "Argued with Tom" }]);
});

it("makes private a journal entry that was typed into the inbox", async () => {
  const box = await testSandbox({ files: { "daily/2026-04-14.org.gpg": "x", "inbox.org": "* Argued :journal:\n" } });
  expect((await box.run("compile", {})).waiting).toHaveLength(1);
  expect(box.read("inbox.org")).toContain("* Argued :journal:@personal:");
});
