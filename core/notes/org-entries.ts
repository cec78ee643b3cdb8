import type { Privacy } from "../formats/org/privacy.ts";
import { linesOutside, rawBlocks } from "../formats/org/blocks.ts";
import { bodyLines } from "../formats/org/body.ts";
import { type Headline, type OrgDocument, property } from "../formats/org/document.ts";
import { type Line, skipBlanks } from "../formats/org/lines.ts";
import { parseTimestamp } from "../formats/org/timestamp.ts";
import { type Block, dayIn, type Entry, type EntryKind, fileTitle, pathBelow } from "./entry.ts";

const OWN_PROPERTIES = new Set(["ID", "CREATED", "AUTHOR", "ASSIGNED", "SOURCE_ID", "ORDERED", "CHAT_ID"]);
const BULLET = /^[ \t]*(?:[-+]|\d{1,9}[.)])[ \t]+(?=\S)/;
const DRAWER_SYNTAX = /^[ \t]*(?::[^\s:]+:[ \t]*\r?$|CLOCK: .*|- +State +".*|#\+[^\s:]+:.*)/gm;
const MOST_TAGS = 64;

/** Numbers the lines of one entry, which must be asked for in file order. */
function lineCounter(text: string, start: number, first: number): (offset: number) => number {
  let [at, line] = [start, first];
  return (offset) => {
    while (at < offset) {
      at = text.indexOf("\n", at) + 1 || text.length;
      line++;
    }
    return line;
  };
}

function blocksOf(text: string, lines: readonly Line[], lineOf: (offset: number) => number): Block[] {
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length; at++) {
    const first = lines[at]!;
    if (first.text.trim() === "") continue;
    while (lines[at + 1]?.start === lines[at]!.end && lines[at + 1]!.text.trim() !== "") at++;
    const last = lines[at]!;
    blocks.push({ line: lineOf(first.start), text: text.slice(first.start, last.start + last.text.length) });
  }
  return blocks;
}

/** Property values, and what a person wrote in drawers. */
function asidesOf(doc: OrgDocument, headline: Headline | null, lines: readonly Line[]): string {
  const properties = (headline ?? doc).drawer?.properties ?? [];
  const parts = properties.filter(({ key }) => !OWN_PROPERTIES.has(key)).map(({ value }) => value);
  const last = headline?.end ?? doc.preambleEnd;
  let at = headline?.metaEnd ?? doc.drawer?.end ?? doc.start;
  for (const { start, end } of [...lines, { start: last, end: last }]) {
    if (start > at) parts.push(doc.text.slice(at, start).replaceAll(DRAWER_SYNTAX, ""));
    at = end;
  }
  return parts.join("\n");
}

function createdOf(owner: Headline | OrgDocument): number | null {
  return parseTimestamp(property(owner, "CREATED") ?? "")?.date.getTime() ?? null;
}

/** Each list item, at any depth, with its continuation lines; and the lines that belong to none. */
function splitItems(lines: readonly Line[]): { items: Line[][]; prose: Line[] } {
  const syntax = new Set(linesOutside(lines, rawBlocks(lines)));
  const items: Line[][] = [];
  const prose: Line[] = [];
  let open: Line[] | null = null;
  for (const line of lines) {
    const indent = skipBlanks(line.text, 0);
    const continues = open?.at(-1)?.end === line.start && indent > skipBlanks(open[0]!.text, 0);
    if (syntax.has(line) && BULLET.test(line.text)) items.push((open = [line]));
    else if (open && continues && indent < line.text.length) open.push(line);
    else prose.push(line);
  }
  return { items, prose };
}

function factsOf(text: string, section: Entry, items: readonly Line[][]): Entry[] {
  const lineOf = lineCounter(text, section.start, section.line);
  const open: { indent: number; path: readonly string[]; fact: { subtreeEnd: number } }[] = [];
  const sectionPath = pathBelow(section.path, section.line === 1 && section.kind === "note" ? "" : section.heading);
  return items.map((lines): Entry => {
    const [first, last] = [lines[0]!, lines.at(-1)!];
    const indent = skipBlanks(first.text, 0);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    for (const above of open) above.fact.subtreeEnd = last.end;
    const words = text.slice(first.start + (BULLET.exec(first.text)?.[0].length ?? 0), last.start + last.text.length);
    const line = lineOf(first.start);
    const fact = {
      ...section,
      kind: "fact" as const,
      line,
      start: first.start,
      end: last.end,
      subtreeEnd: last.end,
      id: null,
      heading: "",
      path: open.at(-1)?.path ?? sectionPath,
      todo: null,
      done: false,
      blocks: [{ line, text: words }],
      asides: "",
    };
    if (open.length < 8) open.push({ indent, path: pathBelow(fact.path, words), fact });
    return fact;
  });
}

/** `plain` is the kind of a headline that is no task. Under `section`, list items are entries of their own. */
export function orgEntries(file: string, doc: OrgDocument, plain: EntryKind, privacy: Privacy): Entry[] {
  const entries: Entry[] = [];
  const top = {
    path: plain === "section" || plain === "capture" ? [] : pathBelow([], doc.title ?? ""),
    tags: doc.filetags.slice(0, MOST_TAGS) as readonly string[],
    time: (plain === "journal" ? dayIn(file) : null) ?? createdOf(doc) ?? dayIn(fileTitle(file)),
  };
  const handedDown = new Map<Headline | null, typeof top>([[null, top]]);

  for (const headline of [null, ...doc.headlines]) {
    const above = handedDown.get(headline?.parent ?? null) ?? top;
    const lines = bodyLines(doc, headline);
    const { items, prose } = plain === "section" ? splitItems(lines) : { items: [], prose: lines };
    const [start, line] = [headline?.start ?? 0, headline?.line ?? 1];
    const entry: Entry = {
      kind: headline ? (headline.todo ? "task" : plain) : plain === "journal" ? plain : "note",
      line,
      start,
      end: headline?.end ?? doc.preambleEnd,
      subtreeEnd: headline?.subtreeEnd ?? doc.text.length,
      id: property(headline ?? doc, "ID"),
      heading: headline?.title ?? doc.title ?? "",
      path: headline ? above.path : [],
      todo: headline?.todo ?? null,
      done: headline?.done ?? false,
      tags: headline?.tags.length ? [...new Set([...above.tags, ...headline.tags])].slice(-MOST_TAGS) : above.tags,
      time: (headline && createdOf(headline)) ?? above.time,
      private: privacy.covers(doc, headline),
      blocks: blocksOf(doc.text, prose, lineCounter(doc.text, start, line)),
      asides: asidesOf(doc, headline, lines),
    };
    if (headline?.children.length) {
      handedDown.set(headline, { path: pathBelow(entry.path, entry.heading), tags: entry.tags, time: entry.time });
    }
    entries.push(entry);
    for (const fact of factsOf(doc.text, entry, items)) entries.push(fact);
  }
  return entries;
}
