// The lines that Org's elements are read from, and where an element that opens on one of them closes.
import type { BlockContent, DefinitionContent } from "mdast";
import { unescapeOrg } from "../../../core/formats/org/defuse.ts";
import type { OrgDefinitions } from "./definitions.ts";

export type Block = BlockContent | DefinitionContent;

/** Lines that no element reaches beyond: an entry's, or those of a block, an item or a footnote. */
export interface Region {
  readonly lines: readonly string[];
  /** The number, from 0, of the first. */
  readonly first: number;
  readonly depth: number;
  readonly definitions: OrgDefinitions;
}

/** Reads the element that starts at a line, and says where the next one starts. */
export type ElementParser = (region: Region, at: number) => [Block[], number] | null;

export const ITEM = /^(?:[ \t]*(?:[-+]|\d{1,9}[.)])|[ \t]+\*)(?:[ \t]+|$)/;
export const DRAWER = /^[ \t]*:([\p{L}\p{N}_-]+):[ \t]*$/u;
/** Backticks are not Org's, but captures are full of them. */
export const BLOCK = /^[ \t]*(?:#\+begin_(\S+)|(```))[ \t]*(\S*)/i;
export const ENVIRONMENT = /^[ \t]*\\begin\{([A-Za-z\d*]+)\}/;

const TAB_WIDTH = 8;

export function isBlank(line: string): boolean {
  return line.trim() === "";
}

/** In columns. */
export function indentOf(line: string): number {
  let column = 0;
  for (const char of line) {
    if (char !== " " && char !== "\t") break;
    column += char === " " ? 1 : TAB_WIDTH - (column % TAB_WIDTH);
  }
  return column;
}

/** The margin that all the lines share is the file's layout. The rest of their indentation is their own. */
export function outdented(lines: readonly string[]): string[] {
  const margin = lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, indentOf(line))), Infinity);
  if (margin === 0) return [...lines];
  return lines.map((line) => " ".repeat(Math.max(0, indentOf(line) - margin)) + line.replace(/^[ \t]+/, ""));
}

export function runEnd(lines: readonly string[], from: number, goesOn: (line: string, at: number) => boolean): number {
  let end = from;
  while (end < lines.length && goesOn(lines[end]!, end)) end++;
  return end;
}

/** What closes the block, drawer or LaTeX environment that a line opens; null if it opens none. */
export function closerOf(line: string): string | null {
  // A block in a capture is defused, so that it cannot run, and still reads as a block.
  const [, name, ticks] = BLOCK.exec(unescapeOrg(line)) ?? [];
  if (name ?? ticks) return name ? `#+end_${name.toLowerCase()}` : "```";
  if (DRAWER.test(line)) return /^\s*:end:/i.test(line) ? null : ":end:";
  const environment = ENVIRONMENT.exec(unescapeOrg(line))?.[1];
  return environment ? `\\end{${environment}}` : null;
}

export function closes(line: string, closer: string): boolean {
  return closer.startsWith("\\") ? line.trimEnd().endsWith(closer) : unescapeOrg(line).trim().toLowerCase() === closer;
}

/** The line from which each closer is known to be missing, so that many unclosed lines stay linear. */
const missing = new WeakMap<readonly string[], Map<string, number>>();

/** The line that closes what opens at a line. Null if nothing does, and it is then only text. */
export function closingLine(lines: readonly string[], at: number): number | null {
  const closer = closerOf(lines[at]!);
  if (closer === null || at >= (missing.get(lines)?.get(closer) ?? Infinity)) return null;
  const end = runEnd(lines, closer.startsWith("\\") ? at : at + 1, (line) => !closes(line, closer));
  if (end < lines.length) return end;
  missing.set(lines, (missing.get(lines) ?? new Map<string, number>()).set(closer, at));
  return null;
}

/**
 * The last line of a displayed formula that a line leaves open, else that line. Emacs would end its paragraph at a line
 * of it that starts with a sign or a bar, and so lose the formula.
 */
export function formulaEnd(lines: readonly string[], at: number): number {
  const line = lines[at]!;
  const hasOpenBracket = line.lastIndexOf("\\[") > line.lastIndexOf("\\]");
  const closer = hasOpenBracket ? "\\]" : line.split("$$").length % 2 === 0 ? "$$" : null;
  if (!closer) return at;
  const end = runEnd(lines, at + 1, (other) => !isBlank(other) && !other.includes(closer));
  return lines[end]?.includes(closer) ? end : at;
}
