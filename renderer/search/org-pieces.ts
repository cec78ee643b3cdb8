// Turns a note's body into elements from a fixed list, so that nothing in a note can become markup.
import { parse } from "orga";
import { undefuse } from "../../core/formats/org/defuse.ts";
import { findLinks } from "../../core/formats/org/links.ts";

type Tag =
  | "p"
  | "h3"
  | "ul"
  | "ol"
  | "li"
  | "pre"
  | "blockquote"
  | "table"
  | "tr"
  | "td"
  | "b"
  | "i"
  | "u"
  | "s"
  | "code";
export type Piece =
  | string
  | { readonly tag: Tag; readonly children: Piece[] }
  | { readonly link: string; readonly label: string };

/** The fields of orga's nodes that a preview uses. */
interface OrgNode {
  readonly type: string;
  readonly children?: OrgNode[];
  readonly value?: string;
  readonly style?: string;
  readonly name?: string;
  readonly keyword?: string;
  readonly ordered?: boolean;
  readonly checked?: boolean;
  readonly position?: { start: { offset?: number }; end: { offset?: number } };
}

/** orga is slow on long texts and overflows the stack on longer ones. */
const LONGEST_PARSED = 20_000;
const FILLED_LENGTH = 50;
const STYLES: Readonly<Record<string, Tag>> = { bold: "b", italic: "i", underline: "u", strikeThrough: "s" };
const CONTAINERS: Readonly<Record<string, Tag>> = {
  paragraph: "p",
  headline: "h3",
  "list.item": "li",
  table: "table",
  "table.row": "tr",
  "table.cell": "td",
};

function withAddresses(text: string): Piece[] {
  const parts = undefuse(text).split(/(https?:\/\/[^\s<>[\]()"]*[^\s<>[\]()".,;:!?'])/);
  return parts.map((part, index) => (index % 2 === 1 ? { link: part, label: part } : part));
}

/** Whether a line break only wraps a paragraph, as Emacs fills it. Short lines and "Source:" lines were meant. */
function isFilled(source: string, at: number): boolean {
  const length = at - source.lastIndexOf("\n", at - 1) - 1;
  return length >= FILLED_LENGTH && /^\n[ \t]*(?!\p{L}*: )\S/u.test(source.slice(at, at + 80));
}

function piecesOf(node: OrgNode, source: string): Piece[] {
  const inner = (): Piece[] => (node.children ?? []).flatMap((child) => piecesOf(child, source));
  const raw = source.slice(node.position?.start.offset ?? 0, node.position?.end.offset ?? 0);
  const container = CONTAINERS[node.type];
  if (container) {
    const children = inner();
    while (children.at(-1) === "\n") children.pop();
    return children.length > 0 || container === "td" ? [{ tag: container, children }] : [];
  }
  switch (node.type) {
    case "document":
    case "section":
      return inner();
    case "text": {
      const children = withAddresses(node.value ?? "");
      return node.style ? [{ tag: STYLES[node.style] ?? "code", children }] : children;
    }
    case "link": {
      const [link] = findLinks(raw);
      return [link ? { link: link.target, label: undefuse(link.label ?? link.target) } : raw];
    }
    case "list": {
      const ordered = node.children?.[0]?.children?.[0]?.ordered;
      // orga puts a nested list beside its item, where HTML wants it inside.
      const items: Piece[] = [];
      for (const piece of inner()) {
        const last = items.at(-1);
        if (typeof piece === "object" && "tag" in piece && piece.tag === "li") items.push(piece);
        else if (typeof last === "object" && "tag" in last) last.children.push(piece);
      }
      return [{ tag: ordered ? "ol" : "ul", children: items }];
    }
    case "block":
      if (node.name?.toLowerCase() === "quote") return [{ tag: "blockquote", children: inner() }];
      return [{ tag: "pre", children: [node.value ?? ""] }];
    case "list.item.checkbox":
      return [node.checked ? "☑ " : "☐ "];
    case "list.item.tag":
      return [{ tag: "b", children: [`${node.value}: `] }];
    case "todo":
      return [`${node.keyword} `];
    case "newline":
      return [isFilled(source, node.position?.start.offset ?? 0) ? " " : "\n"];
    case "emptyLine":
      return ["\n"];
    case "footnote.reference":
      return [raw];
    case "html":
    case "jsx":
    case "latex":
    case "footnote":
    case "planning":
      return [{ tag: "p", children: [raw] }];
    default:
      return [];
  }
}

/** Org is rendered; any other format, and Org that orga cannot read, is shown as the text that it is. */
export function previewPieces(body: string, format: string): Piece[] {
  const text = body
    .replaceAll("\r\n", "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  try {
    if (format === "org" && text.length <= LONGEST_PARSED) return piecesOf(parse(text) as OrgNode, text);
  } catch {
    // Plain text is the fallback.
  }
  return text ? [{ tag: "p", children: withAddresses(text) }] : [];
}

export function linksIn(pieces: readonly Piece[]): { link: string; label: string }[] {
  return pieces.flatMap((piece) =>
    typeof piece === "string" ? [] : "link" in piece ? [piece] : linksIn(piece.children),
  );
}
