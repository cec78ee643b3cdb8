// The files as an operation leaves them. What follows from the operation is added to them, one step after another.
import { type Headline, headlineAt, type OrgDocument, type Span } from "../../formats/org/document.ts";
import { matchHeadlines, survivingHeadlines } from "../../formats/splices/match-headlines.ts";
import { changeOf, combineChanges, type FileChange } from "../../formats/splices/plan.ts";
import { applySplices, composeSplices, invertSplices, sortSplices, type Splice } from "../../formats/splices/splice.ts";
import type { OrgSource } from "../../vault/source.ts";
import type { Memex } from "../memex.ts";
import { parseNote } from "../targets/target.ts";

/** Says where an entry goes on, when a splice takes its headline away. */
export interface Forward {
  readonly from: { readonly file: string; readonly start: number };
  /** An offset in the text of one of the file's splices or, with none, the start of a headline that stays. */
  readonly to: {
    readonly file: string;
    readonly splice: Splice | null;
    readonly offset: number;
    readonly dissolved?: boolean;
  };
}

/** What an operation does directly. `complete` adds what follows from it. */
export interface Edit {
  /** Additions come before removals. Several may be for one file. */
  readonly changes: readonly FileChange[];
  readonly forwards?: readonly Forward[];
  /** What goes for good, as opposed to moving. */
  readonly removed?: readonly (Span & { readonly file: string })[];
  /** Sentences on what else it does. */
  readonly remarks?: readonly string[];
  /** The user typed the result, so a tag that is missing from it was taken off on purpose. */
  readonly byHand?: boolean;
}

/** An entry of the draft, by its place among the file's headlines, which later steps leave alone. -1 is the file itself. */
export interface Successor {
  readonly file: string;
  readonly index: number;
  /** It has no headline of its own any more, and this is the entry that holds its words. */
  readonly dissolved?: boolean;
}

export class Draft {
  /** A file as it is on disk. */
  readonly before: (file: string) => OrgSource;
  /** The operation's own changes, one a file. */
  readonly direct: readonly FileChange[];
  private readonly memex: Memex;
  private all = new Map<string, FileChange>();
  private readonly docs = new Map<string, OrgDocument>();
  private readonly successors = new Map<string, Map<number, Successor>>();

  constructor(memex: Memex, read: (file: string) => OrgSource, { changes, forwards = [], byHand }: Edit) {
    this.memex = memex;
    this.before = read;
    this.direct = combineChanges(changes);
    for (const change of this.direct) this.all.set(change.file, change);
    const indexes = new Map(this.direct.flatMap(({ file }) => this.after(file).headlines.map((one, at) => [one, at])));
    const successorAt = (file: string, headline: Headline | null): Successor => ({
      file,
      index: (headline && indexes.get(headline)) ?? -1,
    });
    const written = new Map<Splice, number>();
    for (const { file, splices } of this.direct) {
      const { text, doc } = read(file);
      const pairs = (byHand ? matchHeadlines : survivingHeadlines)(doc, this.after(file), splices);
      this.successors.set(file, new Map(Array.from(pairs, ([old, now]) => [old.start, successorAt(file, now)])));
      const inverse = invertSplices(text, splices);
      sortSplices(splices).forEach((splice, at) => written.set(splice, inverse[at]!.start));
    }
    for (const { from, to } of forwards) {
      const successor = to.splice
        ? successorAt(to.file, headlineAt(this.after(to.file), written.get(to.splice)! + to.offset))
        : this.successor(to.file, to.offset);
      if (successor)
        this.successors.get(from.file)?.set(from.start, { ...successor, dissolved: to.dissolved ?? false });
    }
  }

  get changes(): FileChange[] {
    return [...this.all.values()];
  }

  isRemoved(file: string): boolean {
    return this.all.get(file)?.remove ?? false;
  }

  /** A file as it will be. */
  after(file: string): OrgDocument {
    const [source, change] = [this.before(file), this.all.get(file)];
    if (!change) return source.doc;
    let doc = this.docs.get(file);
    doc ??= parseNote(this.memex, {
      ...source,
      text: change.remove ? "" : applySplices(source.text, change.splices),
    }).doc;
    this.docs.set(file, doc);
    return doc;
  }

  /** What becomes of the entry that starts at an offset of a file that the operation changes; null if it goes. */
  successor(file: string, start: number): Successor | null {
    return this.successors.get(file)?.get(start) ?? null;
  }

  headlineOf({ file, index }: Successor): Headline | null {
    return this.after(file).headlines[index] ?? null;
  }

  /** The entries, and with a null headline the files, that go and do not go on anywhere. */
  lost(): { file: string; doc: OrgDocument; headline: Headline | null }[] {
    return this.direct.flatMap(({ file, remove }) => {
      const { doc } = this.before(file);
      const gone = doc.headlines.filter(({ start }) => !this.successor(file, start));
      return [...(remove ? [null] : []), ...gone].map((headline) => ({ file, doc, headline }));
    });
  }

  /** Adds the change to a file that has none yet. One that must outlast a crash half way goes `first`. */
  add(change: FileChange, first = false): void {
    if (this.all.has(change.file)) return;
    if (first) this.all = new Map([[change.file, change], ...this.all]);
    else this.all.set(change.file, change);
  }

  flagPrivateRemoval(file: string): void {
    const change = this.all.get(file);
    if (change) this.all.set(file, { ...change, removesPrivate: true });
  }

  /** Adds splices that were made for `after(file)`. They must not add or remove a headline. */
  amend(file: string, splices: readonly Splice[], altersSettings = false): void {
    if (splices.length === 0) return;
    const source = this.before(file);
    const change = this.all.get(file) ?? changeOf(source, []);
    this.all.set(file, {
      ...change,
      splices: composeSplices(source.text, change.splices, splices),
      altersSettings: altersSettings || (change.altersSettings ?? false),
    });
    this.docs.delete(file);
  }
}
