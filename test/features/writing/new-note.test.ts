import { expect, test } from "vitest";
import { inEmacs } from "../../support/emacs.ts";
import { org, taskSandbox } from "../tasks/fixtures.ts";

const withoutId = (text: string) => text.replace(/:ID: .*\n/, "");
const DRAWER = ":PROPERTIES:\n:CREATED:  [2026-04-13 Mon 18:40]\n:AUTHOR:   Tester\n";

test("a new note has an ID and a title, a second of that title another file, and undo removes it", async () => {
  const box = await taskSandbox({});
  const first = await box.run("new", { title: "Žlutý kůň" });
  const second = await box.run("new", { title: "Žlutý kůň", text: "* Not a headline" });
  expect([first.file, second.file]).toEqual(["notes/zluty_kun.org", "notes/zluty_kun_2.org"]);
  expect(withoutId(box.read(first.file))).toBe(`${DRAWER}:END:\n#+TITLE: Žlutý kůň\n\n`);
  expect(first.offset).toBe(box.read(first.file).length);
  expect(inEmacs(first.path, '(org-entry-get nil "ID")')).toMatch(/^[\da-f-]{36}$/);
  expect(box.read(second.file)).not.toMatch(/^\* /m);
  await box.run("undo", {});
  expect(box.has(second.file)).toBe(false);
  await expect(box.run("new", { title: "x", folder: "../out" })).rejects.toThrow("not a folder of notes");
});

test.each([
  ["most notes are Markdown", { "notes/a.md": "", "notes/b.md": "", "notes/c.org": "" }, "notes/Q - A.md"],
  [
    "Obsidian names a folder",
    { ".obsidian/app.json": '{"newFileLocation":"folder","newFileFolderPath":"In"}' },
    "In/Q - A.md",
  ],
])("where %s, a new note is Markdown, and states a title that its name cannot", async (_, files, file) => {
  const box = await taskSandbox(files);
  expect((await box.run("new", { title: "Q: A?" })).file).toBe(file);
  expect(box.read(file)).toBe('---\ntitle: "Q: A?"\n---\n');
  await box.run("undo", { id: (await box.run("new", { title: "Empty" })).id });
  expect(box.has(file.replace("Q - A", "Empty"))).toBe(false);
});

test("templates serve notes and days, and their tasks stay off the agenda", async () => {
  const box = await taskSandbox({
    "templates/note.org": "Begun {{date}}.\n",
    "templates/Book.org":
      "\uFEFF:PROPERTIES:\r\n:ID: same\r\n:KIND: book\r\n:END:\r\n#+title: On {{title}}\r\n* TODO Read\r\n{{cursor}}\r\n* Quotes",
    "templates/day.org": "* Plan for {{date:dddd, h:mm A}}\n- {{cursor}}\n* Log",
  });
  expect(box.read((await box.run("new", { title: "A" })).file)).toMatch(/#\+TITLE: A\n\nBegun 2026-04-13\.\n$/);
  const book = await box.run("new", { title: "Emma", template: "book" });
  const text = box.read(book.file);
  expect(withoutId(text)).toBe(`${DRAWER}:KIND: book\n:END:\n#+title: On Emma\n* TODO Read\n\n* Quotes`);
  expect([text.includes("same"), text.slice(book.offset)]).toEqual([false, "\n* Quotes"]);
  expect((await box.run("tasks", {})).groups.flatMap(({ tasks }) => tasks.map(({ file }) => file))).toEqual([
    book.file,
  ]);
  await expect(box.run("new", { template: "none" })).rejects.toThrow("no template");

  const today = await box.run("journal", {});
  expect(box.read(today.file)).toMatch(/#\+TITLE: 2026-04-13\n\n\* Plan for Monday, 6:40 PM\n- \n\* Log\n$/);
  expect(box.read(today.file).slice(today.offset)).toBe("\n* Log\n");
  expect(await box.run("journal", {})).toEqual({ ...today, id: null, offset: null });
});

test("in a datetree, today is its headline", async () => {
  const tree = org("* 2026", "** 2026-04 April", "*** 2026-04-12 Sunday", "Rain.");
  const box = await taskSandbox({ "journal.org": tree }, { env: { MEMEX_DAILY: "journal.org" } });
  const { file, line } = await box.run("journal", {});
  expect(box.read(file).split("\n")[line - 1]).toBe("*** 2026-04-13 Monday");
});

test("a private note's title is in no file name", async () => {
  const box = await taskSandbox({});
  const { file } = await box.run("new", { title: "Divorce @personal" });
  expect(file).toBe("notes/private_note.org");
  expect(box.read(file)).toContain("#+TITLE: Divorce\n#+FILETAGS: :@personal:\n");
});

test.each([
  ["a.md", "[[Ada Byron#Life|her]]", "Ada Byron#Life", "notes/Ada Byron.md"],
  ["a.md", "[[People/Ada]]", "People/Ada", "People/Ada.md"],
  ["a.md", "[[Why? Because]]", "Why? Because", "notes/Why Because.md"],
  ["in/a.md", "[x](sub/Ada%20B.md)", "sub/Ada%20B.md", "in/sub/Ada B.md"],
  ["in/a.org", "[[file:ada.org][Ada]]", "file:ada.org", "in/ada.org"],
  ["a.org", "[[roam:Ada Byron]]", "roam:Ada Byron", "notes/ada_byron.org"],
  ["a.org", "[[id:1234][Ada]]", "id:1234", "notes/ada.org"],
  ["a.org", "[[Ada Byron]]", "Ada Byron", "notes/ada_byron.org"],
])("in %s, %s leads to the note that is made for it", async (from, written, link, file) => {
  const box = await taskSandbox({ [from]: `See ${written}.\n` });
  expect((await box.run("link missing", { link, from })).file).toBe(file);
  const { id } = await box.run("link create", { link, from });
  expect((await box.run("links", { target: from })).links.map((hit) => hit.file)).toEqual([file]);
  await box.run("undo", { id });
  expect([box.has(file), box.read(from)]).toEqual([false, `See ${written}.\n`]);
});

test("no note is offered for a picture, a heading or a path outside, and one for a private link is private", async () => {
  const box = await taskSandbox({ "a.org": "* Pay :@personal:\n[[Raise talk]]\n", "b.md": "" });
  for (const [link, from] of [
    ["a.png", "b.md"],
    ["../../out", "b.md"],
    [".git/x", "b.md"],
    ["b", "b.md"],
    ["*Heading", "a.org"],
    ["file:/tmp/x.org", "a.org"],
  ])
    expect(await box.run("link missing", { link, from }), link).toBeNull();
  const { file } = await box.run("link create", { link: "Raise talk", from: "a.org" });
  expect([file, box.read(file).includes(":@personal:")]).toEqual(["notes/private_note.org", true]);
});
