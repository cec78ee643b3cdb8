// The lines that Org accepts only straight after a headline: planning, then properties.
import type { Planning, PlanningDate, Property, PropertyDrawer } from "./document.ts";
import { lineFrom, trimBlanks } from "./lines.ts";

const PLANNING_LINE = /[ \t]*(?:SCHEDULED|DEADLINE|CLOSED):/iy;
const PLANNING_KEYWORD = /(?<![\p{L}\p{N}])(SCHEDULED|DEADLINE|CLOSED): *(?=[<[])/giu;
// The bounds keep a line of many unclosed timestamps linear.
const TIMESTAMP = /<%%\([^>]{1,500}\)>|[<[]\d{4}-\d\d-\d\d(?: [^\]>]{0,200})?[\]>](?:--[<[][^\]>]{0,200}[\]>])?/y;
const DRAWER_OPEN = /[ \t]*:PROPERTIES:[ \t]*\r?\n/iy;
const PROPERTY_LINE = /[ \t]*:([^ \t\r\n]+):(?: +([^\n]*)|[ \t]*\r?)(?:\n|$)/y;

export function scanPlanning(text: string, start: number): Planning | null {
  PLANNING_LINE.lastIndex = start;
  if (!PLANNING_LINE.test(text)) return null;
  const line = lineFrom(text, start);
  const dates: Record<string, PlanningDate | null> = {};
  for (const match of line.text.matchAll(PLANNING_KEYWORD)) {
    const at = match.index + match[0].length;
    TIMESTAMP.lastIndex = at;
    const raw = TIMESTAMP.exec(line.text)?.[0];
    const date = raw
      ? { raw, start: start + at, end: start + at + raw.length, keywordStart: start + match.index }
      : null;
    dates[match[1] ?? ""] = date;
  }
  const [scheduled = null, deadline = null, closed = null] = [dates.SCHEDULED, dates.DEADLINE, dates.CLOSED];
  return { start, end: line.end, scheduled, deadline, closed };
}

/** One line that is not a property spoils the whole drawer, as in Emacs. */
export function scanDrawer(text: string, start: number): PropertyDrawer | null {
  DRAWER_OPEN.lastIndex = start;
  if (!DRAWER_OPEN.test(text)) return null;
  const properties: Property[] = [];
  for (let at = DRAWER_OPEN.lastIndex; at < text.length;) {
    PROPERTY_LINE.lastIndex = at;
    const match = PROPERTY_LINE.exec(text);
    if (!match) return null;
    const end = PROPERTY_LINE.lastIndex;
    const key = (match[1] ?? "").toUpperCase();
    const rest = match[2] ?? "";
    const value = trimBlanks(rest.endsWith("\r") ? rest.slice(0, -1) : rest);
    if (key === "END" && value === "") return { start, end, closeStart: at, properties };
    properties.push({ key, value, start: at, end });
    at = end;
  }
  return null;
}
