import { advise } from "../../base/advice.ts";
import type { Job } from "../../base/job.ts";
import { isProblem, Problem } from "../../base/problem.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import { hasConsent } from "../../notes/consent.ts";
import type { Memex } from "../../notes/memex.ts";
import { recordMarks } from "../../notes/survey.ts";
import { chosenRemote, localPath, type Remote } from "../../services/git/remote.ts";
import { whyCannotCommit, type Repository } from "../../services/git/repository.ts";
import { clearingStaleLocks } from "../../services/git/stale-locks.ts";
import { withLock } from "../../vault/lock.ts";
import { canonicalPath } from "../../vault/paths.ts";
import { startTimeOf } from "../../vault/processes.ts";
import { requireRepository, withBranch } from "./branch-lock.ts";
import { commitEdits } from "./edit-commits.ts";
import { type AfterReceiving, Exchange, refuseStaged } from "./exchange.ts";
import {
  emitSyncStatus,
  readSyncState,
  updateSyncState,
  reportFor,
  shownRemote,
  type SyncReport,
  type SyncCondition,
  conditionAfter,
  localOnlyCondition,
} from "./status.ts";

export interface SyncOutcome extends SyncReport {
  /** Files that other devices had changed. */
  readonly received: string[];
  /** Files that have gained an entry tagged `:conflict:` or `:review:`. */
  readonly flagged: string[];
}

export interface SyncOptions {
  readonly afterReceiving: AfterReceiving;
  /** Go past a mass deletion, or unrelated or rewritten history. */
  readonly accept?: boolean;
  /** Commit, and leave the remote alone. */
  readonly commitOnly?: boolean;
  /** The files that may be committed automatically before the user has agreed to automation. */
  readonly witnessed?: ReadonlySet<string>;
}

/** A second sync waits this long for the first, as it may have newer edits to send. */
const WAIT_MS = 60_000;
const SHOWN_LEFT_OUT = 3;

/** The repositories in which a killed fetch or push leaves lock files. */
function gitDirsOf({ gitDir, commonDir, top }: Repository, remote: Remote): string[] {
  const path = localPath(remote.url, top);
  return [gitDir, commonDir, ...(path === null ? [] : [canonicalPath(path)])];
}

function leftOutNote(files: readonly string[]): Pick<SyncCondition, "reason" | "leftOut"> {
  if (files.length === 0) return { reason: null };
  const more = files.length > SHOWN_LEFT_OUT ? `; and ${files.length - SHOWN_LEFT_OUT} more` : "";
  return { reason: `Not committed: ${files.slice(0, SHOWN_LEFT_OUT).join("; ")}${more}.`, leftOut: true };
}

/** One run of the state machine. */
class Run {
  /** As last seen; null if there is none. */
  repository: Repository | null = null;
  readonly exchange: Exchange;
  private readonly memex: Memex;
  private readonly options: SyncOptions;
  private readonly job: Job;

  constructor(memex: Memex, options: SyncOptions, job: Job) {
    this.memex = memex;
    this.options = options;
    this.job = job;
    this.exchange = new Exchange(memex, options.accept ?? false, options.afterReceiving, job);
  }

  private get url(): string | null {
    return shownRemote(this.repository)?.url ?? null;
  }

  /** Runs it under the sync lock, and remembers how it ended. */
  async finish(): Promise<SyncCondition> {
    let verdict: SyncCondition | undefined;
    try {
      verdict = await this.steps();
    } catch (error) {
      if (!isProblem(error)) throw error;
      verdict = conditionAfter(error);
      this.repository ??= await requireRepository(this.memex).catch(() => null);
    } finally {
      if (this.repository) updateSyncState(this.memex, this.url, { runner: null, ...(verdict && { verdict }) });
    }
    return verdict;
  }

  private async steps(): Promise<SyncCondition> {
    const { memex, job } = this;
    const { accept = false, commitOnly = false, witnessed = new Set() } = this.options;
    const agreed = !job.automatic || hasConsent(memex);
    // The marks must reach the other devices with the tags that call for them.
    if (agreed) await recordMarks(memex, job.automatic);
    const { repository, staged, leftOut } = await withBranch(memex, (found) => {
      this.repository = found;
      return commitEdits(memex, found, { accept, ...(!agreed && { only: witnessed }) });
    });
    if (accept) updateSyncState(memex, this.url, { accepted: repository.head });
    refuseStaged(staged);
    const [settled, remote] = [localOnlyCondition(memex, repository), chosenRemote(repository)];
    if (settled || !remote) {
      return {
        state: "local",
        acceptable: false,
        ...settled,
        ...(settled?.reason ? { reason: settled.reason } : leftOutNote(leftOut)),
      };
    }
    if (!agreed) {
      const cure = advise("adopt", "Run `memex init --adopt` to agree, or `memex sync` to sync once.");
      throw new Problem(
        "consent",
        `Automatic sync would send every note, private ones included, to ${this.url}.`,
        cure,
      );
    }
    const { verdict, lastSuccess } = readSyncState(memex, this.url);
    if (commitOnly && verdict) return verdict;

    updateSyncState(memex, this.url, { runner: { pid: process.pid, mark: startTimeOf(process.pid) } });
    emitSyncStatus(memex, { state: "syncing", reason: null, lastSuccess });
    await clearingStaleLocks(memex.vault, "exchanging.json", gitDirsOf(repository, remote), () =>
      this.exchange.run(repository, remote),
    );
    updateSyncState(memex, this.url, { lastSuccess: memex.clock().toISOString() });
    return { state: "synced", ...leftOutNote(leftOut), acceptable: false };
  }

  /** A dry run looks at the repository and tries the connection. It cannot merge, as a fetch writes. */
  async rehearse(): Promise<SyncCondition> {
    const repository = (this.repository = await requireRepository(this.memex));
    const problem = whyCannotCommit(repository);
    if (problem) throw problem;
    const settled = localOnlyCondition(this.memex, repository);
    if (!settled) await (await import("./remote.ts")).listRemoteBranches(this.memex, null, this.job);
    return settled ?? { state: "synced", reason: null, acceptable: false };
  }
}

/** Commits, merges and pushes. Whatever stops it is in the outcome, with its cure; only a bug or cancelling throws. */
export async function sync(memex: Memex, options: SyncOptions, job: Job): Promise<SyncOutcome> {
  const run = new Run(memex, options, job);
  let verdict = memex.settings.sync === "off" ? localOnlyCondition(memex, null) : null;
  try {
    memex.vault.assertExists();
    await landCaptures(memex);
    verdict ??= await (memex.dryRun
      ? run.rehearse()
      : withLock(memex.vault.state, "sync", job.automatic ? 0 : WAIT_MS, () => run.finish()));
  } catch (error) {
    if (!isProblem(error)) {
      // The tray must not be left saying that it is syncing.
      emitSyncStatus(memex, {
        state: "paused",
        reason: "The last sync was stopped. Sync again.",
        lastSuccess: readSyncState(memex).lastSuccess,
      });
      throw error;
    }
    verdict = conditionAfter(error);
  }
  const report = await reportFor(memex, run.repository, verdict);
  emitSyncStatus(memex, report);
  return { ...report, received: [...run.exchange.received], flagged: [...run.exchange.flagged] };
}
