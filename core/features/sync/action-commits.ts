// One commit for each logged action. Several may have changed a file since the last commit, so its earlier versions
// are rebuilt by taking their hunks back out.
import { statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import * as z from "zod";
import type { Action, WrittenFile } from "../../base/action.ts";
import { createPacer } from "../../base/pacer.ts";
import { isProblem } from "../../base/problem.ts";
import { applySplices } from "../../formats/splices/splice.ts";
import type { Memex } from "../../notes/memex.ts";
import { moveBranch } from "../../services/git/branch.ts";
import { listIndex, stagedPaths } from "../../services/git/index-file.ts";
import {
  type Blob,
  convertedPaths,
  FILE_MODE,
  isRegular,
  sameBlob,
  writeBlobs,
  writeCommits,
} from "../../services/git/objects.ts";
import type { Repository } from "../../services/git/repository.ts";
import type { Logged } from "../../vault/append-log.ts";
import { canonicalPath, isSafePath } from "../../vault/paths.ts";
import { sha256 } from "../../vault/source.ts";
import { StateFile } from "../../vault/state-file.ts";
import { WITH_EDITS } from "./action-history.ts";
import { isCommittable } from "./committable.ts";

const CURSOR = new StateFile("committed.json", z.object({ offset: z.number() }));

/** Past this, the earlier actions of a long backlog share the commit of a later one. */
const REBUILD_BUDGET_BYTES = 64 * 1024 * 1024;

/** A file as an action left it, or with a null action as the first of them found it. Null bytes mean no file. */
interface Version {
  readonly action: Action | null;
  readonly bytes: Buffer | null;
}

export function uncommittedActions(memex: Memex): Logged<Action>[] {
  const offset = CURSOR.read(memex.vault)?.offset ?? 0;
  const size = statSync(memex.actionLog.path, { throwIfNoEntry: false })?.size ?? 0;
  return memex.actionLog.since(offset <= size ? offset : 0);
}

/** The present bytes of the files that actions wrote. Under the write lock, no file is half replaced. */
function readWritten(memex: Memex, actions: readonly Action[]): Map<string, Buffer | null> {
  const present = new Map<string, Buffer | null>();
  const own = actions.filter(({ kind }) => kind !== "sync").flatMap(({ files }) => files);
  for (const [file, after] of new Map(own.map((written) => [written.file, written.after]))) {
    try {
      const { bytes } = memex.vault.read(file);
      // A file that has since been emptied or deleted is an editor's doing, and may be half of a save.
      if (bytes?.length || after === (bytes && sha256(bytes))) present.set(file, bytes);
    } catch (error) {
      if (!isProblem(error)) throw error;
    }
  }
  return present;
}

/** Undefined if the file is not as the action left it. */
function takeBack(bytes: Buffer | null, { before, after, hunks }: WrittenFile): Buffer | null | undefined {
  if (after !== (bytes && sha256(bytes))) return undefined;
  if (before === null) return null;
  const splices = hunks.map(({ at, added, removed }) => ({ start: at, end: at + added.length, text: removed }));
  const earlier = Buffer.from(applySplices(bytes?.toString() ?? "", splices));
  return sha256(earlier) === before ? earlier : undefined;
}

/** Each file's versions, oldest first. The last is always what the disk holds. */
async function rebuild(
  actions: readonly Action[],
  present: Map<string, Buffer | null>,
): Promise<Map<string, Version[]>> {
  const versions = new Map([...present.keys()].map((file): [string, Version[]] => [file, []]));
  const reached = new Map(present);
  const pace = createPacer();
  let budget = REBUILD_BUDGET_BYTES;
  for (const action of actions.toReversed()) {
    for (const written of action.files) {
      const [list, bytes] = [versions.get(written.file), reached.get(written.file)];
      if (!list || bytes === undefined || (action.kind === "sync" && list.length === 0)) continue;
      if (action.kind !== "sync") list.unshift({ action, bytes });
      budget -= bytes?.length ?? 0;
      const earlier = action.kind !== "sync" && budget > 0 ? takeBack(bytes, written) : undefined;
      if (earlier === undefined) reached.delete(written.file);
      else reached.set(written.file, earlier);
      await pace();
    }
  }
  for (const [file, bytes] of reached) {
    const list = versions.get(file) ?? [];
    if (list.length > 1) list.unshift({ action: null, bytes });
  }
  return versions;
}

/** Where the files are in the repository and what it holds for them, less those that must not be committed. */
async function locate(
  repository: Repository,
  files: readonly string[],
): Promise<{ places: Map<string, { path: string; committed: Blob | null }>; converted: Set<string> }> {
  const folder = canonicalPath(join(repository.top, repository.prefix));
  // The writer follows symbolic links, so the change is in what they point to.
  const targets = files
    .map((file) => ({ file, target: relative(folder, canonicalPath(join(folder, file))).replaceAll(sep, "/") }))
    .filter(({ target }) => isSafePath(target));
  const paths = targets.map(({ target }) => repository.prefix + target);
  const [index, differing, converted] = await Promise.all([
    listIndex(repository, paths),
    stagedPaths(repository, paths),
    convertedPaths(repository, [...new Set(paths.flatMap((path) => [path, path.normalize()]))]),
  ]);
  const staged = new Set(differing);
  const places = new Map(
    targets.flatMap(({ file, target }) => {
      // On macOS, git composes accents that the disk keeps apart.
      const path = [target, target.normalize()].map((name) => repository.prefix + name).find((name) => index.has(name));
      if (path === undefined || staged.has(path)) return [];
      const committed = index.get(path) ?? null;
      return isRegular(committed) && isCommittable(target, committed !== null)
        ? [[file, { path, committed }] as const]
        : [];
    }),
  );
  return { places, converted };
}

/** Commits the actions that are not yet committed. Call it inside `withBranch`. */
export async function commitLoggedActions(memex: Memex, repository: Repository): Promise<Repository> {
  if (uncommittedActions(memex).length === 0) return repository;
  const { logged, present } = await memex.writer.locked(() => {
    const rows = uncommittedActions(memex);
    const written = rows.map(({ row }) => row);
    return { logged: rows, present: readWritten(memex, written) };
  });
  const actions = logged.map(({ row }) => row);
  const moved = present.size > 0 ? await commitVersions(repository, actions, present) : repository;
  CURSOR.write(memex.vault, { offset: logged.at(-1)?.end ?? 0 });
  return moved;
}

async function commitVersions(
  repository: Repository,
  actions: readonly Action[],
  present: Map<string, Buffer | null>,
): Promise<Repository> {
  const [{ places, converted }, versions] = await Promise.all([
    locate(repository, [...present.keys()]),
    rebuild(actions, present),
  ]);
  const files = [...places].map(([file, place]) => ({ ...place, list: versions.get(file) ?? [] }));
  const contents = files.flatMap(({ path, list }) => list.flatMap(({ bytes }) => (bytes ? [{ path, bytes }] : [])));
  const oids = await writeBlobs(repository, contents, converted);

  const byAction = new Map(actions.map((action): [Action, { path: string; after: Blob | null }[]] => [action, []]));
  const overall = files.map(({ path, committed, list }) => {
    const blobs = list.map(({ bytes }) => bytes && { mode: committed?.mode ?? FILE_MODE, oid: oids.shift() ?? "" });
    // The user may have committed some of these versions already.
    const start = blobs.findIndex((blob) => sameBlob(blob, committed)) + 1;
    let last = committed;
    for (const [at, { action }] of list.entries()) {
      const after = blobs[at] ?? null;
      if (at < start || !action || sameBlob(after, last)) continue;
      byAction.get(action)?.push({ path, after });
      last = after;
    }
    return { path, before: committed, after: last };
  });

  const edited = new Set(
    [...versions].flatMap(([file, list]) => {
      const { action, bytes } = list.at(-1) ?? {};
      const written = action?.files.findLast((each) => each.file === file);
      return action && written?.after !== (bytes && sha256(bytes)) ? action : [];
    }),
  );
  const commits = [...byAction]
    .filter(([, changes]) => changes.length > 0)
    .map(([action, changes]) => {
      const message = edited.has(action) ? `${action.label}\n\n${WITH_EDITS}` : action.label;
      return { message, time: new Date(action.time), changes };
    });
  if (commits.length === 0) return repository;
  const changed = overall.filter(({ before, after }) => !sameBlob(before, after));
  return moveBranch(repository, await writeCommits(repository, commits), changed);
}
