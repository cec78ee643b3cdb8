import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCommand } from "../../core/app/command-table.ts";
import { seededRandom } from "../support/random.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { eventually, testAgent, testSandbox } from "../support/test-sandbox.ts";

const GTD = "#+TODO: TODO NEXT | DONE\n* Trip :sequential:\n** NEXT Book\n** TODO Pack\n";

/** A memex that has done a little of everything, so that every kind of state file exists. */
async function used() {
  const box = await testSandbox({ files: { "gtd.org": GTD } });
  box.git("init", "--bare", "--initial-branch=main", "../remote.git");
  await box.run("remote add", { url: join(box.home, "remote.git") });
  await box.run("note", { text: "Rhubarb likes shade" });
  await box.run("capture", { text: "Leeks like sun" });
  await box.run("promote", {});
  await box.run("index", {});
  const { candidates } = await box.run("forget", { query: "rhubarb" });
  await box.run("sync", {});
  await box.memex.close();
  return { box, token: candidates[0]?.token ?? "" };
}

function eachFile(damage: (bytes: Buffer) => Buffer | string) {
  return (state: string) => {
    for (const name of readdirSync(state, { recursive: true, encoding: "utf8" })) {
      const path = join(state, name);
      // An old copy that differs from its record is an editor's late save, and would be merged.
      if (name.startsWith("swaps") && name.endsWith(".old")) rmSync(path);
      else if (statSync(path).isFile()) writeFileSync(path, damage(readFileSync(path)));
    }
  };
}

function flipped(seed: number) {
  const random = seededRandom(seed);
  // One changed bit in a name leaves a row that still parses, and lacks that field.
  return eachFile((bytes) => Buffer.from(bytes.map((byte) => (random() < 0.01 ? byte ^ 1 : byte))));
}

const DAMAGE: Record<string, (state: string) => void> = {
  deleted: (state) => rmSync(state, { recursive: true }),
  emptied: eachFile(() => ""),
  zeroed: eachFile((bytes) => Buffer.alloc(bytes.length)),
  "cut in half": eachFile((bytes) => bytes.subarray(0, bytes.length >> 1)),
  "filled with other JSON": eachFile(() => 'null\n[]\n{}\n{"v":1}\n{"v":1,"text":"x","landed":"y","files":3}\n'),
  ...Object.fromEntries([1, 2, 3].map((seed) => [`hit by flipped bits (${seed})`, flipped(seed)])),
};

function times(box: Sandbox, file: string, word: string) {
  return box.read(file).split(word).length - 1;
}

test.each(Object.entries(DAMAGE))("everything works on when the state directory is %s", async (_, damage) => {
  const { box, token } = await used();
  damage(box.memex.vault.state);
  box.memex = await box.open();
  box.write("gtd.org", box.read("gtd.org").replace("NEXT Book", "DONE Book"));

  await box.run("note", { text: "Beans fix nitrogen" });
  await box.run("compile", {});
  expect((await box.run("promote", {})).promoted).toMatchObject([{ title: "Pack" }]);
  expect((await box.run("search", { query: "rhubarb" })).hits).toMatchObject([{ file: "notes/notes.org" }]);
  expect((await box.run("log", {})).actions[0]?.label).toContain("promote");
  await box.run("pending", {});
  expect(await box.run("sync", {})).toMatchObject({ state: "synced" });
  expect(box.git("status", "--porcelain")).toBe("");
  for (const word of ["Rhubarb", "Leeks", "Beans"]) expect(times(box, "notes/notes.org", word)).toBe(1);
  expect(box.memex.vault.org("inbox.org").doc.headlines).toEqual([]);

  const { code, stderr } = await box.cli(["confirm", token]);
  expect(stderr).not.toContain("bug in Memex");
  expect(times(box, "notes/notes.org", "Rhubarb")).toBe(code === 0 ? 0 : 1);
});

test("a running agent goes on when its state directory is deleted, once the user has agreed again", async () => {
  const box = await testSandbox({ files: { "gtd.org": GTD } });
  await testAgent(box, { timing: { debounce: 10, retry: 20, heartbeat: 50, commit: 50 } });
  await box.run("note", { text: "Rhubarb likes shade" });
  await eventually(() => rmSync(box.memex.vault.state, { recursive: true }));
  await runCommand(box.memex, "capture", { text: "Leeks like sun" });
  await box.run("init", { adopt: true });
  box.write("gtd.org", box.read("gtd.org").replace("NEXT Book", "DONE Book"));
  await eventually(() => {
    expect(box.git("show", "HEAD:gtd.org")).toContain("NEXT Pack");
    expect(box.git("show", "HEAD:notes/notes.org")).toMatch(/Rhubarb[^]*Leeks/);
  });
});
