// The faults are injected by a process that speaks for the model's. test/platforms/models-gpu.test.ts has real ones.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import type { Notice } from "../../../core/base/events.ts";
import { nodeLauncher } from "../../../core/services/models/launcher.ts";
import { modelsFor, ready, scratch } from "./fixtures.ts";
import { hollowGguf } from "./hollow-gguf.ts";

const ask = { turns: [{ role: "user", text: "Hello" }], maxTokens: 9 } as const;
const WORKS = 'await parent.text(id, "Hi"); return { state: "done", output: { text: "Hi", shares: [1] } };';
const ON_GPU = 'await parent.placed({ state: "gpu", gpu: "Card" });';
const CRASH = 'process.kill(process.pid, "SIGKILL");';

/** `gpu` and `cpu` are what the process does with a job when it may use the GPU, and when it may not. */
async function faulty(gpu: string, cpu = WORKS) {
  const script = join(scratch(), "host.mjs");
  const birpc = pathToFileURL(createRequire(import.meta.url).resolve("birpc"));
  writeFileSync(
    script,
    `import { createBirpc } from "${birpc.href}";
    const { cpuOnly } = JSON.parse(process.argv.at(-1));
    const run = async ({ id }) => {
      await parent.placed({ state: cpuOnly ? "cpu" : "starting" });
      if (cpuOnly) { ${cpu} } else { ${gpu} }
    };
    const parent = createBirpc({ run }, { post: (m) => process.send(m), on: (heard) => process.on("message", heard) });`,
  );
  const env = { MEMEX_MODEL: hollowGguf(join(scratch(), "mine.gguf")) };
  const models = modelsFor(env, {}, (_, args) => nodeLauncher(script, args));
  const notices: Notice[] = [];
  models.onNotice?.((notice) => notices.push(notice));
  return { models, notices, chat: await ready(models.chat()) };
}

test.each([
  ["crashes as its driver loads", CRASH, /GPU failed.*SIGKILL.*on the CPU.*Update its driver/],
  ["is lost", `${ON_GPU} return { state: "failed", cause: "ErrorDeviceLost" };`, /ErrorDeviceLost.*Update its driver/],
  ["is full", `${ON_GPU} return { state: "failed", cause: "ErrorOutOfDeviceMemory" };`, /out of memory.*smaller model/],
  ["computes nonsense", `${ON_GPU} return { state: "done", output: { shares: [NaN] } };`, /invalid numbers/],
])("when the GPU %s, the job and those after it run on the CPU, which is said once", async (_, fault, words) => {
  const { models, notices, chat } = await faulty(fault);
  const jobs = [
    chat.weigh(ask.turns, ["a"]),
    chat.weigh(ask.turns, ["a"], { urgent: true }),
    chat.weigh(ask.turns, ["a"]),
  ];
  expect(await Promise.all(jobs)).toMatchObject([{ shares: [1] }, { shares: [1] }, { shares: [1] }]);
  expect(notices).toMatchObject([{ kind: "gpu-failed", level: "attention", body: expect.stringMatching(words) }]);
  expect([await models.device?.(), models.processes.length]).toEqual([{ gpu: null, fault: notices[0].body }, 2]);
});

test("a reply that had begun on the GPU is not shown twice", async () => {
  const { chat } = await faulty(`${ON_GPU} await parent.text(id, "H"); ${CRASH}`);
  const pieces: string[] = [];
  expect((await chat.generate({ ...ask, onText: (piece) => pieces.push(piece) })).text).toBe("Hi");
  expect(pieces).toEqual(["H"]);
});

test("a job that fails on the CPU too is not blamed on the GPU, which the next job gets again", async () => {
  const broken = 'return { state: "failed", cause: "bad tensor" };';
  const { models, notices, chat } = await faulty(`${ON_GPU} ${broken}`, broken);
  await expect(chat.generate(ask)).rejects.toThrow("mine failed: bad tensor");
  await expect(chat.generate(ask)).rejects.toThrow("mine failed: bad tensor");
  expect([notices, models.processes.length]).toEqual([[], 4]);
});

test("a model for which the GPU has no room is told of, though nothing failed", async () => {
  const { notices, chat } = await faulty(
    `await parent.placed({ state: "full", gpu: "Card", model: "mine" }); ${WORKS}`,
  );
  await chat.generate(ask);
  expect(notices).toMatchObject([{ cause: "gpu-full", body: expect.stringContaining("Card has no room for mine") }]);
});
