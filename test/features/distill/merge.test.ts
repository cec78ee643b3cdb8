import { cpSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { emacsOutlines } from "../../support/emacs.ts";
import { BREAD, distillSandbox, noteFiles } from "./scripted-distiller.ts";

const [LOG, LATER] = ["daily/2026-04-13.org", "daily/2026-04-20.org"];
const [FIRST, SECOND] = ["notes/cold_dough_always_rises.org", "notes/chilled_dough_always_gains.org"];
const AGAIN = "Chilled dough always gains flavour overnight.";
const maybe = () => [0.6, 0.4, 0];

async function withOffer(first = BREAD, again = AGAIN) {
  const sandbox = await distillSandbox(
    { [LOG]: `* Day\n${first}\n`, [LATER]: `* Day\n${again}\n` },
    { compare: maybe },
  );
  const { merges } = await sandbox.distill();
  const open = async () => (await sandbox.run("digest", { all: true })).items;
  const idOf = (file: string) => /:ID: +(\S+)/.exec(sandbox.read(file))![1]!;
  return { sandbox, merges, open, idOf, id: (await open())[0]!.id };
}

describe("two notes that may be one idea", () => {
  it("are linked, and offered as one merge, which undo takes back", async () => {
    const { sandbox, merges, open, id, idOf } = await withOffer();
    expect(merges).toEqual([{ id, file: SECOND, into: FIRST }]);
    const [before, second] = [[FIRST, SECOND].map((file) => sandbox.read(file)), idOf(SECOND)];
    expect(before[1]).toContain(`Related: [[id:${idOf(FIRST)}]`);
    expect(await open()).toMatchObject([{ kind: "merge", source: { file: SECOND }, into: { file: FIRST } }]);

    expect((await sandbox.cli(["merge", id.slice(0, 8)])).stdout).toContain(`Merged into ${FIRST}`);
    expect([noteFiles(sandbox), await open()]).toEqual([["cold_dough_always_rises.org"], []]);
    expect(sandbox.read(FIRST).startsWith(before[0]!)).toBe(true);
    expect(sandbox.read(FIRST)).toMatch(new RegExp(`:ID: +${second}[^]*${AGAIN}[^]*Source: .*2026-04-20`));
    expect(sandbox.read(FIRST)).not.toContain("Related:");
    expect(emacsOutlines([sandbox.path(FIRST)])[0]!.headlines).toMatchObject([
      { title: "Insight from 2026-04-20: Chilled dough always gains" },
    ]);
    expect(await sandbox.distill(true)).toMatchObject({ notes: [], suggestions: [] });
  });

  it("are as they were after undo", async () => {
    const { sandbox, open, id } = await withOffer();
    const before = [FIRST, SECOND].map((file) => sandbox.read(file));
    await sandbox.run("undo", { id: (await sandbox.run("accept", { id })).id });
    expect([FIRST, SECOND].map((file) => sandbox.read(file))).toEqual(before);
    expect(await open()).toHaveLength(1);
  });

  it("keep what the user added, and the links to them", async () => {
    const { sandbox, id, idOf } = await withOffer();
    const byId = `[[id:${idOf(SECOND)}][by id]]`;
    const own = sandbox.read(SECOND).replace(/^#\+TITLE.*\n/m, "$&#+FILETAGS: :bread:\n");
    sandbox.write(SECOND, `${own}\nMy own remark.\n* Trials\nTwo so far.\n`.replaceAll("\n", "\r\n"));
    const name = SECOND.slice("notes/".length);
    sandbox.write("notes/mine.org", `${byId} [[file:${name}][by file]] [[file:${name}::*Trials][trials]]\n`);
    expect((await sandbox.run("merge", { what: id })).remarks).toEqual(["2 links in notes/mine.org are updated."]);
    expect(sandbox.read(FIRST)).toMatch(/gains +:bread:\n[^]*My own remark\.\n+\* Trials\nTwo so far/);
    expect(sandbox.read("notes/mine.org")).toBe(
      `${byId} [[file:cold_dough_always_rises.org::*Insight from 2026-04-20: Chilled dough always gains][by file]] [[file:cold_dough_always_rises.org::*Trials][trials]]\n`,
    );
  });

  it("stay apart for good when the offer is dismissed", async () => {
    const { sandbox, open, id } = await withOffer();
    const dismissal = await sandbox.run("dismiss", { id });
    expect([noteFiles(sandbox).length, await open()]).toEqual([2, []]);
    await expect(sandbox.run("merge", { what: id })).rejects.toMatchObject({ code: "unknown-suggestion" });
    await sandbox.run("undo", { id: dismissal.id });
    expect(await open()).toHaveLength(1);
  });

  it("are neither offered nor merged once the source of one is private", async () => {
    const { sandbox, open } = await withOffer();
    sandbox.write(LATER, `* Day :@personal:\n${AGAIN}\n`);
    expect(await open()).toEqual([]);
    await expect(sandbox.run("merge", { what: SECOND, into: FIRST })).rejects.toMatchObject({ code: "private" });
  });

  it("lose the merged part again when its source turns private later", async () => {
    const { sandbox, id } = await withOffer();
    await sandbox.run("merge", { what: id });
    sandbox.write(LATER, `* Day :@personal:\n${AGAIN}\n`);
    await sandbox.run("withdraw", { apply: true });
    expect(sandbox.read(FIRST)).not.toMatch(/chilled/i);
  });

  it.each([
    ["a note of the user's own", "notes/mine.org", "usage"],
    ["a missing note", "notes/gone.org", "not-found"],
    ["a path outside the folder", "../x.org", "not-found"],
    ["the note itself", FIRST, "into-itself"],
  ])("cannot be %s", async (_, what, code) => {
    const { sandbox } = await withOffer();
    sandbox.write("notes/mine.org", "#+TITLE: Mine\n");
    await expect(sandbox.run("merge", { what, into: FIRST })).rejects.toMatchObject({ code });
  });
});

it("a suggestion that may repeat a note can be added to it in one step", async () => {
  const { sandbox, open, id } = await withOffer(BREAD, AGAIN.replace("always", "often"));
  expect(await open()).toMatchObject([{ kind: "suggestion", into: { file: FIRST, certain: false } }]);
  await sandbox.run("merge", { what: id });
  expect(sandbox.read(FIRST)).toContain("* Insight from 2026-04-20\n");
  expect([noteFiles(sandbox).length, await open()]).toEqual([1, []]);
});

it.each([0, 1])(
  "of two suggestions that may be one idea, the other is offered for the note of number %i",
  async (at) => {
    const { sandbox, open } = await withOffer(BREAD.replace("always", "often"), AGAIN.replace("always", "often"));
    const { files } = await sandbox.run("accept", { id: (await open())[at]!.id });
    expect(await open()).toMatchObject([{ kind: "suggestion", into: { file: files[0] } }]);
    await sandbox.run("accept", { id: (await open())[0]!.id });
    expect(await open()).toMatchObject([{ kind: "merge", into: { file: files[0] } }]);
  },
);

it("a stored offer can be taken up, and a title that was the quote becomes one", async () => {
  const note = (id: string, title: string) =>
    `:PROPERTIES:\n:ID: ${id}\n:AUTHOR: Memex\n:END:\n#+TITLE: ${title}\n\nSource: [[file:../${LOG}::*Day][2026-04-13 · Day]]\n`;
  const [a, b] = ["Oak splits along its rays", "Oak cleaves best radially"];
  const files = { [LOG]: `* Day\n${a}. ${b}.\n`, "notes/a.org": note("first", a), "notes/b.org": note("second", b) };
  const sandbox = await distillSandbox(files);
  cpSync(packageFile("test/fixtures/digest"), sandbox.memex.vault.state, { recursive: true });
  await sandbox.run("merge", { what: "5e4d3c2b" });
  expect(sandbox.read("notes/a.org")).toContain(`#+begin_quote\n${b}\n#+end_quote\n\nSource: `);
});
