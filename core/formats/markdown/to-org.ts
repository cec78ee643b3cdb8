// Reads a Markdown file as sections of Org blocks. It is lenient: whatever it does not know is kept as text.
import { defuseBody } from "../org/defuse.ts";
import { orgInline, type References } from "./inline.ts";

/** Defused Org text. An item's `text` is its first paragraph, and the rest of it is `below`. */
export interface Block {
  /** `- ` or `1. ` for a list item; null for anything else. */
  readonly bullet: string | null;
  readonly text: string;
  readonly below: Block[];
}

export interface Section {
  /** Org markup, not defused. */
  readonly title: string;
  readonly blocks: Block[];
  readonly children: Section[];
}

interface Heading {
  readonly level: number;
  readonly title: string;
}

/** What was read, and the index of the first line after it. */
type Read = [Block | Heading, next: number] | null;

interface Scope {
  readonly references: References;
  readonly depth: number;
}

const FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,}) *(.*)$/;
const HEADING = /^ {0,3}(#{1,6}) +(\S.*)$|^(#{2,6})(\p{L}.*)$/u;
const ITEM = /^( *)([-+*•]|\d{1,9}[.)])( +)(?=\S)/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,}$/;
const QUOTE = /^ {0,3}> ?/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[ |:-]+$/;
const REFERENCE = /^ {0,3}\[([^\]^][^\]]{0,99})\]: +<?([^\s>]+)>?(?: +["'(].*)?$/;
/** Deeper nesting is kept as plain lines. */
const MAX_DEPTH = 12;

function indentOf(line: string): number {
  return line.search(/[^ ]/);
}

function plain(text: string): Block {
  return { bullet: null, text, below: [] };
}

function prose(lines: readonly string[], { references }: Scope): string {
  // A line that defines a reference stays as it is, so that its own label does not become a link.
  const converted = lines.map((line) => (REFERENCE.test(line) ? line.trim() : orgInline(line.trim(), references)));
  const text = defuseBody(converted.join("\n"));
  // These would be a comment and a list item in Org.
  return text.replaceAll(/^(?=(?:#|[-+]|\d+[.)])(?: |$))/gm, "\u200B");
}

function literal(info: string, lines: readonly string[]): Block {
  const language = /^[\w+#-]{1,30}(?= |$)/.exec(info)?.[0];
  const [name, rest] = language ? ["src", info.slice(language.length).trim()] : ["example", info];
  // A comma is how Org itself keeps such lines inside a block, and it takes it off again when the code is used.
  const escaped = [...(rest ? [rest] : []), ...lines].map((line) => line.replace(/^(\s*)(?=,*(?:\*|#\+))/, "$1,"));
  return plain([`#+begin_${name} ${language ?? ""}`.trim(), ...escaped.map(defuseBody), `#+end_${name}`].join("\n"));
}

function until(lines: readonly string[], from: number, stops: (line: string, at: number) => boolean): number {
  let at = from;
  while (at < lines.length && !stops(lines[at] ?? "", at)) at++;
  return at;
}

function opensBlock(line: string): boolean {
  return line === "" || [FENCE, HEADING, ITEM, RULE, QUOTE].some((pattern) => pattern.test(line));
}

function readCode(lines: readonly string[], at: number): Read {
  const [, indent = "", fence, info = ""] = FENCE.exec(lines[at] ?? "") ?? [];
  if (!fence) return null;
  const end = until(lines, at + 1, (line) => line.trim().startsWith(fence) && /^[ `~]+$/.test(line));
  const code = lines.slice(at + 1, end).map((line) => line.slice(Math.min(indent.length, Math.max(0, indentOf(line)))));
  return [literal(info, code), end + 1];
}

function readIndentedCode(lines: readonly string[], at: number, { depth }: Scope): Read {
  if (depth > 0 || indentOf(lines[at] ?? "") < 4 || ITEM.test(lines[at] ?? "")) return null;
  let end = until(lines, at, (line) => line !== "" && indentOf(line) < 4);
  while (lines[end - 1] === "") end--;
  return [
    literal(
      "",
      lines.slice(at, end).map((line) => line.slice(4)),
    ),
    end,
  ];
}

function readHeading(lines: readonly string[], at: number, { references, depth }: Scope): Read {
  if (depth > 0) return null;
  const [line = "", next = ""] = [lines[at], lines[at + 1]];
  const [, spaced, title, tight, tightTitle] = HEADING.exec(line) ?? [];
  const level = (spaced ?? tight)?.length;
  const text = (raw: string): string => orgInline(raw.trim(), references);
  if (level) return [{ level, title: text((title ?? tightTitle ?? "").replace(/ #{1,20}$/, "")) }, at + 1];
  if (opensBlock(line) || !/^(?:={2,}|-{2,})$/.test(next)) return null;
  return [{ level: next.startsWith("=") ? 1 : 2, title: text(line) }, at + 2];
}

function readItem(lines: readonly string[], at: number, scope: Scope): Read {
  const [marker, indent = "", bullet = ""] = ITEM.exec(lines[at] ?? "") ?? [];
  if (!marker || scope.depth >= MAX_DEPTH) return null;
  // People indent sub-items by anything from two columns up, and wrap an item's text with no indentation at all.
  const inside = (line: string): boolean => indentOf(line) > indent.length + (ITEM.test(line) ? 1 : 0);
  const wraps = (line: string, index: number): boolean =>
    lines[index - 1] !== "" && !opensBlock(line) && !line.includes("|") && !FENCE.test(lines[index - 1] ?? "");
  let end = until(lines, at + 1, (line, index) => line !== "" && !inside(line) && !wraps(line, index));
  while (lines[end - 1] === "") end--;
  const rest = lines.slice(at + 1, end).map((line) => line.slice(Math.min(marker.length, Math.max(0, indentOf(line)))));
  const first = (lines[at] ?? "").slice(marker.length);
  const [box = ""] = /^\[[ xX]\] +/.exec(first) ?? [];
  const blocks = readBlocks([first.slice(box.length), ...rest], { ...scope, depth: scope.depth + 1 }).filter(isBlock);
  const opening = blocks[0] && !blocks[0].bullet && !/^(?:#\+|\|)/.test(blocks[0].text) ? blocks.shift() : undefined;
  const text = (box && `${box.trimEnd().toUpperCase()} `) + (opening?.text.replaceAll("\n", " ") ?? "");
  return [{ bullet: /\d/.test(bullet) ? `${bullet} ` : "- ", text, below: blocks }, end];
}

function readQuote(lines: readonly string[], at: number, scope: Scope): Read {
  if (!QUOTE.test(lines[at] ?? "")) return null;
  const end = until(lines, at, (line) => !QUOTE.test(line));
  // Org cannot nest quotes, so an inner one keeps its marks.
  const quoted = lines.slice(at, end).map((line) => line.replace(QUOTE, ""));
  const body = defuseBody(
    quoted.map((line) => orgInline(line.replace(/^( *)\* /, "$1- "), scope.references)).join("\n"),
  );
  return [plain(`#+begin_quote\n${body}\n#+end_quote`), end];
}

function opensTable(lines: readonly string[], at: number): boolean {
  return (lines[at] ?? "").includes("|") && TABLE_RULE.test(lines[at + 1] ?? "");
}

function readTable(lines: readonly string[], at: number, { references }: Scope): Read {
  if (!opensTable(lines, at)) return null;
  const end = until(lines, at, (line) => !line.includes("|"));
  const rows = lines.slice(at, end).map((line, index) => {
    const cells = line
      .trim()
      .replace(/^\|/, "")
      .replace(/(?<!\\)\|$/, "")
      .split(/(?<!\\)\|/);
    if (index === 1) return `|${cells.map(() => "---").join("+")}|`;
    return `| ${cells.map((cell) => orgInline(cell.trim(), references).replaceAll("|", "\\vert{}")).join(" | ")} |`;
  });
  return [plain(defuseBody(rows.join("\n"))), end];
}

function readRule(lines: readonly string[], at: number): Read {
  // A rule only draws a line between sections, which headlines do in Org.
  return RULE.test(lines[at] ?? "") ? [plain(""), at + 1] : null;
}

const READERS = [readCode, readIndentedCode, readHeading, readRule, readItem, readQuote, readTable];

function isBlock(part: Block | Heading): part is Block {
  return "text" in part;
}

function readBlocks(lines: readonly string[], scope: Scope): (Block | Heading)[] {
  const parts: (Block | Heading)[] = [];
  for (let at = until(lines, 0, Boolean); at < lines.length; at = until(lines, at, Boolean)) {
    let read: Read = null;
    for (const reader of READERS) read ??= reader(lines, at, scope);
    if (!read) {
      const end = until(lines, at + 1, (line, index) => opensBlock(line) || opensTable(lines, index));
      read = [plain(prose(lines.slice(at, end), scope)), end];
    }
    const [part, next] = read;
    if (!isBlock(part) || part.bullet || part.text) parts.push(part);
    at = next;
  }
  return parts;
}

/** Tabs become spaces in indentation and after a bullet, but not inside code, where they may matter. */
function tidyLines(markdown: string): string[] {
  let fence: string | undefined;
  return markdown.split(/\r\n?|\n/).map((raw) => {
    const line = raw.trimEnd();
    const edge = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
    if (fence && !(edge?.startsWith(fence) && edge === line.trim())) return line;
    fence = fence ? undefined : edge;
    return line.replace(/^[ \t]*(?:(?:[-+*]|\d+[.)]|#+)[\t\u00A0])?/, (lead) =>
      lead.replace(/(?<=\S)\s$/, " ").replaceAll("\t", "    "),
    );
  });
}

/** The file itself is the returned section. Its title is the one `#` heading that opens the file, if there is one. */
export function readMarkdown(markdown: string): Section {
  const lines = tidyLines(markdown);
  const front = lines[0] === "---" && /^[\w-]+:/.test(lines[1] ?? "") ? lines.indexOf("---", 1) : -1;
  const references = new Map<string, string>();
  for (const line of lines) {
    const [, label, target] = REFERENCE.exec(line) ?? [];
    if (label && target) references.set(label.toLowerCase(), target);
  }
  const parts = readBlocks(lines.slice(front + 1), { references, depth: 0 });
  const headings = parts.filter((part): part is Heading => !isBlock(part));
  const [first] = headings;
  const title = first?.level === 1 && headings.filter(({ level }) => level === 1).length === 1 ? first : null;
  const root: Section = {
    title: title?.title ?? "",
    blocks: front > 0 ? [literal("", lines.slice(1, front))] : [],
    children: [],
  };
  const open = [{ level: 0, section: root }];
  for (const part of parts) {
    if (isBlock(part)) open.at(-1)?.section.blocks.push(part);
    else if (part !== title) {
      while ((open.at(-1)?.level ?? 0) >= part.level) open.pop();
      const section = { title: part.title, blocks: [], children: [] };
      open.at(-1)?.section.children.push(section);
      open.push({ level: part.level, section });
    }
  }
  return root;
}

/** Blocks as lines that each end in LF. A blank line stands between any two but the items of one list. */
export function formatBlocks(blocks: readonly Block[]): string {
  const formatted = blocks.map(({ bullet, text, below }, index) => {
    const apart = index > 0 && !(bullet && blocks[index - 1]?.bullet) ? "\n" : "";
    return `${apart}${((bullet ?? "") + text).trimEnd()}\n${formatBelow(below, bullet?.length ?? 0)}`;
  });
  return formatted.join("");
}

/** What stands under an item whose text starts at `column`. */
export function formatBelow(blocks: readonly Block[], column: number): string {
  const gap = blocks[0] && !blocks[0].bullet && !/^(?:#\+|\|)/.test(blocks[0].text) ? "\n" : "";
  return gap + formatBlocks(blocks).replaceAll(/[^\n]+/g, (line) => " ".repeat(column) + line);
}
