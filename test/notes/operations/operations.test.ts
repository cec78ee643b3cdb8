import { cpSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { proposeEdit } from "../../../core/features/tasks/edits/preview.ts";
import { createJob } from "../../../core/base/job.ts";
import { edit, headlines, org, taskSandbox } from "../../features/tasks/fixtures.ts";
import { emacsLinks } from "../../support/emacs.ts";

const NOTES = "notes/notes.org";
const drawer = (...lines) => [":PROPERTIES:", ...lines, ":END:"].join("\n");

async function confirmed(box, name, query, to = "") {
  const [candidate] = (await box.run(name, { query, to })).candidates;
  return { ...candidate, ...(await box.run("confirm", { token: candidate.token })) };
}

describe("a line", () => {
  const TEXT = org(
    "#+TITLE: A",
    "#+STARTUP: fold",
    "* Roof",
    drawer(":ID: r"),
    "- Felt",
    "",
    "  - Two layers",
    "",
    "* Yard",
  );

  test.each([2, 4, 5, 8, 10, 12])("that is in no fact or headline, as %i, names nothing", async (line) => {
    const box = await taskSandbox({ "a.org": TEXT });
    const target = `a.org:${line}`;
    await expect(box.run("mend", { how: "delete", target })).rejects.toMatchObject({ code: "not-found" });
    await expect(box.run("forget", { query: target })).rejects.toMatchObject({ code: "not-found" });
    expect(box.read("a.org")).toBe(TEXT);
  });

  test("that is one heading of a Markdown file does not name the file", async () => {
    const box = await taskSandbox({ "a.md": "# One\ntext\n# Two\n", "b.md": "# Title\n## Part\n" });
    for (const target of ["a.md:1", "a.md:3", "b.md:2"])
      await expect(box.run("mend", { how: "delete", target })).rejects.toMatchObject({ code: "not-found" });
    expect((await box.run("mend", { how: "delete", target: "b.md:1" })).message).toBe("Deleted the note b.md.");
  });
});

test("every removal says what went", async () => {
  const box = await taskSandbox({
    [NOTES]: org(
      "* Food",
      "- Rice",
      "- Salt",
      "** Soup",
      "* Home",
      "- Gate 9921",
      "  - Replaced [2026-04-01 Wed]: Gate 4471",
    ),
    "gtd.org": org("* TODO Pack", "* TODO Leave"),
  });
  const deleted = async (target) => (await box.run("mend", { how: "delete", target })).message;
  expect(await deleted(`${NOTES}:6`)).toBe(
    'Deleted the fact "Gate 9921". The fact that it replaced is current again: "Gate 4471".',
  );
  expect(await deleted(`${NOTES}:1`)).toBe('Deleted the section "Food", with 2 facts and 1 entry below.');
  expect((await box.run("task delete", { tasks: ["gtd.org:1", "gtd.org:2"] })).message).toBe(
    '2 tasks are now deleted. Deleted the task "Pack"; the task "Leave".',
  );
});

describe("cookies", () => {
  test("follow a task that is forgotten, at any depth that they count", async () => {
    const counted = `* All [1/4]\n${drawer(":COOKIE_DATA: todo recursive")}`;
    const box = await taskSandbox({
      "gtd.org": org(counted, "** TODO Trip [1/3]", "*** DONE Book", "*** TODO Pack the tent", "*** TODO Go"),
    });
    await confirmed(box, "forget", "pack the tent");
    expect(headlines(box.read("gtd.org")).slice(0, 2)).toEqual(["* All [1/3]", "** TODO Trip [1/2]"]);
  });

  test("of checkboxes follow an item, and are left alone by what they do not count", async () => {
    const list = ["- [ ] Tent [1/2]", "  - [X] Poles", "  - [ ] Pegs", "- [X] Map", "- Add [1/2] cup", "** Notes"];
    const box = await taskSandbox({ "a.org": org("* Pack [1/2] [50%]", ...list) });
    for (const line of [7, 5, 4]) await box.run("mend", { how: "delete", target: `a.org:${line}` });
    expect(box.read("a.org")).toBe(org("* Pack [0/1] [0%]", "- [ ] Tent [1/1]", "  - [X] Poles", "- Add [1/2] cup"));
  });

  test("stay in a section that is renamed", async () => {
    const box = await taskSandbox({ [NOTES]: org("* Pack [0/1]", "- [ ] Tent") });
    await box.run("section rename", { section: "Pack", to: "Kit" });
    expect(headlines(box.read(NOTES))).toEqual(["* Kit [0/1]"]);
  });
});

describe("a replaced fact", () => {
  async function replaced() {
    const box = await taskSandbox({});
    await box.run("note", { text: "The gate code is 4471 #home" });
    const [{ id }] = (await box.run("note", { text: "The gate code is now 9921 #home" })).filed;
    return { box, id, all: () => box.read(NOTES) + box.read("gtd.org") };
  }

  test.each(["section", "task"])("stays replaced when its successor becomes a %s", async (how) => {
    const { box, id, all } = await replaced();
    await box.run("mend", { how, target: id, to: "Garden" });
    expect(all().match(/.*4471/g)).toEqual(["  - Replaced [2026-04-13 Mon]: The gate code is 4471"]);
  });

  test("stays replaced when it is reworded, and cannot be moved alone", async () => {
    const { box, id } = await replaced();
    const target = `${NOTES}:${(await box.run("capture place", { id })).line + 1}`;
    expect((await confirmed(box, "edit", target, "It was 4417")).after).toMatch(
      /^ {2}- Replaced \[.*\]: It was 4417 \[\[id:/,
    );
    await expect(box.run("mend", { how: "section", target, to: "Garden" })).rejects.toThrow("current fact");
  });
});

describe("attachments", () => {
  const PICTURE = Buffer.from([0x89, 0x50, 0xff, 0]);
  const TASK = org("* TODO Send :ATTACH:", drawer(":ID: abcd"));

  test("go with their entry, out of search and git, and come back with undo", async () => {
    const box = await taskSandbox(
      { "../passport.txt": "Passport X1234567", "../scan.png": PICTURE },
      { env: { MEMEX_SYNC: "commit" } },
    );
    const attach = ["../passport.txt", "../scan.png"].map((file) => box.path(file));
    const { id } = await box.run("capture", { text: "TODO Send the scan", attach });
    await box.run("compile", {});
    box.git("add", "-A");
    box.git("commit", "--allow-empty", "-m", "All");
    const scan = `data/${id.slice(0, 2)}/${id.slice(2)}/scan.png`;
    expect((await box.run("task delete", { tasks: [id] })).message).toMatch(
      /2 attachments go too: data.*passport\.txt/,
    );
    expect([box.has(scan), (await box.run("search", { query: "passport" })).hits]).toEqual([false, []]);
    expect(box.git("ls-files", "data")).toBe("");
    const undo = await box.run("undo", {});
    expect(await readFile(box.path(scan))).toEqual(PICTURE);
    expect(box.git("status", "--porcelain")).toBe("");
    await box.run("undo", { id: undo.id });
    expect(box.has(scan)).toBe(false);
  });

  test("go with an entry that was moved away from them, and with a note", async () => {
    const box = await taskSandbox({ "gtd.org": TASK, "data/ab/cd/scan.png": PICTURE });
    await box.run("mend", { how: "note", target: "abcd" });
    expect((await confirmed(box, "forget", "notes/send.org")).warning).toBe(
      "1 attachment goes too: data/ab/cd/scan.png.",
    );
    expect(box.has("data/ab/cd/scan.png")).toBe(false);
  });

  test.each([
    ["another note links to them", { "b.org": "[[file:data/ab/cd/scan.png]]\n" }],
    ["a copy of the entry has them", { "gtd.org": TASK + TASK }],
    ["another entry names their folder", { "gtd.org": TASK + org("* Other", drawer(":DIR: data/ab/cd")) }],
    ["the folder is one that the user chose", { "gtd.org": org("* TODO Send", drawer(":ID: x1", ":DIR: data")) }],
  ])("stay if %s, and Memex says so", async (_, files) => {
    const box = await taskSandbox({ "gtd.org": TASK, "data/ab/cd/scan.png": PICTURE, ...files });
    expect((await box.run("task delete", { tasks: ["gtd.org:1"] })).message).toMatch(/stay: data\//);
    expect(box.has("data/ab/cd/scan.png")).toBe(true);
  });

  test("that are symbolic links never take their originals along", async () => {
    const box = await taskSandbox({ "gtd.org": TASK, "data/ab/cd/a.txt": "a", "original.png": PICTURE });
    symlinkSync(box.path("original.png"), box.path("data/ab/cd/link.png"));
    await box.run("task delete", { tasks: ["gtd.org:1"] });
    expect([box.has("original.png"), box.has("data/ab/cd/a.txt")]).toEqual([true, false]);
  });

  test("that came after the preview make its token stale", async () => {
    const box = await taskSandbox({ "gtd.org": TASK });
    const [{ token }] = (await box.run("forget", { query: "gtd.org:1" })).candidates;
    box.write("data/ab/cd/scan.png", PICTURE);
    await expect(box.run("confirm", { token })).rejects.toMatchObject({ code: "stale-token" });
  });

  test("still open from a fact that leaves their entry", async () => {
    const box = await taskSandbox({
      "gtd.org": `${TASK}- See [[attachment:scan.png]]\n`,
      "data/ab/cd/scan.png": PICTURE,
    });
    await confirmed(box, "refile", "gtd.org:5", "Papers");
    expect(box.read(NOTES)).toContain("- See [[file:../data/ab/cd/scan.png]]");
  });
});

describe("links to an entry", () => {
  const FILES = {
    "gtd.org": org(
      "* TODO Roof",
      "** TODO Tiles",
      "[[*Roof]] [[*Yard]] <<spot>>",
      "* Yard",
      "[[Roof][up]] [[*Tiles]] [[spot]]",
    ),
    "sub/b.org": org(
      "[[file:../gtd.org::*Roof][x]] file:../gtd.org::Roof =[[file:../gtd.org::*Roof]]= [[file:../gtd.org]]",
    ),
  };

  test("follow its new title, in every file", async () => {
    const box = await taskSandbox(FILES);
    const { message } = await box.run("task rename", { tasks: ["gtd.org:1"], to: "New roof" });
    expect(message).toContain("4 links in gtd.org and sub/b.org are updated.");
    expect(box.read("gtd.org")).toBe(FILES["gtd.org"].replaceAll("Roof", "New roof").replace("[[New", "[[*New"));
    expect(box.read("sub/b.org")).toBe(
      org(
        "[[file:../gtd.org::*New roof][x]] [[file:../gtd.org::*New roof]] =[[file:../gtd.org::*Roof]]= [[file:../gtd.org]]",
      ),
    );
  });

  test("follow it and its children to another file, where its own links still hold", async () => {
    const box = await taskSandbox({ ...FILES, "sub/c.org": org("* House", "** TODO Paint") });
    await box.run("task move", { tasks: ["gtd.org:1"], to: "House" });
    expect(box.read("gtd.org")).toBe(
      org("* Yard", "[[file:sub/c.org::Roof][up]] [[file:sub/c.org::*Tiles]] [[file:sub/c.org::spot]]"),
    );
    expect(box.read("sub/c.org")).toContain("[[*Roof]] [[file:../gtd.org::*Yard]]");
    expect(emacsLinks(box.path("sub/b.org"))).toEqual(["opens c.org", "opens c.org", "opens gtd.org"]);
  });

  test("lead to the section that it was merged into, or the note that it became", async () => {
    const box = await taskSandbox({
      [NOTES]: org("* Food", "- Rice", "** Soup", "* Cooking", "- Salt"),
      "b.org": org("[[file:notes/notes.org::*Food]] [[file:notes/notes.org::*Soup][soup]]"),
    });
    await box.run("section merge", { section: "Food", into: "Cooking" });
    await box.run("mend", { how: "note", target: `${NOTES}:5` });
    expect(box.read("b.org")).toBe(org("[[file:notes/notes.org::*Cooking]] [[file:notes/soup.org][soup]]"));
  });

  test.each([
    ["is private", org("* TODO Visit :@personal:"), "Oncologist"],
    ["is also an earlier entry's", org("* TODO Call", "* TODO Visit"), "Call"],
  ])("use its ID if its new title %s", async (_, text, to) => {
    const box = await taskSandbox({ "gtd.org": text, "b.org": org("[[file:gtd.org::*Visit][it]]") });
    await box.run("task rename", { tasks: [`gtd.org:${headlines(text).length}`], to });
    expect(box.read("b.org")).toBe(org(`[[id:${/:ID: +(.*)/.exec(box.read("gtd.org"))[1]}][it]]`));
  });

  test("by its org-roam title follow a note's new title", async () => {
    const box = await taskSandbox({ "a.org": org(drawer(":ID: a"), "#+TITLE: Roof"), "b.org": org("[[roam:Roof]]") });
    await confirmed(box, "edit", "a.org", "Slates");
    expect(box.read("b.org")).toBe(org("[[roam:Slates]]"));
  });

  test("are reported where they cannot follow: in a log, or to what was deleted", async () => {
    const log = org("* Monday", "[[file:../gtd.org::*Yard]]");
    const box = await taskSandbox({ ...FILES, "daily/2026-04-01.org": log });
    expect((await confirmed(box, "edit", "gtd.org:4", "Garden")).warning).toContain(
      "1 link in daily/2026-04-01.org no longer leads to it.",
    );
    expect(box.read("daily/2026-04-01.org")).toBe(log);
    expect((await box.run("task delete", { tasks: ["gtd.org:2"] })).message).toContain(
      "2 links in gtd.org no longer lead",
    );
  });

  test("by its ID are reported when it is deleted, and follow a heading under it", async () => {
    const box = await taskSandbox({
      "gtd.org": org("* TODO Roof", drawer(":ID: roof"), "** TODO Tiles"),
      "c.org": org("* House", "** TODO Paint"),
      "b.org": org("[[id:roof]] [[id:roof::*Tiles]]"),
    });
    await box.run("task rename", { tasks: ["gtd.org:5"], to: "Slates" });
    await box.run("task move", { tasks: ["roof"], to: "House" });
    expect(box.read("b.org")).toBe(org("[[id:roof]] [[id:roof::*Slates]]"));
    expect((await box.run("task delete", { tasks: ["roof"] })).message).toContain("2 links in b.org no longer lead");
  });

  test("in a private note are updated for an outside tool, which learns nothing of that note", async () => {
    const box = await taskSandbox({ ...FILES, "divorce.org": org("@personal [[file:gtd.org::*Roof]]") });
    const shown = await proposeEdit(box.memex, ["gtd.org:1"], { change: "rename", to: "Slates" }, createJob());
    const done = await runCommand(box.memex, "confirm", { token: shown.candidates[0].token }, createJob());
    expect(JSON.stringify([shown, done])).not.toContain("divorce");
    expect(box.read("divorce.org")).toContain("*Slates");
  });
});

test("a file's own keywords stay when the task that they stand under goes", async () => {
  const box = await taskSandbox({ "a.org": org("* OPEN Roof", "* OPEN Yard", "#+TODO: OPEN | SHUT") });
  await box.run("task delete", { tasks: ["a.org:2"] });
  expect(box.read("a.org")).toBe(org("* OPEN Roof", "#+TODO: OPEN | SHUT"));
});

test.each(["constructor", "__proto__", "toString"])("%s is a word like any other", async (word) => {
  const box = await taskSandbox({ "gtd.org": org("* TODO a", "* TODO b") });
  const tasks = ["gtd.org:1"];
  for (const name of ["task reorder", "task priority", "task schedule", "task state"])
    await expect(box.run(name, { tasks, to: word })).rejects.toHaveProperty("cure");
  await expect(box.open({}, { MEMEX_JOURNAL: word })).rejects.toHaveProperty("cure");
  box.write(".env", `MEMEX_INBOX=$${word}/in.org\n`);
  await expect(box.open()).rejects.toMatchObject({ cure: expect.stringContaining("has no value here") });
});

describe("the editor", () => {
  const TWINS = org("* Car", "", "- Service in May", "", "* Boiler", "", "- Service in May");
  const CLINIC = org("* Clinic [0/2]", "** TODO Call", "Ask about the dose.", "** TODO Fetch");
  const open = (box, file, line) => box.run("editor open", { file, line });

  test("keeps the drafts of two facts with the same words apart", async () => {
    const box = await taskSandbox({ [NOTES]: TWINS });
    const car = await open(box, NOTES, 3);
    await box.run("editor keep", { ...car, text: "- At the garage\n" });
    edit(box, NOTES, "* Car", "* Bike\n* Car");
    const boiler = await open(box, NOTES, 8);
    expect([boiler.text, (await open(box, NOTES, 4)).text]).toEqual(["- Service in May\n", "- At the garage\n"]);
    await box.run("editor save", { id: boiler.id, text: "- In October\n" });
    await box.run("editor save", { id: car.id, text: "- At the garage\n" });
    expect(box.read(NOTES)).toBe(org("* Bike", "* Car", "", "- At the garage", "", "* Boiler", "", "- In October"));
  });

  test("does not save a fact that has gone over its twin", async () => {
    const box = await taskSandbox({ [NOTES]: TWINS });
    const { id } = await open(box, NOTES, 3);
    await box.run("mend", { how: "delete", target: `${NOTES}:1` });
    expect((await box.run("editor save", { id, text: "- In June\n" })).theirs?.text).toBe("");
    expect(box.read(NOTES)).not.toContain("June");
  });

  test("follows a fact to another section", async () => {
    const box = await taskSandbox({ [NOTES]: org("* Car", "- Oil", "- Key", "* Home", "- Roof") });
    const { id } = await open(box, NOTES, 2);
    await box.run("mend", { how: "section", target: `${NOTES}:2`, to: "Home" });
    await box.run("editor save", { id, text: "- Olive oil\n" });
    expect(box.read(NOTES)).toBe(org("* Car", "- Key", "* Home", "- Roof", "- Olive oil"));
  });

  test.each([2, 1, undefined])(
    "opened at line %s, does not revive a task that was archived meanwhile",
    async (line) => {
      const box = await taskSandbox({ "gtd.org": `${CLINIC}* Other\n` });
      const { id, text } = await open(box, "gtd.org", line);
      await box.run("task archive", { tasks: ["gtd.org:2"] });
      const { receipt, theirs } = await box.run("editor save", { id, text: text.replace("dose", "price") });
      expect([receipt, theirs?.text.includes("Call")]).toEqual([null, false]);
    },
  );

  test("brings it back when told to, beside what is there and with the cookie right", async () => {
    const box = await taskSandbox({ "gtd.org": CLINIC });
    const { id, text } = await open(box, "gtd.org", 2);
    await box.run("task delete", { tasks: ["gtd.org:2"] });
    const { theirs } = await box.run("editor save", { id, text });
    await box.run("editor save", { id, text, over: theirs.hash });
    expect(box.read("gtd.org")).toBe(CLINIC);
  });

  test("keeps cookies and links right, like any command", async () => {
    const box = await taskSandbox({ "gtd.org": CLINIC, "b.org": org("[[file:gtd.org::*Call]]") });
    const { id, text } = await open(box, "gtd.org", 2);
    const { remarks } = await box.run("editor save", { id, text: text.replace("TODO Call", "DONE Ring") });
    expect([headlines(box.read("gtd.org"))[0], box.read("b.org"), remarks]).toEqual([
      "* Clinic [1/2]",
      org("[[file:gtd.org::*Ring]]"),
      ["1 link in b.org is updated."],
    ]);
  });
});

test.each(["step", "pins"])("a stored proposal in the form with %s is confirmed", async (form) => {
  const box = await taskSandbox({ "gtd.org": org("* TODO Pack", "* TODO Leave") });
  cpSync(`test/fixtures/proposals/${form}.json`, `${box.memex.vault.state}/proposals/0123456789ab.json`);
  await box.run("confirm", { token: "0123456789ab" });
  expect(box.read("gtd.org")).toBe(org("* TODO Pack", "* TODO [#A] Leave"));
});
