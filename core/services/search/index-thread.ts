import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { createJob, type Job, type Progress } from "../../base/job.ts";
import { explain, Problem, type ProblemData } from "../../base/problem.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import { ranOutOfMemory, startThread } from "../../base/threads.ts";
import type { Memex } from "../../notes/memex.ts";
import { writeMarks } from "../../notes/privacy/marks.ts";
import { recordMarks } from "../../notes/survey.ts";
import type { FileProblem } from "../../vault/listing.ts";
import type { IndexService, IndexSetup } from "./service.ts";
import { isBeingRead, readUnread } from "./unread-documents.ts";

type Method = keyof IndexService;
type Result<Name extends Method> = Awaited<ReturnType<IndexService[Name]>>;

export interface Call {
  readonly id: number;
  readonly method: Method;
  readonly args: readonly unknown[];
}

export type Message =
  | { readonly progress: Progress }
  | { readonly id: number; readonly value: unknown }
  | { readonly id: number; readonly problem: ProblemData | null; readonly bug: string };

/** With no watcher, a folder of up to so many files is compared before every query, and a larger one this often. */
const UNWATCHED = { files: 300, ms: 2000 };
/** Compacting takes a moment in a large memex, so it waits for a pause. */
const IDLE_MS = 5000;

/** With no agent, the first of these calls starts the reading of new PDFs and pictures, and waits this long for it. */
const NEEDS_TEXT = new Set<Method>(["search", "passages", "read", "browse", "page"]);
const READING_SHARE_MS = 5000;

function stopped(error: unknown): Problem {
  if (ranOutOfMemory(error)) {
    const cure = "Split the largest Org files, or move them out of the folder.";
    return new Problem("index-failed", "The search index ran out of memory.", cure);
  }
  const cause = error ? explain(error) : "its thread ended";
  return new Problem("index-failed", `The search index stopped: ${cause}.`, "Search again to restart it.");
}

/** The main thread's side of the index. The thread starts on first use, and again if it has died. */
class IndexThread {
  /** Set while an agent reports every change, so that no query needs to look at the folder. */
  watched = false;
  /** Set once an agent has started, which may be a while before it watches. */
  agent = false;
  /** How many PDFs and pictures have yet to be read, and those among them that could not be opened. */
  unread = 0;
  unopened: readonly FileProblem[] = [];
  onProgress: ((progress: Progress) => void) | null = null;
  private readonly memex: Memex;
  private marksFailed = false;
  private readonly setup: IndexSetup;
  private readonly pending = new Map<number, { resolve: (value: never) => void; reject: (error: Error) => void }>();
  private readonly changed = new Set<string>();
  private worker: Worker | null = null;
  private readonly updates = new SerialQueue();
  private scanned: { at: number; files: number } | null = null;
  private idle: NodeJS.Timeout | undefined;
  private reading: Promise<void> | null = null;
  private readonly closing = new AbortController();
  private calls = 0;
  private closed = false;

  constructor(memex: Memex) {
    const { settings, events } = memex;
    this.memex = memex;
    const { dir, stateDir, keywords, layout, privateTags, user, assistant } = settings;
    this.setup = { dir, stateDir, keywords, layout, privateTags, authors: { user, assistant } };
    events.on("changed", (files) => {
      for (const file of files) this.changed.add(file);
    });
  }

  /** Whether the folder has been compared with the index once. */
  get ready(): boolean {
    return this.scanned !== null;
  }

  /** Brings the index up to date. `thorough` compares the whole folder, whatever has been reported. */
  update(thorough = false): Promise<void> {
    const step = async (): Promise<void> => {
      const { scanned } = this;
      const files = [...this.changed];
      this.changed.clear();
      const trusted =
        scanned && (this.watched || (scanned.files > UNWATCHED.files && performance.now() - scanned.at < UNWATCHED.ms));
      if (trusted && !thorough) return void (this.unread = (await this.takeIn(files)).unread);
      this.scanned = null;
      const { files: count, unread } = await this.takeIn("all");
      this.unread = unread;
      this.scanned = { files: count, at: performance.now() };
    };
    return this.updates.run(step);
  }

