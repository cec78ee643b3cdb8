import { describe, expect, it } from "vitest";
import { distillBackground } from "../../../core/features/distill/background.ts";
import { BREAD, BREAD_AGAIN, KNOTS, noteFiles, distillSandbox } from "../../features/distill/scripted-distiller.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

const LOG = "daily/2026-04-13.org";
const LATER = "daily/2026-04-20.org";
const NOTE = "notes/cold_dough_always_rises.org";
const ID = ":PROPERTIES:\n:ID: some-id\n:END:\n";
const DAY = `* Baking\n${BREAD}\n* Sailing\n${KNOTS}\n`;

function edit(sandbox: Sandbox, file: string, from: string, to: string) {
  sandbox.write(file, sandbox.read(file).replace(from, to));
}

describe("a note whose source becomes private", () => {
  it.each([
    ["has an ID", DAY.replace("Baking\n", `Baking\n${ID}`), "Baking", "Baking :@personal:"],
    ["is in a file with an ID", ID + DAY, "Baking", "Baking :@personal:"],
    ["has no ID", DAY, "better.", "better. @Personal"],
    ["is retitled as well", DAY, "Baking", "Secret :crypt:"],
    ["is reworded as well", DAY, BREAD, "Never mind. @personal"],
    ["inherits the tag", `* Home\n*${DAY}`, "Home", "Home :@personal:"],
  ])("is listed, and then withdrawn, when the entry %s", async (_, log, from, to) => {
    const sandbox = await distillSandbox({ [LOG]: log });
    await sandbox.distill();
    edit(sandbox, LOG, from, to);
    const items = [{ kind: "note", file: NOTE, line: 1, text: BREAD }];
    expect(await sandbox.run("withdraw", {})).toEqual({ items, applied: false, id: null });
    expect(sandbox.has(NOTE)).toBe(true);
    expect(await sandbox.run("withdraw", { apply: true })).toMatchObject({ items, applied: true });
    expect(noteFiles(sandbox)).toEqual(["wet_rope_always_makes.org"]);
    expect(sandbox.git("log", "-1", "--format=%s")).not.toMatch(/dough/i);
  });

  it("is kept from the model and from new links until then", async () => {
    const sandbox = await distillSandbox({ "daily/a.md": `${BREAD}\n` });
    await sandbox.distill();
    edit(sandbox, "daily/a.md", "\n", "\n@personal\n");
    sandbox.write(LATER, `* Pizza\n${BREAD_AGAIN}\n`);
    sandbox.heard.length = 0;
    const { notes } = await sandbox.distill();
    expect(notes).toMatchObject([{ action: "created" }]);
    expect(sandbox.heard.join("\n") + sandbox.read(notes[0]!.file)).not.toContain("rises");
  });

  it("leaves no word behind in a title, a file name or a link, while other days' insights stay", async () => {
    const later = `* Pizza\n${BREAD_AGAIN}\n* Pie\nCold butter always makes dough flaky.\n`;
    const sandbox = await distillSandbox({ [LOG]: `* Baking\n${BREAD}\n`, [LATER]: later });
    await sandbox.distill();
    edit(sandbox, LOG, "Baking", "Baking :@personal:");
    await sandbox.run("withdraw", { apply: true });
    const left = noteFiles(sandbox).map((name) => `${name}\n${sandbox.read(`notes/${name}`)}`);
    expect(left).toEqual([expect.stringContaining("flaky"), expect.stringContaining(BREAD_AGAIN)]);
    expect(left.join("\n")).not.toMatch(/rises|Baking/);
    expect((await sandbox.run("withdraw", {})).items).toEqual([]);
  });

  it("is offered for withdrawal once, across restarts, with a warning about git", async () => {
    const sandbox = await distillSandbox({ [LOG]: DAY });
    await sandbox.distill();
    const offers = () => sandbox.notices.filter(({ title }) => title.startsWith("Withdraw"));
    const agent = await testAgent(sandbox, { features: [distillBackground], timing: { retry: 20 } });
    edit(sandbox, LOG, "Baking", "Baking :@personal:");
    await eventually(() => expect(offers()).toMatchObject([{ body: expect.stringContaining("Git history keeps") }]));
    await agent.stop();
    expect((await sandbox.cli(["distill"])).stderr).toBe("");
    expect((await sandbox.cli(["withdraw"])).stdout).toMatch(/cold_dough.*\n.*--apply.*Git history keeps/);
  });
});

it("an insight whose source becomes private is withdrawn alone", async () => {
  const sandbox = await distillSandbox({ [LOG]: DAY });
  await sandbox.distill();
  const before = sandbox.read(NOTE);
  sandbox.write(LATER, `* Pizza\n${BREAD_AGAIN}\n`);
  await sandbox.distill();
  edit(sandbox, LATER, "* Pizza", "#+FILETAGS: :@personal:\n* Pizza");
  expect((await sandbox.run("withdraw", { apply: true })).items).toMatchObject([{ kind: "insight" }]);
  expect(sandbox.read(NOTE)).toBe(before);
});

it("the facts of an archived capture that becomes private are withdrawn with their key points", async () => {
  const kept = "- Rice keeps for years. [[id:open][source]]\n";
  const gone = "- An article that\n  wraps. [[id:some-id][source]]\n  - A key point.\n";
  const sandbox = await distillSandbox({
    "archive/2026-04.org": `* Captured :@personal:\n${ID}`,
    "notes/notes.org": `* Cooking\n\n${gone}${kept}- Another. [[id:some-id][source]]\n`,
  });
  const { items } = await sandbox.run("withdraw", { apply: true });
  expect(items).toMatchObject([
    { kind: "fact", line: 3, text: "An article that wraps." },
    { kind: "fact", line: 7, text: "Another." },
  ]);
  expect(sandbox.read("notes/notes.org")).toBe(`* Cooking\n\n${kept}`);
});

it("a fact that compile filed is withdrawn when its capture is tagged in the archive, and undo brings it back", async () => {
  const sandbox = await testSandbox();
  await sandbox.run("note", { text: "The spare key is under the blue pot." });
  const [archive] = (await sandbox.memex.vault.list("archive")).files;
  edit(sandbox, archive!.file, "blue pot.", "blue pot. :@personal:");
  const before = sandbox.read("notes/notes.org");
  expect((await sandbox.run("withdraw", { apply: true })).items).toMatchObject([{ kind: "fact" }]);
  expect(sandbox.read("notes/notes.org")).not.toContain("spare key");
  await sandbox.run("undo", {});
  expect(sandbox.read("notes/notes.org")).toBe(before);
});
