// Draws a formula. KaTeX, its style sheet and its fonts load with this module.
import katex, { type KatexOptions } from "katex";
import "katex/dist/katex.min.css";
import type { NoteDocument } from "../document.ts";
import { equationsBefore, forKatex, type Preamble, preambleOf } from "./tex.ts";

/** What `katex.render` builds before it makes elements. */
interface VirtualNode {
  attributes?: Record<string, string>;
  children?: VirtualNode[];
  toNode(): HTMLElement;
}

const { __renderToDomTree: virtualTree } = katex as unknown as {
  __renderToDomTree: (tex: string, options: KatexOptions) => VirtualNode;
};
const preambles = new WeakMap<NoteDocument, Preamble>();

/** The content security policy refuses a `style` attribute, which KaTeX sets on a few nodes, and allows `cssText`. */
function renameStyles(node: VirtualNode): void {
  if (node.attributes?.style) {
    node.attributes["data-style"] = node.attributes.style;
    delete node.attributes.style;
  }
  node.children?.forEach(renameStyles);
}

/** The formula's element, or why it cannot be drawn. No command in it can make a link, load a picture or add HTML. */
export function drawn(tex: string, displayMode: boolean, note: NoteDocument): HTMLElement | string {
  const preamble = preambles.get(note) ?? preambleOf(note.text, note.file);
  preambles.set(note, preamble);
  const options = { displayMode, macros: { ...preamble.macros }, strict: false, trust: false, maxSize: 40 };
  try {
    const tree = virtualTree(forKatex(tex, preamble), options);
    renameStyles(tree);
    const element = tree.toNode();
    for (const styled of element.querySelectorAll<SVGElement>("[data-style]"))
      styled.style.cssText = styled.dataset.style ?? "";
    const before = displayMode ? equationsBefore(tex, preamble) : 0;
    element.style.counterReset = `katexEqnNo ${before} mmlEqnNo ${before}`;
    return element;
  } catch (error) {
    // Nesting that overflows the stack is a RangeError.
    return error instanceof katex.ParseError ? error.rawMessage : "It is too complex.";
  }
}
