import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { inEmacs } from "../../support/emacs.ts";
import { edit, org, taskSandbox } from "../tasks/fixtures.ts";

const NOTE = org(
  "#+TITLE: Shed",
  "* Roof",
  ":PROPERTIES:",
  ":ID: roof",
  ":END:",
  "Felt,  two layers. ",
  "",
  "Nails at 5 cm.",
  "** Gutter",
  "Half round.",
  "* Floor",
  "Boards.",
);

async function editing(text = NOTE, line: number | undefined = 2, file = "a.org") {
  const box = await taskSandbox({ [file]: text });
  const opened = await box.run("editor open", { file, line });
  const save = (from: string, to: string, over?: string) =>
    box.run("editor save", { id: opened.id, text: opened.text.replace(from, to), over });
  return { box, opened, save };
}

test.each([
  ["LF", NOTE],
  ["a BOM and CRLF", `\uFEFF${NOTE.replaceAll("\n", "\r\n")}`],
  ["mixed endings and no last one", NOTE.replace("Half round.\n", "Half round.\r\n").trimEnd()],
])("with %s, only the changed line changes, and undo takes it back", async (_, text) => {
  const { box, opened, save } = await editing(text);
  expect(opened.text).toBe(NOTE.slice(NOTE.indexOf("* Roof"), NOTE.indexOf("* Floor")));
  const { receipt } = await save("5 cm", "7 cm");
  expect(box.read("a.org")).toBe(text.replace("5 cm", "7 cm"));
  expect(await box.run("editor drafts", {})).toEqual([]);
  await box.run("undo", { id: receipt?.id ?? "none" });
  expect(box.read("a.org")).toBe(text);
});

test("text with no last line break does not run into the next entry", async () => {
  const { box, save } = await editing();
  await save("Half round.\n", "Square");
  expect(box.read("a.org")).toContain("Square\n* Floor");
});

describe("an edit that was made meanwhile", () => {
  test.each([
    ["above", "#+TITLE: Shed\n", "#+TITLE: Shed\n* New\n"],
    ["in the same entry", "Half round", "Square"],
    ["to its headline", "* Roof", "* TODO Roof"],
  ])("%s is kept", async (_, from, to) => {
    const { box, save } = await editing();
    edit(box, "a.org", from, to);
    expect(await save("5 cm", "7 cm")).toMatchObject({ merged: true, theirs: null });
    expect(box.read("a.org")).toBe(NOTE.replace(from, to).replace("5 cm", "7 cm"));
  });

  test.each(["a.org", "a.md"])("to the same line of %s is shown, and replaced only as it was shown", async (file) => {
    const { box, save } = await editing(NOTE, file === "a.org" ? 2 : 1, file);
    edit(box, file, "5 cm", "9 cm");
    const first = await save("5 cm", "7 cm");
    expect([first.receipt, first.theirs?.text.includes("9 cm"), box.read(file)]).toEqual([
      null,
      true,
      NOTE.replace("5 cm", "9 cm"),
    ]);
    edit(box, file, "9 cm", "10 cm");
    const second = await save("5 cm", "7 cm", first.theirs?.hash);
    expect(second.theirs?.text).toContain("10 cm");
    await save("5 cm", "7 cm", second.theirs?.hash);
    expect(box.read(file)).toBe(NOTE.replace("5 cm", "7 cm"));
  });

  test("that removed the entry is shown too", async () => {
    const { box, opened, save } = await editing();
    edit(box, "a.org", opened.text, "");
    expect((await save("5 cm", "7 cm")).theirs?.text).toBe("");
  });
});

test("a stored draft is offered after a crash, and still merges", async () => {
  const box = await taskSandbox({ "a.org": NOTE.replace("Boards", "Planks") });
  cpSync(packageFile("test/fixtures/drafts"), join(box.memex.vault.state, "drafts"), { recursive: true });
  const [draft] = await box.run("editor drafts", {});
  const { id, text } = await box.run("editor open", { file: "a.org", line: 2 });
  expect([draft?.title, id]).toEqual(["Roof", draft?.id]);
  await box.run("editor save", { id, text });
  expect(box.read("a.org")).toBe(NOTE.replace("Boards", "Planks").replace("5 cm", "7 cm"));
});

test("the user may change their own journal, by the editor, by its place or as a task", async () => {
  const log = "daily/2026-04-01.org";
  const { box, save } = await editing(org("* Rain", "All day.", "* TODO Bail"), 1, log);
  await save("All day", "All morning");
  const [change] = (await box.run("edit", { query: `${log}:1`, to: "Storm" })).candidates;
  await box.run("confirm", { token: change?.token ?? "" });
  await box.run("task priority", { tasks: [`${log}:3`], to: "A" });
  expect(box.read(log)).toBe(org("* Storm", "All morning.", "* TODO [#A] Bail"));
});

const LIST = org("* Pack [0/3] [0%]", "- [ ] Tent [0/2]", "  - [ ] Poles", "  - [ ] Pegs", "- [ ] Map", "- [ ] Map");

test.each([
  [3, "[ ] Poles", 0],
  [6, "[ ] Map", 1],
])("ticking line %i writes what Emacs does", async (line, text, nth) => {
  const box = await taskSandbox({ "a.org": LIST, "b.org": LIST });
  await box.run("tick", { file: "a.org", line: 1, text, nth });
  expect(box.read("a.org")).toBe(
    inEmacs(box.path("b.org"), `(progn (forward-line ${line - 1}) (org-toggle-checkbox) (buffer-string))`),
  );
});

test("a Markdown box is ticked, also in a callout, and one in code or one that has changed is refused", async () => {
  const box = await taskSandbox({ "a.md": "```\n- [ ] a\n```\n- [ ] a\n\n> [!todo]\n> - [/] b\n" });
  await expect(box.run("tick", { file: "a.md", text: "[ ] a", nth: 0 })).rejects.toThrow("has changed");
  await box.run("tick", { file: "a.md", text: "[ ] a", nth: 1 });
  await box.run("tick", { file: "a.md", text: "[/] b", nth: 0 });
  expect(box.read("a.md")).toBe("```\n- [ ] a\n```\n- [x] a\n\n> [!todo]\n> - [x] b\n");
  await expect(box.run("tick", { file: "a.md", text: "[ ] a", nth: 1 })).rejects.toThrow("has changed");
});
