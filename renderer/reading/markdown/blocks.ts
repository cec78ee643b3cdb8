// Markdown as vaults write it: CommonMark, GitHub's additions and Obsidian's.
import type { Blockquote, ListItem, Nodes, Paragraph, PhrasingContent, Root, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { CALLOUT } from "../../../core/formats/markdown/vault-syntax.ts";
import { isWeb, kindOf } from "../file-kinds.ts";
import { capitalised, nodesIn, paragraphOf, textNode } from "../nodes.ts";
import { plainText } from "../plain-text.ts";
import { withoutHtml } from "./html.ts";
import { pictureOf, vaultFromMarkdown, vaultSyntax } from "./vault-extension.ts";

/** The lines of a file that define a link or open a footnote, by their label in lower case. */
export type MarkdownDefinitions = ReadonlyMap<string, string>;

/** Deeper quotes and lists are shown as their text, as drawing them would overflow the stack. */
const MAX_DEPTH = 60;

function labelKey(label: string): string {
  return label.trim().replaceAll(/\s+/g, " ").toLowerCase();
}

export function markdownDefinitions(text: string): MarkdownDefinitions {
  const lines = text.includes("]:") ? [...text.matchAll(/^ {0,3}\[([^[\]\n]{1,300})\]:.*/gm)] : [];
  return new Map(lines.toReversed().map(([line, label = ""]) => [labelKey(label), line]));
}

function parse(source: string): Root {
  return fromMarkdown(source, {
    extensions: [gfm({ singleTilde: false }), vaultSyntax(source)],
    mdastExtensions: [gfmFromMarkdown(), vaultFromMarkdown(parseInline)],
  });
}

function parseInline(text: string): PhrasingContent[] {
  // The letter keeps the text from opening a block.
  const [first, ...rest] = (parse(`a ${text.replaceAll(/\s+/g, " ")}`).children[0] as Paragraph).children;
  return first?.type === "text" ? [textNode(first.value.slice(2)), ...rest] : [textNode(text)];
}

/** Takes `[!kind]` off a quote, and makes the rest of that line its first child. */
function readCallout(quote: Blockquote): void {
  const [opening] = quote.children;
  const [first, ...rest] = opening?.type === "paragraph" ? opening.children : [];
  const [mark, kind = "", fold] = (first?.type === "text" && CALLOUT.exec(first.value)) || [];
  if (first?.type !== "text" || !mark) return;
  const [title, below]: [PhrasingContent[], PhrasingContent[]] = [[], []];
  let inTitle = true;
  for (const node of [textNode(first.value.slice(mark.length)), ...rest]) {
    const end = inTitle && node.type === "text" ? node.value.indexOf("\n") : -1;
    if (node.type === "text" && end >= 0) {
      title.push(textNode(node.value.slice(0, end)));
      below.push(textNode(node.value.slice(end + 1)));
      inTitle = false;
    } else if (inTitle && node.type === "break") inTitle = false;
    else (inTitle ? title : below).push(node);
  }
  const heading = paragraphOf(plainText(paragraphOf(title)).trim() ? title : [textNode(capitalised(kind))]);
  quote.children.splice(0, 1, heading, ...(below.length > 0 ? [paragraphOf(below)] : []));
  quote.data = { callout: { kind: kind.trim().toLowerCase(), fold: fold === "-" ? "closed" : fold ? "open" : null } };
}

/** Vaults put other signs than `x` in a box, such as `/` for a task that is under way, and may leave the item empty. */
function readBox(item: ListItem, source: string): void {
  const [opening] = item.children;
  const first = opening?.type === "paragraph" ? opening.children[0] : undefined;
  if (typeof item.checked === "boolean") item.data = { mark: item.checked ? "x" : " " };
  else if (first?.type === "text" && source[first.position?.start.offset ?? -1] === "[") {
    const [box, mark] = /^\[([^\d[\]])\](?:[ \t]+|$)/.exec(first.value) ?? [];
    if (!box || !mark) return;
    first.value = first.value.slice(box.length);
    Object.assign(item, { checked: /x/i.test(mark), data: { mark } });
  }
}

/** The node that is shown for one that the parser gave. */
function shown(node: Nodes, source: string, urls: ReadonlyMap<string, string>): Nodes {
  switch (node.type) {
    case "linkReference":
      return { type: "link", url: urls.get(node.identifier) ?? "", children: node.children };
    case "image":
    case "imageReference": {
      if (node.data?.wiki) return node;
      const [url, label] = [node.type === "image" ? node.url : (urls.get(node.identifier) ?? ""), node.alt ?? ""];
      const isEmbed = !isWeb(url) && kindOf(url) !== "picture";
      return isEmbed ? { type: "embed", url, label: label || url.slice(0, 200) } : pictureOf(url, label);
    }
    case "code":
      return node.lang === "math" ? { type: "maths", value: node.value, display: true, position: node.position } : node;
    case "blockquote":
      readCallout(node);
      return node;
    case "listItem":
      readBox(node, source);
      return node;
    default:
      return node;
  }
}

function finish(parent: Nodes, source: string, urls: ReadonlyMap<string, string>, depth: number): void {
  if (!("children" in parent)) return;
  if (depth > MAX_DEPTH) {
    const words = [...nodesIn(parent)].flatMap((node) => ("value" in node ? node.value : []));
    return void Object.assign(parent, { type: "paragraph", children: [textNode(words.join(" "))] });
  }
  let children = parent.children.map((child) => shown(child, source, urls));
  for (const child of children) {
    finish(child, source, urls, depth + 1);
    if (child.position && (depth === 0 || child.type === "listItem"))
      child.data = { ...child.data, line: child.position.start.line - 1 };
  }
  if (children.some(({ type }) => type === "html")) {
    children = withoutHtml(children as PhrasingContent[]);
    // The line breaks that stood around tags of layout would show as empty lines.
    const isEmpty = (node?: Nodes): boolean => node?.type === "text" && node.value.trim() === "";
    children = children.filter((child, at, all) => !(isEmpty(child) && isEmpty(all[at + 1])));
    for (const [node, edge] of [
      [children[0], /^\s+/],
      [children.at(-1), /\n+$/],
    ] as const)
      if (node?.type === "text" && parent.type === "paragraph") node.value = node.value.replace(edge, "");
  }
  Object.assign(parent, { children });
}

/** `definitions` are those of the whole file, of which `text` may be a piece. */
export function markdownBlocks(text: string, definitions: MarkdownDefinitions): RootContent[] {
  const labels =
    definitions.size > 0 ? Array.from(text.matchAll(/\[([^[\]]{1,300})\]/g), ([, label = ""]) => label) : [];
  const used = [...new Set(labels.map(labelKey))].flatMap((label) => definitions.get(label) ?? []);
  // They go above the text, where an unclosed block of code cannot take them in.
  const above = used.length > 0 ? `${used.join("\n\n")}\n\n***\n\n` : "";
  const source = above + text;
  const tree = parse(source);
  const urls = new Map(
    [...nodesIn(tree)]
      .toReversed()
      .flatMap((node) => (node.type === "definition" ? [[node.identifier, node.url]] : [])),
  );
  tree.children = tree.children.filter(({ position }) => (position?.start.offset ?? 0) >= above.length);
  finish(tree, source, urls, 0);
  const skipped = above.split("\n").length - 1;
  for (const { data } of skipped > 0 ? nodesIn(tree) : []) if (data?.line !== undefined) data.line -= skipped;
  return tree.children;
}

/** For one line that is no part of a block. */
export function markdownInline(text: string): PhrasingContent[] {
  const paragraph = paragraphOf(parseInline(text));
  finish(paragraph, "", new Map(), 1);
  return paragraph.children;
}
