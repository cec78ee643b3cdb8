// What lies around a note: its links both ways, its unlinked mentions, and notes on the same things.
import { stopWordMask } from "../../formats/text/language.ts";
import { isUnspaced, tokenize } from "../../formats/text/tokenize.ts";
import { entryAtLine } from "../../notes/entries.ts";
import { bodyOf, type Entry, readable, titleOf } from "../../notes/entry.ts";
import { isSourceLink } from "../../notes/links/digest.ts";
import type { Finder } from "./finder.ts";
import type { Hit } from "./hit.ts";
import type { Found, Library } from "./library.ts";
import { marker } from "./markers.ts";
import { plainQuery } from "./query.ts";
import { PRIVATE_TITLE, type EntryReader, type Target } from "./reader.ts";
import { FLAG } from "./word-index.ts";

export interface Neighbours {
  /** The entry itself. */
  note: Hit;
  /** The notes that it links to, and those that link to it. */
  links: Hit[];
  backlinks: Hit[];
  /** Those that name it by its title, with no link. */
  mentions: Hit[];
  /** Those that share its rarest words. */
  related: Hit[];
  /** Which of all these link to each other, each as `FILE:LINE`. */
  edges: [from: string, to: string][];
}

const MAX_FOLLOWED = 30;
/** Of the entries that link to a file of this name, so many are checked. */
const MAX_LINKING = 500;

export class Neighbourhood {
  private readonly library: Library;
  private readonly finder: Finder;
  private readonly reader: EntryReader;

  constructor(library: Library, finder: Finder, reader: EntryReader) {
    this.library = library;
    this.finder = finder;
    this.reader = reader;
  }

  of(target: Target, limit: number, hidePrivate: boolean): Neighbours {
    const { file, entry, entries } = this.reader.locate(target, hidePrivate);
    const { links: resolver } = this.library.survey;
    // A Markdown note's title is its first heading.
    const isTop = entry === entries[0] || entry.kind === "note" || entry.line === 1 || entry.names !== undefined;
    const keys = [...resolver.keysOf(file), ...resolver.keysAt(file, entry.line)].map((key) => marker("link", key));
    const leadsHere = (other: Found): boolean =>
      (other.entry.links ?? []).some(({ address }) => {
        const [to] = address ? resolver.candidates(address, other.file) : [];
        if (to?.file !== file) return false;
        if (isTop && (to.line === 1 || to.line === entry.line)) return true;
        return entryAtLine(entries, resolver.anchorOf(to)?.line ?? to.line) === entry;
      });
    const linking = this.finder.marked(keys, hidePrivate ? FLAG.private : 0, MAX_LINKING);
    const isSame = (a: Found, b: Found): boolean => a.file === b.file && a.entry.line === b.entry.line;
    const isWithin = (other: Found): boolean =>
      other.file === file && other.entry.start >= entry.start && other.entry.start < entry.subtreeEnd;
    // The links in a Markdown note's properties stand above its title.
    const parts = entries.filter((part) => isWithin({ file, entry: part }) || (entry.names && part === entries[0]));
    const own = parts.filter((part) => !(hidePrivate && part.private));
    const listed: Found[] = [];
    const list = (all: readonly Found[], apart = true): Found[] => {
      const fresh = all.filter((one, at) => !isWithin(one) && all.findIndex((other) => isSame(one, other)) === at);
      const kept = fresh.filter((one) => !apart || !listed.some((other) => isSame(one, other))).slice(0, limit);
      listed.push(...kept);
      return kept;
    };
    const links = list(
      own
        .filter((part) => part.links?.some(({ address }) => address))
        .slice(0, MAX_FOLLOWED)
        .flatMap((part) => this.linkedFrom({ file, entry: part }, hidePrivate))
        .slice(0, MAX_FOLLOWED),
    );
    const backlinks = list(
      linking.filter((other) => !isWithin(other) && leadsHere(other)),
      false,
    );
    const mentions = list(
      this.mentioning(file, entry, limit + MAX_FOLLOWED, hidePrivate).filter((other) => !leadsHere(other)),
    );
    const related = list(this.finder.near({ file, entry }, limit + listed.length, hidePrivate));
    const placeOf = (found: Found): string => `${found.file}:${found.entry.line}`;
    const files = new Set(listed.map((found) => found.file));
    const among = listed.flatMap((from) =>
      this.linkedFrom(from, hidePrivate, files)
        .filter((to) => listed.some((other) => isSame(to, other)))
        .map((to): [Found, Found] => [from, to]),
    );
    const self = { file, entry };
    const pairs = [...links.map((to) => [self, to]), ...backlinks.map((from) => [from, self]), ...among];
    // Nobody searched for these, so beside a public note a private one shows no words until it is opened.
    const shown = (found: Found): Hit => {
      const hit = this.finder.hit(found);
      return hit.private && !entry.private ? { ...hit, title: PRIVATE_TITLE, snippet: "", path: [] } : hit;
    };
    return {
      note: this.finder.hit(self),
      links: links.map(shown),
      backlinks: backlinks.map(shown),
      mentions: mentions.map(shown),
      related: related.map(shown),
      edges: [
        ...new Map(
          pairs.map((pair) => pair.map(placeOf) as [string, string]).map((edge) => [edge.join(), edge]),
        ).values(),
      ],
    };
  }

  /** With `among`, only the links into those files are followed, so that no other is read. */
  private linkedFrom({ file, entry }: Found, hidePrivate: boolean, among?: ReadonlySet<string>): Found[] {
    const links = (entry.links ?? []).filter((link) => link.address && !isSourceLink(link));
    return links.slice(0, MAX_FOLLOWED).flatMap((link) => {
      if (among && !this.library.survey.links.candidates(link.address!, file).some((to) => among.has(to.file)))
        return [];
      const place = this.reader.resolve(link, file, hidePrivate);
      const record = place && this.library.index.files.get(place.file);
      const to = record && entryAtLine(this.library.entriesOf(record.file, record.stamp) ?? [], place.line);
      return to && !(hidePrivate && to.private) ? [{ file: record.file, entry: to }] : [];
    });
  }

  private mentioning(file: string, entry: Entry, limit: number, hidePrivate: boolean): Found[] {
    const title = entry.kind === "fact" || entry.kind === "page" ? "" : titleOf(file, entry);
    const words = tokenize(title);
    // A title such as "To do" or a log's date is said everywhere, and means this note nowhere.
    if (!words.some((word) => /\p{L}/u.test(word) && (word.length > 2 || isUnspaced(word)) && stopWordMask(word) === 0))
      return [];
    return this.finder
      .rank({ query: { ...plainQuery(title), phrases: [words] }, limit, hidePrivate })
      .ranked.filter((other) =>
        ` ${tokenize(`${readable(other.entry.heading)}\n${bodyOf(other.entry)}`).join(" ")} `.includes(
          ` ${words.join(" ")} `,
        ),
      );
  }
}
