import { unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { powerMonitor } from "electron";
import type { RunningAgent } from "../core/app/agent/start.ts";
import { type CommandName, type InputOf, type OutputOf, runCommand } from "../core/app/command-table.ts";
import { openMemex } from "../core/app/open/open.ts";
import { Events } from "../core/base/events.ts";
import { createJob, type Job } from "../core/base/job.ts";
import { logBug, logLine } from "../core/base/log.ts";
import { isProblem, Problem, type ProblemData } from "../core/base/problem.ts";
import { SerialQueue } from "../core/base/serial-queue.ts";
import { hasConsent } from "../core/notes/consent.ts";
import type { Memex } from "../core/notes/memex.ts";
import { userPlaces } from "../core/settings/places.ts";
import type { Settings } from "../core/settings/types.ts";
import { moveWaitingCaptures } from "../core/vault/capture-log.ts";
import { inAppWords } from "./app-words.ts";
import { readSettings } from "./read-settings.ts";
import type { Status } from "./status.ts";

/** One opening of the memex, which stays open until the last command that uses it has ended. */
interface Opened {
  readonly memex: Memex;
  agent: RunningAgent | null;
  /** Starts the agent. It is set from when the last one has stopped until the folder is there. */
  begin: (() => void) | null;
  readonly jobs: Map<Promise<unknown>, { name: CommandName; control: AbortController }>;
}

const POLL_MS = 1500;
const LAUNCH_MS = 1000;

/** The open memex and its agent, which are replaced whenever the settings change. */
export class Session {
  /** The `notice` and `changed` events of whichever memex is open. */
  readonly events = new Events();
  /** Background work waits for this, so that the popup has the processor to itself while it loads. */
  readonly launched = sleep(LAUNCH_MS);
  readonly configFile = join(userPlaces(process.env).config, ".env");
  private readonly status: Status;
  private readonly complete: (settings: Settings) => Promise<Settings>;
  private opened: Opened | null = null;
  private fault: Problem | null = null;
  private signature = "";
  private readonly reloads = new SerialQueue();
  private retiring: Promise<unknown> = Promise.resolve();
  private readonly openings = new Set<Opened>();
  private watched: string[] = [];
  private readonly poll = setInterval(() => (this.opened ? this.survey() : void this.reload()), POLL_MS);
  private lastJob = 0;
  private closed = false;

  /** `complete` adds what the .env files do not hold. */
  constructor(status: Status, complete: (settings: Settings) => Promise<Settings>) {
    this.status = status;
    this.complete = complete;
  }

  /** Throws the fault if no memex could be opened. */
  get memex(): Memex {
    if (this.opened) return this.opened.memex;
    throw this.fault ?? new Problem("busy", "Memex is still starting.", "Try again in a moment.");
  }

  get logPlace(): Pick<Settings, "stateDir"> {
    return this.opened?.memex.settings ?? { stateDir: userPlaces(process.env).state };
  }

  /** An error as a window can show it. A bug is logged. */
  faultOf(error: unknown): ProblemData {
    if (isProblem(error)) return { ...error.toData(), cure: inAppWords(error.cure, error.advice) };
    if (error instanceof Error && error.name === "AbortError")
      return { code: "cancelled", message: "Stopped.", cure: "" };
    logBug(this.logPlace, error);
    const cure = "Try again. If it happens again, report it with the log file, which Settings opens.";
    return { code: "bug", message: `Memex ran into a bug (${String(error)}).`, cure };
  }

  /** Reads the settings, and reopens the memex if they differ. Commands keep working meanwhile. */
  reload(after?: Promise<void>): Promise<void> {
    return this.reloads.run(async () => {
      try {
        await after;
        await this.reopen();
      } catch (error) {
        [this.fault, this.signature] = [Problem.from(this.faultOf(error)), ""];
      }
      this.survey();
    });
  }

  /** Runs a command. Its progress shows in the tray and the main window, where it can be cancelled. */
  async run<Name extends CommandName>(
    name: Name,
    input: InputOf<Name>,
    { signal, ...listeners }: Partial<Pick<Job, "signal" | "found">> = {},
  ): Promise<OutputOf<Name>> {
    if (!this.opened) await this.reloads.idle();
    if (this.fault && !name.startsWith("capture")) throw this.fault;
    const [memex, jobs] = [this.memex, this.opened?.jobs];
    const [control, work] = [new AbortController(), { id: `job ${++this.lastJob}`, name }];
    const cancel = (): void => control.abort();
    const job = createJob({
      audience: "owner",
      signal: signal ? AbortSignal.any([signal, control.signal]) : control.signal,
      progress: (progress) => this.status.progress(work, progress, cancel),
      ...listeners,
    });
    const running = runCommand(memex, name, input, job);
    jobs?.set(running, { name, control });
    try {
      return await running;
    } finally {
      jobs?.delete(running);
      this.status.progress(work, null, cancel);
    }
  }

  /** On resume, when the network or mains power returns, and when something that held work back has been put right. */
  wake(): void {
    this.opened?.agent?.wake();
    this.survey();
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.poll);
    await this.reloads.idle();
    this.watch([]);
    for (const { jobs } of this.openings) for (const { control } of jobs.values()) control.abort();
    this.retire();
    await this.retiring;
  }

  private async reopen(): Promise<void> {
    if (this.closed) return;
    const { settings: loaded, fault } = readSettings(process.env);
    const settings = loaded && (await this.complete(loaded));
    const signature = JSON.stringify([settings, fault?.message]);
    if (signature === this.signature) return;
    const before = this.opened;
    // With no usable settings, the last good ones still serve for captures.
    const usable = settings ?? before?.memex.settings;
    this.watch([this.configFile, ...(usable ? [join(usable.dir, ".env")] : [])]);
    const next = usable ? await this.open(usable) : null;
    if (before && next) {
      // Captures that wait for a folder which is not there follow the user to the folder that replaces it.
      const [from, to] = [before.memex.vault, next.memex.vault];
      if (from.state !== to.state && !from.exists()) moveWaitingCaptures(from, to);
      // Work that began under the old private tags must not go on reading. A download reads no notes.
      const stale = String(before.memex.settings.privateTags) !== String(next.memex.settings.privateTags);
      for (const { name, control } of before.jobs.values()) if (stale && name !== "model pull") control.abort();
    }
    const stopped = before?.agent?.stop();
    if (before) before.agent = null;
    this.retire(stopped);
    [this.opened, this.fault, this.signature] = [next, fault, signature];
    this.status.update({ sync: null });
    this.survey();
    this.events.emit("changed", []);
    await stopped;
    if (next) void this.prepareAgent(next).catch((error: unknown) => logBug(this.logPlace, error));
  }

  private async open(settings: Settings): Promise<Opened> {
    const memex = await openMemex(settings, {
      commitsBehind: { onBug: (error) => logBug(settings, error) },
    });
    const opened: Opened = { memex, agent: null, begin: null, jobs: new Map() };
    memex.events.on("notice", (notice) => {
      this.events.emit("notice", { ...notice, body: inAppWords(notice.body, notice.advice) });
    });
    memex.events.on("changed", (files) => this.events.emit("changed", files));
    memex.events.on("action", ({ kind }) => logLine(settings, `action: ${kind}`));
    memex.events.on("sync", (sync) => opened === this.opened && this.status.update({ sync }));
    memex.events.on("work", ({ name, progress }) => {
      this.status.progress({ id: `task ${name}`, name }, progress, () => opened.agent?.cancel(name));
      // No file changes when a picture has been read, but what a search finds does.
      if (name === "documents") this.events.emit("changed", []);
    });
    this.openings.add(opened);
    return opened;
  }

  private async prepareAgent(opened: Opened): Promise<void> {
    await this.launched;
    const { startAgent } = await import("../core/app/agent/start.ts");
    const onBug = (error: unknown): void => logBug(this.logPlace, error);
    opened.begin = () => {
      opened.begin = null;
      opened.agent = startAgent(opened.memex, { onBug, isOnBattery: () => powerMonitor.isOnBatteryPower() });
      opened.agent.ready.catch(onBug);
    };
    this.survey();
  }

  private retire(stopped = this.opened?.agent?.stop()): void {
    const { opened } = this;
    if (!opened) return;
    const closed = Promise.allSettled([stopped, ...opened.jobs.keys()])
      .then(() => opened.memex.close())
      .catch((error: unknown) => logBug(this.logPlace, error))
      .finally(() => this.openings.delete(opened));
    this.retiring = Promise.all([this.retiring, closed]);
  }

  /** Polling sees a file that is missing, replaced or on a network drive, which a watch does not. */
  private watch(files: string[]): void {
    for (const file of this.watched) unwatchFile(file);
    for (const file of files) watchFile(file, { interval: POLL_MS }, () => void this.reload());
    this.watched = files;
  }

  /** The folder can come and go, and the command line can give consent, with no event for either. */
  private survey(): void {
    const memex = this.opened?.memex;
    let fault = this.fault && this.faultOf(this.fault);
    try {
      if (!fault) memex?.vault.assertExists();
    } catch (error) {
      fault = this.faultOf(error);
    }
    if (!fault && !this.closed) this.opened?.begin?.();
    this.status.update({
      fault,
      configFile: this.configFile,
      dir: memex?.vault.dir ?? "",
      adopted: !!memex && hasConsent(memex),
      auto: memex?.settings.auto ?? false,
      hasRemoteKey: !!memex?.settings.remote?.key,
    });
  }
}
