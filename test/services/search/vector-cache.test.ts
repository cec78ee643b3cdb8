import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { embedCached, vectorPath } from "../../../core/services/search/vector-cache.ts";
import { testSandbox } from "../../support/test-sandbox.ts";

function counting(fingerprint = "one") {
  const seen = [];
  const embed = async (texts) => (seen.push(...texts), texts.map((text) => Float32Array.of(text.length, 0.5)));
  return { seen, embedder: { name: "counting", fingerprint, maxTokens: 128, embed } };
}

test("a text is embedded once for each model, across processes", async () => {
  const sandbox = await testSandbox();
  const { seen, embedder } = counting();
  const vectors = await embedCached(sandbox.memex, embedder, ["a", "bb", "a"]);
  expect(vectors.map((vector) => vector[0])).toEqual([1, 2, 1]);
  await embedCached(await sandbox.open(), embedder, ["bb", "ccc"]);
  expect(await embedCached(sandbox.memex, embedder, ["ccc"])).toEqual([Float32Array.of(3, 0.5)]);
  expect(seen).toEqual(["a", "bb", "ccc"]);
  const other = counting("two");
  await embedCached(sandbox.memex, other.embedder, ["a"]);
  expect(other.seen).toEqual(["a"]);
});

test("damage costs only the vectors that it hit, and a deleted cache fills again", async () => {
  const sandbox = await testSandbox();
  const { seen, embedder } = counting();
  await embedCached(sandbox.memex, embedder, ["a", "bb", "ccc"]);
  const path = vectorPath(sandbox.memex, embedder);
  const bytes = readFileSync(path);
  bytes[22] ^= 1;
  writeFileSync(path, bytes);
  appendFileSync(path, bytes.subarray(0, 23));
  for (const memex of [await sandbox.open(), await sandbox.open()]) {
    const vectors = await embedCached(memex, embedder, ["a", "bb", "ccc"]);
    expect(vectors.map((vector) => vector[0])).toEqual([1, 2, 3]);
  }
  expect(seen.slice(3)).toEqual(["a"]);
  rmSync(path);
  await embedCached(sandbox.memex, embedder, ["bb"]);
  await embedCached(sandbox.memex, embedder, ["bb"]);
  expect(seen.slice(4)).toEqual(["bb"]);
});
