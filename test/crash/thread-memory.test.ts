import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../core/base/package-files.ts";
import { startThread } from "../../core/base/threads.ts";
import { devices } from "../features/sync/devices.ts";
import { testSandbox } from "../support/test-sandbox.ts";

// The flag stands over each thread's own limit, so a few megabytes of headlines reach it.
const SMALL_HEAP = { env: { NODE_OPTIONS: "--max-old-space-size=64" } };

function headlines(count: number) {
  return Array.from({ length: count }, (_, at) => `* Note ${at}\n`).join("");
}

test.each(["convert", "extract", "index", "merge"] as const)(
  "the %s thread may take at most half of the 4 GB that Electron's threads share",
  async (name) => {
    const worker = startThread(name, null).on("error", () => {});
    const limit = worker.resourceLimits?.maxOldGenerationSizeMb;
    await worker.terminate();
    expect(limit).toBeLessThanOrEqual(2048);
  },
);

test("no thread is started without a limit", () => {
  const starters = ["core", "electron"]
    .flatMap((top) => readdirSync(packageFile(top), { recursive: true }).map((file) => `${top}/${String(file)}`))
    .filter((file) => file.endsWith(".ts") && readFileSync(packageFile(file), "utf8").includes("new Worker("));
  expect(starters).toEqual(["core/base/threads.ts"]);
});

test("a merge that runs out of memory pauses sync, changes nothing, and names a cure that works", async () => {
  const text = headlines(100_000);
  const { desk, phone, converge } = await devices({ "long.org": text });
  phone.push({ "long.org": `* From the phone\n${text}` });
  desk.write("long.org", `${text}* From the desk\n`);

  const { json } = await desk.cli(["sync", "--json"], SMALL_HEAP);
  expect(json).toMatchObject({ state: "paused", reason: expect.stringContaining("too large to merge in memory") });
  expect(desk.read("long.org") === `${text}* From the desk\n`).toBe(true);

  desk.git(.../`git (.+?)`/.exec(json.reason)![1]!.split(" "));
  await converge();
  expect(phone.read("long.org") === `* From the phone\n${text}* From the desk\n`).toBe(true);
});

test("an index that runs out of memory says so, and works once the file is split", async () => {
  const box = await testSandbox({ files: { "long.org": headlines(600_000), "small.org": "* Water the rhubarb\n" } });
  expect(await box.cli(["search", "rhubarb"], SMALL_HEAP)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("ran out of memory. Split the largest Org files"),
  });
  box.write("long.org", headlines(100));
  expect(await box.cli(["search", "rhubarb"], SMALL_HEAP)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Water the rhubarb"),
  });
});
