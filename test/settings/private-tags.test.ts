import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it } from "vitest";
import { assertPrivateTagsCurrent } from "../../core/notes/privacy/settings.ts";
import { loadSettings } from "../../core/settings/load.ts";
import { testSandbox } from "../support/test-sandbox.ts";

async function configured(text, options = {}) {
  const sandbox = await testSandbox(options);
  const { configFile } = sandbox.memex.settings;
  mkdirSync(dirname(configFile), { recursive: true });
  writeFileSync(configFile, `${text}\n`);
  return sandbox;
}

it.each([
  "=health;money",
  "=#health #money",
  "=health #money # my tags",
  "=“health money”",
  "=„health“, ‘money’",
  '="health" "money"',
  '=["health", "money"]',
  "= :health:money:\r",
  "=health，money",
  "=health\nexport MEMEX_PRIVATE_TAGS=money",
  "=health\nmemex_private_tag=money",
])("MEMEX_PRIVATE_TAGS%s names two tags", async (rest) => {
  const { env } = await configured(`MEMEX_PRIVATE_TAGS${rest}`, { init: false });
  expect(loadSettings(env)).toMatchObject({ privateTags: ["@personal", "health", "money"], privateTagsFault: null });
});

it("refuses to save tags that it does not understand", async () => {
  const { env } = await testSandbox({ init: false });
  expect(() => loadSettings(env, { MEMEX_PRIVATE_TAGS: "health*" })).toThrow('"health*" is not a tag');
});

it("tags that are not understood stop models, the calendar and MCP by their value, and not capture or search", async () => {
  const sandbox = await configured("MEMEX_PRIVATE_TAGS=health&money");
  const memex = await sandbox.open();
  expect(await memex.models.chat()).toMatchObject({ state: "unavailable", problem: { code: "bad-setting" } });
  expect(memex.settings.fetch).toBe("off");
  expect(() => assertPrivateTagsCurrent(memex.settings)).toThrow('"health&money" is not a tag');
  expect((await sandbox.cli(["agenda", "--ics"])).code).toBe(1);
  expect(await sandbox.cli(["capture", "quokka"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("health&money"),
  });
  expect((await sandbox.cli(["search", "quokka", "--json"])).json.hits).toHaveLength(1);
});

it("a running MCP server stops once a private tag is added", async () => {
  const { memex } = await configured("MEMEX_PRIVATE_TAGS=health");
  expect(() => assertPrivateTagsCurrent(memex.settings)).toThrow("private tags have changed");
});
