// Brings typed text into a file that others may have changed. Their changes are merged or shown, never overwritten.
import { lineSplices } from "../../formats/merge/difference.ts";
import { mergeFile } from "../../formats/merge/file.ts";
import { mergeLines } from "../../formats/merge/lines.ts";
import { applySplices, type Splice } from "../../formats/splices/splice.ts";
import type { Memex } from "../../notes/memex.ts";
import { type DraftBase, noteOf, slice } from "./drafts.ts";

/** Whose lines stay where both sides changed the same ones. */
export type ClashChoice = "mine" | "theirs" | "both";

function eolOf(text: string): string {
  return /^[^\n]*\r\n/.test(text) ? "\r\n" : "\n";
}

/** The splices that put typed text in the place of some lines. It never runs into the line after them. */
export function replacing({ text, start, end }: DraftBase, typed: string): Splice[] {
  const old = text.slice(start, end);
  const ended = typed === "" || typed.endsWith("\n") || (old !== "" && !old.endsWith("\n")) ? typed : `${typed}\n`;
  return lineSplices(old, ended, eolOf(text)).map((splice) => ({
    ...splice,
    start: start + splice.start,
    end: start + splice.end,
  }));
}

function countEntries(memex: Memex, file: string, text: string): number {
  return noteOf(memex, { file, text }).doc.headlines.length;
}

/** Null if the same lines were changed on both sides. `current` is the part as it is now. */
export function merging(memex: Memex, base: DraftBase, current: DraftBase, typed: string): Splice[] | null {
  if (slice(current) === slice(base)) return replacing(current, typed);
  // Lines that have gone may have been moved to another file, and the user should know before they come back here.
  if (current.start === current.end) return null;
  const ours = applySplices(base.text, replacing(base, typed));
  const merged = mergeFile(base.file, base.text, current.text, ours, memex.vault.keywords, memex.privacy);
  if (merged === null) return null;
  // The merger keeps both sides of a clash, and lets an edit beat a delete. Either shows as one entry too many.
  const count = (text: string): number => countEntries(memex, base.file, text);
  if (count(merged) > count(current.text) + count(ours) - count(base.text)) return null;
  return lineSplices(current.text, merged, eolOf(current.text));
}

/** The part after each choice, and `lines`, their side of the clash. Changes that do not clash stay, whatever is chosen. */
export function clashVersions(
  memex: Memex,
  base: DraftBase,
  current: DraftBase,
  typed: string,
): Record<ClashChoice | "lines", string> {
  const [old, now] = [slice(base), slice(current)];
  const merged = (first: string, second: string): { text: string; clashing: string[] } => {
    const { lines, clashing } = mergeLines(old.split("\n"), first.split("\n"), second.split("\n"));
    return { text: lines.join("\n"), clashing };
  };
  const mine = merged(typed, now);
  // A line merge would leave the lines of an entry that they removed under the entry above it.
  const losesEntries = now === "" || countEntries(memex, base.file, now) < countEntries(memex, base.file, old);
  const byLine = mine.clashing.length > 0 && !losesEntries;
  const [ours, theirs] = byLine ? [mine.text, merged(now, typed).text] : [typed, now];
  const differences = lineSplices(ours, theirs, "\n");
  const both = differences.map(({ start, end, text }) => ({
    start,
    end: start,
    text: text === "" || text.endsWith("\n") || start === end ? text : `${text}\n`,
  }));
  return { mine: ours, theirs, both: applySplices(ours, both), lines: differences.map(({ text }) => text).join("") };
}
