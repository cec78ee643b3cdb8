import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { searchBackground } from "../../../core/features/search/background.ts";
import { servePages } from "../../support/pages.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";
import { hollowGguf } from "../../services/models/hollow-gguf.ts";

/** A first run: no folder, no model chosen, and a hub that has nothing. */
async function firstRun() {
  const hub = await servePages();
  onTestFinished(() => hub.close());
  const env = {
    MEMEX_MODEL: undefined,
    MEMEX_EMBED_MODEL: undefined,
    MEMEX_RANK_MODEL: undefined,
    HF_ENDPOINT: hub.url(""),
  };
  const box = await testSandbox({ init: false, env });
  const { modelsDir, configFile } = box.memex.settings;
  mkdirSync(modelsDir, { recursive: true });
  const saved = () => (existsSync(configFile) ? readFileSync(configFile, "utf8") : "");
  return { box, hub, modelsDir, saved };
}

test("the list has what a person needs to choose, and downloads nothing", async () => {
  const { box, hub, modelsDir } = await firstRun();
  hollowGguf(join(modelsDir, "smollm2-360m.gguf"));
  const { models } = (await box.cli(["model", "list", "--json"])).json;
  expect(models[0]).toMatchObject({
    name: "qwen3-4b",
    role: "chat",
    installed: false,
    tier: "capable",
    downloadBytes: 2497281120,
    memoryGb: 8,
    licence: "Apache-2.0",
  });
  const names = (key) => models.filter((row) => row[key]).map((row) => row.name);
  expect(names("installed")).toEqual(["smollm2-360m"]);
  expect([names("chosen"), names("default")]).toEqual(
    Array(2).fill(["qwen3-4b", "granite-multilingual", "tinyroberta-squad2", "whisper-base"]),
  );
  expect(hub.requests).toEqual([]);
});

test("a bare pull tries every role, and a refusal offers a smaller download without choosing one", async () => {
  const { box, modelsDir, saved } = await firstRun();
  hollowGguf(join(modelsDir, "granite-multilingual.gguf"));
  const { code, json, stderr } = await box.cli(["model", "pull", "--json"]);
  expect([code, json.models.length, json.messages, saved()]).toEqual([
    1,
    11,
    ["granite-multilingual is installed."],
    "",
  ]);
  expect(json.failures).toMatchObject([
    { name: "tinyroberta-squad2", code: "model-refused", offer: [] },
    { name: "qwen3-4b", code: "model-refused", offer: ["smollm2-360m"] },
  ]);
  expect(stderr).toMatch(/qwen3-4b was refused.*instead, smollm2-360m: run/);
});

test("a mistyped name stops a pull before it starts", async () => {
  const { box, hub } = await firstRun();
  const { code, stderr } = await box.cli(["model", "pull", "smollm2-360m", "qwen"]);
  expect([code, stderr, hub.requests]).toEqual([2, expect.stringContaining("Choose from qwen3-4b"), []]);
});

test("a choice is saved, and a move to a capable model offers to distill again", async () => {
  const { box, saved } = await firstRun();
  const use = async (...args) => (await box.cli(["model", "use", ...args])).stdout;
  expect(await use("SmolLM2-360M")).toMatch(/^(?![^]*--again)[^]*memex model pull smollm2-360m/);
  expect(await use("qwen3-4b")).toContain("memex distill --again");
  await use("none", "--role", "ranker");
  expect(saved()).toBe("MEMEX_MODEL=qwen3-4b\nMEMEX_RANK_MODEL=none\n");
  expect((await box.cli(["model", "use", "none"], { env: { MEMEX_MODEL: "qwen3-4b" } })).stdout).toContain(
    "environment",
  );
});

test("a GGUF of one's own is checked, and saved by its full path for the role that it fits", async () => {
  const { box, saved } = await firstRun();
  writeFileSync(join(box.home, "bad.gguf"), "no");
  expect([(await box.cli(["model", "use", "bad.gguf"])).code, saved()]).toEqual([1, ""]);
  const path = hollowGguf(join(box.home, "my own.gguf"), { "llama.attention.causal": false });
  await box.cli(["model", "use", "my own.gguf"]);
  const { models } = (await box.cli(["model", "list", "--json"])).json;
  expect(models.at(-1)).toMatchObject({ name: path, role: "embedder", installed: true, chosen: true });
});

test("an earlier default embedder serves until the new one, which is offered once, is pulled", async () => {
  const { box, hub, modelsDir } = await firstRun();
  mkdirSync(box.dir, { recursive: true });
  const inUse = async () => (await box.memex.models.embedder()).model.name;
  hollowGguf(join(modelsDir, "minilm-multilingual.gguf"));
  expect(await inUse()).toBe("minilm-multilingual");
  const { models, messages } = await box.run("model list", {});
  expect(models.filter(({ offered }) => offered)).toMatchObject([{ name: "granite-multilingual", chosen: false }]);
  expect(messages.join()).toContain("memex model pull granite-multilingual");
  const agent = await testAgent(box, { features: [searchBackground] });
  await eventually(() => expect(box.notices.filter(({ kind }) => kind === "model-offer")).toHaveLength(1));
  await agent.stop();
  expect(hub.requests).toEqual([]);

  hollowGguf(join(modelsDir, "granite-multilingual.gguf"));
  expect(await inUse()).toBe("granite-multilingual");
  const saved = await box.run("model use", { name: "minilm-multilingual" });
  expect(saved.models.filter(({ role, chosen }) => role === "embedder" && chosen)).toMatchObject([
    { name: "minilm-multilingual" },
  ]);
});

test("an earlier default ranker serves until the new one is pulled, and a saved choice gets no offer", async () => {
  const { box, modelsDir } = await firstRun();
  hollowGguf(join(modelsDir, "ms-marco-minilm.gguf"), { "llama.pooling_type": 4 });
  const offered = ({ models }) => models.filter((row) => row.offered).map(({ name }) => name);
  expect((await box.memex.models.ranker()).model.name).toBe("ms-marco-minilm");
  expect(offered(await box.run("model list", {}))).toEqual(["tinyroberta-squad2"]);
  expect(offered(await box.run("model use", { name: "ms-marco-minilm" }))).toEqual([]);
});
