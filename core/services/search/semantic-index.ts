import { join } from "node:path";
import { createPacer } from "../../base/pacer.ts";
import { SerialQueue } from "../../base/serial-queue.ts";
import { onlyPublic } from "../../notes/guarded.ts";
import { packNumbers, readCache, unpackNumbers, writeCache } from "../../vault/cache-file.ts";
import { filesInEditor } from "../../vault/open-editors.ts";
import { best } from "./keyword.ts";
import type { Found, Library } from "./library.ts";
import { passagesOf, passageText } from "./passages.ts";
import { isOwnArchive } from "../../notes/archive.ts";
import { VectorFile, vectorKey } from "./vector-file.ts";
import { VectorTable } from "./vector-table.ts";
import type { IndexedFile } from "./word-index.ts";

/** Raise it with any change to how passages are cut. */
const CACHE_VERSION = 4;
/** Of one entry: about 130 pages. Keyword search still covers the rest. */
const MAX_PASSAGES = 400;

/** A file's passages: for each, its entry's place in the file and then its key. */
interface Cut {
  readonly stamp: string;
  readonly pairs: readonly number[];
}

export interface EmbeddingBacklog {
  /** The newest passages that have no vector. */
  readonly texts: string[];
  readonly missing: number;
  readonly total: number;
}

/** An entry can become private through its source, with no change to its file. */
function cutStamp({ stamp, survey }: IndexedFile): string {
  return survey?.fingerprint ? `${stamp} ${survey.fingerprint}` : stamp;
}

/** Knows which passages the notes have, and which of them have vectors. It runs no model. */
export class SemanticIndex {
  private readonly library: Library;
  private readonly cuts = new Map<string, Cut>();
  private readonly cachePath: string;
  private readonly key: string;
  private unsaved = 0;
  private store: { path: string; file: VectorFile; table: VectorTable } | undefined;
  private readonly loads = new SerialQueue();

  constructor(library: Library) {
    this.library = library;
    this.cachePath = join(library.folder.vault.state, "cache", "passages.bin");
    this.key = `${CACHE_VERSION} ${library.key}`;
    const [head, body] = readCache(this.cachePath, this.key) ?? [];
    if (!head || !body) return;
    const numbers = unpackNumbers(body);
    let at = 0;
    for (const [file, stamp, length] of JSON.parse(head.toString()) as [string, string, number][]) {
      this.cuts.set(file, { stamp, pairs: numbers.slice(at, (at += length)) });
    }
  }

  /** Takes in new vectors and changed files. It gives way to keyword queries as it goes. */
  catchUp(path: string): Promise<VectorTable> {
    const step = async (): Promise<VectorTable> => {
      if (this.store?.path !== path) this.store = { path, file: new VectorFile(path), table: new VectorTable() };
      const { file, table } = this.store;
      await file.catchUp((key, vector) => table.add(key, vector));
      const pace = createPacer();
      for (const record of this.uncut()) {
        const { file: name, stamp } = record;
        const pairs: number[] = [];
        const entries = this.library.entriesOf(name, stamp);
        for (const [place, entry] of entries?.entries() ?? []) {
          for (const text of this.passages({ file: name, entry })) pairs.push(place, vectorKey(text));
          await pace();
        }
        if (entries) this.cuts.set(name, { stamp: cutStamp(record), pairs });
        this.unsaved++;
      }
      return table;
    };
    return this.loads.run(step);
  }

  backlog(table: VectorTable, most: number, allOrNone: boolean): EmbeddingBacklog {
    const { index, folder } = this.library;
    // For each entry that lacks a vector, how new it is.
    const due = new Float64Array(index.count);
    let [missing, total] = [0, 0];
    const edited = filesInEditor(folder.vault);
    for (const record of index.files.values()) {
      const pairs = edited.has(record.file) ? [] : this.pairsOf(record);
      total += pairs.length / 2;
      for (let at = 0; at < pairs.length; at += 2) {
        if (table.slotOf(pairs[at + 1]!) >= 0) continue;
        const entry = record.first + pairs[at]!;
        // A fact has only its section's date, so the knowledge document goes by when it was last written.
        due[entry] = Math.max(1, record.file === folder.layout.knowledge ? record.modified : index.times[entry]!);
        missing++;
      }
    }
    const [texts, isSettled] = [new Set<string>(), this.library.settledTest()];
    for (const number of allOrNone && missing > most ? [] : best(due, index.times, most)) {
      const found = texts.size < most ? this.library.entry(number) : null;
      for (const text of found && isSettled(found.file) ? this.passages(found) : []) {
        if (texts.size < most && table.slotOf(vectorKey(text)) < 0) texts.add(text);
      }
    }
    return { texts: [...texts], missing, total };
  }

  /** Each entry's closeness to a query, given that of each vector; NaN for an entry that has no vector. */
  closeness(table: VectorTable, cosines: Float32Array): Float32Array {
    const { index } = this.library;
    const closeness = new Float32Array(index.count).fill(NaN);
    for (const record of index.files.values()) {
      const pairs = this.pairsOf(record);
      for (let at = 0; at < pairs.length; at += 2) {
        const cosine = cosines[table.slotOf(pairs[at + 1]!)];
        const entry = record.first + pairs[at]!;
        if (cosine !== undefined && !(closeness[entry]! >= cosine)) closeness[entry] = cosine;
      }
    }
    return closeness;
  }

  /** The vectors that a file's first passages have. */
  vectorsOf(table: VectorTable, record: IndexedFile, most: number): Float32Array[] {
    const pairs = this.pairsOf(record).slice(0, 2 * most);
    return pairs.flatMap((key, at) => (at % 2 === 1 ? (table.vectorOf(key) ?? []) : []));
  }

  save(always: boolean): void {
    if (this.unsaved <= (always ? 0 : this.cuts.size / 100)) return;
    this.unsaved = 0;
    for (const file of this.cuts.keys()) if (!this.library.index.files.has(file)) this.cuts.delete(file);
    const head = [...this.cuts].map(([file, { stamp, pairs }]) => [file, stamp, pairs.length]);
    const body = packNumbers([...this.cuts.values()].flatMap(({ pairs }) => pairs));
    writeCache(this.cachePath, this.key, [Buffer.from(JSON.stringify(head)), body]);
  }

  /** How many entries have yet to be cut into passages. */
  get uncutEntries(): number {
    return this.uncut().reduce((sum, { count }) => sum + count, 0);
  }

  private uncut(): IndexedFile[] {
    const { index, folder } = this.library;
    return [...index.files.values()].filter(
      (record) => this.cuts.get(record.file)?.stamp !== cutStamp(record) && !isOwnArchive(folder.layout, record.file),
    );
  }

  private pairsOf(record: IndexedFile): readonly number[] {
    const cut = this.cuts.get(record.file);
    return cut?.stamp === cutStamp(record) ? cut.pairs : [];
  }

  private passages({ file, entry }: Found): string[] {
    if (this.library.isBlank(file, entry)) return [];
    // Flattening a link or cutting a word can form a private tag that the file does not have.
    return onlyPublic([entry])
      .flatMap((open) => passagesOf(open, file).slice(0, MAX_PASSAGES))
      .map(passageText)
      .filter((text) => /\p{L}/u.test(text) && !this.library.folder.privacy.hasPrivateTag(text));
  }
}
