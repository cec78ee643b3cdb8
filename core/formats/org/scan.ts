import { linesOutside, rawBlocks } from "./blocks.ts";
import type { Headline, OrgDocument, PropertyDrawer, Span } from "./document.ts";
import { DEFAULT_KEYWORDS, type Keywords, parseKeywords } from "./keywords.ts";
import { type Line, lineFrom, linesIn, skipBlanks, trimBlanks } from "./lines.ts";
import { scanHeadline } from "./scan-headline.ts";
import { scanDrawer, scanPlanning } from "./scan-meta.ts";

type Growing = { -readonly [Key in keyof Headline]: Key extends "children" ? Headline[] : Headline[Key] };
type FileKeywords = Record<"TODO" | "SEQ_TODO" | "TYP_TODO" | "FILETAGS" | "TITLE", string[]>;

const FILE_KEYWORD = /^[ \t]*#\+(TODO|SEQ_TODO|TYP_TODO|FILETAGS|TITLE):/i;
const HEADLINE = /\n\*+ /g;
const [STAR, SPACE] = [42, 32];

/** Keywords count anywhere in a file, except inside a source or example block. */
function readKeywords(lines: readonly Line[], found: FileKeywords): void {
  if (!lines.some((line) => FILE_KEYWORD.test(line.text))) return;
  for (const line of linesOutside(lines, rawBlocks(lines))) {
    const [whole, key] = FILE_KEYWORD.exec(line.text) ?? [];
    if (whole && key) found[key.toUpperCase() as keyof FileKeywords].push(trimBlanks(line.text.slice(whole.length)));
  }
}

/** Where the first headline at or after an offset starts; else the end of the text. */
export function nextHeadline(text: string, from: number): number {
  HEADLINE.lastIndex = Math.max(from - 1, 0);
  return (HEADLINE.exec(text)?.index ?? text.length - 1) + 1;
}

/** Where the last headline that starts before an offset does; else 0. */
export function previousHeadline(text: string, before: number): number {
  let newline = before < 2 ? -1 : text.lastIndexOf("\n*", before - 2);
  while (newline > 0 && !isHeadline(text, newline + 1)) newline = text.lastIndexOf("\n*", newline - 1);
  return newline > 0 ? newline + 1 : 0;
}

function isHeadline(text: string, lineStart: number): boolean {
  let after = lineStart;
  while (text.charCodeAt(after) === STAR) after++;
  return after > lineStart && text.charCodeAt(after) === SPACE;
}

/** The file's keywords, which must be known before any headline can be read. A block ends with its entry. */
function fileKeywords(text: string, start: number): FileKeywords {
  const found: FileKeywords = { TODO: [], SEQ_TODO: [], TYP_TODO: [], FILETAGS: [], TITLE: [] };
  const hashLines: Line[] = [];
  let entryEnd = 0;
  for (let at = text.indexOf("#+"); at >= 0;) {
    if (at >= entryEnd) {
      readKeywords(hashLines.splice(0), found);
      entryEnd = nextHeadline(text, at);
    }
    const line = lineFrom(text, Math.max(start, text.lastIndexOf("\n", at) + 1));
    if (skipBlanks(text, line.start) === at) hashLines.push(line);
    at = text.indexOf("#+", line.end);
  }
  readKeywords(hashLines, found);
  return found;
}

function headlinePlaces(text: string, { start, end }: Span): { start: number; line: number }[] {
  const places: { start: number; line: number }[] = [];
  for (let at = start, line = 1; at < end; line++) {
    if (isHeadline(text, at)) places.push({ start: at, line });
    at = text.indexOf("\n", at) + 1 || end;
  }
  return places;
}

/** Only comment lines may stand above a file's own drawer. */
function fileDrawer(text: string, start: number): PropertyDrawer | null {
  for (const line of linesIn(text, start)) {
    if (!/^[ \t]*#(?: |$)/.test(line.text)) return scanDrawer(text, line.start);
  }
  return null;
}

/** Reads an Org file's outline as Emacs does. Any text is accepted, in time linear in its length. */
export function scanOrg(text: string, defaults: Keywords = DEFAULT_KEYWORDS): OrgDocument {
  return scanPart(text, defaults, { start: 0, end: text.length });
}

/**
 * Reads a file's settings, and only the headlines that start in a part of it, which itself starts a line. Their line
 * numbers, parents and ends are those of the part alone. It spares a small edit the scan of a large file.
 */
export function scanPart(text: string, defaults: Keywords, part: Span): OrgDocument {
  const start = text.startsWith("\uFEFF") ? 1 : 0;
  const found = fileKeywords(text, start);
  const places = headlinePlaces(text, { start: Math.max(start, part.start), end: Math.min(text.length, part.end) });
  const declared = [...found.TYP_TODO, ...found.TODO, ...found.SEQ_TODO];
  const keywords = declared.length > 0 ? parseKeywords(declared) : defaults;
  const [known, finished] = [new Set(keywords.all.filter(Boolean)), new Set(keywords.done)];

  const open: Growing[] = [];
  const headlines = places.map((place, index): Headline => {
    const line = lineFrom(text, place.start);
    const parts = scanHeadline(line.text, known);
    const planning = scanPlanning(text, line.end);
    const drawer = scanDrawer(text, planning?.end ?? line.end);
    for (let above = open.at(-1); above && above.level >= parts.level; above = open.at(-1)) {
      above.subtreeEnd = place.start;
      open.pop();
    }
    const parent = open.at(-1) ?? null;
    const headline: Growing = {
      start: place.start,
      end: places[index + 1]?.start ?? text.length,
      line: place.line,
      level: parts.level,
      todo: parts.todo,
      done: parts.todo !== null && finished.has(parts.todo),
      priority: parts.priority,
      commented: parts.commented,
      title: parts.title,
      tags: parts.tags,
      todoStart: place.start + parts.todoStart,
      titleStart: place.start + parts.titleStart,
      lineEnd: line.end,
      planning,
      drawer,
      metaEnd: drawer?.end ?? planning?.end ?? line.end,
      subtreeEnd: text.length,
      parent,
      children: [],
    };
    parent?.children.push(headline);
    open.push(headline);
    return headline;
  });

  return {
    text,
    eol: text.charCodeAt(text.indexOf("\n") - 1) === 13 ? "\r\n" : "\n",
    start,
    keywords,
    declaresKeywords: declared.length > 0,
    filetags: found.FILETAGS.flatMap((value) => value.match(/[^ \t:]+/g) ?? []),
    title: found.TITLE.join(" ") || null,
    drawer: fileDrawer(text, start),
    preambleEnd: places[0]?.start ?? text.length,
    headlines,
  };
}
