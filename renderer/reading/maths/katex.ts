// Draws a formula. KaTeX, its style sheet and its fonts load with this module.
import katex, { type KatexOptions } from "katex";
import "katex/contrib/mhchem";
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
const MAX_UNKNOWN_COMMANDS = 8;
const preambles = new WeakMap<NoteDocument, Preamble>();

/** The content security policy refuses a `style` attribute, which KaTeX sets on a few nodes, and allows `cssText`. */
function renameStyles(node: VirtualNode): void {
  if (node.attributes?.style) {
    node.attributes["data-style"] = node.attributes.style;
    delete node.attributes.style;
  }
  node.children?.forEach(renameStyles);
}

function elementOf(tex: string, displayMode: boolean, preamble: Preamble, unknown: readonly string[]): HTMLElement {
  const names = Object.fromEntries(unknown.map((name) => [`\\${name}`, `{\\textrm{${name}}\\,}`]));
  const options = { displayMode, macros: { ...preamble.macros, ...names }, strict: false, trust: false, maxSize: 40 };
  const tree = virtualTree(forKatex(tex, preamble), options);
  renameStyles(tree);
  const element = tree.toNode();
  for (const styled of element.querySelectorAll<SVGElement>("[data-style]"))
    styled.style.cssText = styled.dataset.style ?? "";
  const before = displayMode ? equationsBefore(tex, preamble) : 0;
  element.style.counterReset = `katexEqnNo ${before} mmlEqnNo ${before}`;
  if (unknown.length > 0) element.title = `The note does not define \\${unknown.join(", \\")}.`;
  return element;
}

interface Formula {
  readonly tex: string;
  readonly display: boolean;
  /** A command that is defined elsewhere, as in the editor's settings, shows its name and does not spoil the rest. */
  readonly lenient: boolean;
  readonly note: NoteDocument | undefined;
}

/** The formula's element, or why it cannot be drawn. No command in it can make a link, load a picture or add HTML. */
export function drawn({ tex, display, lenient, note }: Formula): HTMLElement | string {
  const preamble = (note && preambles.get(note)) ?? preambleOf(note?.text ?? "", note?.file ?? "");
  if (note) preambles.set(note, preamble);
  const unknown: string[] = [];
  for (;;) {
    try {
      return elementOf(tex, display, preamble, unknown);
    } catch (error) {
      // Nesting that overflows the stack is a RangeError.
      const reason = error instanceof katex.ParseError ? error.rawMessage : "It is too complex.";
      const name = /^Undefined control sequence: \\([a-zA-Z]+)$/.exec(reason)?.[1];
      if (!name || !lenient || unknown.push(name) > MAX_UNKNOWN_COMMANDS) return reason;
    }
  }
}
