// What was private stays so, whatever is done to it or to the entry that made it private.
import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { tools } from "../../../core/hosts/mcp/tools.ts";
import { surveyFolder } from "../../../core/notes/survey.ts";
import { edit, org, taskSandbox } from "../../features/tasks/fixtures.ts";

const [NOTES, LOG, NOTE] = ["notes/notes.org", "daily/2026-04-13.org", "notes/doses.org"];
const drawer = (...lines) => [":PROPERTIES:", ...lines, ":END:"].join("\n");

/** All that an outside tool gets by searching for the word and listing the tasks. */
async function served(box, query = "zanzibar") {
  const call = (name, input) => tools[name].run(box.memex, tools[name].input.parse(input), createJob());
  const replies = [await call("search", { query }), await call("search", { query: `${query} in:archive` })];
  for (const name of ["tasks", "agenda", "review"]) replies.push(await call(name, {}));
  return JSON.stringify(replies).toLowerCase().includes(query);
}

/** By the files alone, as another device would see it. No search runs first, as that writes marks of its own. */
async function isPrivate(box, file, line = 1) {
  const other = await box.open({}, { MEMEX_STATE_DIR: box.path("../other-state") });
  return (await surveyFolder(other)).privacy.reasonAt(file, line) !== null;
}

async function confirmed(box, name, query, to = "") {
  return box.run("confirm", { token: (await box.run(name, { query, to })).candidates[0].token });
}

async function typed(box, file, line, change) {
  const { id, text } = await box.run("editor open", { file, line });
  return box.run("editor save", { id, text: change(text) });
}

const lineOf = (box, file, text) =>
  box
    .read(file)
    .split("\n")
    .findIndex((line) => line.includes(text)) + 1;
const at = (box, file, text) => `${file}:${lineOf(box, file, text)}`;

describe.each([
  ["in its DIR", drawer(":DIR: clinic")],
  ["that it links to", "See [[file:clinic/result.txt]]."],
])("a private task's file %s", (kind, body) => {
  const open = () =>
    taskSandbox({
      "gtd.org": org("* Me :@personal:", "** TODO Discuss", body, "* Work", "** TODO Mail"),
      "clinic/result.txt": "Zanzibar\n",
    });

  test.each([
    ["the task is deleted", (box) => box.run("task delete", { tasks: ["gtd.org:2"] })],
    ["its parent is forgotten", (box) => confirmed(box, "forget", "gtd.org:1")],
    ["it is archived", (box) => box.run("task archive", { tasks: ["gtd.org:2"] })],
    ["it is moved to a public project", (box) => box.run("task move", { tasks: ["gtd.org:2"], to: "Work" })],
    ["it is made a note", (box) => box.run("mend", { how: "note", target: "gtd.org:2" })],
    ["its notes are replaced", (box) => box.run("task note", { tasks: ["gtd.org:2"], to: "None", replace: true })],
    [
      "it is cut in the editor",
      (box) => typed(box, "gtd.org", undefined, (text) => text.replace(/^[^]*(?=\* Work)/, "")),
    ],
    ["its body is typed over", (box) => typed(box, "gtd.org", 2, () => "** TODO Discuss\n")],
  ])("stays private when %s", async (_, change) => {
    const box = await open();
    await change(box);
    expect([await isPrivate(box, "clinic/result.txt"), await served(box)]).toEqual([true, false]);
  });

  test("is said to stay private, and becomes public when the user removes the tag after a rename", async () => {
    const box = await open();
    expect((await box.run("task delete", { tasks: ["gtd.org:2"] })).message).toContain("stay private");
    await box.run("undo", {});
    expect(await served(box)).toBe(false);
    await box.run("task rename", { tasks: ["gtd.org:2"], to: "Talk" });
    await box.run("task tag", { tasks: ["gtd.org:1"], to: "-@personal" });
    expect(await served(box), kind).toBe(true);
  });
});

