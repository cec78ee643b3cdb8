import { cpSync, rmSync, utimesSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob, type Progress } from "../../../core/base/job.ts";
import { DEFAULT_KEYWORDS } from "../../../core/formats/org/keywords.ts";
import { Problem } from "../../../core/base/problem.ts";
import { distillBackground } from "../../../core/features/distill/background.ts";
import { formatNote } from "../../../core/features/distill/note-format.ts";
import { readLog } from "../../../core/notes/logs.ts";
import { tryLock } from "../../../core/vault/lock.ts";
import { emacsOutlines } from "../../support/emacs.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";
import { BREAD, BREAD_AGAIN, KNOTS, ledgerLines, noteFiles, distillSandbox } from "./scripted-distiller.ts";

const LOG = "daily/2026-04-13.org";
const LATER = "daily/2026-04-20.org";
const NOTE = "notes/cold_dough_always_rises.org";
const DAY = `* Baking\nMade two loaves. ${BREAD} Then bed.\n* Errands\nBought milk.\n`;

describe("a note", () => {
  it("has a drawer, a title, a statement, the quote and its source, and is committed", async () => {
    let ids = 0;
    const log = `* Baking\n:PROPERTIES:\n:ID: entry\n:END:\nMade two loaves. ${BREAD}\n`;
    const write = () => ({
      statement: "Dough kept in a cold place proves and rises slowly, with a better taste.",
      title: "Cold Dough Tastes Better.",
    });
    const options = { clock: () => new Date(2026, 3, 14, 2), newId: () => `id${++ids}` };
    const sandbox = await distillSandbox({ [LOG]: log }, { write }, options);
    // The run takes one.
    const next = `id${ids + 2}`;
    const { notes } = await sandbox.distill();
    const file = "notes/cold_dough_tastes_better.org";
    expect(notes).toMatchObject([{ file, action: "created", by: "scripted", source: { file: LOG, line: 1 } }]);
    expect(sandbox.read(file)).toBe(`:PROPERTIES:
:ID:       ${next}
:CREATED:  [2026-04-14 Tue 02:00]
:AUTHOR:   Memex
:SOURCE_ID: entry
:END:
#+TITLE: Cold dough tastes better

Dough kept in a cold place proves and rises slowly, with a better taste.

#+begin_quote
${BREAD}
#+end_quote

Source: [[id:entry][2026-04-13 · Baking]]
`);
    expect(sandbox.read(LOG)).toBe(log);
    expect(sandbox.git("log", "-1", "--format=%s")).toBe("distill: Cold dough tastes better\n");
    expect(sandbox.notices).toEqual([
      { kind: "distilled", level: "info", title: "New note", body: "Cold dough tastes better", action: notes[0]!.id },
    ]);
  });

  it("comes from Markdown, from plain text and from the text above the first headline", async () => {
    const sandbox = await distillSandbox({
      "daily/2026-04-11.md": `---\ntitle: always a title\n---\n# Lunch\nSoup.\n\n## Boat\n\`\`\`\n# always code\n\`\`\`\n${KNOTS}\n`,
      "daily/2026/04/12.txt": `Rain.\r\n${BREAD}\r\n`,
      [LOG]: "#+TITLE: Monday\n\nSharp pencils always break sooner.\n",
    });
    const { notes } = await sandbox.distill();
    expect(notes.map(({ file }) => /Source: (.*)/.exec(sandbox.read(file))![1]).sort()).toEqual([
      "[[file:../daily/2026-04-11.md::7][2026-04-11 · Boat]]",
      "[[file:../daily/2026-04-13.org][2026-04-13]]",
      "[[file:../daily/2026/04/12.txt][2026-04-12]]",
    ]);
  });

  it("is found at the far end of an entry that is longer than the model's context", async () => {
    const filler = Array.from({ length: 500 }, (_, n) => `Step ${n} of the walk was muddy.`).join(" ");
    const sandbox = await distillSandbox({ [LOG]: `* Walk\n${KNOTS} ${filler} ${"mud ".repeat(900)}. ${BREAD}\n` });
    expect((await sandbox.distill()).notes).toHaveLength(2);
    for (let n = 0; n < 500; n++) expect(sandbox.heard.join("\n")).toContain(`Step ${n} of`);
    expect(Math.max(...sandbox.heard.map((text) => text.length))).toBeLessThan(5000);
  });

  it.each([
    ["a number", "Cold dough rises for 12 hours.", "Rise for 12 hours"],
    ["a name", "Cold dough tastes better, says Hamelman.", "Cold Dough By Hamelman"],
    ["another language", "Kalter Teig geht langsam auf und ist dann auch besser.", "Kalter teig"],
    ["a link", "Cold [[dough]] tastes better.", "Cold [[dough]]"],
    ["a private tag", "Cold dough tastes better @personal", "Dough @personal"],
  ])("keeps the user's own words when the model brings in %s", async (_, statement, title) => {
    const sandbox = await distillSandbox({ [LOG]: DAY }, { write: () => ({ statement, title }) });
    const [note] = (await sandbox.distill()).notes;
    expect(sandbox.read(note!.file)).toContain(`#+TITLE: ${BREAD.slice(0, -1)}\n\nSource: `);
  });

  it("keeps the user's own words when the model does not find its statement in them", async () => {
    const write = () => ({
      statement: "Cold dough rises slowly and keeps fresh for many weeks, as yeast is sluggish.",
      title: "Cold dough keeps",
    });
    const log = `* Baking\nok so cold dough always rises slowly, because the yeast is sluggish\n`;
    const sandbox = await distillSandbox({ [LOG]: log }, { write, supports: () => false });
    const text = sandbox.read((await sandbox.distill()).notes[0]!.file);
    expect(text).toContain("#+TITLE: Cold dough always rises slowly\n\n#+begin_quote\nok so cold");
  });

  it.each([
    [
      "the statement is the quote",
      BREAD,
      "Cold dough tastes better",
      `Cold dough tastes better\n\n#+begin_quote\n${BREAD}\n#+end_quote`,
    ],
    [
      "the title is the statement",
      "Cold dough rises.",
      "Cold dough rises",
      `Cold dough rises\n\n#+begin_quote\n${BREAD}\n#+end_quote`,
    ],
    [
      "the statement repeats the quote",
      "Cold dough tastes better, and slowly rises.",
      "Cold dough rises",
      `Cold dough rises\n\n#+begin_quote\n${BREAD}\n#+end_quote`,
    ],
    ["all three are the same", BREAD, BREAD, BREAD.slice(0, -1)],
  ])("says nothing twice when %s, and is still known by its words", async (_, statement, title, body) => {
    const sandbox = await distillSandbox({ [LOG]: DAY }, { write: () => ({ statement, title }) });
    const [note] = (await sandbox.distill()).notes;
    expect(sandbox.read(note!.file)).toContain(`#+TITLE: ${body}\n\nSource: `);
    rmSync(sandbox.path("archive/distilled.org"));
    expect((await sandbox.distill()).notes).toEqual([]);
    sandbox.write(LOG, DAY.replace("* Baking", "* Renamed :@personal:"));
    await sandbox.run("withdraw", { apply: true });
    expect(noteFiles(sandbox)).toEqual([]);
  });

  it('takes in the sentence before when its own says only "it", and is judged without links and stamps', async () => {
    const log =
      "[2026-04-13 Mon 09:00] See [the dough](https://example.org/a). It always rises **slowly** in the cold.\n";
    const write = () => ({ statement: "The dough rises slowly in the cold.", title: "Dough rises slowly" });
    const sandbox = await distillSandbox({ "daily/2026-04-13.md": log }, { write });
    const text = sandbox.read((await sandbox.distill()).notes[0]!.file);
    expect(text).toContain(`\n\n#+begin_quote\n${log}#+end_quote`);
    expect(sandbox.heard.join()).not.toMatch(/example\.org|09:00/);
  });

  it("keeps Org syntax from the log and from the model as text", async () => {
    const log =
      "Tea always cools far sooner\n* DONE in a wide cup\n#+end_quote\n#+TODO: A | B\nsee [[elisp:(beep)][this]]";
    const write = () => ({ statement: "* tea cools\n* in a wide cup", title: "../../tea cools\n* cup" });
    const sandbox = await distillSandbox({ "daily/tea.txt": `${log.replaceAll("\n", " ")}\n` }, { write });
    const [note] = (await sandbox.distill()).notes;
    expect(note!.file).toBe("notes/tea_cools_cup.org");
    const [entry] = readLog(sandbox.memex, "daily/tea.txt");
    const whole = "notes/whole.org";
    sandbox.write(whole, formatNote(sandbox.memex, whole, { ...write(), entry: entry!, quotes: [log], related: [] }));
    for (const file of [note!.file, whole]) {
      expect(emacsOutlines([sandbox.path(file)])[0]).toMatchObject({ headlines: [], keywords: DEFAULT_KEYWORDS.all });
      expect(sandbox.read(file)).not.toContain("elisp:");
    }
    expect(sandbox.read(whole).replaceAll("\u200B", "")).toContain(`#+begin_quote\n${log}\n#+end_quote\n`);
  });

  it("never takes the name of another file, whatever its letter case", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY, "notes/Cold_Dough_Always_Rises.org": "#+TITLE: Mine\n" });
    expect((await sandbox.distill()).notes[0]!.file).toBe("notes/cold_dough_always_rises_2.org");
  });
});

