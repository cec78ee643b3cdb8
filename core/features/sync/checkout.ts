// Bringing a merged commit into the folder. The files go first and the branch last: the other way round, a crash would
// leave old files that look like the user's edits. A record lets any later run finish what was begun.
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createPacer } from "../../base/pacer.ts";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { moveBranch } from "../../services/git/branch.ts";
import {
  diffTrees,
  isRegular,
  readBlobs,
  scratchDir,
  type TreeChange,
  writeCommits,
} from "../../services/git/objects.ts";
import type { Repository } from "../../services/git/repository.ts";
import { isIgnoredName, isNoteFile } from "../../vault/listing.ts";
import { CHECKOUT, type Checkout } from "./checkout-record.ts";
import { snapshotEdits } from "./edit-commits.ts";
import { linkStaysInside, outwardLink, refuseEscape, refuseMassDeletion } from "./guards.ts";
import { type Incoming, IncomingWriter, LINK_MODE } from "./incoming.ts";
import { mergeCommits } from "./merge-trees.ts";

const BATCH = 50;
/** A capture waits for the write lock, so it is given up this often. */
const LOCK_SLICE_MS = 15;
const STALL_MS = 10_000;

/** It lists the files that have been written. */
function progressFile(repository: Repository, { to }: Checkout): string {
  return join(scratchDir(repository), `arrived-${to}`);
}

function isLink({ before, after }: TreeChange): boolean {
  return before?.mode === LINK_MODE || after?.mode === LINK_MODE;
}

async function withContents(repository: Repository, changes: readonly TreeChange[]): Promise<Incoming[]> {
  const wanted = changes.flatMap(({ path, before, after }) =>
    [before, after].flatMap((blob) => (blob ? [{ path, oid: blob.oid }] : [])),
  );
  const contents = (await readBlobs(repository, wanted)).reverse();
  return changes.map((change) => ({
    ...change,
    old: (change.before && contents.pop()) ?? null,
    bytes: (change.after && contents.pop()) ?? null,
  }));
}

/** Deletions make room, such as for a name in another letter case. Links come last, so nothing is written through one. */
function inWritingOrder(changes: readonly TreeChange[]): TreeChange[] {
  const rank = ({ after }: TreeChange): number => (after ? (after.mode === LINK_MODE ? 2 : 1) : 0);
  // Submodules have no content to write.
  const written = changes.filter(({ before, after }) =>
    [before, after].every((blob) => isRegular(blob) || blob?.mode === LINK_MODE),
  );
  return written.sort((a, b) => rank(a) - rank(b));
}

async function writeBatch(memex: Memex, writer: IncomingWriter, batch: Incoming[], progress: string): Promise<void> {
  for (let moved = performance.now(); batch.length > 0; await sleep(batch.length > 0 ? 5 : 0)) {
    await memex.writer.locked(() => {
      const deadline = performance.now() + LOCK_SLICE_MS;
      for (let next = batch[0]; next && performance.now() < deadline; next = batch[0]) {
        refuseEscape(memex.vault.dir, next.path, isLink(next));
        if (!writer.write(next)) break;
        appendFileSync(progress, `${next.path}\0`);
        batch.shift();
        moved = performance.now();
      }
    });
    if (performance.now() - moved > STALL_MS) {
      throw new Problem("stale", `${batch[0]?.path} keeps changing while Memex tries to write it.`, "Sync again.");
    }
  }
}

/** `changes` are those still to be written. */
async function complete(
  memex: Memex,
  repository: Repository,
  arrival: Checkout,
  changes: TreeChange[],
): Promise<Repository> {
  const progress = progressFile(repository, arrival);
  const left = inWritingOrder(changes);
  const writer = new IncomingWriter(memex);
  try {
    for (let at = 0; at < left.length; at += BATCH) {
      await writeBatch(memex, writer, await withContents(repository, left.slice(at, at + BATCH)), progress);
    }
  } finally {
    report(memex, writer, arrival.flagged);
  }
  const moved = await moveBranch(repository, arrival.to, await diffTrees(repository, repository.head, arrival.to));
  CHECKOUT.remove(scratchDir(repository));
  rmSync(progress, { force: true });
  return moved;
}

