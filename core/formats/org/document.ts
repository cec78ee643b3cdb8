import type { Keywords } from "./keywords.ts";

/** Offsets count UTF-16 units in the file's text, a BOM included. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The span is the whole line, with its line ending. */
export interface Property extends Span {
  /** In upper case. */
  readonly key: string;
  readonly value: string;
}

/** The span runs from the `:PROPERTIES:` line through the `:END:` line. */
export interface PropertyDrawer extends Span {
  readonly properties: readonly Property[];
  /** Where the `:END:` line starts. */
  readonly closeStart: number;
}

/** The span is the timestamp alone. */
export interface PlanningDate extends Span {
  readonly raw: string;
  /** Where `SCHEDULED:` or its like starts. */
  readonly keywordStart: number;
}

/** The span is the whole line, with its line ending. */
export interface Planning extends Span {
  readonly scheduled: PlanningDate | null;
  readonly deadline: PlanningDate | null;
  readonly closed: PlanningDate | null;
}

/** The span is the entry's own text: from its first star to the next headline of any level. */
export interface Headline extends Span {
  /** From 1. */
  readonly line: number;
  readonly level: number;
  readonly todo: string | null;
  readonly done: boolean;
  readonly priority: string | null;
  readonly commented: boolean;
  readonly title: string;
  /** Its own tags; see `inheritedTags`. */
  readonly tags: readonly string[];
  /** Where the keyword is, or would be. */
  readonly todoStart: number;
  readonly titleStart: number;
  /** Just past the headline's line ending. */
  readonly lineEnd: number;
  readonly planning: Planning | null;
  readonly drawer: PropertyDrawer | null;
  /** Just past the planning line and the property drawer. A logbook comes after. */
  readonly metaEnd: number;
  readonly subtreeEnd: number;
  readonly parent: Headline | null;
  readonly children: readonly Headline[];
  /** Its parent's children, or the top level, itself included. */
  readonly siblings: readonly Headline[];
}

export interface OrgDocument {
  readonly text: string;
  /** The file's line ending, judged by its first line. */
  readonly eol: "\n" | "\r\n";
  /** 1 after a BOM, else 0. */
  readonly start: number;
  /** The file's own keywords if it declares any, else the defaults. */
  readonly keywords: Keywords;
  readonly declaresKeywords: boolean;
  readonly filetags: readonly string[];
  /** The `#+SETUPFILE`s that could not be read, as they are named. */
  readonly unreadSetups: readonly string[];
  readonly title: string | null;
  /** From `#+CATEGORY` and `#+ARCHIVE`. */
  readonly category: string | null;
  readonly archive: string | null;
  /** From `#+PRIORITIES`, as it is written. */
  readonly priorities: string | null;
  /** `LOG_INTO_DRAWER` for the whole file, from `#+PROPERTY` or `#+STARTUP`. */
  readonly logIntoDrawer: string | null;
  readonly drawer: PropertyDrawer | null;
  /** Where the first headline starts, or the end of the text. */
  readonly preambleEnd: number;
  /** Every headline, in file order. */
  readonly headlines: readonly Headline[];
}

/** A property of a headline or of a file. The key is in upper case; the first line that sets it counts. */
export function property(owner: Headline | OrgDocument, key: string): string | null {
  return owner.drawer?.properties.find((line) => line.key === key)?.value ?? null;
}

/** From the top level down to the parent. */
export function ancestors(headline: Headline): Headline[] {
  const chain: Headline[] = [];
  for (let above = headline.parent; above; above = above.parent) chain.push(above);
  return chain.reverse();
}

/** In file order. */
export function descendants(headline: Headline): Headline[] {
  const found: Headline[] = [];
  // A stack, as an outline can be nested deeper than the call stack goes.
  const stack = headline.children.toReversed();
  for (let next = stack.pop(); next; next = stack.pop()) {
    found.push(next);
    for (const child of next.children.toReversed()) stack.push(child);
  }
  return found;
}

/** Tags from the file and from ancestors. As in Emacs, a repeated tag counts at its most local place. */
export function inheritedTags(doc: OrgDocument, headline: Headline): string[] {
  const above = [...doc.filetags, ...ancestors(headline).flatMap((parent) => parent.tags)];
  return [...new Set(above.reverse())].reverse().filter((tag) => tag !== "" && !headline.tags.includes(tag));
}

/** The entry whose own text holds an offset; null before the first headline. */
export function headlineAt(doc: OrgDocument, offset: number): Headline | null {
  let [low, high] = [0, doc.headlines.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((doc.headlines[middle]?.start ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return doc.headlines[low - 1] ?? null;
}

/** The line, from 1, that holds an offset. */
export function lineAt(doc: OrgDocument, offset: number): number {
  const headline = headlineAt(doc, offset);
  let line = headline?.line ?? 1;
  let at = doc.text.indexOf("\n", headline?.start ?? 0);
  for (; at >= 0 && at < offset; at = doc.text.indexOf("\n", at + 1)) line++;
  return line;
}

export function findById(doc: OrgDocument, id: string): Headline | null {
  return doc.headlines.find((headline) => property(headline, "ID") === id) ?? null;
}
