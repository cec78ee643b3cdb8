// The parts of a Markdown line or file in which markup counts.
import type { Span } from "../org/document.ts";
import { CALLOUT, HIGHLIGHT_MARK, INLINE_TAG, WIKI_LINK, wikiLinkText } from "./vault-syntax.ts";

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

const CALLOUT_LINE = new RegExp(String.raw`^((?:[ \t]*>){1,20}[ \t]*)${CALLOUT.source.slice(1)}`, "gm");
const HIGHLIGHT = new RegExp(
  String.raw`(?<![\w=])${HIGHLIGHT_MARK}(?=[^\s=])((?:[^=\n]|=(?!=)){1,2000})(?<=[^\s=])${HIGHLIGHT_MARK}(?!=)`,
  "g",
);

/**
 * A text without the marks of wiki links, callouts and highlights. Their words stay, and lines stay lines.
 * It is safe for Org too, whose links have no bar.
 */
export function withoutVaultMarks(text: string): string {
  if (!/\[[[!]|==/.test(text)) return text;
  const linkText = (whole: string, bang: string, target: string, label?: string): string => {
    // Only Obsidian can show these, and their names say nothing.
    if (bang && /\.(?:base|canvas)(?:#|$)/i.test(target)) return "";
    // What follows the bar of an embed is its size.
    if (bang) return wikiLinkText({ target, label: null });
    const namesHeading = /^[^:]*#./.test(target);
    return label === undefined && !namesHeading ? whole : wikiLinkText({ target, label: label ?? null });
  };
  return text.replaceAll(WIKI_LINK, linkText).replaceAll(CALLOUT_LINE, "$1").replaceAll(HIGHLIGHT, "$1");
}
