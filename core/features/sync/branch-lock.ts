import { advise } from "../../base/advice.ts";
import { fileProblem, Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { finishMove } from "../../services/git/branch.ts";
import { awaitIndex, clearOwnIndexFiles } from "../../services/git/index-file.ts";
import { scratchDir } from "../../services/git/objects.ts";
import { findRepository, whyCannotCommit, type Repository, withPresentHead } from "../../services/git/repository.ts";
import { clearingStaleLocks } from "../../services/git/stale-locks.ts";
import { withLock } from "../../vault/lock.ts";
import { CHECKOUT } from "./checkout-record.ts";

const WAIT_MS = 30_000;

export async function requireRepository(memex: Memex): Promise<Repository> {
  memex.vault.assertExists();
  const repository = await findRepository(memex.settings);
  if (repository) return repository;
  throw new Problem(
    "no-repository",
    `${memex.vault.dir} is not a git repository.`,
    advise("set-up-folder", "Run `memex init` to make it one."),
  );
}

/**
 * Runs work that moves the branch, one at a time across processes, once anything that a crash left has been repaired.
 * The lock is never held over the network. It is a Problem if the user is in the middle of their own work with git.
 */
export async function withBranch<Result>(
  memex: Memex,
  work: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const found = await requireRepository(memex);
  const { gitDir, commonDir } = found;
  async function repairAndWork(): Promise<Result> {
    const repository = await withPresentHead(found);
    clearOwnIndexFiles(repository);
    const problem = whyCannotCommit(repository);
    if (problem) throw problem;
    await awaitIndex(repository);
    await finishMove(repository);
    if (!CHECKOUT.exists(scratchDir(repository))) return work(repository);
    return work(await (await import("./checkout.ts")).resumeCheckout(memex, repository));
  }
  try {
    // The lock is in the repository, as two memex folders may share one.
    const folder = (): string => scratchDir(found);
    return await withLock(folder, "commit", WAIT_MS, () =>
      clearingStaleLocks(folder(), "committing.json", [gitDir, commonDir], repairAndWork),
    );
  } catch (error) {
    throw fileProblem(error, "write", gitDir);
  }
}
