// The micromark extension for what vaults add to Markdown, and the nodes that it gives.
import type { Image, PhrasingContent } from "mdast";
import type { Extension as TreeExtension } from "mdast-util-from-markdown";
import type { Extension } from "micromark-util-types";
import { citationAt } from "../../../core/formats/citations.ts";
import {
  BLOCK_ID,
  COMMENT_MARK,
  HIGHLIGHT_MARK,
  tagAt,
  wikiLinkAt,
  wikiLinkText,
} from "../../../core/formats/markdown/vault-syntax.ts";
import { kindOf } from "../file-kinds.ts";
import { type Maths, textNode } from "../nodes.ts";
import { type Measure, measured } from "./constructs.ts";

// The bounds keep a text of many unclosed spans linear.
/** As Pandoc and Obsidian have it, so that "$5 or $10" is money. micromark-extension-math would take it for maths. */
const MATHS = /\$\$(?:[^$\\]|\\[^]|\$(?!\$)){1,20000}\$\$|\$(?![\s$])(?:[^$\\`]|\\[^]){1,2000}(?<!\s)\$(?!\d)/y;
/** Its fences may share their lines with the formula, as in `$$\begin{aligned}`. */
const MATHS_BLOCK = /\$\$(?:[^$\\]|\\[^]|\$(?!\$)){1,20000}\$\$[ \t]*$/my;
const COMMENT = new RegExp(`${COMMENT_MARK}(?:(?!${COMMENT_MARK})[^]){0,100000}${COMMENT_MARK}`, "y");
const COMMENT_BLOCK = new RegExp(String.raw`${COMMENT.source}[ \t]*$`, "my");
const HTML_COMMENT_BLOCK = /<!--(?:(?!-->)[^]){0,100000}-->[ \t]*$/my;
const INLINE_FOOTNOTE = /\^\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]{0,500}\]){0,500}\]){1,3000}\]/y;
const BLOCK_ID_HERE = new RegExp(BLOCK_ID.source, "my");
const HIGHLIGHT = new RegExp(`(?<!=)${HIGHLIGHT_MARK}(?!=)`, "y");

export function vaultSyntax(source: string): Extension {
  const byLength =
    (lengthAt: (offset: number) => number | undefined): Measure =>
    (offset) => {
      const length = lengthAt(offset);
      return length ? offset + length : null;
    };
  const byPattern = (pattern: RegExp): Measure =>
    byLength((offset) => {
      pattern.lastIndex = offset;
      return pattern.exec(source)?.[0].length;
    });
  /** A fence under a paragraph that left one open is the end of that span. */
  const fence =
    (pattern: RegExp, mark: string): Measure =>
    (offset, interrupts) => {
      const above = interrupts ? source.slice(source.lastIndexOf("\n\n", offset) + 1, offset) : "";
      return above.split(mark).length % 2 === 0 ? null : byPattern(pattern)(offset, interrupts);
    };
  const wikiLink = measured(
    "wikiLink",
    byLength((offset) => wikiLinkAt(source, offset)?.length),
  );
  const tagLength = (offset: number): number | undefined => {
    const name = tagAt(source, offset);
    return name === null ? undefined : name.length + 1;
  };
  const on = (char: string): number => char.charCodeAt(0);
  return {
    // A block of HTML is then a paragraph, whose Markdown is read and whose tags `html.ts` deals with.
    disable: { null: ["htmlFlow"] },
    flow: {
      [on("$")]: measured("maths", fence(MATHS_BLOCK, "$$"), true),
      [on(COMMENT_MARK)]: measured("comment", fence(COMMENT_BLOCK, COMMENT_MARK), true),
      [on("<")]: measured("comment", byPattern(HTML_COMMENT_BLOCK), true),
    },
    text: {
      [on("!")]: wikiLink,
      [on("[")]: [
        wikiLink,
        measured(
          "citation",
          byLength((offset) => citationAt(source, offset)?.length),
        ),
      ],
      [on("#")]: measured("tag", byLength(tagLength)),
      [on("$")]: measured("maths", byPattern(MATHS)),
      [on(COMMENT_MARK)]: measured("comment", byPattern(COMMENT)),
      [on(HIGHLIGHT_MARK)]: measured("highlight", byPattern(HIGHLIGHT)),
      [on("^")]: [measured("footnote", byPattern(INLINE_FOOTNOTE)), measured("blockId", byPattern(BLOCK_ID_HERE))],
    },
  };
}

/** `![[a.png|300]]` and `![A cat|300x200](a.png)` give a width after their words. */
export function pictureOf(url: string, label: string): Image {
  const [size = "", width] = /(?:^|\|)\s*(\d{1,4})(?:x\d{1,4})?\s*$/.exec(label) ?? [];
  const alt = label.slice(0, label.length - size.length);
  return { type: "image", url, alt, data: width ? { width: Number(width) } : undefined };
}

function wikiLinkOf(typed: string): PhrasingContent {
  const link = wikiLinkAt(typed, 0);
  if (!link) return textNode(typed);
  const [url, words] = [link.target, wikiLinkText(link)];
  const data = { wiki: true };
  if (!link.embed) return { type: "link", url, children: [textNode(words)], data };
  if (kindOf(url) !== "picture") return { type: "embed", url, label: words, data };
  const picture = pictureOf(url, link.label ?? "");
  return { ...picture, data: { ...picture.data, ...data } };
}

function mathsOf(typed: string): Maths {
  const display = typed.startsWith("$$");
  return { type: "maths", display, value: display ? typed.replace(/^\$\$|\$\$\s*$/g, "") : typed.slice(1, -1) };
}

/** `inline` reads the Markdown inside a footnote. */
export function vaultFromMarkdown(inline: (text: string) => PhrasingContent[]): TreeExtension {
  const nodeOf = (kind: string | undefined, typed: string): PhrasingContent => {
    switch (kind) {
      case "wikiLink":
        return wikiLinkOf(typed);
      case "citation":
        return { type: "citation", cited: citationAt(typed, 0)?.cited ?? [], narrative: false };
      case "tag":
        return { type: "tag", value: typed.slice(1) };
      case "maths":
        return mathsOf(typed);
      case "highlight":
        // It pairs with its partner as HTML's tags do, so that the markup between the two is read.
        return { type: "html", value: typed };
      case "footnote":
        return { type: "inlineFootnote", identifier: null, children: inline(typed.slice(2, -1)) };
      default:
        return { type: "hidden", blockId: kind === "blockId" ? typed.slice(1).trim() : undefined };
    }
  };
  // The text is gathered line by line, which leaves out the `>` that opens each line of a quote.
  return {
    enter: {
      vaultSyntax() {
        this.buffer();
      },
      vaultSyntaxData(token) {
        this.config.enter.data?.call(this, token);
      },
    },
    exit: {
      vaultSyntaxData(token) {
        this.config.exit.data?.call(this, token);
      },
      vaultSyntax(token) {
        this.enter(nodeOf(token.vaultKind, this.resume()), token);
        this.exit(token);
      },
    },
  };
}
