// A note to be read. Its pieces are parsed when they are first wanted.
import type { Nodes, Root, RootContent } from "mdast";
import { commentsIn } from "../../core/formats/markdown/comments.ts";
import { itemText } from "../../core/formats/markdown/item-text.ts";
import { frontMatter, markdownLines } from "../../core/formats/markdown/lines.ts";
import { DEFAULT_KEYWORDS } from "../../core/formats/org/keywords.ts";
import { toLf } from "../../core/formats/org/lines.ts";
import { applySplices } from "../../core/formats/splices/splice.ts";
import { markdownBlocks, markdownDefinitions } from "./markdown/blocks.ts";
import { nodesIn, paragraphOf, textNode } from "./nodes.ts";
import { orgBlocks } from "./org/blocks.ts";
import { orgDefinitions } from "./org/definitions.ts";
import { type Format, type Piece, piecesOf } from "./pieces.ts";

export interface Source {
  readonly text: string;
  readonly format: Format;
  /** The rest of the file, and its setup files, for the footnotes, links and macros that they define. */
  readonly context?: string;
  /** Whether each task keyword is a finished one. */
  readonly states?: Readonly<Record<string, boolean>>;
}

/** A longer piece is one huge line, on which a parser's worst case would freeze the window. */
const MAX_PARSED_LENGTH = 150_000;
/** So many quotes or lists opened on one line would overflow the stack. */
const TOO_DEEP = /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){200}/m;
const DEFAULT_STATES = DEFAULT_KEYWORDS.all.map((word) => [word, DEFAULT_KEYWORDS.done.includes(word)] as const);

/** A longer comment, such as the data of an Excalidraw drawing, could be cut between two pieces. */
const MAX_PARSED_COMMENT = 20_000;

function withoutLongComments(text: string): string {
  const comments = text.length > MAX_PARSED_COMMENT && /%%|<!--/.test(text) ? commentsIn(markdownLines(text)) : [];
  const long = comments.filter(({ start, end }) => end - start > MAX_PARSED_COMMENT);
  return applySplices(
    text,
    long.map((span) => ({ ...span, text: text.slice(span.start, span.end).replaceAll(/.+/g, "") })),
  );
}

export class NoteDocument {
  readonly format: Format;
  /** With its front matter's lines left empty. */
  readonly text: string;
  /** The YAML of its front matter. */
  readonly matter: string;
  /** Its text and its context. */
  readonly file: string;
  readonly pieces: readonly Piece[];
  /** The level of its highest heading. */
  readonly topLevel: number;
  /** For any text in its format, with its definitions. */
  readonly parse: (text: string) => RootContent[];
  private readonly parsed = new Map<number, RootContent[]>();

  constructor({ text, format, context = "", states }: Source) {
    // micromark ends a line at a stray CR, and a checkbox below one would then be taken for its neighbour.
    const lines = toLf(text)
      .replace(/^\uFEFF/, "")
      .replaceAll("\r", text.includes("\n") ? " " : "\n");
    const { yaml, length } = format === "markdown" ? frontMatter(lines) : { yaml: "", length: 0 };
    this.format = format;
    this.matter = yaml;
    this.text = lines.slice(0, length).replaceAll(/[^\n]/g, "") + lines.slice(length);
    this.file = context ? `${this.text}\n\n\n${toLf(context)}` : this.text;
    this.pieces = piecesOf(format === "markdown" ? withoutLongComments(this.text) : this.text, format);
    const marks =
      this.pieces.length > 1 ? (this.text.match(format === "org" ? /^\*+(?= )/gm : /^#+(?= )/gm) ?? []) : [];
    const asText = (piece: string): RootContent[] => (piece.trim() ? [paragraphOf([textNode(piece.trim())])] : []);
    let parse = asText;
    if (format === "org") {
      const definitions = orgDefinitions(this.file, new Map(states ? Object.entries(states) : DEFAULT_STATES));
      parse = (piece) => orgBlocks(piece, definitions);
    } else if (format === "markdown") {
      const definitions = markdownDefinitions(this.file);
      parse = (piece) => markdownBlocks(piece, definitions);
    }
    this.parse = (piece) => (piece.length > MAX_PARSED_LENGTH || TOO_DEEP.test(piece) ? asText(piece) : parse(piece));
    const levels = this.isLong
      ? marks.map((mark) => mark.length)
      : this.blocks(0).flatMap((block) => (block.type === "heading" ? block.depth : []));
    this.topLevel = levels.reduce((least, level) => Math.min(least, level), 6);
  }

  get isLong(): boolean {
    return this.pieces.length > 1;
  }

  /** Their `data.line` counts from the note's first line. */
  blocks(at: number): RootContent[] {
    const [known, piece] = [this.parsed.get(at), this.pieces[at]];
    if (known || !piece) return known ?? [];
    const children = this.parse(piece.text);
    for (const { data } of piece.line > 0 ? nodesIn({ type: "root", children }) : [])
      if (data?.line !== undefined) data.line += piece.line;
    this.parsed.set(at, children);
    return children;
  }

  /** This parses all of it, and joins what was cut. */
  get tree(): Root {
    const children: RootContent[] = [];
    for (const [at, { continues }] of this.pieces.entries()) {
      const [first, ...rest] = this.blocks(at);
      const last = continues ? children.at(-1) : undefined;
      if (last?.type === "code" && first?.type === "code")
        children.splice(-1, 1, { ...last, value: `${last.value}\n${first.value}` });
      else if (last?.type === "table" && first?.type === "table") {
        // A piece of Markdown repeats the header.
        const rows = first.children.slice(Number(this.format === "markdown"));
        children.splice(-1, 1, { ...last, children: [...last.children, ...rows] });
      } else if (first) children.push(first);
      for (const block of rest) children.push(block);
    }
    return { type: "root", children };
  }

  /** Whether it has such a node. A long note is only searched for the syntax of one. */
  has(test: (node: Nodes) => boolean, syntax: RegExp): boolean {
    return this.isLong ? syntax.test(this.text) : [...nodesIn(this.tree)].some(test);
  }

  /** How the `tick` command names the checkbox on a line: by its text, and which of the lines that read so it is. */
  checkbox(line: number): { text: string; nth: number } {
    const texts = this.text.split("\n", line + 1).map(itemText);
    const text = texts.pop() ?? "";
    return { text, nth: texts.filter((other) => other === text).length };
  }
}

/** Gives the last document again while its source is the same, as a note is read anew whenever any file changes. */
export function lastDocument(): (source: Source) => NoteDocument {
  let last: { parts: unknown[]; note: NoteDocument } | undefined;
  return (source) => {
    const parts = [source.text, source.format, source.context, JSON.stringify(source.states)];
    if (!last?.parts.every((part, at) => part === parts[at])) last = { parts, note: new NoteDocument(source) };
    return last.note;
  };
}
