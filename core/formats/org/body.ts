import { linesOutside, rawBlocks } from "./blocks.ts";
import { unescapeOrg } from "./defuse.ts";
import type { Headline, OrgDocument, Span } from "./document.ts";
import { trimLines } from "./format.ts";
import { type Line, linesIn } from "./lines.ts";

/** The span runs from the opening line through the `:END:` line. */
export interface Drawer extends Span {
  /** In upper case. */
  readonly name: string;
  /** Just past the opening line. */
  readonly contentStart: number;
  readonly closeStart: number;
}

const DRAWER_EDGE = /^[ \t]*:([\p{L}\p{N}_-]+):[ \t]*$/u;
// Whatever Org itself writes into an entry when it is not logging into a drawer.
const BOOKKEEPING = /^[ \t]*(?:CLOCK: \[|- +State +"[^"]*" +from )/;
const SETTING_OR_COMMENT = /^[ \t]*#(?:\+[^ \t:]+:| |$)/;

/** Every line after a headline's properties, or (for null) after the file's, up to the next headline. */
function sectionLines(doc: OrgDocument, headline: Headline | null): Line[] {
  const start = headline ? headline.metaEnd : (doc.drawer?.end ?? doc.start);
  return [...linesIn(doc.text, start, headline ? headline.end : doc.preambleEnd)];
}

function drawersAmong(lines: readonly Line[]): Drawer[] {
  const found: Drawer[] = [];
  let open: { name: string; line: Line } | null = null;
  for (const line of lines) {
    const name = DRAWER_EDGE.exec(line.text)?.[1]?.toUpperCase();
    if (name === "END" && open) {
      const { start, end: contentStart } = open.line;
      found.push({ name: open.name, start, end: line.end, contentStart, closeStart: line.start });
      open = null;
    } else if (name && name !== "END") open ??= { name, line };
  }
  return found;
}

/** An entry's drawers other than its accepted property drawer: logbooks, and misplaced or custom ones. */
export function drawers(doc: OrgDocument, headline: Headline | null): Drawer[] {
  const lines = sectionLines(doc, headline);
  return drawersAmong(linesOutside(lines, rawBlocks(lines)));
}

/**
 * The lines that a person wrote in an entry, or (for null) above the first headline: no drawers, clocks or log lines,
 * and above the first headline no keywords or comments.
 */
export function bodyLines(doc: OrgDocument, headline: Headline | null): Line[] {
  const lines = sectionLines(doc, headline);
  const syntax = new Set(linesOutside(lines, rawBlocks(lines)));
  return linesOutside(lines, drawersAmong([...syntax])).filter(
    (line) => !syntax.has(line) || !(BOOKKEEPING.test(line.text) || (!headline && SETTING_OR_COMMENT.test(line.text))),
  );
}

/** `bodyLines` as one text, with LF endings and no escapes. */
export function bodyText(doc: OrgDocument, headline: Headline | null): string {
  const lines = bodyLines(doc, headline).map((line) => line.text);
  return trimLines(unescapeOrg(lines.join("\n")));
}

/** An entry's title and body as they were typed. A title that is only the body's opening, cut short, is left out. */
export function entryText(doc: OrgDocument, headline: Headline): string {
  const [title, body] = [unescapeOrg(headline.title), bodyText(doc, headline)];
  if (title.length > 1 && title.endsWith("…") && body.startsWith(title.slice(0, -1))) return body;
  return [title, body].filter(Boolean).join("\n");
}
