// Drains the inbox one entry at a time. Models and the network work between writes, never under the write lock.
import { setTimeout as sleep } from "node:timers/promises";
import { type Action, capturesOf } from "../../base/action.ts";
import type { Job } from "../../base/job.ts";
import { createPacer } from "../../base/pacer.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import { adviceIn, explain, isProblem } from "../../base/problem.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import { findById, type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { isForEncryptedJournal, waitingCaptures } from "../../vault/capture-log.ts";
import { KEPT_FOR_ENCRYPTED, landCaptures } from "../../notes/captures/landing.ts";
import { guard, reveal } from "../../notes/guarded.ts";
import { archiveFile, fileableEntries, type InboxEntry, readEntry } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import { assertNoEncryptedTwin } from "../../vault/encryption.ts";
import { withLock } from "../../vault/lock.ts";
import { assertNotInEditor, filesInEditor } from "../../vault/open-editors.ts";
import type { Planner } from "../../vault/writer.ts";
import { Backoff } from "./backoff.ts";
import { migrateHolds } from "./migrate-holds.ts";
import { NoteReader } from "./notes.ts";
import { filedBefore, planDuplicateRemoval, planFiling, planHiding } from "./plans.ts";
import { isPrivateFiling } from "./private-filing.ts";
import { batchNotice, filedNotice, heldNotice, privateNotice, countByReason, waitingNotice } from "./receipt.ts";
import { possibleDestinations, routeOf } from "./route.ts";
import { prepareTyped, typedEntries } from "./typed.ts";
import type { FilingResult, Unfiled, FilingDecision } from "./decision.ts";

export interface FilingOptions {
  /** File this capture alone. */
  readonly only?: string;
  /** False leaves what was typed into the inbox, as the user may still be at it. */
  readonly typed?: boolean;
  /** The first pause after a failed try, in milliseconds. Without it, everything is tried now. */
  readonly pause?: number;
  /** For the receipt of the one capture. */
  readonly remarks?: readonly string[];
}

/** A larger backlog gets one notice, not a notification for each entry. */
const MAX_RECEIPTS = 5;
/** An entry that is edited while it is being read is read again, this many times. */
const MAX_READINGS = 3;
const COMMIT_MS = 60_000;
const LOCK_WAIT_MS = 15_000;
const RETRY_CODES = new Set<ProblemCode>([
  "model-failed",
  "model-output",
  "fetch-later",
  "keyword",
  "encrypted",
  "too-large",
  "encoding",
  "bug",
]);

/** The reasons for waiting that the user has been given. */
function toldReasons(): Set<string> {
  return new Set();
}

function tellWaiting(
  memex: Memex,
  job: Job,
  waiting: readonly Unfiled[],
  causes?: ReadonlyMap<string, ProblemCode>,
): void {
  const told = memex.shared(toldReasons);
  const reasons = countByReason(waiting);
  const news = [...reasons].filter(([reason]) => !job.automatic || !told.has(reason));
  for (const [reason, { row, amount }] of news.slice(0, MAX_RECEIPTS))
    memex.events.emit("notice", waitingNotice(row, amount, causes?.get(reason)));
  if (job.automatic) told.clear();
  for (const reason of reasons.keys()) told.add(reason);
}

function emptyResult(): FilingResult {
  return { filed: [], held: [], waiting: [], remarks: [] };
}

/** For an entry whose project or section is encrypted. */
function elsewhere(verdict: FilingDecision): FilingDecision {
  const rest = { private: true, remarks: ["Its place is encrypted, so it was filed here, private but not encrypted."] };
  return verdict.to === "tasks" ? { ...verdict, project: null, ...rest } : { to: "personal", ...rest };
}

class Run {
  private readonly memex: Memex;
  private readonly job: Job;
  private readonly options: FilingOptions;
  private readonly result = emptyResult();
  private readonly backoff: Backoff;
  private readonly reader: NoteReader;
  private readonly readings = new Map<string, number>();
  /** The code behind each reason for waiting. */
  private readonly causes = new Map<string, ProblemCode>();
  /** The IDs of the entries that no notice may quote. */
  private readonly hidden = new Set<string>();
  private minted = new Set<string>();
  private view: { stamp: string | undefined; doc: OrgDocument; queue: Headline[] } | null = null;
  /** The entries that were there at the start. Later ones go first, as someone is waiting for their receipt. */
  private backlog: Set<string | null> | null = null;
  private committed = performance.now();
  private bug: unknown;

  constructor(memex: Memex, job: Job, options: FilingOptions) {
    this.memex = memex;
    this.job = job;
    this.options = options;
    this.backoff = new Backoff(memex);
    this.reader = new NoteReader(memex, job);
  }

  async drain(): Promise<FilingResult> {
    const { memex, job, result } = this;
    const unlanded = await landCaptures(memex);
    // It fails only while the inbox cannot be written, which each entry then reports.
    await migrateHolds(memex).catch((error: unknown) => {
      if (!isProblem(error)) throw error;
    });
    const isEdited = filesInEditor(memex.vault).has(memex.settings.layout.inbox);
    if (this.options.only === undefined && this.options.typed !== false && !isEdited) await this.prepare();
    const pace = createPacer();
    try {
      for (let entry = this.next(); entry; entry = this.next()) {
        job.signal.throwIfAborted();
        await this.attempt(entry);
        await pace();
      }
    } finally {
      if ((this.backlog?.size ?? 0) > MAX_RECEIPTS) await memex.commit();
      this.backoff.save(new Set(this.view?.doc.headlines.flatMap((headline) => property(headline, "ID") ?? [])));
    }
    for (const { row } of unlanded ? waitingCaptures(memex.vault) : []) {
      if ((this.options.only ?? row.id) === row.id)
        result.waiting.push({ id: row.id, reason: explain(unlanded), advice: unlanded?.advice });
    }
    const filed = result.filed.filter(({ id }) => this.isBatched(id));
    const held = result.held.filter(({ id }) => this.isBatched(id));
    if (filed.length + held.length > 0) memex.events.emit("notice", batchNotice(filed, held.length, this.hidden));
    tellWaiting(memex, job, result.waiting, this.causes);
    if (this.bug) throw this.bug;
    return result;
  }

  private async prepare(): Promise<void> {
    try {
      this.minted = await prepareTyped(this.memex);
    } catch (error) {
      if (!isProblem(error)) throw error;
      const { inbox } = this.memex.settings.layout;
      const typed = [...typedEntries(this.memex.vault.org(inbox).doc)];
      const names = typed.map((headline) => property(headline, "ID") || `${inbox}:${headline.line}`);
      for (const id of names.length > 0 ? names : [inbox])
        this.result.waiting.push({ id, reason: explain(error), advice: adviceIn(error) });
    }
  }

  /** The inbox is looked at afresh for each entry, so that one just cancelled or made private reaches no model. */
  private next(): InboxEntry | null {
    const { vault, settings } = this.memex;
    const stamp = vault.stat(settings.layout.inbox)?.stamp;
    const idOf = (headline: Headline): string => property(headline, "ID") ?? "";
    if (!this.view || this.view.stamp !== stamp) {
      const { doc } = vault.org(settings.layout.inbox);
      const typed = typedEntries(doc);
      const due = fileableEntries(doc).filter((headline) => {
        const id = idOf(headline);
        return !typed.has(headline) && (this.options.only ?? id) === id && (this.readings.get(id) ?? 0) < MAX_READINGS;
      });
      const backlog = (this.backlog ??= new Set(due.map(idOf)));
      const rank = (headline: Headline): number => Number(backlog.has(idOf(headline)));
      this.view = { stamp, doc, queue: due.sort((a, b) => rank(a) - rank(b)).reverse() };
    }
    const headline = this.view.queue.pop();
    return headline ? reveal(readEntry(this.memex, this.view.doc, headline)) : null;
  }

  private async attempt(entry: InboxEntry): Promise<void> {
    const { id } = entry;
    const { pause } = this.options;
    const readings = (this.readings.get(id) ?? 0) + 1;
    this.readings.set(id, MAX_READINGS);
    if (pause !== undefined && this.backoff.isResting(id, pause)) {
      const { reason = "", code = "bug", advice } = this.backoff.get(id) ?? {};
      this.causes.set(reason, code);
      return void this.result.waiting.push({ id, reason, advice });
    }
    try {
      if (await this.fileOrHide(entry)) return;
      this.readings.set(id, readings);
      this.view = null;
      if (readings === MAX_READINGS)
        this.result.waiting.push({ id, reason: "The entry changed each time that Memex tried to file it." });
    } catch (error) {
      this.job.signal.throwIfAborted();
      // One entry that trips a bug must not keep the rest from being filed. The bug is thrown at the end.
      if (!isProblem(error)) this.bug ??= error;
      const code = isProblem(error) ? error.code : "bug";
      this.causes.set(explain(error), code);
      if (RETRY_CODES.has(code)) this.backoff.failed(id, code, explain(error), adviceIn(error));
      this.result.waiting.push({ id, reason: explain(error), advice: adviceIn(error) });
    }
  }

  /** What was meant to be encrypted is at least private while it waits. */
  private async fileOrHide(entry: InboxEntry): Promise<boolean> {
    try {
      return await this.file(entry);
    } catch (error) {
      if (isProblem(error, "encrypted") && !entry.private) await this.write(entry, () => planHiding(this.memex, entry));
      throw error;
    }
  }

  /** False if the entry changed meanwhile. */
  private async file(entry: InboxEntry): Promise<boolean> {
    const { memex } = this;
    const { inbox, knowledge } = memex.settings.layout;
    memex.writer.assertWritable(inbox);
    assertNotInEditor(memex.vault, inbox);
    const route = await routeOf(memex, entry);
    const homes = possibleDestinations(memex, entry, route);
    const typed = this.minted.has(entry.id);
    const chat = route ? null : await this.reader.chat();
    if (!route) for (const file of [knowledge, archiveFile(memex, entry)]) memex.writer.assertWritable(file);
    if (!route) assertNotInEditor(memex.vault, knowledge);
    if (!route) assertNoEncryptedTwin(memex.vault, knowledge);
    if (filedBefore(memex, entry, homes, typed)) {
      return this.report(entry, await this.write(entry, () => planDuplicateRemoval(memex, entry, homes, typed)), null);
    }

    const done = this.readings.size - 1;
    this.job.progress({
      label: "Filing the inbox",
      done,
      total: done + 1 + (this.view?.queue.length ?? 0),
      unit: "items",
    });
    const guarded = guard(entry);
    const verdict: FilingDecision =
      route ??
      (guarded.private ? { to: "personal" } : await this.reader.read(guarded, chat, this.backoff.get(entry.id)));
    this.job.signal.throwIfAborted();
    const write = async (chosen: FilingDecision): Promise<boolean> =>
      this.report(entry, await this.write(entry, () => planFiling(memex, entry, chosen, homes)), chosen);
    return write(verdict).catch((error: unknown) => {
      if (isProblem(error, "encrypted") && verdict.to !== "journal") return write(elsewhere(verdict));
      if (isProblem(error, "unsafe-edit")) return write({ to: "review", reason: explain(error) });
      throw error;
    });
  }

  /** Git costs more than all the rest of a quick filing, so a backlog's commits are made together. */
  private write(entry: InboxEntry, planner: Planner): Promise<Action | null> {
    const commitLater = this.isBatched(entry.id) && performance.now() - this.committed < COMMIT_MS;
    if (!commitLater) this.committed = performance.now();
    return this.memex.writer.apply(() => {
      const plan = planner();
      return plan && { ...plan, commitLater };
    });
  }

  private isBatched(id: string): boolean {
    return this.backlog !== null && this.backlog.size > MAX_RECEIPTS && this.backlog.has(id);
  }

  private report(entry: InboxEntry, action: Action | null, verdict: FilingDecision | null): boolean {
    if (!action) return false;
    const filed = action.kind === "filing" ? action.filed : [];
    const remarks = [...(this.options.remarks ?? []), ...(verdict?.remarks ?? [])];
    for (const row of filed) this.result.filed.push({ ...row, id: entry.id });
    this.result.remarks.push(...remarks);
    if (verdict?.to === "review") this.result.held.push({ id: entry.id, reason: verdict.reason });
    const hidden = isPrivateFiling(this.memex, entry, filed);
    if (hidden) this.hidden.add(entry.id);
    if (this.isBatched(entry.id)) return true;
    const notice =
      verdict?.to === "review"
        ? heldNotice(hidden ? null : { text: entry.text, reason: verdict.reason }, action.id)
        : hidden
          ? privateNotice(action.id)
          : filedNotice(filed, remarks, action.id);
    this.memex.events.emit("notice", notice);
    return true;
  }
}

function openQueue(): SerialQueue {
  return new SerialQueue();
}

/** Files the inbox. Runs of one process take turns, in order. If another process's is running, that is a Problem `busy`. */
export function fileInbox(memex: Memex, job: Job, options: FilingOptions = {}): Promise<FilingResult> {
  const drain = (): Promise<FilingResult> => new Run(memex, job, options).drain();
  if (memex.dryRun) return drain();
  return memex.shared(openQueue).run(() => withLock(memex.vault.state, "compile", 0, drain));
}

/** What another compile has done with a capture; null if nothing yet. */
function filedByOther(memex: Memex, id: string): FilingResult | null {
  for (const { row } of memex.actionLog.newestFirst()) {
    if (!capturesOf(row).includes(id)) continue;
    if (row.kind === "capture") break;
    if (row.kind === "filing") return { ...emptyResult(), filed: [...row.filed] };
    const entry = findById(memex.vault.org(memex.settings.layout.inbox).doc, id);
    const reason = entry && property(entry, "REVIEW");
    return { ...emptyResult(), held: reason ? [{ id, reason }] : [] };
  }
  return null;
}

/** Files one capture now. A compile that is running already takes new captures first, so its outcome is awaited. */
export async function fileCapture(
  memex: Memex,
  job: Job,
  id: string,
  remarks: readonly string[] = [],
): Promise<FilingResult> {
  if (isForEncryptedJournal(memex.vault, id))
    return { ...emptyResult(), waiting: [{ id, reason: KEPT_FOR_ENCRYPTED }], encrypted: true };
  for (const deadline = performance.now() + LOCK_WAIT_MS; performance.now() < deadline;) {
    const result = await fileInbox(memex, job, { only: id, remarks }).catch((error: unknown) => {
      if (isProblem(error, "busy")) return null;
      throw error;
    });
    if (result && result.filed.length + result.held.length + result.waiting.length > 0) return result;
    const outcome = filedByOther(memex, id) ?? result;
    if (outcome) return outcome;
    await sleep(100, undefined, { signal: job.signal });
  }
  const waiting = [{ id, reason: "The inbox is being filed already. The capture is safe there, and is next." }];
  tellWaiting(memex, job, waiting);
  return { ...emptyResult(), waiting };
}
