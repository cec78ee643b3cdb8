// Each input is a sparse file of 3 GB, and the CLI may not have a tenth of that.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, statSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../core/base/package-files.ts";
import type { Sandbox } from "../support/sandbox.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const HUGE = 3 * 1024 ** 3;
const MAX_MEGABYTES = 300;
// The heap's limit does not cover buffers, so the process's own peak is checked too.
const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

async function withHuge(file: string) {
  const box = await testSandbox({ files: { [file]: "* Huge\n", "small.org": "* NEXT Water the rhubarb\n" } });
  truncateSync(box.path(file), HUGE);
  return box;
}

function capped(box: Sandbox, args: string[], stdin: number | "ignore" = "ignore") {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ["--max-old-space-size=128", "--import", REPORT_PEAK, packageFile("dist/memex.cjs"), ...args],
    { env: box.env, cwd: box.dir, stdio: [stdin, "pipe", "pipe"], encoding: "utf8" },
  );
  expect(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024).toBeLessThan(MAX_MEGABYTES);
  expect(stderr).not.toContain("bug in Memex");
  return { status, said: stdout + stderr };
}

test("a capture past 2 MB is refused, from a file or standard input", async () => {
  const box = await withHuge("../huge.txt");
  const fd = openSync(box.path("../huge.txt"), "r");
  for (const result of [capped(box, ["capture", "--file", "../huge.txt"]), capped(box, ["note"], fd)]) {
    expect(result).toMatchObject({ status: 1, said: expect.stringContaining("2 MB limit") });
  }
  closeSync(fd);
});

test("an Org file past 50 MB is named and left alone, and the rest is served", async () => {
  const box = await withHuge("huge.org");
  for (const args of [["outline", "huge.org"], ["index"], ["audit"], ["doctor"], ["state", "huge.org:1", "DONE"]]) {
    expect(capped(box, args).said, args[0]).toMatch(/huge\.org.*50 MB/);
  }
  for (const args of [["search", "rhubarb"], ["agenda"], ["forget", "rhubarb"]]) {
    expect(capped(box, args), args[0]).toMatchObject({ status: 0, said: expect.stringContaining("rhubarb") });
  }
  expect(capped(box, ["sync"]).said).toMatch(/huge\.org.*50 MB/);
  expect(statSync(box.path("huge.org")).size).toBe(HUGE);
});

test("an inbox past 50 MB keeps a capture waiting", async () => {
  const box = await withHuge("inbox.org");
  expect(capped(box, ["capture", "Leeks like sun"])).toMatchObject({
    status: 0,
    said: expect.stringContaining("50 MB"),
  });
  box.write("inbox.org", "* Split up\n");
  await box.run("capture waiting", {});
  expect(box.read("inbox.org")).toContain("Leeks like sun");
});

test("an attachment past 25 MB is left out of the commit, and named", async () => {
  const box = await withHuge("film.mp4");
  expect(capped(box, ["sync"]).said).toMatch(/film\.mp4.*25 MB/);
  expect(box.git("status", "--porcelain")).toBe("?? film.mp4\n");
});

test.each([
  ["../huge.md", ["import", "../huge.md"]],
  ["../huge.txt", ["search", "--queries", "../huge.txt"]],
  [".env", ["agenda"]],
])("a huge %s is refused by name", async (file, args) => {
  const { status, said } = capped(await withHuge(file), args);
  expect({ status, said }).toMatchObject({ status: 1, said: expect.stringMatching(/\d [kM]B/) });
  expect(said).toContain(file.replace("../", ""));
});
