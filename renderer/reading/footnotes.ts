// Numbers a note's footnotes in the order in which they are first referred to, and finds their text.
import type { FootnoteReference, Nodes, RootContent } from "mdast";
import type { NoteDocument } from "./document.ts";
import { type InlineFootnote, nodesIn, paragraphOf } from "./nodes.ts";

export interface Footnote {
  readonly number: number;
  readonly blocks: RootContent[];
}

const MAX_LENGTH = 20_000;
const HAS_FOOTNOTE = /\[fn:|\[\^|\^\[/;
/** Group 1 is the label. `end` is the first line that is no part of a definition. */
const SYNTAX = {
  org: {
    reference: /(?<=.)\[fn:([^\s:[\]]{1,100})[:\]]/g,
    definition: /^\[fn:([^\s:[\]]{1,100})\]/gm,
    end: /\n(?:\[fn:|\*+ |\n\n)/,
  },
  markdown: {
    reference: /\[\^([^\s[\]]{1,100})\](?:(?!:)|(?<=\S *\[\^[^\s[\]]{1,100}\]))/g,
    definition: /^ {0,3}\[\^([^\s[\]]{1,100})\]:/gm,
    end: /\n(?:\[\^|\n\S)/,
  },
};

export class Footnotes {
  private readonly note: NoteDocument;
  private readonly syntax: (typeof SYNTAX)["org"];
  private readonly referredTo: ReadonlySet<string>;
  /** Where each definition starts. It may be in another piece, or outside the entry that is being read. */
  private readonly starts: ReadonlyMap<string, number>;
  /** By their label, or their node if they have none. */
  private readonly numbered = new Map<string | Nodes, Footnote>();
  /** How many pieces have had their footnotes numbered. */
  private counted = 0;
  readonly isEmpty: boolean;

  constructor(note: NoteDocument) {
    this.note = note;
    this.syntax = note.format === "org" ? SYNTAX.org : SYNTAX.markdown;
    this.isEmpty = note.format === "text" || !HAS_FOOTNOTE.test(note.text);
    const found = (text: string, pattern: RegExp): [string, number][] =>
      Array.from(this.isEmpty ? [] : text.matchAll(pattern), ({ 1: label = "", index }) => [
        label.toLowerCase(),
        index,
      ]);
    this.referredTo = new Set(found(note.text, this.syntax.reference).map(([label]) => label));
    this.starts = new Map(found(note.file, this.syntax.definition).toReversed());
  }

  /** Undefined if it has no definition. */
  of(node: FootnoteReference | InlineFootnote): Footnote | undefined {
    const key = node.identifier?.toLowerCase() ?? node;
    while (!this.numbered.has(key) && this.counted < this.note.pieces.length) this.numberNext();
    return this.numbered.get(key);
  }

  get all(): Footnote[] {
    while (this.counted < this.note.pieces.length) this.numberNext();
    return [...this.numbered.values()];
  }

  /** It is then listed under the note. A definition that nothing refers to is shown where it stands. */
  isListed(node: Nodes): boolean {
    if (node.type !== "footnoteDefinition") return false;
    const label = node.identifier.toLowerCase();
    return this.referredTo.has(label) && this.starts.has(label);
  }

  private numberNext(): void {
    const at = this.counted++;
    if (!HAS_FOOTNOTE.test(this.note.pieces[at]!.text)) return;
    // A footnote may refer to others, which join the queue.
    const queue = [this.note.blocks(at).filter((block) => !this.isListed(block))];
    for (const children of queue) {
      for (const node of nodesIn({ type: "root", children })) {
        if (node.type !== "footnoteReference" && node.type !== "inlineFootnote") continue;
        const key = node.identifier?.toLowerCase() ?? node;
        if (this.numbered.has(key)) continue;
        const blocks = node.type === "inlineFootnote" ? [paragraphOf(node.children)] : this.textOf(node.identifier);
        if (!blocks) continue;
        this.numbered.set(key, { number: this.numbered.size + 1, blocks });
        queue.push(blocks);
      }
    }
  }

  private textOf(label: string): RootContent[] | null {
    const start = this.starts.get(label.toLowerCase());
    if (start === undefined) return null;
    const [lines = ""] = this.note.file.slice(start, start + MAX_LENGTH).split(this.syntax.end, 1);
    const [definition] = this.note.parse(lines);
    if (definition?.type !== "footnoteDefinition") return null;
    // Its lines are not the note's, so a checkbox in it cannot be ticked.
    for (const { data } of nodesIn(definition)) delete data?.line;
    return definition.children;
  }
}
