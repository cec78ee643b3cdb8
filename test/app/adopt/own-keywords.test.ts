import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { runCommand } from "../../../core/app/command-table.ts";
import { edit, headlines, ORDERED, org } from "../../features/tasks/fixtures.ts";
import { atEntry } from "../../support/emacs.ts";
import { eventually, testAgent } from "../../support/test-sandbox.ts";
import { adopted } from "./adopted.ts";

const PROJECT = org("* Shed", ORDERED, "** DONE Level the ground", "** TODO Lay the slabs");
const STATE = "(org-get-todo-state)";

describe("a keyword that Emacs would not read", () => {
  test.each([
    ["no #+TODO line", PROJECT, "#+TODO: TODO NEXT | DONE"],
    ["other keywords in Emacs's settings", `${PROJECT}* STARTED Paint\n`, "#+TODO: TODO NEXT STARTED | DONE"],
    ["a line without it", `#+TITLE: Garden\n#+TODO: TODO(t) | DONE(d)\n${PROJECT}`, "#+TODO: TODO(t) NEXT | DONE(d)"],
    ["a setup file without it", `#+SETUPFILE: k.setup\n${PROJECT}`, "#+TODO: NEXT |"],
  ])("is not promoted to in a file with %s, until the user has it declared", async (_, text, line) => {
    const { box, run, preview } = await adopted({ "a.org": text, "k.setup": "#+TODO: TODO | DONE\n" });
    expect(preview?.remarks.join()).toContain("a.org has no keyword NEXT");
    expect(await run("promote", {})).toMatchObject({
      promoted: [],
      problems: [{ reason: expect.stringContaining("--declare") }],
    });
    expect(box.read("a.org")).toBe(text);
    expect(await run("promote", { declare: true })).toMatchObject({
      promoted: [{ title: "Lay the slabs" }],
      problems: [],
    });
    expect(box.read("a.org").split("\n")).toContain(line);
    expect(["Lay the", "Level the"].map((title) => atEntry(box.path("a.org"), title, STATE))).toEqual(["NEXT", "DONE"]);
  });

  test("is not declared unasked in a memex that an earlier release adopted", async () => {
    const { box, run } = await adopted({ "a.org": PROJECT });
    writeFileSync(join(box.memex.vault.state, "consent.json"), '{"v":1,"time":"2026-04-01T10:00:00.000Z"}');
    expect(await run("promote", {})).toMatchObject({ promoted: [], problems: [{ file: "a.org" }] });
    expect(box.read("a.org")).toBe(PROJECT);
  });

  test("is written neither by a capture, a new project nor a command", async () => {
    const { box, run } = await adopted({ "todo.org": org("* TODO Sweep"), "inbox.org": "#+TITLE: In\n" });
    await run("note", { text: "NEXT Buy nails +Shed" });
    expect(atEntry(box.path("todo.org"), "Buy nails", STATE)).toBe("TODO");
    await expect(run("state", { target: "todo.org:1", keyword: "WAITING" })).rejects.toMatchObject({ code: "keyword" });
  });

  test("is one that the user has shown to have, by finishing a task that had it", async () => {
    const { box, run } = await adopted({ "a.org": PROJECT.replace("DONE", "NEXT") });
    edit(box, "a.org", "NEXT", "DONE");
    expect((await run("promote", {})).promoted).toHaveLength(1);
  });
});

describe("a keyword from the user's Emacs, typed into the inbox", () => {
  test.each(["SOMEDAY learn the oboe", "ERRAND [#B] stamps", "READING the Odyssey"])(
    "%s waits as it is",
    async (title) => {
      const { box, run } = await adopted({ "gtd.org": org("* READING Emma", "* READING Dune") });
      box.write("inbox.org", `${box.read("inbox.org")}* ${title}\n`);
      expect((await run("compile", {})).waiting).toMatchObject([
        { reason: expect.stringContaining("#+TODO line of inbox.org") },
      ]);
      expect(headlines(box.read("inbox.org"))).toEqual([`* ${title}`]);
    },
  );

  test("a doubtful one stays a headline, while an acronym or a capture is a fact", async () => {
    const { box, run } = await adopted({
      "inbox.org": org("* PHONE Dentist about the crown", "* NASA publishes its pictures freely"),
    });
    await run("capture", { text: "HOLD the reset button for ten seconds" });
    await run("compile", {});
    expect(box.read("notes/notes.org")).toMatch(/^\*\* PHONE Dentist/m);
    expect(box.read("notes/notes.org").match(/^- (?:NASA|HOLD)/gm)).toHaveLength(2);
  });
});

