// A git that is killed leaves lock files that block every later one. They carry no owner, so a marker says when Memex
// was at work. The index has a surer way (see index-file.ts) and is never touched here.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { isProblem } from "../../base/problem.ts";
import { readState, writeState } from "../../vault/state-file.ts";

const Marker = z.object({ v: z.literal(1), since: z.number(), gitDirs: z.array(z.string()) });

/** A living git holds these locks for milliseconds. */
const SURELY_DEAD_MS = 2000;
/** Some file systems keep times to two seconds. */
const CLOCK_GRAIN_MS = 2000;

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
  const madeAt = (lock: string): number | undefined => statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  for (const lock of gitDirs.flatMap(locksIn)) {
    const made = madeAt(lock);
    if (made === undefined || made < since - CLOCK_GRAIN_MS) continue;
    await sleep(Math.min(Math.max(made + SURELY_DEAD_MS - Date.now(), 0), SURELY_DEAD_MS));
    if (madeAt(lock) === made) rmSync(lock, { force: true });
  }
}

/**
 * Runs git work in some repositories, first clearing the ref locks of a run that was killed. The caller holds a lock
 * that makes it the only user of `marker`.
 */
export async function clearingStaleLocks<Result>(
  marker: string,
  gitDirs: readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const killed = readState(marker, Marker);
  if (killed) await clearLocks(killed);
  writeState(marker, { v: 1, since: Date.now(), gitDirs: [...new Set(gitDirs)] });
  let suspect = false;
  try {
    return await work();
  } catch (error) {
    // Git may have been killed while Memex lived on.
    suspect = ["git-killed", "git-timeout", "remote-silent"].some((code) => isProblem(error, code));
    throw error;
  } finally {
    if (!suspect) rmSync(marker, { force: true });
  }
}
