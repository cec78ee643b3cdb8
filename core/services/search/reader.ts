import { Problem } from "../../base/problem.ts";
import { frontMatter } from "../../formats/markdown/lines.ts";
import { findLinks, formatLink } from "../../formats/org/links.ts";
import { applySplices, splicesFrom } from "../../formats/splices/splice.ts";
import { entryAtLine } from "../../notes/entries.ts";
import { type Entry, RELATED_LINE } from "../../notes/entry.ts";
import { addressOf, type Link } from "../../notes/links/address.ts";
import { isDocument, isListed, isPicture } from "../../vault/listing.ts";
import { isSafePath } from "../../vault/paths.ts";
import type { Finder } from "./finder.ts";
import type { Hit } from "./hit.ts";
import type { Found, Library } from "./library.ts";
import { marker } from "./markers.ts";
import { type NoteSource, noteSource, type OpenedEntry } from "./note-source.ts";
import { WAITING } from "./places.ts";
import { FLAG } from "./word-index.ts";

/** An entry by its ID, the entry that holds a line, or a whole file. */
export type Target = { readonly id: string } | { readonly file: string; readonly line?: number | undefined };

export interface Place {
  file: string;
  line: number;
  /** The line that the link names, if that is further into the entry. */
  anchorLine?: number;
}

export interface Reading extends Omit<Hit, "snippet" | "matchLine" | "highlights" | "score"> {
  format: "org" | "markdown" | "text";
  /** The entry and all under it, or the whole file, as the file has it. */
  text: string;
  /** The same without its own headline, drawers or file keywords. */
  body: string;
  /** The text was too long, and this is only its start. */
  truncated: boolean;
}

export const PRIVATE_TITLE = "Private note";
const MAX_READING_LENGTH = 200_000;

function notFound(target: Target): Problem {
  const what =
    "id" in target
      ? `No note has the ID ${target.id.slice(0, 100)}.`
      : `There is no note at ${target.file.slice(0, 300)}${target.line ? `:${target.line}` : ""}.`;
  return new Problem("not-found", what, "It may have been moved or removed. Search for it again.");
}

/** A subtree's headlines and prose, without what Org keeps for itself. */
function previewOf(text: string, parts: readonly Entry[], isOrg: boolean): string {
  const pieces = parts.flatMap((part, at) => {
    const own = text.slice(part.start, part.end);
    if (part.kind === "fact")
      return [{ line: part.line, text: at === 0 ? (part.blocks[0]?.text ?? "") : own.trimEnd() }];
    const hasHeadline = isOrg ? /^\*+ /.test(own) : /^#+[ \t]/.test(own);
    const headline = at > 0 && hasHeadline ? [{ line: part.line, text: own.split("\n", 1)[0]!.trimEnd() }] : [];
    if (isOrg) return [...headline, ...part.blocks];
    const prose = hasHeadline ? own.replace(/^.*\r?\n?/, "") : own.slice(frontMatter(own).length);
    return [...headline, { line: part.line + 1, text: prose.replace(/^(?:\r?\n)+/, "").trimEnd() }].filter(
      (piece) => piece.text,
    );
  });
  let next = 0;
  const joined = pieces
    .sort((a, b) => a.line - b.line)
    .map((piece, at) => {
      const gap = at === 0 ? "" : piece.line === next ? "\n" : "\n\n";
      next = piece.line + piece.text.split("\n").length;
      return gap + piece.text;
    });
  return joined.join("").replaceAll("\r\n", "\n");
}

/** Reads entries and follows links. With `hidePrivate`, what is private is treated as if it did not exist. */
export class EntryReader {
  private readonly library: Library;
  private readonly finder: Finder;

  constructor(library: Library, finder: Finder) {
    this.library = library;
    this.finder = finder;
  }

  read(target: Target, hidePrivate: boolean): Reading {
    return this.readingOf(this.open(target, hidePrivate), target, hidePrivate);
  }

  /** For the owner's window only. */
  readSource(target: Target): Reading & NoteSource {
    const isWhole = "file" in target && target.line === undefined && this.exists(target.file);
    const long = isWhole ? this.library.readOpening(target.file) : null;
    const opened = isWhole && long ? { ...long, file: target.file, entry: long.entries[0]! } : this.open(target, false);
    const reading = this.readingOf(opened, target, false);
    const masked = (lines: string): string => (opened.entry.private ? lines : this.masked(lines, opened.file, false));
    return { ...reading, ...noteSource(this.library.folder.vault, opened, reading, masked) };
  }

