import { describe, expect, it } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const NOTES = "notes/notes.org";
const SOURCE = "[[id:0b0e6c7e-5a55-4f0b-9d0c-1f1f6d2f8a11][source]]";
const RISOTTO = `- Toast risotto rice for 2 minutes. ${SOURCE}`;
const KNOWLEDGE = `#+TITLE: Notes

* Cooking

${RISOTTO}
- Rinse sushi rice until the water is clear.
  - Five changes of water will do.
- Rest steak for 5 minutes.

* Home

- The meeting room is number 12.
- Příliš horká voda ničí čaj.

* Personal :@personal:

- The safe code is 9911.
`;
const GENERATED = `:PROPERTIES:
:ID:       7c9e6679-7425-40de-944b-e07fc1f90ae7
:AUTHOR:   Memex
:END:
#+TITLE: Spaced repetition beats cramming

Short reviews spread over days are remembered longer.
`;

const open = (files: Record<string, string | Buffer> = {}) => testSandbox({ files: { [NOTES]: KNOWLEDGE, ...files } });
const befores = async (sandbox: Sandbox, query: string) =>
  (await sandbox.run("forget", { query })).candidates.map(({ before }) => before.split("\n")[0]);

async function apply(sandbox: Sandbox, name: "forget" | "edit" | "refile", query: string, to = "") {
  const [first] = (await sandbox.run(name, { query, to })).candidates;
  await sandbox.run("confirm", { token: first!.token });
  return first!;
}

describe("the first step", () => {
  it("shows the exact lines of every good match, and changes nothing", async () => {
    const sandbox = await open();
    const { candidates } = await sandbox.run("forget", { query: "rice" });
    expect(
      candidates
        .toSorted((a, b) => a.line - b.line)
        .map(({ file, line, place, before, after }) => [file, line, place, before, after]),
    ).toEqual([
      [NOTES, 5, "Cooking", RISOTTO, ""],
      [NOTES, 6, "Cooking", "- Rinse sushi rice until the water is clear.\n  - Five changes of water will do.", ""],
    ]);
    expect(sandbox.read(NOTES)).toBe(KNOWLEDGE);
  });

  it("reads a query as people type it", async () => {
    const sandbox = await open();
    for (const query of ["the note about toasting risotto", "cooking risotto", "RISOTTO rice"]) {
      expect(await befores(sandbox, query)).toEqual([RISOTTO]);
    }
    expect(await befores(sandbox, "horka voda")).toEqual(["- Příliš horká voda ničí čaj."]);
    expect(await befores(sandbox, "cooking")).toEqual(["* Cooking"]);
    expect(await befores(sandbox, '"risotto rice" in:notes')).toEqual([RISOTTO]);
    expect(await befores(sandbox, "risotto in:inbox")).toEqual([]);
  });

  it("offers no weak match", async () => {
    const sandbox = await open();
    for (const query of ["rice paper lantern", "meeting room 14", "the", "", "?!", "source", "x".repeat(100_000)]) {
      expect(await befores(sandbox, query)).toEqual([]);
    }
  });

  it("offers a daily log only when it is named, and never the archive or a file that cannot be written", async () => {
    const entry = "* Walrus sighting\n";
    const latin = Buffer.from("* Walrus caf\xE9\n", "latin1");
    const sandbox = await open({ "daily/2026-04-13.org": entry, "archive/2026-04.org": entry, "old.org": latin });
    expect(await befores(sandbox, "walrus")).toEqual([]);
    expect(await befores(sandbox, "walrus in:archive")).toEqual([]);
    expect(await befores(sandbox, "daily/2026-04-13.org:1")).toEqual(["* Walrus sighting"]);
    await expect(befores(sandbox, "old.org:1")).rejects.toMatchObject({ code: "encoding" });
    for (const query of ["../outside.org:1", `${NOTES}:999`, "missing.org:1"]) {
      await expect(befores(sandbox, query)).rejects.toMatchObject({ code: "not-found" });
    }
  });
});

