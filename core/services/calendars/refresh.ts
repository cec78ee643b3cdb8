// Fetches the subscribed calendars again.
import type { Job } from "../../base/job.ts";
import { readYears } from "../../notes/calendars/reading.ts";
import { batchOf } from "../../notes/calendars/sources.ts";
import { COPIES, readSubscriptions, type Subscription, SUBSCRIPTIONS } from "../../notes/calendars/subscriptions.ts";
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";

function store(memex: Memex, { id, ...subscription }: Subscription, body?: Buffer): void {
  if (body) COPIES.file(id).write(memex.vault, { body: body.toString("base64") });
  SUBSCRIPTIONS.file(id).write(memex.vault, subscription);
}

/** An open window reads its agenda again. */
export function announce(memex: Memex): void {
  memex.events.emit("changed", []);
}

interface RefreshOptions {
  /** Leave those that were asked for within so many milliseconds. */
  readonly maxAge?: number;
  readonly deadlineMs?: number;
}

async function refreshOne(memex: Memex, before: Subscription, job: Job, deadlineMs?: number): Promise<void> {
  const { fetchCalendar } = await import("../web/calendar.ts");
  const got = await fetchCalendar(before.address, { policy: memex.settings.fetch, signal: job.signal, deadlineMs });
  // It may have been removed meanwhile.
  if (!SUBSCRIPTIONS.file(before.id).exists(memex.vault)) return;
  const tried = memex.clock().getTime();
  if (got.state !== "calendar") {
    store(memex, { ...before, tried, fault: got.reason });
    return announce(memex);
  }
  const after = { ...before, tried, fetched: tried, hash: sha256(got.body), fault: null };
  const isNew = after.hash !== before.hash || !COPIES.file(before.id).exists(memex.vault);
  store(memex, after, isNew ? got.body : undefined);
  // Read now, so that the next agenda does not wait for it.
  if (isNew) await readYears(memex, batchOf(memex, after), [memex.clock().getFullYear()]);
  announce(memex);
}

/** One that cannot be fetched keeps its last copy, and the reason. */
export async function refresh(memex: Memex, job: Job, { maxAge = 0, deadlineMs }: RefreshOptions = {}): Promise<void> {
  const now = memex.clock().getTime();
  const due = readSubscriptions(memex).filter(({ tried }) => Math.abs(now - tried) >= maxAge);
  await Promise.all(due.map((subscription) => refreshOne(memex, subscription, job, deadlineMs)));
}

/** For someone who runs neither the app nor `memex watch`, either of which refreshes far more often. */
export function refreshIfNeglected(memex: Memex, job: Job): Promise<void> {
  return refresh(memex, job, { maxAge: 6 * 3_600_000, deadlineMs: 5000 });
}
