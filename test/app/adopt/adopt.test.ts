import { existsSync, mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { findJournal } from "../../../core/app/adopt/journals.ts";
import { findInbox, findTaskFile } from "../../../core/app/adopt/places.ts";
import { runCommand } from "../../../core/app/command-table.ts";
import { hasConsent } from "../../../core/notes/consent.ts";
import type { SandboxOptions } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { logLine, org } from "../../features/tasks/fixtures.ts";

const NOTES = {
  "org/Refile.org": org("* Idea", "** Detail", "* TODO Call"),
  "org/todo.org": org(
    "* House :sequential:",
    "** DONE Plan",
    "** TODO Build",
    "* Car :sequential:",
    "** DONE Buy",
    "** STARTED Fix",
    "** TODO Drive",
    "* NEXT Wash",
    "* CANCELED Boat",
    `* PARKED Kite\n${logLine("PARKED", "TODO")}`,
    "* NASA pictures",
    "* NASA budget",
    `* DONE Lagging\n${logLine("WAITING", "TODO", "[2019-01-01 Tue 10:00]")}`,
  ),
  "journal/2025/2025-01-02.org": org("* Day :sequential:", "** DONE a", "** TODO b"),
  "journal/2025/20250103.md": "A day.\n",
};

async function existing(env: SandboxOptions["env"] = {}) {
  const sandbox = await testSandbox({ files: NOTES, init: false, env });
  sandbox.git("init", "-b", "main");
  sandbox.git("remote", "add", "origin", "https://me:secret@git.invalid/notes.git");
  sandbox.git("add", "-A");
  sandbox.git("commit", "-m", "Mine");
  return sandbox;
}

test("init proposes settings and shows what would happen, changing, committing and saving nothing", async () => {
  const sandbox = await existing();
  const { adopted, preview } = await sandbox.run("init", {});
  expect(preview?.settings.map(({ key, value }) => `${key}=${value}`)).toEqual([
    "MEMEX_DAILY=journal",
    "MEMEX_JOURNAL_NAME=%Y/%Y%m%d.md",
    "MEMEX_INBOX=org/Refile.org",
    "MEMEX_GTD=org/todo.org",
    "MEMEX_TODO_KEYWORDS=TODO NEXT STARTED PARKED | DONE CANCELED",
  ]);
  expect(preview).toMatchObject({
    compile: { entries: 2 },
    distill: { files: 2 },
    upkeep: { promotions: [{ title: "Build" }] },
    git: { root: sandbox.dir, remote: { name: "origin", url: "https://git.invalid/notes.git" } },
  });
  expect([adopted, hasConsent(sandbox.memex), existsSync(sandbox.memex.settings.configFile)]).toEqual([
    false,
    false,
    false,
  ]);
  expect(sandbox.git("status", "--porcelain", "-uall")).toBe("?? notes/notes.org\n");
  expect(sandbox.git("log", "--format=%s")).toBe("Mine\n");
  expect((await sandbox.cli(["init"])).stdout).toContain(
    "private text included, to origin (https://git.invalid/notes.git)",
  );
});

test("the app's preview and a dry run write nothing at all", async () => {
  const sandbox = await existing();
  expect((await sandbox.run("init preview", {})).settings).toHaveLength(5);
  await runCommand(await sandbox.open({ dryRun: true }), "init", { adopt: true });
  expect(sandbox.git("status", "--porcelain")).toBe("");
  expect([hasConsent(sandbox.memex), existsSync(sandbox.memex.settings.configFile)]).toEqual([false, false]);
});

test("agreeing saves what the user has not set, and upkeep then does just what was shown", async () => {
  const sandbox = await existing({ MEMEX_INBOX: "in.org" });
  expect((await sandbox.run("init", { adopt: true })).saved).toEqual([
    "MEMEX_DAILY",
    "MEMEX_JOURNAL_NAME",
    "MEMEX_GTD",
    "MEMEX_TODO_KEYWORDS",
  ]);
  const memex = await sandbox.open();
  expect(memex.settings.layout).toMatchObject({ inbox: "in.org", gtd: "org/todo.org", daily: "journal" });
  expect(await runCommand(memex, "promote", {})).toMatchObject({ promoted: [{ title: "Build" }], logged: 0 });
  expect(await runCommand(memex, "init", {})).toMatchObject({ adopted: true, created: [], preview: null });
  expect(sandbox.has("gtd.org")).toBe(false);
});

test("inside a larger repository, no remote gets anything", async () => {
  const sandbox = await existing();
  const { preview } = await runCommand(await sandbox.open({}, { MEMEX_DIR: sandbox.path("org") }), "init", {});
  expect(preview?.git).toMatchObject({ root: sandbox.dir, nested: true, remote: null });
  expect(sandbox.has("org/.git")).toBe(false);
});

test("a folder with only Memex's own capture needs no agreement, but one with any other file does", async () => {
  const fresh = await testSandbox({ init: false });
  mkdirSync(fresh.dir);
  await fresh.run("capture", { text: "Early" });
  expect((await fresh.run("init", {})).adopted).toBe(true);
  const documents = await testSandbox({ init: false, files: { "tax/return.pdf": "%PDF" } });
  expect((await documents.run("init", {})).adopted).toBe(false);
});

test("look-alikes are not taken for an inbox, a task file or a journal", () => {
  const roam = [1, 2, 3].map((n) => `roam/2021010${n}120000-idea.org`);
  expect(findJournal([...roam, "2025-01-01.org", "meetings/2025-01-01.org"], () => null)).toBeNull();
  expect(findJournal(["roam/daily/2025-01-01.org"], () => null)?.daily).toBe("roam/daily");
  expect(findInbox(["archive/inbox.org", "inbox.md", "inbox-zero.org"])).toBeNull();
  expect(findTaskFile(["work.org"], new Map([["work.org", 4]]))).toBeNull();
  expect(findTaskFile(["úkoly.org"], new Map([["úkoly.org", 40]]))).toBe("úkoly.org");
});
