import { expect, test } from "vitest";
import { testModels } from "../support/models.ts";
import { testSandbox } from "../support/test-sandbox.ts";
import { org } from "../features/tasks/fixtures.ts";

test("a real model drafts a next action on the project's subject, and accepting it unsticks the project", async () => {
  const text = org(
    "#+TODO: TODO NEXT | DONE",
    "* Paint the kitchen",
    "** DONE Choose a colour",
    "** TODO Walls",
    "** TODO Ceiling",
  );
  const sandbox = await testSandbox({ env: { ...(await testModels()) }, files: { "gtd.org": text } });
  const draft = await sandbox.run("project draft", { project: "Paint the kitchen" });
  expect(draft.text).toMatch(/paint|wall|kitchen|ceiling/i);
  expect(sandbox.read("gtd.org")).toBe(text);
  await sandbox.run("project add", { project: draft.project.target, text: draft.text, drafted: true });
  expect((await sandbox.run("agenda", {})).items).toMatchObject([{ group: "next", title: draft.text }]);
});

test("what real models file and distill passes the audit", async () => {
  const sandbox = await testSandbox({ env: { ...(await testModels()) } });
  await sandbox.run("note", { text: "Toast risotto rice for 2 minutes before adding stock" });
  const idea = "Study\nI realised that short daily reviews are remembered far longer than one long session.";
  await sandbox.run("note", { text: idea, journal: true });
  const { notes, suggestions } = await sandbox.run("distill", {});
  for (const { id } of suggestions) await sandbox.run("accept", { id });
  expect([...notes, ...suggestions]).toHaveLength(1);
  expect(sandbox.git("ls-files", "notes")).toMatch(/reviews/);
  expect((await sandbox.run("audit", {})).findings).toEqual([]);
});
