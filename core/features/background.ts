import type { Job } from "../base/job.ts";
import type { Memex } from "../notes/memex.ts";

/** In milliseconds. */
export interface Timing {
  /** Changes on disk are gathered this long before they are reported. */
  readonly debounce: number;
  /** Between attempts at a file that Emacs has locked. */
  readonly retry: number;
  /** Between looks at the inbox. */
  readonly heartbeat: number;
  /** How long a file must rest before entries typed into it are filed, or its state changes are logged. */
  readonly quiet: number;
  /** How long the folder must rest before the user's edits are committed. */
  readonly commit: number;
  /** Between syncs when nothing changes here. */
  readonly sync: number;
  /** Between distill runs, and how long a log entry must rest first. */
  readonly distill: number;
  /** Between full looks at the folder, for events that the watcher dropped. */
  readonly rescan: number;
}

export const DEFAULT_TIMING: Timing = {
  debounce: 100,
  retry: 3000,
  heartbeat: 30_000,
  quiet: 120_000,
  commit: 30_000,
  sync: 300_000,
  distill: 3_600_000,
  rescan: 300_000,
};

/** What a feature's background work is given. Timers and listeners end when the agent stops. */
export interface Agent {
  readonly timing: Timing;
  /**
   * Returns a trigger for some work. It never runs twice at once: a trigger during a run causes one more run after it.
   * A Problem that it throws becomes one notice, not repeated until the work has succeeded; `busy` is ignored.
   */
  task(name: string, work: (job: Job) => Promise<void>): () => void;
  every(ms: number, trigger: () => void): void;
  /** Returns a function that calls `trigger` once it has not itself been called for `ms`. */
  debounce(ms: number, trigger: () => void): () => void;
  /** Notes that were changed, added or removed, by Memex or anyone else. A change may be reported twice. */
  onChange(listener: (files: readonly string[]) => void): void;
  /** At start, on resume, and when the network returns. */
  onWake(listener: () => void): void;
  /** Looks at the whole folder for changes that were missed. */
  rescan(): void;
}

export type Background = (memex: Memex, agent: Agent) => void;
