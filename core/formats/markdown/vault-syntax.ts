// What vaults such as Obsidian's add to Markdown. The reader's parser and the index's scanner both take it from here.

/** Group 1 is the `!` of an embed, 2 the target and 3 the label. In a table the bar is escaped. */
export const WIKI_LINK = /(!?)\[\[([^[\]|\n]{1,1000}?)(?:\\?\|([^[\]\n]{0,1000}))?\]\]/dg;

/** Any letter, digit or emoji. A slash nests one tag in another. */
const IN_TAG = String.raw`[\p{L}\p{M}\p{N}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200D_@/-]`;

/** Group 1 is the name. A tag opens a line or follows white space, and is more than digits: `#1984` is none. */
export const INLINE_TAG = new RegExp(String.raw`(?<![^\s])#(?!\d+(?!${IN_TAG}))(${IN_TAG}{1,200})`, "gu");

/** Opens the text of a quote. Group 1 is the type, and 2 is `-` if it starts folded or `+` if it can be. */
export const CALLOUT = /^\[!([^\]|\n]{1,50})(?:\|[^\]\n]{0,100})?\]([+-]?)[ \t]*/;

/** Ends the block that `[[Note#^name]]` links to. Group 1 is the name. */
export const BLOCK_ID = /(?<![^\s\]])\^([A-Za-z\d-]{1,100})[ \t]*\r?$/;

export const HIGHLIGHT_MARK = "==";

/** Text between two of these is not shown. It may span paragraphs. */
export const COMMENT_MARK = "%%";

export interface WikiLink {
  readonly length: number;
  /** With any `#Heading` or `#^block`. */
  readonly target: string;
  readonly label: string | null;
  readonly embed: boolean;
}

const [WIKI_LINK_HERE, TAG_HERE] = [new RegExp(WIKI_LINK.source, "y"), new RegExp(INLINE_TAG.source, "uy")];

/** The link or embed that starts at an offset. */
export function wikiLinkAt(text: string, offset: number): WikiLink | null {
  WIKI_LINK_HERE.lastIndex = offset;
  const [whole, bang, target = "", label = null] = WIKI_LINK_HERE.exec(text) ?? [];
  return whole ? { length: whole.length, target: target.trim(), label, embed: bang === "!" } : null;
}

/** The name of the tag whose `#` is at an offset. */
export function tagAt(text: string, offset: number): string | null {
  TAG_HERE.lastIndex = offset;
  return TAG_HERE.exec(text)?.[1] ?? null;
}

/** The words that a link shows: its label, or else its target, with ` > ` before a heading. */
export function wikiLinkText({ target, label }: Pick<WikiLink, "target" | "label">): string {
  return label?.trim() || target.split("#").filter(Boolean).join(" > ");
}

/** The tags that a property lists, which older vaults write in one string, with commas or spaces. */
export function tagsOfProperty(values: readonly string[]): string[] {
  return values
    .flatMap((value) => value.split(/[\s,]+/))
    .flatMap((word) => tagAt(`#${word.replace(/^#/, "")}`, 0) ?? []);
}

/** The same for aliases. One string may be a list with commas, or an alias that has one, so both readings count. */
export function aliasesIn(values: readonly string[]): string[] {
  const parts = values.length === 1 ? values[0]!.split(",") : [];
  return [...new Set([...values, ...parts].map((alias) => alias.trim()))].filter(Boolean).slice(0, 100);
}

/** What has the tag `a/b` also has `a`. */
export function tagWithParents(tag: string): string[] {
  return [...Array.from(tag.matchAll(/(?<=.)\/(?=.)/g), ({ index }) => tag.slice(0, index)), tag];
}
