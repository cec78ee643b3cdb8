import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { packageFile } from "../../core/base/package-files.ts";
import { planHeadline } from "../support/plans.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const SAVES = 2500;

test.each(["in-place", "rename"])("none of 2,500 contended saves is lost when the editor writes %s", async (manner) => {
  const box = await testSandbox({ init: false, files: { "a.org": "#+TITLE: Contended\n" } });
  const script = [packageFile("test/support/busy-editor.ts"), box.path("a.org"), manner, String(SAVES)];
  const editor = spawn(process.execPath, ["--import", "tsx", ...script], { stdio: "inherit" });
  const ended = once(editor, "exit");
  let contended = 0;
  for (let write = 0; editor.exitCode === null; write++) {
    await box.memex.writer.apply(() => planHeadline(box.memex, `memex ${write}`, "a.org"));
    if (box.memex.vault.read("a.org").text.includes("* save")) contended++;
    await setImmediate();
  }
  expect(await ended).toEqual([0, null]);
  await box.memex.writer.locked(() => {});

  const saves = box
    .read("a.org")
    .match(/(?<=^\* save )\d+$/gm)!
    .map(Number);
  expect(saves.sort((a, b) => a - b)).toEqual(Array.from({ length: SAVES }, (_, save) => save));
  expect(contended).toBeGreaterThanOrEqual(100);
  expect(readdirSync(box.dir)).toEqual(["a.org"]);
});
