import * as z from "zod";
import { type Advice, isAdvice } from "../../base/advice.ts";
import type { ProblemCode } from "../../base/problem-codes.ts";
import type { Memex } from "../../notes/memex.ts";
import { StateFile } from "../../vault/state-file.ts";

const FIRST_PAUSE_MS = 30_000;
const MAX_PAUSE_MS = 6 * 3_600_000;

const retry = z.object({
  code: z.custom<ProblemCode>((code) => typeof code === "string"),
  reason: z.string(),
  advice: z.custom<Advice>(isAdvice).optional(),
  tries: z.number(),
  first: z.number(),
  last: z.number(),
});
/** Without it, the next try only comes sooner. */
const RETRIES = new StateFile("compile-retries.json", z.object({ entries: z.record(z.string(), retry) }), {
  bestEffort: true,
});

export type RetryState = z.infer<typeof retry>;

/** Entries whose filing failed for a cause outside the folder. Each pause before the next try is twice the last. */
export class Backoff {
  private readonly memex: Memex;
  private readonly entries: Map<string, RetryState>;
  private changed = false;

  constructor(memex: Memex) {
    this.memex = memex;
    this.entries = new Map(Object.entries(RETRIES.read(memex.vault)?.entries ?? {}));
  }

  get(id: string): RetryState | undefined {
    return this.entries.get(id);
  }

  /** `unit` is the first pause. */
  isResting(id: string, unit = FIRST_PAUSE_MS): boolean {
    const { tries = 0, last = 0 } = this.entries.get(id) ?? {};
    const waited = this.memex.clock().getTime() - last;
    // A clock that was set back must not lengthen the pause.
    return tries > 0 && waited >= 0 && waited < Math.min(unit * 2 ** (tries - 1), MAX_PAUSE_MS);
  }

  failed(id: string, code: ProblemCode, reason: string, advice?: Advice): void {
    const now = this.memex.clock().getTime();
    const old = this.entries.get(id);
    const { tries, first } = old?.code === code ? old : { tries: 0, first: now };
    this.entries.set(id, { code, reason, advice, tries: tries + 1, first, last: now });
    this.changed = true;
  }

  /** Stores the retry states of the entries that are still in the inbox. */
  save(present: ReadonlySet<string>): void {
    const kept = [...this.entries].filter(([id]) => present.has(id));
    if (!this.changed && kept.length === this.entries.size) return;
    RETRIES.write(this.memex.vault, { entries: Object.fromEntries(kept) });
  }
}
