import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { org, taskSandbox } from "../../features/tasks/fixtures.ts";

const note = (id: string, title: string, text: string) =>
  org(`:PROPERTIES:\n:ID: ${id}\n:END:\n#+TITLE: ${title}`, "", text);
const FILES = {
  "notes/notes.org": org("* Garden :home:", "- Leeks", "  - Deep holes", "- Beans", "** Shed", "* Car"),
  "notes/oil.org": note("oil", "Linseed oil", "Dries slowly on oak. See [[id:rags][rags]]."),
  "notes/rags.org": note("rags", "Oily rags burn", "Spread them out. [[file:table.md]]"),
  "notes/table.md": "# The table\n\nFinished with [oil](oil.org).\n",
  "notes/oak.org": note("oak", "Oak", "Oak dries slowly, and stains with iron."),
  "daily/2026-03-02.org": org("* Shop", "Bought linseed oil."),
  "daily/2026-04-01.org": org("* Rash :@personal:", "From [[id:oil][the oil]], I think.", "* Rain :home:"),
};

test("each shelf lists its own, a row can be looked into, and a filter reads the words too", async () => {
  const box = await taskSandbox(FILES);
  const shelf = async (input: object) =>
    (await box.run("library", input)).rows.map(({ title, count }) => `${title} ${count}`);
  expect(await shelf({})).toEqual(["Garden 3", "Car 0"]);
  expect(await shelf({ inside: "notes/notes.org:1" })).toEqual(["Leeks 1", "Beans 0", "Shed 0"]);
  expect(await shelf({ shelf: "journal" })).toEqual(["2026-04-01 2", "2026-03-02 1"]);
  expect(await shelf({ shelf: "journal", filter: "bought" })).toEqual(["2026-03-02 1"]);
  expect((await shelf({ shelf: "notes" })).sort()).toEqual([
    "Linseed oil 0",
    "Oak 0",
    "Oily rags burn 0",
    "The table 0",
  ]);
  expect(await shelf({ shelf: "tags" })).toEqual(["@personal 1", "home 6"]);
  expect(await shelf({ shelf: "tags", inside: "home", filter: "rain" })).toEqual(["Rain 0"]);
  expect(await box.run("library", { shelf: "files", limit: 1 })).toMatchObject({
    rows: [{ title: "daily/2026-03-02.org" }],
    total: 9,
  });
});

test("links, backlinks, mentions and related notes are told apart, and an outside tool sees no private one", async () => {
  const box = await taskSandbox(FILES);
  const files = (around: object) =>
    Object.fromEntries(
      ["links", "backlinks", "mentions", "related"].map((name) => [name, around[name].map(({ file }) => file).sort()]),
    );
  const own = (await box.cli(["links", "oil", "--json"])).json;
  expect(files(own)).toEqual({
    links: ["notes/rags.org"],
    backlinks: ["daily/2026-04-01.org", "notes/table.md"],
    mentions: ["daily/2026-03-02.org"],
    related: ["notes/oak.org"],
  });
  expect(own.edges).toContainEqual(["notes/rags.org:1", "notes/table.md:1"]);
  expect(JSON.stringify(await runCommand(box.memex, "links", { target: "notes/oil.org" }))).not.toMatch(/04-01|Rash/);
});

test("a word in common, or only small words, make no notes related", async () => {
  const box = await taskSandbox({
    "notes/a.org": note("a", "Passport", "It is in the drawer, and it expires in August."),
    "notes/b.org": note("b", "Milk", "It is in the fridge, and it expires soon."),
    "notes/c.org": note("c", "Passwords", "They are in the manager, and that is that."),
  });
  expect((await box.run("links", { target: "a" })).related).toEqual([]);
});

test.each([
  ["Bread", "notes/bread.org"],
  ["oven log", "notes/x1.md"],
  ["x1.md", "notes/x1.md"],
  ["rye_starter", "notes/rye_starter.org"],
  ["notes/rye_starter.org", "notes/rye_starter.org"],
  ["To do: in March", "notes/list.org"],
  ["2026-03-02.org", "notes/2026-03-02.org"],
])("the exact title or name %j is first in search and in the library", async (typed, file) => {
  const rival = (words) => org(`* About ${words} ${words}`, `${words}, ${words} and ${words}.`);
  const box = await taskSandbox({
    "notes/bread.org": note("bread", "Bread", "Flour, water, salt and time. ".repeat(40)),
    "notes/x1.md": "# Oven log\n\nHot.\n",
    "notes/rye_starter.org": org("* Feeding", "Daily."),
    "notes/list.org": note("list", "To do: in March", "Paint."),
    "notes/2026-03-02.org": org("* Plans", "None."),
    "daily/2026-03-02.md": rival("do"),
    "notes/about bread.org": `${rival(typed)}* Bread\nBread.\n`,
  });
  expect((await box.run("search", { query: typed })).hits[0].file).toBe(file);
  for (const shelf of ["notes", "files"])
    expect((await box.run("library", { shelf, filter: typed })).rows[0].hit.file).toBe(file);
});
