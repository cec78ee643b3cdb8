// Splices for the parts of an existing entry. Several may be applied together; where they insert at the same place,
// pass them in Org's order: planning, properties, log lines.
import { drawers } from "../org/body.ts";
import { inheritedProperty } from "../org/category.ts";
import type { Headline, OrgDocument } from "../org/document.ts";
import { formatDrawer, formatTags, type Properties, propertyLine } from "../org/format.ts";
import { indentAt, isBlank, lineFrom, linesIn, skipBlanks } from "../org/lines.ts";
import { insertLines } from "./insert.ts";
import type { Splice } from "./splice.ts";

function indented(lines: string, indent: string): string {
  return lines.replaceAll(/[^\n]+/g, (line) => indent + line);
}

/** New lines follow the indentation of the entry's planning line or drawer. */
export function metaIndent(doc: OrgDocument, headline: Headline): string {
  const model = headline.drawer ?? headline.planning ?? drawers(doc, headline)[0];
  return model ? indentAt(doc.text, model.start) : "";
}

/** Sets, changes or (with null) removes the TODO keyword. */
export function setKeyword(doc: OrgDocument, headline: Headline, keyword: string | null): Splice {
  const start = headline.todoStart;
  if (headline.todo === null) return { start, end: start, text: keyword ? `${keyword} ` : "" };
  const end = start + headline.todo.length;
  return keyword ? { start, end, text: keyword } : { start, end: skipBlanks(doc.text, end), text: "" };
}

/** Replaces the headline's own tags. Any alignment before them stays. */
export function setTags(doc: OrgDocument, headline: Headline, tags: readonly string[]): Splice {
  const group = formatTags(tags);
  const titleEnd = headline.titleStart + headline.title.length;
  const end = headline.start + lineFrom(doc.text, headline.start).text.length;
  if (headline.tags.length > 0 && group) return { start: skipBlanks(doc.text, titleEnd), end, text: group };
  const gap = group && !isBlank(doc.text.charCodeAt(titleEnd - 1)) ? " " : "";
  return { start: titleEnd, end, text: gap + group };
}

/** Sets properties of a headline, or (for null) of the file, adding the drawer if need be. A null value removes. */
export function setProperties(doc: OrgDocument, headline: Headline | null, values: Properties): Splice[] {
  const { drawer } = headline ?? doc;
  if (!drawer) {
    if (!Object.values(values).some((value) => value !== null && value !== undefined)) return [];
    const lines = indented(formatDrawer(values), headline ? metaIndent(doc, headline) : "");
    // Emacs reads a `-*-` line only at the very top, and allows comments above a file's drawer.
    const first = lineFrom(doc.text, doc.start);
    return [insertLines(doc, headline?.metaEnd ?? (/^# .*-\*-/.test(first.text) ? first.end : doc.start), lines)];
  }
  return Object.entries(values).flatMap(([key, value]): Splice[] => {
    const old = drawer.properties.find((line) => line.key === key);
    if (value === undefined || value === (old?.value ?? null)) return [];
    const line = value === null ? "" : indentAt(doc.text, old?.start ?? drawer.start) + propertyLine(key, value);
    return [
      { start: old?.start ?? drawer.closeStart, end: old?.end ?? drawer.closeStart, text: line && line + doc.eol },
    ];
  });
}

/** Null where `LOG_INTO_DRAWER` says to keep none. */
function logDrawerName(doc: OrgDocument, headline: Headline): string | null {
  const name = inheritedProperty(doc, headline, "LOG_INTO_DRAWER") ?? doc.logIntoDrawer ?? "t";
  if (name === "nil") return null;
  return /^(?!t$|end$|properties$)[\p{L}\p{N}_-]+$/iu.test(name) ? name : "LOGBOOK";
}

/** Puts lines at the top of the entry's log. Its drawer, if it is to have one, is added after the properties. */
export function addLogLines(doc: OrgDocument, headline: Headline, newestFirst: readonly string[]): Splice {
  const lines = newestFirst.map((line) => `${line}\n`).join("");
  const name = logDrawerName(doc, headline);
  if (name === null) {
    const first = [...linesIn(doc.text, headline.metaEnd, headline.end)].find(({ text }) => text.trim() !== "");
    return insertLines(doc, first?.start ?? headline.metaEnd, indented(lines, metaIndent(doc, headline)));
  }
  const logbook = drawers(doc, headline).find((drawer) => drawer.name === name.toUpperCase());
  if (logbook) return insertLines(doc, logbook.contentStart, indented(lines, indentAt(doc.text, logbook.start)));
  return insertLines(doc, headline.metaEnd, indented(`:${name}:\n${lines}:END:\n`, metaIndent(doc, headline)));
}
