// A few old notes to see again: first those that share their rarest words with this week's work.
import { DAY } from "../../formats/civil/days.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import type { Entry } from "../../notes/entry.ts";
import { sha256 } from "../../vault/source.ts";
import { entriesIn } from "./calendar.ts";
import type { Finder } from "./finder.ts";
import type { Hit } from "./hit.ts";
import type { Found, Library } from "./library.ts";
import { marker } from "./markers.ts";
import { entriesWith } from "./postings.ts";
import { FLAG } from "./word-index.ts";

export interface Resurfaced extends Hit {
  /** The title of this week's entry that it bears on; null for one drawn by lot. */
  because: string | null;
}

const OLD_DAYS = 30;
const MAX_WORK = 12;
const MAX_DRAWS = 30;
/** Nobody asked for these, so nothing private comes up, nor leads to anything. */
const HIDDEN = FLAG.private | FLAG.archive | FLAG.empty;

function isWorthSeeing({ kind, blocks, replaced }: Entry): boolean {
  return (kind === "fact" || kind === "note" || kind === "entry") && blocks.length > 0 && !replaced;
}

/** The same all day, and others tomorrow. */
export function resurface(library: Library, finder: Finder, now: number, limit: number): Resurfaced[] {
  const { layout } = library.folder;
  const dayAgo = (days: number): string => isoDay(new Date(now - days * DAY));
  const lot = (name: string, among: number): number => parseInt(sha256(`${dayAgo(0)} ${name}`).slice(0, 8), 16) % among;
  const numbersIn = (from: string, to: string, hidden: number): number[] => {
    const { index } = library;
    const dated = entriesIn(index, layout, { from, to }, true);
    const [start, end] = [Date.parse(from), Date.parse(to) + DAY];
    // A note with no date of its own is as old as its file.
    const goesByFile = (at: number): boolean =>
      !!(index.flags[at]! & FLAG.undated) && index.owners[at]!.file !== layout.knowledge;
    const isIn = (at: number): boolean =>
      dated[at] === 1 || (goesByFile(at) && index.times[at]! >= start && index.times[at]! < end);
    return [...index.files.values()]
      .flatMap(({ first, count }) => Array.from({ length: count }, (_, place) => first + place))
      .filter((at) => !(index.flags[at]! & hidden) && isIn(at));
  };
  const entriesOf = (numbers: readonly number[]): Found[] => numbers.flatMap((at) => library.entry(at) ?? []);
  const { index } = library;
  const next = entriesWith(index, marker("todo", "NEXT")).filter((at) => !(index.flags[at]! & HIDDEN));
  const recent = numbersIn(dayAgo(6), dayAgo(0), HIDDEN).sort((a, b) => index.times[b]! - index.times[a]!);
  const work = entriesOf([...new Set([...next.slice(0, MAX_WORK / 2), ...recent])].slice(0, MAX_WORK));
  const old = numbersIn("1900-01-01", dayAgo(OLD_DAYS), HIDDEN | FLAG.unfiled);
  const drawn = entriesOf(
    old.slice(0, MAX_DRAWS).map((_, draw) => old[(lot("", old.length) + draw * 7919) % old.length]!),
  );

  const isOld = ({ file, entry }: Found): boolean => {
    const { date } = finder.hit({ file, entry });
    return (date ?? isoDay(new Date(library.stat(file)?.modified ?? now))) <= dayAgo(OLD_DAYS);
  };
  const related = work.flatMap((found) => {
    const near = finder.near(found, 10, true).filter((other) => isWorthSeeing(other.entry) && isOld(other));
    const best = near.filter(({ share }) => share >= (near[0]?.share ?? 0) * 0.7);
    const pick = best[lot(found.entry.heading, best.length || 1)];
    return pick ? [{ ...finder.hit(pick), score: pick.share, because: finder.hit(found).title }] : [];
  });
  const rest = drawn
    .filter(({ entry }) => isWorthSeeing(entry))
    .map((found) => ({ ...finder.hit(found), because: null }));
  const all = [...related.sort((a, b) => b.score - a.score), ...rest];
  return all
    .filter((hit, at) => all.findIndex(({ file, line }) => file === hit.file && line === hit.line) === at)
    .slice(0, limit);
}
