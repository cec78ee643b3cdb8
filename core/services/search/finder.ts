import { sourceIds } from "../../formats/org/source-link.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { entryAtLine } from "../../notes/entries.ts";
import { type Entry, fileTitle, pathBelow } from "../../notes/entry.ts";
import { isPicture } from "../../vault/listing.ts";
import { caselessKey, isInside } from "../../vault/paths.ts";
import { type Blend, fuse } from "./fusion.ts";
import { Highlighter } from "./highlight.ts";
import { type Hit, hitOf } from "./hit.ts";
import { best, type KeywordScores, scoreKeywords } from "./keyword.ts";
import type { Found, Library } from "./library.ts";
import { marker, nameMarker, titleMarker } from "./markers.ts";
import { WAITING } from "./places.ts";
import { entriesWith } from "./postings.ts";
import { hasFilters, plainQuery, type Query } from "./query.ts";
import { relatedness, subjectOf } from "./related.ts";
import { filterMask, visibleIn } from "./scope.ts";
import { FLAG, WordIndex } from "./word-index.ts";

export interface Request {
  readonly query: Query;
  /** The whole input of a search. An entry with that title comes first. */
  readonly typed?: string;
  readonly limit: number;
  readonly hidePrivate: boolean;
  /** Leaves out the inbox and the whole archive folder. */
  readonly filedOnly?: boolean;
}

export interface Ranked extends Found {
  readonly score: number;
  /** The share of the query's words that it has, by weight. It can pass 1. */
  readonly share: number;
  /** The cosine of its closest passage, if it has vectors. */
  readonly closeness: number | null;
}

export interface Ranking {
  readonly ranked: Ranked[];
  readonly keywords: KeywordScores;
  /** Null if only words counted. */
  readonly blend: Blend | null;
}

type EntryTest = (entry: number) => boolean;

/** An entry that a query names. It is `whole` if it opens its file, and so stands for it. */
interface Titled {
  readonly entry: number;
  readonly whole: boolean;
  /** The query is its file's name, with the same accents and signs: `C++` and not `C`. */
  readonly exact: boolean;
}

const NO_MARKS = new Highlighter([]);
const RELATED_WORDS = 16;

/** A fact that replaced one that matches is a hit too, and the better one. */
function putSuccessorsFirst(index: WordIndex, scores: Float32Array | Float64Array): void {
  for (const replaced of entriesWith(index, marker("replaced", ""))) {
    const own = scores[replaced]!;
    if (own <= 0) continue;
    let successor = replaced;
    while (index.flags[successor]! & FLAG.nested) successor--;
    // Whatever hides a fact hides those under it, so a successor is as visible as what it replaced.
    scores[successor] = Math.max(scores[successor]!, own);
    scores[replaced] = own * 0.9 ** (replaced - successor);
  }
}

/** Whoever types a whole title wants that entry, however often others use its words. A note comes before a heading in one. */
function putFirst(index: WordIndex, scores: Float32Array, titled: readonly Titled[]): void {
  if (titled.length === 0) return;
  const [top = 0] = best(scores, index.times, 1);
  const lead = scores[top]! + 1;
  const steps = new Map<number, number>();
  for (const { entry, whole, exact } of titled)
    steps.set(entry, Math.max(steps.get(entry) ?? 0, 1 + Number(whole) + Number(whole && exact)));
  for (const [entry, count] of steps) scores[entry]! += count * lead;
}

/** Answers queries from a library. What it returns was read from the files just now. */
export class Finder {
  private readonly library: Library;

  constructor(library: Library) {
    this.library = library;
  }