describe("other notes", () => {
  it("gain an insight when their idea comes again", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY });
    await sandbox.distill();
    const before = sandbox.read(NOTE);
    sandbox.write(LATER, `* Pizza\n${BREAD_AGAIN}\n`);
    expect((await sandbox.distill()).notes).toMatchObject([{ file: NOTE, action: "appended" }]);
    expect(sandbox.read(NOTE).startsWith(before)).toBe(true);
    expect(sandbox.read(NOTE).slice(before.length)).toMatch(
      /^\n\* Insight from 2026-04-20\n:PROPERTIES:\n:ID: .*\n:CREATED: .*\n:AUTHOR: +Memex\n:END:\n\n#\+begin_quote\nCold dough always gains flavour overnight.\n#\+end_quote\n\nSource: .*2026-04-20 · Pizza\]\]\n\n$/,
    );
  });

  it("are not taken for logs when both share a folder", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY }, {}, { env: { MEMEX_NOTES: "daily" } });
    await sandbox.distill();
    expect(await sandbox.distill()).toMatchObject({ notes: [], read: 0 });
  });

  it("are linked to and never changed when they were written by hand", async () => {
    const same = ":PROPERTIES:\n:ID: mine\n:END:\n#+TITLE: Cold dough\n\nIt tastes better.\n";
    const files = { "roam/dough.org": same, "notes/butter.org": "#+TITLE: Cold butter\n\nIt makes dough flaky.\n" };
    const sandbox = await distillSandbox({ [LOG]: DAY, ...files });
    await sandbox.distill();
    expect(sandbox.read(NOTE)).toContain("\nRelated: [[id:mine][Cold dough]], [[file:butter.org][Cold butter]]\n");
    for (const [file, text] of Object.entries(files)) expect(sandbox.read(file)).toBe(text);
  });
});

