// A title or a snippet as it reads in a row: its words and its formulas, with no other markup.
import type { Nodes } from "mdast";
import { isOrgFile } from "../../core/formats/org/file-names.ts";
import { citationWords } from "./cite.ts";
import { markdownInline } from "./markdown/blocks.ts";
import { orgDefinitions } from "./org/definitions.ts";
import { orgInline } from "./org/inline.ts";
import { plainText } from "./plain-text.ts";

export type ExcerptPart = { text: string } | { tex: string };

const MARKUP = /[*_=~$\\^`]|\[(?:fn:|cite|@)|(?<!\S)[/+]\S|<[a-z]/;
const ENVIRONMENT =
  /(?:\\\[ ?|\$\$ ?)?\\begin\{(?:equation|align|gather|multline|eqnarray)\*?\}(.*?)\\end\{(?:equation|align|gather|multline|eqnarray)\*?\}(?: ?\\\]| ?\$\$)?/g;
/** A whole formula, or else, in group 1, one that the snippet ends within. */
const FORMULA = /\$\$.*?\$\$|\$[^$]+\$|\\\(.*?\\\)|\\\[.*?\\\]|((?:\\begin\{|\\[[(]|\$\$|(?<!\S)\$(?=[^\s\d])).*…$)/g;
const NO_DEFINITIONS = orgDefinitions("", new Map());

function partsOf(node: Nodes): ExcerptPart[] {
  if (node.type === "maths") {
    const hasRows = /(?<!\\)&|\\\\/.test(node.value) && !node.value.includes("\\begin");
    return [{ tex: hasRows ? node.value.replaceAll(/(?<!\\)&/g, "").replaceAll("\\\\", "\\quad ") : node.value }];
  }
  if (node.type === "footnoteReference" || node.type === "inlineFootnote") return [];
  if (node.type === "citation") return [{ text: citationWords(node, {}) }];
  if (node.type === "subscript" || node.type === "superscript")
    return [{ text: `${node.type === "subscript" ? "_" : "^"}${plainText(node)}` }];
  return "children" in node ? node.children.flatMap(partsOf) : [{ text: plainText(node) }];
}

/** Null if it has no markup. */
export function excerptParts(text: string, file: string): ExcerptPart[] | null {
  const isOrg = isOrgFile(file);
  if (!MARKUP.test(text) || !(isOrg || /\.(?:md|markdown)$/i.test(file))) return null;
  const line = text
    .replaceAll(ENVIRONMENT, (_, rows: string) => `$$${rows}$$`)
    .replaceAll(FORMULA, (whole, cutOff?: string) => (cutOff ? "…" : whole));
  // The lines of a snippet are joined, so the name of a block no longer ends one.
  const nodes = isOrg
    ? orgInline(line, NO_DEFINITIONS)
    : markdownInline(line.replaceAll(/\[\^[^\s\]]+\]:?| \^[\w-]+(?= |$)/g, ""));
  return nodes.flatMap(partsOf);
}
