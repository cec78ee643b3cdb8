// An entry taken apart into what can be merged separately, and put together again. Lines have no endings here.
import { drawers } from "../org/body.ts";
import type { Headline, OrgDocument, Planning } from "../org/document.ts";
import { indentAt, lineFrom, splitLines } from "../org/lines.ts";
import { type KeywordSet, scanHeadline } from "../org/scan-headline.ts";

export interface Head {
  readonly todo: string | null;
  readonly priority: string | null;
  readonly title: string;
  readonly tags: readonly string[];
  /** The line as it was written, after its stars; null once a part of it has changed. */
  readonly written: string | null;
}

export interface Parts {
  /** Null for the text above the first headline. */
  readonly head: Head | null;
  /** Comments above a file's own drawer. */
  readonly above: readonly string[];
  /** Timestamps by keyword, and under the empty key any other text on the line. */
  readonly planning: ReadonlyMap<string, string>;
  /** Whole lines by upper-case key. A repeated key is numbered. */
  readonly properties: ReadonlyMap<string, string>;
  /** The logbook's items, each with its continuation lines. */
  readonly log: readonly string[];
  readonly indent: string;
  /** Blank lines before and after the body. */
  readonly lead: number;
  readonly trail: number;
  readonly body: readonly string[];
}

/** In the order that Emacs and Orgzly write them. */
const PLANNING = ["CLOSED", "DEADLINE", "SCHEDULED"] as const;

export function headOf(doc: OrgDocument, headline: Headline | null, keywords: KeywordSet): Head | null {
  if (!headline) return null;
  const line = lineFrom(doc.text, headline.start).text;
  const { level, todo, priority, commented, title, tags } = scanHeadline(line, keywords);
  return { todo, priority, title: commented ? `COMMENT ${title}`.trim() : title, tags, written: line.slice(level) };
}

function planningOf(text: string, line: Planning | null): Map<string, string> {
  const found = new Map<string, string>();
  if (!line) return found;
  let rest = lineFrom(text, line.start).text;
  for (const keyword of PLANNING) {
    const date = line[keyword.toLowerCase() as Lowercase<typeof keyword>];
    if (!date) continue;
    found.set(keyword, date.raw);
    rest = rest.replace(text.slice(date.keywordStart, date.end), "");
  }
  return rest.trim() ? found.set("", rest.trim()) : found;
}

function logItems(lines: readonly string[]): string[] {
  const items: string[] = [];
  const margin = indentAt(lines[0] ?? "", 0).length;
  for (const line of lines) {
    const continues = items.length > 0 && (line.trim() === "" || indentAt(line, 0).length > margin);
    items.push(continues && !/^\s*(?:CLOCK:|- State )/.test(line) ? `${items.pop()}\n${line}` : line);
  }
  return items;
}

export function partsOf(doc: OrgDocument, headline: Headline | null, keywords: KeywordSet): Parts {
  const { text } = doc;
  const lines = (start: number, end: number): string[] => splitLines(text.slice(start, end));
  const { drawer } = headline ?? doc;
  const properties = new Map<string, string>();
  const seen = new Map<string, number>();
  for (const { key, start } of drawer?.properties ?? []) {
    const count = seen.get(key) ?? 0;
    properties.set(count > 0 ? `${key} ${count}` : key, lineFrom(text, start).text);
    seen.set(key, count + 1);
  }
  const [start, end] = headline ? [headline.metaEnd, headline.end] : [drawer?.end ?? doc.start, doc.preambleEnd];
  const mayLog = headline && /:LOGBOOK:/i.test(text.slice(start, end));
  const logbook = mayLog ? drawers(doc, headline).find(({ name }) => name === "LOGBOOK") : undefined;
  const rest = logbook ? lines(start, logbook.start).concat(lines(logbook.end, end)) : lines(start, end);
  const [from, to] = [rest.findIndex((line) => line.trim()), rest.findLastIndex((line) => line.trim()) + 1];
  const model = drawer ?? headline?.planning ?? logbook;
  return {
    head: headOf(doc, headline, keywords),
    above: !headline && drawer ? lines(doc.start, drawer.start) : [],
    planning: planningOf(text, headline?.planning ?? null),
    properties,
    log: logbook ? logItems(lines(logbook.contentStart, logbook.closeStart)) : [],
    indent: model ? indentAt(text, model.start) : "",
    lead: Math.max(from, 0),
    trail: rest.length - to,
    body: rest.slice(Math.max(from, 0), to),
  };
}

function headText({ todo, priority, title, tags, written }: Head): string {
  const words = [todo, priority && `[#${priority}]`, title, tags.length > 0 && `:${tags.join(":")}:`].filter(Boolean);
  // A keyword counts only with a space after it.
  return written ?? ` ${words.join(" ")}${todo && words.length === 1 ? " " : ""}`;
}

/** The entry's text after its stars, with LF endings. */
export function renderParts(parts: Parts): string {
  const { head, planning, indent, body } = parts;
  const drawer = (name: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`${indent}:${name}:`, ...lines, `${indent}:END:`] : [];
  const dates = PLANNING.filter((key) => planning.has(key)).map((key) => `${key}: ${planning.get(key)}`);
  const blanks = (count: number): string[] => Array<string>(Math.max(count, 0)).fill("");
  const stray = planning.has("") ? [planning.get("") ?? ""] : [];
  // Text that is no planning would cut the drawer off from its headline.
  const plans = dates.length > 0 || /^(?:SCHEDULED|DEADLINE|CLOSED):/i.test(stray[0] ?? "");
  const lines = [
    ...(head ? [headText(head)] : parts.above),
    ...(plans ? [indent + [...dates, ...stray].join(" ")] : []),
    ...drawer("PROPERTIES", [...parts.properties.values()]),
    ...drawer("LOGBOOK", parts.log),
    ...(plans ? [] : stray),
    ...(body.length > 0 ? [...blanks(parts.lead), ...body] : []),
    ...blanks(parts.trail),
  ];
  return lines.length > 0 ? `${lines.join("\n")}\n` : "";
}

/** A line with the spacing and day names that Orgzly and Emacs each write in their own way taken out. */
export function normaliseLine(line: string): string {
  return line
    .replaceAll(/(?<=[<[]\d{4}-\d\d-\d\d) +[^\]+\d> .-][^\]> ]*/g, "")
    .replaceAll(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

export function propertyValue(line: string | undefined): string | undefined {
  return line?.trim().replace(/^\S+\s*/, "");
}

/** Equal for two entries that differ only in layout. */
export function canonicalForm({ head, above, planning, properties, log, body }: Parts): string {
  return JSON.stringify([
    head && normaliseLine(headText(head)),
    above,
    [...planning].map(([key, value]) => `${key} ${normaliseLine(value)}`),
    [...properties].map(([key, line]) => `${key} ${normaliseLine(propertyValue(line) ?? "")}`).sort(),
    log.map(normaliseLine),
    body.map((line) => line.trimEnd()),
  ]);
}

export function withTags(parts: Parts, tags: readonly string[]): Parts {
  const { head } = parts;
  if (!head || tags.every((tag) => head.tags.includes(tag))) return parts;
  return { ...parts, head: { ...head, tags: [...new Set([...head.tags, ...tags])], written: null } };
}