describe("confirm", () => {
  it("works after a restart and an unrelated edit, once, and can be undone", async () => {
    const sandbox = await open();
    const { token } = (await sandbox.cli(["forget", "risotto", "--json"])).json.candidates[0];
    const edited = KNOWLEDGE.replace("* Cooking\n", "* Kitchen\n\n- Salt early.");
    sandbox.write(NOTES, edited);
    expect((await sandbox.cli(["confirm", token, "--dry-run"])).code).toBe(0);
    expect(sandbox.read(NOTES)).toBe(edited);
    const { json } = await sandbox.cli(["confirm", token, "--json"]);
    const message = 'Deleted the fact "Toast risotto rice for 2 minutes".';
    expect(json).toEqual({ id: expect.any(String), label: "forget: remove a fact", files: [NOTES], message });
    expect(sandbox.read(NOTES)).toBe(edited.replace(`${RISOTTO}\n`, ""));
    await sandbox.run("undo", {});
    await expect(sandbox.run("confirm", { token })).rejects.toMatchObject({ code: "used-token" });
    expect(sandbox.read(NOTES)).toBe(edited);
  });

  it("refuses an unknown token, one from a dry run, and lines that have changed", async () => {
    const sandbox = await open();
    const dry = await runCommand(await sandbox.open({ dryRun: true }), "forget", { query: "steak" });
    for (const token of ["0123456789ab", "../consent", "", dry.candidates[0]!.token]) {
      await expect(sandbox.run("confirm", { token })).rejects.toMatchObject({ code: "unknown-token" });
    }
    const previews = [
      await sandbox.run("forget", { query: "steak" }),
      await sandbox.run("forget", { query: "cooking" }),
    ];
    const edited = KNOWLEDGE.replace("5 minutes", "8 minutes");
    sandbox.write(NOTES, edited);
    for (const { candidates } of previews) {
      await expect(sandbox.run("confirm", { token: candidates[0]!.token })).rejects.toMatchObject({
        code: "stale-token",
      });
    }
    expect(sandbox.read(NOTES)).toBe(edited);
  });

  it("does not fall on a twin when the shown line has changed", async () => {
    const sandbox = await open({ "lists.org": "* Shop\n- milk\n* Fridge\n- milk\n" });
    const { candidates } = await sandbox.run("forget", { query: "lists.org:4" });
    sandbox.write("lists.org", "* Shop\n- milk\n* Fridge\n- oat milk\n");
    await expect(sandbox.run("confirm", { token: candidates[0]!.token })).rejects.toMatchObject({
      code: "stale-token",
    });
  });
});

describe("forget", () => {
  it("removes a whole section or a whole note, and undo brings each back", async () => {
    const sandbox = await open({ "notes/spaced.org": GENERATED });
    expect(await apply(sandbox, "forget", "home")).toMatchObject({ kind: "section" });
    expect(sandbox.read(NOTES)).toBe(KNOWLEDGE.replace(/\* Home[^*]*/, ""));
    expect(await apply(sandbox, "forget", "short reviews")).toMatchObject({
      kind: "note",
      before: GENERATED.trimEnd(),
    });
    expect(sandbox.has("notes/spaced.org")).toBe(false);
    await sandbox.run("undo", {});
    await sandbox.run("undo", {});
    expect([sandbox.read(NOTES), sandbox.read("notes/spaced.org")]).toEqual([KNOWLEDGE, GENERATED]);
  });

  it("takes a capture whole, but only the paragraph of an entry written by hand", async () => {
    const sandbox = await open({ "trip.org": "* Trip\nPack light.\n\nWalruses haul out in June.\n" });
    await sandbox.run("capture", { text: "An idea\nabout walruses" });
    expect((await befores(sandbox, "walruses")).toSorted()).toEqual(["* An idea", "Walruses haul out in June."]);
  });

  it("removes a block whole, and an item of a Markdown file", async () => {
    const sandbox = await open({
      "code.org": "* Shell\nIntro.\n\n#+begin_src sh\n- ls\n\npwd\n#+end_src\n\nOutro.\n",
      "list.md": "# List\n\n* apples\n* pears\n",
    });
    await apply(sandbox, "forget", "code.org:5");
    await apply(sandbox, "forget", "pears");
    expect([sandbox.read("code.org"), sandbox.read("list.md")]).toEqual([
      "* Shell\nIntro.\n\nOutro.\n",
      "# List\n\n* apples\n",
    ]);
  });

  it("tags a section whose only private tag goes with the lines", async () => {
    const sandbox = await open({ "a.org": "* Health\n- sleep log @personal\n- more\n" });
    expect((await apply(sandbox, "forget", "sleep log")).warning).toContain("To stay private");
    expect(sandbox.read("a.org")).toBe("* Health :@personal:\n- more\n");
  });
});

