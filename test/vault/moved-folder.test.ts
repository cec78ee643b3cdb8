import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../core/app/command-table.ts";
import { createJob } from "../../core/base/job.ts";
import { hasConsent } from "../../core/notes/consent.ts";
import { waitingCaptures } from "../../core/vault/capture-log.ts";
import { lockInEmacs } from "../features/filing/setting.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const FULL = { consent: true, history: true, waiting: ["Leeks like sun"] };
const FRESH = { consent: false, history: false, waiting: [] };

/** A memex with consent, a filed note and a capture that waits with a file. */
async function used() {
  const box = await testSandbox({ env: { MEMEX_SYNC: "off" } });
  await box.run("note", { text: "Rhubarb likes shade" });
  const mark = lockInEmacs(box, "inbox.org");
  writeFileSync(join(box.home, "seeds.txt"), "Musselburgh");
  await box.run("capture", { text: "Leeks like sun", attach: [join(box.home, "seeds.txt")] });
  rmSync(mark);
  await box.memex.close();
  const place = (name: string) => {
    mkdirSync(dirname(join(box.home, name)), { recursive: true });
    return join(box.home, name);
  };
  const open = (dir: string) => box.open({}, { MEMEX_DIR: dir });
  const run = async (dir: string, name, input = {}) =>
    runCommand(await open(dir), name, input, createJob({ audience: "owner" }));
  const stateOf = async (dir: string) => {
    const memex = await open(dir);
    return {
      consent: hasConsent(memex),
      history: memex.actionLog.since(0).some(({ row }) => row.words.includes("Rhubarb likes shade")),
      waiting: waitingCaptures(memex.vault).map(({ row }) => row.text),
    };
  };
  return { box, place, open, run, stateOf };
}

function copy(from: string, to: string) {
  cpSync(from, to, { recursive: true });
}

function moveToAnotherDisk(from: string, to: string) {
  copy(from, to);
  rmSync(from, { recursive: true });
}

test.each([
  ["renamed", "notes", renameSync],
  ["moved", "documents/org", renameSync],
  ["moved to another disk", "disk/org", moveToAnotherDisk],
  ["moved, with a link left behind", "disk/org", (from, to) => (renameSync(from, to), symlinkSync(to, from))],
])("a folder that is %s keeps its consent, history and waiting captures", async (_, name, move) => {
  const { box, place, open, run, stateOf } = await used();
  const dir = place(name);
  move(box.dir, dir);
  expect(await stateOf(dir)).toEqual(FULL);
  const filing = (await run(dir, "log")).actions.find(({ kind }) => kind === "note");
  await run(dir, "undo", { id: filing.id });
  await run(dir, "compile");
  const { vault } = await open(dir);
  expect(vault.read("notes/notes.org").text).not.toContain("Rhubarb");
  expect(vault.read("notes/notes.org").text).toContain("Leeks");
  expect((await vault.list()).files.map(({ file }) => file)).toContainEqual(expect.stringContaining("seeds.txt"));
  move(dir, place("third/place"));
  expect(await stateOf(place("third/place"))).toEqual({ ...FULL, waiting: [] });
});

test("a copy starts afresh, also when the original has been renamed or its drive is away", async () => {
  const { box, place, stateOf } = await used();
  for (const name of ["a/copy", "b/copy", "c/copy"]) copy(box.dir, place(name));
  expect(await stateOf(place("a/copy"))).toEqual(FRESH);
  renameSync(box.dir, place("renamed"));
  expect(await stateOf(place("b/copy"))).toEqual(FRESH);
  renameSync(place("renamed"), place("drive/org"));
  mkdirSync(box.dir);
  expect(await stateOf(place("c/copy"))).toEqual(FRESH);
  expect(await stateOf(place("drive/org"))).toEqual(FULL);
});

test.each(["a copy", "another memex", "a new memex", "other notes"])(
  "%s at the old path neither takes nor shares the state of a renamed folder",
  async (what) => {
    const { box, place, run, stateOf } = await used();
    renameSync(box.dir, place("renamed"));
    if (what === "a copy") copy(place("renamed"), box.dir);
    if (what === "another memex") copy((await testSandbox()).dir, box.dir);
    if (what === "other notes") box.write("recipes.org", "* Soup\n");
    if (what === "a new memex" || what === "other notes") await run(box.dir, "init");
    expect(await stateOf(box.dir)).toEqual({ ...FRESH, consent: what === "a new memex" });
    await run(box.dir, "capture", { text: "Beans fix nitrogen" });
    expect(await stateOf(place("renamed"))).toEqual(FULL);
    expect(JSON.stringify(await run(place("renamed"), "log"))).not.toContain("Beans");
  },
);