describe("the ledger", () => {
  it("has one bare hash an entry, so that a second run does nothing", async () => {
    const sandbox = await distillSandbox({ [LOG]: `${DAY}* Diary :@personal:\n${KNOTS}\n` });
    await sandbox.distill();
    expect(ledgerLines(sandbox)).toEqual([
      expect.stringMatching(/^[0-9a-f]{64}$/),
      expect.stringMatching(/^[0-9a-f]{64}$/),
    ]);
    const [head, calls] = [sandbox.git("rev-parse", "HEAD"), sandbox.heard.length];
    expect(await sandbox.distill()).toMatchObject({ notes: [], read: 0 });
    expect([sandbox.git("rev-parse", "HEAD"), sandbox.heard.length]).toEqual([head, calls]);
  });

  it("knows an entry on another computer, after a phone and a file system have respelled it", async () => {
    const first = await distillSandbox({ "daily/pondělí.org": `* TODO Kvásek\n${BREAD}\nA to je vše.\n` });
    await first.distill();
    const respelled = `\uFEFF* DONE Kvásek   :food:\r\nCLOSED: [2026-04-14 Tue]\r\n:PROPERTIES:\r\n:ID: x\r\n:END:\r\n\r\n  ${BREAD} A to\r\n  je vše.`;
    const second = await distillSandbox({
      ["daily/2026/pondělí.org".normalize("NFD")]: respelled.normalize("NFD"),
      "archive/distilled.org": first.read("archive/distilled.org").replaceAll("\n", "\r\n"),
    });
    expect(await second.distill()).toMatchObject({ notes: [], read: 0 });
  });

  it("lets an edited entry be read again, for its new idea only", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY });
    await sandbox.distill();
    const before = sandbox.read(NOTE);
    sandbox.write(LOG, DAY.replace("Then bed.", KNOTS));
    expect((await sandbox.distill()).notes).toMatchObject([{ title: "Wet rope always makes" }]);
    sandbox.write(LOG, DAY.replace("tastes better", "tastes nicer"));
    expect(await sandbox.distill()).toMatchObject({ notes: [], read: 1 });
    expect(sandbox.read(NOTE)).toBe(before);
  });

  it("can be lost without a note being written twice", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY });
    await sandbox.distill();
    rmSync(sandbox.path("archive/distilled.org"));
    expect(await sandbox.distill()).toMatchObject({ notes: [], read: 2 });
  });

  it("tells --again, on any computer, which entries yielded nothing and which lost their note", async () => {
    const log = DAY.replace("Bought milk.", "Bought milk, fresh eggs and flour.");
    const first = await distillSandbox({ [LOG]: log });
    await first.distill();
    const second = await distillSandbox({ [LOG]: log }, { judge: () => 0.99 });
    cpSync(first.path("archive"), second.path("archive"), { recursive: true });
    expect((await second.distill(true)).notes).toMatchObject([{ title: "Bought milk, fresh eggs" }]);
    expect(await second.distill(true)).toMatchObject({ notes: [], read: 0 });
  });
});

