// Anyone who sees the screen can read a notice, and anyone with the repository a commit message.
import { expect, it } from "vitest";
import { isQuotable } from "../../../core/features/history/restore.ts";
import { findLostWrites } from "../../../core/features/history/overwritten.ts";
import { takeBaseline, runUpkeep } from "../../../core/features/tasks/upkeep.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

function said(box: Sandbox) {
  return JSON.stringify(box.notices) + box.git("log", "--format=%B");
}

const files = {
  "gtd.org":
    "* Tasks\n* zqproject :@personal:\n:PROPERTIES:\n:ORDERED: t\n:END:\n** DONE zqfirst\n** TODO zqsecond\n" +
    "* zqloose :@personal:\n** NEXT zqnext\n** TODO zqlater\n" +
    "* Router\n:PROPERTIES:\n:ORDERED: t\n:END:\n** DONE Buy it\n** TODO Set the password to zq7plum99\n",
  "notes/notes.org": "* zqsection :@personal:\n\n- The zqtwin is known.\n",
};
const captures = [
  "TODO Ring the zqlawyer +zqdivorce @personal",
  "TODO Ring the zqbank +zqproject",
  "The zqrash is back @personal",
  "Saw the zqdoctor #zqsection",
  "The zqtwin is known.",
  "The shed password is zq7shed99",
  "Argued with zqtom @personal #journal",
];

it("quotes no private capture, nor the private place where one went", async () => {
  const box = await testSandbox({ files });
  for (const text of [...captures, "The bakery shuts at noon"]) await box.run("note", { text });
  expect(box.notices.filter(({ kind }) => kind === "filed")).toHaveLength(captures.length + 1);
  expect(said(box)).toContain("bakery");
  expect(said(box).match(/zq\w+/gi)).toBeNull();
});

it("names no private place in the one notice of a backlog", async () => {
  const box = await testSandbox({ files });
  for (const text of captures) await box.run("capture", { text });
  await box.run("compile", {});
  expect(said(box)).toContain("Filed 7 captures");
  expect(said(box).match(/zq\w+/gi)).toBeNull();
});

it("names no private task or project when one is promoted, or none is", async () => {
  const box = await testSandbox({ files });
  await takeBaseline(box.memex);
  box.write("gtd.org", files["gtd.org"].replace("NEXT zqnext", "DONE zqnext"));
  await runUpkeep(box.memex);
  expect(box.read("gtd.org")).toContain("NEXT zqsecond");
  expect(box.notices.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["promoted", "not-sequential"]));
  expect(said(box).match(/zq\w+/gi)).toBeNull();
});

it("may quote only the public writes that a stale save removed", async () => {
  const box = await testSandbox();
  const before = box.read("inbox.org");
  for (const text of ["The bakery shuts at noon", "The zqrash is back @personal"]) await box.run("capture", { text });
  box.write("inbox.org", before);
  const lost = await findLostWrites(box.memex);
  expect(lost.map((write) => isQuotable(box.memex, write))).toEqual([true, false]);
});

it("takes the name of a private file out of any notice", async () => {
  const box = await testSandbox({
    files: { "my zq case.org": "#+FILETAGS: @personal\n", "notes/zq.md": "@personal", "open.org": "" },
  });
  const body = "Look in open.org, my zq case.org (and notes/zq.md).";
  box.memex.events.emit("notice", { kind: "conflict", level: "attention", title: "A save to notes/zq.md", body });
  expect(box.notices.at(-1)).toMatchObject({
    title: "A save to [a private file]",
    body: "Look in open.org, [a private file] (and [a private file]).",
  });
});
