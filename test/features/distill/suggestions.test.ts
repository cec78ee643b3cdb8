import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { BREAD, BREAD_AGAIN, KNOTS, ledgerLines, noteFiles, distillSandbox } from "./scripted-distiller.ts";

const LOG = "daily/2026-04-13.org";
const TEA = "Green tea often turns bitter in boiling water.";
const DAY = { [LOG]: `* Kitchen\n${TEA}\n` };

async function suggested(sandbox: Sandbox) {
  return (await sandbox.run("pending", {})).items.filter(({ kind }) => kind === "suggestion");
}

async function withSuggestion(files = DAY) {
  const sandbox = await distillSandbox(files);
  const result = await sandbox.distill();
  return { sandbox, result, id: result.suggestions[0]!.id };
}

describe("a borderline idea", () => {
  it("is suggested with its quote, writes nothing, and is not read again", async () => {
    const { sandbox, result, id } = await withSuggestion();
    expect(result).toMatchObject({ notes: [], run: null, read: 1, suggestions: [{ quote: TEA }] });
    expect([noteFiles(sandbox), ledgerLines(sandbox)]).toEqual([[], []]);
    expect(await suggested(sandbox)).toMatchObject([
      { id, file: LOG, line: 1, title: "Green tea often turns", quote: TEA },
    ]);
    expect((await sandbox.cli(["pending"])).stdout).toMatch(
      /suggestion[^]*“Green tea often turns bitter[^]*memex accept ID/,
    );
    expect(sandbox.notices).toMatchObject([{ title: "Today’s digest: 1 suggestion", action: id }]);
    expect(await sandbox.distill(true)).toMatchObject({ read: 0, suggestions: [] });
  });

  it("is written when accepted, by a process with no model, and undo takes it back for good", async () => {
    const { sandbox, id } = await withSuggestion();
    const { json } = await sandbox.cli(["accept", id.slice(0, 8), "--json"]);
    expect(sandbox.read(json.files[0])).toContain(`#+begin_quote\n${TEA}\n#+end_quote`);
    expect(await suggested(sandbox)).toEqual([]);
    expect((await sandbox.cli(["accept", id])).stderr).toContain("No open suggestion");
    await sandbox.run("undo", { id: json.id });
    expect(await sandbox.distill(true)).toMatchObject({ notes: [], suggestions: [] });
    expect(noteFiles(sandbox)).toEqual([]);
  });

  it("takes the user's title as text, and refuses one that is blank or private", async () => {
    const { sandbox, id } = await withSuggestion();
    for (const title of [" ", "Tea @personal"]) {
      await expect(sandbox.run("accept", { id, title })).rejects.toMatchObject({ code: "usage" });
    }
    await sandbox.run("accept", { id, title: "../Tea\n* and heat" });
    expect(sandbox.memex.vault.org("notes/tea_and_heat.org").doc).toMatchObject({
      title: "../Tea * and heat",
      headlines: [],
    });
  });

  it("stays gone when dismissed: after --again, after an edit, and on another computer", async () => {
    const { sandbox, id } = await withSuggestion();
    const other = (await withSuggestion()).sandbox;
    await sandbox.run("dismiss", { id });
    cpSync(sandbox.path("archive"), other.path("archive"), { recursive: true });
    expect(await suggested(other)).toEqual([]);
    sandbox.script.judge = () => 0.99;
    expect(await sandbox.distill(true)).toMatchObject({ notes: [], suggestions: [] });
    sandbox.write(LOG, `${DAY[LOG]}Then bed.\n`);
    expect(await sandbox.distill()).toMatchObject({ notes: [], suggestions: [], read: 1 });
  });

  it("comes back when its dismissal is undone, or its record is lost", async () => {
    const { sandbox, id } = await withSuggestion();
    await sandbox.run("undo", { id: (await sandbox.run("dismiss", { id })).id });
    expect((await sandbox.distill()).suggestions).toMatchObject([{ id }]);
    rmSync(join(sandbox.memex.vault.state, "suggestions"), { recursive: true });
    expect((await sandbox.distill()).suggestions).toMatchObject([{ id }]);
  });

  it("is hidden, and cannot be accepted, once its entry is private", async () => {
    const { sandbox, id } = await withSuggestion();
    sandbox.write(LOG, DAY[LOG].replace("Kitchen", "Kitchen :@personal:"));
    expect(await suggested(sandbox)).toEqual([]);
    await expect(sandbox.run("accept", { id })).rejects.toMatchObject({ code: "unknown-suggestion" });
  });

  it("is left as it is by a dry run of any command", async () => {
    const sandbox = await distillSandbox(DAY);
    const dry = await sandbox.open({ dryRun: true });
    expect((await runCommand(dry, "distill", {})).suggestions).toHaveLength(1);
    expect(await suggested(sandbox)).toEqual([]);
    const [{ id }] = (await sandbox.distill()).suggestions;
    for (const name of ["accept", "dismiss"]) expect((await sandbox.cli([name, id, "--dry-run"])).code).toBe(0);
    expect([(await suggested(sandbox)).length, noteFiles(sandbox), ledgerLines(sandbox)]).toEqual([1, [], []]);
  });
});

