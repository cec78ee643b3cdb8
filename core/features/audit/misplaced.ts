// Emacs reads a planning line and a property drawer only straight after the headline, in that order.
import { drawers } from "../../formats/org/body.ts";
import type { Headline, OrgDocument, PropertyDrawer, Span } from "../../formats/org/document.ts";
import { linesIn } from "../../formats/org/lines.ts";
import { scanDrawer } from "../../formats/org/scan-meta.ts";

export interface Misplaced {
  /** A drawer that would be read if it stood in its place. */
  readonly drawer: PropertyDrawer | null;
  readonly planning: Span | null;
  /** Moving them is enough. It is not for a second drawer, or one with a line that is no property. */
  readonly movable: boolean;
}

const ONLY_DATES =
  /^[ \t]*(?:(?:SCHEDULED|DEADLINE|CLOSED): *[<[]\d{4}-[^\]>]{0,80}[\]>](?:--<[^>]{0,80}>)?[ \t]*){1,3}$/;

/** Null if all is in order. A null headline asks about the file's own drawer. */
export function findMisplaced(doc: OrgDocument, headline: Headline | null): Misplaced | null {
  const [start, end] = headline ? [headline.metaEnd, headline.end] : [doc.drawer?.end ?? doc.start, doc.preambleEnd];
  if (!/:PROPERTIES:|SCHEDULED:|DEADLINE:|CLOSED:/i.test(doc.text.slice(start, end))) return null;
  const all = drawers(doc, headline);
  let planning: Span | null = null;
  let afterDrawer = Boolean(headline?.drawer);
  // Further down, among prose, such a line is only text.
  for (const line of headline ? linesIn(doc.text, start, end) : []) {
    if (all.some((drawer) => drawer.start <= line.start && line.start < drawer.end)) afterDrawer = true;
    else {
      if (afterDrawer && ONLY_DATES.test(line.text)) planning = line;
      break;
    }
  }
  const [stray, ...more] = all.filter(({ name }) => name === "PROPERTIES");
  const unclosed = !stray && /^[ \t]*:PROPERTIES:[ \t]*\r?$/i.test(doc.text.slice(start, end).split("\n", 1)[0] ?? "");
  if (!stray && !planning && !unclosed) return null;
  const drawer = stray && !(headline ?? doc).drawer ? scanDrawer(doc.text, stray.start) : null;
  const movable =
    !unclosed && more.length === 0 && Boolean(drawer) === Boolean(stray) && !(planning && headline?.planning);
  return { drawer, planning, movable };
}
