// Entries as they stand in one version of some files, and the matches that join an entry's three versions.
import { type Headline, type OrgDocument, property } from "../org/document.ts";
import type { Keywords } from "../org/keywords.ts";
import { scanOrg } from "../org/scan.ts";
import { heldFor } from "../org/standing.ts";
import { COOKIE } from "../org/titles.ts";
import { canonicalForm, normaliseLine, type Parts, partsOf } from "./parts.ts";

/** Texts by file name. */
export type Files = ReadonlyMap<string, string>;

export type Side = 0 | 1;
export const SIDES = [0, 1] as const;

export function otherSide(side: Side): Side {
  return side === 0 ? 1 : 0;
}

/** Without progress cookies. */
export function titleOf(headline: Headline | null): string {
  return normaliseLine(headline?.title.replaceAll(COOKIE, "") ?? "");
}

/** One entry through the merge. Null where a version lacks it. */
export interface MatchedEntry {
  readonly serial: number;
  readonly base: Entry | null;
  readonly sides: [Entry | null, Entry | null];
}

/** A headline's own text, or with no headline the text above a file's first. That is the parent of the top level. */
export class Entry {
  readonly file: string;
  readonly doc: OrgDocument;
  readonly headline: Headline | null;
  readonly parent: Entry | null;
  readonly children: Entry[] = [];
  /** Its file's. */
  readonly keywords: ReadonlySet<string>;
  /** Exactly as written, less the stars, so that a change of level is no change of text. */
  readonly text: string;
  readonly title: string;
  /** Equal for entries with the same file and outline path. */
  readonly path: number;
  matched: MatchedEntry | null = null;
  private ownParts: Parts | undefined;
  private ownEssence: string | undefined;

  constructor(
    file: string,
    doc: OrgDocument,
    headline: Headline | null,
    parent: Entry | null,
    paths: Map<string, number>,
  ) {
    this.file = file;
    this.doc = doc;
    this.headline = headline;
    this.parent = parent;
    this.keywords = parent?.keywords ?? new Set(doc.keywords.all);
    this.text = headline
      ? doc.text.slice(headline.start + headline.level, headline.end)
      : doc.text.slice(doc.start, doc.preambleEnd);
    this.title = titleOf(headline);
    const path = parent ? `${parent.path} ${this.title}` : `/${file}`;
    this.path = paths.get(path) ?? paths.size;
    paths.set(path, this.path);
    parent?.children.push(this);
  }

  get level(): number {
    return this.headline?.level ?? 0;
  }

  /** Where `text` starts in the file. */
  get textStart(): number {
    return this.headline ? this.headline.start + this.headline.level : this.doc.start;
  }

  get id(): string | null {
    return (this.headline && property(this.headline, "ID")) || null;
  }

  get created(): string | null {
    return (this.headline && normaliseLine(property(this.headline, "CREATED") ?? "")) || null;
  }

  get parts(): Parts {
    return (this.ownParts ??= partsOf(this.doc, this.headline, this.keywords));
  }

  get essence(): string {
    return (this.ownEssence ??= canonicalForm(this.parts));
  }

  /** Why it waits for the user, if it does. */
  get held(): ReturnType<typeof heldFor> {
    return this.headline && heldFor(this.headline);
  }

  /** Whether it says anything else than another version, layout aside. */
  differsFrom(other: Entry | null): boolean {
    return !other || (this.text !== other.text && this.essence !== other.essence);
  }

  /** Itself and all under it, parents first. */
  subtree(): Entry[] {
    const found: Entry[] = [this];
    for (const entry of found) for (const child of entry.children) found.push(child);
    return found;
  }
}

/** Every entry of the named files, in order. `paths` is shared by the versions that are to be compared. */
export function entriesOf(
  files: Files,
  names: readonly string[],
  keywords: Keywords,
  paths: Map<string, number>,
): Entry[] {
  const entries: Entry[] = [];
  for (const file of names) {
    const text = files.get(file);
    if (text === undefined) continue;
    const doc = scanOrg(text, keywords);
    let last = new Entry(file, doc, null, null, paths);
    entries.push(last);
    for (const headline of doc.headlines) {
      let parent = last;
      while (parent.parent && parent.headline !== headline.parent) parent = parent.parent;
      entries.push((last = new Entry(file, doc, headline, parent, paths)));
    }
  }
  return entries;
}
