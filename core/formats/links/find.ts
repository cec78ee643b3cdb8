// Finds the links in a note, in every syntax that Emacs or a Markdown vault writes.
import { frontMatter, markdownLines } from "../markdown/lines.ts";
import { blankCode } from "../markdown/prose.ts";
import { WIKI_LINK } from "../markdown/vault-syntax.ts";
import { blankVerbatim } from "../org/active-stamps.ts";
import { rawBlocks } from "../org/blocks.ts";
import type { Span } from "../org/document.ts";
import { isOrgFile } from "../org/file-names.ts";
import { type Line, lineFrom } from "../org/lines.ts";
import { findLinks } from "../org/links.ts";

/** `path` is a file name that stands bare in `#+INCLUDE` or in a property. `markdown` includes HTML attributes. */
export type LinkSyntax = "bracket" | "angle" | "plain" | "path" | "wiki" | "markdown";

export interface NoteLink extends Span {
  readonly syntax: LinkSyntax;
  /** Without escapes, and with any `#+LINK` abbreviation expanded. */
  readonly target: string;
  /** Where the target is written. Null if it is defined elsewhere, as for `[text][label]` or an abbreviation. */
  readonly written: Span | null;
  readonly label: string | null;
  /** It shows the other file's content in its place. */
  readonly embed: boolean;
  /** It stands in code or in a comment, where it is only text. */
  readonly inert: boolean;
}

type Found = Omit<NoteLink, "inert">;

