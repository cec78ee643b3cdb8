import type { Advice } from "../../base/advice.ts";
import { hasPassed } from "../../base/clock.ts";
import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { explain, isProblem, type Problem } from "../../base/problem.ts";
import { type LogEntry, readLog } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { withLock } from "../../vault/lock.ts";
import { findBacklog, type PendingEntry } from "./backlog.ts";
import { Distiller } from "./distiller.ts";
import { TimeEstimate } from "./estimate.ts";
import { FailedEntries } from "./failures.ts";
import type { DistilledNote } from "./finding.ts";
import { openDistillModels, type DistillModels } from "./distill-models.ts";
import { dropClosedMergeOffers, type OfferedMerge } from "./merge-offers.ts";
import { dropStaleSuggestions, type SuggestedNote } from "./suggestions.ts";

export interface Distilled {
  notes: DistilledNote[];
  suggestions: SuggestedNote[];
  /** The new notes that may repeat another, and are offered as a merge into it. */
  merges: OfferedMerge[];
  /** What `undo` takes to remove every one of `notes`; null if there are none. */
  run: string | null;
  /** How many entries were read to the end. */
  read: number;
  /** How many are left for a later run, and why. */
  waiting: number;
  reason: string | null;
  /** The code of that reason. */
  cause: ProblemCode | null;
  advice?: Advice | undefined;
  /** How many more `since` and `limit` left out. */
  skipped: number;
  /** Logs that could not be read. */
  problems: FileProblem[];
}

export interface DistillOptions {
  /** Read the entries that yielded nothing, too. */
  readonly again?: boolean;
  /** Leave the entries that have changed within this many milliseconds. */
  readonly rest?: number;
  /** Leave the entries from before this day, `2026-04-13`. */
  readonly since?: string;
  /** Read only this many, the newest. */
  readonly limit?: number;
  /** Read only the entries with these hashes. */
  readonly only?: ReadonlySet<string>;
}

type Work = Pick<Distilled, "notes" | "suggestions" | "merges" | "run" | "read"> & { fault: Problem | null };

const NO_WORK: Work = { notes: [], suggestions: [], merges: [], run: null, read: 0, fault: null };
/** A longer backlog is read newest first, as it may not be read to its end. A shorter one keeps insights in order. */
const LONG_BACKLOG = 20;
/** A crash costs at most this many entries' reading. */
const RECORD_EVERY = 200;
/** A laptop that is only charged while it sleeps would otherwise never distill. */
const ENTRIES_ON_BATTERY = 3;
const BAD_ANSWERS = new Set(["model-output", "prompt-too-long"]);
/** These concern one entry or one note, so the run goes on to the next. */
const LOCAL_FAULTS = new Set([...BAD_ANSWERS, "private", "credential", "stale", "locked", "unsafe-edit", "encoding"]);
/** A model that answers badly for this many entries in a row will do so for the rest. */
const MAX_BAD_ANSWERS = 10;

/** Finds each entry as it is when its turn comes: by then it may have been edited or made private. */
function entryFinder(memex: Memex): (pending: PendingEntry) => LogEntry | undefined {
  let log = { key: "", entries: new Map<string, LogEntry>() };
  return ({ file, hash }) => {
    const key = `${file} ${memex.vault.stat(file)?.stamp}`;
    if (log.key !== key) log = { key, entries: new Map(readLog(memex, file).map((entry) => [entry.hash, entry])) };
    return log.entries.get(hash);
  };
}

async function work(memex: Memex, pending: readonly PendingEntry[], job: Job): Promise<Work> {
  memex.writer.assertWritable(memex.settings.layout.ledger);
  let models: DistillModels;
  try {
    models = await openDistillModels(memex, job);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { ...NO_WORK, fault: error };
  }
  const [distiller, failures] = [new Distiller(memex, models), new FailedEntries(memex, models.chat.name)];
  const queue = failures.order(pending, !job.automatic);
  const [find, pace] = [entryFinder(memex), createPacer()];
  const estimate = new TimeEstimate(memex, models.chat);
  const isLong = queue.length > LONG_BACKLOG;
  let [read, badInARow] = [0, 0];
  let fault: Problem | null = null;
  try {
    for (const [done, next] of queue.entries()) {
      if (done >= ENTRIES_ON_BATTERY && job.savesPower()) break;
      const label = isLong ? `Distilling, newest first (${estimate.timeLeft(done, queue.length)} to go)` : "Distilling";
      job.progress({ label, done, total: queue.length, unit: "items" });
      job.signal.throwIfAborted();
      try {
        const entry = find(next);
        if (entry) await distiller.distill(entry);
        [read, badInARow] = [read + 1, 0];
        failures.note(next.hash, false);
      } catch (error) {
        if (!isProblem(error) || !(LOCAL_FAULTS.has(error.code) || error.code.startsWith("model"))) throw error;
        fault = error;
        failures.note(next.hash, BAD_ANSWERS.has(error.code));
        if (!LOCAL_FAULTS.has(error.code) || (BAD_ANSWERS.has(error.code) && ++badInARow >= MAX_BAD_ANSWERS)) break;
      }
      if (distiller.unrecordedCount >= RECORD_EVERY) await distiller.record();
      await pace();
    }
  } finally {
    await distiller.record();
    if (!memex.dryRun) {
      failures.save();
      estimate.save(read);
    }
  }
  const { notes, suggestions, merges, run } = distiller;
  return { notes, suggestions, merges, run: notes.length > 0 ? run : null, read, fault };
}

/** Turns the log entries that the ledger lacks into notes. What was done before a cancel or a failure is kept. */
export async function distill(memex: Memex, options: DistillOptions, job: Job): Promise<Distilled> {
  const { again = false, rest = 0, since = "", limit, only } = options;
  const backlog = async (): Promise<{ queue: PendingEntry[]; skipped: number; problems: FileProblem[] }> => {
    const { pending, problems } = await findBacklog(memex, again);
    const named = pending.filter(({ hash }) => only?.has(hash) ?? true);
    const rested = named.filter((entry) => hasPassed(rest, entry.since, memex.clock().getTime()));
    const wanted = rested.filter(({ day }) => day >= since);
    const queue = limit !== undefined || wanted.length > LONG_BACKLOG ? wanted.reverse().slice(0, limit) : wanted;
    return { queue, skipped: rested.length - queue.length, problems };
  };
  const run = async (known?: Awaited<ReturnType<typeof backlog>>): Promise<Distilled> => {
    const { queue, ...left } = known ?? (await backlog());
    if (!known) {
      dropStaleSuggestions(memex);
      await dropClosedMergeOffers(memex);
    }
    const { fault, ...done } = queue.length > 0 ? await work(memex, queue, job) : NO_WORK;
    return {
      ...done,
      waiting: queue.length - done.read,
      reason: fault && explain(fault),
      cause: fault?.code ?? null,
      advice: fault?.advice,
      ...left,
    };
  };
  // With nothing to do, an automatic run must not hold the lock against one that the user starts.
  const peek = job.automatic ? await backlog() : null;
  if (peek?.queue.length === 0) return run(peek);
  return memex.dryRun ? run() : withLock(memex.vault.state, "distill", 0, () => run());
}
