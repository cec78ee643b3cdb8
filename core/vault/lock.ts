// A lock is a directory that holds one file, named after its holder. Renaming a full directory into place succeeds for
// one process only, and taking over means deleting the dead holder's file by name, which cannot hit a newer holder.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { errorCode, fileProblem, Problem } from "../base/problem.ts";
import { removeFile, removeTree } from "../base/file-operations.ts";
import { isAlive, isPidReused, currentBootStamp, startTimeOf } from "./processes.ts";

export type Release = () => void;

/** Holders in this process that let go while their drive was away, and so come back with it. */
const stranded = new Set<string>();

function isDead(holder: string): boolean {
  if (stranded.has(holder)) return true;
  const [pid = "", started, , era = ""] = holder.split("-");
  return !isAlive(Number(pid)) || startTimeOf(Number(pid)) !== started || isPidReused(Number(pid), era);
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Another process has taken or removed it.
  }
}

/** Whether a living process holds the lock. What a dead one left is cleared. */
function isHeld(lock: string): boolean {
  let holders: string[];
  try {
    holders = readdirSync(lock);
  } catch (error) {
    if (errorCode(error) === "ENOTDIR") rmSync(lock, { force: true });
    return false;
  }
  if (holders.some((holder) => !isDead(holder))) return true;
  for (const holder of holders) rmSync(join(lock, holder), { force: true, recursive: true });
  removeIfEmpty(lock);
  return false;
}

export function isLocked(state: string, name: string): boolean {
  return isHeld(join(state, "locks", name));
}

/** Takes the lock called `name` in a memex's state directory, or returns null at once if it is held. */
export function tryLock(state: string, name: string): Release | null {
  const lock = join(state, "locks", name);
  const holder = `${process.pid}-${startTimeOf(process.pid)}-${randomBytes(4).toString("hex")}-${currentBootStamp()}`;
  const offer = `${lock}.${holder}`;
  try {
    if (isHeld(lock)) return null;
    mkdirSync(offer, { recursive: true, mode: 0o700 });
    writeFileSync(join(offer, holder), "");
  } catch (error) {
    removeIfEmpty(offer);
    throw fileProblem(error, "write", state);
  }
  try {
    // Windows refuses a taken name as it does a folder that a scanner has open. Either way the caller tries again.
    renameSync(offer, lock);
  } catch {
    removeTree(offer);
    return null;
  }
  return () => {
    if (!existsSync(join(lock, holder))) stranded.add(holder);
    removeFile(join(lock, holder));
    removeIfEmpty(lock);
  };
}

function busy(name: string): Problem {
  return new Problem("busy", `Another ${name} is already running.`, "Try again when it has finished.");
}

/** `withLock` for rare, quick work whose caller cannot await. It blocks the thread while it waits. */
export function withLockSync(state: string, name: string, waitMs: number, work: () => void): void {
  const deadline = performance.now() + waitMs;
  let release = tryLock(state, name);
  for (; !release; release = tryLock(state, name)) {
    if (performance.now() >= deadline) throw busy(name);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }
  try {
    work();
  } finally {
    release();
  }
}

/**
 * Runs `work` under a lock that all processes share. If it is not free within `waitMs`, that is a Problem `busy`.
 * A place that may go during the wait is given as a function, which throws once it has gone.
 */
export async function withLock<Result>(
  state: string | (() => string),
  name: string,
  waitMs: number,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  const deadline = performance.now() + waitMs;
  const take = (): Release | null => tryLock(typeof state === "string" ? state : state(), name);
  let release = take();
  for (let pause = 2; !release; pause = Math.min(pause * 1.5, 40)) {
    if (performance.now() >= deadline) throw busy(name);
    await setTimeout(pause * (0.5 + Math.random()));
    release = take();
  }
  try {
    return await work();
  } finally {
    release();
  }
}
