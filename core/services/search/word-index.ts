import { languageByStopWords, UNKNOWN } from "../../formats/text/language.ts";
import type { FileDigest } from "../../notes/survey.ts";
import { Vocabulary } from "./vocabulary.ts";
import { eachWord } from "../../formats/text/tokenize.ts";

/** A token is a word's number, with its field in the bits above these. */
export const WORD_BITS = (1 << 28) - 1;
export const FIELD_SHIFT = 28;
/** `context` is what stands around an entry: its outline path, tags and file name. */
const FIELD = { body: 0, title: 1, context: 2, marker: 3 } as const;
/** What one occurrence counts for, by field, in quarters. */
export const QUARTERS = Uint8Array.of(4, 8, 2, 4);

/** `archive` is Memex's own files there; `unfiled` is the inbox and the whole archive folder. */
export const FLAG = { dead: 1, private: 2, archive: 4, unfiled: 8, empty: 16, nested: 32, undated: 64 } as const;

const LANGUAGE_SAMPLE = 80;

/** An entry as the index takes it. */
export interface Indexable {
  readonly title: string;
  readonly body: string;
  readonly context: string;
  readonly markers: readonly string[];
  readonly flags: number;
  readonly time: number;
}

/** A file's entries have consecutive numbers, in file order. */
export interface IndexedFile {
  readonly file: string;
  readonly stamp: string;
  readonly modified: number;
  readonly first: number;
  readonly count: number;
  /** What it says of links and privacy, and the `fingerprint` of its own privacy when it was read. */
  readonly survey: { readonly digest: FileDigest; readonly fingerprint: string } | undefined;
  /** For a PDF or a picture whose text is not all here: how many scanned pages are missing, or `all`. */
  readonly unread?: number | "all" | undefined;
}

/** All that the index is rebuilt from. Columns have one value an entry, and `starts` one more. */
export interface Snapshot {
  readonly files: readonly IndexedFile[];
  readonly words: string[];
  readonly wordLanguages: number[];
  readonly tokens: Uint32Array;
  readonly starts: number[];
  readonly lengths: number[];
  readonly flags: number[];
  readonly times: number[];
  readonly languages: number[];
}

/**
 * The words of every entry in order, as numbers, and postings derived from them. An edit marks a file's entries dead
 * and appends new ones. Those get small postings of their own (see `postingsOf`) until `compacted` gives a fresh index.
 */
export class WordIndex {
  readonly vocabulary: Vocabulary;
  readonly files = new Map<string, IndexedFile>();
  readonly owners: IndexedFile[] = [];
  readonly starts: number[];
  /** Words in the title and body. */
  readonly lengths: number[];
  readonly flags: number[];
  readonly times: number[];
  readonly languages: number[];
  tokens: Uint32Array;
  /** The entries before this one have postings. */
  readonly inverted: number;
  /** Word `w` has the postings from `offsets[w]` to `offsets[w + 1]`. */
  readonly offsets: Uint32Array;
  /** An entry's number times 256, plus the word's weight there in quarters. */
  readonly postings: Uint32Array;
  /** Counts changes, so that what was derived from the index knows when it is stale. */
  version = 0;
  private size: number;
  private deadTokens = 0;

  constructor(snapshot?: Snapshot) {
    this.vocabulary = new Vocabulary(snapshot?.words, snapshot?.wordLanguages);
    this.tokens = snapshot?.tokens ?? new Uint32Array(1 << 16);
    this.starts = snapshot?.starts ?? [0];
    this.lengths = snapshot?.lengths ?? [];
    this.flags = snapshot?.flags ?? [];
    this.times = snapshot?.times ?? [];
    this.languages = snapshot?.languages ?? [];
    this.size = this.starts.at(-1) ?? 0;
    this.inverted = this.flags.length;
    for (const record of snapshot?.files ?? []) this.register(record);
    this.offsets = new Uint32Array(this.vocabulary.words.length + 1);
    this.postings = this.invert();
  }

  get count(): number {
    return this.flags.length;
  }

  /** Tokens appended since the last compaction. */
  get tail(): number {
    return this.size - this.starts[this.inverted]!;
  }

  /** Whether enough has changed to be worth compacting. */
  get untidy(): boolean {
    return this.tail + this.deadTokens > Math.min(100_000, this.size / 16);
  }

  remove(file: string): void {
    const record = this.files.get(file);
    if (!record) return;
    for (let entry = record.first; entry < record.first + record.count; entry++) this.flags[entry]! |= FLAG.dead;
    this.deadTokens += this.starts[record.first + record.count]! - this.starts[record.first]!;
    this.files.delete(file);
    this.version++;
  }

  put(record: Omit<IndexedFile, "first" | "count">, entries: readonly Indexable[]): void {
    this.remove(record.file);
    this.register({ ...record, first: this.count, count: entries.length });
    for (const entry of entries) this.append(entry);
    this.version++;
  }

