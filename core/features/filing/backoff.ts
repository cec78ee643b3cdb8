import { join } from "node:path";
import * as z from "zod";
import { isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { readState, writeState } from "../../vault/state-file.ts";

const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 6 * 3_600_000;

const retry = z.object({
  code: z.string(),
  reason: z.string(),
  tries: z.number(),
  first: z.number(),
  last: z.number(),
});
const stored = z.object({ v: z.literal(1), entries: z.record(z.string(), retry) });

export type RetryState = z.infer<typeof retry>;

/** Entries whose filing failed for a cause outside the folder. Each pause before the next try is twice the last. */
export class Backoff {
  private readonly memex: Memex;
  private readonly path: string;
  private readonly entries: Map<string, RetryState>;
  private changed = false;

  constructor(memex: Memex) {
    this.memex = memex;
    this.path = join(memex.vault.state, "compile-retries.json");
    this.entries = new Map(Object.entries(readState(this.path, stored)?.entries ?? {}));
  }

  get(id: string): RetryState | undefined {
    return this.entries.get(id);
  }

  /** `unit` is the first pause. */
  isResting(id: string, unit = FIRST_PAUSE_MS): boolean {
    const { tries = 0, last = 0 } = this.entries.get(id) ?? {};
    const waited = this.memex.clock().getTime() - last;
    // A clock that was set back must not lengthen the pause.
    return tries > 0 && waited >= 0 && waited < Math.min(unit * 2 ** (tries - 1), LONGEST_PAUSE_MS);
  }

  failed(id: string, code: string, reason: string): void {
    const now = this.memex.clock().getTime();
    const old = this.entries.get(id);
    const { tries, first } = old?.code === code ? old : { tries: 0, first: now };
    this.entries.set(id, { code, reason, tries: tries + 1, first, last: now });
    this.changed = true;
  }

  /** Stores the retry states of the entries that are still in the inbox. */
  save(present: ReadonlySet<string>): void {
    const kept = [...this.entries].filter(([id]) => present.has(id));
    if (this.memex.dryRun || (!this.changed && kept.length === this.entries.size)) return;
    try {
      writeState(this.path, { v: 1, entries: Object.fromEntries(kept) });
    } catch (error) {
      // Without the record, the next try only comes sooner.
      if (!isProblem(error)) throw error;
    }
  }
}
