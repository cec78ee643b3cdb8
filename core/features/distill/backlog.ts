// Which log entries are still to be read.
import { createPacer } from "../../base/pacer.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { Digests } from "../../notes/digests.ts";
import { yieldedNoteLine, readLedger } from "../../notes/ledger.ts";
import { isLog, listJournal, readLog } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { surveyFolder } from "../../notes/survey.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { openSuggestions } from "./suggestions.ts";

export interface PendingEntry {
  readonly file: string;
  readonly hash: string;
  /** The entry has not changed since this time, in milliseconds. */
  readonly since: number;
  /** Its own, or else the day on which its log last changed. */
  readonly day: string;
}

/** For each log, each entry's hash with its day, and the log's modification time when that hash was first seen. */
function entryAges(memex: Memex): Digests<Map<string, Pick<PendingEntry, "since" | "day"> & { line: number }>> {
  const earlier = new Map<string, Map<string, { since: number }>>();
  return new Digests(memex, null, (file) => {
    // A file from a device whose clock runs ahead must not wait for that time to come.
    const modified = Math.min(memex.vault.stat(file)?.modified ?? Infinity, memex.clock().getTime());
    const ages = new Map(
      readLog(memex, file).map(({ hash, day, line }) => [
        hash,
        { line, since: earlier.get(file)?.get(hash)?.since ?? modified, day: day ?? isoDay(new Date(modified)) },
      ]),
    );
    earlier.set(file, ages);
    return ages;
  });
}

/** Oldest first. An entry with an open suggestion is not pending; with `again`, one that yielded nothing is. */
export async function findBacklog(
  memex: Memex,
  again: boolean,
): Promise<{ pending: PendingEntry[]; problems: FileProblem[] }> {
  const { files, problems } = await listJournal(memex);
  const logs = files.filter(({ file }) => isLog(memex, file));
  const ages = await memex.shared(entryAges).all(logs, problems);
  const { privacy } = await surveyFolder(memex);
  const ledger = readLedger(memex);
  const suggested = new Set(openSuggestions(memex).map(({ entry }) => entry.hash));
  const pending = new Map<string, PendingEntry>();
  const pace = createPacer();
  for (const [file, entries] of ages) {
    for (const [hash, { line, ...age }] of entries) {
      const done = (!again && ledger.has(hash)) || ledger.has(yieldedNoteLine(hash)) || suggested.has(hash);
      if (!done && !pending.has(hash) && !privacy.reasonAt(file, line)) pending.set(hash, { file, hash, ...age });
    }
    await pace();
  }
  return { pending: [...pending.values()].sort((a, b) => Number(a.day > b.day) - Number(a.day < b.day)), problems };
}
