// What a reader takes from Org or Markdown: the words, without the marks around them.
import { replaceFormulas } from "../../formats/formulas.ts";
import { stopWordMask } from "../../formats/text/language.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { oneLine, readable } from "../../notes/entry.ts";

/** Org's links, and Markdown's links and images, which may have a title and wrap over lines. */
export const LINK =
  /\[\[[^\]]{1,2000}\](?:\[[^\]]{0,600}\])?\]|(!?)\[((?:[^[\]]|\[[^[\]]{0,100}\]){0,600})\]\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?:\s+"[^"]{0,2000}")?\)/g;
const EMBEDDED_PICTURE = /!\[\[[^[\]|\n]{1,500}\.(?:png|jpe?g|gif|webp|svg|avif|bmp)(?:\\?\|[^[\]\n]{0,200})?\]\]/gi;
const HTML =
  /<!--.{0,2000}?-->|<\/?(?:a|b|i|u|p|em|br|hr|img|div|span|strong|sub|sup|center|details|summary|iframe|figure|figcaption|table|thead|tbody|tr|td|th|ul|ol|li|blockquote|h[1-6])(?:\s[^<>]{0,2000})?\/?>/gi;
const EMPHASIS = /(?<![^\s("'“‘])(\*{1,3}|__?|[=~`])(?=[^\s*=~`])(.{0,400}?[^\s\\])\1(?![^\s.,;:!?)"'”’-])/g;

const MARKUP_LINES = [
  // Org's keywords, a block's edges, and planning.
  /^#\+\S|^(?:SCHEDULED|DEADLINE|CLOSED): [<[]/,
  // Links to a note's source and its kin, and the address behind a Markdown reference.
  /^(?:Source|Related): \[\[.*\]\]$|^\[[^\]^]+\]: +\S+(?: +".*")?$/,
  // Bare tags.
  /^(?:#[\p{L}_][\p{L}\p{N}_/-]*[ ,]*)+$|^:(?:[\p{L}\p{N}_@#%]+:)+$/u,
  // LaTeX that lays out a page. Formulas stay.
  /^\\(?:begin|end|caption|label|centering|includegraphics|usepackage|documentclass|newcommand|[hv]space|[hc]line|newpage|(?:top|mid|bottom)rule)\b/,
  // HTML tags with no text between them.
  /^(?:<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>\s*)+$/i,
  // A template's directive, and a timestamp on its own.
  /^\{%.*%\}$|^\{\{<.*>\}\}$|^\[\d{4}-\d\d-\d\d[^\]]{0,20}\]$/,
];

/** "Tags: are on the dog's collar" is a statement. */
function listsTags(line: string): boolean {
  const list = /^(?:- )?(?:file)?tags *::? (.*)/i.exec(line)?.[1];
  return list !== undefined && (/[#[,]/.test(list) || tokenize(list).filter(stopWordMask).length < 2);
}

/** Whether a trimmed line is there for a program, and tells a reader nothing. */
export function isMarkup(line: string, isOrg: boolean): boolean {
  return (
    (isOrg && /^#(?: |$)/.test(line)) ||
    line === "\\" ||
    listsTags(line) ||
    MARKUP_LINES.some((pattern) => pattern.test(line))
  );
}

/** A callout loses its kind, and its title gets a colon. Lines stay lines. */
export function withoutQuoteMarks(text: string): string {
  return text
    .replaceAll(/^[ \t]*(?:> ?)+\[![^\]\n]{1,150}\][+-]?(.*)/gm, (_, title: string) =>
      title.replace(/[\p{L}\p{N}]$/u, "$&:"),
    )
    .replaceAll(/^[ \t]*(?:> ?)+/gm, "");
}

/** On one line. Formulas stay as they were typed. */
export function plainText(source: string): string {
  const label = (link: string, image?: string, words?: string): string =>
    words === undefined ? link : image ? "" : words.replaceAll(LINK, label);
  const formulas: string[] = [];
  const prose = replaceFormulas(
    withoutQuoteMarks(source).replaceAll(EMBEDDED_PICTURE, ""),
    (typed) => `\uE000${formulas.push(oneLine(typed)) - 1}\uE000`,
  );
  return oneLine(readable(oneLine(prose.replaceAll(/\\{1,2}\r?$/gm, "")).replaceAll(LINK, label)).replaceAll(HTML, " "))
    .replaceAll(EMPHASIS, "$2")
    .replaceAll(/\\(?:emph|text(?:bf|it|tt))\{([^{}]{0,400})\}/g, "$1")
    .replaceAll(/\\([_*#$&<>`])/g, "$1")
    .replaceAll(/\uE000(\d+)\uE000/g, (whole, at: string) => formulas[Number(at)] ?? whole);
}