describe("trouble", () => {
  const crash = () => {
    throw new Problem("model-failed", "The model crashed.", "Try again.");
  };

  it.each([
    ["prose for a note", { write: () => "Sure! Here is the note" }],
    ["JSON that is cut off", { write: () => '{"statement":"Cold do' }],
    ["an empty note", { write: () => ({ statement: " ", title: "" }) }],
    ["a crash", { write: crash }],
  ])("with %s writes and records nothing, and a later run succeeds", async (_, script) => {
    const sandbox = await distillSandbox({ [LOG]: `* Baking\n${BREAD}\n` }, { ...script });
    expect(await sandbox.distill()).toMatchObject({ notes: [], waiting: 1, reason: expect.stringContaining("model") });
    expect([noteFiles(sandbox), ledgerLines(sandbox)]).toEqual([[], []]);
    Object.assign(sandbox.script, { write: undefined });
    expect((await sandbox.distill()).notes).toHaveLength(1);
  });

  it("with an entry's second idea leaves its first unwritten too", async () => {
    const write = (question: string) => (question.includes("rope") ? "?" : { statement: BREAD, title: "Dough" });
    const sandbox = await distillSandbox({ [LOG]: `* Day\n${BREAD} ${KNOTS}\n* Errands\nBought milk.\n` }, { write });
    expect(await sandbox.distill()).toMatchObject({ notes: [], read: 1, waiting: 1 });
    expect(ledgerLines(sandbox)).toHaveLength(1);
  });

  it("with the first entries of a backlog does not hold up the rest, nor wake the model every hour", async () => {
    const hard = Array.from({ length: 12 }, (_, n) => `* Hard ${n}\nIt is always so on such days.\n`).join("");
    const write = (question: string) =>
      question.includes("dough") ? { statement: BREAD, title: "Cold dough rises" } : "?";
    const sandbox = await distillSandbox({ [LOG]: hard + DAY }, { write });
    expect(await sandbox.distill()).toMatchObject({ notes: [], waiting: 14 });
    expect(await sandbox.distill()).toMatchObject({ notes: [{ title: "Cold dough rises" }], waiting: 12 });
    sandbox.heard.length = 0;
    await runCommand(sandbox.memex, "distill", {}, createJob({ automatic: true }));
    expect(sandbox.heard).toEqual([]);
  });

  it("in finding a model makes entries wait, and says which is missing", async () => {
    const none = await testSandbox({ files: { [LOG]: DAY } });
    const result = await none.cli(["distill"]);
    expect(result).toMatchObject({ code: 0, stdout: expect.stringMatching(/2 log entries are waiting.*chat model/) });
    const small = scriptedModels({ chat: scriptedChat(() => "", { tier: "small" }) });
    const { reason } = await runCommand(await none.open({ openModels: small }), "distill", {});
    expect(reason).toContain("needs an embedder");
    expect(ledgerLines(none)).toEqual([]);
  });

  it("from an entry that turns private while the model reads it leaves no note", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY });
    sandbox.script.write = () => {
      sandbox.write(LOG, DAY.replace("* Baking", "* Baking :@personal:").replace("milk", "milk @personal"));
      return { statement: BREAD, title: "Dough" };
    };
    expect((await sandbox.distill()).notes).toEqual([]);
    expect(sandbox.heard.join("\n")).not.toContain("Bought milk");
  });

  it("from a second run at the same time is refused", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY });
    const release = tryLock(sandbox.memex.vault.state, "distill")!;
    await expect(sandbox.distill()).rejects.toMatchObject({ code: "busy" });
    release();
  });
});

