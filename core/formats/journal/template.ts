// The date formats and templates of Obsidian's daily notes, which are Moment's.
import { ENGLISH_NAMES } from "./date-names.ts";
import { formatDate } from "./date-pattern.ts";

const CODE_OF_TOKEN: Record<string, string> = {
  YYYY: "%Y",
  GGGG: "%G",
  YY: "%y",
  Q: "%q",
  MMMM: "%B",
  MMM: "%b",
  MM: "%m",
  M: "%-m",
  DD: "%d",
  Do: "%o",
  D: "%-d",
  dddd: "%A",
  ddd: "%a",
  WW: "%V",
  W: "%-V",
  HH: "%H",
  H: "%-H",
  hh: "%I",
  h: "%-I",
  A: "%p",
  a: "%P",
  mm: "%M",
  ss: "%S",
};
/** Text in brackets, and each run of one letter that Moment gives a meaning. */
const TOKEN = /\[([^\]]*)\]|[DMQWdw]o|([AaDdEeGgHhkLlMmNQSsWwXxYyZz])\2*/g;

/** A Moment format as a date pattern; null if it has a token that no code stands for. */
export function patternOfFormat(format: string): string | null {
  const isKnown = [...format.matchAll(TOKEN)].every(([token, text]) => text !== undefined || token in CODE_OF_TOKEN);
  if (!isKnown || format.includes("%")) return null;
  return format.replaceAll(TOKEN, (token, text?: string) => text ?? CODE_OF_TOKEN[token]!);
}

const DAYS_AWAY: Record<string, number> = { yesterday: -1, tomorrow: 1 };
const DAYS_IN: Record<string, number> = { d: 1, w: 7 };

/** Fills in `{{title}}`, `{{date}}`, `{{time}}`, `{{date:FORMAT}}`, `{{date+1d}}` and `{{yesterday}}`. Anything else stays. */
export function fillTemplate(
  text: string,
  { title, date }: { title: string; date: Date },
  names = ENGLISH_NAMES,
): string {
  const field = /\{\{ *(title|date|time|yesterday|tomorrow) *(?:([+-]\d{1,4})([dw]))? *(?::([^{}\n]{1,100}))?\}\}/gi;
  return text.replaceAll(field, (whole, given: string, count?: string, unit?: string, format?: string) => {
    const name = given.toLowerCase();
    if (name === "title") return title;
    const pattern = format ? patternOfFormat(format.trim()) : name === "time" ? "%H:%M" : "%F";
    const moved = new Date(date);
    moved.setDate(date.getDate() + (DAYS_AWAY[name] ?? Number(count ?? 0) * (DAYS_IN[unit ?? ""] ?? 0)));
    return pattern === null ? whole : formatDate(pattern, moved, names);
  });
}
