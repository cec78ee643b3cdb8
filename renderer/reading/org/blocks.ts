// Org's elements, read as `org-element` reads them, into the tree that Markdown also has.
import type { Blockquote, Heading, List, ListItem, Paragraph, PhrasingContent } from "mdast";
import { unescapeOrg } from "../../../core/formats/org/defuse.ts";
import { scanHeadline } from "../../../core/formats/org/scan-headline.ts";
import { capitalised, nodesIn, paragraphOf, textNode } from "../nodes.ts";
import type { OrgDefinitions } from "./definitions.ts";
import { orgInline } from "./inline.ts";
import {
  BLOCK,
  type Block,
  closingLine,
  DRAWER,
  type ElementParser,
  ENVIRONMENT,
  formulaEnd,
  indentOf,
  isBlank,
  ITEM,
  outdented,
  type Region,
  runEnd,
} from "./lines.ts";
import { GRID_RULE, gridTable, table } from "./table.ts";

const MAX_DEPTH = 16;
const FILLED_LENGTH = 50;
const HEADLINE = /^\*+ /;
const FOOTNOTE = /^\[fn:([\p{L}\p{N}_-]+)\][ \t]*/u;
const KEYWORD = /^[ \t]*#\+([^\s:[]+)(?:\[.*\])?:[ \t]*(.*)/;
const FIXED_WIDTH = /^[ \t]*:(?: |$)/;
const RULE = /^[ \t]*-{5,}[ \t]*$/;
const PROSE_ENVIRONMENT =
  /^\s*\\begin\{(theorem|lemma|proposition|corollary|conjecture|claim|definition|proof|remark|example|exercise|itemize|enumerate)\*?\}(?:\[(.*?)\])?(?:\\label\{.*?\})?([^]*)\\end\{\1\*?\}\s*$/;
