// The parts of a file that can be forgotten, edited or moved.
import { bodyLines } from "../../formats/org/body.ts";
import { ancestors, type Headline, lineAt, type OrgDocument, type Span } from "../../formats/org/document.ts";
import { isOrgFile } from "../../formats/org/file-names.ts";
import { type Line, linesIn } from "../../formats/org/lines.ts";
import { scanOrg } from "../../formats/org/scan.ts";
import type { Memex } from "../../notes/memex.ts";
import { isInside } from "../../vault/paths.ts";
import type { Source } from "../../vault/source.ts";

/** A `fact` is a list item, `text` a paragraph, an `entry` or `section` a subtree, and a `note` a whole file. */
export type TargetKind = "fact" | "text" | "entry" | "section" | "note";

/** The span is all that goes with it: an item's sub-items, a headline's subtree. */
export interface Target extends Span {
  readonly kind: TargetKind;
  /** The lines that an edit rewrites. Null where there are none: a block, a table, a note with no title. */
  readonly own: Span | null;
  /** The headline that it is, or stands under. */
  readonly headline: Headline | null;
  /** The titles above it, outermost first. */
  readonly path: readonly string[];
}

export interface Page {
  readonly source: Source;
  /** A file that is not Org reads as one with no headlines. */
  readonly doc: OrgDocument;
  readonly isOrg: boolean;
  readonly targets: readonly Target[];
}

interface Block {
  readonly kind: "fact" | "text";
  readonly start: number;
  end: number;
  own: Span | null;
}

/** The indentation, the bullet and any checkbox. */
export const BULLET = /^[ \t]*(?:[-+*]|\d+[.)])[ \t]+(?:\[[ Xx-]\][ \t]+)?/;
const FENCE = /^[ \t]*(?:#\+begin_(\S+)|(```|~~~))/i;
const MARKDOWN_HEADING = /^#{1,6} /;

function indentOf(line: Line): number {
  return line.text.search(/\S/);
}

/** The index of the last line of the block that opens at `at`; `at` itself if none does. */
function blockEnd(lines: readonly Line[], at: number): number {
  const [, name, ticks] = FENCE.exec(lines[at]?.text ?? "") ?? [];
  const closer = name ? `#+end_${name.toLowerCase()}` : ticks;
  for (let next = at + 1; closer && next < lines.length; next++) {
    if (lines[next]?.text.trim().toLowerCase().startsWith(closer)) return next;
  }
  return at;
}

/** The items and paragraphs among an entry's lines. A block is one paragraph, so that it is never cut in half. */
function blocksIn(all: readonly Line[]): Block[] {
  const lines = all.filter((line) => indentOf(line) >= 0);
  const blocks: Block[] = [];
  let open: { indent: number; block: Block }[] = [];
  let paragraph = null as Block | null;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    const last = blockEnd(lines, at);
    const [plain, { end }] = [last === at && !/^[ \t]*\|/.test(line.text), lines[last] as Line];
    open = open.filter(({ indent }) => indent < indentOf(line));
    for (const { block } of open) block.end = end;
    const holder = open.at(-1)?.block ?? paragraph;
    const joins = holder?.own?.end === line.start && plain;
    if (BULLET.test(line.text)) {
      const block = { kind: "fact" as const, start: line.start, end, own: { start: line.start, end } };
      open.push({ indent: indentOf(line), block });
      blocks.push(block);
      paragraph = null;
    } else if (MARKDOWN_HEADING.test(line.text)) paragraph = null;
    else if (holder && joins) Object.assign(holder, { end, own: { start: holder.start, end } });
    else if (paragraph?.end === line.start && !paragraph.own && last === at && !plain) paragraph.end = end;
    else if (open.length === 0) {
      blocks.push(
        (paragraph = { kind: "text", start: line.start, end, own: plain ? { start: line.start, end } : null }),
      );
    }
    at = last;
  }
  return blocks;
}

/** Daily logs and the archive are a record of what was typed, so they are never changed. */
export function isRecord({ settings: { layout } }: Memex, file: string): boolean {
  if ([layout.inbox, layout.gtd, layout.knowledge].includes(file)) return false;
  const within = (folder: string): boolean => folder !== "" && isInside(file.toLowerCase(), folder.toLowerCase());
  return within(layout.daily) || within(layout.archive) || file === layout.ledger || /\.org_archive$/i.test(file);
}

function wholeNote({ settings: { layout } }: Memex, file: string, doc: OrgDocument): Target[] {
  if ([layout.inbox, layout.gtd, layout.knowledge].includes(file)) return [];
  const own = [...linesIn(doc.text, doc.start, doc.preambleEnd)].find((line) => /^#\+title:/i.test(line.text)) ?? null;
  return [{ kind: "note", start: 0, end: doc.text.length, own, headline: null, path: [] }];
}

export function readPage(memex: Memex, file: string): Page {
  const source = memex.vault.read(file);
  const { text } = source;
  const isOrg = isOrgFile(file);
  const doc = isOrg
    ? scanOrg(text, memex.vault.keywords)
    : {
        ...scanOrg(/^\uFEFF?(?:[^\r\n]*\r\n)?/.exec(text)?.[0] ?? ""),
        text,
        preambleEnd: text.length,
        headlines: [],
        drawer: null,
      };
  if (!source.bytes) return { source, doc, isOrg, targets: [] };
  const top = blocksIn(isOrg ? bodyLines(doc, null) : [...linesIn(text, doc.start)]);
  const targets: Target[] = [
    ...wholeNote(memex, file, doc),
    ...top.map((block) => ({ ...block, headline: null, path: [] })),
  ];
  for (const headline of doc.headlines) {
    const path = ancestors(headline).map(({ title }) => title);
    const blocks = blocksIn(bodyLines(doc, headline));
    const isSection =
      file === memex.settings.layout.knowledge && !headline.drawer?.properties.some(({ key }) => key === "AUTHOR");
    const own = { start: headline.start, end: headline.lineEnd };
    targets.push({
      kind: isSection ? "section" : "entry",
      start: headline.start,
      end: headline.subtreeEnd,
      own,
      headline,
      path,
    });
    const below = [...path, headline.title];
    for (const block of blocks) targets.push({ ...block, headline, path: below });
  }
  return { source, doc, isOrg, targets };
}

export function lineOf(page: Page, target: Target): number {
  return lineAt(page.doc, target.start);
}

/** Whether a target is private, or holds something that is. */
export function isPrivate({ privacy }: Memex, { doc, isOrg }: Page, target: Target): boolean {
  if (!isOrg) return privacy.hasPrivateTag(doc.text);
  return privacy.covers(doc, target.headline) || privacy.hasPrivateTag(doc.text.slice(target.start, target.end));
}
