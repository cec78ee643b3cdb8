// Which headline of a text is which after some splices.
import { type Headline, type OrgDocument, property } from "../org/document.ts";
import { plainTitle } from "../org/titles.ts";
import { sortSplices, type Splice } from "./splice.ts";

/** Those whose stars no splice takes away. */
export function survivingHeadlines(
  before: OrgDocument,
  after: OrgDocument,
  splices: readonly Splice[],
): Map<Headline, Headline> {
  const [sorted, byStart] = [sortSplices(splices), new Map(after.headlines.map((one) => [one.start, one]))];
  const pairs = new Map<Headline, Headline>();
  let [next, shift] = [0, 0];
  for (const old of before.headlines) {
    for (let splice = sorted[next]; splice && splice.end <= old.start; splice = sorted[++next])
      shift += splice.text.length - (splice.end - splice.start);
    const now = (sorted[next]?.start ?? Infinity) > old.start ? byStart.get(old.start + shift) : undefined;
    if (now) pairs.set(old, now);
  }
  return pairs;
}

/**
 * Also those whose lines were typed again: by ID, then by title, and then by place, where as many new headlines stand
 * between two known ones as old ones did.
 */
export function matchHeadlines(
  before: OrgDocument,
  after: OrgDocument,
  splices: readonly Splice[],
): Map<Headline, Headline> {
  const pairs = survivingHeadlines(before, after, splices);
  const taken = new Set(pairs.values());
  const pair = (old: Headline, now: Headline | undefined): void => {
    const ids = [old, now].map((one) => one && property(one, "ID"));
    if (!now || (ids[0] && ids[1] && ids[0] !== ids[1])) return;
    pairs.set(old, now);
    taken.add(now);
  };
  for (const keyOf of [(one: Headline) => property(one, "ID"), (one: Headline) => plainTitle(one.title)]) {
    const free = new Map<string | null, Headline[]>();
    for (const now of after.headlines.filter((one) => !taken.has(one) && keyOf(one)))
      if (!free.get(keyOf(now))?.push(now)) free.set(keyOf(now), [now]);
    for (const old of before.headlines) if (!pairs.has(old)) pair(old, free.get(keyOf(old))?.shift());
  }
  const gaps = (doc: OrgDocument, known: (one: Headline) => Headline | undefined): Map<Headline | null, Headline[]> => {
    const found = new Map<Headline | null, Headline[]>();
    let last: Headline | null = null;
    for (const one of doc.headlines) {
      last = known(one) ?? last;
      if (!known(one) && !found.get(last)?.push(one)) found.set(last, [one]);
    }
    return found;
  };
  const gained = gaps(after, (now) => (taken.has(now) ? now : undefined));
  for (const [above, lost] of gaps(before, (old) => pairs.get(old))) {
    const fresh = gained.get(above);
    if (fresh?.length === lost.length) lost.forEach((old, at) => pair(old, fresh[at]));
  }
  return pairs;
}