  private readingOf({ file, entry, text, entries }: OpenedEntry, target: Target, hidePrivate: boolean): Reading {
    const {
      snippet: _snippet,
      matchLine: _line,
      highlights: _marks,
      score: _score,
      ...facts
    } = this.finder.hit({ file, entry });
    if (file === WAITING) {
      const body = entry.blocks[0]?.text.slice(0, MAX_READING_LENGTH) ?? "";
      return {
        ...facts,
        format: "text",
        text: `${entry.heading}\n${body}`.trim(),
        body,
        truncated: (entry.blocks[0]?.text.length ?? 0) > body.length,
      };
    }
    // Asked for with no line, a PDF is all its pages.
    const reach = entry.kind === "page" && !("line" in target && target.line) ? text.length : entry.subtreeEnd;
    const under = entries.slice(entries.indexOf(entry)).filter((part) => part === entry || part.start < reach);
    const parts = under.filter(
      (part) => !(hidePrivate && part.private) && part.start < entry.start + MAX_READING_LENGTH,
    );
    const own = entry.kind === "fact" ? parts : parts.filter(({ kind }) => kind !== "fact");
    // A fact lies within its section's span, so one that is hidden has to be cut out.
    const cuts = hidePrivate ? under.filter((part) => part.private && part.kind === "fact") : [];
    const textOf = ({ start, end }: Entry): string => {
      const inside = cuts
        .filter((cut) => cut.start >= start && cut.end <= end)
        .map((cut) => ({ start: cut.start, end: cut.end, text: "" }));
      return applySplices(text.slice(start, end), splicesFrom(start, inside));
    };
    const masked = (lines: string): string => (entry.private ? lines : this.masked(lines, file, hidePrivate));
    const whole = own.map(textOf).join("");
    const format = /\.org(?:_archive)?$/i.test(file)
      ? "org"
      : /\.txt$/i.test(file) || isDocument(file)
        ? "text"
        : "markdown";
    return {
      ...facts,
      format,
      text: (hidePrivate ? masked(whole) : whole).slice(0, MAX_READING_LENGTH),
      body: (format === "text" ? whole : masked(previewOf(text, parts, format === "org"))).slice(0, MAX_READING_LENGTH),
      truncated: reach - entry.start > MAX_READING_LENGTH,
    };
  }

  /** Where a link leads from a file; null unless that is a note in the folder. */
  resolve(link: Link, from: string, hidePrivate: boolean): Place | null {
    const { links } = this.library.survey;
    const { vault } = this.library.folder;
    const address = addressOf(vault, link, from);
    for (const to of address ? links.candidates(address, from) : []) {
      if (!this.exists(to.file) || isPicture(to.file)) continue;
      const anchor = links.anchorOf(to);
      // A renamed headline still leads to its file, unless that is the link's own.
      if (!anchor && to.file === from) return null;
      const line = anchor?.line ?? to.line;
      const entry = entryAtLine(this.indexedEntries(to.file), line);
      if (!entry || (hidePrivate && entry.private)) continue;
      const isOwnLine = line === entry.line || /^\d+$/.test(to.search);
      return isOwnLine ? { file: to.file, line } : { file: to.file, line: entry.line, anchorLine: line };
    }
    return null;
  }

  /** A `Related:` line quotes the titles of other notes, which may have become private since, and then been deleted. */
  private masked(text: string, from: string, hidePrivate: boolean): string {
    return text.replaceAll(RELATED_LINE, (line) => {
      const hidden = findLinks(line).filter(
        ({ target }) => !this.resolve({ target }, from, true) && (hidePrivate || this.resolve({ target }, from, false)),
      );
      const mask = (target: string): string =>
        target.startsWith("id:") ? formatLink(target, PRIVATE_TITLE) : PRIVATE_TITLE;
      return applySplices(
        line,
        hidden.map(({ start, end, target }) => ({ start, end, text: mask(target) })),
      );
    });
  }

  private exists(file: string): boolean {
    return isSafePath(file) && isListed(file) && this.library.stat(file) !== null;
  }

  private byId(id: string, hidePrivate: boolean): Found | undefined {
    return this.finder.marked([marker("id", id)], hidePrivate ? FLAG.private : 0, 1)[0];
  }

  private indexedEntries(file: string): readonly Entry[] {
    const record = this.library.index.files.get(file);
    return (record && this.library.entriesOf(file, record.stamp)) ?? this.library.readFile(file).entries;
  }

  /** With no text, which spares parsing a long file again. */
  locate(target: Target, hidePrivate: boolean): Found & { entries: readonly Entry[] } {
    return this.open(target, hidePrivate, (file) => {
      this.library.refresh(new Set([file]));
      return { text: "", entries: this.indexedEntries(file) };
    });
  }

  open(target: Target, hidePrivate: boolean, read = (file: string) => this.library.readFile(file)): OpenedEntry {
    const known = "id" in target ? this.byId(target.id, hidePrivate) : undefined;
    if (known?.file === WAITING) return { ...known, text: "", entries: [] };
    const { file = "", line } = "id" in target ? { file: known?.file, line: known?.entry.line } : target;
    if (!this.exists(file)) throw notFound(target);
    const { text, entries } = read(file);
    const entry = entryAtLine(entries, line);
    if (!entry || (hidePrivate && entry.private)) throw notFound(target);
    return { file, entry, text, entries };
  }
}
