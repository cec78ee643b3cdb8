import { expect, test } from "vitest";
import { distillBackground } from "../../../core/features/distill/background.ts";
import { searchBackground } from "../../../core/features/search/background.ts";
import { distillSandbox, ledgerLines } from "../../features/distill/scripted-distiller.ts";
import { scriptedModels } from "../../support/scripted-models.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

const logs = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`daily/${1950 + at}-01-01.org`, `* Bought ${at} stamps\n`]),
  );

/** Resolves when a run of the task has shown progress and ended. */
const runOf = ({ memex }, task) =>
  new Promise((resolve) =>
    memex.events.on("work", ({ name, progress }) => name === task && !progress && resolve(null)),
  );

test("on battery a few log entries are distilled in a run, and Distill now reads them all", async () => {
  const sandbox = await distillSandbox(logs(10));
  const ended = runOf(sandbox, "distill");
  const agent = await testAgent(sandbox, {
    features: [distillBackground],
    isOnBattery: () => true,
    timing: { distill: 0 },
  });
  await ended;
  await agent.stop();
  const read = ledgerLines(sandbox).filter((line) => /^[\da-f]{64}$/.test(line)).length;
  expect(read).toBeLessThan(10);
  expect(await sandbox.distill()).toMatchObject({ read: 10 - read, waiting: 0 });
});

test("on battery a backlog of embedding waits, and goes on with mains power", async () => {
  const seen = new Set<string>();
  const embed = async (texts) => texts.map((text) => (seen.add(text), Float32Array.of(1, 0)));
  const embedder = { name: "any", fingerprint: "any", maxTokens: 128, embed };
  const sandbox = await testSandbox({ files: logs(200), openModels: scriptedModels({ embedder }) });
  const stamps = () => [...seen].filter((text) => text.includes("stamps")).length;
  let isOnBattery = true;
  const ended = runOf(sandbox, "embed");
  const agent = await testAgent(sandbox, {
    features: [searchBackground],
    isOnBattery: () => isOnBattery,
    timing: { quiet: 10 },
  });
  await ended;
  expect(stamps()).toBeLessThan(100);
  isOnBattery = false;
  agent.wake();
  await eventually(() => expect(stamps()).toBe(200));
});
