// The list items and paragraphs among an entry's lines.
import { bodyLines } from "./body.ts";
import type { Headline, OrgDocument, Span } from "./document.ts";
import type { Line } from "./lines.ts";

/** The span is whole lines, and for an item takes in all that hangs under it. */
export interface TextBlock {
  readonly kind: "item" | "paragraph";
  readonly start: number;
  end: number;
  /** Its own words, with the lines that they wrap over. Null for a block or a table. */
  own: Span | null;
  /** The item that an item stands under. */
  readonly parent: TextBlock | null;
}

/** With the indentation. In Org, a star at the margin never gets this far: it is a headline. */
export const BULLET = /^[ \t]*(?:[-+*]|\d{1,9}[.)])[ \t]+/;
const FENCE = /^[ \t]*(?:#\+begin_(\S+)|(```|~~~))/i;

/** Gives the index of the last line of the block that opens at a line; that line's own if none does. */
function blockEnds(lines: readonly Line[]): (at: number) => number {
  const closers = lines.map(({ text }) => /^[ \t]*(#\+end_\S+|```|~~~)/i.exec(text)?.[1]?.toLowerCase());
  const last = new Map(closers.map((closer, at) => [closer, at]));
  return (at) => {
    const [, name, ticks] = FENCE.exec(lines[at]?.text ?? "") ?? [];
    const closer = name ? `#+end_${name.toLowerCase()}` : ticks;
    return closer && (last.get(closer) ?? -1) > at ? closers.indexOf(closer, at + 1) : at;
  };
}

/** In file order. A block is one paragraph, so that it is never cut in half. */
export function blocksIn(lines: readonly Line[]): TextBlock[] {
  const blocks: TextBlock[] = [];
  const open: { indent: number; block: TextBlock }[] = [];
  const blockEnd = blockEnds(lines);
  let paragraph = null as TextBlock | null;
  let [blanks, reached] = [0, 0];
  const close = (indent: number): void => {
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop()!.block.end = reached;
  };
  for (let at = 0; at < lines.length; at++) {
    const { start, text } = lines[at]!;
    const indent = text.search(/\S/);
    blanks = indent < 0 ? blanks + 1 : 0;
    // Two blank lines end a list.
    if (blanks > 1) close(0);
    if (indent < 0) continue;
    const last = blockEnd(at);
    const [plain, { end }] = [last === at && text[indent] !== "|", lines[last]!];
    close(indent);
    const parent = open.at(-1)?.block ?? null;
    const holder = parent ?? paragraph;
    if (BULLET.test(text)) {
      blocks.push({ kind: "item", start, end, own: { start, end }, parent });
      open.push({ indent, block: blocks.at(-1)! });
      paragraph = null;
    } else if (plain && holder?.own?.end === start) Object.assign(holder, { end, own: { start: holder.start, end } });
    else if (paragraph?.end === start && !paragraph.own && last === at && !plain) paragraph.end = end;
    else if (!parent)
      blocks.push((paragraph = { kind: "paragraph", start, end, own: plain ? { start, end } : null, parent }));
    [at, reached] = [last, end];
  }
  close(0);
  return blocks;
}

/** The list items, at any depth, in one entry's own text, or (for null) above the first headline. */
export function itemsUnder(
  doc: OrgDocument,
  headline: Headline | null,
  lines = bodyLines(doc, headline),
): (TextBlock & { own: Span })[] {
  return blocksIn(lines).filter((block): block is TextBlock & { own: Span } => block.kind === "item");
}
