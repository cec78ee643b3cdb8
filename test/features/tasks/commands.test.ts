import { describe, expect, test } from "vitest";
import type { GenerateRequest } from "../../../core/base/model-types.ts";
import { findProject, placeTask } from "../../../core/notes/tasks/place.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { edit, headlines, logbook, logLine, NOW, ORDERED, org, propertyOf, taskSandbox } from "./fixtures.ts";

describe("state", () => {
  test("finishing a task promotes the next as an action of its own", async () => {
    const sandbox = await taskSandbox({ "gtd.org": org("* P", ORDERED, "** NEXT a", "** TODO b") });
    const { code, json } = await sandbox.cli(["state", "gtd.org:5", "DONE", "--json"]);
    expect(code).toBe(0);
    expect(json).toMatchObject({ label: 'gtd: mark "a" DONE', files: ["gtd.org"], promoted: [{ title: "b" }] });
    expect(json.promoted[0].action).not.toBe(json.id);
  });

  test("undoing the finish takes its promotion back too, unless that task has moved on", async () => {
    const before = org("* P [0/3]", ORDERED, "** NEXT a", "** TODO b", "** TODO c");
    const sandbox = await taskSandbox({ "gtd.org": before });
    const finish = () => sandbox.run("state", { target: "gtd.org:5", keyword: "DONE" });
    await sandbox.run("undo", { id: (await finish()).id! });
    await sandbox.run("promote", {});
    expect(sandbox.read("gtd.org")).toBe(before);
    const { id, promoted } = await finish();
    await sandbox.run("state", { target: promoted[0]!.target, keyword: "WAITING" });
    await sandbox.run("undo", { id: id! });
    expect(headlines(sandbox.read("gtd.org")).slice(1)).toEqual(["** NEXT a", "** WAITING b", "** TODO c"]);
  });

  test("with automation off, promotion waits to be asked for", async () => {
    const files = { "gtd.org": org("* P :sequential:", "** NEXT a", "** TODO b") };
    const sandbox = await taskSandbox(files, { env: { MEMEX_AUTO: "off" } });
    expect((await sandbox.run("state", { target: "gtd.org:2", keyword: "DONE" })).promoted).toEqual([]);
    expect((await sandbox.run("promote", {})).promoted).toMatchObject([{ title: "b" }]);
  });

  test("finishing a NEXT offers to make its project sequential, but not Tasks", async () => {
    const sandbox = await taskSandbox({
      "gtd.org": org("* Tasks", "** NEXT a", "** TODO b", "* P", "** NEXT c", "** TODO d"),
    });
    expect((await sandbox.run("state", { target: "gtd.org:5", keyword: "DONE" })).unmarked).toMatchObject([
      { title: "P" },
    ]);
    expect((await sandbox.run("state", { target: "gtd.org:2", keyword: "DONE" })).unmarked).toEqual([]);
  });

  test("a change from elsewhere that is still unlogged is logged below the new line", async () => {
    const sandbox = await taskSandbox({ "gtd.org": org("* TODO a") });
    await sandbox.run("promote", {});
    edit(sandbox, "gtd.org", "TODO", "WAITING");
    await sandbox.run("state", { target: "gtd.org:1", keyword: "NEXT" });
    expect(sandbox.read("gtd.org")).toBe(
      org("* NEXT a", logbook(logLine("NEXT", "WAITING"), logLine("WAITING", "TODO"))),
    );
  });

  test("a last line with no ending gains none, and a name is found however its accents are stored", async () => {
    const sandbox = await taskSandbox({ "u\u0301koly.org": `* DONE a\r\nCLOSED: ${NOW}` });
    await sandbox.run("state", { target: "úkoly.org:1", keyword: "TODO" });
    expect(sandbox.read("u\u0301koly.org")).toBe(
      `* TODO a\n${logbook(logLine("TODO", "DONE"))}`.replaceAll("\n", "\r\n"),
    );
  });

  test.each([
    ["gtd.org:2", "NEXT", "keyword"],
    ["gtd.org:3", "DONE", "not-found"],
    ["gtd.org:2", "DONE", "repeater"],
    ["missing.org:1", "DONE", "not-found"],
    ["no-such-id", "DONE", "not-found"],
    ["../outside.org:1", "DONE", "bad-path"],
    ["archive/2026-04.org:1", "DONE", "record"],
    ["latin.org:1", "DONE", "encoding"],
  ])("%s %s is refused as %s", async (target, keyword, code) => {
    const text = org("#+TODO: TODO | DONE", "* TODO a", "SCHEDULED: <2026-04-13 Mon +1h>");
    const latin = Buffer.from("* TODO café\n", "latin1");
    const sandbox = await taskSandbox({ "gtd.org": text, "archive/2026-04.org": "* TODO b\n", "latin.org": latin });
    await expect(sandbox.run("state", { target, keyword })).rejects.toMatchObject({ code });
    expect(sandbox.read("gtd.org")).toBe(text);
  });

  test("a row whose line now holds another entry changes nothing", async () => {
    const sandbox = await taskSandbox({ "gtd.org": org("* NEXT a") });
    const { target, key } = (await sandbox.run("agenda", {})).items[0]!;
    sandbox.write("gtd.org", org("* NEXT new", "* NEXT a"));
    await expect(sandbox.run("state", { target, key, keyword: "DONE" })).rejects.toMatchObject({ code: "moved" });
  });
});

