import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { logFile } from "../../core/base/log.ts";
import { hollowGguf } from "../services/models/hollow-gguf.ts";
import { llamaProgram } from "../support/llama-server.ts";
import { testModels } from "../support/models.ts";
import { onMissingProgram } from "../support/programs.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

let scratch: string;
test.beforeEach(() => void (scratch = mkdtempSync(join(tmpdir(), "memex-models-"))));
test.afterEach(() => rmSync(scratch, { recursive: true }));

/** The size of a process's largest mapping that is backed by no file and has been written to, in bytes. */
function largestAllocation(pid: number): number {
  const sizes = readFileSync(`/proc/${pid}/smaps`, "utf8").matchAll(/^Anonymous: +(\d+) kB/gm);
  return Math.max(...Array.from(sizes, ([, size]) => Number(size) * 1024));
}

test("the app and its command run a model whose weights are one allocation of over 1 GiB", async ({ launch }) => {
  onMissingProgram((reason) => test.skip(true, reason) as never);
  const { MEMEX_MODELS_DIR, MEMEX_MODEL } = await testModels();
  const wide = join(scratch, "wide.gguf");
  const args = ["--allow-requantize", join(MEMEX_MODELS_DIR, `${MEMEX_MODEL}.gguf`), wide, "F32"];
  execFileSync(llamaProgram("llama-quantize"), args, { stdio: "ignore" });
  const app = await launch({ env: { MEMEX_MODEL: wide, NODE_LLAMA_CPP_GPU: "false" } });

  const main = await app.openMain("Settings");
  await main.getByRole("tab", { name: "Help" }).click();
  await main.getByRole("button", { name: "Run a check-up" }).click();
  await expect(main.getByText("wide loads and answers")).toBeVisible({ timeout: 300_000 });
  expect(largestAllocation(Number(app.modelProcess()))).toBeGreaterThan(2 ** 30);

  const { stdout } = await app.startAgain("--cli", "doctor", "--models");
  expect(stdout).toMatch(/ok +chat +wide loads and answers/);
});

test("the model loads while a capture or a question is typed, and its crash is logged", async ({ launch }) => {
  const app = await launch({ env: { ...(await testModels()), MEMEX_EMBED_MODEL: "none", MEMEX_RANK_MODEL: "none" } });
  const main = await app.openMain();
  await main.getByRole("combobox").fill("bike tyre ");
  await expect(main.getByRole("option", { name: "Ask your notes" })).toBeVisible();
  expect(app.modelProcess()).toBeUndefined();
  await main.getByRole("combobox").fill("where is ");
  await expect.poll(() => app.modelProcess()).toBeDefined();

  process.kill(Number(app.modelProcess()), "SIGSEGV");
  const log = () => readFileSync(logFile(app.sandbox.memex.settings), "utf8");
  await expect.poll(log).toContain("model: its process ended (SIGSEGV)");
  await app.openPopup();
  await expect.poll(() => app.modelProcess()).toBeDefined();

  const pid = Number(app.modelProcess());
  await app.quit();
  await expect.poll(() => app.screen.run("ps", "-o", "state=", "-p", `${pid}`)).toMatch(/^Z?$/);
});

for (const [model, role, says] of [
  ["works", "status", /smollm2-360m loads and answers/],
  ["cannot be loaded", "alert", /The model hollow failed: (?![^]*memory)/i],
] as const) {
  test(`the first run's last step tries a model that ${model}`, async ({ launch }) => {
    const { MEMEX_MODELS_DIR, MEMEX_MODEL } = await testModels();
    const chosen = model === "works" ? MEMEX_MODEL : hollowGguf(join(scratch, "hollow.gguf"));
    const app = await launch({ init: false, env: { MEMEX_MODELS_DIR, MEMEX_MODEL: chosen } });
    const main = await app.page("main");
    await expect(main.getByRole("heading", { name: "Welcome to Memex" })).toBeVisible();
    await main.getByRole("button", { name: /Continue|Create/ }).click();
    await expect(main.getByRole("radio", { checked: true })).toBeVisible();
    await main.getByRole("button", { name: "Continue" }).click();
    await expect(main.getByRole(role).filter({ hasText: says })).toBeVisible();
    await inspect(main, `setup-model-${role}`);
  });
}
