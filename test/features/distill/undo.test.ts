import { renameSync, rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { Sandbox } from "../../support/sandbox.ts";
import { BREAD, BREAD_AGAIN, KNOTS, ledgerLines, noteFiles, distillSandbox } from "./scripted-distiller.ts";

const LOG = "daily/2026-04-13.org";
const NOTE = "notes/cold_dough_always_rises.org";
const FIRST = { [LOG]: `* Baking\n${BREAD}\n` };
const BOTH = { ...FIRST, "daily/2026-04-20.org": `* Pizza\n:PROPERTIES:\n:ID: pizza\n:END:\n${BREAD_AGAIN}\n` };

const STATEMENT = "Dough kept in a cold place proves and rises slowly, with a better taste.";
const write = () => ({ statement: STATEMENT, title: "Cold dough always rises" });

function undo(sandbox: Sandbox, id: string) {
  return sandbox.run("undo", { id });
}

describe("undoing a distilled note", () => {
  it("removes it for good: no later run brings it back, even after its entry is edited", async () => {
    const sandbox = await distillSandbox(FIRST);
    const { notes } = await sandbox.distill();
    const recorded = ledgerLines(sandbox);
    await undo(sandbox, notes[0]!.id);
    expect(ledgerLines(sandbox)).toEqual(expect.arrayContaining(recorded));
    await sandbox.distill(true);
    expect(noteFiles(sandbox)).toEqual([]);
    sandbox.write(LOG, `${FIRST[LOG]}${KNOTS}\n`);
    await sandbox.distill();
    expect(noteFiles(sandbox)).toEqual(["wet_rope_always_makes.org"]);
  });

  it("is what a bare undo does after a run that ended with errands", async () => {
    const sandbox = await distillSandbox({ [LOG]: `${FIRST[LOG]}* Errands\nBought milk.\n` });
    await sandbox.distill();
    await sandbox.run("undo", {});
    expect(noteFiles(sandbox)).toEqual([]);
  });

  it("tells the statement from the user's paragraphs around it", async () => {
    const sandbox = await distillSandbox(FIRST, { write });
    const { notes } = await sandbox.distill();
    sandbox.write(NOTE, sandbox.read(NOTE).replace(STATEMENT, "Above.\n\n$&\n\nBelow."));
    await undo(sandbox, notes[0]!.id);
    expect(sandbox.read(NOTE)).toMatch(/#\+TITLE: .*\n\nAbove.\n\nBelow.\n+$/);
  });

  it("keeps what the user added or reworded, as a note of their own", async () => {
    const sandbox = await distillSandbox(FIRST, { write });
    const { notes } = await sandbox.distill();
    sandbox.write(NOTE, `${sandbox.read(NOTE).replace(STATEMENT, "My wording.")}\nMy addition.\n`);
    await undo(sandbox, notes[0]!.id);
    expect(sandbox.read(NOTE)).toMatch(/:AUTHOR: +Tester\n:END:\n#\+TITLE: .*\n\nMy wording.\n\nMy addition.\n$/);
  });

  it("keeps a later insight, which the note then rests on, until that is undone too", async () => {
    const sandbox = await distillSandbox(BOTH);
    const { notes } = await sandbox.distill();
    const insight = sandbox.read(NOTE).split("* Insight")[1]!;
    await undo(sandbox, notes[0]!.id);
    expect(sandbox.read(NOTE)).toContain(insight);
    expect(sandbox.read(NOTE)).toMatch(/:SOURCE_ID: pizza\n:END:\n#\+TITLE: .*\n\nSource: \[\[id:pizza/);
    expect(sandbox.read(NOTE)).not.toContain("slowly");
    await undo(sandbox, notes[1]!.id);
    expect(noteFiles(sandbox)).toEqual([]);
  });

  it("follows it to a new name, and drops the links that later notes made to it", async () => {
    const sandbox = await distillSandbox({ [LOG]: `${FIRST[LOG]}* Pie\nCold butter always makes dough flaky.\n` });
    const { notes } = await sandbox.distill();
    expect(sandbox.read(notes[1]!.file)).toContain("Related:");
    renameSync(sandbox.path(NOTE), sandbox.path("notes/dough.org"));
    await undo(sandbox, notes[0]!.id);
    expect(noteFiles(sandbox)).toEqual(["cold_butter_always_makes.org"]);
    expect(sandbox.read(notes[1]!.file)).not.toContain("Related:");
  });
});

it("undoing an insight gives back the note as it was, line endings included", async () => {
  const sandbox = await distillSandbox(FIRST);
  await sandbox.distill();
  const before = `${sandbox.read(NOTE)}\nMy addition.\n`.replaceAll("\n", "\r\n");
  for (const [file, text] of Object.entries({ ...BOTH, [NOTE]: before })) sandbox.write(file, text);
  const { notes } = await sandbox.distill();
  expect(notes).toMatchObject([{ action: "appended" }]);
  await undo(sandbox, notes[0]!.id);
  expect(sandbox.read(NOTE)).toBe(before);
});

describe("undoing a run", () => {
  const MANY = { ...BOTH, "daily/2026-04-21.org": `* Pie\nCold butter always makes dough flaky.\n* Boat\n${KNOTS}\n` };

  it("takes back all of its notes and insights in one action, and no other run's", async () => {
    const sandbox = await distillSandbox({ "daily/2026-04-01.org": "* Desk\nSharp pencils always break sooner.\n" });
    await sandbox.distill();
    for (const [file, text] of Object.entries(MANY)) sandbox.write(file, text);
    const { run, notes } = await sandbox.distill();
    expect(notes.map(({ action }) => action)).toEqual(["created", "appended", "created", "created"]);
    await undo(sandbox, notes[3]!.id);
    const before = sandbox.read(NOTE);
    const { label, id } = await undo(sandbox, run!.slice(0, 8));
    expect([label, noteFiles(sandbox)]).toEqual(["undo: remove 3 distilled ideas", ["sharp_pencils_always_break.org"]]);
    expect((await sandbox.run("log", {})).actions.filter((row) => row.run === run && !row.undone)).toEqual([]);
    await expect(undo(sandbox, run!)).rejects.toMatchObject({ code: "already-undone" });
    expect(await sandbox.distill(true)).toMatchObject({ notes: [], run: null });
    await undo(sandbox, id);
    expect(sandbox.read(NOTE)).toBe(before);
  });

  it("passes over a note that the user has deleted, and keeps what the user wrote in another", async () => {
    const sandbox = await distillSandbox(MANY);
    const { run, notes } = await sandbox.distill();
    rmSync(sandbox.path(notes[3]!.file));
    sandbox.write(notes[2]!.file, `${sandbox.read(notes[2]!.file)}\nMy addition.\n`);
    await undo(sandbox, run!);
    expect(noteFiles(sandbox)).toEqual(["cold_butter_always_makes.org"]);
    expect(sandbox.read(notes[2]!.file)).toMatch(/#\+TITLE: .*\n+My addition.\n$/);
  });
});
