import { symlinkSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { tasksBackground } from "../../../core/features/tasks/background.ts";
import { planUndoTask } from "../../../core/features/tasks/undo.ts";
import { runUpkeep } from "../../../core/features/tasks/upkeep.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testAgent } from "../../support/test-sandbox.ts";
import { edit, headlines, logbook, logLine, NOW, ORDERED, org, taskSandbox } from "./fixtures.ts";

const PROJECT = org("* Trip [0/3]", ORDERED, "** NEXT Book", "** TODO Pack", "** TODO Leave");
const PROMOTED = org(
  "* Trip [1/3]",
  ORDERED,
  "** DONE Book",
  `CLOSED: ${NOW}`,
  logbook(logLine("DONE", "NEXT")),
  "** NEXT Pack",
  logbook(logLine("NEXT", "TODO")),
  "** TODO Leave",
);
const EARLIER = "[2026-04-10 Fri 08:15]";

/** A memex whose tasks have been looked at once. */
async function known(text: string | Buffer, file = "gtd.org"): Promise<Sandbox> {
  const sandbox = await taskSandbox({ [file]: text });
  await sandbox.run("promote", {});
  return sandbox;
}

function watch(sandbox: Sandbox, quiet = 3_600_000) {
  return testAgent(sandbox, { features: [tasksBackground], timing: { debounce: 10, retry: 20, quiet } });
}

test("a task finished with no log line is logged with the promotion that it causes, once", async () => {
  const sandbox = await known(PROJECT);
  edit(sandbox, "gtd.org", "NEXT Book", "DONE Book");
  const { promoted } = await sandbox.run("promote", {});
  expect(promoted).toMatchObject([{ file: "gtd.org", line: 10, title: "Pack", project: "Trip" }]);
  expect(sandbox.read("gtd.org")).toBe(PROMOTED);
  expect(await sandbox.run("promote", {})).toMatchObject({ promoted: [], logged: 0 });
  expect(sandbox.read("gtd.org")).toBe(PROMOTED);
});

test.each<[string, (text: string) => string]>([
  ["a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["no final newline", (text) => text.trimEnd()],
  ["other scripts and decomposed accents", (text) => text.replace("Pack", "荷造り Ba\u0301lit 🧳")],
])("a file with %s gives the same result", async (_name, saved) => {
  const sandbox = await known(saved(PROJECT), "Cesty/Vy\u0301let.org");
  edit(sandbox, "Cesty/Vy\u0301let.org", "NEXT Book", "DONE Book");
  await sandbox.run("promote", {});
  expect(sandbox.read("Cesty/Vy\u0301let.org")).toBe(saved(PROMOTED));
});

test("Orgzly's CLOSED dates the log line, in any language, and new lines follow the indentation", async () => {
  const sandbox = await known(PROJECT);
  edit(sandbox, "gtd.org", "NEXT Book", "DONE Book\n   CLOSED: [2026-04-10 pá 08:15]");
  await sandbox.run("promote", {});
  const log = logbook(logLine("DONE", "NEXT", EARLIER)).replaceAll(/^/gm, "   ");
  expect(sandbox.read("gtd.org")).toContain(`   CLOSED: [2026-04-10 pá 08:15]\n${log}\n`);
});

test.each([
  ["a state line outside a drawer", logLine("DONE", "NEXT", EARLIER)],
  ["a closing note", `- CLOSING NOTE ${EARLIER} \\\\\n  went well`],
])("a change that Emacs recorded with %s gets no second line", async (_name, line) => {
  const sandbox = await known(PROJECT);
  edit(sandbox, "gtd.org", "NEXT Book", `DONE Book\n${line}`);
  expect(await sandbox.run("promote", {})).toMatchObject({ promoted: [{ title: "Pack" }], logged: 0 });
  expect(sandbox.read("gtd.org")).toContain(`** DONE Book\n${line}\n** NEXT Pack`);
});

test("a repeating task that Emacs finished and reopened gets no further line", async () => {
  const sandbox = await known(org("* NEXT Water", "SCHEDULED: <2026-04-10 Fri +1w>"));
  const after = org("* TODO Water", "SCHEDULED: <2026-04-17 Fri +1w>", logbook(logLine("DONE", "NEXT", EARLIER)));
  sandbox.write("gtd.org", after);
  await sandbox.run("promote", {});
  expect(sandbox.read("gtd.org")).toBe(after);
});

test("reopening a task elsewhere drops its CLOSED", async () => {
  const sandbox = await known(org("* DONE Call", `CLOSED: ${EARLIER} SCHEDULED: <2026-04-10 Fri>`));
  edit(sandbox, "gtd.org", "DONE", "TODO");
  await sandbox.run("promote", {});
  expect(sandbox.read("gtd.org")).toBe(
    org("* TODO Call", "SCHEDULED: <2026-04-10 Fri>", logbook(logLine("TODO", "DONE"))),
  );
});

test("a task never seen before is logged if its own log lags, unless many arrive together", async () => {
  const lagging = (n: number): string => org(`* WAITING Task ${n}`, logbook(logLine("TODO", null, EARLIER)));
  const imported = Array.from({ length: 30 }, (_, n) => lagging(n)).join("") + org("* DONE Never logged");
  const sandbox = await taskSandbox({ "gtd.org": lagging(99), "old.org": imported });
  expect(await sandbox.run("promote", {})).toMatchObject({ logged: 1 });
  expect(sandbox.read("gtd.org")).toContain(logLine("WAITING", "TODO"));
  sandbox.write("refiled.org", lagging(3));
  expect(await sandbox.run("promote", {})).toMatchObject({ logged: 0 });
  expect(sandbox.read("old.org")).toBe(imported);
});

test("tasks with the same title are not mistaken for each other when they are reordered", async () => {
  const sandbox = await known(org("* DONE Call", "* TODO Call"));
  sandbox.write("gtd.org", org("* TODO Call", "* DONE Call"));
  expect(await sandbox.run("promote", {})).toMatchObject({ logged: 0 });
});

test("a NEXT moved back by hand stays back until another task is finished", async () => {
  const sandbox = await known(org("* P", ORDERED, "** DONE a", "** NEXT b", "** TODO c", "** TODO d"));
  edit(sandbox, "gtd.org", "NEXT b", "TODO b");
  expect(await runUpkeep(sandbox.memex, { quietMs: Infinity })).toMatchObject({ promoted: [], resting: ["gtd.org"] });
  expect(await sandbox.run("promote", {})).toMatchObject({ promoted: [], logged: 1 });
  expect(await sandbox.run("promote", {})).toMatchObject({ promoted: [], logged: 0 });
  edit(sandbox, "gtd.org", "TODO d", "DONE d");
  const later = await sandbox.open({ clock: () => new Date(2026, 3, 14) });
  expect(await runCommand(later, "promote", {})).toMatchObject({ promoted: [{ title: "b" }] });
});

test("a save from a stale buffer is not taken for a move back", async () => {
  const sandbox = await known(PROJECT);
  for (let saves = 0; saves < 2; saves++) {
    sandbox.write("gtd.org", PROJECT.replace("NEXT Book", "DONE Book"));
    expect((await sandbox.run("promote", {})).promoted).toMatchObject([{ title: "Pack" }]);
  }
});

test("undoing a state change restores the file, and upkeep adds nothing", async () => {
  const sandbox = await known(PROJECT);
  await sandbox.run("state", { target: "gtd.org:5", keyword: "WAITING" });
  await sandbox.run("undo", {});
  await sandbox.run("promote", {});
  expect(sandbox.read("gtd.org")).toBe(PROJECT);
});

test("an undone log line is not written again", async () => {
  const sandbox = await known(org("* TODO Call", logbook(logLine("TODO", null, EARLIER))));
  edit(sandbox, "gtd.org", "TODO Call", "WAITING Call");
  expect(await sandbox.run("promote", {})).toMatchObject({ logged: 1 });
  await sandbox.run("undo", {});
  expect(await sandbox.run("promote", {})).toMatchObject({ logged: 0 });
});

test("an undone promotion is logged as a move back and is not redone", async () => {
  const sandbox = await known(PROJECT);
  edit(sandbox, "gtd.org", "NEXT Book", "DONE Book");
  await sandbox.run("promote", {});
  const action = [...sandbox.memex.actionLog.newestFirst()][0]!.row;
  await sandbox.run("undo", {});
  expect(await sandbox.run("promote", {})).toMatchObject({ promoted: [], logged: 0 });
  expect(sandbox.read("gtd.org")).toContain(
    org("** TODO Pack", logbook(logLine("TODO", "NEXT"), logLine("NEXT", "TODO"))),
  );
  expect(() => planUndoTask(sandbox.memex, action)).toThrow("no longer NEXT");
});

test("what cannot or must not be written is left untouched, and reported by name where it was due", async () => {
  const due = org("* P :sequential:", "** DONE a", "** TODO b");
  const files = {
    "daily/2026-04-12.org": Buffer.from(due),
    "archive/2026-03.org": Buffer.from(due),
    "gtd.org_archive": Buffer.from(due),
    "elsewhere.org": Buffer.from(due),
    "work/plain.org": Buffer.from(`#+TODO: TODO | DONE\n${due}`),
    "work/latin.org": Buffer.from(`${due}café\n`, "latin1"),
    "work/huge.org": Buffer.concat([Buffer.from(due), Buffer.alloc(51 << 20, "\n")]),
  };
  const sandbox = await taskSandbox(files, { env: { MEMEX_AGENDA: "work, daily/*, archive/*, gtd*" } });
  const { promoted, problems } = await sandbox.run("promote", {});
  expect(promoted).toEqual([]);
  expect(problems.map(({ file, code }) => `${file} ${code}`).sort()).toEqual([
    "work/huge.org unreadable",
    "work/latin.org encoding",
    "work/plain.org keyword",
  ]);
  expect([...sandbox.memex.actionLog.newestFirst()].map(({ row }) => row.kind)).toEqual(["init"]);
});

test("a dry run reports the same and writes nothing", async () => {
  const sandbox = await known(PROJECT);
  edit(sandbox, "gtd.org", "NEXT Book", "DONE Book");
  const dry = await runCommand(await sandbox.open({ dryRun: true }), "promote", {});
  expect(dry.promoted).toMatchObject([{ line: 10, title: "Pack" }]);
  await sandbox.run("promote", {});
  expect(sandbox.read("gtd.org")).toBe(PROMOTED);
});

test("a private title stays out of the commit message", async () => {
  const files = { "gtd.org": org("* P :sequential:@personal:", "** DONE a", "** TODO See the doctor") };
  const sandbox = await taskSandbox(files, { env: { MEMEX_SYNC: "commit" } });
  await sandbox.run("promote", {});
  expect(sandbox.git("log", "-1", "--format=%B").trim()).toBe("gtd: promote a private entry");
});

test("the agent promotes after a save, and at start for a task finished while it was closed", async () => {
  const sandbox = await known(PROJECT);
  edit(sandbox, "gtd.org", "NEXT Book", "DONE Book");
  await watch(sandbox);
  await eventually(() => expect(sandbox.read("gtd.org")).toBe(PROMOTED));
  edit(sandbox, "gtd.org", "NEXT Pack", "CANCELLED Pack");
  await eventually(() => expect(sandbox.notices.map(({ body }) => body)).toEqual(["Pack", "Leave"]));
  expect(headlines(sandbox.read("gtd.org"))).toEqual([
    "* Trip [2/3]",
    "** DONE Book",
    "** CANCELLED Pack",
    "** NEXT Leave",
  ]);
});

test("the agent waits while Emacs holds the file, says so once, and then promotes", async () => {
  const sandbox = await known(PROJECT);
  await watch(sandbox);
  symlinkSync(`me@${hostname()}.${process.pid}`, sandbox.path(".#gtd.org"));
  edit(sandbox, "gtd.org", "NEXT Book", "DONE Book");
  await eventually(() => expect(sandbox.notices).toMatchObject([{ body: expect.stringContaining("unsaved changes") }]));
  expect(sandbox.read("gtd.org")).toContain("TODO Pack");
  rmSync(sandbox.path(".#gtd.org"));
  await eventually(() => expect(sandbox.read("gtd.org")).toBe(PROMOTED));
});

test("the agent says why nothing follows in an unmarked project, and logs the change after a quiet spell", async () => {
  const sandbox = await known(org("* Trip", "** NEXT Book", "** TODO Pack"));
  await watch(sandbox, 300);
  edit(sandbox, "gtd.org", "NEXT Book", "DONE Book");
  await eventually(() => expect(sandbox.read("gtd.org")).toContain(logLine("DONE", "NEXT")));
  expect(sandbox.notices).toMatchObject([{ title: 'No task became NEXT in "Trip"' }]);
  expect(sandbox.notices[0]?.body).toContain("memex project sequential gtd.org:1");
  await sandbox.run("project sequential", { project: "gtd.org:1" });
  expect(sandbox.read("gtd.org")).toContain("NEXT Pack");
});

test("the agent starts on an existing folder only once the user agrees, and stamps no old task", async () => {
  const sandbox = await taskSandbox({ "gtd.org": org("* P :sequential:", "** DONE a", "** TODO b") }, { init: false });
  let writtenUnasked = false;
  const stop = sandbox.memex.events.on("action", ({ kind }) => (writtenUnasked ||= kind === "gtd"));
  await watch(sandbox, 0);
  await sandbox.run("init", {});
  stop();
  await sandbox.run("init", { adopt: true });
  const expected = org("* P :sequential:", "** DONE a", "** NEXT b", logbook(logLine("NEXT", "TODO")));
  await eventually(() => expect(sandbox.read("gtd.org")).toBe(expected));
  expect(writtenUnasked).toBe(false);
});
