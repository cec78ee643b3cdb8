import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

const FILLER = "Plain words fill the page.\n\n".repeat(5000);
const files = {
  "setup.org": "#+TODO: DRAFT | SENT\n#+macro: me Ann\n",
  "papers/a.org":
    "#+SETUPFILE: ../setup.org\n* SENT Paper\nCLOSED: [2026-01-02 Fri]\nSee [cite:@k][fn:1].\n* Notes\n[fn:1] Aside.\n",
  "refs.bib": "@book{k, author = {Ann Lee}, year = 2001, title = {Tides}}\n@book{other, title = {Unused}}\n",
  "long.org": `#+title: Long\n#+filetags: :saga:\n* One\n${FILLER}* Last\n`,
  "long.md": `---\ntitle: Long\n---\n${FILLER}@personal\n`,
};

test("an entry's source keeps its line numbers, and comes with what its file defines and cites", async () => {
  const box = await testSandbox({ files });
  const { source, firstLine, references } = await box.run("read source", { file: "papers/a.org", line: 2 });
  expect([firstLine, source.text, source.states]).toEqual([
    2,
    "\n\nSee [cite:@k][fn:1].\n",
    { DRAFT: false, SENT: true },
  ]);
  expect(source.context).toMatch(/\[fn:1\] Aside[^]*#\+macro: me Ann/);
  expect(references).toEqual({ k: { authors: ["Lee"], year: "2001", title: "Tides", venue: "", url: null } });
});

test("a long note is whole, is private by its last line, and is refused to anyone but the owner", async () => {
  const box = await testSandbox({ files });
  for (const file of ["long.org", "long.md"] as const) {
    const { source, truncated, title, tags, private: isPrivate } = await box.run("read source", { file });
    expect([source.text === files[file], truncated, isPrivate]).toEqual([true, false, file === "long.md"]);
    expect(await box.run("read", { file })).toMatchObject({ title, private: isPrivate, tags });
  }
  const outside = runCommand(box.memex, "read source", { file: "long.org" }, createJob({ audience: "outside" }));
  await expect(outside).rejects.toMatchObject({ code: "refused" });
});
