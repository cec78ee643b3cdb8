import { UNKNOWN } from "../../formats/text/language.ts";
import type { Layout } from "../../settings/types.ts";
import { entriesIn } from "./calendar.ts";
import { marker } from "./markers.ts";
import { liesIn } from "./places.ts";
import { entriesWith } from "./postings.ts";
import { hasFilters, type Query } from "./query.ts";
import { FIELD_SHIFT, FLAG, WORD_BITS, type WordIndex } from "./word-index.ts";

const K1 = 1.2;
const B = 0.75;

/** The entries that a search may see, and their statistics. What is hidden has no effect on any score. */
export interface Visible {
  readonly count: number;
  /** BM25's allowance for each entry's length. Zero for an entry that is hidden. */
  readonly norms: Float32Array;
  /** The languages of more than a stray few entries. */
  readonly spoken: number;
}

const views = new WeakMap<WordIndex, Map<number, Visible & { version: number }>>();

/** Without the entries that have any of some flags. */
export function visibleIn(index: WordIndex, hidden: number): Visible {
  const known = views.get(index) ?? new Map<number, Visible & { version: number }>();
  views.set(index, known);
  const view = known.get(hidden);
  if (view?.version === index.version) return view;

  const { flags, lengths, languages, version } = index;
  const unseen = hidden | FLAG.dead | FLAG.empty;
  const speakers = new Uint32Array(32);
  let [count, total] = [0, 0];
  for (let entry = 0; entry < flags.length; entry++) {
    if (flags[entry]! & unseen) continue;
    count++;
    total += lengths[entry]!;
    speakers[31 - Math.clz32(languages[entry]!)]!++;
  }
  const average = total / count || 1;
  const norms = new Float32Array(flags.length);
  for (let entry = 0; entry < flags.length; entry++) {
    if (!(flags[entry]! & unseen)) norms[entry] = K1 * (1 - B + (B * lengths[entry]!) / average);
  }
  const enough = Math.min(count / 100, 25);
  const spoken = speakers.reduce((mask, entries, at) => (entries > enough ? mask | (1 << at) : mask), 0) & ~UNKNOWN;
  known.set(hidden, { count, norms, spoken, version });
  return { count, norms, spoken };
}

/** Whether some words stand in an entry one after another, in one field. */
function hasPhrase({ tokens, starts }: WordIndex, entry: number, words: readonly number[]): boolean {
  const first = words[0]!;
  for (let at = starts[entry]!, last = starts[entry + 1]! - words.length; at <= last; at++) {
    if ((tokens[at]! & WORD_BITS) !== first) continue;
    const field = (tokens[at]! >>> FIELD_SHIFT) << FIELD_SHIFT;
    let matched = 1;
    while (matched < words.length && tokens[at + matched] === (field | words[matched]!)) matched++;
    if (matched === words.length) return true;
  }
  return false;
}

/** One for each entry that passes a query's filters and has its phrases; null if the query has neither. */
export function filterMask(index: WordIndex, layout: Layout, query: Query): Uint8Array | null {
  if (!hasFilters(query) && query.phrases.length === 0) return null;
  const admitted = new Uint8Array(index.count).fill(query.places.length > 0 ? 0 : 1);
  if (query.places.length > 0) {
    for (const { file, first, count } of index.files.values()) {
      if (query.places.some((place) => liesIn(layout, file, place))) admitted.fill(1, first, first + count);
    }
  }
  if (query.period) {
    const inside = entriesIn(index, layout, query.period, query.period.written ?? false);
    for (let entry = 0; entry < admitted.length; entry++) admitted[entry]! &= inside[entry]!;
  }
  const states = query.states.flatMap((state) => (state === "any" || state === "*" ? ["open", "closed"] : [state]));
  const required = [
    ...query.tags.map((tags) => tags.map((tag) => marker("tag", tag))),
    ...(states.length > 0 ? [states.map((state) => marker("todo", state))] : []),
    ...[...new Set(query.phrases.flat())].slice(0, 32).map((word) => [word]),
  ];
  for (const anyOf of required) {
    for (const word of anyOf) for (const entry of entriesWith(index, word)) admitted[entry]! |= 2;
    for (let entry = 0; entry < admitted.length; entry++) admitted[entry] = admitted[entry] === 3 ? 1 : 0;
  }
  for (const phrase of query.phrases.filter((words) => words.length > 1)) {
    const words = phrase.map((word) => index.vocabulary.find(word));
    for (let entry = admitted.indexOf(1); entry >= 0; entry = admitted.indexOf(1, entry + 1)) {
      if (!hasPhrase(index, entry, words)) admitted[entry] = 0;
    }
  }
  return admitted;
}
