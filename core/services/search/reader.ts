import { homedir } from "node:os";
import { isAbsolute, join, relative, sep } from "node:path";
import { Problem } from "../../base/problem.ts";
import { frontMatter } from "../../formats/markdown/lines.ts";
import { undefuse } from "../../formats/org/defuse.ts";
import { linkTarget } from "../../formats/org/link-target.ts";
import { findLinks, formatLink } from "../../formats/org/links.ts";
import { applySplices, splicesFrom } from "../../formats/splices/splice.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { entryAtLine } from "../../notes/entries.ts";
import { type Entry, oneLine, readable, RELATED_LINE } from "../../notes/entry.ts";
import { linkedFile } from "../../notes/linked-files.ts";
import { isPdf } from "../../vault/listing.ts";
import { isSafePath } from "../../vault/paths.ts";
import type { Finder } from "./finder.ts";
import type { Hit } from "./hit.ts";
import { type Found, isListed, type Library } from "./library.ts";
import { marker } from "./markers.ts";
import { WAITING } from "./places.ts";
import { FLAG } from "./word-index.ts";

/** An entry by its ID, the entry that holds a line, or a whole file. */
export type Target = { readonly id: string } | { readonly file: string; readonly line?: number | undefined };

export interface Place {
  file: string;
  line: number;
}

export interface Reading extends Omit<Hit, "snippet" | "matchLine" | "highlights" | "score"> {
  format: "org" | "markdown" | "text";
  /** The entry and all under it, or the whole file, as the file has it. */
  text: string;
  /** The same without its own headline, drawers or file keywords: what a preview renders. */
  body: string;
  /** The text was too long, and this is only its start. */
  truncated: boolean;
}

export const PRIVATE_TITLE = "Private note";
const LONGEST_READING = 200_000;

function notFound(target: Target): Problem {
  const what =
    "id" in target
      ? `No note has the ID ${target.id.slice(0, 100)}.`
      : `There is no note at ${target.file.slice(0, 300)}${target.line ? `:${target.line}` : ""}.`;
  return new Problem("not-found", what, "It may have been moved or removed. Search for it again.");
}

export function sameWords(a: string, b: string): boolean {
  const key = (text: string): string => tokenize(readable(text).replaceAll(/\[\d*[/%]\d*\]/g, "")).join(" ");
  return key(a) === key(b) && (key(a) !== "" || oneLine(a) === oneLine(b));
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
    const { file, entry, text, entries } = this.open(target, hidePrivate);
    const {
      snippet: _snippet,
      matchLine: _line,
      highlights: _marks,
      score: _score,
      ...facts
    } = this.finder.hit({ file, entry });
    if (file === WAITING) {
      const body = entry.blocks[0]?.text.slice(0, LONGEST_READING) ?? "";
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
    const parts = under.filter((part) => !(hidePrivate && part.private) && part.start < entry.start + LONGEST_READING);
    const own = entry.kind === "fact" ? parts : parts.filter(({ kind }) => kind !== "fact");
    // A fact lies within its section's span, so one that is hidden has to be cut out.
    const cuts = hidePrivate ? under.filter((part) => part.private && part.kind === "fact") : [];
    const textOf = ({ start, end }: Entry): string => {
      const inside = cuts
        .filter((cut) => cut.start >= start && cut.end <= end)
        .map((cut) => ({ start: cut.start, end: cut.end, text: "" }));
      return applySplices(text.slice(start, end), splicesFrom(start, inside));
    };
    const masked = (lines: string): string => (entry.private ? lines : this.masked(lines, file));
    const whole = own.map(textOf).join("");
    const format = /\.org(?:_archive)?$/i.test(file) ? "org" : /\.(?:txt|pdf)$/i.test(file) ? "text" : "markdown";
    return {
      ...facts,
      format,
      text: (hidePrivate ? masked(whole) : whole).slice(0, LONGEST_READING),
      body: (format === "text" ? whole : masked(previewOf(text, parts, format === "org"))).slice(0, LONGEST_READING),
      truncated: reach - entry.start > LONGEST_READING,
    };
  }

  /** Where a link leads from a file; null unless that is a note in the folder. */
  resolve(link: string, from: string, hidePrivate: boolean): Place | null {
    const target = undefuse(link).trim();
    const { dir } = this.library.folder.vault;
    const to = linkTarget(target, from);
    if (to?.id !== undefined) {
      const found = this.byId(to.id, hidePrivate);
      return found && found.file !== WAITING ? { file: found.file, line: found.entry.line } : null;
    }
    const attached = target.startsWith("attachment:") ? linkedFile(this.library.folder.vault, target, from) : null;
    const { path, search } =
      to ?? (attached ? { path: attached, search: target.split("::")[1] ?? "" } : { path: from, search: target });
    const absolute = path.startsWith("~/") ? join(homedir(), path.slice(2)) : path;
    const file = isAbsolute(absolute) ? relative(dir, absolute).replaceAll(sep, "/") : path;
    if (!this.exists(file)) return null;
    const { text, entries: all } = this.library.readFile(file);
    const entries = all.filter((entry) => !(hidePrivate && entry.private));
    if (entries.length === 0) return null;
    if (isPdf(file)) return { file, line: Number(/\d+/.exec(search)?.[0] ?? 1) };
    if (/^\d*$/.test(search)) return { file, line: Math.max(1, Number(search)) };
    const name = search.replace(/^[*#]/, "");
    const has = (entry: Entry, pattern: string): boolean => text.slice(entry.start, entry.end).includes(pattern);
    const customId = (entry: Entry): boolean =>
      /:CUSTOM_ID:[ \t]+(\S+)/i.exec(text.slice(entry.start, entry.end))?.[1] === name;
    const found =
      entries.find((entry) =>
        search.startsWith("#") ? customId(entry) : !search.startsWith("*") && has(entry, `<<${name}>>`),
      ) ??
      entries.findLast((entry) => entry.heading === name && entry.line > 1) ??
      entries.find((entry) => entry.heading !== "" && sameWords(entry.heading, name));
    if (found) return { file, line: found.line };
    // A renamed headline still leads to its file. A wiki link names a file.
    if (search !== target) return { file, line: 1 };
    const named = [...this.library.index.files.keys()].find((other) =>
      `/${other}`.toLowerCase().endsWith(`/${name.toLowerCase()}.md`),
    );
    return named && /\.md$/i.test(from) ? this.resolve(`file:${named}`, "", hidePrivate) : null;
  }

  /** A `Related:` line quotes the titles of other notes, which may have become private since. */
  private masked(text: string, from: string): string {
    return text.replaceAll(RELATED_LINE, (line) => {
      const hidden = findLinks(line).filter(
        ({ target }) => this.resolve(target, from, false) && !this.resolve(target, from, true),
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

  open(target: Target, hidePrivate: boolean): Found & { text: string; entries: readonly Entry[] } {
    const known = "id" in target ? this.byId(target.id, hidePrivate) : undefined;
    if (known?.file === WAITING) return { ...known, text: "", entries: [] };
    const { file = "", line } = "id" in target ? { file: known?.file, line: known?.entry.line } : target;
    if (!this.exists(file)) throw notFound(target);
    const { text, entries } = this.library.readFile(file);
    const entry = entryAtLine(entries, line);
    if (!entry || (hidePrivate && entry.private)) throw notFound(target);
    return { file, entry, text, entries };
  }
}
