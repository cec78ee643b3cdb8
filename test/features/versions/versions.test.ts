import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { org, taskSandbox } from "../tasks/fixtures.ts";

/** A folder that has been through some states, each committed. Null deletes a file. */
async function through(...states: Record<string, string | null>[]) {
  const box = await taskSandbox({}, { env: { MEMEX_SYNC: undefined } });
  for (const state of states) {
    for (const [file, text] of Object.entries(state)) {
      if (text === null) rmSync(box.path(file));
      else box.write(file, text);
    }
    box.git("add", "-A");
    box.git("-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-qm", "Change");
  }
  return box;
}

test("versions are listed through renames, compared and restored, and undo takes that back", async () => {
  const box = await through(
    { "a b.org": "#+TITLE: A\nOne.\n" },
    { "other.org": "x\n" },
    { "a b.org": "#+TITLE: A\nTwo.\n" },
  );
  const { file } = await box.run("rename", { file: "a b.org", title: "A quite different title" });
  const { versions } = await box.run("history", { file });
  expect(versions.map((version) => version.file)).toEqual([file, "a b.org", "a b.org"]);
  const shown = await box.run("history show", { file, version: versions[1].id });
  expect(shown.changes).toEqual([{ line: 2, removed: "One.\n", added: "Two.\n" }]);
  const before = box.read(file);
  const { id } = await box.run("history restore", { file, version: versions[2].id });
  expect(box.read(file)).toBe("#+TITLE: A\nOne.\n");
  await box.run("undo", { id });
  expect(box.read(file)).toBe(before);
  expect((await box.run("deleted", {})).items).toEqual([]);
  await expect(box.run("history show", { file, version: "abcdef" })).rejects.toThrow("no version");
});

test.each([
  [
    "an entry",
    "a.org",
    ["* Pay\nLow.\n* Shed\n", "* Pay :@personal:\nLower.\n* Shed\n"],
    "* Pay :@personal:\nLow.\n* Shed\n",
  ],
  [
    "an entry that went",
    "a.org",
    ["* Pay\n* Shed\n", "* Pay :@personal:\n* Shed\n", "* Shed\n"],
    "* Pay :@personal:\n* Shed\n",
  ],
  [
    "a fact that moved",
    "a.org",
    ["* Work\n- Pay is low.\n* Shed\n", "* Work\n* Shed\n* Mine :@personal:\n- Pay is low.\n"],
    "* Work :@personal:\n- Pay is low.\n* Shed\n",
  ],
  ["a Markdown note", "a.md", ["Low.\n", "Lower. @personal\n"], "Low.\n\n@personal\n"],
])("%s that became private stays so when its public version is restored", async (_, file, texts, expected) => {
  const box = await through(...texts.map((text) => ({ [file]: text })));
  await box.run("history restore", { file, version: (await box.run("history", { file })).versions.at(-1).id });
  expect(box.read(file)).toBe(expected);
});

const ID = "0b0e6c7e-5a55-4f0b-9d0c-1f1f6d2f8a11";
const ROOF = org("** Roof", ":PROPERTIES:", `:ID: ${ID}`, ":END:", "*** Gutter");
const PICTURE = `data/0b/${ID.slice(2)}/roof.png`;
const WHOLE = {
  "a.org": `* Shed\n** Base\n${ROOF}** Door\n* Moves\nAway.\n* Old title\nBody.\n`,
  "notes/notes.org": org("* Cooking", "- Toast rice.", "- Rest batter.", "- Salt water.", "* Bees", "- Feed in March."),
  "Café plan.md": "Open in May.\n",
  [PICTURE]: "picture",
};

test("deleted notes, entries and facts are found and come back where they stood; what moved or was reworded is not listed", async () => {
  const box = await through(WHOLE, {
    "a.org": "* Shed\n** Base\n** Door\n* New title\nBody.\n",
    "b.org": "* Moves\nAway.\n",
    "notes/notes.org": WHOLE["notes/notes.org"].replace("- Rest batter.\n", "").replace("March", "April"),
    [PICTURE]: null,
  });
  // Not committed yet.
  rmSync(box.path("Café plan.md"));
  const { items } = await box.run("deleted", {});
  expect(items.map(({ kind, title }) => `${kind} ${title}`)).toEqual([
    "note Café plan",
    "entry Roof",
    "fact Rest batter.",
  ]);
  expect((await box.run("deleted", { query: "GUTTER shed" })).items).toEqual([items[1]]);
  for (const { id } of items) await box.run("undelete", { id });
  expect(box.read("a.org")).toBe(`* Shed\n** Base\n${ROOF}** Door\n* New title\nBody.\n`);
  expect(box.read("notes/notes.org")).toBe(WHOLE["notes/notes.org"].replace("March", "April"));
  expect([box.read("Café plan.md"), box.read(PICTURE)]).toEqual(["Open in May.\n", "picture"]);
  expect((await box.run("deleted", {})).items).toEqual([]);
  for (const { id } of items) await expect(box.run("undelete", { id })).rejects.toThrow("already");
});

test.each([
  ["a.org", (word: string) => `:PROPERTIES:\n:ID: ${word}\n:END:\nThe ${word} note.\n`, "a_2.org"],
  ["Untitled.md", (word: string) => `The ${word} note.\n`, "Untitled 2.md"],
])(
  "a deleted %s is found though other notes have taken its name, and comes back beside them",
  async (file, note, free) => {
    const states = [note("first"), null, note("second"), null, note("third"), null, `${note("third")}More.\n`];
    const box = await through(...states.map((text) => ({ [file]: text })));
    const { items } = await box.run("deleted", {});
    expect(items.map(({ text }) => text)).toEqual([note("second"), note("first")]);
    expect((await box.run("undelete", { id: items[1].id })).file).toBe(free);
    expect([box.read(free), (await box.run("deleted", {})).items]).toEqual([note("first"), [items[0]]]);
  },
);

test("an entry whose private parent has gone comes back with a tag of its own", async () => {
  const box = await through(
    { "a.org": "* Money :@personal:\n** Pay\n* Shed\n" },
    { "a.org": "* Money :@personal:\n* Shed\n" },
    { "a.org": "* Shed\n" },
  );
  const [item] = (await box.run("deleted", { query: "pay" })).items;
  await box.run("undelete", { id: item.id });
  expect([item.private, box.read("a.org")]).toEqual([true, "* Shed\n* Pay :@personal:\n"]);
});

test("an outside tool sees no history, and a folder with no repository says so", async () => {
  const box = await through({ "a.org": "One.\n" });
  for (const name of ["history", "deleted"] as const)
    await expect(runCommand(box.memex, name, { file: "a.org" }, createJob())).rejects.toThrow("Only the owner");
  await expect((await taskSandbox({ "a.org": "" })).run("history", { file: "a.org" })).rejects.toThrow(
    "no git repository",
  );
});
