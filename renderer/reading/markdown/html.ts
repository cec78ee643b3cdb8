// The harmless HTML that notes use for style becomes the tree's own nodes. No attribute reaches the page, and any
// other tag stays text.
import type { PhrasingContent } from "mdast";
import { HIGHLIGHT_MARK } from "../../../core/formats/markdown/vault-syntax.ts";
import { type Styled, textNode } from "../nodes.ts";
import { plainText } from "../plain-text.ts";

type Style = Styled["type"] | "strong" | "emphasis" | "delete" | "inlineCode" | "link";

const STYLES = new Map<string, Style>([
  [HIGHLIGHT_MARK, "highlight"],
  ["mark", "highlight"],
  ["b", "strong"],
  ["strong", "strong"],
  ["summary", "strong"],
  ["th", "strong"],
  ...[1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, "strong"] as const),
  ["i", "emphasis"],
  ["em", "emphasis"],
  ["cite", "emphasis"],
  ["u", "underline"],
  ["ins", "underline"],
  ["s", "delete"],
  ["del", "delete"],
  ["sub", "subscript"],
  ["sup", "superscript"],
  ["kbd", "keyboard"],
  ["code", "inlineCode"],
  ["a", "link"],
]);
/** They only lay out or colour what they hold. */
const LAYOUT =
  /^(?:span|font|small|abbr|div|p|center|details|figure|figcaption|picture|blockquote|[uo]l|li|t(?:able|head|body|r|d))$/;
const EMBEDDING = /^(?:audio|video|source|iframe)$/;
const MAX_DEPTH = 20;

function attribute(tag: string, name: string): string | undefined {
  const [, ...values] = new RegExp(String.raw`\s${name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))`, "i").exec(tag) ?? [];
  return values.find((value) => value !== undefined)?.replaceAll("&amp;", "&");
}

/** For a tag that needs no partner. Null if it is not one. */
function loneTag(tag: string, name: string): PhrasingContent[] | null {
  const url = attribute(tag, "src");
  if (tag.startsWith("<!--")) return [{ type: "hidden" }];
  if (name === "br" || name === "hr") return [textNode("\n")];
  if (name === "img" && url) {
    const width = Number(attribute(tag, "width")) || undefined;
    return [{ type: "image", url, alt: attribute(tag, "alt"), data: { width } }];
  }
  if (EMBEDDING.test(name)) return url ? [{ type: "embed", url, label: url }] : [];
  if (!LAYOUT.test(name)) return null;
  return tag === "</td>" ? [textNode("\u2003")] : [];
}

function styled(style: Style, tag: string, children: PhrasingContent[]): PhrasingContent {
  if (style === "inlineCode") return { type: style, value: plainText({ type: "group", children }) };
  if (style !== "link") return { type: style, children };
  const url = attribute(tag, "href");
  return url ? { type: style, url, children } : { type: "group", children };
}

/** The children of one node, with no `html` among them. */
export function withoutHtml(children: readonly PhrasingContent[]): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  const open: { name: string; tag: string; at: number }[] = [];
  const startsWord = (node?: PhrasingContent): boolean => !!node && !(node.type === "text" && /^\s/.test(node.value));
  for (const [place, child] of children.entries()) {
    if (child.type !== "html") {
      nodes.push(child);
      continue;
    }
    const tag = child.value;
    const [, slash, name = tag] = /^<(\/?)([a-z][a-z\d]*)(?=[\s/>])/.exec(tag.toLowerCase()) ?? [];
    const lone = loneTag(tag, name);
    const style = STYLES.get(name);
    // "a == b or c == d" highlights nothing.
    const closes = name === HIGHLIGHT_MARK || slash === "/";
    const opens = name === HIGHLIGHT_MARK ? startsWord(children[place + 1]) : slash === "";
    const partner = closes ? open.findLastIndex((each) => each.name === name) : -1;
    if (style && partner >= 0) {
      const opener = open.splice(partner)[0]!;
      nodes.push(styled(style, opener.tag, nodes.splice(opener.at).slice(1)));
    } else if (lone) nodes.push(...lone);
    else {
      if (style && opens && open.length < MAX_DEPTH) open.push({ name, tag, at: nodes.length });
      nodes.push(textNode(tag));
    }
  }
  return nodes;
}
