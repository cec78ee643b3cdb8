// A note is a tree of a fixed set of nodes, so that nothing in it can become markup. Org and Markdown share them.
import type { Literal, Node, Nodes, Paragraph, Parent, PhrasingContent } from "mdast";
import type { Citation } from "../../core/formats/citations.ts";

/** TeX with no delimiters. An environment keeps its `\begin` and `\end`. */
export interface Maths extends Literal {
  type: "maths";
  display: boolean;
}

/** `\alpha` or `\textbf{a}` in Org's prose. It may as well be part of a Windows path. */
interface LatexCommand extends Literal {
  type: "latexCommand";
}

export interface Styled extends Parent {
  /** A `group` adds no style. */
  type: "highlight" | "underline" | "subscript" | "superscript" | "keyboard" | "group";
  children: PhrasingContent[];
}

/** A `cookie` is `[1/3]`, and a `state` a task's keyword or priority. */
interface Label extends Literal {
  type: "tag" | "timestamp" | "cookie" | "state";
  done?: boolean;
}

/** A footnote whose text stands where it is referred to. */
export interface InlineFootnote extends Parent {
  type: "inlineFootnote";
  identifier: string | null;
  children: PhrasingContent[];
}

export interface CitationNode extends Node, Citation {
  type: "citation";
}

/** Another file, or a part of one, shown in place. A picture is an `image`. */
export interface Embed extends Node {
  type: "embed";
  url: string;
  label: string;
}

/** It is in the file and is not shown: a comment, or the name of a block. */
interface Hidden extends Node {
  type: "hidden";
  blockId?: string;
}

interface Additions {
  maths: Maths;
  latexCommand: LatexCommand;
  styled: Styled;
  label: Label;
  inlineFootnote: InlineFootnote;
  citation: CitationNode;
  embed: Embed;
  hidden: Hidden;
}

declare module "mdast" {
  interface PhrasingContentMap extends Additions {}
  interface RootContentMap extends Additions {}
  interface BlockContentMap {
    maths: Maths;
    hidden: Hidden;
  }
  interface Data {
    /** Of a block: its first line, from 0, in the text that was parsed. */
    line?: number;
    /** Of a block: the name of the Org block that it was, in lower case. */
    block?: string;
    /** Of a link, a picture or an embed: it is a wiki link, whose name is looked for in another order. */
    wiki?: boolean;
  }
  interface ListItemData {
    /** What stands between the brackets of its checkbox. */
    mark?: string;
  }
  interface TableData {
    headless?: boolean;
    /** The rows that have a rule above them. */
    rules?: number[];
  }
  interface ParagraphData {
    role?: "caption" | "planning" | "verse";
  }
  interface BlockquoteData {
    /** Its first child is then its title. */
    callout?: { kind: string; fold: "open" | "closed" | null };
  }
  interface ImageData {
    width?: number;
  }
}

export function textNode(value: string): PhrasingContent {
  return { type: "text", value };
}

export function paragraphOf(children: PhrasingContent[], data?: Paragraph["data"]): Paragraph {
  return { type: "paragraph", children, data };
}

export function* nodesIn(root: Nodes): Generator<Nodes> {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    if ("children" in node) for (const child of node.children.toReversed()) stack.push(child);
  }
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
}
