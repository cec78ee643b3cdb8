import type { Headline, OrgDocument } from "../org/document.ts";
import { lineFrom, toLf } from "../org/lines.ts";
import { scanOrg } from "../org/scan.ts";
import { applySplices, type Splice } from "./splice.ts";

/**
 * Inserts whole lines (each ending in LF) at the start of a line, with the file's own line ending. At the end of a
 * file with no final newline, the break goes before them instead of after.
 */
export function insertLines(doc: OrgDocument, at: number, lines: string): Splice {
  const unfinished = at === doc.text.length && at > doc.start && !doc.text.endsWith("\n");
  const text = unfinished ? `\n${lines.replace(/\n$/, "")}` : lines;
  return { start: at, end: at, text: text.replaceAll("\n", doc.eol) };
}

/** Inserts entries where a headline starts or at the end, after a blank line unless a bare headline is above. */
export function insertEntries(doc: OrgDocument, at: number, entries: string): Splice {
  const aboveStart = Math.max(doc.start, at < 2 ? 0 : doc.text.lastIndexOf("\n", at - 2) + 1);
  const above = at > doc.start ? lineFrom(doc.text, aboveStart).text : "";
  const gap = above.trim() === "" || /^\*+ /.test(above) ? "" : "\n";
  return insertLines(doc, at, gap + entries);
}

/** Adds entries at the end of a file. A file that is empty or new first gets `header`. */
export function appendEntries(doc: OrgDocument, entries: string, header = ""): Splice {
  return insertEntries(doc, doc.text.length, (doc.text.length === doc.start ? header : "") + entries);
}

/** A subtree's exact text for a move: at a new level, with LF endings and a final newline. */
export function subtreeText(doc: OrgDocument, headline: Headline, level = headline.level): string {
  const text = toLf(doc.text.slice(headline.start, headline.subtreeEnd));
  const stars = scanOrg(text).headlines.map((entry) => ({
    start: entry.start,
    end: entry.start + entry.level,
    text: "*".repeat(entry.level - headline.level + level),
  }));
  return applySplices(text, stars) + (text.endsWith("\n") ? "" : "\n");
}

export function removeSubtree(headline: Headline): Splice {
  return { start: headline.start, end: headline.subtreeEnd, text: "" };
}