test("another memex at the path of one that went far away gets no history, and no capture is stranded", async () => {
  const { box, place, stateOf } = await used();
  renameSync(box.dir, place("far/away"));
  copy((await testSandbox()).dir, box.dir);
  expect(await stateOf(box.dir)).toEqual({ ...FRESH, waiting: FULL.waiting });
  expect(await stateOf(place("far/away"))).toEqual(FULL);
});

test("two folders that swap names each keep their own state", async () => {
  const { box, place, run, stateOf } = await used();
  await run(place("work"), "init");
  for (const [from, to] of [
    ["work", "spare"],
    ["memex", "work"],
    ["spare", "memex"],
  ])
    renameSync(place(from), place(to));
  expect(await stateOf(box.dir)).toEqual({ ...FRESH, consent: true });
  expect(await stateOf(place("work"))).toEqual(FULL);
});

test("a backup restored in place keeps the state, and the original gets its own history if it turns up", async () => {
  const { box, place, run, stateOf } = await used();
  renameSync(box.dir, place("trash/org"));
  copy(place("trash/org"), box.dir);
  expect(await stateOf(box.dir)).toEqual(FULL);
  await run(box.dir, "capture", { text: "Beans fix nitrogen" });
  expect(await stateOf(place("trash/org"))).toEqual({ ...FULL, waiting: [] });
  expect(JSON.stringify(await run(place("trash/org"), "log"))).not.toContain("Beans");
  expect(JSON.stringify(await run(box.dir, "log"))).toContain("Beans");
});

test("only one copy inherits from a folder that has vanished, and the folder loses no history if it returns", async () => {
  const { box, place, stateOf } = await used();
  for (const name of ["a/copy", "b/copy"]) copy(box.dir, place(name));
  renameSync(box.dir, place("drive/org"));
  expect([await stateOf(place("a/copy")), await stateOf(place("b/copy"))]).toEqual([FULL, FRESH]);
  renameSync(place("drive/org"), box.dir);
  expect(await stateOf(box.dir)).toEqual({ ...FULL, waiting: [] });
});

test("a capture made for the new path before the folder got there is kept too", async () => {
  const { box, place, run, stateOf } = await used();
  await run(place("new"), "capture", { text: "Beans fix nitrogen" });
  renameSync(box.dir, place("new"));
  expect(await stateOf(place("new"))).toEqual({ ...FULL, waiting: ["Leeks like sun", "Beans fix nitrogen"] });
});

test.each([
  ["with no path in its record", true, renameSync],
  ["with no path in its record, across disks", true, moveToAnotherDisk],
  ["with no record", false, renameSync],
])("state that an earlier release left %s is found after a move, and not by a copy", async (_, hasRecord, move) => {
  const { box, place, stateOf } = await used();
  const record = join(box.memex.vault.state, "folder.json");
  const { path: _path, ...old } = JSON.parse(readFileSync(record, "utf8"));
  if (hasRecord) writeFileSync(record, JSON.stringify(old));
  else rmSync(record);
  copy(box.dir, place("a/copy"));
  expect(await stateOf(place("a/copy"))).toEqual(FRESH);
  move(box.dir, place("b/moved"));
  expect([await stateOf(place("b/moved")), await stateOf(place("a/copy"))]).toEqual([FULL, FRESH]);
});

test("a write that a crash cut short before the move is repaired after it", async () => {
  const { box, place, open } = await used();
  const swap = { v: 1, file: "gtd.org", path: box.path("gtd.org"), before: null };
  const text = box.read("gtd.org");
  writeFileSync(join(box.memex.vault.state, "swaps/0a1b2c.json"), JSON.stringify(swap));
  renameSync(box.path("gtd.org"), box.path(".memex-0a1b2c.old"));
  renameSync(box.dir, place("new"));
  expect((await open(place("new"))).vault.read("gtd.org").text).toBe(text);
  expect(readdirSync(place("new"))).not.toContain(".memex-0a1b2c.old");
});

test("processes that meet a moved folder at once land each capture once", async () => {
  const { box, place, open, stateOf } = await used();
  renameSync(box.dir, place("new"));
  const words = ["Alder", "Birch", "Cedar", "Damson"];
  await Promise.all(words.map((word) => box.cli(["capture", word], { env: { MEMEX_DIR: place("new") } })));
  expect(await stateOf(place("new"))).toEqual({ ...FULL, waiting: [] });
  const titles = (await open(place("new"))).vault.org("inbox.org").doc.headlines.map(({ title }) => title);
  expect(titles.toSorted()).toEqual([...words, "Leeks like sun"]);
});
