import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { property } from "../../../core/formats/org/document.ts";
import { readFacts } from "../../../core/notes/facts.ts";
import { tryLock } from "../../../core/vault/lock.ts";
import { emacsOutlines } from "../../support/emacs.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";
import { ARCHIVE, edit, lockInEmacs, memexWith, NOTES, SECTIONS, titles } from "./setting.ts";

describe("with no model", () => {
  test("a note is filed verbatim beside similar facts, archived, and quoted in a receipt", async () => {
    const sandbox = await memexWith();
    const { filed } = await sandbox.run("note", { text: "so toast the rice first" });
    const id = filed[0]?.id;
    expect(filed).toMatchObject([
      { file: NOTES, section: "Cooking", text: "so toast the rice first", duplicate: false },
    ]);
    expect(sandbox.read(NOTES)).toBe(
      SECTIONS.replace("rinsing.\n", `$&- so toast the rice first [[id:${id}][source]]\n`),
    );
    expect(titles(sandbox, ARCHIVE)).toEqual(["so toast the rice first"]);
    expect(titles(sandbox, "inbox.org")).toEqual([]);
    const [newest] = sandbox.memex.actionLog.newestFirst();
    expect(sandbox.notices).toEqual([
      {
        kind: "filed",
        level: "info",
        title: "Filed under Cooking",
        body: "so toast the rice first",
        action: newest?.row.id,
      },
    ]);
  });

  test.each([
    ["wax it monthly #bike", "Bike"],
    ["the bishop pair matters #chess", "Chess"],
    ["the lighthouse is white", "Unsorted"],
  ])("%s goes under %s", async (text, section) => {
    const sandbox = await memexWith();
    expect((await sandbox.run("note", { text })).filed).toMatchObject([{ section }]);
  });

  test("a fact that is there is not added again, but one with another number or order is", async () => {
    const sandbox = await memexWith({ files: { [NOTES]: "* People\n- Ana owes Ben 20 EUR.\n" } });
    const repeats = async (text: string) => (await sandbox.run("note", { text })).filed[0]?.duplicate;
    expect(await repeats("so ana owes Ben 20 EUR")).toBe(true);
    expect(await repeats("20 EUR is what Ana owes Ben")).toBe(true);
    expect(await repeats("Ana owes Ben 2.0 EUR")).toBe(false);
    expect(await repeats("Ben owes Ana 20 EUR")).toBe(false);
    expect(titles(sandbox, ARCHIVE)).toHaveLength(4);
  });

  test("tasks, appointments, journal entries, private and structured notes each move whole", async () => {
    const sandbox = await memexWith();
    await sandbox.run("capture", { text: "order tiles +Bathroom", task: true });
    await sandbox.run("capture", { text: "dentist <2026-04-20 Mon 09:00>" });
    await sandbox.run("capture", { text: "a slow day #mood", journal: true });
    await sandbox.run("capture", { text: "my pin hint is the old street @Personal" });
    await sandbox.run("capture", { text: "rice shopping\n- [ ] basmati\n- [X] arborio" });
    const { filed } = await sandbox.run("compile", {});
    expect(filed.map(({ file, section }) => [file, section])).toEqual([
      ["gtd.org", "Bathroom"],
      ["gtd.org", "Tasks"],
      ["daily/2026-04-13.org", null],
      [NOTES, "Personal"],
      [NOTES, "Cooking"],
    ]);
    expect(sandbox.read("daily/2026-04-13.org")).toContain("* a slow day :mood:\n");
    expect(sandbox.read(NOTES)).toContain("* Personal :@personal:\n");
    expect(sandbox.read(NOTES)).toContain("** my pin hint is the old street :@personal:\n");
    expect(sandbox.read(NOTES)).toContain(":END:\n\n- [ ] basmati\n- [X] arborio\n\n* Bike");
    expect(sandbox.has(ARCHIVE)).toBe(false);
  });

  test("a journal entry goes to the end of the log for its own date, whose bytes stay", async () => {
    const log = "* Morning\r\nno final newline";
    const inbox = "* Late thought :journal:\n:PROPERTIES:\n:CREATED: [2026-04-02 Thu 23:50]\n:END:\n";
    const sandbox = await memexWith({ files: { "inbox.org": inbox, "daily/2026-04-02.org": log } });
    await sandbox.run("compile", {});
    expect(sandbox.read("daily/2026-04-02.org").startsWith(`${log}\r\n\r\n* Late thought\r\n`)).toBe(true);
  });

  test("text stays text, as Emacs reads it", async () => {
    const sandbox = await memexWith({ files: { [NOTES]: `#+TODO: IDEA | DONE\n${SECTIONS}` } });
    await sandbox.run("note", {
      text: "[ ] rice trick\n* not a headline\n#+TODO: X\n:END:\n[[elisp:(kill-emacs)][go]]",
    });
    await sandbox.run("note", { text: "IDEA rice table\n| a | b |" });
    const [outline] = emacsOutlines([sandbox.path(NOTES)]);
    expect(outline?.keywords).toEqual(["IDEA", "DONE"]);
    expect(outline?.headlines.map(({ level, todo }) => [level, todo])).toEqual([
      [1, null],
      [2, null],
      [1, null],
    ]);
    expect(sandbox.read(NOTES)).not.toMatch(/elisp:|- \[ \]/);
    expect(readFacts(sandbox.memex.vault.org(NOTES).doc)[1]?.text).toContain("[ ] rice trick\n  * not a headline");
  });

  test("a dry run reports the same and writes nothing", async () => {
    const sandbox = await memexWith({ files: { "inbox.org": "* rice one\n* rice one\n" } });
    const { filed } = await runCommand(await sandbox.open({ dryRun: true }), "compile", {});
    expect(filed.map(({ duplicate }) => duplicate)).toEqual([false, true]);
    expect([sandbox.read("inbox.org"), sandbox.read(NOTES)]).toEqual(["* rice one\n* rice one\n", SECTIONS]);
  });

  test("the command line files and commits a note, and keeps a private one out of the commit message", async () => {
    const sandbox = await testSandbox({ files: { [NOTES]: SECTIONS } });
    expect((await sandbox.cli(["note", "steam", "the", "rice"])).stdout).toBe(
      "Filed under Cooking:\n  steam the rice\n",
    );
    await sandbox.cli(["note", "--task", "see Quillon +Divorce @personal"]);
    const subjects = sandbox.git("log", "--format=%B");
    expect(subjects).toContain("note: file under Cooking");
    expect(subjects).not.toMatch(/Quillon|Divorce/);
  });
});

