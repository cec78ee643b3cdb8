// The folder as a library. Lists come from the index, and only the files of the rows that are shown are read.
import { inJournal } from "../../formats/journal/journal.ts";
import { logDay } from "../../formats/journal/log-day.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { searchForm } from "../../formats/text/words.ts";
import { type Entry, titleOf } from "../../notes/entry.ts";
import { isDocument } from "../../vault/listing.ts";
import { isInside } from "../../vault/paths.ts";
import type { Finder } from "./finder.ts";
import type { Hit } from "./hit.ts";
import type { Found, Library } from "./library.ts";
import { marker, titleMarker } from "./markers.ts";
import { WAITING } from "./places.ts";
import { entriesWith } from "./postings.ts";
import { parseQuery } from "./query.ts";
import { NO_SUBJECT } from "./subjects.ts";
import { FLAG, type IndexedFile } from "./word-index.ts";

export const SHELVES = ["sections", "notes", "subjects", "journal", "tags", "files", "pages"] as const;
export type Shelf = (typeof SHELVES)[number];

export interface Browsing {
  readonly shelf: Shelf;
  /** The `inside` of a row, to list what it holds. */
  readonly inside?: string | undefined;
  /** Words that a row must have. */
  readonly filter: string;
  readonly limit: number;
}

export interface ShelfRow {
  title: string;
  /** Null for a tag, a subject or a page. */
  hit: Hit | null;
  /** It stands for a whole file. */
  whole?: boolean;
  /** How many facts or entries it holds, and what names them. */
  count: number;
  inside: string | null;
}

export interface ShelfPage {
  rows: ShelfRow[];
  total: number;
}

const SEARCHED = 2000;

export class Shelves {
  private readonly library: Library;
  private readonly finder: Finder;

  constructor(library: Library, finder: Finder) {
    this.library = library;
    this.finder = finder;
  }

  /** `bySubject` is needed for that shelf alone. */
  browse(
    { shelf, inside, filter, limit }: Browsing,
    bySubject?: (notes: IndexedFile[]) => Map<string, IndexedFile[]>,
  ): ShelfPage {
    const words = searchForm(filter).split(/\s+/).filter(Boolean);
    const has = (...texts: string[]): boolean => words.every((word) => searchForm(texts.join(" ")).includes(word));
    const isTyped = (title: string): boolean => words.length > 0 && titleMarker(title) === titleMarker(filter);
    const page = <Item>(items: readonly Item[], rowOf: (item: Item) => ShelfRow | null): ShelfPage => ({
      rows: items.slice(0, limit).flatMap((item) => rowOf(item) ?? []),
      total: items.length,
    });
    if (shelf === "tags" && inside !== undefined) {
      const query = parseQuery(`tag:"${inside}" ${filter}`);
      const { ranked } = this.finder.rank({ query, typed: filter.trim(), limit: limit + 1, hidePrivate: false });
      return page(ranked, (found) => this.row(found, []));
    }
    if (shelf === "tags")
      return page(
        exactFirst(
          this.tags().filter(({ title }) => has(title)),
          ({ title }) => Number(isTyped(title)),
        ),
        (row) => row,
      );
    const subjects = shelf === "subjects" ? bySubject?.(this.files("notes", "", () => true)) : undefined;
    if (subjects && inside === undefined) {
      const rows = Array.from(subjects, ([title, { length }]) => ({ title, hit: null, count: length, inside: title }));
      rows.sort((a, b) => Number(a.title === NO_SUBJECT) - Number(b.title === NO_SUBJECT) || b.count - a.count);
      return page(
        rows.filter(({ title }) => has(title)),
        (row) => row,
      );
    }
    const inSubject = subjects && !/:\d+$/.test(inside ?? "") ? new Set(subjects.get(inside ?? "")) : null;
    if (!inSubject && (inside !== undefined || shelf === "sections")) {
      const [, file = this.library.folder.layout.knowledge, line = "0"] = /^(.*):(\d+)$/.exec(inside ?? "") ?? [];
      const entries = this.entriesOf(file);
      const holder = entries.findLast((entry) => entry.line === Number(line) && entry.kind !== "fact") ?? entries[0];
      const found = childrenOf(entries, holder).filter((entry) =>
        has(entry.heading, ...entry.blocks.map(({ text }) => text)),
      );
      return page(
        exactFirst(found, (entry) => Number(isTyped(titleOf(file, entry)))),
        (entry) => this.row({ file, entry }, entries),
      );
    }
    const titled = this.titledFiles(filter);
    const matching = this.files(inSubject ? "notes" : shelf, filter, (file) => titled.has(file) || has(file));
    const files = inSubject ? matching.filter((record) => inSubject.has(record)) : matching;
    return page(
      exactFirst(files, ({ file }) => titled.get(file) ?? 0),
      ({ file }) => {
        const entries = this.entriesOf(file);
        const [first, second] = entries;
        // A Markdown note's title is its first heading.
        const entry = first && !first.heading && first.blocks.length === 0 && second?.kind === "note" ? second : first;
        const row = entry ? this.row({ file, entry }, entries) : null;
        if (!row?.hit) return null;
        const date =
          shelf === "journal"
            ? (logDay(this.library.folder.layout, file) ?? row.hit.date)
            : (row.hit.date ?? isoDay(new Date(this.library.stat(file)?.modified ?? 0)));
        const snippet =
          row.hit.snippet ||
          entries
            .slice(1, 6)
            .flatMap((one) => (one === entry || isDocument(file) ? [] : titleOf(file, one)))
            .join(" · ");
        return { ...row, whole: true, title: shelf === "files" ? file : row.title, hit: { ...row.hit, date, snippet } };
      },
    );
  }

