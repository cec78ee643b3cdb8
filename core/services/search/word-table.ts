// Indexing looks up every word of every note. A Map leaves compiled code to hash each new string, and was a third of it.

/** Unknown to whoever wrote a text, so that none can be made whose words all collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

export function hashOf(word: string): number {
  let hash = SEED;
  for (let at = 0; at < word.length; at++) {
    hash = Math.imul(hash ^ word.charCodeAt(at), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Finds the place of a word in a list that only grows, among those that it has been told of. */
export class WordTable {
  private readonly words: readonly string[];
  /** Two cells a slot: a hash, and the word's place plus one. */
  private cells = new Int32Array(2048);
  private used = 0;

  constructor(words: readonly string[]) {
    this.words = words;
  }

  /** -1 if it is not known. */
  get(word: string, hash: number): number {
    const { cells } = this;
    const mask = cells.length - 2;
    for (let slot = hash & mask; cells[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (cells[slot] === hash && this.words[cells[slot + 1]! - 1] === word) return cells[slot + 1]! - 1;
    }
    return -1;
  }

  /** The word must not be known yet. */
  add(place: number, hash: number): void {
    if (++this.used * 4 > this.cells.length) {
      const old = this.cells;
      this.cells = new Int32Array(old.length * 2);
      for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] !== 0) this.put(old[slot]!, old[slot + 1]!);
    }
    this.put(hash, place + 1);
  }

  private put(hash: number, value: number): void {
    const { cells } = this;
    const mask = cells.length - 2;
    let slot = hash & mask;
    while (cells[slot + 1] !== 0) slot = (slot + 2) & mask;
    cells[slot] = hash;
    cells[slot + 1] = value;
  }
}