describe("a distilled note", () => {
  const open = (tag) =>
    taskSandbox({
      [LOG]: org(`* Therapy${tag}`, "Zanzibar pills work better at night.", "* Lunch", "Soup."),
      [NOTE]: org(
        drawer(":ID: 7c9e6679-7425-40de-944b-e07fc1f90ae7", ":AUTHOR: Memex"),
        "#+TITLE: Doses",
        "",
        "- Zanzibar in the evening",
        "",
        "#+begin_quote\nZanzibar pills work better at night.\n#+end_quote",
        "",
        `Source: [[file:../${LOG}::*Therapy][2026-04-13 · Therapy]]`,
      ),
    });
  const changes = [
    ["deleted", (box) => box.run("mend", { how: "delete", target: `${LOG}:1` })],
    ["deleted with its log", (box) => box.run("mend", { how: "delete", target: LOG })],
    ["made a task", (box) => box.run("mend", { how: "task", target: `${LOG}:1` })],
    ["renamed", (box) => confirmed(box, "edit", `${LOG}:1`, "Visit")],
  ];

  test.each([...changes, ["retyped", (box) => typed(box, LOG, 1, () => "* Visit :@personal:\nAll new.\n")]])(
    "stays private when its private source is %s",
    async (_, change) => {
      const box = await open(" :@personal:");
      await change(box);
      // A public entry with the same title is another entry.
      box.write(LOG, org("* Therapy", "Went well."));
      expect([await isPrivate(box, NOTE), await served(box)]).toEqual([true, false]);
    },
  );

  test.each(changes)("stays public when its public source is %s", async (_, change) => {
    const box = await open("");
    await change(box);
    expect(await isPrivate(box, NOTE)).toBe(false);
  });

  test.each([
    ["its Source line is forgotten", (box) => confirmed(box, "forget", at(box, NOTE, "Source:"))],
    ["its Source line is reworded", (box) => confirmed(box, "edit", at(box, NOTE, "Source:"), "From my log")],
    ["its Source line is erased", (box) => typed(box, NOTE, undefined, (text) => text.replace(/Source.*/, ""))],
    ["a fact is moved out of it", (box) => confirmed(box, "refile", at(box, NOTE, "- Zan"), "Health")],
    [
      "a fact is moved out of it after its source has gone",
      (box) => (rmSync(box.path(LOG)), confirmed(box, "refile", at(box, NOTE, "- Zan"), "Health")),
    ],
  ])("of a private source stays private when %s", async (_, change) => {
    const box = await open(" :@personal:");
    await change(box);
    expect(await served(box)).toBe(false);
  });
});

describe("a fact", () => {
  async function filed() {
    const box = await taskSandbox({});
    await box.run("note", { text: "The dentist is on Mill Lane #health" });
    const [{ id }] = (await box.run("note", { text: "The Zanzibar clinic opens at nine #health" })).filed;
    const hide = () => edit(box, "archive/2026-04.org", "nine :health:", "nine :health:@personal:");
    return { box, id, hide };
  }

  test.each(["task", "note", "section"])("made a %s follows its capture when that becomes private", async (how) => {
    const { box, id, hide } = await filed();
    await box.run("mend", { how, target: id, to: "Places" });
    expect(await served(box)).toBe(true);
    hide();
    expect([await served(box), (await box.run("withdraw", {})).items.length]).toEqual([false, 1]);
  });

  test("made a task keeps its title out of commits, and stays private when its source link is replaced", async () => {
    const { box, id, hide } = await filed();
    await box.run("mend", { how: "task", target: id });
    hide();
    const { label } = await box.run("task note", { tasks: [at(box, "gtd.org", "Zan")], to: "Soon", replace: true });
    expect(label).not.toContain("Zanzibar");
    expect(box.read("gtd.org")).toMatch(/nine :@personal:$/m);
  });

  test.each(["task", "note"])("made a %s is withdrawn, or tagged if the user has added to it", async (how) => {
    const { box, id, hide } = await filed();
    const [file] = (await box.run("mend", { how, target: id })).files;
    hide();
    await box.run("withdraw", { apply: true });
    expect(box.has(file) && box.read(file).includes("Zanzibar")).toBe(false);
    await box.run("undo", {});
    box.write(file, `${box.read(file)}Bring the letter.\n`);
    await box.run("withdraw", { apply: true });
    expect(box.read(file)).toMatch(/:@personal:[^]*Bring the letter/);
    expect((await box.run("withdraw", {})).items).toEqual([]);
  });

  test("of a private capture stays private when it is typed over, and hides no other", async () => {
    const { box, hide } = await filed();
    hide();
    await typed(box, NOTES, lineOf(box, NOTES, "Zanzibar"), () => "- Zanzibar opens at ten\n");
    await box.run("note", { text: "Leeks go 15 cm apart #garden" });
    await box.run("section merge", { section: "Health", into: "Garden" });
    expect([await served(box), await served(box, "dentist")]).toEqual([false, true]);
  });

  test("that is forgotten takes its capture out of reach, though another fact came from it", async () => {
    const { box, id } = await filed();
    edit(box, NOTES, "- The Zanzibar", `- It opens at nine [[id:${id}][source]]\n- The Zanzibar`);
    await confirmed(box, "forget", at(box, NOTES, "Zanzibar"));
    expect(await served(box)).toBe(false);
  });

  test("whose filing is undone goes back as private if its section has become so", async () => {
    const { box, id } = await filed();
    edit(box, NOTES, "* Health", "* Health :@personal:");
    await box.run("undo", { id });
    expect([box.read("inbox.org").includes("Zanzibar"), await served(box)]).toEqual([true, false]);
  });
});