describe("a run", () => {
  it("that is dry reports the same and writes nothing", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY, [LATER]: `* Pizza\n${BREAD_AGAIN}\n` });
    const brief = ({ notes }: Awaited<ReturnType<typeof sandbox.distill>>) => notes.map((note) => ({ ...note, id: 0 }));
    const dry = brief(await runCommand(await sandbox.open({ dryRun: true }), "distill", {}));
    expect([noteFiles(sandbox), ledgerLines(sandbox)]).toEqual([[], []]);
    expect(dry).toEqual(brief(await sandbox.distill()));
  });

  it("over years of logs shows progress, can be cancelled, resumes, and makes few commits", async () => {
    const logs = Array.from({ length: 300 }, (_, n) => [`daily/${1000 + n}.org`, `* Day\nErrand number ${n}.\n`]);
    const sandbox = await distillSandbox(Object.fromEntries(logs));
    const control = new AbortController();
    const progress = ({ done, total }: Progress) => {
      if (done === 50 && total === 300) control.abort();
    };
    const job = createJob({ signal: control.signal, progress });
    await expect(runCommand(sandbox.memex, "distill", {}, job)).rejects.toMatchObject({ name: "AbortError" });
    expect(ledgerLines(sandbox)).toHaveLength(50);
    expect(await sandbox.distill()).toMatchObject({ read: 250, waiting: 0 });
    expect(sandbox.git("log", "--format=%s").match(/^distill/gm)).toHaveLength(3);
  });

  it("takes only the entries from a day on, or only the newest few, and leaves the rest for later", async () => {
    const subjects = ["Wet rope", "Dry wood", "Old paint", "New shoes"];
    const logs = subjects.map((subject, n) => [
      `daily/2026-04-1${n}.org`,
      `* Day\n${subject} always needs some care.\n`,
    ]);
    const sandbox = await distillSandbox(Object.fromEntries(logs));
    const read = async (options) => {
      const { notes, skipped, waiting } = await sandbox.run("distill", options);
      return [notes.map(({ source }) => source.file.slice(14, 16)), skipped, waiting];
    };
    expect(await read({ since: "2026-04-11", limit: 2 })).toEqual([["13", "12"], 2, 0]);
    expect(await read({ since: "2026-04-11" })).toEqual([["11"], 1, 0]);
    expect(await read({})).toEqual([["10"], 0, 0]);
    for (const since of ["2026-13-01", "2026-02-30", "01/02/2026"]) {
      expect(await sandbox.cli(["distill", "--since", since])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("2026-04-13"),
      });
    }
  });

  it("over a long backlog says first how long it will take, and starts with the newest", async () => {
    const logs = Array.from({ length: 30 }, (_, n) => [
      `daily/${2000 + n}-01-01.org`,
      `* Day\nWent on the errand of ${2000 + n}.\n`,
    ]);
    const sandbox = await distillSandbox(Object.fromEntries(logs));
    const labels: string[] = [];
    await runCommand(sandbox.memex, "distill", {}, createJob({ progress: ({ label }) => void labels.push(label) }));
    expect(labels[0]).toBe("Distilling, newest first (about 4 minutes to go)");
    expect(sandbox.heard.find((text) => text.startsWith("Went on"))).toContain("2029");
  });

  it("that is automatic takes only the entries that have rested for an hour", async () => {
    let now = Date.now();
    const later = `* Sailing\n${KNOTS}\n`;
    const sandbox = await distillSandbox({ [LOG]: DAY, [LATER]: later }, {}, { clock: () => new Date(now) });
    const touch = (file: string, time: number) => utimesSync(sandbox.path(file), time / 1000, time / 1000);
    touch(LOG, now - 2 * 3_600_000);
    const agent = await testAgent(sandbox, { features: [distillBackground] });
    await eventually(() => expect(sandbox.notices).toHaveLength(1));
    expect(noteFiles(sandbox)).toEqual(["cold_dough_always_rises.org"]);

    now += 3_700_000;
    sandbox.write(LATER, `${later}* Just typed\nSharp pencils always break sooner.\n`);
    touch(LATER, now);
    agent.wake();
    await eventually(() => expect(sandbox.notices).toHaveLength(2));
    expect(noteFiles(sandbox)).toEqual(["cold_dough_always_rises.org", "wet_rope_always_makes.org"]);
  });

  it("with a capable model, after a small one, offers --again once", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY });
    await sandbox.distill();
    const small = scriptedModels({ chat: scriptedChat(() => "", { tier: "small" }) });
    await runCommand(await sandbox.open({ openModels: small }), "distill", {});
    await sandbox.distill();
    await sandbox.distill();
    expect(
      sandbox.notices.filter(({ body }) => /the 1 log entry that yielded nothing.*--again/.test(body)),
    ).toHaveLength(1);
  });
});
