// Turns the action log's hunks, which may cut lines anywhere, into changes of whole lines.
import { diffIndices } from "node-diff3";
import type { Hunk, WrittenFile } from "../../base/action.ts";
import { lineFrom, linesIn } from "../../formats/org/lines.ts";

/** Lines have no line ending. `lead` and `trail` are the keys of the lines around `from`, nearest first. */
export interface Patch {
  readonly from: readonly string[];
  readonly to: readonly string[];
  readonly lead: readonly string[];
  readonly trail: readonly string[];
  readonly blanksAbove: number;
}

export type Direction = "undo" | "redo";

/** A stretch of a file in both versions. Even parts are common to both; odd ones differ. */
type Window = { from: string; to: string }[];

const CONTEXT_LINES = 12;
/** The line diff is quadratic in repeated lines, so larger changes are taken whole. */
const MAX_DIFF_CELLS = 4_000_000;

/** What a line says, whatever white space an editor has given it. Empty for a blank line. */
export function lineKey(line: string): string {
  return line.trim().replaceAll(/\s+/g, " ");
}

export function keysOf(lines: readonly string[]): string[] {
  return lines.map(lineKey).filter(Boolean);
}

export function splitLines(text: string): string[] {
  return Array.from(linesIn(text), (line) => line.text.replace(/^\uFEFF/, ""));
}

/** The level of a headline; 0 for any other line. */
export function levelOf(line: string): number {
  return /^\*+(?= )/.exec(line)?.[0].length ?? 0;
}

/** Hunks whose contexts meet share a window, since each one's context shows the other's new text. */
function windowsOf(hunks: readonly Hunk[], direction: Direction): Window[] {
  const windows: Window[] = [];
  let last: Hunk | undefined;
  for (const hunk of hunks) {
    const gap = last ? hunk.at - last.at - last.added.length : Infinity;
    let window = windows.at(-1);
    let common = hunk.lead;
    if (window && last && gap <= last.trail.length + hunk.lead.length) {
      const head = last.trail.slice(0, gap);
      common = head + hunk.lead.slice(hunk.lead.length - (gap - head.length));
      window.pop();
    } else windows.push((window = []));
    const [from, to] = direction === "undo" ? [hunk.added, hunk.removed] : [hunk.removed, hunk.added];
    window.push({ from: common, to: common }, { from, to }, { from: hunk.trail, to: hunk.trail });
    last = hunk;
  }
  return windows;
}

/** The context stops short of the ends of a long line. The file as it is now has the rest, if that line is intact. */
function completed(window: Window, text: string): Window {
  const whole = window.map((part) => part.from).join("");
  const [first, last] = [lineFrom(whole, 0).text, whole.slice(whole.lastIndexOf("\n") + 1)];
  const [head = "", tail = ""] = [window[0]?.from, window.at(-1)?.from];
  const cut = (piece: string, context: string): number =>
    piece.length >= 100 && !context.includes("\n") ? text.indexOf(piece) : -1;
  const [start, end] = [cut(first, head), cut(last, tail)];
  const lead = (start > 0 ? text.slice(text.lastIndexOf("\n", start - 1) + 1, start) : "") + head;
  const trail = tail + (end >= 0 ? lineFrom(text, end + last.length).text : "");
  return [{ from: lead, to: lead }, ...window.slice(1, -1), { from: trail, to: trail }];
}

/** Widens each difference to whole lines, joining those that share a line. */
function byLines(window: Window): Window {
  const parts: Window = [];
  let open = { from: "", to: "" };
  for (const [index, { from, to }] of window.entries()) {
    if (index % 2 === 1) {
      open = { from: open.from + from, to: open.to + to };
      continue;
    }
    const closed = [open.from, open.to].every((side) => side === "" || side.endsWith("\n"));
    const isLast = index === window.length - 1;
    if (index > 0 && !closed && !isLast && !from.includes("\n")) {
      open = { from: open.from + from, to: open.to + from };
      continue;
    }
    const start = closed ? 0 : lineFrom(from, 0).end;
    const end = isLast ? from.length : from.lastIndexOf("\n") + 1;
    if (index > 0) parts.push({ from: open.from + from.slice(0, start), to: open.to + from.slice(0, start) });
    parts.push({ from: from.slice(start, end), to: from.slice(start, end) });
    open = { from: from.slice(end), to: from.slice(end) };
  }
  return parts;
}

