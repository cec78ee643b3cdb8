import { hasPassed } from "../../base/clock.ts";
import { createJob, type Job } from "../../base/job.ts";
import { adviceIn, explain, isProblem } from "../../base/problem.ts";
import { type Agent, type Background, DEFAULT_TIMING, type Timing } from "../../features/background.ts";
import { calendarsBackground } from "../../features/calendars/background.ts";
import { captureBackground } from "../../features/capture/background.ts";
import { distillBackground } from "../../features/distill/background.ts";
import { dropBackground } from "../../features/drop/background.ts";
import { filingBackground } from "../../features/filing/background.ts";
import { historyBackground } from "../../features/history/background.ts";
import { remindersBackground } from "../../features/reminders/background.ts";
import { searchBackground } from "../../features/search/background.ts";
import { modelCheckBackground } from "../../features/setup/background.ts";
import { syncBackground } from "../../features/sync/background.ts";
import { tasksBackground } from "../../features/tasks/background.ts";
import type { Memex } from "../../notes/memex.ts";
import { promoteReceived } from "../joins/promote-received.ts";
import { Watcher } from "./watcher.ts";

const FEATURES: readonly Background[] = [
  captureBackground,
  dropBackground,
  tasksBackground,
  remindersBackground,
  calendarsBackground,
  filingBackground,
  modelCheckBackground,
  distillBackground,
  historyBackground,
  (memex, agent) => syncBackground(memex, agent, promoteReceived),
  searchBackground,
];

export interface RunningAgent {
  /** Resolves once the folder is being watched. */
  readonly ready: Promise<void>;
  /** The host calls this on resume, and when the network or mains power returns. */
  wake(): void;
  /** Stops the present run of one task, by the name in its `work` events. */
  cancel(name: string): void;
  /** Cancels running work and waits for it. */
  stop(): Promise<void>;
}

export interface AgentOptions {
  readonly timing?: Partial<Timing>;
  readonly features?: readonly Background[];
  readonly isOnBattery?: () => boolean;
  /** Told of errors that are bugs, for the log. */
  readonly onBug?: (error: unknown) => void;
}

/** Runs each task one at a time, and turns its failures into notices. */
class Tasks {
  private readonly memex: Memex;
  private readonly options: AgentOptions;
  private readonly runs = new Map<Promise<void>, { name: string; control: AbortController }>();
  private stopped = false;

  constructor(memex: Memex, options: AgentOptions) {
    this.memex = memex;
    this.options = options;
  }

  add(name: string, work: (job: Job) => Promise<void>): () => void {
    const { events } = this.memex;
    const { isOnBattery: savesPower = () => false } = this.options;
    let state: "idle" | "running" | "again" = "idle";
    let lastFault: string | null = null;
    const attempt = async (signal: AbortSignal): Promise<void> => {
      let shown = false;
      const progress: Job["progress"] = (step) => {
        shown = true;
        events.emit("work", { name, progress: step });
      };
      try {
        await work(createJob({ signal, automatic: true, savesPower, progress }));
        lastFault = null;
      } catch (error) {
        if (signal.aborted || isProblem(error, "busy") || explain(error) === lastFault) return;
        lastFault = explain(error);
        if (!isProblem(error)) this.options.onBug?.(error);
        events.emit("notice", {
          kind: "job-failed",
          cause: isProblem(error) ? error.code : "bug",
          advice: adviceIn(error),
          level: "attention",
          title: `Memex needs attention (${name})`,
          // A bug's message may quote any note.
          body: isProblem(error) ? lastFault : "This is a bug in Memex. Please report it, with the log.",
        });
      } finally {
        if (shown) events.emit("work", { name, progress: null });
      }
    };
    const trigger = (): void => {
      if (this.stopped) return;
      if (state !== "idle") return void (state = "again");
      state = "running";
      const control = new AbortController();
      const run = attempt(control.signal).finally(() => {
        this.runs.delete(run);
        const again = state === "again" && !control.signal.aborted;
        state = "idle";
        if (again) trigger();
      });
      this.runs.set(run, { name, control });
    };
    return trigger;
  }

  cancel(name: string): void {
    for (const run of this.runs.values()) if (run.name === name) run.control.abort();
  }

  async stop(): Promise<void> {
    this.stopped = true;
    for (const { control } of this.runs.values()) control.abort();
    await Promise.all(this.runs.keys());
  }
}

/** Starts the background work that the app and `memex watch` share. */
export function startAgent(memex: Memex, options: AgentOptions = {}): RunningAgent {
  const timing = { ...DEFAULT_TIMING, ...options.timing };
  const tasks = new Tasks(memex, options);
  const watcher = new Watcher(memex.vault, timing.debounce, (files) => memex.events.emit("changed", files));
  const cleanups: (() => void)[] = [];
  const wakers: (() => void)[] = [];
  let stopped = false;

  const agent: Agent = {
    timing,
    task: (name, work) => tasks.add(name, work),
    every(ms, trigger) {
      const timer = setInterval(trigger, ms);
      cleanups.push(() => clearInterval(timer));
    },
    debounce(ms, trigger) {
      let timer: NodeJS.Timeout | undefined;
      cleanups.push(() => clearTimeout(timer));
      return () => {
        clearTimeout(timer);
        if (!stopped) timer = setTimeout(trigger, ms);
      };
    },
    onChange: (listener) => void cleanups.push(memex.events.on("changed", listener)),
    onWake: (listener) => void wakers.push(listener),
    rescan: tasks.add("rescan", () => watcher.rescan()),
  };
  const wake = (): void => {
    if (!stopped) for (const listener of wakers) listener();
  };

  for (const start of options.features ?? FEATURES) start(memex, agent);
  agent.every(timing.rescan, () => agent.rescan());
  // A long gap between ticks means that the computer slept, which `memex watch` has no other way to learn, or that
  // its clock was set.
  // A folder that has come back, such as a drive plugged in again, needs the same fresh start.
  let [lastTick, present] = [Date.now(), memex.vault.exists()];
  agent.every(timing.retry, () => {
    const disturbed = hasPassed(timing.retry + 60_000, lastTick) || memex.vault.exists() !== present;
    [lastTick, present] = [Date.now(), memex.vault.exists()];
    if (disturbed) wake();
  });

  // Watching starts first, so that nothing changes unseen between a feature's first look and the first event.
  const ready = watcher.rescan().then(() => {
    wake();
    agent.onWake(() => agent.rescan());
  });
  return {
    ready,
    wake,
    cancel: (name) => tasks.cancel(name),
    async stop() {
      stopped = true;
      for (const cleanup of cleanups) cleanup();
      await Promise.all([watcher.close(), tasks.stop()]);
    },
  };
}
