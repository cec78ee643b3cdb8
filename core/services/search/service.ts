import type { WrittenLink } from "../../formats/links/target.ts";
import { existsSync } from "node:fs";
import type { Progress } from "../../base/job.ts";
import { Problem } from "../../base/problem.ts";
import type { Keywords } from "../../formats/org/keywords.ts";
import { Privacy } from "../../formats/org/privacy.ts";
import type { Authors } from "../../notes/generated-notes.ts";
import type { MarkUpdate } from "../../notes/privacy/marks.ts";
import type { Layout } from "../../settings/types.ts";
import { type FileProblem, isDocument } from "../../vault/listing.ts";
import { Vault } from "../../vault/vault.ts";
import { knownText } from "../extraction/text-cache.ts";
import type { Calibration } from "../judge/calibration.ts";
import { CredentialFinder } from "./credentials.ts";
import { remarkOn } from "./document-entries.ts";
import { Finder, type Ranking, type Request } from "./finder.ts";
import type { Hit } from "./hit.ts";
import { Library } from "./library.ts";
import { type EmbeddingBacklog, SemanticIndex } from "./semantic-index.ts";
import type { NoteSource } from "./note-source.ts";
import { Neighbourhood, type Neighbours } from "./neighbours.ts";
import type { Page } from "./page.ts";
import { type PageRequest, Pages } from "./pages.ts";
import { type Passage, rankPassages } from "./passage-ranking.ts";
import { WAITING } from "./places.ts";
import { type Place, EntryReader, type Reading, type Target } from "./reader.ts";
import { resurface, type Resurfaced } from "./resurface.ts";
import { visibleIn } from "./scope.ts";
import { type Browsing, type ShelfPage, Shelves } from "./shelves.ts";
import { SUBJECT_PASSAGES, Subjects, type ThemeVectors } from "./subjects.ts";
import { vectorKey } from "./vector-file.ts";
import { FLAG } from "./word-index.ts";

export interface IndexSetup {
  readonly dir: string;
  readonly stateDir: string;
  readonly keywords: Keywords;
  readonly layout: Layout;
  readonly privateTags: readonly string[];
  readonly authors: Authors;
}

/** A query's meaning, and the file of the same model's vectors. */
export interface QueryVector {
  readonly vector: Float32Array;
  readonly path: string;
  readonly calibration: Calibration;
}

/** Entries: a few seconds' work. */
const MOST_CUT_FOR_A_QUERY = 5000;

/** The index's thread offers these methods. Each but `update` expects an `update` to have finished before. */
export class IndexService {
  private readonly library: Library;
  private readonly finder: Finder;
  private readonly reader: EntryReader;
  private readonly credentials: CredentialFinder;
  private readonly pages: Pages;
  private readonly progress: (progress: Progress) => void;
  private subjects: Subjects | undefined;
  private loaded: SemanticIndex | undefined;

  constructor(setup: IndexSetup, progress: (progress: Progress) => void) {
    const vault = new Vault(setup);
    this.library = new Library(
      { vault, layout: setup.layout, privacy: new Privacy(setup.privateTags), authors: setup.authors },
      setup.privateTags,
    );
    this.finder = new Finder(this.library);
    this.reader = new EntryReader(this.library, this.finder);
    this.credentials = new CredentialFinder(this.library);
    this.pages = new Pages(this.library, this.finder, this.credentials);
    this.progress = progress;
  }

  /** Takes in changes to some files, or to any. Counts the files and the unread ones, and gives the marks to write. */
  async update(files: readonly string[] | "all"): Promise<{ files: number; unread: number; marks: MarkUpdate }> {
    if (files === "all") {
      await this.library.rescan((done, total) =>
        this.progress({ label: "Indexing notes", done, total, unit: "items" }),
      );
    }
    this.library.refresh([WAITING, ...(files === "all" ? [] : files), ...this.library.folder.vault.setups.outdated()]);
    return {
      files: this.library.index.files.size,
      unread: this.library.unread().length,
      marks: this.library.takeMarks(),
    };
  }

  /** The PDFs and pictures whose text has yet to be read, in the order to read them. */
  unread(): string[] {
    return this.library.unread();
  }

  browse(browsing: Browsing): ShelfPage {
    if (browsing.shelf === "pages") return this.pages.shelf(browsing);
    return new Shelves(this.library, this.finder).browse(browsing);
  }

  page(request: PageRequest): Page {
    return this.pages.open(request);
  }

  pageNamed(text: string, hidePrivate: boolean): string | null {
    return this.pages.named(text, hidePrivate);
  }

  async browseSubjects(browsing: Browsing, themes: ThemeVectors | null): Promise<ShelfPage> {
    const table = themes && (await this.meaning.catchUp(themes.path));
    const subjects = (this.subjects ??= new Subjects());
    return new Shelves(this.library, this.finder).browse(browsing, (notes) =>
      subjects.group(this.library.index, notes, themes, (note) =>
        table ? this.meaning.vectorsOf(table, note, SUBJECT_PASSAGES) : [],
      ),
    );
  }

