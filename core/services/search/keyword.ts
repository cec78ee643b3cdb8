// BM25 over the word index, with other forms, longer words and near misses counting for less than the word itself.
import { languageByStopWords, ENGLISH, stopWordMask, UNKNOWN } from "../../formats/text/language.ts";
import { frequencies, postingsOf } from "./postings.ts";
import type { Query } from "./query.ts";
import type { Visible } from "./scope.ts";
import { WORD_BITS, type WordIndex } from "./word-index.ts";
import { isUnspaced } from "../../formats/text/tokenize.ts";

const WEIGHT = { form: 0.9, typed: 0.7, prefix: 0.4, typo: 0.6, stop: 0.3, adjacent: 0.25 };
/** A short prefix stands for its commonest words only, up to these limits. */
const EXPANSION = { words: 400, postings: 40_000 };
/** The best entries get a second look, for query words that stand side by side. */
const SECOND_LOOK = { entries: 60, tokens: 5000 };

/** One word of a query, as it was found. */
export interface Term {
  /** The words of the notes that count as it. */
  readonly words: readonly string[];
  readonly weight: number;
  /** A stop word, which adds to a score but makes no match by itself. */
  readonly weak: boolean;
}

export interface KeywordScores {
  /** By entry; zero is no match. */
  readonly scores: Float32Array;
  readonly terms: readonly Term[];
  /** About what an entry with every word of the query would score. */
  readonly full: number;
  /** The same without the weak words. */
  readonly strong: number;
  /** How many of its words are not weak, found or not. */
  readonly telling: number;
}

/** The `most` entries with the highest positive scores, best first. Ties go to the newer. */
export function best(scores: Float32Array | Float64Array, times: readonly number[], most: number): number[] {
  const order = (a: number, b: number): number => scores[b]! - scores[a]! || times[b]! - times[a]! || a - b;
  let kept: number[] = [];
  let [floor, floorTime] = [0, Infinity];
  for (let entry = 0; entry < scores.length; entry++) {
    const score = scores[entry]!;
    if (score <= 0 || score < floor || (score === floor && times[entry]! <= floorTime)) continue;
    if (kept.push(entry) < most * 2 + 16) continue;
    kept = kept.sort(order).slice(0, most);
    [floor, floorTime] = [scores[kept.at(-1)!]!, times[kept.at(-1)!]!];
  }
  return kept.sort(order).slice(0, most);
}

function rarity(count: number, having: number): number {
  return Math.log(1 + (count - having + 0.5) / (having + 0.5));
}

function newScratch(size: number): { counts: Float32Array; gains: Float32Array; touched: Uint32Array } {
  return { counts: new Float32Array(size), gains: new Float32Array(size), touched: new Uint32Array(size) };
}

/** Shared by every query, since allocating it would take longer than most of them. `moveTo` leaves it zeroed. */
let scratch = newScratch(0);

/** Adds up the occurrences of the words that stand for one term, and turns them into scores. */
class Tally {
  having = 0;
  private readonly index: WordIndex;
  private readonly visible: Visible;
  private readonly counts: Float32Array;
  private readonly gains: Float32Array;
  private readonly touched: Uint32Array;

  constructor(index: WordIndex, visible: Visible) {
    this.index = index;
    this.visible = visible;
    if (scratch.touched.length < index.count) scratch = newScratch(index.count + 4096);
    ({ counts: this.counts, gains: this.gains, touched: this.touched } = scratch);
  }

  add(words: readonly number[], weight: number): void {
    const { counts, touched } = this;
    const { norms } = this.visible;
    let { having } = this;
    for (const run of words.flatMap((word) => postingsOf(this.index, word))) {
      for (let at = 0; at < run.length; at++) {
        const entry = run[at]! >>> 8;
        if (norms[entry] === 0) continue;
        if (counts[entry] === 0) touched[having++] = entry;
        counts[entry]! += (run[at]! & 255) * 0.25 * weight;
      }
    }
    this.having = having;
  }

  /** Scores what has been added so far. An entry keeps the best score that any step gave it. */
  step(weight: number): number {
    const { counts, gains, touched, having } = this;
    const { norms, count } = this.visible;
    const scale = rarity(count, having) * weight;
    for (let at = 0; at < having; at++) {
      const entry = touched[at]!;
      const gain = (scale * 2.2 * counts[entry]!) / (counts[entry]! + norms[entry]!);
      if (gain > gains[entry]!) gains[entry] = gain;
    }
    return having > 0 ? scale : 0;
  }

  /** With `onlyMatched`, an entry that has no score yet gets none. */
  moveTo(scores: Float32Array, weight: number, onlyMatched: boolean): void {
    const { counts, gains, touched, having } = this;
    for (let at = 0; at < having; at++) {
      const entry = touched[at]!;
      if (!onlyMatched || scores[entry]! > 0) scores[entry]! += gains[entry]! * weight;
      counts[entry] = 0;
      gains[entry] = 0;
    }
    this.having = 0;
  }
}

function commonest(index: WordIndex, words: readonly number[]): number[] {
  const frequencyOf = frequencies(index);
  // Count and word in one number, as a typed array sorts many times faster than objects do.
  const packed = new Float64Array(words.length);
  for (let at = 0; at < words.length; at++) packed[at] = frequencyOf(words[at]!) * (WORD_BITS + 1) + words[at]!;
  packed.sort();
  const chosen: number[] = [];
  let left = EXPANSION.postings;
  for (let at = packed.length - 1; at >= 0 && chosen.length < EXPANSION.words; at--) {
    const count = Math.floor(packed[at]! / (WORD_BITS + 1));
    if (count > left && chosen.length > 0) continue;
    left -= count;
    chosen.push(packed[at]! - count * (WORD_BITS + 1));
  }
  return chosen;
}

