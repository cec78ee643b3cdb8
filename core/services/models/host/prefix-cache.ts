import type { LlamaContextSequence, Token } from "node-llama-cpp";
import type { ContextPool } from "./contexts.ts";

interface Slot {
  readonly sequence: LlamaContextSequence;
  /** How much of the slot's last prompt another must share to count as the same kind of prompt. */
  minShared: number;
  busy: boolean;
}

const MIN_SLOT_TOKENS = 1024;
const MAX_SLOTS = 6;
// A 4B model keeps 147 kB a token, so this is 1.5 GB at worst, and 150 MB a slot for the usual short prompts.
export const MAX_CACHED_TOKENS = 10_240;

/**
 * Evaluated prompts, one for each kind of prompt, so that callers who take turns each find their own prefix. A slot is
 * a context of its own, no larger than its prompts need; the one unused for longest gives way, also when memory
 * is short.
 */
export class PrefixCache {
  private readonly pool: ContextPool;
  private readonly contextSize: number;
  /** The most recently used comes last. */
  private slots: Slot[] = [];

  constructor(pool: ContextPool, contextSize: number) {
    this.pool = pool;
    this.contextSize = contextSize;
  }

  /**
   * Lends a sequence that holds a proper prefix of `prompt` and has room for `size` tokens. `lasting` is about how
   * many of its first tokens the next prompt of its kind will share.
   */
  async borrow<T>(
    prompt: Token[],
    lasting: number,
    size: number,
    use: (sequence: LlamaContextSequence) => Promise<T>,
  ): Promise<T> {
    const shared = (slot: Slot): number => slot.sequence.compareContextTokens(prompt).firstDifferentIndex;
    const [match] = this.slots
      .filter((slot) => !slot.busy && shared(slot) >= slot.minShared)
      .sort((a, b) => shared(b) - shared(a));
    const slot = match && match.sequence.contextSize >= size ? match : await this.vacate(size, match);
    slot.busy = true;
    slot.minShared = lasting;
    this.slots = [...this.slots.filter((other) => other !== slot), slot];
    try {
      // The last token is always evaluated, since only that yields the next one's probabilities.
      await slot.sequence.adaptStateToTokens(prompt.slice(0, -1), false);
      return await use(slot.sequence);
    } finally {
      await this.evictWhile(async () => !(await this.pool.hasRoom(0)));
      slot.busy = false;
    }
  }

  private async vacate(needed: number, outgrown: Slot | undefined): Promise<Slot> {
    const size = Math.min(Math.max(2 ** Math.ceil(Math.log2(needed)), MIN_SLOT_TOKENS), this.contextSize);
    if (outgrown) await this.evict(outgrown);
    const isFull = async (): Promise<boolean> =>
      this.slots.length >= MAX_SLOTS ||
      this.slots.reduce((sum, slot) => sum + slot.sequence.contextSize, size) > MAX_CACHED_TOKENS ||
      !(await this.pool.hasRoom(size));
    await this.evictWhile(isFull);
    const sequence = await this.pool.create(size).catch(async (error: unknown) => {
      // The estimate was too low, or another program has taken the memory since.
      if (!this.slots.some(({ busy }) => !busy)) throw error;
      await this.evictWhile(async () => true);
      return this.pool.create(size);
    });
    return { sequence, minShared: 0, busy: true };
  }

  private async evictWhile(isNeeded: () => Promise<boolean>): Promise<void> {
    while (await isNeeded()) {
      const oldest = this.slots.find(({ busy }) => !busy);
      if (!oldest) return;
      await this.evict(oldest);
    }
  }

  private async evict(slot: Slot): Promise<void> {
    this.slots = this.slots.filter((other) => other !== slot);
    await slot.sequence.context.dispose();
  }
}