  /** The note beside the list shows a row's words, so a long list of them is not sent. */
  private row(found: Found, entries: readonly Entry[]): ShelfRow {
    const hit = this.finder.hit(found);
    const count = hit.kind === "page" && found.entry.line > 1 ? 0 : childrenOf(entries, found.entry).length;
    return {
      title: hit.title,
      hit,
      count,
      inside: count > 0 ? `${found.file}:${found.entry === entries[0] ? 0 : hit.line}` : null,
    };
  }

  private entriesOf(file: string): readonly Entry[] {
    this.library.refresh([file]);
    const record = this.library.index.files.get(file);
    return (record && this.library.entriesOf(file, record.stamp)) ?? [];
  }

  /** 2 for a file of that name or title, and 1 for one with such a heading. */
  private titledFiles(filter: string): Map<string, number> {
    const { index } = this.library;
    const titled = this.finder.titled(filter, (entry) => !(index.flags[entry]! & FLAG.empty));
    titled.sort((a, b) => Number(a.whole) - Number(b.whole));
    return new Map(titled.map(({ entry, whole }) => [index.owners[entry]!.file, whole ? 2 : 1]));
  }

  private tags(): ShelfRow[] {
    const { index } = this.library;
    const lead = marker("tag", "");
    const rows = [...index.vocabulary.startingWith(lead)].map((number) => {
      const word = index.vocabulary.words[number]!;
      const count = entriesWith(index, word).filter((at) => !(index.flags[at]! & (FLAG.archive | FLAG.empty))).length;
      return { title: word.slice(lead.length), hit: null, count, inside: word.slice(lead.length) };
    });
    return rows.filter(({ count }) => count > 0).sort((a, b) => a.title.localeCompare(b.title));
  }

  private files(shelf: Shelf, filter: string, has: (name: string) => boolean): IndexedFile[] {
    const { layout } = this.library.folder;
    const { inbox, gtd, knowledge, archive } = layout;
    const isLog = (file: string): boolean => inJournal(layout, file) && !isDocument(file) && !attachedTo(file);
    const isNote = (file: string): boolean =>
      ![inbox, gtd, knowledge].includes(file) &&
      !isLog(file) &&
      !isInside(file, archive) &&
      !isDocument(file) &&
      !/\.org_archive$/i.test(file) &&
      !attachedTo(file);
    const request = { query: parseQuery(filter), limit: SEARCHED, hidePrivate: false };
    const saying = new Set(filter.trim() && shelf !== "files" ? this.finder.filesFor(request) : []);
    const records = [...this.library.index.files.values()].filter(
      ({ file, count }) =>
        file !== WAITING &&
        (count > 0 || !isDocument(file)) &&
        (shelf === "files" || (shelf === "journal" ? isLog : isNote)(file)) &&
        (saying.has(file) || has(file)),
    );
    if (shelf === "notes") return records.sort((a, b) => b.modified - a.modified || Number(a.file > b.file) - 0.5);
    const keyed = records.map((record) => ({
      record,
      key: shelf === "files" ? record.file.toLowerCase() : (logDay(layout, record.file) ?? "") + record.file,
    }));
    return keyed.sort((a, b) => (a.key < b.key === (shelf === "files") ? -1 : 1)).map(({ record }) => record);
  }
}

function exactFirst<Item>(items: readonly Item[], exactness: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, exactness: exactness(item) }))
    .sort((a, b) => b.exactness - a.exactness)
    .map(({ item }) => item);
}

/** The entries one level below another. A PDF holds its pages. */
function childrenOf(entries: readonly Entry[], holder: Entry | undefined): Entry[] {
  if (holder?.kind === "page") return entries.length > 1 ? entries.filter(({ heading }) => heading) : [];
  const children: Entry[] = [];
  for (let at = holder ? entries.indexOf(holder) + 1 : 0; at > 0 && at < entries.length; at++) {
    const entry = entries[at]!;
    if (entry.start >= (holder?.subtreeEnd ?? 0)) break;
    if (entry.start >= (children.at(-1)?.subtreeEnd ?? 0)) children.push(entry);
  }
  return children;
}
