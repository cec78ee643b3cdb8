import * as z from "zod";
import type { Memex } from "../../notes/memex.ts";
import { StateFile } from "../../vault/state-file.ts";
import type { Vault } from "../../vault/vault.ts";
import type { PendingEntry } from "./backlog.ts";

const shape = z.object({ model: z.string(), hashes: z.array(z.string()) });
const FAILURES = new StateFile("cache/distill-failures.json", shape, { bestEffort: true });

/**
 * The entries on which a model gave an answer that could not be used. Decoding is greedy, so it will most likely give
 * the same one again: they must neither hold up the rest of a backlog nor wake the model every hour.
 */
export class FailedEntries {
  private readonly vault: Vault;
  private readonly model: string;
  /** The latest failure is last. */
  private readonly hashes: Set<string>;
  private changed = false;

  constructor(memex: Memex, model: string) {
    this.vault = memex.vault;
    this.model = model;
    const stored = FAILURES.read(this.vault);
    this.hashes = new Set(stored?.model === model ? stored.hashes : []);
  }

  /** Entries that failed before come last, and only if `retry` is set. */
  order(pending: readonly PendingEntry[], retry: boolean): PendingEntry[] {
    const byHash = new Map(pending.map((entry) => [entry.hash, entry]));
    const failed = retry ? [...this.hashes].flatMap((hash) => byHash.get(hash) ?? []) : [];
    return [...pending.filter(({ hash }) => !this.hashes.has(hash)), ...failed];
  }

  note(hash: string, failed: boolean): void {
    if (this.hashes.delete(hash) || failed) this.changed = true;
    if (failed) this.hashes.add(hash);
  }

  save(): void {
    if (this.changed) FAILURES.write(this.vault, { model: this.model, hashes: [...this.hashes] });
  }
}
