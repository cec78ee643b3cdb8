import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { edit, headlines, org, propertyOf } from "../../features/tasks/fixtures.ts";
import { atEntry, emacs } from "../../support/emacs.ts";
import { adopted } from "./adopted.ts";

const CONTEXT = `(format "%s %s %s" (org-get-todo-state) (org-get-tags) (org-get-category))`;

describe("headlines that org-capture files under", () => {
  test.each([
    ["named for the inbox", ["* Inbox", "** TODO Ring the vet", "** Basil dislikes cold water"], ["* Inbox"]],
    [
      "named for a kind",
      ["* Tasks", "** TODO Ring the vet", "* Notes", "** Basil dislikes cold water", "* Ideas"],
      ["* Tasks", "* Notes", "* Ideas"],
    ],
    [
      "of a datetree",
      [
        "* 2026",
        "** 2026-04 April",
        "*** 2026-04-14 Tuesday",
        "**** TODO Ring the vet",
        "**** Basil dislikes cold water",
      ],
      ["* 2026", "** 2026-04 April", "*** 2026-04-14 Tuesday"],
    ],
    [
      "of any name, over stamped captures",
      [
        "* Eingang",
        "** TODO Ring the vet",
        "[2026-04-01 Wed 10:00]",
        "** Basil dislikes cold water",
        "   Entered on [2026-04-02 Thu 10:00]",
      ],
      ["* Eingang"],
    ],
  ])("%s stay, while each entry goes its own way", async (_, lines, left) => {
    const { box, run } = await adopted({ "inbox.org": org(...lines) });
    expect((await run("pending", {})).items.map(({ title }) => title)).toEqual([
      "Ring the vet",
      "Basil dislikes cold water",
    ]);
    await run("compile", {});
    await run("compile", {});
    expect(headlines(box.read("inbox.org"))).toEqual(left);
    expect(atEntry(box.path("gtd.org"), "the vet", "(org-get-outline-path t)")).toBe("(Tasks Ring the vet)");
    expect(box.read("notes/notes.org")).toMatch(/^- Basil dislikes cold water \[\[id:/m);
  });

  test("a project still moves whole, and an entry that is held keeps its place", async () => {
    const { box, run } = await adopted({
      "inbox.org": org("* Inbox", "** ???", "** Trip", "*** TODO Book", "*** TODO Pack"),
    });
    await run("compile", {});
    expect(headlines(box.read("inbox.org"))).toEqual(["* Inbox", "** TODO ??? :review:"]);
    expect(headlines(box.read("gtd.org"))).toEqual(["* Tasks", "** Trip", "*** TODO Book", "*** TODO Pack"]);
  });
});

test("an entry takes along the tags and category that it had from above, but for those that mean unfiled", async () => {
  const inbox = org(
    "#+SETUPFILE: k.setup",
    "#+FILETAGS: :refile:",
    "* Tasks :phone:",
    ":PROPERTIES:",
    ":CATEGORY: Calls",
    ":END:",
    "** TODO Ring the vet :cat:",
    "* TODO Post it",
  );
  const { box, run } = await adopted({ "inbox.org": inbox, "k.setup": org("#+FILETAGS: :home:", "#+CATEGORY: House") });
  await run("compile", {});
  expect(["the vet", "Post it"].map((text) => atEntry(box.path("gtd.org"), text, CONTEXT))).toEqual([
    "TODO (home phone cat) Calls",
    "TODO (home) House",
  ]);
});

test.each([
  ["* Remind me to oil the gate", "  [2026-03-02 Mon 09:12]"],
  ["* Remind me to oil the gate", "/Entered on/ [2026-03-02 Mon 09:12]"],
  ["* Remind me to oil the gate", "  [2026-03-02 Mon 09:12]", "  [[https://example.org/gates][Gates]]"],
  ["* [2026-03-02 Mon 09:12] Remind me to oil the gate"],
])("a capture template's stamp dates an entry, and does not make it a fact: %s %s", async (...lines) => {
  const { box, run } = await adopted({ "inbox.org": org(...lines) });
  await run("compile", {});
  const form = `(format "%s %s" (org-get-todo-state) (org-entry-get nil "CREATED"))`;
  expect(atEntry(box.path("gtd.org"), "oil the gate", form)).toBe("TODO [2026-03-02 Mon 09:12]");
});

describe("the tag :review:", () => {
  test("holds nothing back when it is the user's own", async () => {
    const gtd = org(
      "#+TODO: TODO NEXT | DONE",
      "* Paper :sequential:",
      "** DONE Draft",
      "** TODO Proofs :review:",
      "* TODO Report :review:",
      "DEADLINE: <2026-04-10 Fri>",
    );
    const { box, run } = await adopted({
      "gtd.org": gtd,
      "inbox.org": org("* TODO Contract :review:", "* Emma is slow to start :review:"),
    });
    await run("compile", {});
    await run("promote", {});
    expect([headlines(box.read("inbox.org")), (await run("pending", {})).items]).toEqual([[], []]);
    expect(atEntry(box.path("gtd.org"), "Proofs", CONTEXT)).toBe("NEXT (sequential review) gtd");
    expect((await run("agenda", {})).items.find(({ title }) => title === "Report")?.group).toBe("overdue");
  });

  test("still holds an entry whose holding was undone, as stored now and in format 1", async () => {
    const { box, run } = await adopted({ "inbox.org": org("* ???") });
    await run("compile", {});
    await run("undo", {});
    const reason = propertyOf(box.read("inbox.org"), "???", "REVIEW");
    expect((await run("compile", {})).held).toEqual([]);
    edit(box, "inbox.org", `:REVIEW:   ${reason}\n`, "");
    rmSync(join(box.memex.vault.state, "migrations.json"));
    expect((await run("compile", {})).held).toEqual([]);
    expect(propertyOf(box.read("inbox.org"), "???", "REVIEW")).toBe(reason);
    expect(headlines(box.read("inbox.org"))).toEqual(["* ??? :review:"]);
  });
});

test("org-roam lists no archived capture, and the audit mends older months when asked", async () => {
  const old = org(
    ":PROPERTIES:",
    ":ID: month",
    ":END:",
    "#+TITLE: Archive 2026-01",
    "* raw words",
    ":PROPERTIES:",
    ":ID: raw",
    ":END:",
  );
  const { box, run } = await adopted({ "archive/2026-01.org": old });
  await run("note", { text: "Basil dislikes cold water" });
  const nodes = () =>
    emacs(
      [
        "--eval",
        `(progn (require 'org-roam)
      (setq org-roam-directory ${JSON.stringify(box.dir)} org-roam-db-location ${JSON.stringify(`${box.home}/roam.db`)})
      (org-roam-db-sync) (princ (sort (mapcar #'org-roam-node-title (org-roam-node-list)) #'string<)))`,
      ],
      box.env,
    );
  expect(nodes()).toContain("(Archive 2026-01 Notes raw words)");
  expect((await run("audit", { fix: true, rule: ["roam-node"] })).fixes).toHaveLength(2);
  expect(nodes()).toContain("(Notes)");
});
