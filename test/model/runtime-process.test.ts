import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test, vi } from "vitest";
import { nodeLauncher, type Launcher } from "../../core/services/models/launcher.ts";
import { packageFile } from "../../core/base/package-files.ts";
import { modelsFor, ready, scratch } from "../services/models/fixtures.ts";
import { hollowGguf } from "../services/models/hollow-gguf.ts";
import { testModels } from "../support/models.ts";

// On a GPU, a job that crashes runs again on the CPU.
vi.stubEnv("NODE_LLAMA_CPP_GPU", "false");

let env;
beforeAll(async () => void (env = await testModels()));

const story = { turns: [{ role: "user", text: "Tell a long story." }], maxTokens: 200 } as const;
const patiently = { timeout: 60_000 };

test("a crash costs the running job and no other", async () => {
  const models = modelsFor(env);
  const chat = await ready(models.chat());
  const doomed = chat.generate({ ...story, onText: () => models.processes[0].kill() });
  const next = chat.generate({ ...story, maxTokens: 3 });
  await expect(doomed).rejects.toMatchObject({
    code: "model-failed",
    message: expect.stringContaining("its process ended"),
  });
  expect([(await next).generatedTokens, models.processes.length]).toEqual([3, 2]);
});

test("a crash in an urgent job spares the background job that it overtook", async () => {
  const models = modelsFor(env);
  const chat = await ready(models.chat());
  const paused = chat.generate({ ...story, maxTokens: 5 });
  const doomed = chat.generate({ ...story, urgent: true, onText: () => models.processes[0].kill() });
  await expect(doomed).rejects.toMatchObject({ code: "model-failed" });
  expect((await paused).generatedTokens).toBe(5);
});

test("a GGUF that llama.cpp cannot load is a failure that names it", async () => {
  const chat = await ready(modelsFor({ ...env, MEMEX_MODEL: hollowGguf(join(scratch(), "hollow.gguf")) }).chat());
  await expect(chat.generate(story)).rejects.toMatchObject({
    code: "model-failed",
    message: expect.stringContaining("hollow"),
  });
});

test("the process ends when idle or closed, and starts again when needed", async () => {
  const models = modelsFor(env, { idleMs: 50 });
  const ranker = await ready(models.ranker());
  const scores = await ranker.rank("a", ["b"]);
  await vi.waitUntil(() => models.processes[0].gone, patiently);
  expect(await ranker.rank("a", ["b"])).toEqual(scores);
  await models.close();
  expect(models.processes.map(({ gone }) => gone)).toEqual([true, true]);
});

test("a process that never answers is ended", async () => {
  const silent = join(scratch(), "silent.js");
  writeFileSync(silent, 'process.on("message", () => {});');
  const launch: Launcher = (_, args) => nodeLauncher(silent, args);
  const models = modelsFor(env, { hangMs: 100 }, launch);
  await expect((await ready(models.chat())).generate(story)).rejects.toThrow("stopped answering");
  await vi.waitUntil(() => models.processes[0].gone, patiently);
});

test.each(["finishes without closing it", "is killed"])(
  "the process does not outlive a parent that %s",
  async (ending) => {
    const source = (path) => JSON.stringify(pathToFileURL(packageFile(path)).href);
    const script = join(scratch(), "parent.mts");
    writeFileSync(
      script,
      `import { openModels } from ${source("core/services/models/models.ts")};
    import { loadSettings } from ${source("core/settings/load.ts")};
    import { subscribe } from "node:diagnostics_channel";
    let child;
    subscribe("child_process", (started) => (child = started.process));
    const { model } = await openModels(loadSettings(process.env)).ranker();
    await model.rank("a", ["b"]);
    console.log(String(child.pid));
    while (${ending === "is killed"}) await model.rank("a", ["b"]);`,
    );
    const parent = spawn(process.execPath, ["--import", "tsx", script], {
      env: { PATH: process.env.PATH, HOME: scratch(), ...env },
    });
    const exited = once(parent, "exit");
    const pid = Number(String(await once(parent.stdout, "data")));
    expect(pid).toBeGreaterThan(0);
    if (ending === "is killed") parent.kill("SIGKILL");
    await exited;
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), patiently);
  },
);
