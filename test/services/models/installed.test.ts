import { readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { writeGguf } from "../../../core/services/models/convert/gguf-writer.ts";
import { BadGguf, readGgufHeader } from "../../../core/services/models/gguf-header.ts";
import { explain } from "../../../core/base/problem.ts";
import { modelsFor, ready, scratch } from "./fixtures.ts";
import { hollowGguf } from "./hollow-gguf.ts";

const why = (env: Record<string, string>) => ready(modelsFor(env).chat()).then(() => "ready", explain);

test("a model that is not downloaded says how to get it, and `none` is a choice", async () => {
  expect(await why({})).toBe("The chat model qwen3-4b is not downloaded. Run `memex model pull qwen3-4b`.");
  const models = modelsFor({ MEMEX_MODEL: "none", MEMEX_EMBED_MODEL: "None", MEMEX_RANK_MODEL: "none" });
  expect(await Promise.all([models.chat(), models.embedder(), models.ranker()])).toEqual(
    Array(3).fill({ state: "none" }),
  );
});

test("a wrong name, path or file is unavailable, with its cause", async () => {
  const folder = scratch();
  writeFileSync(join(folder, "page.gguf"), "<html>Sign in</html>");
  const encoder = hollowGguf(join(folder, "encoder.gguf"), { "llama.attention.causal": false });
  expect(await why({ MEMEX_MODEL: "qwen" })).toMatch(/no chat model named "qwen".*qwen3-4b/);
  expect(await why({ MEMEX_MODEL: "ms-marco-minilm" })).toContain("no chat model named");
  expect(await why({ MEMEX_MODEL: join(folder, "gone.gguf") })).toContain("does not exist. Check MEMEX_MODEL.");
  expect(await why({ MEMEX_MODEL: join(folder, "page.gguf") })).toContain("is not a GGUF file");
  expect(await why({ MEMEX_MODEL: folder })).toContain("is not a GGUF file");
  expect(await why({ MEMEX_MODEL: encoder })).toContain("another kind");
});

test("the disk is looked at afresh, and no process starts for that", async () => {
  const path = join(scratch(), "mine.gguf");
  const models = modelsFor({ MEMEX_MODEL: path });
  expect((await models.chat()).state).toBe("unavailable");
  hollowGguf(path, { "llama.context_length": 2048 });
  expect(await ready(models.chat())).toMatchObject({ name: "mine", tier: "small", contextSize: 2048 });
  truncateSync(path, statSync(path).size - 1);
  await expect(ready(models.chat())).rejects.toThrow("is truncated");
  expect(models.processes).toEqual([]);
});

test("3B parameters make a model capable, unless the setting says otherwise", async () => {
  const path = join(scratch(), "large.gguf");
  // The header promises the weights, and a sparse file keeps the promise.
  writeGguf(path, { "general.architecture": "llama" }, [
    { name: "w", shape: [1e6, 3200], type: "Q8_0", chunks: () => [] },
  ]);
  truncateSync(path, 3.5e9);
  expect((await ready(modelsFor({ MEMEX_MODEL: path }).chat())).tier).toBe("capable");
  expect((await ready(modelsFor({ MEMEX_MODEL: path, MEMEX_MODEL_TIER: "small" }).chat())).tier).toBe("small");
});

test("an embedder's fingerprint changes with its file", async () => {
  const path = hollowGguf(join(scratch(), "mine.gguf"));
  const fingerprint = async () => (await ready(modelsFor({ MEMEX_EMBED_MODEL: path }).embedder())).fingerprint;
  const before = await fingerprint();
  expect(await fingerprint()).toBe(before);
  utimesSync(path, 1, 1);
  expect(await fingerprint()).not.toBe(before);
});

test("a GGUF cut anywhere is refused, and one damaged anywhere is read or refused", () => {
  const path = hollowGguf(join(scratch(), "mine.gguf"));
  const whole = readFileSync(path);
  const outcome = (bytes: Uint8Array) => {
    writeFileSync(path, bytes);
    try {
      return readGgufHeader(path) && "read";
    } catch (error) {
      if (error instanceof BadGguf) return "refused";
      throw error;
    }
  };
  const property = fc.property(fc.nat(whole.length - 1), fc.nat(200), fc.nat(255), (length, at, byte) => {
    expect(outcome(whole.subarray(0, length))).toBe("refused");
    expect(["read", "refused"]).toContain(outcome(whole.with(at, byte)));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
