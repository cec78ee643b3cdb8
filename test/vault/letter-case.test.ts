import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { testSandbox } from "../support/test-sandbox.ts";

const FILES = {
  "Notes/Heron.md": "Grey.\n",
  "Projects/Garden.md": "",
  "Daily/2026-04-14.md": "- Old\n",
  "Archive/Old.md": "",
  "Data/census.csv": "",
  "GTD.org": "* Tasks\n",
};

async function vault(files: Record<string, string> = FILES) {
  const clock = () => new Date(2026, 3, 15, 9, 12);
  const box = await testSandbox({ init: false, files, clock, env: { MEMEX_SYNC: "off" } });
  box.memex = await box.open();
  return box;
}

test("in a vault that is not adopted, Memex writes into the folders that it has, whatever their case", async () => {
  const box = await vault();
  box.write("../photo.png", "png");
  await box.run("note", { text: "Herons nest in colonies." });
  await box.run("note", { text: "TODO Dig the pond", attach: [box.path("../photo.png")] });
  await box.run("note", { text: "Saw a heron", journal: true });
  expect((await box.run("new", { title: "heron" })).file).toBe("Notes/heron 2.md");
  expect((await box.run("new", { title: "Shed", folder: "PROJECTS/new" })).file).toBe("Projects/new/Shed.md");
  expect(readdirSync(box.dir).sort()).toEqual([
    "Archive",
    "Daily",
    "Data",
    "GTD.org",
    "Notes",
    "Projects",
    "inbox.org",
  ]);
  expect(box.read("Notes/notes.org")).toContain("colonies");
  expect(box.read("Archive/Memex/2026-04.org")).toContain("colonies");
  expect(box.read("Daily/2026-04-15.md")).toContain("Saw a heron");
  expect(box.has(`${/:DIR: +(Data\/.*)/.exec(box.read("GTD.org"))?.[1]}/photo.png`)).toBe(true);
});

test("a private capture's file in Data is private", async () => {
  const box = await vault();
  box.write("../secret.txt", "Zanzibar");
  await box.run("note", { text: "Papers @personal", attach: [box.path("../secret.txt")] });
  expect((await box.run("search", { query: "zanzibar" })).hits).toMatchObject([
    { file: expect.stringMatching(/^Data\//), private: true },
  ]);
});

test("an archive of Memex's own stays whole when it gets a capital", async () => {
  const box = await vault({ "Archive/distilled.org": "" });
  expect(box.memex.settings.layout.ledger).toBe("Archive/distilled.org");
});

test("the writer refuses a second spelling, but for a rename", async () => {
  const box = await vault();
  const make = (file: string) =>
    box.memex.writer.apply(() => ({
      kind: "edit",
      label: "edit: test",
      changes: [{ file, expected: null, splices: [{ start: 0, end: 0, text: "x" }] }],
    }));
  await expect(make("notes/a.md")).rejects.toMatchObject({ code: "exists" });
  await expect(make("Notes/HERON.md")).rejects.toMatchObject({ code: "exists" });
  await box.run("rename", { file: "Notes/Heron.md", title: "HERON" });
  expect(readdirSync(box.path("Notes"))).toEqual(["HERON.md"]);
  await box.run("undo", {});
  expect(readdirSync(box.path("Notes"))).toEqual(["Heron.md"]);
});
