// The knowledge document: its top-level headlines are sections, and its list items are facts.
import { linesOutside, rawBlocks } from "../formats/org/blocks.ts";
import { bodyLines } from "../formats/org/body.ts";
import { defuseBody, defuseInline, undefuse } from "../formats/org/defuse.ts";
import { descendants, type Headline, type OrgDocument, type Span } from "../formats/org/document.ts";
import { formatEntry } from "../formats/org/format.ts";
import { indentAt, toLf } from "../formats/org/lines.ts";
import { formatLink } from "../formats/org/links.ts";
import { isLive } from "../formats/org/standing.ts";
import { inactiveStamp } from "../formats/org/timestamp.ts";
import { nameKey, plainTitle } from "../formats/org/titles.ts";
import { appendEntries, insertLines } from "../formats/splices/insert.ts";
import type { Splice } from "../formats/splices/splice.ts";
import { linkedFileHeader } from "./headers.ts";
import type { Memex } from "./memex.ts";

/** Takes what fits nowhere else. */
export const UNSORTED = "Unsorted";

/** The span is whole lines: the item and all that hangs under it. */
export interface Fact extends Span {
  /** As it reads: no bullet, source link or escapes. */
  readonly text: string;
  /** The ID of the capture that it came from; null for a fact written by hand. */
  readonly source: string | null;
  /** The entry that holds it; null above the first headline. */
  readonly headline: Headline | null;
}

export interface Section {
  readonly headline: Headline;
  readonly title: string;
}

export interface NewFact {
  /** Plain text; it is defused here. */
  readonly text: string;
  /** Plain text for the items under it. */
  readonly points?: readonly string[];
}

const BULLET = /^[ \t]*(?:[-+]|(?<=[ \t])\*|\d{1,9}[.)])[ \t]+/;
const SOURCE = / ?\[\[id:([^\]\n]{1,200})\]\[source\]\]/g;

/** Reads one list item, bullet and all. */
export function readItem(lines: string): Pick<Fact, "text" | "source"> {
  const item = toLf(lines).replace(BULLET, "");
  const link = [...item.matchAll(SOURCE)].at(-1);
  const text = link ? item.slice(0, link.index) + item.slice(link.index + link[0].length) : item;
  return { text: undefuse(text).trim(), source: link?.[1] ?? null };
}

/** The outermost list items in one entry's own text, or (for null) above the first headline. */
export function factsUnder(doc: OrgDocument, headline: Headline | null): Fact[] {
  const lines = bodyLines(doc, headline);
  const syntax = new Set(linesOutside(lines, rawBlocks(lines)));
  const spans: { start: number; end: number }[] = [];
  let depth = -1;
  let blanks = 0;
  for (const line of lines) {
    if (line.text.trim() === "") {
      // Two blank lines end a list.
      if (++blanks > 1) depth = -1;
      continue;
    }
    blanks = 0;
    const indent = indentAt(line.text, 0).length;
    const open = spans.at(-1);
    if (open && depth >= 0 && indent > depth) open.end = line.end;
    else if (syntax.has(line) && BULLET.test(line.text)) {
      spans.push({ start: line.start, end: line.end });
      depth = indent;
    } else depth = -1;
  }
  return spans.map((span) => ({ ...span, ...readItem(doc.text.slice(span.start, span.end)), headline }));
}

/** Every fact of the document, or of one subtree, in file order. */
export function readFacts(doc: OrgDocument, within?: Headline): Fact[] {
  const entries = within ? [within, ...descendants(within)] : [null, ...doc.headlines];
  return entries.flatMap((headline) => factsUnder(doc, headline));
}

/** The sections that can take facts, private ones included. Tasks, and commented or archived trees, cannot. */
export function readSections(doc: OrgDocument): Section[] {
  return doc.headlines
    .filter((headline) => headline.parent === null && headline.todo === null && isLive(doc, headline))
    .map((headline) => ({ headline, title: plainTitle(headline.title) }))
    .filter(({ title }) => title !== "");
}

/** The section of that name, whatever its case and accents. A public one comes before a private one. */
export function findSection(memex: Memex, doc: OrgDocument, title: string): Section | undefined {
  const key = nameKey(title);
  const named = readSections(doc).filter((section) => (key ? nameKey(section.title) === key : section.title === title));
  return named.find(({ headline }) => !memex.privacy.covers(doc, headline)) ?? named[0];
}

/** A checkbox, a counter or a log line would make the item something other than text. */
function itemText(text: string): string {
  return defuseInline(text).replace(/^(?=\[[ xX-]\]|\[@|State +")/, "\u200B");
}

/** One list item, ending in a line break. */
export function formatFact({ text, points = [] }: NewFact, source: string): string {
  const [first = "", ...rest] = text.trim().split("\n");
  const more = rest.filter((line, at) => line.trim() || rest[at - 1]?.trim() !== "");
  const lines = [`- ${itemText(first)}`, ...more.map((line) => `  ${defuseBody(line)}`.trimEnd())];
  const under = points.map((point) => `  - ${itemText(point)}\n`);
  return `${lines.join("\n")} ${formatLink(`id:${source}`, "source")}\n${under.join("")}`;
}

/** Adds items from `formatFact` after a section's last fact, or else after its own text. */
export function addFacts(doc: OrgDocument, section: Headline, items: string): Splice {
  const last = factsUnder(doc, section).at(-1);
  if (last) {
    const indent = indentAt(doc.text, last.start);
    return insertLines(doc, last.end, items.replaceAll(/[^\n]+/g, `${indent}$&`));
  }
  const own = doc.text.slice(section.start, section.end);
  const at = section.start + (own.indexOf("\n", own.trimEnd().length) + 1 || own.length);
  return insertLines(doc, at, `\n${items}${at === section.end ? "\n" : ""}`);
}

export interface NewSection {
  readonly title: string;
  readonly tags?: readonly string[];
  /** Items from `formatFact`. */
  readonly items?: string;
  /** Whole entries, at level 2. */
  readonly entries?: string;
}

/** Adds sections at the end of the document. */
export function addSections(memex: Memex, doc: OrgDocument, sections: readonly NewSection[]): Splice {
  const properties = { CREATED: inactiveStamp(memex.clock()) };
  const text = sections.map(
    ({ title, tags, items, entries = "" }) =>
      formatEntry({ level: 1, title, tags, properties, markup: items }, doc.keywords) + entries,
  );
  return appendEntries(doc, text.join(""), linkedFileHeader(memex, "Notes"));
}
