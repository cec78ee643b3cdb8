// How long a backlog will take, by how long this model has taken here.
import * as z from "zod";
import type { Chat } from "../../base/model-types.ts";
import type { Memex } from "../../notes/memex.ts";
import { StateFile } from "../../vault/state-file.ts";
import type { Vault } from "../../vault/vault.ts";

const shape = z.object({ model: z.string(), seconds: z.number() });
const PACE = new StateFile("cache/distill-pace.json", shape, { bestEffort: true });

/** Seconds an entry on two cores, until this computer has been timed. */
const USUAL = { small: 0.5, capable: 8 };
/** The earlier figure counts as much as this many entries of the present run. */
const INERTIA = 10;

export class TimeEstimate {
  private readonly vault: Vault;
  private readonly model: string;
  private readonly earlier: number;
  private readonly start = performance.now();

  constructor(memex: Memex, { name, tier }: Chat) {
    this.vault = memex.vault;
    this.model = name;
    const stored = PACE.read(this.vault);
    this.earlier = stored?.model === name ? stored.seconds : USUAL[tier];
  }

  /** Such as "about 25 minutes". */
  timeLeft(done: number, total: number): string {
    const minutes = Math.round((this.pace(done) * (total - done)) / 60);
    if (minutes < 2) return minutes < 1 ? "under a minute" : "about a minute";
    if (minutes >= 120) return `about ${Math.round(minutes / 60)} hours`;
    return `about ${minutes < 20 ? minutes : 5 * Math.round(minutes / 5)} minutes`;
  }

  /** A short run is mostly the model's start, and says little. */
  save(done: number): void {
    if (done >= INERTIA) PACE.write(this.vault, { model: this.model, seconds: this.pace(done) });
  }

  private pace(done: number): number {
    return (this.earlier * INERTIA + (performance.now() - this.start) / 1000) / (INERTIA + done);
  }
}
