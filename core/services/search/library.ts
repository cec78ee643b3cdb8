import { errorCode, explain, isProblem, Problem } from "../../base/problem.ts";
import { attachedTo } from "../../formats/org/attachments.ts";
import { searchForm } from "../../formats/text/words.ts";
import { waitingCaptures } from "../../notes/capture-log.ts";
import { type Folder, readEntries, type ReadFile, waitingEntry } from "../../notes/entries.ts";
import { bodyOf, type Entry, fileTitle, readable } from "../../notes/entry.ts";
import { reveal } from "../../notes/guarded.ts";
import { logName } from "../../notes/identity.ts";
import { holdsSources, keysTo, PrivateSources, type Secrets, secretsOf } from "../../notes/private-sources.ts";
import {
  type FileInfo,
  type FileTrouble,
  isIgnoredName,
  isNoteFile,
  isPdf,
  isSyncConflict,
} from "../../vault/listing.ts";
import { loadSnapshot, saveSnapshot } from "./index-cache.ts";
import { linksOf, marker, markersOf } from "./markers.ts";
import { isPrivateByOwner } from "./owners.ts";
import { forgetOtherPdfs, knownText, pdfEntries } from "./pdf-text.ts";
import { isOwnArchive, isUnfiled, WAITING } from "./places.ts";
import { entriesWith } from "./postings.ts";
import { FLAG, type Indexable, WordIndex } from "./word-index.ts";

/** Raise it with any change to how entries or words are read. */
const CACHE_VERSION = 7;
/** Past this many new tokens, compacting at once is quicker than giving them postings of their own. */
const LONGEST_TAIL = 400_000;
/** The last files that gave hits stay parsed, as the next keystroke mostly finds them again. */
const PARSED = { files: 200, characters: 4_000_000 };

export interface Found {
  readonly file: string;
  readonly entry: Entry;
}

/** Whether a listing of the folder would include a file. */
export function isListed(file: string): boolean {
  return (isNoteFile(file) || isPdf(file)) && !isSyncConflict(file) && !file.split("/").some(isIgnoredName);
}

/** Keeps a word index equal to the folder, and finds the entries behind its numbers. */
export class Library {
  readonly folder: Folder;
  /** Names all that the index depends on, besides the files. */
  readonly key: string;
  index: WordIndex;
  readonly troubles = new Map<string, FileTrouble>();
  private readonly parsed = new Map<string, { stamp: string; size: number; entries: readonly Entry[] }>();
  /** Of each log or month of the archive that holds something private. It is read when first needed. */
  private secrets: Map<string, Secrets | null> | undefined;
  private sources: PrivateSources | undefined;
  /** The keys of sources that have become private, or ceased to be, since what was derived from them was read. */
  private readonly unsettled = new Set<string>();
  /** PDFs whose text has yet to be read. */
  readonly unread = new Map<string, FileInfo>();
  /** For each file that may belong to an entry, whether it was last read as private on that account. */
  private readonly owned = new Map<string, boolean>();
  private ownedVersion = -1;
  private parsedSize = 0;
  private savedVersion = 0;

  constructor(folder: Folder, privateTags: readonly string[]) {
    const { vault, layout } = folder;
    this.folder = folder;
    this.key = JSON.stringify([CACHE_VERSION, layout, vault.keywords, privateTags, folder.authors]);
    this.index = new WordIndex(loadSnapshot(vault.state, this.key));
  }

  /** Compares the whole folder with the index. */
  async rescan(progress: (done: number, total: number) => void): Promise<void> {
    const { files: notes, pdfs, problems } = await this.folder.vault.list();
    const files = [...notes, ...pdfs];
    forgetOtherPdfs(this.folder.vault, pdfs);
    this.unread.clear();
    this.troubles.clear();
    for (const problem of problems) this.troubles.set(problem.file, problem);
    const present = new Set([WAITING, ...files.map(({ file }) => file)]);
    for (const file of this.index.files.keys()) if (!present.has(file)) this.drop(file);
    const changed = files.filter((info) => !this.isIndexed(info));
    const isSource = ({ file }: FileInfo): number => Number(holdsSources(this.folder.layout, file));
    changed.sort((a, b) => isSource(b) - isSource(a));
    for (const [done, info] of changed.entries()) {
      if (done % 500 === 499) progress(done, changed.length);
      this.take(info);
    }
    this.settle();
    if (this.index.tail > Math.min(LONGEST_TAIL, this.index.starts.at(-1)! / 2)) this.tidy();
  }

