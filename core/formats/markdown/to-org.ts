// Reads a Markdown file as sections of Org blocks. It is lenient: whatever it does not know is kept as text.
import type { List, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { escapeBody } from "../org/defuse.ts";
import { orgInline, type Scope, typed } from "./inline.ts";
import { frontMatter, type MarkdownLine, markdownLines } from "./lines.ts";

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
/** Deeper nesting is kept as plain lines. */
const MAX_DEPTH = 12;

function plain(text: string): Block {
  return { bullet: null, text, below: [] };
}

function literal(info: string, lines: readonly string[]): Block {
  const language = /^[\w+#-]{1,30}(?= |$)/.exec(info)?.[0];
  const [name, rest] = language ? ["src", info.slice(language.length).trim()] : ["example", info];
  // A comma is how Org itself keeps such lines inside a block, and it takes it off again when the code is used.
  const escaped = [...(rest ? [rest] : []), ...lines].map((line) => line.replace(/^(\s*)(?=,*(?:\*|#\+))/, "$1,"));
  return plain([`#+begin_${name} ${language ?? ""}`.trim(), ...escaped.map(escapeBody), `#+end_${name}`].join("\n"));
}

function prose(text: string): Block {
  // These would be a comment and a list item in Org.
  return plain(escapeBody(text).replaceAll(/^(?=(?:#|[-+]|\d+[.)])(?: |$))/gm, "\u200B"));
}

function itemsOf({ children, ordered, start }: List, scope: Scope, depth: number): Block[] {
  return children.map(({ children: parts, checked }, at) => {
    const below = parts.flatMap((part) => blocksOf(part, scope, depth + 1));
    const opening = parts[0]?.type === "paragraph" ? (below.shift()?.text ?? "") : "";
    const box = typeof checked === "boolean" ? `[${checked ? "X" : " "}] ` : "";
    return { bullet: ordered ? `${(start ?? 1) + at}. ` : "- ", text: box + opening.replaceAll("\n", " "), below };
  });
}

function blocksOf(node: RootContent, scope: Scope, depth: number): Block[] {
  if (depth > MAX_DEPTH) return [prose(typed(node, scope))];
  switch (node.type) {
    case "paragraph":
    case "heading":
      return [prose(orgInline(node.children, scope))];
    case "code":
      return [literal([node.lang, node.meta].filter(Boolean).join(" "), node.value.split("\n"))];
    case "list":
      return itemsOf(node, scope, depth);
    case "blockquote": {
      // Org cannot nest quotes, and a fence inside one would be taken for the file's own.
      const inner = formatBlocks(node.children.flatMap((part) => blocksOf(part, scope, depth + 1)));
      return [plain(`#+begin_quote\n${inner.replaceAll(/^ *#\+(?:begin|end)_quote\n/gm, "")}#+end_quote`)];
    }
    case "table": {
      const rows = node.children.map(({ children }) =>
        children.map((cell) => orgInline(cell.children, { ...scope, inCell: true })),
      );
      const [head = "", ...rest] = rows.map((cells) => `| ${cells.join(" | ")} |`);
      return [plain(escapeBody([head, `|${rows[0]?.map(() => "---").join("+")}|`, ...rest].join("\n")))];
    }
    // A rule only draws a line between sections, which headlines do in Org.
    case "thematicBreak":
      return [];
    default:
      return [prose(typed(node, scope))];
  }
}

/** Mends what people type for a heading or a bullet, though Markdown does not take it for one. A line that opens dozens of
 * lists or quotes, which would take the parser minutes, becomes text. */
function mended({ text, role }: MarkdownLine): string {
  if (role !== "text") return text;
  if (/^(?: *(?:>|[-+*] |\d{1,9}[.)] )){24}/.test(text)) return `\u200B${text}`;
  return text
    .replace(/^#{2,6}(?=\p{L})/u, "$& ")
    .replace(/^(\s*)•/, "$1-")
    .replace(/^(\s*(?:[-+*]|\d+[.)]|#+))\u00A0/, "$1 ");
}

/** The parser's time grows faster than a text does, so it reads pieces of about this many characters. */
const PIECE = 10_000;

function piecesOf(lines: readonly MarkdownLine[]): string[] {
  const pieces = [""];
  for (const [at, line] of lines.entries()) {
    const size = pieces.at(-1)?.length ?? 0;
    const opens =
      line.role === "heading" ||
      (line.role === "text" &&
        (/^[-+*] /.test(line.text) || (/^\p{L}/u.test(line.text) && lines[at - 1]?.text === "")));
    if (size > PIECE && opens) pieces.push("");
    pieces[pieces.length - 1] += `${mended(line)}\n`;
  }
  return pieces;
}

function parse(markdown: string): RootContent[] {
  // HTML is only text here, and as a block it would swallow the Markdown that follows it.
  const extensions = [gfm({ singleTilde: false }), { disable: { null: ["htmlFlow", "emailAutolink", "wwwAutolink"] } }];
  // The only transform finds more bare addresses, which are to stay as they are anyway.
  const mdastExtensions = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }));
  return fromMarkdown(markdown, { extensions, mdastExtensions }).children;
}

/** The file itself is the returned section. Its title is the one `#` heading that opens the file, if there is one. */
export function readMarkdown(given: string): Section {
  const text = given.replaceAll(/\r\n?/g, "\n");
  const { yaml } = frontMatter(text);
  const hasMatter = /^[\w-]+:/.test(yaml);
  const lines = markdownLines(text).filter(({ role }) => role !== "matter" || !hasMatter);
  // A piece may refer to a definition in another, so it is given those that it names.
  const defining = lines.filter((line) => line.role === "text" && /^ {0,3}\[[^\]]+\]: /.test(line.text));
  const definitions = new Map(
    defining.map((line) => [line.text.trim().split("]", 1).join("").toLowerCase(), line.text]),
  );
  const parts = piecesOf(lines).flatMap((piece) => {
    const named = new Set(piece.toLowerCase().match(/\[[^[\]]{1,100}(?=\])/g));
    const lead = `${[...named].flatMap((label) => definitions.get(label) ?? []).join("\n\n")}\n\n`;
    const markdown = lead + piece;
    const nodes = parse(markdown);
    const references = new Map(
      nodes.flatMap((node) => (node.type === "definition" ? [[node.identifier, node.url] as const] : [])),
    );
    return nodes.flatMap((node) =>
      (node.position?.start.offset ?? 0) < lead.length ? [] : { node, scope: { markdown, references } },
    );
  });
  const headings = parts.filter(({ node }) => node.type === "heading");
  const top = headings.filter(({ node }) => "depth" in node && node.depth === 1);
  const root = { title: "", blocks: hasMatter ? [literal("", yaml.split("\n"))] : [], children: [] };
  const open: { level: number; section: Section }[] = [{ level: 0, section: root }];
  for (const part of parts) {
    const { node, scope } = part;
    if (node.type !== "heading") {
      for (const block of blocksOf(node, scope, 0)) open.at(-1)?.section.blocks.push(block);
      continue;
    }
    const title = orgInline(node.children, scope).replaceAll("\n", " ");
    if (top.length === 1 && part === top[0] && part === headings[0]) root.title = title;
    else {
      while ((open.at(-1)?.level ?? 0) >= node.depth) open.pop();
      const section = { title, blocks: [], children: [] };
      open.at(-1)?.section.children.push(section);
      open.push({ level: node.depth, section });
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
