// Moving the branch and bringing the index along. They are two steps, so a record lets a later run take the second.
import * as z from "zod";
import { StateFile } from "../../vault/state-file.ts";
import { listIndex, updateIndex } from "./index-file.ts";
import { diffTrees, sameBlob, scratchDir, type TreeChange } from "./objects.ts";
import type { Repository } from "./repository.ts";

const MOVE = new StateFile("move.json", z.object({ from: z.string().nullable(), to: z.string() }));

/** Moves the branch from the repository's head to `to`, which differs by `changes`. It fails if the branch has moved. */
export async function moveBranch(
  repository: Repository,
  to: string,
  changes: readonly TreeChange[],
): Promise<Repository> {
  const { git, branch, head } = repository;
  MOVE.write(scratchDir(repository), { from: head, to });
  await git(["update-ref", "-m", "memex", `refs/heads/${branch}`, to, head ?? ""]);
  await updateIndex(repository, changes);
  MOVE.remove(scratchDir(repository));
  return { ...repository, head: to };
}

/** Catches the index up with a move that was cut short. Until then it would look like staged work. */
export async function finishMove(repository: Repository): Promise<void> {
  const move = MOVE.read(scratchDir(repository));
  // A git that has outlived its Memex may still be about to move the branch.
  if (!move || move.from === repository.head) return;
  if (move.to === repository.head) {
    const changes = await diffTrees(repository, move.from, move.to);
    const paths = changes.map(({ path }) => path);
    const index = await listIndex(repository, paths);
    const behind = changes.filter(({ path, before }) => sameBlob(index.get(path) ?? null, before));
    await updateIndex(repository, behind);
  }
  MOVE.remove(scratchDir(repository));
}
