import { FIELD_SHIFT, FLAG, QUARTERS, WORD_BITS, type WordIndex } from "./word-index.ts";

const NONE = new Uint32Array(0);

/** Postings for the entries that came after the last compaction, worked out once for each state of the index. */
const tails = new WeakMap<WordIndex, { upTo: number; postings: Map<number, number[]> }>();

function tailPostings(index: WordIndex): Map<number, number[]> {
  const tail = tails.get(index) ?? { upTo: index.inverted, postings: new Map<number, number[]>() };
  tails.set(index, tail);
  const { tokens, starts, flags } = index;
  for (; tail.upTo < index.count; tail.upTo++) {
    const entry = tail.upTo;
    if (flags[entry]! & FLAG.dead) continue;
    for (let at = starts[entry]!; at < starts[entry + 1]!; at++) {
      const [word, weight] = [tokens[at]! & WORD_BITS, QUARTERS[tokens[at]! >>> FIELD_SHIFT]!];
      const list = tail.postings.get(word);
      const last = list?.[list.length - 1] ?? 0;
      if (!list) tail.postings.set(word, [entry * 256 + weight]);
      else if (last >>> 8 !== entry) list.push(entry * 256 + weight);
      else if ((last & 255) + weight < 256) list[list.length - 1] = last + weight;
    }
  }
  return tail.postings;
}

/** A word's postings, in one or two runs. They include dead entries. */
export function postingsOf(index: WordIndex, word: number): Uint32Array[] {
  const { offsets, postings } = index;
  const stored = word >= 0 && word + 1 < offsets.length ? postings.subarray(offsets[word], offsets[word + 1]) : NONE;
  const recent = tailPostings(index).get(word);
  return recent ? [stored, new Uint32Array(recent)] : [stored];
}

/** Tells in how many entries a word stands, dead ones included, until the index next changes. */
export function frequencies(index: WordIndex): (word: number) => number {
  const { offsets } = index;
  const tail = tailPostings(index);
  return (word) => {
    const stored = word >= 0 && word + 1 < offsets.length ? offsets[word + 1]! - offsets[word]! : 0;
    return tail.size === 0 ? stored : stored + (tail.get(word)?.length ?? 0);
  };
}

/** The living entries that have a word or a marker. */
export function entriesWith(index: WordIndex, word: string): number[] {
  const found: number[] = [];
  for (const run of postingsOf(index, index.vocabulary.find(word))) {
    for (const posting of run) if (!(index.flags[posting >>> 8]! & FLAG.dead)) found.push(posting >>> 8);
  }
  return found;
}
