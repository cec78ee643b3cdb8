import { expect, test } from "vitest";
import { testSandbox } from "../../support/test-sandbox.ts";

const note = (title: string, tags = "") => `#+TITLE: ${title}\n${tags && `#+FILETAGS: ${tags}\n`}\nSo it seems.\n`;

test("the library groups notes by their tag, or else by theme, and a subject can be looked into", async () => {
  const files = {
    "notes/cold_dough_rises_slowly.org": note("Cold dough rises slowly"),
    "notes/rest_it_first.org": note("Rest it first", ":@home:cooking:"),
    "notes/bowline.org": note("Bowline", ":rope_work:"),
    "notes/xyzzy.org": note("Xyzzy"),
    "daily/2026-04-13.org": "* Dough\n",
  };
  const sandbox = await testSandbox({ files });
  const shelf = async (input: object) =>
    (await sandbox.run("library", { shelf: "subjects", ...input })).rows.map(({ title, count }) => `${title} ${count}`);
  expect(await shelf({})).toEqual(["Cooking 2", "Rope work 1", "Other 1"]);
  expect((await shelf({ inside: "Cooking" })).sort()).toEqual(["Cold dough rises slowly 0", "Rest it first 0"]);
  expect(await shelf({ inside: "Cooking", filter: "dough" })).toEqual(["Cold dough rises slowly 0"]);
  expect([await shelf({ filter: "rope" }), await shelf({ inside: "Nothing" })]).toEqual([["Rope work 1"], []]);
});