const PLANNING = /^[ \t]*(?:SCHEDULED|DEADLINE|CLOSED):[ \t]*[<[]/;
/** Blank lines, comments, and what Org logs in an entry, unless the user added a note to it. */
const UNSHOWN = /^[ \t]*(?:$|#(?: |$)|#\+(?:begin|end):|CLOCK: |- +State +"[^"]*" +from (?!.*\\\\\s*$))/i;
const ENDS_PARAGRAPH = [UNSHOWN, KEYWORD, FIXED_WIDTH, RULE, FOOTNOTE, ITEM, GRID_RULE, /^[ \t]*\||^%%\(/];

function nested(region: Region, lines: readonly string[], at: number): Block[] {
  return elementsOf({ ...region, lines, first: region.first + at, depth: region.depth + 1 });
}

/** For what follows a bullet or a footnote's label: the escape keeps it from opening an element. */
function nestedAfter(region: Region, words: string, at: number, end: number): Block[] {
  return nested(region, [words && `\u200B\u200B${words}`, ...region.lines.slice(at + 1, end)], at);
}

function callout(kind: string, title: PhrasingContent[], children: Block[], fold: "closed" | null): Blockquote {
  return { type: "blockquote", children: [paragraphOf(title), ...children], data: { callout: { kind, fold } } };
}

function blockOf(region: Region, kind: string, at: number, end: number): Block {
  const { lines, definitions } = region;
  const inside = lines.slice(at + 1, end);
  const [opening = "", , ticks, word = ""] = BLOCK.exec(unescapeOrg(lines[at]!)) ?? [];
  if (kind === "comment") return { type: "hidden" };
  if (kind === "verse") return paragraphOf(orgInline(outdented(inside).join("\n"), definitions), { role: "verse" });
  if (kind === "quote" || kind === "center") return { type: "blockquote", children: nested(region, inside, at + 1) };
  if (kind !== "src" && kind !== "example" && kind !== "export") {
    const name = `${word}${unescapeOrg(lines[at]!).slice(opening.length)}`.replace(/(?:^|\s):.*/, "").trim();
    const title = capitalised(kind.replaceAll(/[_-]/g, " ")) + (name ? ` (${name.replace(/^\[(.*)\]$/, "$1")})` : "");
    return callout(kind, orgInline(title, definitions), nested(region, inside, at + 1), null);
  }
  const code = outdented(inside).map((line) => (ticks ? line : line.replace(/^(\s*,*),(?=\*|#\+)/, "$1")));
  const node: Block = { type: "code", lang: (kind !== "example" && word) || null, value: unescapeOrg(code.join("\n")) };
  return kind === "export" ? callout(kind, [textNode(`For export to ${word || "a format"}`)], [node], "closed") : node;
}

/** A theorem or a list in LaTeX is text, which KaTeX cannot draw. Null for any other environment. */
function proseEnvironment(region: Region, at: number, end: number): Block[] | null {
  const text = region.lines.slice(at, end + 1).join("\n");
  const [, kind, name, body = ""] = PROSE_ENVIRONMENT.exec(text) ?? [];
  if (!kind) return null;
  const isList = kind === "itemize" || kind === "enumerate";
  const inside = isList ? body.replaceAll(/^([ \t]*)\\item\b/gm, kind === "itemize" ? "$1-" : "$011.") : body;
  const children = nested(region, inside.split("\n"), at);
  const title = orgInline(capitalised(kind) + (name ? ` (${name})` : ""), region.definitions);
  return isList ? children : [callout(kind, title, children, null)];
}

/** A block, a drawer or a LaTeX environment. */
const enclosed: ElementParser = (region, at) => {
  const { lines } = region;
  const end = lines[at]!.startsWith("\u200B\u200B") && !lines[at]!.includes("\\begin") ? null : closingLine(lines, at);
  if (end === null) return null;
  const line = unescapeOrg(lines[at]!);
  const prose = proseEnvironment(region, at, end);
  if (prose) return [prose, end + 1];
  if (ENVIRONMENT.test(line)) {
    const value = unescapeOrg(outdented(lines.slice(at, end + 1)).join("\n"));
    return [[{ type: "maths", value, display: true }], end + 1];
  }
  const drawer = DRAWER.exec(line)?.[1]?.toLowerCase();
  if (drawer === undefined) {
    const kind = BLOCK.exec(line)?.[1]?.toLowerCase() ?? "src";
    const node = blockOf(region, kind, at, end);
    node.data = { ...node.data, block: kind };
    return [[node], end + 1];
  }
  const children = /^(?:properties|logbook)$/.test(drawer) ? [] : nested(region, lines.slice(at + 1, end), at + 1);
  const isBare = drawer === "results" || children.length === 0;
  return [isBare ? children : [callout("drawer", [textNode(capitalised(drawer))], children, "closed")], end + 1];
};

const fixedWidth: ElementParser = ({ lines }, at) => {
  const end = runEnd(lines, at, (line) => FIXED_WIDTH.test(line));
  const value = lines.slice(at, end).map((line) => line.replace(FIXED_WIDTH, ""));
  return end > at ? [[{ type: "code", value: unescapeOrg(value.join("\n")) }], end] : null;
};

/** An item runs until a line that is indented no further than its bullet, or two blank lines. */
function itemEnd(lines: readonly string[], at: number): number {
  const indent = indentOf(lines[at]!);
  let end = formulaEnd(lines, at) + 1;
  for (; end < lines.length; end++) {
    const line = lines[end]!;
    if (isBlank(line) ? isBlank(lines[end + 1] ?? "") : indentOf(line) <= indent) break;
    end = closingLine(lines, end) ?? formulaEnd(lines, end);
  }
  return end;
}

function itemOf(region: Region, at: number, end: number, ordered: boolean): ListItem {
  const line = region.lines[at]!.replace(ITEM, "");
  const [lead = "", mark] = /^(?:\[@\w+\]\s*)?(?:\[([ Xx-])\](?:\s+|$))?/.exec(line) ?? [];
  const [tag = "", term] = (!ordered && /^(\S.{0,500}?)[ \t]::(?:[ \t]+|$)/.exec(line.slice(lead.length))) || [];
  const children = nestedAfter(region, line.slice(lead.length + tag.length), at, end);
  if (term) {
    const definition = children[0]?.type === "paragraph" ? (children.shift() as Paragraph).children : [];
    const name: PhrasingContent = { type: "strong", children: orgInline(term.trim(), region.definitions) };
    children.unshift(paragraphOf([name, textNode(": "), ...definition]));
  }
  const checked = mark ? /x/i.test(mark) : null;
  return { type: "listItem", spread: false, checked, data: { line: region.first + at, mark }, children };
}

const list: ElementParser = (region, at) => {
  const { lines } = region;
  if (!ITEM.test(lines[at]!)) return null;
  const indent = indentOf(lines[at]!);
  const [, number, counter] = /^\s*(\d+)\S\s*(?:\[@(\d+)\])?/.exec(lines[at]!) ?? [];
  const ordered = number !== undefined;
  const node: List = {
    type: "list",
    ordered,
    start: ordered ? Number(counter ?? number) : null,
    spread: false,
    children: [],
  };
  let next = at;
  while (ITEM.test(lines[next] ?? "") && indentOf(lines[next]!) === indent && !UNSHOWN.test(lines[next]!)) {
    const end = itemEnd(lines, next);
    node.children.push(itemOf(region, next, end, ordered));
    next = end;
  }
  return [[node], next];
};

const footnote: ElementParser = (region, at) => {
  const { lines } = region;
  const [opening, label] = FOOTNOTE.exec(lines[at]!) ?? [];
  if (!opening || !label) return null;
  const end = runEnd(
    lines,
    at + 1,
    (line, n) => !FOOTNOTE.test(line) && !(isBlank(line) && isBlank(lines[n + 1] ?? "")),
  );
  const children = nestedAfter(region, lines[at]!.slice(opening.length), at, end);
  return [[{ type: "footnoteDefinition", identifier: label, label, children }], end];
};

/** Keywords are settings. A caption and a picture's width go to the element below them, and two name another file. */
const keywords: ElementParser = (region, at) => {
  const { lines, definitions } = region;
  const end = runEnd(lines, at, (line) => KEYWORD.test(line));
  if (end === at) return null;
  const pairs = lines.slice(at, end).map((line) => KEYWORD.exec(line)!);
  const valuesOf = (name: RegExp): string[] =>
    pairs.flatMap(([, key = "", value = ""]) => (name.test(key) ? value : []));
  const embeds = valuesOf(/^(?:include|transclude)$/i).map((value) => {
    const [, link, label, quoted, bare] = /^(?:\[\[([^\]]+)\](?:\[(.*?)\])?\]|"([^"]+)"|(\S+))/.exec(value) ?? [];
    const name = link ?? quoted ?? bare ?? "";
    return paragraphOf([{ type: "embed", url: link ?? `file:${name}`, label: label ?? name }]);
  });
  const [blocks, next] = isBlank(lines[end] ?? "") ? [[], end] : elementAt(region, end);
  const width = Number(/:width +"?(\d+)(?:px)?"?(?!\S)/.exec(valuesOf(/^attr_(?:org|html)$/i).join(" "))?.[1]);
  for (const node of width && blocks[0] ? nodesIn(blocks[0]) : []) if (node.type === "image") node.data = { width };
  const caption = valuesOf(/^caption$/i).join(" ");
  const below = caption ? [paragraphOf(orgInline(caption, definitions), { role: "caption" })] : [];
  return [[...embeds, ...blocks, ...below], next];
};

const other: ElementParser = ({ lines }, at) => {
  const line = lines[at]!;
  if (RULE.test(line)) return [[{ type: "thematicBreak" }], at + 1];
  if (line.startsWith("%%(")) return [[{ type: "code", lang: "lisp", value: line }], at + 1];
  return UNSHOWN.test(line) ? [[], at + 1] : null;
};

/**
 * A long line was wrapped by the editor, and so was a shorter one that a long word or link did not fit on. After any other,
 * and before "Source:", the break was meant.
 */
function isFilled(line: string, next = ""): boolean {
  if (/^\s*\p{Lu}\p{L}*: /u.test(next)) return false;
  const word = /^\s*(\[\[.*?\]\]|\S*)/.exec(next)?.[1] ?? "";
  const isMidSentence = /[\p{L},] *$/u.test(line) && !/^\p{Lu}/u.test(word);
  return line.length >= FILLED_LENGTH || (isMidSentence && line.length + word.length >= FILLED_LENGTH);
}

const paragraph: ElementParser = ({ lines, definitions, depth }, at) => {
  let end = formulaEnd(lines, at) + 1;
  const endsAt = (n: number): boolean =>
    depth < MAX_DEPTH && (ENDS_PARAGRAPH.some((start) => start.test(lines[n]!)) || closingLine(lines, n) !== null);
  while (end < lines.length && !endsAt(end)) end = formulaEnd(lines, end) + 1;
  const text = lines.slice(at, end).map((line, place, all) => {
    return line.replace(/^\u200B+/, "").trim() + (isFilled(line, all[place + 1]) ? "\r" : "\n");
  });
  const children = orgInline(text.join("").trimEnd(), definitions);
  if (children.at(-1)?.type === "break") children.pop();
  return [[paragraphOf(children)], end];
};

const PARSERS = [other, enclosed, keywords, fixedWidth, footnote, gridTable, table, list];

function elementAt(region: Region, at: number): [Block[], number] {
  let found: [Block[], number] | null = null;
  for (const parse of region.depth < MAX_DEPTH ? PARSERS : []) found ??= parse(region, at);
  found ??= paragraph(region, at)!;
  for (const block of found[0]) block.data = { line: region.first + at, ...block.data };
  return found;
}

function elementsOf(region: Region): Block[] {
  const blocks: Block[] = [];
  for (let at = 0; at < region.lines.length;) {
    const [found, next] = elementAt(region, at);
    for (const block of found) blocks.push(block);
    at = next;
  }
  return blocks;
}

function headingOf(line: string, at: number, definitions: OrgDefinitions): Heading {
  const { level, todo, priority, title, tags } = scanHeadline(line, definitions.states);
  const space = textNode(" ");
  const children: PhrasingContent[] = [
    ...(todo ? [{ type: "state" as const, value: todo, done: definitions.states.get(todo) }, space] : []),
    ...(priority ? [{ type: "state" as const, value: priority }, space] : []),
    ...orgInline(title, definitions),
    ...tags.filter(Boolean).flatMap((value) => [space, { type: "tag" as const, value }]),
  ];
  return { type: "heading", depth: Math.min(level, 6) as Heading["depth"], children, data: { line: at } };
}

export function orgBlocks(text: string, definitions: OrgDefinitions): Block[] {
  const lines = text.split("\n");
  const blocks: Block[] = [];
  for (let at = 0; at < lines.length;) {
    if (HEADLINE.test(lines[at]!)) {
      blocks.push(headingOf(lines[at]!, at++, definitions));
      if (PLANNING.test(lines[at] ?? "")) {
        const words = lines[at++]!.trim().replaceAll(/([A-Z]+):/g, (_, name: string) => capitalised(name));
        blocks.push(
          paragraphOf(orgInline(words.replaceAll(/(?<=[>\]]) +/g, " · "), definitions), { role: "planning" }),
        );
      }
    }
    const end = runEnd(lines, at, (line) => !HEADLINE.test(line));
    for (const block of elementsOf({ lines: lines.slice(at, end), first: at, depth: 0, definitions }))
      blocks.push(block);
    at = end;
  }
  return blocks;
}
