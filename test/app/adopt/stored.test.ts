import { cpSync, mkdirSync, readFileSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { hasConsent } from "../../../core/notes/consent.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

test("a stored record of the folder, an agreement, a container and a held entry keep their meaning", async () => {
  const inbox = readFileSync(packageFile("test/fixtures/adopted/inbox.org"), "utf8");
  const box = await testSandbox({
    init: false,
    files: { "inbox.org": inbox, "gtd.org": "" },
    env: { MEMEX_SYNC: "off" },
  });
  cpSync(packageFile("test/fixtures/adopted/state"), box.memex.vault.state, { recursive: true });
  renameSync(box.dir, `${box.dir}.drive`);
  mkdirSync(box.dir);
  box.write("README.txt", "Not mounted");
  expect(box.memex.vault.exists()).toBe(false);
  cpSync(`${box.dir}.drive`, box.dir, { recursive: true });
  expect([box.memex.vault.exists(), hasConsent(box.memex)]).toEqual([true, true]);
  await box.run("compile", {});
  expect(box.read("inbox.org")).toBe(inbox);
  expect((await box.run("pending", {})).items).toMatchObject([{ kind: "review", title: "???" }]);
});
