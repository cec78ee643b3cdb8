// A lock outlives its holder, and the holder's process id goes to another program.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { readSyncState, updateSyncState } from "../../core/features/sync/status.ts";
import { isBeingEdited } from "../../core/vault/editor-lock.ts";
import { isLocked, tryLock } from "../../core/vault/lock.ts";
import { currentBootStamp, startTimeOf } from "../../core/vault/processes.ts";
import { devices } from "../features/sync/devices.ts";
import { pretendToBe, writePrograms } from "../support/systems.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const HOUR = 3_600_000;

async function bystander() {
  const child = spawn("sleep", ["600"]);
  onTestFinished(() => void child.kill());
  await once(child, "spawn");
  return child.pid!;
}

async function holds(holder: string) {
  const { state } = (await testSandbox()).memex.vault;
  fs.mkdirSync(join(state, "locks/write"), { recursive: true });
  fs.writeFileSync(join(state, "locks/write", holder), "");
  return isLocked(state, "write");
}

describe("Memex's own lock", () => {
  test("stands for a living holder", async () => {
    const pid = await bystander();
    expect(await holds(`${pid}-${startTimeOf(pid)}-0a1b2c3d-${currentBootStamp()}`)).toBe(true);
  });

  test.runIf(process.platform === "linux")("falls after a restart, even to an id that started as early", async () => {
    const pid = await bystander();
    expect(await holds(`${pid}-${startTimeOf(pid)}-0a1b2c3d-b00000000`)).toBe(false);
  });

  test("falls on macOS to a process that is younger than it, as the real ps tells", async () => {
    const pid = await bystander();
    pretendToBe("darwin");
    expect(await holds(`${pid}-0-0a1b2c3d-t${Date.now() - HOUR}`)).toBe(false);
    expect(await holds(`${pid}-0-0a1b2c3d-${currentBootStamp()}`)).toBe(true);
    expect(await holds(`1-0-0a1b2c3d-t${Date.now() - 11_000}`)).toBe(true);
  });

  test.each([
    ["falls to a younger process", "echo 2026-06-01T10:00:00", false],
    ["stands for an older one", "echo 2026-06-01T08:00:00", true],
    ["stands if the system does not say", "exit 1", true],
  ])("on Windows %s", async (_, answer, stands) => {
    const [pid, { home }, { PATH }] = [await bystander(), await testSandbox(), process.env];
    process.env.PATH = `${writePrograms(join(home, "bin"), { "powershell.exe": answer })}:${PATH}`;
    onTestFinished(() => void (process.env.PATH = PATH));
    pretendToBe("win32");
    expect(await holds(`${pid}-0-0a1b2c3d-t${Date.parse("2026-06-01T09:00:00Z")}`)).toBe(stands);
  });
});

test.each([process.platform, "darwin"] as const)("on %s, Emacs's lock falls to a younger process", async (platform) => {
  const [pid, box] = [await bystander(), await testSandbox()];
  pretendToBe(platform);
  fs.symlinkSync(`me@${hostname()}.${pid}`, box.path(".#gtd.org"));
  expect(isBeingEdited(box.path("gtd.org"))).toBe(true);
  const earlier = new Date(Date.now() - HOUR);
  fs.lutimesSync(box.path(".#gtd.org"), earlier, earlier);
  expect(isBeingEdited(box.path("gtd.org"))).toBe(false);
});

test("a sync that was killed is not shown as running when its id is in use again", async () => {
  const [{ desk }, pid] = [await devices(), await bystander()];
  updateSyncState(desk.memex, readSyncState(desk.memex).url, { runner: { pid, mark: startTimeOf(pid) } });
  expect((await desk.run("remote status", {})).state).toBe("synced");
  const release = tryLock(desk.memex.vault.state, "sync");
  expect((await desk.run("remote status", {})).state).toBe("syncing");
  release?.();
});
