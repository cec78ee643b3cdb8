import { rmSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { type Agenda, readAgenda } from "../../../core/notes/tasks/agenda.ts";
import { showAgenda } from "../../../core/features/tasks/wording.ts";
import { logLine, org, taskSandbox } from "./fixtures.ts";

const rows = ({ items }: Agenda): string[] => items.map(({ group, title }) => `${group}: ${title}`);

test("the groups come in order, each by priority and then by date", async () => {
  const sandbox = await taskSandbox({
    "gtd.org": org(
      "* Tasks",
      "** WAITING Reply",
      "** NEXT [#C] Low",
      "** NEXT Plain",
      "** NEXT [#A] High",
      "** TODO Someday",
      "** TODO Later\nDEADLINE: <2026-04-20 Mon -2d>",
      "** NEXT Due\nDEADLINE: <2026-04-13 po>",
      "** TODO Late\nDEADLINE: <2026-04-30 Thu> SCHEDULED: <2026-04-12 Sun +1d>",
      "** Dentist\n<2026-04-13 Mon 9:30-10:00>",
      "** DONE Finished\nSCHEDULED: <2026-04-13 Mon>",
      "* Shed :sequential:\n** TODO Roof",
    ),
    "inbox.org": org("* TODO ??? :review:", ":PROPERTIES:", ":REVIEW: It has no words to file.", ":END:"),
    "gtd.sync-conflict-20260412-101010-ABCDEFG.org": org("* NEXT Copy"),
  });
  expect(showAgenda(await sandbox.run("agenda", {})).replaceAll(/ {2}\(.*/g, "")).toBe(
    [
      "Overdue\n  TODO Late, scheduled 2026-04-12",
      "Today\n  Dentist, 09:30\n  NEXT Due, due today",
      "Next\n  NEXT [#A] High\n  NEXT Plain\n  NEXT [#C] Low",
      "Upcoming\n  TODO Later, due 2026-04-20",
      "Waiting\n  WAITING Reply",
      "Stuck projects\n  Shed",
      "Needs review\n  TODO ???\n  Merge or delete this conflict copy from Syncthing",
      "Any time\n  TODO Someday",
      "1 more open task: see `memex tasks`.",
    ].join("\n\n"),
  );
  expect(rows(await sandbox.run("agenda", { days: 6 }))).not.toContain("upcoming: Later");
});

test("an appointment shows on its days, and is never overdue", async () => {
  const sandbox = await taskSandbox({
    "daily/2026-04-01.org": org(
      "* Past\n<2026-04-12 Sun>",
      "* Fair\n<2026-04-11 Sat>--<2026-04-15 Wed>",
      "* Choir\n<2025-01-06 Mon 19:00 +1w>",
      "* Birthday\n<1990-04-20 Fri +1y>",
      "* Far birthday\n<1990-09-01 Sat +1y>",
      "* Example\n: <2026-04-13 Mon>\n[2026-04-13 Mon]",
    ),
  });
  const agenda = await sandbox.run("agenda", {});
  expect(rows(agenda)).toEqual(["today: Choir", "today: Fair", "upcoming: Birthday"]);
  expect(agenda.items[2]).toMatchObject({ when: { date: "2026-04-20" } });
});

test("a project that is run by NEXT is stuck when nothing will bring it up, and finished with no open work", async () => {
  const sandbox = await taskSandbox({
    "gtd.org": org(
      "* Projects",
      "** TODO Idle :sequential:\n*** TODO a",
      `** TODO Dropped\n*** DONE a\n${logLine("DONE", "NEXT")}\n*** TODO b`,
      "** TODO A plain list\n*** DONE a\n*** TODO b",
      "** TODO Spent\n*** DONE a",
      "** TODO Moving :sequential:\n*** TODO a\n**** NEXT b",
      "** TODO Held up :sequential:\n*** WAITING a",
      "** TODO Planned :sequential:\n*** TODO a\nSCHEDULED: <2026-05-01 Fri>",
      "** TODO Phased :sequential:\n*** NEXT a\n*** TODO Its turn will come\n**** TODO b",
      "** DONE Over\n*** TODO a",
    ),
    "old.org": org("* History\n** DONE a", "* Shelved :ARCHIVE:\n** TODO a"),
  });
  const agenda = await sandbox.run("agenda", {});
  expect(rows(agenda).filter((row) => row.startsWith("stuck"))).toEqual(["stuck: Idle", "stuck: Dropped"]);
  expect(agenda.finished.map(({ title }) => title)).toEqual(["Spent"]);
});

test("tags and globs narrow it, and each item says whether it is private", async () => {
  const files = {
    "pra\u0301ce/a.org": org(
      "#+FILETAGS: :Pra\u0301ce:",
      "* NEXT Call :phone:",
      "* NEXT Write",
      "* Me :@personal:",
      "** NEXT Raise",
    ),
    "pra\u0301ce/old.org": org("* NEXT Excluded"),
    "archive/2026-03.org": org("* NEXT Archived"),
    "gtd.org": org("* NEXT Outside"),
  };
  const sandbox = await taskSandbox(files, { env: { MEMEX_AGENDA: "práce/, archive/*.org, !**/old.org" } });
  expect(rows(await sandbox.run("agenda", { tag: ["práce"] }))).toEqual(["next: Call", "next: Write", "next: Raise"]);
  expect(rows(await sandbox.run("agenda", { tag: ["#phone", "práce"] }))).toEqual(["next: Call"]);
  expect((await sandbox.run("agenda", {})).items.map((item) => item.private)).toEqual([false, false, true]);
});

test("only files that changed are read again", async () => {
  const sandbox = await taskSandbox({ "a.org": org("* NEXT a"), "b.org": org("* NEXT b"), "c.org": org("* NEXT c") });
  const { memex } = sandbox;
  await readAgenda(memex);
  const read = vi.spyOn(memex.vault, "org");
  sandbox.write("a.org", org("* WAITING a"));
  expect(rows(await readAgenda(memex))).toEqual(["next: b", "next: c", "waiting: a"]);
  rmSync(sandbox.path("b.org"));
  sandbox.write("d.org", org("* NEXT d"));
  memex.events.emit("changed", ["b.org", "d.org"]);
  expect(rows(await readAgenda(memex, { trustWatcher: true }))).toEqual(["next: c", "next: d", "waiting: a"]);
  expect(read.mock.calls).toEqual([["a.org"], ["d.org"]]);
});

test("a warning period brings a deadline into a short agenda, a delay holds a task back, and a habit is never late", async () => {
  const sandbox = await taskSandbox({
    "gtd.org": org(
      "* TODO Passport\nDEADLINE: <2026-06-01 Mon -60d>",
      "* TODO Tax\nDEADLINE: <2026-06-01 Mon>",
      "* TODO Kettle\nSCHEDULED: <2026-04-10 Fri -10d>",
      "* TODO Floss\nSCHEDULED: <2026-04-01 Wed .+1d/3d>\n:PROPERTIES:\n:STYLE: habit\n:END:",
    ),
  });
  const { items } = await sandbox.run("agenda", { days: 7 });
  expect(items.map(({ group, title, when, warning }) => [group, title, when?.date, warning])).toEqual([
    ["today", "Floss", "2026-04-13", false],
    ["upcoming", "Kettle", "2026-04-20", false],
    ["upcoming", "Passport", "2026-06-01", true],
  ]);
});

test("every open task can be reached, by project or by tag", async () => {
  const sandbox = await taskSandbox({
    "a.org": org(
      "#+FILETAGS: :work:",
      "* TODO Top",
      "* Shed",
      "** TODO Roof :diy:",
      "** DONE Floor",
      "* Old :ARCHIVE:",
      "** TODO x",
    ),
    "gtd.org": org("* Tasks", "** TODO Milk"),
  });
  const by = async (kind: "project" | "tag") =>
    (await sandbox.run("tasks", { by: kind })).groups.map(
      ({ title, tasks }) => `${title}: ${tasks.map((task) => task.title).join()}`,
    );
  expect(await by("project")).toEqual(["Tasks: Milk", "a.org: Top", "a.org › Shed: Roof"]);
  expect(await by("tag")).toEqual(["#diy: Roof", "#work: Top,Roof", "No tag: Milk"]);
  expect((await sandbox.run("agenda", {})).unlisted).toBe(2);
});

test("a file that is large enough for a thread of its own is listed, held and promoted like any other", async () => {
  const filler = `* Notes\n${"A line of prose that fills the file.\n".repeat(30_000)}`;
  const sandbox = await taskSandbox({
    "big.org": org("* Trip :sequential:", "** DONE Book", "** TODO Pack", "* Both", "* TODO Both :conflict:", filler),
  });
  const { promoted } = await sandbox.run("promote", {});
  expect(rows(await sandbox.run("agenda", {}))).toEqual(["next: Pack", "review: Both"]);
  expect((await sandbox.run("pending", {})).items).toMatchObject([{ kind: "conflict", title: "Both" }]);
  await sandbox.run("undo", { id: promoted[0]?.action });
  expect(sandbox.read("big.org")).toContain("** TODO Pack");
});