test.each([
  ["a.org", org(drawer(":ID: a"), "#+TITLE: Zanzibar", "", "Keep this @personal", "* More"), 6],
  ["a.md", org("# Zanzibar", "", "Keep this @personal"), 3],
])("%s stays private when the line with its only tag goes", async (file, text, line) => {
  const box = await taskSandbox({ [file]: text });
  expect((await box.run("mend", { how: "delete", target: `${file}:${line}` })).message).toContain("To stay private");
  expect([box.read(file).includes("Keep this"), await served(box)]).toEqual([false, false]);
});

test("in the editor, removing a tag makes an entry public, and removing its private parent does not", async () => {
  const text = org("* Work", "* Me :@personal:", "** Zanzibar");
  for (const [from, isServed] of [
    [" :@personal:", true],
    ["* Me :@personal:\n", false],
  ]) {
    const box = await taskSandbox({ "a.org": text });
    await typed(box, "a.org", undefined, (old) => old.replace(from, ""));
    expect(await served(box)).toBe(isServed);
  }
});

test.each([
  ["its private parent has gone", "* Me :@personal:", () => org("* Work")],
  ["it has been tagged and changed", "* Me", (text) => text.replace("Zanzibar\nMay", "Zanzibar :@personal:\nJuly")],
])("a draft that is saved over another version stays private if %s", async (_, parent, change) => {
  const box = await taskSandbox({ "a.org": org("* Work", parent, "** Zanzibar", "May") });
  const { id } = await box.run("editor open", { file: "a.org", line: 3 });
  box.write("a.org", change(box.read("a.org")));
  const text = org("** Zanzibar", "June");
  await box.run("editor save", { id, text, over: (await box.run("editor save", { id, text })).theirs.hash });
  expect(box.read("a.org")).toContain(org("** Zanzibar :@personal:", "June"));
});

describe("undo", () => {
  test.each([
    ["a task", "gtd.org", (box) => box.run("task move", { tasks: ["gtd.org:2"], to: "Later" })],
    ["a fact", NOTES, (box) => box.run("mend", { how: "section", target: `${NOTES}:2`, to: "Later" })],
  ])("does not move %s out of a place that has become private", async (kind, file, move) => {
    const [one, other] = kind === "a task" ? ["** TODO Zanzibar", "** TODO Mail"] : ["- Zanzibar", "- Mail"];
    const box = await taskSandbox({ [file]: org("* Now", one, other, "* Later", `${other} again`) });
    const { id } = await move(box);
    edit(box, file, "* Later", "* Later :@personal:");
    await box.run("undo", { id });
    expect([lineOf(box, file, "Zanzibar"), await served(box)]).toEqual([2, false]);
  });

  test("does not bring a private task back under a public heading", async () => {
    const box = await taskSandbox({
      "gtd.org": org("* Me :@personal:", "** TODO Visa :@personal:", "** TODO Zanzibar", "* Work"),
    });
    const { id } = await box.run("task delete", { tasks: ["gtd.org:3"] });
    box.write("gtd.org", org("* Work", "** TODO Visa :@personal:"));
    await box.run("undo", { id });
    expect([box.read("gtd.org").includes("Zanzibar"), await served(box)]).toEqual([true, false]);
  });

  test("of the tagging itself makes it public again, after other edits too", async () => {
    const box = await taskSandbox({ "gtd.org": org("* TODO Zanzibar", "* TODO Mail") });
    const { id } = await box.run("task tag", { tasks: ["gtd.org:1"], to: "@personal" });
    edit(box, "gtd.org", "Mail", "Post");
    await box.run("undo", { id });
    expect(await served(box)).toBe(true);
  });
});