  /** `closeness` gives each entry's, for the index as it is when called. */
  rank(request: Request, closeness?: () => Float32Array): Ranking {
    // A file can change before the watcher says so. A hit must never show stale text, or text that became private.
    for (let attempt = 0; ; attempt++) {
      const { index } = this.library;
      const near = closeness?.();
      const { scores, keywords, blend, isVisible, eligible } = this.score(request, near);
      if (!request.query.period) putSuccessorsFirst(index, scores);
      if (request.typed) {
        // A title may itself look like a filter, so the whole input is held to none.
        const titled = [...this.titled(request.typed, isVisible), ...this.titled(request.query.text, eligible)];
        putFirst(index, scores, titled);
      }
      const numbers = best(scores, index.times, request.limit);
      const files = new Set(numbers.map((number) => index.owners[number]!.file));
      if (attempt < 3 && this.library.refresh(files)) continue;
      const ranked = numbers.flatMap((number): Ranked[] => {
        const found = this.library.entry(number);
        const share = keywords.scores[number]! / (keywords.full || 1);
        const cosine = near?.[number] ?? NaN;
        return found
          ? [{ ...found, score: scores[number]!, share, closeness: Number.isNaN(cosine) ? null : cosine }]
          : [];
      });
      return { ranked, keywords, blend };
    }
  }

  /** The entries that have a title, and the first of each file that has it for a name. */
  titled(text: string, isVisible: EntryTest): Titled[] {
    const { index } = this.library;
    const [name, hasWords] = [caselessKey(text.trim()), tokenize(text).length > 0];
    const isExact = (entry: number): boolean => caselessKey(fileTitle(index.owners[entry]!.file)) === name;
    const opening = (entry: number): number => {
      const { first, count } = index.owners[entry]!;
      for (let at = first; at < first + count; at++) if (isVisible(at)) return at;
      return -1;
    };
    const named = entriesWith(index, nameMarker(text)).map(opening);
    return [...named, ...(hasWords ? entriesWith(index, titleMarker(text)) : [])]
      .filter((entry) => entry >= 0 && isVisible(entry) && (hasWords || isExact(entry)))
      .map((entry) => ({ entry, whole: entry === opening(entry), exact: isExact(entry) }));
  }

  /** The files of the best entries, with none of them read. */
  filesFor(request: Request): string[] {
    const { index } = this.library;
    const { scores, keywords } = this.score(request);
    // Nearly every word must be there, or a filter of two words would keep whatever has either.
    const numbers = best(scores, index.times, request.limit).filter(
      (at) => keywords.scores[at]! >= 0.5 * keywords.full,
    );
    return numbers.map((number) => index.owners[number]!.file);
  }

  hits({ ranked, keywords }: Ranking): Hit[] {
    const highlighter = new Highlighter(keywords.terms);
    return ranked.map((found) => this.hit(found, highlighter, found.score));
  }

  /** The newest notes, facts, log entries and captures. Tasks are left to the agenda. */
  recent(limit: number, hidePrivate: boolean): Hit[] {
    const { index } = this.library;
    const { norms } = visibleIn(index, FLAG.archive | (hidePrivate ? FLAG.private : 0));
    const newest = best(
      Float64Array.from(index.times, (time, entry) => (norms[entry] ? time : 0)),
      index.times,
      limit * 3,
    );
    const touched = [...index.files.values()].sort((a, b) => b.modified - a.modified).slice(0, 5);
    const records = new Set([...touched, ...newest.map((number) => index.owners[number]!)]);
    const rows = [...records].flatMap(({ file, stamp, first, modified }) => {
      const entries = (this.library.entriesOf(file, stamp) ?? []).filter((_, place) => norms[first + place]);
      const own = entries.filter(({ kind }) => kind !== "task" && kind !== "section" && kind !== "page");
      // A note is one row, however many headlines it has. A log or a list of facts is one row an item.
      const shown = own[0]?.kind === "note" && !own.some(({ kind }) => kind === "fact") ? own.slice(0, 1) : own;
      const items = shown.filter((entry) => entry.kind !== "journal" || entry.start > 0 || entry.blocks.length > 0);
      return items.map((entry) => ({
        file,
        entry,
        modified,
        minute: Math.floor((this.timeOf(entry) ?? modified) / 60_000),
      }));
    });
    rows.sort((a, b) => b.minute - a.minute || b.modified - a.modified || b.entry.line - a.entry.line);
    return rows.slice(0, limit).map((row) => this.hit(row, NO_MARKS, 0));
  }

