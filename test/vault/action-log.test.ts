import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { categoryOf } from "../../core/base/action.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { decodeAction } from "../../core/vault/action-rows.ts";
import { testSandbox } from "../support/test-sandbox.ts";

function fixture(format: number) {
  return readFileSync(packageFile(`test/fixtures/actions/format-${format}.jsonl`), "utf8");
}

function rowsOf(text: string) {
  return text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
}

const [FORMAT_1, FORMAT_2] = [rowsOf(fixture(1)), rowsOf(fixture(2))];

test("every shape of row in format 1 is upgraded, and is reported as the kind that it had", () => {
  expect(FORMAT_1.map(decodeAction)).toEqual(FORMAT_2);
  expect(FORMAT_2.map(categoryOf)).toEqual(FORMAT_1.map(({ kind }) => kind));
});

test("rows of format 2 are read as they are", () => {
  expect(FORMAT_2.map(decodeAction)).toEqual(FORMAT_2);
});

test("a row that lacks what its kind needs is skipped", () => {
  const needed = ["captures", "capture", "entry", "filed", "movedTo", "promoted", "passage", "undoes", "restores"];
  for (const field of [...needed, "kind", "files", "time"]) {
    const rows = FORMAT_2.filter((row) => field in row);
    expect(new Set(rows.map((row) => decodeAction({ ...row, [field]: 7.5e20 }))), field).toEqual(new Set([null]));
  }
});

test("a log of both formats lists the same actions either way, and what is stored stays as it is", async () => {
  const box = await testSandbox({ env: { MEMEX_SYNC: "off" } });
  const { path } = box.memex.actionLog;
  writeFileSync(path, fixture(2));
  const { actions } = await box.run("log", { limit: 99 });
  expect(actions).toHaveLength(FORMAT_2.length);
  expect(actions.map(({ summary }) => summary)).toEqual(
    expect.arrayContaining(["Moved to Garden", "Ticked", "Held for your review", "Became the next action"]),
  );
  writeFileSync(path, fixture(1));
  expect((await box.run("log", { limit: 99 })).actions).toEqual(actions);

  await box.run("note", { text: "Rhubarb likes shade" });
  const added = readFileSync(path, "utf8").replace(fixture(1), "");
  const keysOf = (rows, kind) => Object.keys(rows.find((row) => row.kind === kind)).toSorted();
  for (const kind of ["capture", "filing"]) expect(keysOf(rowsOf(added), kind)).toEqual(keysOf(FORMAT_2, kind));
  appendFileSync(path, '{"v":2,"kind":"constructor"}\n');
  expect((await box.run("log", { limit: 99 })).actions).toHaveLength(FORMAT_2.length + 2);
});
