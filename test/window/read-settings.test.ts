import { expect, test } from "vitest";
import { readSettings } from "../../electron/read-settings.ts";
import { testSandbox } from "../support/test-sandbox.ts";

test("bad values that a capture can do without are left out, and the first is reported", async () => {
  const sandbox = await testSandbox({
    files: { "../.config/memex/.env": "MEMEX_INBOX=in.org\nMEMEX_SYNC=no\nMEMEX_FETCH=yes\n" },
  });
  const { settings, fault } = readSettings({ ...sandbox.env, MEMEX_THREADS: "many" });
  expect(settings?.layout.inbox).toBe("in.org");
  expect(fault?.message).toContain("MEMEX_THREADS in the environment");
});

test.each([
  ["../.config/memex/.env", "MEMEX_INBOX=../in.org\n"],
  [".env", "MEMEX_SEQUENTIAL=some\n"],
])("no inbox is guessed when %s has %s", async (file, text) => {
  const sandbox = await testSandbox({ files: { [file]: text } });
  expect(readSettings(sandbox.env)).toMatchObject({ settings: null, fault: { code: "bad-setting" } });
});
