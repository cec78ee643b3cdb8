// The list items and paragraphs of an entry's version, and edits that prepare a version for the merge.
import { bodyLines } from "../org/body.ts";
import type { Span } from "../org/document.ts";
import { blocksIn, BULLET } from "../org/items.ts";
import { indentAt, splitLines } from "../org/lines.ts";
import { readReplaced } from "../org/replaced.ts";
import { sourceIds, withoutSourceLinks } from "../org/source-link.ts";
import { insertLines } from "../splices/insert.ts";
import type { Splice } from "../splices/splice.ts";
import type { Entry } from "./versions.ts";

/** An outermost item, with all that hangs under it, or a paragraph. */
export interface Block extends Span {
  readonly entry: Entry;
  /** Among its entry's blocks. */
  readonly index: number;
  readonly isItem: boolean;
  /** Less the block's own indentation. */
  readonly lines: readonly string[];
  /** Equal for blocks that differ only in bullet, indentation and wrapping. */
  readonly key: string;
  /** The ID of the capture that it was filed from. */
  readonly source: string | null;
  /** The keys of the facts that it replaced, each on its own. */
  readonly replaced: readonly string[];
}

/** A splice of the file, in the version that the entry belongs to. */
export interface VersionEdit extends Splice {
  readonly entry: Entry;
  /** It adds a conflict copy. */
  readonly isConflict?: boolean;
}

const read = new WeakMap<Entry, readonly Block[]>();

function keyOf(text: string): string {
  return text.replace(BULLET, "").replaceAll(/\s+/g, " ").trim();
}

function parseBlocks(entry: Entry): Block[] {
  const { doc, headline } = entry;
  // A PGP message has a blank line, but is no two paragraphs.
  if (entry.text.includes("-----BEGIN PGP ")) return [];
  const outermost = blocksIn(bodyLines(doc, headline)).filter(({ parent }) => parent === null);
  return outermost.map(({ start, end, kind }, index) => {
    const text = doc.text.slice(start, end);
    const indent = indentAt(text, 0);
    const [own = "", ...earlier] = text.split(/\n(?=[ \t]+- Replaced \[)/);
    return {
      entry,
      start,
      end,
      index,
      isItem: kind === "item",
      lines: splitLines(text).map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line)),
      key: keyOf(text),
      source: sourceIds(own)[0] ?? null,
      replaced: earlier.map((item) => readReplaced(keyOf(item)).words),
    };
  });
}

export function blocksOf(entry: Entry | null): readonly Block[] {
  if (!entry) return [];
  const blocks = read.get(entry) ?? parseBlocks(entry);
  read.set(entry, blocks);
  return blocks;
}

export function wordingOf({ key }: Block): string {
  return withoutSourceLinks(key);
}

function indented(lines: readonly string[], indent: string): string {
  return lines.map((line) => `${line && indent + line}\n`).join("");
}

export function removeBlock({ entry, start, end }: Block): VersionEdit {
  return { entry, start, end, text: "" };
}

export function rewriteBlock({ entry, start, end }: Block, lines: readonly string[]): VersionEdit {
  const { text, eol } = entry.doc;
  return { entry, start, end, text: indented(lines, indentAt(text, start)).replaceAll("\n", eol) };
}

export function appendBlock(entry: Entry, { isItem, lines }: Pick<Block, "isItem" | "lines">): VersionEdit {
  const { doc, headline } = entry;
  const last = blocksOf(entry).at(-1);
  const text = (isItem && last?.isItem ? "" : "\n") + indented(lines, last ? indentAt(doc.text, last.start) : "");
  return { entry, ...insertLines(doc, last?.end ?? headline?.end ?? doc.preambleEnd, text) };
}
