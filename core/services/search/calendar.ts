// Which entries belong to a period: those written or finished in it, and those that speak of a day in it.
import { DAY } from "../../formats/civil/days.ts";
import { midnightOf } from "../../formats/org/timestamp.ts";
import { overlaps, type Period, relativeDate } from "../../formats/dates/periods.ts";
import type { Layout } from "../../settings/types.ts";
import { marker } from "./markers.ts";
import { entriesWith } from "./postings.ts";
import { FLAG, WordIndex } from "./word-index.ts";

const known = new WeakMap<WordIndex, { version: number; times: Float64Array }>();

/** Each value of a kind of marker, with the entries that have it. */
function* marked(index: WordIndex, kind: Parameters<typeof marker>[0], start = ""): Generator<[string, number[]]> {
  for (const number of index.vocabulary.startingWith(marker(kind, start))) {
    const word = index.vocabulary.words[number]!;
    yield [word.slice(marker(kind, "").length), entriesWith(index, word)];
  }
}

/** When each entry was written, by its capture if it has one; NaN where no file says. */
function timesOf(index: WordIndex, knowledge: string): Float64Array {
  const last = known.get(index);
  if (last?.version === index.version) return last.times;
  const times = Float64Array.from(index.times, (time, entry) => (index.flags[entry]! & FLAG.undated ? NaN : time));
  for (const [key, entries] of marked(index, "link", "id:")) {
    const facts = entries.filter((entry) => index.owners[entry]!.file === knowledge);
    const [capture] = facts.length > 0 ? entriesWith(index, marker("id", key.slice(3))) : [];
    if (capture !== undefined && index.flags[capture]! & FLAG.unfiled)
      for (const fact of facts) times[fact] = times[capture]!;
  }
  known.set(index, { version: index.version, times });
  return times;
}

/** One for each entry of a period. With `written`, what an entry speaks of does not count. */
export function entriesIn(index: WordIndex, { knowledge }: Layout, period: Period, written: boolean): Uint8Array {
  const times = timesOf(index, knowledge);
  const [from, to] = [midnightOf(period.from)!, new Date(`${period.to}T23:59:59.999`).getTime()];
  const inside = Uint8Array.from(times, (time) => Number(time >= from && time <= to));
  for (const [day, entries] of marked(index, "closed")) {
    if (overlaps({ from: day, to: day }, period)) for (const entry of entries) inside[entry] = 1;
  }
  for (const [phrase, entries] of written ? [] : marked(index, "said")) {
    // A phrase reaches about as far from any day, so most of its entries need not be read.
    const sample = relativeDate(phrase, new Date(from));
    if (!sample) continue;
    const [reach, margin] = [midnightOf(sample.from)! - from, (2 * lengthInDays(sample) + 14) * DAY];
    for (const entry of entries) {
      const isNear = times[entry]! + reach >= from - margin && times[entry]! + reach <= to + margin;
      const meant = inside[entry] || !isNear ? null : relativeDate(phrase, new Date(times[entry]!));
      if (meant && overlaps(meant, period) && lengthInDays(meant) <= Math.max(7, lengthInDays(period)))
        inside[entry] = 1;
    }
  }
  return inside;
}

/** "Last year" says too little to put an entry into one week of that year. */
function lengthInDays({ from, to }: Period): number {
  return (Date.parse(to) - Date.parse(from)) / DAY + 1;
}
