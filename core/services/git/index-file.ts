// Git is only ever run on a copy of the index, and the copy is put in place here under git's own `index.lock`. So a
// lock left by a killed Memex has the copy's content, and any other lock is known to be someone else's.
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, fileProblem, Problem } from "../../base/problem.ts";
import { removeFile, renameFile } from "../../base/file-operations.ts";
import { type Blob, scratchDir, treeish, type TreeChange } from "./objects.ts";
import type { Repository } from "./repository.ts";
import { splitNul, type Git } from "./run.ts";
import { staleLockProblem } from "./stale-locks.ts";

/** An editor's git integration takes the lock for moments at a time. */
const LOCK_WAIT_MS = 1000;
const MAX_PATHSPECS = 100;

function stampOf(path: string): string {
  const stats = fs.statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeNs}` : "";
}

function places(repository: Repository): { index: string; lock: string; draft: string; offer: string } {
  const [index, folder] = [join(repository.gitDir, "index"), scratchDir(repository)];
  return { index, lock: `${index}.lock`, draft: join(folder, `index-${process.pid}`), offer: join(folder, "offer") };
}

/** Removes what a killed Memex left, its own `index.lock` included. */
export function clearOwnIndexFiles(repository: Repository): void {
  const { lock, offer } = places(repository);
  if (fs.existsSync(offer) && fs.existsSync(lock) && fs.readFileSync(lock).equals(fs.readFileSync(offer)))
    removeFile(lock);
  const folder = scratchDir(repository);
  for (const name of fs.readdirSync(folder)) {
    if (name === "offer" || name.startsWith("index-")) removeFile(join(folder, name));
  }
}

/** Waits a moment for another program to release the index, then gives up with a Problem `index-lock` or `stale-lock`. */
export async function awaitIndex(repository: Repository): Promise<void> {
  const { lock } = places(repository);
  for (const deadline = performance.now() + LOCK_WAIT_MS; ; await sleep(20)) {
    const made = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
    if (made === undefined) return;
    if (performance.now() < deadline && Date.now() - made < LOCK_WAIT_MS) continue;
    const cure = "Let it finish. If no git command is running, delete that file.";
    throw staleLockProblem(lock) ?? new Problem("index-lock", `Another git process holds ${lock}.`, cure);
  }
}

/** Runs `work` with a git that uses a copy of the index. `keep` installs the copy, unless the index has moved on. */
export async function withIndexCopy<Result>(
  repository: Repository,
  work: (git: Git, keep: () => boolean) => Promise<Result>,
): Promise<Result> {
  const { index, draft } = places(repository);
  const original = stampOf(index);
  try {
    if (original) {
      // Git distrusts entries that are as young as the index, so the copy must not look newer.
      const seconds = Math.floor(fs.statSync(index).mtimeMs / 1000);
      fs.copyFileSync(index, draft);
      fs.utimesSync(draft, seconds, seconds);
    }
    const copied = stampOf(draft);
    const env = { GIT_INDEX_FILE: draft, GIT_OPTIONAL_LOCKS: "1" };
    const git: Git = (args, options) => repository.git(args, { ...options, env });
    return await work(git, () => stampOf(draft) === copied || install(repository, original));
  } catch (error) {
    throw fileProblem(error, "write", index);
  } finally {
    for (const file of [draft, `${draft}.lock`]) removeFile(file);
  }
}

function install(repository: Repository, original: string): boolean {
  const { index, lock, draft, offer } = places(repository);
  renameFile(draft, offer);
  let held = false;
  try {
    held = take(offer, lock);
    if (!held || stampOf(index) !== original) return false;
    renameFile(lock, index);
    held = false;
    return true;
  } finally {
    // If the lock cannot be removed, the offer must stay, as it is how a later run knows the lock for its own.
    if (held) removeFile(lock);
    removeFile(offer);
  }
}

function take(offer: string, lock: string): boolean {
  try {
    try {
      fs.linkSync(offer, lock);
    } catch {
      // Some file systems have no hard links.
      fs.copyFileSync(offer, lock, fs.constants.COPYFILE_EXCL);
    }
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** Arguments that limit a command to some paths, or to the memex folder if they would not fit a command line. */
export function limitedTo({ prefix }: Repository, paths: readonly string[] | null): string[] {
  return ["--", ...(paths && paths.length <= MAX_PATHSPECS ? paths : [prefix || "."])];
}

/** What the index holds for some paths. Untracked files that git does not ignore are listed too, as null. */
export async function listIndex(repository: Repository, paths: readonly string[]): Promise<Map<string, Blob | null>> {
  const args = ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard", ...limitedTo(repository, paths)];
  return new Map(
    splitNul(await repository.git(args)).map((row) => {
      const [, mode = "", oid = ""] = row.split(" ", 3);
      return row.startsWith("? ") ? [row.slice(2), null] : [row.slice(row.indexOf("\t") + 1), { mode, oid }];
    }),
  );
}

/** Sets some entries of the index, leaving all others, such as work that the user has staged. */
export async function updateIndex(repository: Repository, changes: readonly TreeChange[]): Promise<void> {
  const rows = changes
    .toSorted((a, b) => Number(a.after !== null) - Number(b.after !== null))
    .map(({ path, before, after }) => `${after ? `${after.mode} ${after.oid}` : `0 ${before?.oid}`}\t${path}\0`);
  for (let kept = false; !kept;) {
    await awaitIndex(repository);
    kept = await withIndexCopy(repository, async (git, keep) => {
      await git(["update-index", "-z", "--index-info"], { input: rows.join("") });
      return keep();
    });
  }
}

/** What is staged, among at least these paths, or with null in the whole folder. */
export async function stagedPaths(repository: Repository, paths: readonly string[] | null): Promise<string[]> {
  const head = await treeish(repository, repository.head);
  return splitNul(
    await repository.git(["diff-index", "--cached", "--name-only", "-z", head, ...limitedTo(repository, paths)]),
  );
}
