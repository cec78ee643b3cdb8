import { expect, test } from "vitest";
import { runCommand } from "../../../core/app/command-table.ts";
import { createJob } from "../../../core/base/job.ts";
import { Problem } from "../../../core/base/problem.ts";
import { searchBackground } from "../../../core/features/search/background.ts";
import { tryLock } from "../../../core/vault/lock.ts";
import { scriptedModels } from "../../support/scripted-models.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

/** An embedder that knows one subject. `before` runs ahead of each call. */
async function open(files, before = async () => {}) {
  const seen = [];
  async function embed(texts, call) {
    await before(texts, call);
    seen.push(...texts);
    return texts.map((text) => (/dog|puppy/i.test(text) ? Float32Array.of(1, 0) : Float32Array.of(0, 1)));
  }
  const embedder = { name: "dogs", fingerprint: "dogs", maxTokens: 128, embed };
  const sandbox = await testSandbox({ files, openModels: scriptedModels({ embedder }) });
  const titles = async (query, keyword = false) =>
    (await sandbox.run("search", { query, keyword })).hits.map((hit) => hit.title);
  return { sandbox, seen, titles };
}

function logs(count) {
  return Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`daily/${1950 + at}-01-01.org`, `* Year ${1950 + at}\n`]),
  );
}

test("meaning finds what words miss, even deep in a long entry, and filters still hold", async () => {
  const long = `* Long\n${"Some filler about nothing much. ".repeat(100)}\nThen a dog came.\n`;
  const { seen, titles } = await open({ "a.org": `* Walk the dog :out:\n* Tax\n${long}` });
  expect(await titles("puppy", true)).toEqual([]);
  expect(seen).toEqual([]);
  expect((await titles("puppy")).sort()).toEqual(["Long", "Walk the dog"]);
  expect(await titles("puppy tag:out")).toEqual(["Walk the dog"]);
  expect(Math.max(...seen.map((text) => text.length))).toBeLessThan(900);
});

test("nothing private or archived is embedded, and a query with a private tag goes by its words", async () => {
  const { sandbox, seen, titles } = await open({
    "a.org":
      "* Open\n* Canary :@personal:\n** Canary child\n* Vault :crypt:\ncanary\n* Joined [[x][@pers]]onal canary\n",
    "b.md": "# Canary\n\ntext\n\n# Later\n\n@PERSONAL\n",
    "archive/2026-01.org": "* Archived canary\n",
  });
  await sandbox.run("index", {});
  expect(await titles("canary tag:@personal")).toEqual(["Canary", "Canary child"]);
  expect(await titles("canary @personal")).toContain("Canary");
  expect(seen).toContain("Open");
  expect(seen.join()).not.toMatch(/canary/i);
});

test("a backlog goes newest first with progress, resumes after a stop, and embeds nothing twice", async () => {
  const { sandbox, seen } = await open(logs(60));
  const control = new AbortController();
  const progress = ({ done }) => done > 0 && control.abort();
  await expect(
    runCommand(sandbox.memex, "index", {}, createJob({ signal: control.signal, progress })),
  ).rejects.toThrow();
  expect(seen.filter((text) => text.startsWith("Year")).slice(0, 2)).toEqual(["Year 2009", "Year 2008"]);
  expect(seen).not.toContain("Year 1950");
  const before = seen.length;
  expect((await runCommand(await sandbox.open(), "index", {})).embedded).toBe(seen.length - before);
  expect(seen).toContain("Year 1950");
  sandbox.write("moved.org", "* Year 1950\n* Fresh\n");
  expect((await sandbox.run("index", {})).embedded).toBe(1);
  expect(new Set(seen).size).toBe(seen.length);
});

test("the agent embeds in the background, and a search does not wait for it", async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  let waiting = false;
  const { sandbox, seen, titles } = await open({ ...logs(60), "a.org": "* Walk the dog\n" }, (_, call) => {
    waiting ||= !call.urgent;
    return call.urgent ? undefined : held;
  });
  await testAgent(sandbox, { features: [searchBackground], timing: { quiet: 10 } });
  await eventually(() => expect(waiting).toBe(true));
  expect(await titles("dog")).toEqual(["Walk the dog"]);
  release();
  await eventually(() => expect(seen).toContain("Year 1950"));
  expect(await titles("puppy")).toEqual(["Walk the dog"]);
});

test("a failing embedder leaves keyword search working", async () => {
  const fail = () => Promise.reject(new Problem("model-failed", "It crashed.", "Pull it again."));
  const { sandbox } = await open({ "a.org": "* Walk the dog\n" }, fail);
  expect(await sandbox.run("search", { query: "dog" })).toMatchObject({ meaning: false, hits: [{ line: 1 }] });
  await expect(sandbox.run("index", {})).rejects.toMatchObject({ code: "model-failed" });
});

test("embedding in the background gives way while notes are being filed", async () => {
  const { sandbox, seen, titles } = await open(logs(3));
  const release = tryLock(sandbox.memex.vault.state, "compile")!;
  const started = new Promise((resolve) =>
    sandbox.memex.events.on("work", ({ name }) => name === "embed" && resolve(name)),
  );
  await testAgent(sandbox, { features: [searchBackground], timing: { quiet: 10 } });
  await started;
  expect(await titles("1951", true)).toContain("Year 1951");
  expect(seen).toEqual([]);
  release();
  await eventually(() => expect(seen.join()).toContain("Year 1951"));
});