describe("review", () => {
  test.each(["???", "asdfgh", "hmm that thing"])("%s is held as the user's task", async (text) => {
    const sandbox = await memexWith();
    const { held } = await sandbox.run("note", { text });
    const [entry] = sandbox.memex.vault.org("inbox.org").doc.headlines;
    expect(entry).toMatchObject({ todo: "TODO", tags: ["review"], title: text });
    expect([property(entry!, "ASSIGNED"), property(entry!, "REVIEW")]).toEqual(["Tester", held[0]?.reason]);
    expect(await sandbox.run("compile", {})).toMatchObject({ filed: [], held: [], waiting: [] });
  });

  test.each(["strengths", "flask", "čtvrthrst", "property", "锅炉", "PIN 4471"])("%s is usable", async (text) => {
    expect((await (await memexWith()).run("note", { text })).filed).toHaveLength(1);
  });

  test("removing the tag drops the TODO and files the reworded note", async () => {
    const sandbox = await memexWith();
    await sandbox.run("note", { text: "???" });
    edit(sandbox, "inbox.org", "??? :review:", "rice freezes well");
    expect((await sandbox.run("compile", {})).filed).toMatchObject([{ section: "Cooking", text: "rice freezes well" }]);
    expect(sandbox.read(ARCHIVE)).not.toMatch(/TODO|REVIEW|ASSIGNED|LOGBOOK/);
  });
});