  async search(request: Request, probe: QueryVector | null): Promise<Hit[]> {
    return this.finder.hits(await this.rank(request, probe));
  }

  /** The best passages of public entries. */
  async passages(request: Omit<Request, "hidePrivate">, probe: QueryVector | null): Promise<Passage[]> {
    // Some entries are only a title, and give no passage.
    const { cosineOf, ...ranking } = await this.rank(
      { ...request, limit: request.limit * 2 + 10, hidePrivate: true },
      probe,
    );
    const isAllowed = (text: string): boolean => !this.library.folder.privacy.hasPrivateTag(text);
    const isSettled = this.library.settledTest();
    const ranked = ranking.ranked.filter(({ file }) => isSettled(file));
    return rankPassages({ ...ranking, ranked }, request.limit, cosineOf, isAllowed).map(({ found, ...passage }) => ({
      ...passage,
      hit: { ...this.finder.hit(found), matchLine: passage.line },
      credential: this.credentials.isIn(found.file, found.entry),
    }));
  }

  recent(limit: number, hidePrivate: boolean): Hit[] {
    return this.finder.recent(limit, hidePrivate);
  }

  resurface(now: number, limit: number): Resurfaced[] {
    return resurface(this.library, this.finder, now, limit);
  }

  readSource(target: Target): Reading & NoteSource {
    return this.reader.readSource(target);
  }

  read(target: Target, hidePrivate: boolean): Reading {
    const reading = this.reader.read(target, hidePrivate);
    if (!hidePrivate) return reading;
    if (this.holdCredentials([reading])[0]) {
      const message = "This entry looks like it holds a password or key, so it stays on the user's computer.";
      throw new Problem("credential", message, "The user can read it in Memex.");
    }
    return { ...reading, text: this.credentials.without(reading.file, reading.text) };
  }

  /** For each place, whether its entry holds a credential. A capture that is not in the inbox yet goes by its ID. */
  holdCredentials(places: readonly (Place & { id?: string | null })[]): boolean[] {
    const { index } = this.library;
    const waiting = this.library.entriesOf(WAITING, index.files.get(WAITING)?.stamp ?? "") ?? [];
    return places.map(({ file, line, id }) => {
      const capture = waiting.find((entry) => entry.id === id);
      return capture ? this.credentials.isIn(WAITING, capture) : this.credentials.isAt(file, line);
    });
  }

  resolve(link: WrittenLink, from: string, hidePrivate: boolean): Place | null {
    return this.reader.resolve(link, from, hidePrivate);
  }

  neighbours(target: Target, limit: number, hidePrivate: boolean): Neighbours {
    return new Neighbourhood(this.library, this.finder, this.reader).of(target, limit, hidePrivate);
  }

  /** With `allOrNone`, a backlog of more than `most` passages gives no texts. */
  async backlog(path: string, most: number, allOrNone = false): Promise<EmbeddingBacklog> {
    const { count } = visibleIn(this.library.index, FLAG.archive | FLAG.private);
    // Cutting a large folder into passages would delay a search only to learn that none has a vector.
    const isFarBehind = (): boolean => !existsSync(path) || this.meaning.uncutEntries > MOST_CUT_FOR_A_QUERY;
    if (allOrNone && count > most * 4 && isFarBehind()) return { texts: [], missing: count, total: count };
    return this.meaning.backlog(await this.meaning.catchUp(path), most, allOrNone);
  }

  /** The files that no search can find anything in. */
  troubles(): FileProblem[] {
    return [...this.library.troubles.values()];
  }

  census(): { entries: number; problems: FileProblem[] } {
    const { index, folder, troubles } = this.library;
    const textless = [...index.files.values()].flatMap(({ file, count }) => {
      const info = count > 0 && isDocument(file) ? this.library.stat(file) : null;
      const text = info && knownText(folder.vault, info);
      const remark = text && remarkOn(file, text);
      return remark ? { file, reason: `${file} ${remark}.` } : [];
    });
    return { entries: visibleIn(index, 0).count, problems: [...troubles.values(), ...textless] };
  }

  /** Stores the caches if that is worth it, or with `always` if anything changed. */
  tidy(always: boolean): void {
    this.library.tidy(always);
    this.loaded?.save(always);
  }

  private get meaning(): SemanticIndex {
    return (this.loaded ??= new SemanticIndex(this.library));
  }

  private async rank(
    request: Request,
    probe: QueryVector | null,
  ): Promise<Ranking & { cosineOf: (passage: string) => number | null }> {
    if (!probe) return { ...this.finder.rank(request), cosineOf: () => null };
    const table = await this.meaning.catchUp(probe.path);
    const cosines = await table.cosines(probe.vector, probe.calibration);
    return {
      ...this.finder.rank(request, () => this.meaning.closeness(table, cosines)),
      cosineOf: (passage) => cosines[table.slotOf(vectorKey(passage))] ?? null,
    };
  }
}