describe("filing a task", () => {
  async function file(sandbox: Sandbox, subtree: string, name: string | null) {
    const project = name === null ? null : { name, file: await findProject(sandbox.memex, name) };
    const placed = placeTask(sandbox.memex, subtree, project);
    await sandbox.memex.writer.apply(() => ({ kind: "gtd", label: "gtd: file", changes: placed.changes }));
    return placed;
  }

  test("it joins its project in any file, however the name is typed", async () => {
    const project = "* Nová kuchyně [1/1]\r\n** DONE Measure\r\n** TODO Plan\r\n* Other\r\n";
    const sandbox = await taskSandbox({
      "daily/a.org": project,
      "a.org": project.replace("*", "* DONE"),
      "home.org": project,
    });
    expect(await file(sandbox, org("* TODO Order", "** Tiles"), "nova_KUCHYNE")).toMatchObject({
      file: "home.org",
      section: "Nová kuchyně",
    });
    expect(sandbox.read("home.org")).toBe(
      project.replace("1/1", "1/3").replace("* Other", "** TODO Order\r\n*** Tiles\r\n* Other"),
    );
  });

  test("an unknown project is created sequential, starting with a NEXT, and loose tasks go under Tasks", async () => {
    const sandbox = await taskSandbox({});
    await file(sandbox, org("* TODO Dig", logbook(logLine("TODO", null))), "Garden");
    await file(sandbox, org("* TODO Sow"), "garden");
    await file(sandbox, org("* TODO Call"), null);
    const text = sandbox.read("gtd.org");
    expect(headlines(text)).toEqual(["* Tasks", "** TODO Call", "* Garden", "** NEXT Dig", "** TODO Sow"]);
    expect(propertyOf(text, "Garden", "ORDERED")).toBe("t");
    expect(text).toContain(logbook(logLine("NEXT", "TODO"), logLine("TODO", null)));
  });

  test("a project named in a private capture is private", async () => {
    const sandbox = await taskSandbox({ "gtd.org": org("* Projects") });
    expect((await file(sandbox, org("* TODO Call :@personal:"), "Surgery")).private).toBe(true);
    expect(headlines(sandbox.read("gtd.org"))).toEqual([
      "* Projects",
      "** Surgery :@personal:",
      "*** NEXT Call :@personal:",
    ]);
  });

  test("a keyword that the file lacks is refused", async () => {
    const sandbox = await taskSandbox({ "gtd.org": org("#+TODO: TODO | DONE", "* Tasks") });
    await expect(file(sandbox, org("* TODO a", "** WAITING b"), null)).rejects.toMatchObject({ code: "keyword" });
  });
});

