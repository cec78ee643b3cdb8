// ggml's threads spin at a barrier after each operation. One that has to share its core holds up all the others,
// which made two threads beside a busy program three times as slow as one.
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

/** Milliseconds: of the clock, of all cores' work, and of this process's share of that. */
export interface LoadSample {
  readonly at: number;
  readonly busy: number;
  readonly own: number;
  readonly cores: number;
}

const SAMPLE_MS = 400;
/** Long enough that a commit or a window that opens does not cost a thread. */
const WINDOW_SAMPLES = 5;

/** Threads spin while they wait for each other, so one more than there are cores is ruinous. */
export function usableCores(): number {
  const limit = "/sys/fs/cgroup/cpu.max";
  const [quota = NaN, period = NaN] = existsSync(limit) ? readFileSync(limit, "utf8").split(" ").map(Number) : [];
  return Math.min(availableParallelism(), Math.ceil(quota / period) || Infinity);
}

function sample(): LoadSample {
  const all = cpus();
  const { user, system } = process.cpuUsage();
  const busy = all.reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);
  return { at: performance.now(), busy, own: (user + system) / 1000, cores: all.length };
}

/** As many threads as other programs left cores free between two samples, from 1 to `limit`. */
export function threadsFor(limit: number, from: LoadSample, to: LoadSample): number {
  if (to.cores === 0 || to.at <= from.at) return limit;
  const taken = (to.busy - from.busy - (to.own - from.own)) / (to.at - from.at);
  return Math.max(1, Math.min(limit, Math.round(to.cores - taken)));
}

/** Keeps an engine's thread count at the number of free cores. A change takes effect with the next batch. */
export class ThreadGovernor {
  readonly limit: number;
  private readonly engine: { maxThreads: number };
  private samples = [sample()];
  private threads: number;
  private creating = 0;

  constructor(engine: { maxThreads: number }, limit: number) {
    this.engine = engine;
    this.limit = this.threads = engine.maxThreads = limit;
    if (limit > 1) setInterval(() => this.adjust(), SAMPLE_MS).unref();
  }

  get current(): number {
    return this.threads;
  }

  /** A context never uses more threads than were allowed when it was created, so all are allowed meanwhile. */
  async createContext<Context>(create: () => Promise<Context>): Promise<Context> {
    this.creating++;
    this.apply();
    try {
      return await create();
    } finally {
      this.creating--;
      this.apply();
    }
  }

  private adjust(): void {
    const now = sample();
    this.threads = threadsFor(this.limit, this.samples[0] ?? now, now);
    this.samples = [...this.samples, now].slice(-WINDOW_SAMPLES);
    this.apply();
  }

  private apply(): void {
    this.engine.maxThreads = this.creating > 0 ? this.limit : this.threads;
  }
}
