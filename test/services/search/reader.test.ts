import { expect, test } from "vitest";
import { read } from "../../../core/services/search/search.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const files = {
  "notes/birds.org": `:PROPERTIES:
:ID: birds
:END:
#+TITLE: Birds

On feathers.
* Owls [1/2]
:PROPERTIES:
:ID: owls
:CUSTOM_ID: night
:END:

Barn owls hunt voles.
** Secret nest @personal
Behind the chapel.
** Tawny
Hoots.
`,
  "notes/notes.org":
    "* Nature\n- [[https://example.org][An article]]\n  - Voles hide from barn owls.\n- Moss is soft.\n",
  "daily/2026-04-12.org": "* Walk\nSaw [[id:owls][one]].\n* Later\nSee [[file:../notes/birds.org::*Tawny][this]].\n",
  "guide.md": "# Guide\n\nSee [birds](notes/birds.org).\n\n## First steps\n\n```\ncode\n```\n",
  ".env": "MEMEX_USER=Hidden\n",
};

test("an entry is read with all under it, by line or by ID", async () => {
  const sandbox = await testSandbox({ files });
  const owls = await sandbox.run("read", { file: "notes/birds.org", line: 13 });
  expect(owls).toMatchObject({ line: 7, title: "Owls [1/2]", path: ["Birds"], format: "org" });
  expect(owls.text).toBe(files["notes/birds.org"].slice(files["notes/birds.org"].indexOf("* Owls")));
  expect(owls.body).toBe("Barn owls hunt voles.\n** Secret nest @personal\nBehind the chapel.\n** Tawny\nHoots.");
  expect(await sandbox.run("read", { id: "owls" })).toEqual(owls);
  for (const file of ["notes/notes.org", "guide.md"])
    expect((await sandbox.run("read", { file })).text).toBe(files[file]);
  expect((await sandbox.run("read", { file: "notes/notes.org", line: 2 })).text).toMatch(/^- .*\n {2}- Voles.*\n$/);
  expect((await sandbox.run("read", { file: "guide.md", line: 5 })).body).toBe("```\ncode\n```");
});

test("an outside tool reads nothing private, and nobody reads what is not a note", async () => {
  const sandbox = await testSandbox({ files });
  const guarded = await read(sandbox.memex, { file: "notes/birds.org" });
  expect(guarded.text).toContain("Hoots.");
  expect(JSON.stringify(guarded)).not.toMatch(/secret|chapel/i);
  const secret = read(sandbox.memex, { file: "notes/birds.org", line: 15 });
  await expect(secret).rejects.toMatchObject({ code: "not-found" });
  for (const file of [".env", "../outside.org", ".git/config", "missing.org"]) {
    await expect(sandbox.run("read", { file })).rejects.toMatchObject({ code: "not-found" });
  }
});

test("links lead to a file and line inside the folder", async () => {
  const sandbox = await testSandbox({ files });
  const expected = {
    "id:owls": "notes/birds.org:7",
    "id:birds": "notes/birds.org:1",
    "file:../notes/birds.org::*Owls": "notes/birds.org:7",
    "file:../notes/birds.org::#night": "notes/birds.org:7",
    "file:../notes/birds.org::12": "notes/birds.org:12",
    "../guide.md#first-steps": "guide.md:5",
    [`file:${sandbox.path("guide.md")}`]: "guide.md:1",
    "*Later": "daily/2026-04-12.org:3",
    "id:unknown": null,
    "file:../../outside.org": null,
    "https://example.org/a.org": null,
  };
  for (const [link, where] of Object.entries(expected)) {
    const { place } = await sandbox.run("resolve", { link, from: "daily/2026-04-12.org" });
    expect(place && `${place.file}:${place.line}`, link).toBe(where);
  }
});

test("an entry lists what links to it and what is about the same things", async () => {
  const sandbox = await testSandbox({ files });
  const titles = (hits) => hits.map((hit) => hit.title).sort();
  const owls = await sandbox.run("neighbours", { id: "owls" });
  expect(titles(owls.backlinks)).toEqual(["Walk"]);
  expect(owls.related[0].title).toBe("Voles hide from barn owls.");
  expect(titles((await sandbox.run("neighbours", { file: "notes/birds.org", line: 16 })).backlinks)).toEqual(["Later"]);
  expect(titles((await sandbox.run("neighbours", { file: "notes/birds.org" })).backlinks)).toEqual(["Guide", "Later"]);
});