describe("edit", () => {
  it("keeps a fact's source link, its sub-items, a BOM and Windows line ends", async () => {
    const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
    const sandbox = await open({ [NOTES]: windows(KNOWLEDGE) });
    const shown = await apply(sandbox, "edit", "risotto", "Toast it for 3 minutes.");
    expect(shown).toMatchObject({ before: RISOTTO, after: `- Toast it for 3 minutes. ${SOURCE}` });
    await apply(sandbox, "edit", "sushi", "- Wash it.");
    const expected = KNOWLEDGE.replace(RISOTTO, shown.after).replace(/Rinse.*/, "Wash it.");
    expect(sandbox.read(NOTES)).toBe(windows(expected));
  });

  it("rewords a task's title and nothing else of it", async () => {
    const sandbox = await open({ "gtd.org": "* NEXT [#A] Call the plumber [0/1] :home:\n- [ ] ring\n" });
    await apply(sandbox, "edit", "plumber", "Call the roofer");
    expect(sandbox.read("gtd.org")).toBe("* NEXT [#A] Call the roofer [0/1] :home:\n- [ ] ring\n");
  });

  it("rewords a generated note's statement or its title, whichever was named", async () => {
    const sandbox = await open({ "notes/spaced.org": GENERATED });
    await apply(sandbox, "edit", "short reviews", "Little and often.");
    await apply(sandbox, "edit", "cramming", "Spacing works");
    expect(sandbox.read("notes/spaced.org")).toMatch(/#\+TITLE: Spacing works\n\nLittle and often\.\n$/);
  });

  it("keeps new text as text", async () => {
    const to = "DONE x\n* Headline\n#+TODO: A | B\n:PROPERTIES:\n[[elisp:(kill-emacs)][go]] :tag:";
    for (const line of [1, 2, 4]) {
      const sandbox = await open({ "a.org": "* Title\n- item\n\nParagraph.\n" });
      await apply(sandbox, "edit", `a.org:${line}`, to);
      const doc = scanOrg(sandbox.read("a.org"));
      expect(doc).toMatchObject({ declaresKeywords: false, headlines: [{ todo: null, tags: [], drawer: null }] });
      expect(doc.text).not.toContain("[[elisp:");
    }
  });

  it("keeps a private tag that the new words leave out, and refuses blank words", async () => {
    const sandbox = await open({ "a.org": "* Health\n- slept badly @personal\n" });
    await apply(sandbox, "edit", "slept badly", "slept well");
    expect(sandbox.read("a.org")).toBe("* Health\n- slept well @personal\n");
    await expect(sandbox.run("edit", { query: "slept", to: " " })).rejects.toMatchObject({ code: "usage" });
  });
});

describe("refile", () => {
  it("moves a fact with its source link to a section, new or not", async () => {
    const sandbox = await open();
    expect(await apply(sandbox, "refile", "risotto", "home")).toMatchObject({
      place: "Cooking → Home",
      after: RISOTTO,
    });
    expect(sandbox.read(NOTES)).toBe(KNOWLEDGE.replace(`${RISOTTO}\n`, "").replace("čaj.\n", `čaj.\n${RISOTTO}\n`));
    await apply(sandbox, "refile", "sushi", "Japan");
    expect(sandbox.read(NOTES)).toMatch(/\* Japan\n:PROPERTIES:\n.*\n:END:\n\n- Rinse sushi.*\n {2}- Five changes/);
    sandbox.write(NOTES, sandbox.read(NOTES).replace("Notes", "Mine"));
    await sandbox.run("undo", {});
    await sandbox.run("undo", {});
    expect(sandbox.read(NOTES)).toBe(KNOWLEDGE.replace("Notes", "Mine"));
  });

  it("keeps a private fact private, and its new section public", async () => {
    const sandbox = await open();
    await apply(sandbox, "refile", "safe code", "Home");
    const { hits } = await sandbox.run("search", { query: "safe meeting" });
    expect(Object.fromEntries(hits.map((hit) => [hit.snippet, [hit.path[0], hit.private]]))).toEqual({
      "The safe code is 9911.": ["Home", true],
      "The meeting room is number 12.": ["Home", false],
    });
  });

  it("refuses to move a section into itself", async () => {
    const sandbox = await open();
    await expect(sandbox.run("refile", { query: `${NOTES}:3`, to: "Cooking" })).rejects.toMatchObject({
      code: "unchanged",
    });
  });
});
