import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { migrateOnce } from "../../core/vault/migrations.ts";
import { StateFile, StateFolder } from "../../core/vault/state-file.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const shape = z.object({ count: z.number() });
const COUNT = new StateFile("count.json", shape);

async function folder() {
  return join((await testSandbox({ init: false })).home, "state");
}

test("a state file is stored with its version, and reads as missing when it is damaged or of a later version", async () => {
  const state = await folder();
  expect(COUNT.read(state)).toBeNull();
  COUNT.write(state, { count: 3 });
  expect([COUNT.read(state), readdirSync(state)]).toEqual([{ count: 3 }, ["count.json"]]);
  expect(readFileSync(join(state, "count.json"), "utf8")).toBe('{"v":1,"count":3}');
  for (const text of ["", "null", '{"v":1,"cou', '{"v":1,"count":"3"}', '{"v":2,"count":3}']) {
    writeFileSync(join(state, "count.json"), text);
    expect(COUNT.read(state), text).toBeNull();
  }
});

test("a dry run neither writes nor removes", async () => {
  const state = await folder();
  COUNT.write({ state, dryRun: true }, { count: 1 });
  expect(existsSync(state)).toBe(false);
  COUNT.write(state, { count: 2 });
  COUNT.remove({ state, dryRun: true });
  expect(COUNT.read({ state, dryRun: true })).toEqual({ count: 2 });
});

test("a write that fails names the file, unless it is best effort", async () => {
  const state = await folder();
  writeFileSync(state, "");
  expect(() => COUNT.write(state, { count: 1 })).toThrow(/Cannot write .*count\.json/);
  expect(() => new StateFile("count.json", shape, { bestEffort: true }).write(state, { count: 1 })).not.toThrow();
});

test("an ID cannot lead out of its folder", async () => {
  const [state, counts, ids] = [await folder(), new StateFolder("counts/*.json", shape), ["../count", "a\\b", "žluť"]];
  for (const id of ids) counts.file(id).write(state, { count: 1 });
  expect([readdirSync(state), counts.ids(state).toSorted()]).toEqual([["counts"], ids]);
  expect(counts.file("\ud800").read(state)).toBeNull();
});

test("a migration runs until it has succeeded once", async () => {
  const [state, runs] = [await folder(), [] as string[]];
  await expect(migrateOnce(state, "first", () => Promise.reject(new Error("locked")))).rejects.toThrow("locked");
  for (const name of ["first", "second", "first", "second"])
    await migrateOnce(state, name, async () => void runs.push(name));
  expect(runs).toEqual(["first", "second"]);
});