describe("projects", () => {
  const TWO = org("* A [0/2]", "** TODO a", "Body", "** TODO b", "* B [0/1]", "** TODO c");

  test("a move within a file keeps the text and both cookies right", async () => {
    const sandbox = await taskSandbox({ "gtd.org": TWO });
    await sandbox.run("move", { target: "gtd.org:2", project: "B" });
    expect(sandbox.read("gtd.org")).toBe(org("* A [0/1]", "** TODO b", "* B [0/2]", "** TODO c", "** TODO a", "Body"));
    await sandbox.run("move", { target: "gtd.org:4", project: "gtd.org:1" });
    expect(headlines(sandbox.read("gtd.org"))).toEqual([
      "* A [0/2]",
      "** TODO b",
      "** TODO c",
      "* B [0/1]",
      "** TODO a",
    ]);
    await expect(sandbox.run("move", { target: "gtd.org:1", project: "gtd.org:2" })).rejects.toThrow("into itself");
  });

  test("a task that leaves a private file takes the tag along", async () => {
    const sandbox = await taskSandbox({ "gtd.org": TWO, "me.org": org("#+FILETAGS: :@personal:", "* TODO Secret") });
    const receipt = await sandbox.run("move", { target: "me.org:2", project: "B" });
    expect(receipt).toMatchObject({ label: "gtd: move a private entry", files: ["gtd.org", "me.org"] });
    expect(sandbox.read("gtd.org")).toContain("** TODO Secret :@personal:\n");
    expect(sandbox.read("me.org")).toBe(org("#+FILETAGS: :@personal:"));
  });

  test("a project can be made sequential and not sequential again", async () => {
    const sandbox = await taskSandbox({ "gtd.org": TWO.replace("[0/1]", ":sequential:") });
    await sandbox.run("project sequential", { project: "a" });
    await sandbox.run("project sequential", { project: "B", off: true });
    expect((await sandbox.run("project list", {})).projects).toMatchObject([
      { title: "A", sequential: true, open: 2 },
      { title: "B", sequential: false, tags: [] },
    ]);
    await expect(sandbox.run("project sequential", { project: "Z" })).rejects.toThrow("no open project");
  });
});

describe("a drafted next action", () => {
  const STUCK = org(
    "* Shed",
    "** DONE Buy timber",
    "** TODO Loan :@personal:",
    "** TODO Roof",
    "* Diary :@personal:",
    "** TODO x",
  );

  async function drafting(reply: string) {
    const requests: GenerateRequest[] = [];
    const chat = scriptedChat((request) => (requests.push(request), reply));
    return { requests, sandbox: await taskSandbox({ "gtd.org": STUCK }, { openModels: scriptedModels({ chat }) }) };
  }

  test("sees nothing private, and is written only when accepted", async () => {
    const { sandbox, requests } = await drafting('"Measure the roof."\nThen…');
    await expect(sandbox.run("project draft", { project: "Diary" })).rejects.toMatchObject({ code: "private" });
    const { text } = await sandbox.run("project draft", { project: "Shed" });
    expect(requests.map(({ turns }) => turns.at(-1)?.text)).toEqual([
      "Project: Shed\nFinished: Buy timber\nOpen: Roof\nNext action?",
    ]);
    expect(sandbox.read("gtd.org")).toBe(STUCK);
    await sandbox.run("project add", { project: "Shed", text, drafted: true });
    const after = sandbox.read("gtd.org");
    expect(headlines(after).slice(1, 4)).toEqual([
      "** DONE Buy timber",
      "** NEXT Measure the roof",
      "** TODO Loan :@personal:",
    ]);
    expect(["AUTHOR", "ASSIGNED"].map((key) => propertyOf(after, text, key))).toEqual(["Memex", "Tester"]);
  });

  test.each(["", "Buy some more timber", "Call 555-0100 about the roof", "Fit the new chain on the bike"])(
    "%j is no draft",
    async (reply) => {
      const { sandbox } = await drafting(reply);
      await expect(sandbox.run("project draft", { project: "Shed" })).rejects.toMatchObject({ code: "no-draft" });
    },
  );

  test("stays text", async () => {
    const { sandbox } = await drafting("");
    await sandbox.run("project add", { project: "Shed", text: "x\n* DONE y\n#+TODO: A | B" });
    expect(headlines(sandbox.read("gtd.org"))).toHaveLength(headlines(STUCK).length + 1);
  });
});
