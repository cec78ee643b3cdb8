// Shows markup as prose. Only the lines in view are read, so a long note costs no more than a short one.
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension, Line, Range } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";
import { INLINE_TAG, WIKI_LINK } from "../../core/formats/markdown/vault-syntax.ts";
import { findLinks } from "../../core/formats/org/links.ts";
import { itemAt } from "./lists.ts";
import { markup } from "./markup.ts";
import { picturesIn } from "./pictures.ts";
import { TABLE_ROW } from "./tables.ts";

type Add = (from: number, to: number, name: string) => void;

const HIDDEN = Decoration.replace({});
/** How far above the view a block may have opened. */
const BLOCK_REACH = 1000;
/** A longer line is left plain. */
const MAX_LINE_LENGTH = 20_000;
/** The width of a character of a bullet, which theme.ts sets in the fixed-width font. */
const BULLET_EM = 0.54;
const ORG_EMPHASIS = /(?<=^|[\s\-('"{])([*/_+=~])(\S|\S.{0,500}?\S)\1(?=$|[\s\-.,:!?;'")}[])/g;
const ORG_STYLES: Readonly<Record<string, string>> = { "*": "bold", "/": "italic", _: "underline", "+": "struck" };
const ORG_CODE_EDGE = /^(?:[ \t]*#\+(begin|end)_(?:src|example|export)|\*+ )/i;

/** Whether a line is code, whose text is no prose and no markup. */
export function isCode(state: EditorState, line: Line): boolean {
  if (state.facet(markup) !== "org") {
    for (let node = syntaxTree(state).resolve(line.to, -1); node.parent; node = node.parent)
      if (/^(?:FencedCode|CodeBlock|FrontMatter)$/.test(node.name)) return true;
    return false;
  }
  for (let number = line.number; number >= Math.max(1, line.number - BLOCK_REACH); number--) {
    const edge = ORG_CODE_EDGE.exec(state.doc.line(number).text);
    if (edge) return edge[1]?.toLowerCase() === "begin" || (number === line.number && edge[1] !== undefined);
  }
  return false;
}

/** The lines in view, each once. */
export function* linesInView({ state, visibleRanges }: EditorView): Generator<{ line: Line; code: boolean }> {
  let [last, code] = [-1, false];
  for (const { from, to } of visibleRanges) {
    for (let at = from; at <= to;) {
      const line = state.doc.lineAt(at);
      at = line.to + 1;
      if (line.number === last) continue;
      const mayChange =
        line.number !== last + 1 || state.facet(markup) !== "org" || code || ORG_CODE_EDGE.test(line.text);
      if (mayChange) code = isCode(state, line);
      last = line.number;
      yield { line, code };
    }
  }
}

function styleOrg({ selection }: EditorState, { from, text }: Line, add: Add): string | null {
  const links = findLinks(text);
  for (const { start, end, label } of links) {
    const [linkFrom, linkTo] = [from + start, from + end];
    const words = label === null ? linkFrom + 2 : from + text.indexOf("][", start) + 2;
    // The caret opens a link, so that no key changes what is not shown.
    const isOpen = selection.ranges.some((range) => range.from <= linkTo && range.to >= linkFrom);
    add(linkFrom, words, isOpen ? "syntax" : "hidden");
    add(words, linkTo - 2, "link");
    add(linkTo - 2, linkTo, isOpen ? "syntax" : "hidden");
  }
  for (const { 0: whole, 1: mark = "", index } of text.matchAll(ORG_EMPHASIS)) {
    if (links.some(({ start, end }) => start < index && index < end) || /^\*+$/.test(whole)) continue;
    add(from + index, from + index + whole.length, ORG_STYLES[mark] ?? "mono");
    for (const at of [from + index, from + index + whole.length - 1]) add(at, at + 1, "syntax");
  }
  const [lead, stars] = /^(?:(\*+) |#\+title:)/i.exec(text) ?? [];
  if (!lead) return /^[ \t]*(?:#[+ ]|:[\w+-]+:|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):)/.test(text) ? "meta" : null;
  add(from, from + lead.length, "syntax lead");
  const tags = stars ? / :[^\s]+:$/.exec(text) : null;
  if (tags) add(from + tags.index, from + text.length, "syntax lead");
  return `h${Math.min((stars?.length ?? 0) + 1, 4)}`;
}

function styleMarkdown({ from, text }: Line, add: Add): string | null {
  for (const { 0: whole, index } of text.matchAll(WIKI_LINK)) add(from + index, from + index + whole.length, "link");
  for (const { 0: whole, index } of text.matchAll(INLINE_TAG)) add(from + index, from + index + whole.length, "tag");
  const level = /^#{1,6}(?= )/.exec(text)?.[0].length;
  return level ? `h${Math.min(level, 4)}` : null;
}

function decorationsOf(view: EditorView, file: string): DecorationSet {
  const { state } = view;
  const ranges: Range<Decoration>[] = [];
  const add: Add = (from, to, name) => {
    if (from < to) ranges.push((name === "hidden" ? HIDDEN : Decoration.mark({ class: name })).range(from, to));
  };
  for (const { line, code } of state.facet(markup) === "text" ? [] : linesInView(view)) {
    if (line.length > MAX_LINE_LENGTH) continue;
    const own = code ? "code" : state.facet(markup) === "org" ? styleOrg(state, line, add) : styleMarkdown(line, add);
    const name = own ?? (TABLE_ROW.test(line.text) ? "table" : null);
    if (name) ranges.push(Decoration.line({ class: name }).range(line.from));
    if (!code) ranges.push(...picturesIn(line, file));
    const item = name ? null : itemAt(state, line);
    if (!item) continue;
    add(line.from, line.from + item.textStart, "bullet");
    if (item.textStart > item.boxStart) add(line.from + item.boxStart, line.from + item.boxStart + 3, "box");
    // An item that wraps goes on under its own text.
    const style = `--hang: ${item.textStart * BULLET_EM}em`;
    if (!item.indent.includes("\t"))
      ranges.push(Decoration.line({ class: "item", attributes: { style } }).range(line.from));
  }
  return Decoration.set(ranges, true);
}

export function styling(file: string): Extension {
  return ViewPlugin.define(
    (view) => ({
      decorations: decorationsOf(view, file),
      update(update) {
        const isParsed = syntaxTree(update.startState) !== syntaxTree(update.state);
        if (update.docChanged || update.viewportChanged || update.selectionSet || isParsed)
          this.decorations = decorationsOf(update.view, file);
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}
