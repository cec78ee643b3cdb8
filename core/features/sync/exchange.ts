// Fetch, merge and push, again until the remote takes it.
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { recordMarks } from "../../notes/survey.ts";
import { diffTrees } from "../../services/git/objects.ts";
import {
  contains,
  fetchBranches,
  firstBranch,
  knownBranches,
  mergeBases,
  upstreamBranch,
  push,
  type Rejection,
  type Remote,
} from "../../services/git/remote.ts";
import { type Repository, withPresentHead } from "../../services/git/repository.ts";
import { withoutSecrets } from "../../services/git/run.ts";
import { withBranch } from "./branch-lock.ts";
import { commitEdits } from "./edit-commits.ts";
import { refuseMassDeletion, refuseRewrite, unrelatedHistory } from "./guards.ts";
import { readSyncState, updateSyncState } from "./status.ts";

const ROUNDS = 8;

/** Runs between a merge and its push, so that what it writes goes out with the same sync. */
export type AfterReceiving = (memex: Memex, files: readonly string[], job: Job) => Promise<void>;

export function refuseStaged(staged: readonly string[]): void {
  if (staged.length === 0) return;
  const more = staged.length > 1 ? ` and ${staged.length - 1} more` : "";
  throw new Problem(
    "staged",
    `You have staged changes to ${staged[0]}${more}.`,
    "Commit them, or unstage them with `git reset`.",
  );
}

/** One sync's dealings with the remote. What it has brought stays readable if it fails later on. */
export class Exchange {
  readonly received = new Set<string>();
  readonly flagged = new Set<string>();
  private readonly memex: Memex;
  private readonly accept: boolean;
  private readonly job: Job;
  private readonly afterReceiving: AfterReceiving;

  constructor(memex: Memex, accept: boolean, afterReceiving: AfterReceiving, job: Job) {
    this.afterReceiving = afterReceiving;
    this.memex = memex;
    this.accept = accept;
    this.job = job;
  }

  async run(committed: Repository, remote: Remote): Promise<void> {
    const { memex, accept } = this;
    const { signal } = this.job;
    const url = withoutSecrets(remote.url);
    let repository = committed;
    let rejection: Rejection | null = null;
    await this.noteLastFetch(repository, remote, url);
    for (let round = 1; round <= ROUNDS; round++) {
      const branches = await fetchBranches(repository, remote, signal);
      let branch = upstreamBranch(repository, branches);
      const theirs = branches.get(branch) ?? null;
      const { seen, accepted } = readSyncState(memex, url);
      if (!accept && theirs && seen?.branch === branch) await refuseRewrite(repository, seen.commit, theirs);

      const tips = await this.unmerged(repository, remote, branches, theirs);
      if (tips.length > 0) repository = await this.receive(repository, tips, theirs);
      if (theirs && theirs !== seen?.commit) updateSyncState(memex, url, { seen: { branch, commit: theirs } });
      const { head } = repository;
      if (head !== null && head !== theirs) {
        const from = accepted && (await contains(repository, head, accepted)) ? accepted : theirs;
        if (!accept && from)
          await refuseMassDeletion(repository, from, await diffTrees(repository, from, head), "here");
        if (branches.size === 0) branch = await firstBranch(repository, remote, branch, signal);
        rejection = await push(repository, remote, branch, signal);
        if (rejection) {
          await sleep(Math.random() * 40 * round);
          continue;
        }
        updateSyncState(memex, url, { seen: { branch, commit: head }, accepted: null });
      }
      if (head !== null) await track(repository, remote, branch);
      return;
    }
    if (rejection?.lock) {
      throw new Problem(
        "remote",
        `${url} is locked, most likely by an interrupted push.`,
        `If this lasts while no other device is pushing, delete ${rejection.lock} there.`,
      );
    }
    throw new Problem(
      "remote",
      `${url} rejected ${ROUNDS} pushes in a row.`,
      "Another device may be pushing. If it lasts, run `git push` to see why.",
    );
  }

  /** A clone that Memex has never synced knows where the remote stood, until the next fetch. */
  private async noteLastFetch(repository: Repository, remote: Remote, url: string): Promise<void> {
    if (readSyncState(this.memex, url).seen) return;
    const branches = await knownBranches(repository, remote);
    const branch = upstreamBranch(repository, branches);
    const commit = branches.get(branch);
    if (commit && repository.head && (await contains(repository, repository.head, commit))) {
      updateSyncState(this.memex, url, { seen: { branch, commit } });
    }
  }

  /** The remote branch, and the `merge-*` branches where Orgzly leaves what it could not merge. */
  private async unmerged(
    repository: Repository,
    remote: Remote,
    branches: Map<string, string>,
    theirs: string | null,
  ): Promise<string[]> {
    const { head } = repository;
    const wanted = (all: Map<string, string>): string[] => [
      ...(theirs && theirs !== head && [...all.values()].includes(theirs) ? [theirs] : []),
      ...[...all].flatMap(([name, commit]) => (name.startsWith("merge-") && theirs ? [commit] : [])),
    ];
    if (head === null || wanted(branches).length === 0) return wanted(branches);
    return wanted(await knownBranches(repository, remote, `--no-merged=${head}`));
  }

  private async receive(before: Repository, tips: readonly string[], theirs: string | null): Promise<Repository> {
    const { memex, accept } = this;
    const [{ mergeCommits }, { checkOut: arrive }] = await Promise.all([
      import("./merge-trees.ts"),
      import("./checkout.ts"),
    ]);
    const count = this.received.size;
    const merged = await withBranch(memex, async (found) => {
      if (found.branch !== before.branch)
        throw new Problem("stale", "The branch was switched during the sync.", "Sync again.");
      // What was saved during the fetch is committed first, so that it too is merged across files.
      const { repository, staged } = await commitEdits(memex, found, { accept });
      refuseStaged(staged);
      let to = repository.head;
      const flagged: string[] = [];
      for (const tip of tips) {
        const bases: string[] = to === null ? [] : await mergeBases(repository, to, tip);
        if (to === null || bases.includes(to)) to = tip;
        else if (bases.length === 0 && tip === theirs && !accept) throw unrelatedHistory();
        else if (!bases.includes(tip) && (bases.length > 0 || tip === theirs)) {
          const merge = await mergeCommits(memex, repository, to, tip, bases);
          to = merge.commit;
          flagged.push(...merge.flagged);
        }
      }
      if (to === null || to === repository.head) return repository;
      const arrived = await arrive(memex, repository, { to, flagged }, accept);
      for (const file of arrived.files) this.received.add(file);
      for (const file of flagged) this.flagged.add(file);
      return arrived.repository;
    });
    if (this.received.size === count) return merged;
    await recordMarks(memex);
    await this.afterReceiving(memex, [...this.received], this.job);
    const tended = await withPresentHead(merged);
    return tended.branch === merged.branch ? tended : merged;
  }
}

/** Sets the upstream, so that `git status` and `git pull` know it too. */
async function track({ git, config, branch }: Repository, remote: Remote, partner: string): Promise<void> {
  const wanted = { remote: remote.name, merge: `refs/heads/${partner}` };
  for (const [key, value] of Object.entries(wanted)) {
    if (!config.has(`branch.${branch}.${key}`)) await git(["config", `branch.${branch}.${key}`, value]);
  }
}
