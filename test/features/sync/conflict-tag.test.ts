import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { org } from "../tasks/fixtures.ts";

test("the user's own tag :conflict: stops neither filing, promotion nor the agenda", async () => {
  const gtd = org(
    "#+TODO: TODO NEXT | DONE",
    "* Mediation :sequential:",
    "** DONE Hear Kim",
    "** TODO Hear Tom :conflict:",
    "** TODO Write it up",
    "* Tasks",
    "** TODO Answer the lawyer :conflict:",
    "DEADLINE: <2020-01-06 Mon>",
  );
  const box = await testSandbox({ files: { "gtd.org": gtd } });
  await box.run("note", { text: "Name the feeling before the demand #conflict" });
  expect(box.read("inbox.org")).not.toContain("Name the feeling");
  expect((await box.run("promote", {})).promoted).toMatchObject([{ title: "Hear Tom" }]);
  expect((await box.run("agenda", {})).items[0]).toMatchObject({ group: "overdue", title: "Answer the lawyer" });
  expect((await box.run("pending", {})).items).toEqual([]);
});

test.each([
  ["unlabelled.org", 6],
  ["labelled.org", 1],
])("the stored conflict copies in %s wait for the user", async (name, count) => {
  const box = await testSandbox({ files: { "a.org": readFileSync(packageFile(`test/fixtures/conflicts/${name}`)) } });
  expect((await box.run("pending", {})).items.map(({ kind }) => kind)).toEqual(Array(count).fill("conflict"));
});
