// Mishaps for real. The disk and the time zone need root on Linux, and are this benchmark's own mounts.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../../core/base/package-files.ts";
import { burst } from "../crash/burst.ts";
import { Sandbox } from "../support/sandbox.ts";
import { note, report } from "./measure.ts";

const PAGE = 4096;
const ROUNDS = 40;

/** Fills a small disk to within a few pages, for each number of pages, so that git runs out of room too. */
async function smallDisk(box: Sandbox): Promise<void> {
  await box.run("init", {});
  box.git("init", "--bare", "../remote.git");
  await box.run("remote add", { url: join(box.home, "remote.git") });
  const run = async (...args: string[]): Promise<void> => {
    const { code, stdout, stderr } = await box.cli(args);
    if (code !== 0) assert.match(stdout + stderr, /disk is (?:full|read-only)/, `${args[0]}: ${stdout}${stderr}`);
  };
  const filler = box.path(".filler");
  for (let pages = 0; pages < ROUNDS; pages++) {
    const { bavail, bsize } = statfsSync(box.dir);
    writeFileSync(filler, Buffer.alloc(bavail * bsize - pages * PAGE));
    await run("note", `Fact ${pages} stands`);
    await run("sync");
    rmSync(filler);
    await run("compile");
  }
  execFileSync("mount", ["-o", "remount,ro", box.dir]);
  for (const args of [["note", `Fact ${ROUNDS} stands`], ["search", "stands"], ["sync"]]) await run(...args);
  execFileSync("mount", ["-o", "remount,rw", box.dir]);
  await run("compile");
  assert.equal((await box.cli(["sync", "--json"])).json.state, "synced");
  const facts = box.git("-C", "../remote.git", "show", "main:notes/notes.org").match(/(?<=Fact )\d+/g);
  assert.deepEqual(facts?.map(Number), [...Array.from({ length: ROUNDS + 1 }).keys()]);
  box.git("fsck", "--no-dangling");
  report(`a disk that is full ${ROUNDS} times, then read-only`, "every note filed once and pushed", "no loss", true);
}

function travelling(): void {
  const program = `const { systemClock } = await import(${JSON.stringify(packageFile("core/base/clock.ts"))});
    const fs = await import("node:fs");
    for (const zone of ["Asia/Tokyo", "Asia/Kathmandu"]) {
      fs.rmSync("/etc/localtime", { force: true });
      fs.symlinkSync("/usr/share/zoneinfo/" + zone, "/etc/localtime");
      console.log(-systemClock().getTimezoneOffset());
    }`;
  // The system's own /etc is untouched: only this process sees the empty one.
  const script = 'mount -t tmpfs tmpfs /etc && exec "$0" --import tsx --input-type=module -e "$1"';
  const env = { PATH: process.env.PATH };
  const { stdout } = spawnSync("unshare", ["--mount", "sh", "-c", script, process.execPath, program], { env });
  const offsets = String(stdout).trim().replace("\n", " then ");
  report(
    "a running process, as the system's zone changes",
    `${offsets} minutes east`,
    "540 then 345",
    offsets === "540 then 345",
  );
}

export async function bench(): Promise<void> {
  const box = await Sandbox.create({ init: false });
  mkdirSync(box.dir);
  if (spawnSync("mount", ["-t", "tmpfs", "-o", "size=8m", "tmpfs", box.dir]).status === 0) {
    await smallDisk(box).finally(() => execFileSync("umount", ["--lazy", box.dir]));
    travelling();
  } else note("a full disk and a new time zone", "not run, as this user may not mount a disk");
  await box.remove();
  const { caughtUp, slowestCapture } = await burst(50_000);
  const figure = `indexed, tended and committed in ${caughtUp.toFixed(0)} s; slowest capture ${slowestCapture.toFixed(0)} ms`;
  report("50,000 new files at once", figure, "nothing missed", true);
}