describe("what is typed into the inbox", () => {
  test("entries and loose text get their metadata and are filed, and the file's own lines stay", async () => {
    const [head, foot] = [
      "#+TITLE: In\r\n#+TODO: TODO | DONE\r\n",
      "#+STARTUP: overview\r\n# Local Variables:\r\n# End:\r\n",
    ];
    const inbox = `${head}loose rice thought\r\n\r\nTODO loose errand\r\n* TODO Phone task\r\n* Clash :conflict:\r\n:PROPERTIES:\r\n:CONFLICT: t\r\n:END:\r\n* chain oil is wax\r\n${foot}`;
    const sandbox = await memexWith({ files: { "inbox.org": inbox } });
    const { filed } = await sandbox.run("compile", {});
    expect(filed.map(({ text, section }) => [text, section])).toEqual([
      ["loose rice thought", "Cooking"],
      ["loose errand", "Tasks"],
      ["Phone task", "Tasks"],
      ["chain oil is wax", "Bike"],
    ]);
    expect(sandbox.read("inbox.org")).toBe(
      `${head}* Clash :conflict:\r\n:PROPERTIES:\r\n:CONFLICT: t\r\n:END:\r\n${foot}`,
    );
    expect(sandbox.read("gtd.org")).toMatch(
      /Phone task\n:PROPERTIES:\n:ID: .+\n:CREATED: .+\n:AUTHOR: +Tester\n:END:\n:LOGBOOK:/,
    );
  });

  test("a typed project and a typed recipe leave the audit nothing to find", async () => {
    const inbox = "* Move house\n** TODO Pack\n* Rice pudding\n** DONE Try it\n** Method";
    const sandbox = await memexWith({ files: { "inbox.org": inbox, [NOTES]: "#+TITLE: Notes\n" } });
    expect((await sandbox.run("compile", {})).filed.map(({ file }) => file)).toEqual(["gtd.org", NOTES]);
    expect((await sandbox.run("audit", {})).findings).toEqual([]);
  });

  test("a private tag in loose text keeps every entry of the file private", async () => {
    const sandbox = await memexWith({ files: { "inbox.org": "all of this is @personal\n* rice secret\n" } });
    expect((await sandbox.run("compile", {})).filed.map(({ section }) => section)).toEqual(["Personal", "Personal"]);
  });

  test("a phone that saves its old inbox again repeats nothing", async () => {
    const inbox = "* TODO Buy oil\n* rice keeps a day\n* Evening :journal:\n* secret :@personal:\n";
    const sandbox = await memexWith({ files: { "inbox.org": inbox } });
    await sandbox.run("compile", {});
    const files = ["gtd.org", NOTES, ARCHIVE, "daily/2026-04-13.org"];
    const before = files.map((file) => sandbox.read(file));
    sandbox.write("inbox.org", inbox);
    expect((await sandbox.run("compile", {})).filed.map(({ duplicate }) => duplicate)).toEqual([
      true,
      true,
      true,
      true,
    ]);
    expect(files.map((file) => sandbox.read(file))).toEqual(before);
  });

  test("a task that was finished can be typed again", async () => {
    const sandbox = await memexWith({
      files: { "gtd.org": "* Tasks\n** DONE Buy oil\n", "inbox.org": "* TODO Buy oil\n" },
    });
    expect((await sandbox.run("compile", {})).filed).toMatchObject([{ duplicate: false }]);
  });

  test("the heartbeat files captures, and typed entries only after a quiet spell", async () => {
    const sandbox = await memexWith({ files: { "inbox.org": "* typed rice\n" } });
    await sandbox.run("capture", { text: "captured rice" });
    const patient = await testAgent(sandbox, { timing: { heartbeat: 20, quiet: 3_600_000 } });
    await eventually(() => expect(titles(sandbox, "inbox.org")).toEqual(["typed rice"]));
    await patient.stop();
    expect(titles(sandbox, ARCHIVE)).toEqual(["captured rice"]);
    await testAgent(sandbox, { timing: { heartbeat: 20, quiet: 50 } });
    await eventually(() => expect(titles(sandbox, ARCHIVE)).toEqual(["captured rice", "typed rice"]));
  });
});

