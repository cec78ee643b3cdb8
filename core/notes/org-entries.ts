import { dayProperty } from "../formats/journal/journal.ts";
import { linesOutside } from "../formats/org/blocks.ts";
import { bodyLines } from "../formats/org/body.ts";
import { type Headline, type OrgDocument, property, type Span } from "../formats/org/document.ts";
import { BULLET, itemsUnder, type TextBlock } from "../formats/org/items.ts";
import type { Line } from "../formats/org/lines.ts";
import type { Privacy } from "../formats/org/privacy.ts";
import { readReplaced } from "../formats/org/replaced.ts";
import { closedAt, newestLogged } from "../formats/org/state-log.ts";
import { dayIn, midnightOf, parseTimestamp } from "../formats/org/timestamp.ts";
import { type Block, type Entry, type EntryKind, fileTitle, MAX_TAGS, pathBelow } from "./entry.ts";

const OWN_PROPERTIES = new Set([
  "ID",
  "CREATED",
  "AUTHOR",
  "ASSIGNED",
  "SOURCE_ID",
  "ORDERED",
  "CHAT_ID",
  "DIR",
  "ROAM_EXCLUDE",
]);
const DRAWER_SYNTAX = /^[ \t]*(?::[^\s:]+:[ \t]*\r?$|CLOCK: .*|- +State +".*|#\+[^\s:]+:.*)/gm;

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

function factsOf(text: string, section: Entry, items: readonly (TextBlock & { own: Span })[]): Entry[] {
  const lineOf = lineCounter(text, section.start, section.line);
  const sectionPath = pathBelow(section.path, section.line === 1 && section.kind === "note" ? "" : section.heading);
  const facts = new Map<TextBlock | null, Entry>();
  for (const item of items) {
    const typed = text
      .slice(item.start, item.own.end)
      .replace(BULLET, "")
      .replace(/\r?\n$/, "");
    const { replaced, words } = item.parent ? readReplaced(typed) : { replaced: null, words: typed };
    const [line, above] = [lineOf(item.start), facts.get(item.parent)];
    facts.set(item, {
      ...section,
      ...item.own,
      kind: "fact",
      line,
      subtreeEnd: item.end,
      id: null,
      heading: "",
      path: !above ? sectionPath : replaced ? above.path : pathBelow(above.path, above.blocks[0]?.text ?? ""),
      nested: above !== undefined,
      replaced,
      closed: null,
      todo: null,
      done: false,
      blocks: [{ line, text: words }],
      asides: "",
    });
  }
  return [...facts.values()];
}

/**
 * `plain` is the kind of a headline that is no task. Under `section`, list items are entries of their own. `days` are
 * a log's `logDays`.
 */
export function orgEntries(
  file: string,
  doc: OrgDocument,
  plain: EntryKind,
  privacy: Privacy,
  days?: ReadonlyMap<Headline | null, string>,
): Entry[] {
  const entries: Entry[] = [];
  const top = {
    path: plain === "section" || plain === "capture" ? [] : pathBelow([], doc.title ?? ""),
    tags: doc.filetags.slice(0, MAX_TAGS) as readonly string[],
    time: midnightOf(days?.get(null) ?? null) ?? createdOf(doc) ?? midnightOf(dayIn(fileTitle(file))),
  };
  const handedDown = new Map<Headline | null, typeof top>([[null, top]]);

  for (const headline of [null, ...doc.headlines]) {
    const above = handedDown.get(headline?.parent ?? null) ?? top;
    const lines = bodyLines(doc, headline);
    const items = plain === "section" ? itemsUnder(doc, headline, lines) : [];
    const prose =
      items.length > 0
        ? linesOutside(
            lines,
            items.map(({ own }) => own),
          )
        : lines;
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
      tags: headline?.tags.length ? [...new Set([...above.tags, ...headline.tags])].slice(-MAX_TAGS) : above.tags,
      // A log that is one file for many days has them in its headlines.
      time:
        (headline &&
          (createdOf(headline) ??
            (days
              ? midnightOf(days.get(headline) ?? dayProperty(headline) ?? dayIn(headline.title.slice(0, 30)))
              : null))) ??
        above.time,
      closed: headline?.done ? (closedAt(headline) ?? newestLogged(doc, headline)?.at) : null,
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
