// Reads the body of an Org entry into Markdown's tree, so that one renderer and one copier serve both formats.
import type { BlockContent, Heading, List, ListItem, RootContent, Table } from "mdast";
import { unescapeOrg } from "../../../core/formats/org/defuse.ts";
import { BULLET } from "../../../core/formats/org/items.ts";
import { orgInline } from "./inline.ts";

/** Reads the block that starts at a line, and says where the next one starts. */
type BlockParser = (lines: readonly string[], at: number, depth: number) => [BlockContent[], number] | null;

const MAX_DEPTH = 12;
const FILLED_LENGTH = 50;
const OPENS_BLOCK = /^\*+ |^\s*(?:#\+|\||:(?: |$)|-{5,}\s*$|```)/;

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** The margin that all the lines share is the file's layout. The rest of their indentation is the code's own. */
function outdented(lines: readonly string[]): string[] {
  const margin = lines.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), Infinity);
  return lines.map((line) => line.slice(Math.min(margin, indentOf(line))));
}

function runEnd(lines: readonly string[], from: number, goesOn: (line: string) => boolean): number {
  let end = from;
  while (end < lines.length && goesOn(lines[end]!)) end++;
  return end;
}

const headline: BlockParser = (lines, at) => {
  const [, stars, title = ""] = /^(\*+) (.*)/.exec(lines[at]!) ?? [];
  if (!stars) return null;
  const children = orgInline(
    title.replace(/(?<=\S)\s+:(\S+):\s*$/, (_, tags: string) => ` #${tags.replaceAll(":", " #")}`),
  );
  return [[{ type: "heading", depth: Math.min(stars.length, 6) as Heading["depth"], children }], at + 1];
};

const fenced: BlockParser = (lines, at, depth) => {
  const [, name, lang, ticks, tickLang] =
    /^\s*(?:#\+begin_(\S+)(?:\s+(\S+))?|(```)(\S*))/i.exec(unescapeOrg(lines[at]!)) ?? [];
  const closer = name ? `#+end_${name.toLowerCase()}` : ticks;
  const end = closer
    ? runEnd(lines, at + 1, (line) => unescapeOrg(line).trim().toLowerCase() !== closer)
    : lines.length;
  if (end >= lines.length) return null;
  const inside = outdented(lines.slice(at + 1, end));
  if (/^comment$/i.test(name ?? "")) return [[], end + 1];
  if (name && !/^(?:src|example|export|verse)$/i.test(name))
    return [[{ type: "blockquote", children: blocksOf(inside, depth + 1) }], end + 1];
  const value = unescapeOrg(inside.map((line) => (name ? line.replace(/^(\s*,*),(?=\*|#\+)/, "$1") : line)).join("\n"));
  return [[{ type: "code", lang: (lang ?? tickLang) || null, value }], end + 1];
};

const fixedWidth: BlockParser = (lines, at) => {
  const end = runEnd(lines, at, (line) => /^\s*:(?: |$)/.test(line));
  const value = lines
    .slice(at, end)
    .map((line) => line.replace(/^\s*: ?/, ""))
    .join("\n");
  return end > at ? [[{ type: "code", value }], end] : null;
};

const table: BlockParser = (lines, at) => {
  const end = runEnd(lines, at, (line) => /^\s*\|/.test(line));
  const rows = lines.slice(at, end).map((line) => line.trim());
  const isRule = (row = ""): boolean => row.startsWith("|-");
  const cells = rows.filter((row) => !isRule(row)).map((row) => row.replace(/\|$/, "").split("|").slice(1));
  const node: Table = {
    type: "table",
    children: cells.map((row) => ({
      type: "tableRow",
      children: row.map((cell) => ({ type: "tableCell", children: orgInline(cell.trim()) })),
    })),
    data: { headless: !isRule(rows[isRule(rows[0]) ? 2 : 1]) },
  };
  return end > at ? [cells.length > 0 ? [node] : [], end] : null;
};

function itemOf([first = "", ...rest]: readonly string[], depth: number): ListItem {
  const line = first.replace(BULLET, "").trimEnd();
  const [lead = "", mark] = /^(?:\[@\w+\]\s+)?(?:\[([ Xx-])\](?:\s+|$))?/.exec(line) ?? [];
  const words = line.slice(lead.length).replace(/^(\S.{0,200}?) ::(?= |$)/, "*$1*:");
  // The escape keeps an item's own words from being read as a block.
  const children = blocksOf(
    [`\u200B${words}`, ...outdented(rest).map((one) => (/^\*+ /.test(one) ? ` ${one}` : one))],
    depth + 1,
  );
  return {
    type: "listItem",
    spread: false,
    checked: mark ? /x/i.test(mark) : null,
    data: { line, partial: mark === "-" },
    children,
  };
}

const list: BlockParser = (lines, at, depth) => {
  if (!BULLET.test(lines[at]!)) return null;
  const indent = indentOf(lines[at]!);
  const node: List = { type: "list", ordered: /^\s*\d/.test(lines[at]!), spread: false, children: [] };
  let next = at;
  while (BULLET.test(lines[next] ?? "") && indentOf(lines[next]!) === indent && !lines[next]!.startsWith("* ")) {
    const end = runEnd(lines, next + 1, (line) => line.trim() === "" || indentOf(line) > indent);
    node.children.push(itemOf(lines.slice(next, end), depth));
    next = end;
  }
  return [[node], next];
};

const other: BlockParser = (lines, at) => {
  if (/^\s*-{5,}\s*$/.test(lines[at]!)) return [[{ type: "thematicBreak" }], at + 1];
  return /^\s*(?:$|#(?: |$)|#\+(?:name|results|attr_\w+|tblfm|header):)/i.test(lines[at]!) ? [[], at + 1] : null;
};

/** A long line was wrapped by the editor. After a short one, and before "Source:", the break was meant. */
const paragraph: BlockParser = (lines, at) => {
  const end = runEnd(lines, at + 1, (line) => line.trim() !== "" && !OPENS_BLOCK.test(line) && !BULLET.test(line));
  const text = lines.slice(at, end).map((line, place, all) => {
    const isFilled =
      line.length >= FILLED_LENGTH && !/^\s*\p{L}*: /u.test(all[place + 1] ?? "") && !line.endsWith("\\\\");
    return line.replace(/^\u200B|\\\\$/g, "").trim() + (isFilled ? " " : "\n");
  });
  return [[{ type: "paragraph", children: orgInline(text.join("").trimEnd()) }], end];
};

function blocksOf(lines: readonly string[], depth: number): BlockContent[] {
  const readers = depth < MAX_DEPTH ? [headline, fenced, fixedWidth, table, list, other, paragraph] : [paragraph];
  const blocks: BlockContent[] = [];
  for (let at = 0; at < lines.length;) {
    for (const read of readers) {
      const found = read(lines, at, depth);
      if (!found) continue;
      blocks.push(...found[0]);
      at = found[1];
      break;
    }
  }
  return blocks;
}

export function orgBlocks(text: string): RootContent[] {
  return blocksOf(text.split("\n"), 0);
}