/** Tallies one word of a query. Returns the words that stood for it, and its weight; zero if no entry has it. */
function tallyWord(
  tally: Tally,
  index: WordIndex,
  word: string,
  how: { spoken: number; open: boolean; exact: boolean },
): [number[], number] {
  const { vocabulary } = index;
  const itself = [vocabulary.find(word)].filter((number) => number >= 0);
  const exact = how.exact || isUnspaced(word);
  const forms = exact ? [] : vocabulary.formsOf(word, how.spoken);
  const used = [...itself, ...forms];
  tally.add(itself, 1);
  tally.add(forms, WEIGHT.form);
  let weight = tally.step(1);
  if (exact) return [used, weight];

  if (how.open || (word.length >= 3 && !/^\d/.test(word) && (weight === 0 || word.length >= 5))) {
    const longer = commonest(index, vocabulary.startingWith(word)).filter((number) => !used.includes(number));
    if (longer.length > 0) {
      tally.add(longer, 1);
      weight = Math.max(weight, tally.step(how.open ? WEIGHT.typed : WEIGHT.prefix));
      used.push(...longer);
    }
  }
  const mostEdits = word.length < 4 || /[\d.+#]/.test(word) ? 0 : word.length < 8 ? 1 : 2;
  for (let edits = 1; weight === 0 && edits <= mostEdits; edits++) {
    const near = commonest(index, vocabulary.near(word, edits));
    tally.add(near, 1);
    weight = tally.step(WEIGHT.typo);
    used.push(...near);
  }
  return [used, weight];
}

/** A word is weak by the query's language. Where that is unclear, only if it is a stop word wherever it was seen. */
function weakWords(index: WordIndex, words: readonly string[]): Set<string> {
  const language = languageByStopWords(words.map(stopWordMask));
  const weak = words.filter((word) => {
    if (language !== UNKNOWN) return (stopWordMask(word) & language) !== 0;
    const seenIn = (index.vocabulary.languages[index.vocabulary.find(word)] ?? 0) & ~UNKNOWN || ENGLISH;
    return word.length <= 5 && (stopWordMask(word) & seenIn) === seenIn;
  });
  return new Set(weak.length < words.length ? weak : []);
}

/** Rewards the best entries for each pair of the query's neighbouring words that stands together in them too. */
function rewardNeighbours(
  index: WordIndex,
  scores: Float32Array,
  order: readonly { used: number[]; weight: number }[],
): void {
  if (order.length < 2) return;
  const places = new Map<number, number>();
  for (const [place, { used }] of order.entries())
    for (const word of used) if (!places.has(word)) places.set(word, place);
  const { tokens, starts, lengths } = index;
  for (const entry of best(scores, index.times, SECOND_LOOK.entries)) {
    const seenAt = order.map(() => -Infinity);
    const pairs = order.map(() => 0);
    const end = starts[entry]! + Math.min(lengths[entry]!, SECOND_LOOK.tokens);
    for (let at = starts[entry]!; at < end; at++) {
      const place = places.get(tokens[at]! & WORD_BITS);
      if (place === undefined) continue;
      seenAt[place] = at;
      for (const other of [place - 1, place + 1]) {
        const gap = at - (seenAt[other] ?? -Infinity);
        const pair = Math.min(place, other);
        if (gap <= 4) pairs[pair] = Math.max(pairs[pair]!, gap === 1 && other < place ? 1 : 0.5);
      }
    }
    for (const [pair, closeness] of pairs.entries()) {
      if (closeness > 0)
        scores[entry]! += WEIGHT.adjacent * closeness * (order[pair]!.weight + order[pair + 1]!.weight);
    }
  }
}

export function scoreKeywords(
  index: WordIndex,
  query: Query,
  visible: Visible,
  admitted: Uint8Array | null,
): KeywordScores {
  const scores = new Float32Array(index.count);
  const tally = new Tally(index, visible);
  const words = [...new Set(query.words)];
  const quoted = new Set(query.phrases.flat());
  const weak = weakWords(index, words);
  const order: { used: number[]; weight: number }[] = [];
  const terms: Term[] = [];
  let [full, strong] = [0, 0];
  // Weak words come last, as they add only to the entries that the others found.
  for (const word of words.toSorted((a, b) => Number(weak.has(a)) - Number(weak.has(b)))) {
    const isWeak = weak.has(word);
    const open = word === query.open;
    const exact = quoted.has(word) || (isWeak && !open);
    const [used, found] = tallyWord(tally, index, word, { spoken: visible.spoken, open, exact });
    const share = isWeak ? WEIGHT.stop : 1;
    tally.moveTo(scores, share, isWeak && !quoted.has(word));
    full += share * (found || rarity(visible.count, 1));
    if (!isWeak) strong += found || rarity(visible.count, 1);
    if (found === 0) continue;
    if (!isWeak) order.push({ used, weight: found });
    terms.push({ words: used.map((number) => index.vocabulary.words[number]!), weight: found * share, weak: isWeak });
  }
  if (admitted) for (let entry = 0; entry < scores.length; entry++) if (admitted[entry] === 0) scores[entry] = 0;
  rewardNeighbours(index, scores, order);
  return { scores, terms, full, strong, telling: words.length - weak.size };
}
