import type { Nodes } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Handle, toMarkdown } from "mdast-util-to-markdown";
import { isWeb } from "./file-kinds.ts";
import { nodesIn, type Styled } from "./nodes.ts";
import { plainText } from "./plain-text.ts";

const unescaped: Handle = (node: Nodes) => plainText(node);

function between(opening: string, closing: string): Handle {
  return (node: Styled, _parent, state, info) => opening + state.containerPhrasing(node, info) + closing;
}

/** For the nodes that CommonMark lacks, in the syntax that vaults have for them. */
const HANDLERS = {
  highlight: between("==", "=="),
  underline: between("<u>", "</u>"),
  subscript: between("<sub>", "</sub>"),
  superscript: between("<sup>", "</sup>"),
  keyboard: between("<kbd>", "</kbd>"),
  inlineFootnote: between("^[", "]"),
  group: between("", ""),
  ...Object.fromEntries(
    ["maths", "latexCommand", "tag", "timestamp", "cookie", "state", "citation", "embed", "hidden"].map((type) => [
      type,
      unescaped,
    ]),
  ),
};

/** A link to an ID or a heading leads nowhere outside the folder, so only its words are copied. */
export function markdownOf(tree: Nodes): string {
  const copy = structuredClone(tree);
  for (const node of nodesIn(copy)) {
    if (node.type === "link" && !isWeb(node.url)) Object.assign(node, { type: "group" });
    if (node.type === "root") node.children = node.children.filter(({ type }) => type !== "hidden");
    if (node.type === "blockquote" && node.data?.callout && node.children[0]?.type === "paragraph")
      node.children[0].children.unshift({ type: "html", value: `[!${node.data.callout.kind}] ` });
  }
  return toMarkdown(copy, { bullet: "-", extensions: [gfmToMarkdown()], handlers: HANDLERS }).trimEnd();
}
