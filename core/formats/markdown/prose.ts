// The parts of a Markdown line or file in which markup counts.
import type { Span } from "../org/document.ts";
import type { MarkdownLine } from "./lines.ts";
import { CALLOUT, COMMENT_MARK, HIGHLIGHT_MARK, INLINE_TAG, WIKI_LINK, wikiLinkText } from "./vault-syntax.ts";

const blank = (text: string): string => " ".repeat(text.length);

/** With spaces in place of its code spans, so that offsets hold. */
export function blankCode(line: string): string {
  return line.includes("`") ? line.replaceAll(/(`{1,3}).{1,2000}?\1/g, blank) : line;
}

/** A span takes in the `#`. */
export function inlineTags(line: string): (Span & { name: string })[] {
  if (!line.includes("#")) return [];
  const prose = blankCode(line).replaceAll(WIKI_LINK, (link) => "[".repeat(link.length));
  return Array.from(prose.matchAll(INLINE_TAG), ({ 0: whole, 1: name = "", index }) => ({
    name,
    start: index,
    end: index + whole.length,
  }));
}

const COMMENT_EDGE = new RegExp(`${COMMENT_MARK}|<!--|-->`, "g");

/** Those that start outside any comment. A mark that is never closed hides nothing. */
export function outsideComments(lines: readonly MarkdownLine[]): MarkdownLine[] {
  const kept: MarkdownLine[] = [];
  let open: { closer: string; lines: MarkdownLine[] } | null = null;
  for (const line of lines) {
    (open?.lines ?? kept).push(line);
    for (const mark of (line.role === "text" && blankCode(line.text).match(COMMENT_EDGE)) || []) {
      if (open) open = mark === open.closer ? null : open;
      else if (mark !== "-->") open = { closer: mark === COMMENT_MARK ? mark : "-->", lines: [] };
    }
  }
  return kept.concat(open?.lines ?? []);
}

const CALLOUT_LINE = new RegExp(String.raw`^((?:[ \t]*>){1,20}[ \t]*)${CALLOUT.source.slice(1)}`, "gm");
const HIGHLIGHT = new RegExp(
  String.raw`(?<![\w=])${HIGHLIGHT_MARK}(?=[^\s=])((?:[^=\n]|=(?!=)){1,2000})(?<=[^\s=])${HIGHLIGHT_MARK}(?!=)`,
  "g",
);
const COMMENT = new RegExp(String.raw`${COMMENT_MARK}(?!\()(.{0,2000}?)${COMMENT_MARK}|^${COMMENT_MARK}(?=\r?$)`, "gm");

/**
 * A text without the marks of wiki links, callouts, highlights and comments. Their words stay, and lines stay lines.
 * It is safe for Org too, whose links have no bar.
 */
export function withoutVaultMarks(text: string): string {
  if (!/\[[[!]|==|%%/.test(text)) return text;
  const linkText = (whole: string, bang: string, target: string, label?: string): string => {
    // What follows the bar of an embed is its size.
    if (bang) return wikiLinkText({ target, label: null });
    return label === undefined ? whole : wikiLinkText({ target, label });
  };
  return text
    .replaceAll(WIKI_LINK, linkText)
    .replaceAll(CALLOUT_LINE, "$1")
    .replaceAll(HIGHLIGHT, "$1")
    .replaceAll(COMMENT, "$1");
}