  /** The entries that have a marker, newest first. */
  marked(markers: readonly string[], hidden: number, limit: number): Found[] {
    const numbers = (): number[] => {
      const { index } = this.library;
      const all = new Set(markers.flatMap((word) => entriesWith(index, word)));
      const archived = (number: number): number => index.flags[number]! & FLAG.archive;
      return [...all]
        .filter((number) => !(index.flags[number]! & hidden))
        .sort((a, b) => archived(a) - archived(b) || index.times[b]! - index.times[a]!)
        .slice(0, limit);
    };
    this.library.refresh(new Set(numbers().map((number) => this.library.index.owners[number]!.file)));
    return numbers().flatMap((number) => this.library.entry(number) ?? []);
  }

  /** The entries that are about the same things as one, outside its own subtree. Their `share` says how much, up to 1. */
  near({ file, entry }: Found, limit: number, hidePrivate: boolean): Ranked[] {
    const subject = subjectOf(this.library.index, entry);
    const words = subject.words.slice(0, RELATED_WORDS);
    const { ranked } = this.rank({ query: { ...plainQuery(""), words }, limit: limit + 30, hidePrivate });
    const overlaps = (other: Entry): boolean => other.start < entry.subtreeEnd && entry.start < other.subtreeEnd;
    return ranked
      .filter((other) => !(other.file === file && overlaps(other.entry)))
      .map((other) => ({ ...other, share: relatedness(subject, subjectOf(this.library.index, other.entry)) }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share)
      .slice(0, limit);
  }

  hit({ file, entry }: Found, highlighter = NO_MARKS, score = 0): Hit {
    const shown = file === WAITING ? this.library.folder.layout.inbox : file;
    const hit = hitOf(shown, { ...entry, time: this.timeOf(entry) }, highlighter, score);
    return { ...hit, waiting: file === WAITING, ...(isPicture(file) && this.placeOfPicture(file, hit.title)) };
  }

  /** A picture stands under the entry that holds it, which may have been named after it. */
  private placeOfPicture(file: string, title: string): Partial<Hit> {
    const holder = this.library.holderOf(file);
    const record = holder && this.library.index.files.get(holder.file);
    const entry = record && entryAtLine(this.library.entriesOf(record.file, record.stamp) ?? [], holder.line);
    const path = entry && !entry.private ? pathBelow(entry.path, entry.heading) : [];
    return { holder, path: path.filter((above) => above !== title) };
  }

  /** A fact dates from the capture that it came from. */
  private timeOf(entry: Entry): number | null {
    const { index } = this.library;
    const source = entry.kind === "fact" ? sourceIds(entry.blocks[0]?.text ?? "").at(-1) : null;
    const [number] = source ? entriesWith(index, marker("id", source)) : [];
    return number === undefined ? entry.time : index.times[number]!;
  }

  private score(
    request: Request,
    closeness?: Float32Array,
  ): Omit<Ranking, "ranked"> & { scores: Float32Array; isVisible: EntryTest; eligible: EntryTest } {
    const { query, hidePrivate, filedOnly } = request;
    const { index, folder } = this.library;
    const archive = query.places.some(
      (place) => place === "archive" || isInside(place, folder.layout.archive.toLowerCase()),
    );
    const visible = visibleIn(
      index,
      (archive ? 0 : FLAG.archive) | (hidePrivate ? FLAG.private : 0) | (filedOnly ? FLAG.unfiled : 0),
    );
    const admitted = filterMask(index, folder.layout, query);
    const isVisible: EntryTest = (entry) => visible.norms[entry] !== 0;
    const eligible: EntryTest = (entry) => isVisible(entry) && admitted?.[entry] !== 0;
    const keywords = scoreKeywords(index, query, visible, admitted);
    const plain = { scores: keywords.scores, keywords, blend: null, isVisible, eligible };
    if (query.words.length === 0 && hasFilters(query)) {
      // Every match is as good as another, so the newest come first.
      return { ...plain, scores: keywords.scores.map((_, entry) => (eligible(entry) ? 1 : 0)) };
    }
    return closeness ? { ...plain, ...fuse(query, keywords, closeness, eligible, index.lengths) } : plain;
  }
}
