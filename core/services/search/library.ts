import { crc32 } from "node:zlib";
import { errorCode, explain, isProblem, Problem } from "../../base/problem.ts";
import { inJournal } from "../../formats/journal/journal.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { isMarksFile } from "../../formats/org/privacy-marks.ts";
import { isOwnArchive } from "../../notes/archive.ts";
import { entriesOf, type ReadFile, waitingEntry } from "../../notes/entries.ts";
import { bodyOf, type Entry, fileTitle, readable } from "../../notes/entry.ts";
import type { Folder } from "../../notes/folder.ts";
import { reveal } from "../../notes/guarded.ts";
import { isJournalTag } from "../../formats/journal/journal-tag.ts";
import { readLinkedNote } from "../../notes/links/digest.ts";
import { isPageRulesFile } from "../../notes/page-rules.ts";
import type { HeldClaim } from "../../notes/privacy/claims.ts";
import { type MarkUpdate, pendingMarks } from "../../notes/privacy/marks.ts";
import { type FileDigest, fileDigest, documentDigest, Survey } from "../../notes/survey.ts";
import { waitingCaptures } from "../../vault/capture-log.ts";
import { type FileInfo, type FileProblem, isDocument, isListed, isPdf, isPicture } from "../../vault/listing.ts";
import { filesInEditor } from "../../vault/open-editors.ts";
import { forgetOtherTexts, knownText } from "../extraction/text-cache.ts";
import { documentEntries } from "./document-entries.ts";
import { loadSnapshot, saveSnapshot } from "./index-cache.ts";
import { markersOf } from "./markers.ts";
import { isUnfiled, WAITING } from "./places.ts";
import { FLAG, type Indexable, type IndexedFile, WordIndex } from "./word-index.ts";

/** Raise it with any change to how entries or words are read. */
const CACHE_VERSION = 16;
/** Past this many new tokens, compacting at once is quicker than giving them postings of their own. */
const MAX_TAIL_LENGTH = 400_000;
/** The last files that gave hits stay parsed, as the next keystroke mostly finds them again. */
const PARSED = { files: 200, characters: 4_000_000 };
const [LONG_NOTE_BYTES, OPENING_LENGTH] = [100_000, 20_000];

export interface Found {
  readonly file: string;
  readonly entry: Entry;
}

/** Keeps a word index equal to the folder, and finds the entries behind its numbers. */
export class Library {
  readonly folder: Folder;
  /** Names all that the index depends on, besides the files. */
  readonly key: string;
  index: WordIndex;
  readonly troubles = new Map<string, FileProblem>();
  private readonly parsed = new Map<string, { stamp: string; size: number; entries: readonly Entry[] }>();
  private surveyed: Survey | undefined;
  /** Whether a file has changed since the privacy of all others was last settled. */
  private unsettled = false;
  private marks: MarkUpdate = { add: [], remove: [] };
  private parsedSize = 0;
  private savedVersion = 0;

  constructor(folder: Folder, privateTags: readonly string[]) {
    const { vault, layout } = folder;
    this.folder = folder;
    this.key = JSON.stringify([CACHE_VERSION, layout, vault.keywords, privateTags, folder.authors]);
    this.index = new WordIndex(loadSnapshot(vault.state, this.key));
  }

  /** It is made from the digests in the index when first needed, which a search of an unchanged folder never does. */
  get survey(): Survey {
    if (this.surveyed) return this.surveyed;
    this.surveyed = new Survey(this.folder);
    for (const { file, survey } of this.index.files.values()) if (survey) this.surveyed.set(file, survey.digest);
    return this.surveyed;
  }

  /** Compares the whole folder with the index. */
  async rescan(progress: (done: number, total: number) => void): Promise<void> {
    const { files: notes, pdfs, pictures, problems } = await this.folder.vault.list();
    const files = [...notes, ...pdfs, ...pictures];
    forgetOtherTexts(this.folder.vault, [...pdfs, ...pictures]);
    this.troubles.clear();
    for (const problem of problems) this.troubles.set(problem.file, problem);
    const present = new Set([WAITING, ...files.map(({ file }) => file)]);
    for (const file of [...this.index.files.keys(), ...(this.surveyed?.privacy.digests.keys() ?? [])])
      if (!present.has(file)) this.drop(file);
    const changed = files.filter((info) => !this.isIndexed(info));
    // What others depend on comes first, so that few files are read twice.
    const { layout } = this.folder;
    const turn = ({ file }: FileInfo): number =>
      isMarksFile(file) ? 0 : inJournal(layout, file) || isOwnArchive(layout, file) ? 1 : isDocument(file) ? 3 : 2;
    changed.sort((a, b) => turn(a) - turn(b));
    // Each new digest makes the privacy decision start afresh, so these are all set before any is asked about.
    for (const { file } of changed)
      if (isDocument(file)) this.setDigest(file, this.survey.digestOf(file) ?? documentDigest(file));
    for (const [done, info] of changed.entries()) {
      if (done % 500 === 499) progress(done, changed.length);
      this.take(info);
    }
    this.settle();
    if (this.index.tail > Math.min(MAX_TAIL_LENGTH, this.index.starts.at(-1)! / 2)) this.tidy();
  }