  /** Without dead entries or their words, and with the words in order. */
  compacted(): Snapshot {
    const { tokens, starts, vocabulary } = this;
    const live = [...this.files.values()];
    const seenIn = new Int32Array(vocabulary.words.length);
    const kept: number[] = [];
    const files = live.map((record) => {
      const first = kept.length;
      for (let entry = record.first; entry < record.first + record.count; entry++) kept.push(entry);
      return { ...record, first };
    });
    for (const entry of kept) {
      const language = this.languages[entry]!;
      for (let at = starts[entry]!, end = starts[entry + 1]!; at < end; at++)
        seenIn[tokens[at]! & WORD_BITS]! |= language;
    }
    const { words } = vocabulary;
    const order = vocabulary.inOrder().filter((word) => seenIn[word] !== 0);
    const renumbered = new Uint32Array(words.length);
    for (const [number, word] of order.entries()) renumbered[word] = number;

    // The spare room saves the first edits from copying every token.
    const moved = new Uint32Array(this.size - this.deadTokens + (1 << 16));
    const newStarts = [0];
    let size = 0;
    for (const entry of kept) {
      for (let at = starts[entry]!, end = starts[entry + 1]!; at < end; at++) {
        moved[size++] = (tokens[at]! & ~WORD_BITS) | renumbered[tokens[at]! & WORD_BITS]!;
      }
      newStarts.push(size);
    }
    const column = (values: readonly number[]): number[] => kept.map((entry) => values[entry]!);
    return {
      files,
      words: order.map((word) => words[word]!),
      wordLanguages: order.map((word) => seenIn[word]!),
      tokens: moved,
      starts: newStarts,
      lengths: column(this.lengths),
      flags: column(this.flags),
      times: column(this.times),
      languages: column(this.languages),
    };
  }

  private register(record: IndexedFile): void {
    this.files.set(record.file, record);
    for (let left = record.count; left > 0; left--) this.owners.push(record);
  }

  private push(word: string, field: number): void {
    if (this.size === this.tokens.length) {
      const larger = new Uint32Array(Math.ceil(this.size * 1.5) + 1024);
      larger.set(this.tokens);
      this.tokens = larger;
    }
    this.tokens[this.size++] = (field << FIELD_SHIFT) | this.vocabulary.add(word);
  }

  private append(entry: Indexable): void {
    const start = this.size;
    eachWord(entry.title, (word) => this.push(word, FIELD.title));
    eachWord(entry.body, (word) => this.push(word, FIELD.body));
    const length = this.size - start;
    eachWord(entry.context, (word) => this.push(word, FIELD.context));
    for (const marker of entry.markers) this.push(marker, FIELD.marker);

    const { tokens, vocabulary } = this;
    const sample: number[] = [];
    for (let at = start; at < start + Math.min(length, LANGUAGE_SAMPLE); at++) {
      sample.push(vocabulary.stopsOf(tokens[at]! & WORD_BITS));
    }
    const language = length > 0 ? languageByStopWords(sample) : UNKNOWN;
    for (let at = start; at < this.size; at++) vocabulary.languages[tokens[at]! & WORD_BITS]! |= language;
    this.starts.push(this.size);
    this.lengths.push(length);
    this.flags.push(entry.flags);
    this.times.push(entry.time);
    this.languages.push(language);
  }

  /** A counting sort of the tokens by word. It takes less time than reading stored postings would. */
  private invert(): Uint32Array {
    const { tokens, starts, offsets, count } = this;
    // Two cells a word, side by side for the cache's sake: the last entry that had it, and its count or write place.
    const cells = new Int32Array(offsets.length * 2);
    for (let entry = 0; entry < count; entry++) {
      for (let at = starts[entry]!, end = starts[entry + 1]!; at < end; at++) {
        const cell = (tokens[at]! & WORD_BITS) << 1;
        if (cells[cell] !== entry + 1) cells[cell + 1]!++;
        cells[cell] = entry + 1;
      }
    }
    for (let word = 0; word < offsets.length - 1; word++) {
      offsets[word + 1] = offsets[word]! + cells[word * 2 + 1]!;
      cells[word * 2] = 0;
      cells[word * 2 + 1] = offsets[word]! - 1;
    }
    const postings = new Uint32Array(offsets.at(-1) ?? 0);
    for (let entry = 0; entry < count; entry++) {
      for (let at = starts[entry]!, end = starts[entry + 1]!; at < end; at++) {
        const cell = (tokens[at]! & WORD_BITS) << 1;
        const weight = QUARTERS[tokens[at]! >>> FIELD_SHIFT]!;
        if (cells[cell] !== entry + 1) postings[++cells[cell + 1]!] = entry * 256 + weight;
        else if ((postings[cells[cell + 1]!]! & 255) + weight < 256) postings[cells[cell + 1]!]! += weight;
        cells[cell] = entry + 1;
      }
    }
    return postings;
  }
}