describe("#+SETUPFILE", () => {
  const FILES = {
    "config/base.setup": org(
      '#+SETUPFILE: "../config/more.setup"',
      "#+FILETAGS: :work:",
      "#+TITLE: Not this",
      "#+begin_example",
      "#+FILETAGS: :no:",
      "#+end_example",
    ),
    "config/more.setup": org("#+SETUPFILE: base.setup", "#+TODO: DRAFT | SENT", "#+CATEGORY: Post"),
    "letters/a.org": org(
      "#+setupfile: ../config/base.setup",
      "#+SETUPFILE: missing.setup",
      "#+TODO: TODO | DONE",
      "* DRAFT Appeal the fine",
    ),
  };
  const outside = (box: Awaited<ReturnType<typeof adopted>>["box"], query: string) =>
    runCommand(box.memex, "search", { query }, createJob({ audience: "outside" }));

  test("gives keywords, tags and a category as in Emacs, through nested files and a loop", async () => {
    const { box, run } = await adopted(FILES);
    const [task] = (await run("tasks", {})).groups.flatMap(({ tasks }) => tasks);
    const form = `(format "%s %s %s" ${STATE} (car (last (org-get-tags))) (org-get-category))`;
    expect(`${task?.todo} ${task?.tags.join()} ${task?.category}`).toBe(
      atEntry(box.path("letters/a.org"), "Appeal", form),
    );
    await run("state", { target: "letters/a.org:4", keyword: "SENT" });
    expect(atEntry(box.path("letters/a.org"), "Appeal", "(and (org-entry-is-done-p) t)")).toBe("t");
  });

  test("gives keywords from outside the folder", async () => {
    const { box, run } = await adopted({ "a.org": org("#+SETUPFILE: ../k.setup", "* DRAFT Appeal") });
    box.write("../k.setup", "#+TODO: DRAFT | SENT\n");
    expect((await run("tasks", {})).groups[0]?.tasks).toMatchObject([{ todo: "DRAFT", private: false }]);
  });

  test("makes a file private at once when only the setup file changes, in a stored index too", async () => {
    const { box, run } = await adopted(FILES);
    await run("index", {});
    expect((await outside(box, "appeal")).hits).toEqual([]);
    box.write("letters/missing.setup", "");
    expect((await outside(box, "appeal")).hits).toHaveLength(1);
    expect((await run("tasks", {})).groups[0]?.tasks[0]?.private).toBe(false);
    box.write("config/more.setup", `${FILES["config/more.setup"]}#+FILETAGS: :@personal:\n`);
    expect((await outside(box, "appeal")).hits).toEqual([]);
    expect((await run("tasks", {})).groups[0]?.tasks[0]?.private).toBe(true);
    box.memex = await box.open();
    expect((await outside(box, "appeal")).hits).toEqual([]);
    await expect(
      runCommand(box.memex, "read", { file: "letters/a.org" }, createJob({ audience: "outside" })),
    ).rejects.toThrow();
  });

  test("a running agent notices a setup file's change", async () => {
    const { box, run } = await adopted({ ...FILES, "letters/missing.setup": "" });
    await testAgent(box);
    await run("tasks", {});
    expect((await run("search", { query: "tag:urgent" })).hits).toEqual([]);
    box.write("config/more.setup", "#+FILETAGS: :urgent:\n");
    await eventually(async () => expect((await run("search", { query: "appeal tag:urgent" })).hits).toHaveLength(1));
  });
});