const TYPES = String.raw`(?:file(?:\+\w+)?|docview|pdf(?:view|tools)?|attachment|id|denote|roam|https?|mailto|ftp|doi|news|irc|info|help|elisp|shell)`;
// These two follow `org-link-make-regexps`. The bounds keep them linear.
const ANGLE = new RegExp(String.raw`<(${TYPES}:[^<>\n]{0,2000}(?:\n[^<>\n]{1,2000}){0,3})>`, "dgi");
const [IN_PATH, PARENTHESES] = [String.raw`[^\][\s()<>]`, String.raw`\([^\][\s()<>]{0,200}\)`];
const PLAIN = new RegExp(
  String.raw`(?<![\p{L}\p{N}])(${TYPES}:(?:${IN_PATH}|${PARENTHESES}){1,2000}(?:[\p{L}\p{N}\p{M}/]|${PARENTHESES}))`,
  "dgiu",
);
const INCLUDE = /^[ \t]*#\+include:[ \t]+(?:"([^"\n]{1,2000})"|(\S{1,2000}))/dgim;
/** org-noter and its like name their document with no link around it. */
const PATH_PROPERTY = /^[ \t]*:[\w-]{1,80}:[ \t]+([^\s[:][^\n[:]{0,2000}\.pdf)[ \t]*\r?$/dgim;
const ABBREVIATION = /^[ \t]*#\+link:[ \t]+(\S{1,100})[ \t]+(\S.{0,2000})/gim;

const LABEL = String.raw`(?:[^[\]]|\[[^[\]]{0,300}\]){0,500}`;
const DESTINATION = String.raw`<([^<>\n]{1,2000})>|((?:[^\s()\\]|\\.|\([^\s()]{0,200}\)){1,2000})`;
// The label is looked for backwards, so that a picture inside a link's label is found as well.
const INLINE = new RegExp(
  String.raw`\]\((?<=(!?)\[(${LABEL})\]\()\s{0,20}(?:${DESTINATION})(?:\s{1,20}["'(][^\n]{0,300}?["')])?\s{0,20}\)`,
  "dg",
);
const DEFINITION = new RegExp(String.raw`^ {0,3}\[(?!\^)([^[\]\n]{1,300})\]:[ \t]*(?:${DESTINATION})`, "dgm");
const REFERENCE = /(!?)\[([^[\]\n]{1,300})\](?:\[([^[\]\n]{0,300})\])?(?![(:])/g;
const ATTRIBUTE = /<(?:a|img|embed|iframe|object)\s[^<>]{0,500}?\b(href|src|data)=["']([^"'<>\n]{1,2000})["']/dgi;

export function isMarkdownFile(file: string): boolean {
  return /\.(?:md|markdown)$/i.test(file);
}

/** A link whose target is the first of some groups that matched. */
function linkFrom(match: RegExpExecArray, groups: readonly number[], syntax: LinkSyntax): Found {
  const group = groups.find((each) => match[each] !== undefined) ?? 0;
  const [start = 0, end = 0] = match.indices?.[group] ?? [];
  const span = { start: match.index, end: match.index + match[0].length };
  return { ...span, syntax, target: match[group] ?? "", written: { start, end }, label: null, embed: false };
}

function matches(text: string, pattern: RegExp, groups: readonly number[], syntax: LinkSyntax): Found[] {
  return Array.from(text.matchAll(pattern), (match) => linkFrom(match, groups, syntax));
}

/** Tells, for offsets in ascending order, whether each lies in one of some ordered spans. */
function within(spans: readonly Span[]): (offset: number) => boolean {
  let next = 0;
  return (offset) => {
    while ((spans[next]?.end ?? Infinity) <= offset) next++;
    return (spans[next]?.start ?? Infinity) <= offset;
  };
}

/** Adds the links that start outside those already found. The result is in file order. */
function joined(found: readonly Found[], more: readonly Found[]): Found[] {
  const isTaken = within(found);
  return [...found, ...more.filter(({ start }) => !isTaken(start))].sort((a, b) => a.start - b.start);
}

function bracketLinks(text: string): Found[] {
  return findLinks(text).map((link) => {
    const length = /^(?:[^\]\\]|\\[^])*/.exec(text.slice(link.start + 2, link.end))?.[0].length ?? 0;
    return {
      ...link,
      syntax: "bracket",
      written: { start: link.start + 2, end: link.start + 2 + length },
      embed: false,
    };
  });
}

function withUnbracketed(text: string, found: readonly Found[]): Found[] {
  const angled = matches(text, ANGLE, [1], "angle").map((link) => ({
    ...link,
    target: link.target.replaceAll(/[ \t]*\r?\n[ \t]*/g, ""),
  }));
  return joined(joined(found, angled), matches(text, PLAIN, [1], "plain"));
}

function expanded(text: string, links: Found[]): Found[] {
  const forms = new Map(Array.from(text.matchAll(ABBREVIATION), ([, name = "", form = ""]) => [name, form.trim()]));
  return links.map((link) => {
    const [, name = "", tag = ""] = (link.syntax === "bracket" && /^([^:]*)(?:::?(.*))?$/.exec(link.target)) || [];
    const form = forms.get(name);
    if (form === undefined) return link;
    return { ...link, written: null, target: /%[sh]/.test(form) ? form.replace(/%[sh]/, () => tag) : form + tag };
  });
}

/** A block ends with its entry. A verse holds markup, unlike the others. */
function orgBlocks(text: string): Span[] {
  const entries: Line[][] = [[]];
  for (const { 0: line, index } of text.matchAll(/^(?:\*+ |[ \t]*#\+(?:begin|end)_(?!verse))/gim)) {
    if (!line.startsWith("*")) entries.at(-1)?.push(lineFrom(text, index));
    else if (entries.at(-1)?.length) entries.push([]);
  }
  return entries.flatMap(rawBlocks);
}

/** Marks the links that lie in a block, or that `blank` takes out of their line. */
function judged(text: string, links: readonly Found[], blocks: Span[], blank: (line: string) => string): NoteLink[] {
  const isInBlock = within(blocks);
  let line: Line = { start: 0, end: 0, text: "" };
  return links.map((link) => {
    if (link.start >= line.end) {
      line = lineFrom(text, text.lastIndexOf("\n", link.start) + 1);
      line = { ...line, text: blank(line.text) };
    }
    const isBlanked = link.syntax !== "path" && (line.text[link.start - line.start] ?? " ") === " ";
    return { ...link, inert: isInBlock(link.start) || isBlanked };
  });
}

function orgLinks(text: string): NoteLink[] {
  const included = matches(text, INCLUDE, [1, 2], "path").map((link) => ({ ...link, embed: true }));
  const marked = withUnbracketed(text, expanded(text, bracketLinks(text)));
  const links = joined(joined(marked, included), matches(text, PATH_PROPERTY, [1], "path"));
  const blank = (line: string): string => (/^[ \t]*[#:] /.test(line) ? "" : blankVerbatim(line));
  return links.length > 0 ? judged(text, links, orgBlocks(text), blank) : [];
}

function unescaped(link: Found): Found {
  return { ...link, target: link.target.replaceAll(/\\([!-/:-@[-`{-~])/g, "$1") };
}

function referenceLinks(text: string): Found[] {
  const key = (label = ""): string => label.trim().replaceAll(/\s+/g, " ").toLowerCase();
  const definitions = Array.from(text.matchAll(DEFINITION), (match) => ({
    key: key(match[1]),
    link: unescaped({ ...linkFrom(match, [2, 3], "markdown"), start: match.index + match[0].indexOf("[") }),
  }));
  if (definitions.length === 0) return [];
  const defined = new Map(definitions.toReversed().map((each) => [each.key, each.link]));
  const uses = Array.from(text.matchAll(REFERENCE)).flatMap(({ 0: whole, 1: bang, 2: label = "", 3: name, index }) => {
    const link = defined.get(key(name || label));
    return link ? { ...link, start: index, end: index + whole.length, written: null, label, embed: bang === "!" } : [];
  });
  return joined(
    definitions.map(({ link }) => link),
    uses,
  );
}

function markdownLinks(text: string, isMarkdown: boolean): NoteLink[] {
  const matterEnd = isMarkdown ? frontMatter(text).length : 0;
  const wiki = Array.from(text.matchAll(WIKI_LINK), (match): Found => {
    const link = linkFrom(match, [2], "wiki");
    // YAML doubles an apostrophe between single quotes.
    const isQuoted = link.start < matterEnd && text[link.start - 1] === "'";
    const target = (isQuoted ? link.target.replaceAll("''", "'") : link.target).trim();
    return { ...link, target, label: match[3] ?? null, embed: match[1] === "!" };
  });
  const inline = Array.from(text.matchAll(INLINE), (match): Found => {
    const [, bang = "", label = ""] = match;
    const start = match.index - label.length - bang.length - 1;
    return unescaped({ ...linkFrom(match, [3, 4], "markdown"), start, label, embed: bang === "!" });
  }).sort((a, b) => a.start - b.start);
  const html = Array.from(text.matchAll(ATTRIBUTE), (match): Found => {
    return { ...linkFrom(match, [2], "markdown"), embed: match[1]?.toLowerCase() !== "href" };
  });
  const marked = [inline, bracketLinks(text), referenceLinks(text), html].reduce(joined, wiki);
  const links = withUnbracketed(text, marked);
  const hasBlocks = isMarkdown && links.length > 0 && /```|~~~/.test(text);
  const blocks = hasBlocks ? markdownLines(text).filter(({ role }) => role === "code") : [];
  return judged(text, links, blocks, blankCode);
}

/** In file order. The name of the file tells which syntax its text has. */
export function linksIn(text: string, file: string): NoteLink[] {
  return isOrgFile(file) ? orgLinks(text) : markdownLinks(text, isMarkdownFile(file));
}
