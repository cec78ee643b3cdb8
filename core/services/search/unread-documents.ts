// Works through the pictures and PDFs whose text the index still lacks.
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../../base/job.ts";
import { explain, isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { isLocked, withLock } from "../../vault/lock.ts";
import { extractMore } from "../extraction/extract.ts";

const LOCK = "documents";
/** After this long the index takes in what was read, and a file that has just arrived gets its turn. */
const ROUND_MS = 2000;
const BATTERY_MS = 30_000;
const WAIT_MS = 500;

/** Takes the files into the index, and gives those that are still unread, in the order to read them. */
type TakeIn = (files: readonly string[]) => Promise<string[]>;

export function isBeingRead({ vault }: Memex): boolean {
  return isLocked(vault.state, LOCK);
}

async function readAll(memex: Memex, job: Job, takeIn: TakeIn): Promise<FileProblem[]> {
  const [problems, start] = [new Map<string, FileProblem>(), performance.now()];
  let [total, round] = [0, [] as string[]];
  for (;;) {
    const unread = (await takeIn(round)).filter((file) => !problems.has(file));
    // On battery, enough for what was just added. The rest waits for the next run.
    if (unread.length === 0 || (job.savesPower() && performance.now() - start > BATTERY_MS))
      return [...problems.values()];
    total = Math.max(total, unread.length);
    job.progress({ label: "Reading pictures and PDFs", done: total - unread.length, total, unit: "items" });
    round = [];
    const deadline = performance.now() + ROUND_MS;
    for (const file of unread) {
      job.signal.throwIfAborted();
      round.push(file);
      await extractMore(memex, file, job.signal).catch((error: unknown) => {
        if (!isProblem(error) || error.code === "index-failed") throw error;
        problems.set(file, { file, reason: explain(error) });
      });
      if (performance.now() > deadline) break;
    }
  }
}

/** One process reads at a time, and another waits for it. Returns the files that could not be opened. */
export async function readUnread(memex: Memex, job: Job, takeIn: TakeIn): Promise<FileProblem[]> {
  for (;;) {
    try {
      return await withLock(memex.vault.state, LOCK, 0, () => readAll(memex, job, takeIn));
    } catch (error) {
      if (!isProblem(error, "busy")) throw error;
      job.progress({ label: "Waiting for another Memex, which is reading pictures and PDFs" });
      await sleep(WAIT_MS, null, { signal: job.signal });
    }
  }
}
