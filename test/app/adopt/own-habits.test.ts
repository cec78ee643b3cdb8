import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { edit, headlines, ORDERED, org } from "../../features/tasks/fixtures.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { mayAutomate } from "../../../core/notes/consent.ts";
import { runUpkeep } from "../../../core/features/tasks/upkeep.ts";
import { atEntry, emacs, inEmacs } from "../../support/emacs.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { adopted } from "./adopted.ts";

describe("the audit", () => {
  test("dates no entry later than it shows", async () => {
    const old = org(
      "* Stamped",
      "Seen on [2019-03-04 Mon 10:15], and on [2021-01-01 Fri].",
      "* Clocked",
      ":LOGBOOK:",
      "CLOCK: [2019-05-06 Mon 09:00]--[2019-05-06 Mon 10:00] =>  1:00",
      ":END:",
      "* Parent",
      "** Planned",
      "SCHEDULED: <2018-02-03 Sat>",
      "* Birthday <2010-06-07 Mon +1y>",
      "Landed on [1969-07-20 Sun].",
    );
    const note = org(":PROPERTIES:", ":ID: n", ":END:", "#+title: Compost");
    const { box, run } = await adopted({ "old.org": old, "notes/20190204123000-compost.org": note });
    await run("audit", { fix: true });
    const created = (title: string) =>
      atEntry(box.path("old.org"), title, '(org-entry-get nil "CREATED")').slice(1, 11);
    expect(["Stamped", "Clocked", "Parent", "Planned", "Birthday"].map(created)).toEqual([
      "2019-03-04",
      "2019-05-06",
      "2018-02-03",
      "2018-02-03",
      "2026-04-15",
    ]);
    expect(inEmacs(box.path("notes/20190204123000-compost.org"), '(org-entry-get 1 "CREATED")')).toBe(
      "[2019-02-04 Mon 12:30]",
    );
  });

  test("lists only the rules and paths that are asked for", async () => {
    const text = org("* TODO Mend [[id:gone]]");
    const { run } = await adopted({ "a [1].org": text, "work/b.org": text, "work/old/c.org": text });
    const found = async (path: string[]) =>
      (await run("audit", { rule: ["broken-link"], path })).findings.map(({ file }) => file).sort();
    expect(await found(["work/"])).toEqual(["work/b.org", "work/old/c.org"]);
    expect(await found(["work/*.org", "./a [1].org"])).toEqual(["a [1].org", "work/b.org"]);
    expect(await found(["!work"])).toEqual(["a [1].org"]);
  });
});

describe("a job's own switch", () => {
  const GTD = org("#+TODO: TODO NEXT | DONE", "* Shed", ORDERED, "** NEXT Level", "** TODO Lay");

  test.each([
    ["MEMEX_AUTO_PROMOTE", "** TODO Lay", 1],
    ["MEMEX_AUTO_LOG", "** NEXT Lay", 0],
  ])("%s stops that part of upkeep alone", async (key, step, logged) => {
    const { box, run } = await adopted({ "gtd.org": GTD }, { [key]: "off" });
    edit(box, "gtd.org", "NEXT Level", "DONE Level");
    expect(await runUpkeep(box.memex)).toMatchObject({ logged, resting: [] });
    expect(headlines(box.read("gtd.org")).at(-1)).toBe(step);
    await run("promote", {});
    expect(headlines(box.read("gtd.org")).at(-1)).toBe("** NEXT Lay");
  });

  test("stops filing or distilling, and MEMEX_AUTO stops both", async () => {
    const box = await testSandbox();
    const may = async (env: Record<string, string>) => {
      const memex = await box.open({}, env);
      return [mayAutomate(memex, "file"), mayAutomate(memex, "distill")];
    };
    expect(await may({ MEMEX_AUTO_FILE: "off" })).toEqual([false, true]);
    expect(await may({ MEMEX_AUTO_DISTILL: "off" })).toEqual([true, false]);
    expect(await may({ MEMEX_AUTO: "off", MEMEX_AUTO_FILE: "on" })).toEqual([false, false]);
  });

  test("MEMEX_AUTO_COMMIT leaves commits to `memex sync`", async () => {
    const box = await testSandbox();
    box.memex = await box.open({}, { MEMEX_AUTO_COMMIT: "off" });
    const head = box.git("rev-parse", "HEAD");
    await box.run("note", { text: "Basil dislikes cold water" });
    expect(box.git("rev-parse", "HEAD")).toBe(head);
    await box.run("sync", {});
    expect(box.git("status", "--porcelain")).toBe("");
  });
});

test.each(["The garden", "Notes from March", "Step 1: setup"])("the exact title %s is the first hit", async (title) => {
  const rivals = Array.from({ length: 30 }, (_, at) =>
    org(`* ${title} again, ${title} ${at}`, `${title}. ${title}.`),
  ).join("");
  const wanted = org(`* TODO ${title} [1/2] :x:`, "Other words fill this one. ".repeat(80));
  const { run } = await adopted({ "a.org": wanted, "daily/2026-03-05.org": rivals });
  expect((await run("search", { query: title.toLowerCase() })).hits[0]).toMatchObject({ file: "a.org", line: 1 });
});

test("the manual's org-agenda-files has the subfolders, but neither the archive nor a dot-folder", async () => {
  const { box } = await adopted({ "work/deep/a.org": "", "archive/2026-01.org": "", ".stversions/b.org": "" });
  const [form = ""] =
    /\(directory-files-recursively[^]*?dir\)\)\)\)/.exec(readFileSync(packageFile("docs/daily-use.md"), "utf8")) ?? [];
  const names = emacs(["-Q", "--eval", `(princ (sort (mapcar #'file-name-nondirectory ${form}) #'string<))`], box.env);
  expect(names).toBe("(a.org gtd.org inbox.org notes.org)");
});