interface Range {
  readonly start: number;
  readonly end: number;
  readonly to: readonly string[];
}

/** Groups lines by entry, so that a diff cannot pair one entry's `:END:` with another's. */
function byEntry(lines: readonly string[]): string[][] {
  const entries: string[][] = [];
  for (const line of lines) {
    if (entries.length === 0 || levelOf(line) > 0) entries.push([]);
    entries.at(-1)?.push(line);
  }
  return entries;
}

function diffGroups(from: readonly string[][], to: readonly string[][]): Range[] {
  if (from.length * to.length > MAX_DIFF_CELLS) return [{ start: 0, end: from.flat().length, to: to.flat() }];
  const starts = [0];
  for (const group of from) starts.push((starts.at(-1) ?? 0) + group.length);
  const keys = (groups: readonly string[][]): string[] => groups.map((group) => `=${keysOf(group).join("\n")}`);
  return diffIndices(keys(from), keys(to)).map(({ buffer1: [at, count], buffer2: [toAt, toCount] }) => ({
    start: starts[at] ?? 0,
    end: starts[at + count] ?? 0,
    to: to.slice(toAt, toAt + toCount).flat(),
  }));
}

/** What differs between two runs of lines: whole entries first, then lines. */
function differences(from: readonly string[], to: readonly string[]): Range[] {
  const single = (lines: readonly string[]): string[][] => lines.map((line) => [line]);
  return diffGroups(byEntry(from), byEntry(to)).flatMap((range) =>
    diffGroups(single(from.slice(range.start, range.end)), single(range.to)).flatMap((inner) => {
      let start = range.start + inner.start;
      if (inner.to.length > 0) return [{ start, end: range.start + inner.end, to: inner.to }];
      // Each entry that goes is looked for on its own, as others may have come between them. Blank lines lead in.
      const entries = byEntry(from.slice(start, range.start + inner.end));
      if (entries.length > 1 && keysOf(entries[0] ?? []).length === 0) entries.splice(0, 2, entries.slice(0, 2).flat());
      return entries.map((entry) => ({ start, end: (start += entry.length), to: [] }));
    }),
  );
}

function context(lines: readonly string[], from: number, step: 1 | -1): string[] {
  const keys: string[] = [];
  for (let at = from; at >= 0 && at < lines.length && keys.length < CONTEXT_LINES; at += step) {
    keys.push(...keysOf([lines[at] ?? ""]));
  }
  return keys;
}

function blanksAbove(lines: readonly string[], at: number): number {
  let count = 0;
  while (lines[at - 1 - count]?.trim() === "") count++;
  return count;
}

/** A file that is there to stay keeps the header that it was created with. */
function withoutHeader(hunks: readonly Hunk[]): Hunk[] {
  const text = hunks.map(({ added }) => added).join("");
  const at = Math.max(0, text.search(/^\*+ /m));
  return [{ at, removed: "", added: text.slice(at), lead: text.slice(0, at), trail: "" }];
}

/** The patches that take a write back, or make it again, in file order. `text` is the file as it is now. */
export function patchesOf(written: WrittenFile, direction: Direction, text: string): Patch[] {
  const hunks = written.before === null ? withoutHeader(written.hunks) : written.hunks;
  return windowsOf(hunks, direction).flatMap((window) => {
    const parts = byLines(completed(window, text)).map(({ from, to }) => [splitLines(from), splitLines(to)] as const);
    const lines = parts.flatMap(([from]) => from);
    let offset = 0;
    return parts.flatMap(([from, to], index) => {
      const base = offset;
      offset += from.length;
      return (index % 2 === 0 ? [] : differences(from, to)).map((range) => ({
        from: from.slice(range.start, range.end),
        to: range.to,
        lead: context(lines, base + range.start - 1, -1),
        trail: context(lines, base + range.end, 1),
        blanksAbove: blanksAbove(lines, base + range.start),
      }));
    });
  });
}