  /** Looks again at some files. Returns whether any had changed. */
  refresh(files: Iterable<string>): boolean {
    const { index } = this;
    const { version } = index;
    for (const file of files) {
      const info = this.stat(file);
      if (!info) this.troubles.delete(file);
      if (!info) this.drop(file);
      else if (!this.isIndexed(info)) this.take(info);
    }
    this.settle();
    const changed = index.version !== version;
    if (index.tail > LONGEST_TAIL) this.tidy();
    return changed;
  }

  /** The entry behind a number. Null if its file has changed since it was indexed. */
  entry(number: number): Found | null {
    const { file, first, stamp } = this.index.owners[number]!;
    const entry = this.entriesOf(file, stamp)?.[number - first];
    return entry ? { file, entry } : null;
  }

  /** A file's entries as they were at a stamp. Null if it has changed since, or cannot be read. */
  entriesOf(file: string, stamp: string): readonly Entry[] | null {
    const known = this.parsed.get(file);
    if (known?.stamp === stamp) return known.entries;
    const entries = this.read(file);
    const info = this.stat(file);
    if (!entries || !info || !this.folder.vault.setups.holds(stamp, info)) return null;
    this.parsedSize += info.size - (known?.size ?? 0);
    this.parsed.delete(file);
    this.parsed.set(file, { stamp, size: info.size, entries });
    for (const [oldest, { size }] of this.parsed) {
      // One very large file may stay on top of the allowance, or each keystroke would parse it again.
      const largest = Math.max(size, info.size);
      if (this.parsed.size <= PARSED.files && this.parsedSize - largest <= PARSED.characters) break;
      this.parsed.delete(oldest);
      this.parsedSize -= size;
    }
    return entries;
  }

  /** Compacts and stores the index if that is worth it, or with `always` if anything changed. */
  tidy(always = false): void {
    this.parsed.clear();
    this.parsedSize = 0;
    if (!(always ? this.index.version !== this.savedVersion : this.index.untidy)) return;
    const snapshot = this.index.compacted();
    saveSnapshot(this.folder.vault.state, this.key, snapshot);
    this.savedVersion = this.index.version + 1;
    this.index = new WordIndex(snapshot);
    this.index.version = this.savedVersion;
  }

  /** The top of a file is no result unless it says something, or the user gave it a title. */
  isBlank(file: string, { blocks, heading, kind }: Entry): boolean {
    return blocks.length === 0 && (heading === "" || (kind === "note" && this.isOwn(file)));
  }

  private isIndexed(info: FileInfo): boolean {
    return this.folder.vault.setups.holds(this.index.files.get(info.file)?.stamp, info);
  }

  private isOwn(file: string): boolean {
    const { layout } = this.folder;
    return [layout.inbox, layout.gtd, layout.knowledge].includes(file) || isOwnArchive(layout, file);
  }

  stat(file: string): FileInfo | null {
    const { vault } = this.folder;
    try {
      if (file !== WAITING) return isListed(file) ? vault.stat(file) : null;
      const ids = waitingCaptures(vault).map(({ row }) => row.id);
      return ids.length > 0 ? { file, size: 0, modified: Date.now(), stamp: ids.join() } : null;
    } catch (error) {
      if (errorCode(error) === undefined) throw error;
      return null;
    }
  }

  /** A file as it is now, private entries included. Throws a Problem if it cannot be read. */
  readFile(file: string): ReadFile {
    const { text, entries } = isPdf(file) ? this.readPages(file) : this.readNote(file);
    const hidden =
      this.owned.get(file) ?? ((isPdf(file) || attachedTo(file) !== null) && isPrivateByOwner(this.index, file));
    return { text, entries: hidden ? entries.map((entry) => ({ ...entry, private: true })) : entries };
  }

