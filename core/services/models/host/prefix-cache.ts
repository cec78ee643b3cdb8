import type { LlamaContextSequence, LlamaModel, Token } from "node-llama-cpp";

interface Slot {
  readonly sequence: LlamaContextSequence;
  /** How much of the slot's last prompt another must share to count as the same kind of prompt. */
  kinship: number;
  busy: boolean;
}

const SMALLEST = 1024;
const MAX_SLOTS = 6;
// A 4B model keeps 147 kB a token, so this is 1.5 GB at worst, and 150 MB a slot for the usual short prompts.
const MAX_TOKENS = 10_240;
// Also the most work between two chances to cancel or pause.
export const BATCH_TOKENS = 256;
// On a CPU, checking four tokens at once costs about as much as writing two, so longer drafts seldom pay.
const DRAFTS = { patternLength: { min: 1, max: 4 }, predictionLength: { min: 1, max: 3 } };

/**
 * Evaluated prompts, one for each kind of prompt, so that callers who take turns each find their own prefix. A slot is
 * a context of its own, no larger than its prompts need; the one unused for longest gives way.
 */
export class PrefixCache {
  private readonly model: LlamaModel;
  private readonly contextSize: number;
  /** The most recently used comes last. */
  private slots: Slot[] = [];

  constructor(model: LlamaModel, contextSize: number) {
    this.model = model;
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
    const [kin] = this.slots
      .filter((slot) => !slot.busy && shared(slot) >= slot.kinship)
      .sort((a, b) => shared(b) - shared(a));
    const slot = kin && kin.sequence.contextSize >= size ? kin : await this.vacate(size, kin);
    slot.busy = true;
    slot.kinship = lasting;
    this.slots = [...this.slots.filter((other) => other !== slot), slot];
    try {
      // The last token is always evaluated, since only that yields the next one's odds.
      await slot.sequence.adaptStateToTokens(prompt.slice(0, -1), false);
      return await use(slot.sequence);
    } finally {
      slot.busy = false;
    }
  }

  private async vacate(needed: number, outgrown: Slot | undefined): Promise<Slot> {
    const size = Math.min(Math.max(2 ** Math.ceil(Math.log2(needed)), SMALLEST), this.contextSize);
    const full = (): boolean =>
      this.slots.length >= MAX_SLOTS ||
      this.slots.reduce((sum, slot) => sum + slot.sequence.contextSize, size) > MAX_TOKENS;
    const victim = (): Slot | undefined => (full() ? this.slots.find((slot) => !slot.busy) : undefined);
    for (let slot = outgrown ?? victim(); slot; slot = victim()) {
      this.slots = this.slots.filter((other) => other !== slot);
      if (slot.sequence.contextSize === size) return slot;
      await slot.sequence.context.dispose();
    }
    // Without its full cache, a sliding-window model would evaluate every prefix again.
    const context = await this.model.createContext({ contextSize: size, batchSize: BATCH_TOKENS, swaFullCache: true });
    const { InputLookupTokenPredictor } = await import("node-llama-cpp");
    const sequence = context.getSequence({ tokenPredictor: new InputLookupTokenPredictor(DRAFTS) });
    return { sequence, kinship: 0, busy: true };
  }
}
