// The knowledge document: its top-level headlines are sections, and its list items are facts.
import type { Headline, OrgDocument } from "../formats/org/document.ts";
import { formatEntry } from "../formats/org/format.ts";
import { indentAt } from "../formats/org/lines.ts";
import { isLive } from "../formats/org/standing.ts";
import { inactiveStamp } from "../formats/org/timestamp.ts";
import { nameKey, plainTitle } from "../formats/org/titles.ts";
import { appendEntries, insertLines } from "../formats/splices/insert.ts";
import type { Splice } from "../formats/splices/splice.ts";
import { factsUnder } from "./facts.ts";
import { linkedFileHeader } from "./headers.ts";
import type { Memex } from "./memex.ts";

/** Takes what fits nowhere else. */
export const UNSORTED = "Unsorted";

export interface Section {
  readonly headline: Headline;
  readonly title: string;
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
