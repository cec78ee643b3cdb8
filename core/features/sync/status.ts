// What sync remembers between runs, and what it tells the user.
import * as z from "zod";
import { type Advice, isAdvice } from "../../base/advice.ts";
import type { SyncStatus } from "../../base/events.ts";
import { explain, isProblem, Problem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { chosenRemote, type Remote } from "../../services/git/remote.ts";
import { whyCannotCommit, type Repository } from "../../services/git/repository.ts";
import { splitNul, gitIn, withoutSecrets } from "../../services/git/run.ts";
import { findStaleLock } from "../../services/git/stale-locks.ts";
import { isIgnoredName } from "../../vault/listing.ts";
import { isLocked } from "../../vault/lock.ts";
import { startTimeOf, isAlive } from "../../vault/processes.ts";
import { StateFile } from "../../vault/state-file.ts";
import { requireRepository } from "./branch-lock.ts";
import { OVERRIDABLE_CODES } from "./guards.ts";

export interface SyncCondition extends Pick<SyncStatus, "state" | "reason" | "advice"> {
  /** `sync --accept` would go past the reason for the pause. */
  readonly acceptable: boolean;
  /** The reason names files that could not be committed. */
  readonly leftOut?: boolean | undefined;
}

export interface SyncReport extends SyncStatus, SyncCondition {
  /** The address has no password in it. */
  readonly remote: Remote | null;
  /** Syncthing's conflict copies, and Memex's own of files that it could not merge. */
  readonly conflictCopies: string[];
}

const Memory = z.object({
  /** The remote that all the rest is about. */
  url: z.string().nullable(),
  verdict: z
    .object({
      state: z.enum(["local", "synced", "syncing", "offline", "paused"]),
      reason: z.string().nullable(),
      advice: z.custom<Advice>(isAdvice).optional(),
      acceptable: z.boolean(),
    })
    .nullable(),
  lastSuccess: z.string().nullable(),
  /** Where the remote branch stood when it was last merged or pushed to. */
  seen: z.object({ branch: z.string(), commit: z.string() }).nullable(),
  /** A commit, not yet pushed, whose deletions the user has accepted. */
  accepted: z.string().nullable(),
  runner: z.object({ pid: z.number(), mark: z.string() }).nullable(),
});
type Memory = z.infer<typeof Memory>;

const MEMORY = new StateFile("sync.json", Memory);

/** What is remembered of one remote, or with no `url` of whichever was last used. */
export function readSyncState(memex: Memex, url?: string | null): Memory {
  const stored = MEMORY.read(memex.vault);
  if (stored && (url === undefined || stored.url === url)) return stored;
  return { url: url ?? null, verdict: null, lastSuccess: null, seen: null, accepted: null, runner: null };
}

export function updateSyncState(memex: Memex, url: string | null, news: Partial<Memory>): void {
  MEMORY.write(memex.vault, { ...readSyncState(memex, url), ...news });
}

export function conditionAfter(problem: Problem): SyncCondition {
  const state = problem.code === "offline" ? "offline" : problem.code === "busy" ? "syncing" : "paused";
  return {
    state,
    reason: explain(problem),
    advice: problem.advice,
    acceptable: OVERRIDABLE_CODES.includes(problem.code),
  };
}

/** The remote as it is shown and remembered. */
export function shownRemote(repository: Repository | null): Remote | null {
  const remote = repository && chosenRemote(repository);
  return remote && { ...remote, url: withoutSecrets(remote.url) };
}

/** The verdict where settings or the repository's shape rule out an exchange with a remote; else null. */
export function localOnlyCondition({ settings }: Memex, repository: Repository | null): SyncCondition | null {
  const local = (reason: string | null): SyncCondition => ({ state: "local", reason, acceptable: false });
  if (settings.sync === "off" || !repository) return local("MEMEX_SYNC is off, so nothing is committed or pushed.");
  if (settings.sync === "commit") return local("MEMEX_SYNC is commit, so nothing is merged or pushed.");
  if (repository.prefix === "") return chosenRemote(repository) ? null : local(null);
  const cause = `The memex folder is inside a larger repository, ${repository.top}, so Memex commits but neither merges nor pushes.`;
  const cure = "Sync that yourself and set MEMEX_SYNC=commit, or give the folder a repository of its own.";
  return conditionAfter(new Problem("nested", cause, cure));
}

async function conflictCopies(memex: Memex, repository: Repository | null): Promise<string[]> {
  if (!repository) return memex.vault.exists() ? (await memex.vault.list()).conflicts : [];
  const patterns = ["*.sync-conflict-*", `*.conflict-${"[0-9a-f]".repeat(8)}*`];
  const args = ["ls-files", "-z", "--cached", "--others", "--", ...patterns];
  const git = gitIn(memex.vault.dir, memex.settings.environment);
  const found = splitNul(await git(args, { env: { GIT_LITERAL_PATHSPECS: "0" }, expect: [0, 128] }));
  return [...new Set(found)].filter((file) => !file.split("/").some(isIgnoredName) && memex.vault.stat(file)).sort();
}

export async function reportFor(
  memex: Memex,
  repository: Repository | null,
  verdict: SyncCondition,
): Promise<SyncReport> {
  const remote = shownRemote(repository);
  const { lastSuccess } = readSyncState(memex, repository ? (remote?.url ?? null) : undefined);
  return { ...verdict, lastSuccess, remote, conflictCopies: await conflictCopies(memex, repository) };
}

/** The state of sync as the last run left it, and as far as it can be told without the network. */
export async function syncReport(memex: Memex): Promise<SyncReport> {
  let repository: Repository | null = null;
  try {
    if (memex.settings.sync !== "off") repository = await requireRepository(memex);
    const problem = repository && (whyCannotCommit(repository) ?? findStaleLock(repository));
    if (problem) throw problem;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return reportFor(memex, repository, conditionAfter(error));
  }
  const { verdict, runner } = readSyncState(memex, shownRemote(repository)?.url ?? null);
  const settled = localOnlyCondition(memex, repository);
  if (settled) return reportFor(memex, repository, repository && verdict?.acceptable ? verdict : settled);
  // The runner's id may have passed to another process, which only its lock can tell.
  if (runner && isAlive(runner.pid) && startTimeOf(runner.pid) === runner.mark && isLocked(memex.vault.state, "sync")) {
    return reportFor(memex, repository, { state: "syncing", reason: null, acceptable: false });
  }
  const unused: SyncCondition = {
    state: "local",
    reason: "It has not synced with this remote yet.",
    acceptable: false,
  };
  return reportFor(memex, repository, verdict && verdict.state !== "local" ? verdict : unused);
}

export function emitSyncStatus(memex: Memex, { state, reason, advice, lastSuccess }: SyncStatus): void {
  memex.events.emit("sync", { state, reason, advice, lastSuccess });
}