describe("interruptions", () => {
  test.each([
    ["a note, before the archive", { text: "rice keeps a day" }, ["inbox.org", ARCHIVE]],
    ["a note, before the inbox", { text: "rice keeps a day" }, ["inbox.org"]],
    ["a task", { text: "buy oil", task: true }, ["inbox.org"]],
    ["a note that became a task", { text: "remind me to buy oil" }, ["inbox.org"]],
    ["a journal entry", { text: "slow day", journal: true }, ["inbox.org"]],
    ["a private note", { text: "secret @personal" }, ["inbox.org"]],
  ])("a crash while filing %s leaves a copy that the next run recognises", async (_, input, unwritten) => {
    const sandbox = await memexWith({ files: { [ARCHIVE]: "#+TITLE: Archive\n" } });
    await sandbox.run("capture", input);
    const all = async () => (await sandbox.memex.vault.list()).files.map(({ file }) => [file, sandbox.read(file)]);
    const old = unwritten.map((file) => [file, sandbox.read(file)] as const);
    await sandbox.run("compile", {});
    const finished = await all();
    for (const [file, text] of old) sandbox.write(file, text);
    expect((await sandbox.run("compile", {})).filed).toMatchObject([{ duplicate: true }]);
    expect(await all()).toEqual(finished);
  });

  test("a filed entry that comes back edited is filed again under an ID of its own", async () => {
    const sandbox = await memexWith();
    await sandbox.run("capture", { text: "rice keeps a day" });
    const stale = sandbox.read("inbox.org");
    await sandbox.run("compile", {});
    sandbox.write("inbox.org", stale.replace("a day", "two days"));
    expect((await sandbox.run("compile", {})).filed).toMatchObject([{ duplicate: false }]);
    const { headlines } = sandbox.memex.vault.org(ARCHIVE).doc;
    expect(new Set(headlines.map((headline) => property(headline, "ID"))).size).toBe(2);
  });

  test("a note waits while Emacs has the document, and other entries go on", async () => {
    const sandbox = await memexWith({ files: { "inbox.org": "* rice keeps\n* TODO buy oil\n" } });
    const mark = lockInEmacs(sandbox, NOTES);
    expect(await sandbox.run("compile", {})).toMatchObject({
      filed: [{ text: "buy oil" }],
      waiting: [{ reason: expect.stringContaining("unsaved changes in Emacs") }],
    });
    rmSync(mark);
    expect((await sandbox.run("compile", {})).filed).toMatchObject([{ text: "rice keeps" }]);
  });

  test("a note for a missing folder is an error, and is filed once the folder is there", async () => {
    const sandbox = await testSandbox({ init: false, env: { MEMEX_SYNC: "off" } });
    await expect(sandbox.run("note", { text: "rice keeps" })).rejects.toMatchObject({ code: "no-folder" });
    await sandbox.run("init", {});
    expect((await sandbox.run("compile", {})).filed).toMatchObject([{ text: "rice keeps" }]);
  });

  test("a second compile says so and leaves, and a note waits its turn", async () => {
    const sandbox = await memexWith();
    const release = tryLock(sandbox.memex.vault.state, "compile");
    await expect(sandbox.run("compile", {})).rejects.toMatchObject({ code: "busy" });
    const noting = sandbox.run("note", { text: "rice keeps" });
    await eventually(() => expect(titles(sandbox, "inbox.org")).toEqual(["rice keeps"]));
    release?.();
    expect((await noting).filed).toMatchObject([{ text: "rice keeps" }]);
  });

  test("notes and a compile at once each report their own filing", async () => {
    const sandbox = await memexWith({ files: { "inbox.org": "* rice 1\n* rice 2\n* rice 3\n" } });
    const all = sandbox.run("compile", {});
    const texts = ["rice 4", "rice 5", "rice 6"];
    const results = await Promise.all(texts.map((text) => sandbox.run("note", { text })));
    await all;
    expect(results.map(({ filed }) => filed.map(({ text }) => text).join())).toEqual(texts);
    expect(titles(sandbox, ARCHIVE)).toHaveLength(6);
  });
});