  private mayBeOwned(file: string, folders: ReadonlySet<string>): boolean {
    if (isPdf(file) || attachedTo(file) !== null) return true;
    const name = folders.size > 0 ? searchForm(file) : "";
    return [...name.matchAll(/\//g)].some(({ index }) => folders.has(name.slice(0, index)));
  }

  /** Those that entries name with `DIR`. */
  private attachFolders(): Set<string> {
    const { vocabulary } = this.index;
    const lead = marker("attaches", "");
    return new Set(Array.from(vocabulary.startingWith(lead), (number) => vocabulary.words[number]!.slice(lead.length)));
  }

  private readPages(file: string): ReadFile {
    const info = this.stat(file);
    const text = info && knownText(this.folder.vault, info);
    if (text) return pdfEntries(file, text, this.folder.privacy.hasPrivateTag(text.pages.join("\n")));
    if (info) this.unread.set(file, info);
    throw new Problem("unread", `The text of ${file} has not been read yet.`, "`memex index` reads it now.");
  }

  private readNote(file: string): ReadFile {
    const sources = (): PrivateSources => (this.sources ??= new PrivateSources(this.folder, this.knownSecrets()));
    const { text, entries } = readEntries(this.folder, file, sources);
    return { text, entries: entries.map(reveal) };
  }

  private hasPrivate(file: string): boolean {
    const { first = 0, count = 0 } = this.index.files.get(file) ?? {};
    return (
      holdsSources(this.folder.layout, file) &&
      this.index.flags.slice(first, first + count).some((flags) => flags & FLAG.private)
    );
  }

  private secretsIn(file: string): Secrets | null {
    try {
      return this.hasPrivate(file) ? secretsOf(this.folder, file) : null;
    } catch (error) {
      if (!isProblem(error)) throw error;
      return null;
    }
  }

  private knownSecrets(): Map<string, Secrets | null> {
    const holding = (): string[] => [...this.index.files.keys()].filter((file) => this.hasPrivate(file));
    return (this.secrets ??= new Map(holding().map((file) => [file, this.secretsIn(file)])));
  }

  /** Changes a file in the index, and notes the sources whose privacy that may change. */
  private replace(file: string, ids: readonly (string | null)[], change: () => void): void {
    const had = this.hasPrivate(file);
    change();
    if (!had && !this.hasPrivate(file)) return;
    const keys = [logName(file), ...ids.map((id) => `id:${id}`), ...keysTo(file, this.secrets?.get(file))];
    for (const key of keys) this.unsettled.add(key);
    this.secrets?.set(file, this.secretsIn(file));
    this.sources = undefined;
  }

  private drop(file: string): void {
    this.replace(file, [], () => this.index.remove(file));
  }

  /** Reads again what was derived from those sources. */
  private settle(): void {
    const numbers = [...this.unsettled].flatMap((key) => entriesWith(this.index, marker("source", key)));
    this.unsettled.clear();
    for (const file of new Set(numbers.map((number) => this.index.owners[number]!.file))) {
      this.retake(file);
    }
    this.settleOwned();
  }

  /** Reads again each attachment whose entry has become private, or ceased to be. */
  private settleOwned(): void {
    if (this.ownedVersion === this.index.version) return;
    const folders = this.attachFolders();
    for (const { file, hidden, count } of Array.from(this.index.files.values())) {
      if (!this.mayBeOwned(file, folders)) continue;
      const now = isPrivateByOwner(this.index, file);
      const was = this.owned.get(file);
      this.owned.set(file, now);
      if (now ? hidden < count : hidden > 0 && was !== false) this.retake(file);
    }
    this.ownedVersion = this.index.version;
  }

  private retake(file: string): void {
    const info = this.stat(file);
    this.parsedSize -= this.parsed.get(file)?.size ?? 0;
    this.parsed.delete(file);
    if (info) this.take(info);
  }

  private read(file: string): readonly Entry[] | null {
    const { vault, layout, privacy } = this.folder;
    if (file === layout.ledger) return [];
    try {
      this.troubles.delete(file);
      if (file !== WAITING) return this.readFile(file).entries;
      return waitingCaptures(vault).map(({ row }) => waitingEntry(privacy, row));
    } catch (error) {
      if (!isProblem(error)) throw error;
      this.troubles.set(file, { file, reason: explain(error) });
      return null;
    }
  }

  private take(info: FileInfo): void {
    const { file, modified } = info;
    const read = this.read(file);
    const stamp = this.folder.vault.setups.stampOf(info);
    // A file's name finds its first entry only.
    const named = file === WAITING || this.isOwn(file) ? undefined : read?.find((entry) => !this.isBlank(file, entry));
    const entries = read?.map((entry) => this.indexable(file, entry, modified, entry === named ? fileTitle(file) : ""));
    // An unreadable file is left out, so that every rescan tries it again.
    if (!entries) return this.drop(file);
    this.replace(file, read?.map(({ id }) => id) ?? [], () => this.index.put(file, stamp, modified, entries));
  }

  private indexable(file: string, entry: Entry, modified: number, name: string): Indexable {
    const { layout } = this.folder;
    const links = linksOf(entry);
    const body = bodyOf(entry);
    const empty = this.isBlank(file, entry);
    const addresses = links.filter((link) => /^(?:https?|mailto):/.test(link));
    return {
      title: readable(entry.heading),
      body,
      context: empty ? "" : [...entry.path, ...entry.tags, entry.asides, name, ...addresses].join("\n"),
      markers: markersOf(file, entry, body, links),
      flags:
        (entry.private ? FLAG.private : 0) |
        (empty ? FLAG.empty : 0) |
        (entry.nested ? FLAG.nested : 0) |
        (entry.time === null ? FLAG.undated : 0) |
        (isOwnArchive(layout, file) ? FLAG.archive : 0) |
        (isUnfiled(layout, file) ? FLAG.unfiled : 0),
      time: entry.time ?? modified,
    };
  }
}
