// Committing what the user has changed with other programs.
import { accessSync, constants, lstatSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { moveBranch } from "../../services/git/branch.ts";
import { limitedTo, withIndexCopy } from "../../services/git/index-file.ts";
import { parseChanges, type TreeChange, treeish, writeCommits } from "../../services/git/objects.ts";
import type { Repository } from "../../services/git/repository.ts";
import { splitNul } from "../../services/git/run.ts";
import { commitLoggedActions, uncommittedActions } from "./action-commits.ts";
import { linkStaysInside, refuseMassDeletion } from "./guards.ts";
import { linkedAmong, otherRepositories } from "./hidden-files.ts";
import { isCommittable, sizeLimit } from "./committable.ts";

export interface EditOptions {
  /** Commit a mass deletion too. */
  readonly accept: boolean;
  /** Only these files. */
  readonly only?: ReadonlySet<string>;
}

export interface Committed {
  readonly repository: Repository;
  /** Files that the user has staged, which were left alone. */
  readonly staged: readonly string[];
  /** Files that could not be taken, each with the reason. */
  readonly leftOut: readonly string[];
}

/** An editor's save leaves a file missing or empty for less than this. */
const SAVE_MS = 150;
const ATTEMPTS = 3;

function look(path: string): Stats | undefined {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

function stampOf(stats: Stats | undefined): string {
  return stats && !stats.isDirectory() ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
}

/** Paths are relative to the memex folder. */
async function survey(
  repository: Repository,
): Promise<{ changed: Map<string, { tracked: boolean }>; staged: string[] }> {
  const args = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all"];
  const rows = await withIndexCopy(repository, async (git, keep) => {
    const result = await git([...args, ...limitedTo(repository, null)]);
    // Git has noted which files are unchanged, and need not read them again.
    keep();
    return splitNul(result);
  });
  const changed = new Map<string, { tracked: boolean }>();
  const staged: string[] = [];
  for (const row of rows) {
    const file = row.slice(3 + repository.prefix.length);
    if (/^(?:\?\?| [^A])/.test(row)) changed.set(file, { tracked: !row.startsWith("?") });
    else staged.push(file);
  }
  for (const file of staged) changed.delete(file);
  return { changed, staged };
}

function whyNot(dir: string, file: string, stats: Stats | undefined): string | null {
  if (!stats || stats.isDirectory()) return null;
  if (stats.isSymbolicLink()) {
    return linkStaysInside(dir, file, readlinkSync(join(dir, file))) ? null : "is a link that leads out of the folder";
  }
  if (stats.size > sizeLimit(file)) return `is over the ${sizeLimit(file) / 2 ** 20} MB limit`;
  try {
    accessSync(join(dir, file), constants.R_OK);
    return null;
  } catch {
    return "cannot be read";
  }
}

/** Stores the files' present contents, and returns how they differ from the head. */
async function snapshot(repository: Repository, files: readonly string[]): Promise<TreeChange[]> {
  const paths = new Set(files.map((file) => repository.prefix + file));
  const head = await treeish(repository, repository.head);
  for (let attempt = 1; ; attempt++) {
    try {
      return await withIndexCopy(repository, async (git) => {
        const input = [...paths].map((path) => `${path}\0`).join("");
        await git(["update-index", "--verbose", "--add", "--remove", "--replace", "-z", "--stdin"], { input });
        const diff = await git([
          "diff-index",
          "--cached",
          "--raw",
          "-z",
          "--no-renames",
          head,
          ...limitedTo(repository, null),
        ]);
        return parseChanges(diff).filter(({ path }) => paths.has(path));
      });
    } catch (error) {
      // Git gives up on a file that shrinks or goes while it is being read.
      if (attempt === ATTEMPTS || !isProblem(error, "git")) throw error;
    }
  }
}

/** Other files' names may be private titles. */
function describe(memex: Memex, files: readonly string[]): string {
  const { inbox, gtd, knowledge } = memex.settings.layout;
  const named = [inbox, gtd, knowledge].filter((file) => files.includes(file));
  const others = files.length - named.length;
  const rest = others > 0 && `${others} ${named.length > 0 ? "other " : ""}${others === 1 ? "file" : "files"}`;
  return `edit: save changes to ${[named.join(", "), rest].filter(Boolean).join(" and ")}`;
}

/** Stores what differs on disk from the head. A file that moves while git reads it is left for the next time. */
export async function snapshotEdits(
  memex: Memex,
  repository: Repository,
  only?: ReadonlySet<string>,
): Promise<Omit<Committed, "repository"> & { changes: TreeChange[] }> {
  const { dir } = memex.vault;
  const { changed, staged } = await survey(repository);
  const untracked = [...changed].flatMap(([file, { tracked }]) => (tracked ? [] : file));
  const [leftOut, linked] = await Promise.all([
    otherRepositories(repository, untracked),
    linkedAmong(repository, untracked),
  ]);
  const taken = new Map<string, Stats | undefined>();
  const pace = createPacer();
  for (const [file, { tracked }] of changed) {
    if (!isCommittable(file, tracked, linked.has(file)) || only?.has(file) === false) continue;
    const stats = look(join(dir, file));
    const reason = whyNot(dir, file, stats);
    if (reason) leftOut.push(`${file} ${reason}`);
    else taken.set(file, stats);
    await pace();
  }
  const stored = taken.size > 0 ? await snapshot(repository, [...taken.keys()]) : [];
  const moved = (file: string): boolean => stampOf(look(join(dir, file))) !== stampOf(taken.get(file));
  const doubtful = [...taken].flatMap(([file, stats]) => (stats?.size ? [] : [file]));
  if (doubtful.length > 0) await sleep(SAVE_MS);
  const unsteady = new Set(doubtful.length > 0 ? await memex.writer.locked(() => doubtful.filter(moved)) : []);
  const changes: TreeChange[] = [];
  for (const change of stored) {
    const file = change.path.slice(repository.prefix.length);
    if (!unsteady.has(file) && !moved(file)) changes.push(change);
    await pace();
  }
  return { changes, staged, leftOut };
}

/** Commits waiting actions, then the user's own edits. Call it inside `withBranch`. */
export async function commitEdits(memex: Memex, given: Repository, options: EditOptions): Promise<Committed> {
  const repository = await commitLoggedActions(memex, given);
  const { changes: taken, staged, leftOut } = await snapshotEdits(memex, repository, options.only);
  const fileOf = ({ path }: TreeChange): string => path.slice(repository.prefix.length);
  // What an action has written meanwhile gets that action's own commit.
  const actions = taken.length > 0 ? await memex.writer.locked(() => uncommittedActions(memex)) : [];
  const written = new Set(actions.flatMap(({ row }) => row.files.map(({ file }) => file)));
  const changes = taken.filter((change) => !written.has(fileOf(change)));
  if (changes.length === 0) return { repository, staged, leftOut };
  if (!options.accept) await refuseMassDeletion(repository, repository.head, changes, "here");
  const message = describe(memex, changes.map(fileOf));
  const commit = await writeCommits(repository, [{ message, time: memex.clock(), changes }]);
  return { repository: await moveBranch(repository, commit, changes), staged, leftOut };
}