  /** Calls a method of the index, once that is up to date. */
  async call<Name extends Method>(method: Name, ...args: Parameters<IndexService[Name]>): Promise<Result<Name>> {
    await this.update();
    if (this.unread > 0 && !this.agent && !this.reading && NEEDS_TEXT.has(method)) await this.startReading();
    return this.send(method, args);
  }

  /** Reads the text of every PDF and picture that is new. */
  async readDocuments(job: Job): Promise<void> {
    if (this.unread === 0 || this.memex.dryRun) return;
    this.unopened = await readUnread(this.memex, job, (files) =>
      this.updates.run(async () => {
        this.unread = (await this.takeIn(files)).unread;
        return this.send("unread", []);
      }),
    );
  }

  /** Whether the rest will be read without the user's asking. */
  get isReading(): boolean {
    return this.agent || (!this.reading && isBeingRead(this.memex));
  }

  /** The reading goes on for as long as the process lives, so a server's later queries do not wait. */
  private async startReading(): Promise<void> {
    if (isBeingRead(this.memex)) return;
    // What fails stays unread, which each search says, and `memex index` gives the cause.
    this.reading = this.readDocuments(createJob({ signal: this.closing.signal }))
      .catch(() => {})
      .finally(() => (this.reading = null));
    await Promise.race([this.reading, sleep(READING_SHARE_MS, null, { ref: false })]);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.reading;
    const { worker } = this;
    // Work that is cut short is only a cache, which the next start builds again.
    if (worker && this.pending.size === 0) await this.send("tidy", [false]).catch(() => {});
    this.closed = true;
    clearTimeout(this.idle);
    await worker?.terminate();
  }

  /** Whatever is seen to be private is marked at once, as its entry may be deleted before the next look. */
  private async takeIn(files: readonly string[] | "all"): Promise<Result<"update">> {
    const result = await this.send("update", [files]);
    const isDone = this.marksFailed ? await recordMarks(this.memex) : await writeMarks(this.memex, result.marks);
    this.marksFailed = !isDone;
    return result;
  }

  private send<Name extends Method>(method: Name, args: Parameters<IndexService[Name]>): Promise<Result<Name>> {
    if (this.closed) return Promise.reject(new DOMException("The memex was closed.", "AbortError"));
    const worker = (this.worker ??= this.start());
    const id = ++this.calls;
    clearTimeout(this.idle);
    if (method !== "tidy")
      this.idle = setTimeout(() => void this.send("tidy", [false]).catch(() => {}), IDLE_MS).unref();
    worker.ref();
    worker.postMessage({ id, method, args } satisfies Call);
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
  }

  private start(): Worker {
    const worker = startThread("index", this.setup);
    let cause: unknown;
    worker.on("error", (error) => (cause = error));
    worker.on("exit", () => {
      [this.worker, this.scanned] = [null, null];
      const error = this.closed ? new DOMException("The memex was closed.", "AbortError") : stopped(cause);
      for (const { reject } of this.pending.values()) reject(error);
      this.pending.clear();
    });
    worker.on("message", (message: Message) => {
      if ("progress" in message) return this.onProgress?.(message.progress);
      const waiting = this.pending.get(message.id);
      this.pending.delete(message.id);
      if (this.pending.size === 0 && !this.closed) worker.unref();
      if ("value" in message) return waiting?.resolve(message.value as never);
      const { problem, bug } = message;
      waiting?.reject(problem ? Problem.from(problem) : new Error(bug));
    });
    return worker;
  }
}

function openIndex(memex: Memex): IndexThread {
  return new IndexThread(memex);
}

export function indexOf(memex: Memex): IndexThread {
  return memex.shared(openIndex);
}

/** Brings the index up to date, and tells a job how far a long scan has come. */
export async function updateIndex(
  memex: Memex,
  progress: (progress: Progress) => void,
  thorough: boolean,
): Promise<void> {
  const index = indexOf(memex);
  index.onProgress = progress;
  try {
    await index.update(thorough);
  } finally {
    if (index.onProgress === progress) index.onProgress = null;
  }
}
