import { expect, test } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";

const NOTES = "notes/notes.org";
const FILES = {
  [NOTES]: `* Books to read
- Dune
* Garden
- The beds face south, and dry out quickly in June.
* Home
- Gift ideas:
  - A scarf
- The boiler is serviced in May.
** Shopping [1/2]
- [X] Milk
- [ ] Eggs
`,
  "notes/leisure.org": "* Films to watch [0/1]\n** TODO Alien\n* Trips\nPlaces to visit:\n1. Porto\n\nThat is all.\n",
  "notes/packing.org": "#+TITLE: Packing list\n\n- Passport\n",
};

const withoutLinks = (text: string) => text.replaceAll(/ \[\[id:.*?\]\]|:PROPERTIES:[^]*?:END:\n/g, "");

test.each([
  ["Add Middlemarch to books to read", NOTES, "- Dune\n- Middlemarch\n* Garden"],
  ["add To the Lighthouse to my Books to Read list.", NOTES, "- Dune\n- To the Lighthouse\n"],
  ["Put a teapot on gift ideas", NOTES, "  - A scarf\n  - a teapot\n- The boiler"],
  ["add milk to the shopping list", NOTES, "[1/3]\n- [X] Milk\n- [ ] Eggs\n- [ ] milk\n"],
  ["Add Heat to films to watch", "notes/leisure.org", /\[0\/2\]\n\*\* TODO Alien\n+\*\* TODO Heat\n/],
  ["Add Ghent to places to visit", "notes/leisure.org", "1. Porto\n2. Ghent\n\nThat"],
  ["add a charger to the packing list", "notes/packing.org", "- Passport\n- a charger\n"],
])("%j joins its list, and is undone", async (text, file, expected) => {
  const box = await testSandbox({ files: FILES });
  await box.run("note", { text });
  expect(withoutLinks(box.read(file))).toMatch(expected);
  await box.run("undo", {});
  expect(box.read(file).replaceAll("\n\n", "\n")).toBe(FILES[file as keyof typeof FILES].replaceAll("\n\n", "\n"));
  expect(box.read("inbox.org")).toContain(text);
});

test("a list that does not exist yet is started, and then joined", async () => {
  const box = await testSandbox({ files: FILES });
  for (const text of ["Add Emma to books to sell", "add Dune to my books to sell list"])
    await box.run("note", { text });
  expect(withoutLinks(box.read(NOTES))).toMatch(/^\* Books to sell\n+- Emma\n- Dune\n/m);
});

test("what a list has is not added again", async () => {
  const box = await testSandbox({ files: FILES });
  expect((await box.run("note", { text: "add dune to books to read" })).filed).toMatchObject([{ duplicate: true }]);
  expect(box.read(NOTES)).toBe(FILES[NOTES]);
});

test.each([
  "Add compost to the garden",
  "add compost to garden",
  "Add Emma to the mailing list",
  "add soda to beans to soften",
  "Add Emma to books to read if Ann likes it",
])("%j names no list, and keeps its words", async (text) => {
  const box = await testSandbox({ files: FILES });
  const { filed } = await box.run("note", { text });
  expect(filed[0]?.text.toLowerCase()).toContain(text.toLowerCase());
});