function begin(repository: Repository, arrival: Checkout): Checkout {
  rmSync(progressFile(repository, arrival), { force: true });
  CHECKOUT.write(scratchDir(repository), arrival);
  return arrival;
}

function report(memex: Memex, { written }: IncomingWriter, flagged: readonly string[]): void {
  if (written.length === 0) return;
  const label = `sync: receive ${written.length} ${written.length === 1 ? "file" : "files"}`;
  const words = flagged.map((file) => `Both versions were kept in ${file}.`);
  memex.events.emit("action", memex.writer.record({ kind: "sync", label, words }, written));
  const notes = written
    .map(({ file }) => file)
    .filter((file) => isNoteFile(file) && !file.split("/").some(isIgnoredName));
  if (notes.length > 0) memex.events.emit("changed", notes);
}

/** Throws, before anything is written, the Problem that writing would meet. */
async function vet(
  memex: Memex,
  repository: Repository,
  changes: readonly TreeChange[],
  accept: boolean,
): Promise<void> {
  const { dir } = memex.vault;
  if (!accept) await refuseMassDeletion(repository, repository.head, changes, "on another device");
  const pace = createPacer();
  for (const change of changes) {
    refuseEscape(dir, change.path, isLink(change));
    memex.writer.assertWritable(change.path);
    await pace();
  }
  const links = accept ? [] : changes.filter(({ after }) => after?.mode === LINK_MODE);
  for (const { path, bytes } of await withContents(repository, links)) {
    if (!linkStaysInside(dir, path, String(bytes))) throw outwardLink(path);
  }
}

/** Makes the folder, then the branch, hold the commit `to`. Call it inside `withBranch`. Returns the changed files too. */
export async function checkOut(
  memex: Memex,
  repository: Repository,
  { to, flagged }: Pick<Checkout, "to" | "flagged">,
  accept: boolean,
): Promise<{ repository: Repository; files: string[] }> {
  const changes = await diffTrees(repository, repository.head, to);
  await vet(memex, repository, changes, accept);
  const arrival = begin(repository, { head: repository.head, from: repository.head, to, flagged });
  return { repository: await complete(memex, repository, arrival, changes), files: changes.map(({ path }) => path) };
}

/**
 * Finishes an arrival that was cut short. The user may have worked on in the half-written folder, so their edits are
 * merged, across files, with what has yet to arrive.
 */
async function carryOn(memex: Memex, repository: Repository, arrival: Checkout): Promise<Repository> {
  const progress = progressFile(repository, arrival);
  const done = new Set(existsSync(progress) ? readFileSync(progress, "utf8").split("\0") : []);
  const changes = await diffTrees(repository, arrival.from, arrival.to);
  const left = changes.filter(({ path }) => !done.has(path));
  if (left.length === 0) return complete(memex, repository, arrival, left);

  const commit = (head: string | null, message: string, held: readonly TreeChange[]): Promise<string> =>
    writeCommits({ ...repository, head }, [{ message, time: memex.clock(), changes: held }]);
  const halfway = await commit(
    arrival.from,
    "sync: receive part of a merge",
    changes.filter(({ path }) => done.has(path)),
  );
  const edits = (await snapshotEdits(memex, repository)).changes;
  const from = await commit(halfway, "edit: save changes made during a sync", edits);
  if ((await diffTrees(repository, halfway, from)).length === 0) return complete(memex, repository, arrival, left);
  const merged = await mergeCommits(memex, repository, from, arrival.to, [halfway]);
  const renewed = begin(repository, {
    ...arrival,
    from,
    to: merged.commit,
    flagged: [...new Set([...arrival.flagged, ...merged.flagged])],
  });
  rmSync(progress, { force: true });
  return complete(memex, repository, renewed, await diffTrees(repository, from, merged.commit));
}

/** Picks up after a crash, unless the branch has moved since. */
export async function resumeCheckout(memex: Memex, repository: Repository): Promise<Repository> {
  const arrival = CHECKOUT.read(scratchDir(repository));
  const stored = arrival && (await repository.git(["cat-file", "-e", arrival.to], { expect: [0, 1, 128] })).code === 0;
  if (stored && arrival.head === repository.head) return carryOn(memex, repository, arrival);
  CHECKOUT.remove(scratchDir(repository));
  if (arrival) rmSync(progressFile(repository, arrival), { force: true });
  return repository;
}