it("MEMEX_DISTILL=suggest writes nothing unasked, and an entry is recorded when its last suggestion is answered", async () => {
  const env = { MEMEX_DISTILL: "suggest" };
  const sandbox = await distillSandbox({ [LOG]: `* Day\n${BREAD}\n${KNOTS}\n` }, {}, { env });
  const { notes, suggestions } = await sandbox.distill();
  expect([notes.length, suggestions.length]).toEqual([0, 2]);
  await sandbox.run("accept", { id: suggestions[0]!.id });
  expect(ledgerLines(sandbox)).toEqual([]);
  await sandbox.run("dismiss", { id: suggestions[1]!.id });
  expect(await sandbox.distill()).toMatchObject({ read: 0 });
  expect(noteFiles(sandbox)).toEqual(["cold_dough_always_rises.org"]);
});

it("a stored suggestion of format 1 can be accepted", async () => {
  const sandbox = await distillSandbox(DAY);
  cpSync(packageFile("test/fixtures/suggestions"), join(sandbox.memex.vault.state, "suggestions"), { recursive: true });
  const [{ id }] = await suggested(sandbox);
  expect((await sandbox.run("accept", { id: id! })).files[0]).toBe("notes/green_tea_often_turns.org");
});

describe("the user's answers", () => {
  const LIKE_TEA = { "daily/2026-05-01.org": "* Kitchen\nWhite tea often turns bitter in boiling water too.\n" };
  const then = async (sandbox: Awaited<ReturnType<typeof distillSandbox>>, files: Record<string, string>) => {
    for (const [file, text] of Object.entries(files)) sandbox.write(file, text);
    const { notes, suggestions } = await sandbox.distill();
    return { notes: notes.map(({ action }) => action), suggestions: suggestions.length };
  };

  it.each([
    ["accept", { notes: ["created"], suggestions: 0 }],
    ["dismiss", { notes: [], suggestions: 0 }],
    [null, { notes: [], suggestions: 1 }],
  ] as const)("decide the next idea like it: %s", async (answer, outcome) => {
    const { sandbox, id } = await withSuggestion();
    if (answer) await sandbox.run(answer, { id });
    expect(await then(sandbox, LIKE_TEA)).toEqual(outcome);
  });

  it("count for nothing once their entry is private", async () => {
    const { sandbox, id } = await withSuggestion();
    await sandbox.run("dismiss", { id });
    expect(await then(sandbox, { ...LIKE_TEA, [LOG]: `${DAY[LOG]}@personal\n` })).toEqual({
      notes: [],
      suggestions: 1,
    });
  });

  it("include an undone note, after which one like it is not written", async () => {
    const sandbox = await distillSandbox({ [LOG]: `* Day\n${KNOTS}\n` });
    await sandbox.run("undo", { id: (await sandbox.distill()).run! });
    const files = { "daily/2026-05-01.org": "* Day\nWet string always makes knots harder to untie.\n" };
    expect((await then(sandbox, files)).notes).toEqual([]);
  });

  it("include an undone insight, after which one like it gets a note of its own", async () => {
    const sandbox = await distillSandbox({ [LOG]: `* Day\n${BREAD}\n* Night\n${BREAD_AGAIN}\n` });
    await sandbox.run("undo", { id: (await sandbox.distill()).notes[1]!.id });
    const files = { "daily/2026-05-01.org": "* Day\nCold dough always gains more flavour.\n" };
    expect(await then(sandbox, files)).toEqual({ notes: ["created"], suggestions: 0 });
  });
});