  /** Looks again at some files. Returns whether any had changed. */
  refresh(files: Iterable<string>): boolean {
    const { index } = this;
    const { version } = index;
    let lostDocument = false;
    for (const file of files) {
      const info = this.stat(file);
      lostDocument ||= !info && isDocument(file) && index.files.has(file);
      if (!info) this.troubles.delete(file);
      if (!info) this.drop(file);
      else if (!this.isIndexed(info)) this.take(info);
    }
    if (lostDocument) {
      const present = [...index.files.keys()].filter(isDocument).flatMap((file) => this.stat(file) ?? []);
      forgetOtherTexts(this.folder.vault, present);
    }
    this.settle();
    const changed = index.version !== version;
    if (index.tail > MAX_TAIL_LENGTH) this.tidy();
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

  /** The top of a file is no result unless it says something, the user gave it a title, or it is all of a Markdown note. */
  isBlank(file: string, { blocks, heading, kind, names, comments }: Entry): boolean {
    return !names && !comments && blocks.length === 0 && (heading === "" || (kind === "note" && this.isOwn(file)));
  }

  private isIndexed(info: FileInfo): boolean {
    const record = this.index.files.get(info.file);
    return (
      this.folder.vault.setups.holds(record?.stamp, info) && (!record?.unread || record.unread === this.unreadIn(info))
    );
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
    return isDocument(file) ? this.readDocument(file) : this.readNote(file);
  }

  /**
   * A long note's whole text, with only the entry that stands for the file. The others, and their links, take up to a second a
   * megabyte. Null for a short note, and for one whose privacy the index does not yet know.
   */
  readOpening(file: string): ReadFile | null {
    const [{ vault }, info, record] = [this.folder, this.stat(file), this.index.files.get(file)];
    if (!info || info.size < LONG_NOTE_BYTES || isDocument(file) || this.unsettled || !this.isIndexed(info))
      return null;
    const { text } = vault.read(file);
    if (!record?.count || record.survey?.digest.checksum !== crc32(text)) return null;
    const opening = text.slice(0, text.lastIndexOf("\n", OPENING_LENGTH) + 1 || OPENING_LENGTH);
    const doc = isOrgFile(file) ? { ...vault.scan({ file, text }), headlines: [] } : null;
    const [first] = entriesOf(this.folder, { file, text: opening, doc, links: [] }, null);
    const isPrivate = (this.index.flags[record.first]! & FLAG.private) !== 0;
    return first ? { text, entries: [{ ...reveal(first), subtreeEnd: text.length, private: isPrivate }] } : null;
  }

  /** A test of whether a file's indexed text may go to a model: it is not being typed in, and has not changed since. */
  settledTest(): (file: string) => boolean {
    const edited = filesInEditor(this.folder.vault);
    return (file) => {
      const info = edited.has(file) ? null : this.stat(file);
      return info !== null && this.isIndexed(info);
    };
  }

  /** The marks that the folder has come to need. Each is given once for each change. */
  takeMarks(): MarkUpdate {
    const { marks } = this;
    this.marks = { add: [], remove: [] };
    return marks;
  }

  /** The entry that a picture belongs to. One that no entry attaches or links to is not read. */
  holderOf(picture: string): { file: string; line: number } | undefined {
    const { privacy } = this.survey;
    const isHidden = privacy.reasonAt(picture) !== null;
    const rank = ({ file, how }: HeldClaim): number =>
      isOwnArchive(this.folder.layout, file) ? 2 : how === "attached" ? 0 : 1;
    const claims = privacy.claimsOn(picture).filter(({ file, line }) => isHidden || !privacy.reasonAt(file, line));
    const [first] = claims.sort((a, b) => rank(a) - rank(b));
    return first && { file: first.file, line: first.line };
  }

  /** The PDFs and pictures whose text is not all read. What is quick comes first, and of that the newest. */
  unread(): string[] {
    const turn = ({ file, unread }: IndexedFile): number => (unread !== "all" ? 2 : isPdf(file) ? 0 : 1);
    const records = [...this.index.files.values()].filter(({ unread }) => unread);
    return records.sort((a, b) => turn(a) - turn(b) || b.modified - a.modified).map(({ file }) => file);
  }

  private isWanted(document: string): boolean {
    return isPdf(document) || this.survey.privacy.claimsOn(document).length > 0;
  }

  /** Changes whenever other files may have changed how this one is indexed. */
  private fingerprint(file: string): string {
    return this.survey.privacy.fingerprint(file) + (isPicture(file) && this.isWanted(file) ? "+" : "");
  }

  private readDocument(file: string): ReadFile {
    const info = this.stat(file);
    this.setDigest(file, info && (this.survey.digestOf(file) ?? documentDigest(file)));
    if (!this.isWanted(file)) return { text: "", entries: [] };
    const text = info && knownText(this.folder.vault, info);
    if (!text) throw new Problem("unread", `The text of ${file} has not been read yet.`, "`memex index` reads it now.");
    const isTagged = this.folder.privacy.hasPrivateTag(text.pages.join("\n")) || this.folder.privacy.isTagged(file);
    return documentEntries(file, text, isTagged || this.survey.privacy.reasonAt(file) !== null);
  }

  private unreadIn(info: FileInfo): IndexedFile["unread"] {
    return knownText(this.folder.vault, info)?.unread.length ?? "all";
  }

  private readNote(file: string): ReadFile {
    const info = this.stat(file);
    const wasIndexed = info && this.isIndexed(info);
    const note = readLinkedNote(this.folder.vault, file);
    const record = this.index.files.get(file);
    const isKnown = wasIndexed && record?.survey?.digest.checksum === crc32(note.text);
    if (isKnown && !this.unsettled && record.count > 0) {
      const isPrivate = (at: number): boolean => (this.index.flags[record.first + at]! & FLAG.private) !== 0;
      const entries = entriesOf(this.folder, note, null).map((entry, at) => ({
        ...reveal(entry),
        private: isPrivate(at),
      }));
      return { text: note.text, entries };
    }
    // The copy lets go of the file's text, which V8 keeps alive for as long as any slice of it.
    if (!isKnown) this.setDigest(file, structuredClone(fileDigest(this.folder, note)));
    return { text: note.text, entries: entriesOf(this.folder, note, this.survey.privacy).map(reveal) };
  }

  private setDigest(file: string, digest: FileDigest | null): void {
    if (digest === (this.survey.digestOf(file) ?? null)) return;
    this.survey.set(file, digest);
    this.unsettled = true;
  }

  private drop(file: string): void {
    if (file !== WAITING) this.setDigest(file, null);
    this.index.remove(file);
  }

  /** Reads again each file in which a change to others has made something private, or public. */
  private settle(): void {
    if (!this.unsettled) return;
    const outdated = [...this.index.files.values()].filter(
      ({ file, survey }) => survey && survey.fingerprint !== this.fingerprint(file),
    );
    for (const { file } of outdated) this.retake(file);
    this.marks = pendingMarks(this.survey.privacy);
    this.unsettled = false;
  }

  private retake(file: string): void {
    const info = this.stat(file);
    if (info) this.take(info);
  }

  private forget(file: string): void {
    this.parsedSize -= this.parsed.get(file)?.size ?? 0;
    this.parsed.delete(file);
  }

  private read(file: string): readonly Entry[] | null {
    const { vault, layout, privacy } = this.folder;
    if (file === layout.ledger) return [];
    try {
      this.troubles.delete(file);
      if (file === WAITING)
        return waitingCaptures(vault).map(({ row }) => {
          const entry = waitingEntry(privacy, row);
          const isForJournal = row.kind === "journal" || entry.tags.some(isJournalTag);
          return isForJournal && this.survey.privacy.keepsJournalPrivate() ? { ...entry, private: true } : entry;
        });
      const { entries } = this.readFile(file);
      return isMarksFile(file) || isPageRulesFile(file) ? [] : entries;
    } catch (error) {
      if (!isProblem(error)) throw error;
      if (error.code === "unread") return [];
      this.troubles.set(file, { file, reason: explain(error) });
      return null;
    }
  }

  private take(info: FileInfo): void {
    const { file, modified } = info;
    // This comes first, or text that arrived in between would count as indexed.
    const unread = isDocument(file) ? this.unreadIn(info) : 0;
    this.forget(file);
    const read = this.read(file);
    const stamp = this.folder.vault.setups.stampOf(info);
    // A file's name finds its first entry only.
    const named = file === WAITING || this.isOwn(file) ? undefined : read?.find((entry) => !this.isBlank(file, entry));
    const entries = read?.map((entry) => this.indexable(file, entry, modified, entry === named ? fileTitle(file) : ""));
    // An unreadable file is left out, so that every rescan tries it again.
    if (!entries) return this.drop(file);
    const digest = file === WAITING ? undefined : this.survey.digestOf(file);
    const survey = digest && { digest, fingerprint: this.fingerprint(file) };
    this.index.put(
      { file, stamp, modified, survey, unread: unread && this.isWanted(file) ? unread : undefined },
      entries,
    );
  }

  private indexable(file: string, entry: Entry, modified: number, name: string): Indexable {
    const { layout } = this.folder;
    const body = bodyOf(entry);
    const empty = this.isBlank(file, entry);
    const addresses = (entry.links ?? []).flatMap(({ address, label, target }) =>
      !address && label !== null && /^(?:https?|mailto):/.test(target) ? target : [],
    );
    return {
      title: [...new Set([readable(entry.heading), ...(entry.names ?? [])])].join("\n"),
      body,
      context: empty ? "" : [...entry.path, ...entry.tags, entry.asides, entry.comments, name, ...addresses].join("\n"),
      markers: markersOf(file, entry, body),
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
