import type { Nodes } from "mdast";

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
          const bullet = node.ordered ? `${at + (node.start ?? 1)}.` : "-";
          return `${bullet} ${box}${plainText(item).replaceAll("\n", "\n  ")}`;
        })
        .join("\n");
    case "listItem":
    case "table":
      return inner("\n");
    case "tableRow":
      return node.children.map(plainText).join("\t");
    case "image":
      return node.alt || node.url;
    case "embed":
      return node.label;
    case "break":
      return "\n";
    case "tag":
      return `#${node.value}`;
    case "cookie":
      return `[${node.value}]`;
    case "maths":
      return node.display ? `$$${node.value}$$` : `$${node.value}$`;
    case "footnoteReference":
      return `[${node.label}]`;
    case "footnoteDefinition":
      return `[${node.label}] ${inner("\n")}`;
    case "inlineFootnote":
      return ` (${inner("")})`;
    case "citation":
      return `[${node.cited.map(({ prefix, key, suffix }) => `${prefix} @${key}${suffix && `, ${suffix}`}`.trim()).join("; ")}]`;
    default:
      return "value" in node ? node.value : inner("");
  }
}
