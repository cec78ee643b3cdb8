// A note as a tree of a fixed set of nodes, so that nothing in it can become markup.
import type { Nodes, PhrasingContent, Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown, gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { gfm } from "micromark-extension-gfm";
import { linksIn as findLinks } from "../../core/formats/links/find.ts";
import { BULLET } from "../../core/formats/org/items.ts";
import { toLf } from "../../core/formats/org/lines.ts";
import { orgBlocks } from "./org/blocks.ts";
import { IMAGE } from "./org/inline.ts";

declare module "mdast" {
  interface ListItemData {
    /** Its first line without the bullet, and which of the lines that read so it is. They name a checkbox to tick. */
    line?: string;
    nth?: number;
    /** Some of the boxes under it are ticked. */
    partial?: boolean;
  }
  interface TableData {
    headless?: boolean;
  }
}

export function* nodesIn(node: Nodes): Generator<Nodes> {
  yield node;
  if ("children" in node) for (const child of node.children) yield* nodesIn(child);
}

/** CommonMark leaves `[[wiki links]]` as text. */
function withWikiLinks(value: string): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  let at = 0;
  for (const { syntax, start, end, target: url, label, embed } of findLinks(value, "note.md")) {
    if (syntax !== "wiki") continue;
    const children = [{ type: "text" as const, value: label || url }];
    nodes.push(
      { type: "text", value: value.slice(at, start) },
      embed && IMAGE.test(url) ? { type: "image", url, alt: url } : { type: "link", url, children },
    );
    at = end;
  }
  return [...nodes, { type: "text", value: value.slice(at) }];
}

export function treeOf(body: string, format: string): Root {
  const text = toLf(body);
  if (format === "text")
    return {
      type: "root",
      children: text.trim() ? [{ type: "paragraph", children: [{ type: "text", value: text.trim() }] }] : [],
    };
  const tree: Root =
    format === "org"
      ? { type: "root", children: orgBlocks(text) }
      : fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  for (const node of format === "markdown" && text.includes("[[") ? [...nodesIn(tree)] : []) {
    if (!("children" in node) || node.type.startsWith("link")) continue;
    const children = node.children.flatMap((child): Nodes[] =>
      child.type === "text" ? withWikiLinks(child.value) : [child],
    );
    Object.assign(node, { children });
  }
  const [lines, seen] = [text.split("\n"), new Map<string, number>()];
  const addresses = new Map(
    [...nodesIn(tree)].flatMap((node) => (node.type === "definition" ? [[node.identifier, node.url]] : [])),
  );
  for (const node of nodesIn(tree)) {
    if (node.type === "linkReference" || node.type === "imageReference") {
      Object.assign(node, { type: node.type.replace("Reference", ""), url: addresses.get(node.identifier) ?? "" });
    }
    if (node.type !== "listItem") continue;
    const line = node.data?.line ?? lines[(node.position?.start.line ?? 0) - 1]?.replace(BULLET, "").trimEnd() ?? "";
    node.data = { ...node.data, line, nth: seen.get(line) ?? 0 };
    seen.set(line, (node.data.nth ?? 0) + 1);
  }
  return tree;
}

export function linksIn(tree: Root): { link: string; label: string }[] {
  return [...nodesIn(tree)].flatMap((node) =>
    node.type === "link" || node.type === "image" ? { link: node.url, label: plainText(node) } : [],
  );
}

export function plainText(node: Nodes): string {
  const inner = (gap: string): string =>
    "children" in node ? node.children.map(plainText).filter(Boolean).join(gap) : "";
  switch (node.type) {
    case "root":
    case "blockquote":
      return inner("\n\n");
    case "list":
      return node.children
        .map((item, at) => {
          const box = typeof item.checked === "boolean" ? `${item.checked ? "☑" : "☐"} ` : "";
          return `${node.ordered ? `${at + 1}.` : "-"} ${box}${plainText(item).replaceAll("\n", "\n  ")}`;
        })
        .join("\n");
    case "listItem":
    case "table":
      return inner("\n");
    case "tableRow":
      return node.children.map(plainText).join("\t");
    case "image":
      return node.alt || node.url;
    case "break":
      return "\n";
    default:
      return "value" in node ? node.value : inner("");
  }
}

/** A link to an ID or a heading leads nowhere outside the folder, so only its words are copied. */
export function markdownOf(tree: Nodes): string {
  const copy = structuredClone(tree);
  for (const node of nodesIn(copy)) {
    if (node.type === "link" && !/^(?:https?|mailto):/i.test(node.url))
      Object.assign(node, { type: "text", value: plainText(node), children: [] });
  }
  return toMarkdown(copy, { bullet: "-", extensions: [gfmToMarkdown()] }).trimEnd();
}
