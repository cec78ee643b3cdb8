// Markdown's inline markup as Org's. What has no counterpart stays as it was typed.
import type { Nodes, PhrasingContent } from "mdast";
import { formatLink, percentDecoded } from "../org/links.ts";

export interface Scope {
  readonly markdown: string;
  /** The targets of `[label]: url` lines, by their identifier. */
  readonly references: ReadonlyMap<string, string>;
  /** In a table's cell, where a bar would end the cell. */
  readonly inCell?: boolean;
  /** How much markup is open. */
  readonly depth?: number;
}

export function typed({ position }: Nodes, { markdown }: Scope): string {
  return markdown.slice(position?.start.offset ?? 0, position?.end.offset ?? 0);
}

/** Only web, mail and relative file links stay links: Org has others that run code. */
function link(target: string, label: string): string {
  if (/^(?:https?|ftp|mailto):/i.test(target)) return formatLink(target, label);
  if (/^(?:[a-z][\w+.-]*:|#|\/)/i.test(target)) return label ? `${label} (${target})` : target;
  return formatLink(`file:${percentDecoded(target).replaceAll("|", "%7C").replace(/^\.\//, "")}`, label);
}

/** Org has no escape for a bar inside code, so there a sign that looks the same stands for it. */
const BAR = { text: "\\vert{}", code: "\u2223" };

function convert(node: PhrasingContent, scope: Scope): string {
  const { depth = 0 } = scope;
  if (depth > 12) return typed(node, scope);
  const inner = (): string =>
    "children" in node
      ? orgInline(node.children, { ...scope, depth: depth + 1 })
      : "alt" in node
        ? (node.alt ?? "")
        : "";
  const barred = (text: string, bar: string): string => (scope.inCell ? text.replaceAll("|", bar) : text);
  switch (node.type) {
    case "text":
      return barred(node.value.replaceAll(/\[\[([^[\]|]{1,300})\|([^[\]]{1,300})\]\]/g, "[[$1][$2]]"), BAR.text);
    case "inlineCode":
      return barred(node.value.includes("~") ? `=${node.value.trim()}=` : `~${node.value.trim()}~`, BAR.code);
    case "emphasis":
      return `/${inner()}/`;
    case "strong":
      // `__init__` is a name far more often than it is bold.
      return /^__\w+__$/.test(typed(node, scope)) ? typed(node, scope) : `*${inner()}*`;
    case "delete":
      return `+${inner()}+`;
    case "break":
      return "\n";
    case "link":
    case "image": {
      if (node.type === "link" && !typed(node, scope).startsWith("[")) return inner();
      const title = node.title ? ` (${node.title})` : "";
      return link(barred(node.url, "%7C"), inner()) + barred(title, BAR.text);
    }
    case "linkReference":
    case "imageReference":
      return link(barred(scope.references.get(node.identifier) ?? "", "%7C"), inner());
    default:
      return barred(typed(node, scope), BAR.text);
  }
}

/** The result is not defused yet. */
export function orgInline(nodes: readonly PhrasingContent[], scope: Scope): string {
  return nodes.map((node) => convert(node, scope)).join("");
}
