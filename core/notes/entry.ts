import { withoutVaultMarks } from "../formats/markdown/prose.ts";
import { unescapeOrg } from "../formats/org/defuse.ts";
import type { Span } from "../formats/org/document.ts";
import { withAttachmentNames, withoutLinks } from "../formats/org/links.ts";
import { withoutSourceLinks } from "../formats/org/source-link.ts";
import type { AddressedLink } from "./links/digest.ts";

/**
 * `note` is a whole file, or its text above the first heading. `section` and `fact` are the headlines and list items
 * of the knowledge document. `capture` is in the inbox or waiting for it. `page` is one of a PDF, or a picture.
 */
export type EntryKind = "note" | "entry" | "task" | "journal" | "section" | "fact" | "capture" | "page";

/** Neighbouring lines of an entry's body, as the file has them, less Markdown's comments and the names of its blocks. */
export interface Block {
  /** From 1. */
  readonly line: number;
  readonly text: string;
}

/** What search finds. The span is its own text in the file; `subtreeEnd` takes in all that is under it. */
export interface Entry extends Span {
  readonly kind: EntryKind;
  readonly line: number;
  readonly subtreeEnd: number;
  readonly id: string | null;
  /** As the file has it; empty for a fact, and for a file that has none. */
  readonly heading: string;
  /** The nearest titles above it, outermost first. */
  readonly path: readonly string[];
  readonly todo: string | null;
  readonly done: boolean;
  /** Inherited ones included. */
  readonly tags: readonly string[];
  /** When it was written, in milliseconds. */
  readonly time: number | null;
  /** `FolderPrivacy` says why. */
  readonly private: boolean;
  /** Those in its own text and properties, but not in code. */
  readonly links?: readonly AddressedLink[];
  /** For a fact: it stands under another. */
  readonly nested?: boolean;
  /** The day on which that other took its place. */
  readonly replaced?: string | null;
  /** When a task was finished, in milliseconds. */
  readonly closed?: number | null;
  /** Why a PDF or a picture has no text, or not all of it. */
  readonly remark?: string | null;
  readonly blocks: readonly Block[];
  /** Searchable but not shown: aliases, the values of properties, notes in drawers. */
  readonly asides: string;
  /** Those of a Markdown note, which are searchable and never in a snippet. */
  readonly comments?: string;
  /** On the entry that stands for a Markdown note: the file's name, and then its aliases. */
  readonly names?: readonly string[];
}

export const MAX_TAGS = 64;

/** Only this much of an outline path is kept, so that deep nesting stays linear. */
const PATH_DEPTH = 6;
const PATH_TITLE = 200;
/** It names other notes, which say nothing of this one and may have become private. */
export const RELATED_LINE = /^Related: *\[\[.*/gm;
const BLOCK_FENCE = /^[ \t]*#\+(?:begin|end)_.*\n?/gim;

/** Markup as it reads: no escapes, block fences, link targets, `source` links or `Related:` lines. Lines stay lines. */
export function readable(markup: string): string {
  const text = withoutVaultMarks(markup);
  const plain = text.includes("[[")
    ? withoutLinks(withAttachmentNames(withoutSourceLinks(text.replaceAll(RELATED_LINE, ""))))
    : text;
  const unlinked = plain.includes("](") ? plain.replaceAll(/!?\[([^[\]\n]{0,300})\]\([^()\s]{1,2000}\)/g, "$1") : plain;
  return unescapeOrg(unlinked.includes("#+") ? unlinked.replaceAll(BLOCK_FENCE, "") : unlinked);
}

export function oneLine(text: string): string {
  return text.replaceAll(/\s{2,}|[^\S ]/g, " ").trim();
}

export function bodyOf(entry: Entry): string {
  return entry.blocks.map((block) => readable(block.text)).join("\n");
}

/** At most `most` characters, cut at a space where there is one. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const space = text.lastIndexOf(" ", most - 1);
  return `${text.slice(0, space > most / 2 ? space : most - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

export function fileTitle(file: string): string {
  return file.slice(file.lastIndexOf("/") + 1).replace(/\.[^.]*$/, "");
}

/** What a row calls an entry. */
export function titleOf(file: string, entry: Entry): string {
  if (entry.kind === "fact") return shorten(oneLine(bodyOf(entry).slice(0, 2000)), 300);
  return shorten(oneLine(readable(entry.heading.slice(0, 2000))), 300) || fileTitle(file);
}

export function pathBelow(path: readonly string[], heading: string): readonly string[] {
  const title = shorten(oneLine(readable(heading.slice(0, 2000))), PATH_TITLE);
  return title ? [...path.slice(1 - PATH_DEPTH), title] : path;
}
