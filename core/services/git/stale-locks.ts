// A git that is killed leaves lock files that block every later one. They carry no owner, so a marker says when Memex
// was at work. The index has a surer way (see index-file.ts) and is never cleared here.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { isProblem, Problem } from "../../base/problem.ts";
import { removeFile } from "../../base/file-operations.ts";
import { StateFile, type StatePlace } from "../../vault/state-file.ts";
import type { Repository } from "./repository.ts";

const Marker = z.object({ since: z.number(), gitDirs: z.array(z.string()) });

/** A living git holds these locks for milliseconds. */
const SURELY_DEAD_MS = 2000;
/** Some file systems keep times to two seconds. */
const CLOCK_GRAIN_MS = 2000;
/** `git commit` holds the index while its message is being written. */
const ABANDONED_MS = 10 * 60_000;

function madeAt(lock: string): number | undefined {
  return statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
}

/** The Problem `stale-lock`, if a lock that Memex may not remove is too old to pass by itself. */
export function staleLockProblem(lock: string): Problem | null {
  const made = madeAt(lock);
  if (made === undefined || Math.abs(Date.now() - made) < ABANDONED_MS) return null;
  const cause = `Nothing can be committed while ${lock} is there, and an interrupted git command seems to have left it.`;
  return new Problem("stale-lock", cause, "If no git command is running, delete that file.");
}

/** Looks at each lock that a commit needs. */
export function findStaleLock({ gitDir, commonDir, branch }: Repository): Problem | null {
  const files = [join(gitDir, "index"), join(gitDir, "HEAD"), join(commonDir, `refs/heads/${branch}`)];
  return files.map((file) => staleLockProblem(`${file}.lock`)).find(Boolean) ?? null;
}

function locksIn(gitDir: string): string[] {
  let refs: string[] = [];
  try {
    refs = readdirSync(join(gitDir, "refs"), { recursive: true, encoding: "utf8" }).map((name) => join("refs", name));
  } catch {
    // The repository has gone.
  }
  const names = ["HEAD.lock", "packed-refs.lock", "config.lock", "shallow.lock", ...refs];
  return names.filter((name) => name.endsWith(".lock")).map((name) => join(gitDir, name));
}

async function clearLocks({ since, gitDirs }: z.infer<typeof Marker>): Promise<void> {
  for (const lock of gitDirs.flatMap(locksIn)) {
    const made = madeAt(lock);
    if (made === undefined || made < since - CLOCK_GRAIN_MS) continue;
    await sleep(Math.min(Math.max(made + SURELY_DEAD_MS - Date.now(), 0), SURELY_DEAD_MS));
    if (madeAt(lock) === made) removeFile(lock);
  }
}

/**
 * Runs git work in some repositories, first clearing the ref locks of a run that was killed. The caller holds a lock
 * that makes it the only user of the marker file called `name`.
 */
export async function clearingStaleLocks<Result>(
  place: StatePlace,
  name: string,
  gitDirs: readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const marker = new StateFile(name, Marker);
  const killed = marker.read(place);
  if (killed) await clearLocks(killed);
  marker.write(place, { since: Date.now(), gitDirs: [...new Set(gitDirs)] });
  let suspect = false;
  try {
    return await work();
  } catch (error) {
    // Git may have been killed while Memex lived on.
    suspect = isProblem(error, "git-killed", "git-timeout", "remote-silent");
    throw error;
  } finally {
    if (!suspect) marker.remove(place);
  }
}
