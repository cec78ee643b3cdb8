import { EditorSelection, type EditorState, type SelectionRange, type StateCommand } from "@codemirror/state";
import { itemAt } from "./lists.ts";
import { markup } from "./markup.ts";

const MARKS = { bold: { org: "*", other: "**" }, italic: { org: "/", other: "*" } };

/** The words of each selected line. A mark that touched white space, a bullet or a heading's stars would be none. */
function wordsIn(state: EditorState, { from, to }: SelectionRange): { from: number; to: number }[] {
  const spans: { from: number; to: number }[] = [];
  for (let at = from; at < to; at = state.doc.lineAt(at).to + 1) {
    const line = state.doc.lineAt(at);
    const lead = itemAt(state, line)?.textStart ?? /^(?:\*+|#+|>) /.exec(line.text)?.[0].length ?? 0;
    const start = Math.max(at, line.from + lead);
    const text = state.sliceDoc(start, Math.max(start, Math.min(to, line.to)));
    if (text.trim()) spans.push({ from: start + text.search(/\S/), to: start + text.trimEnd().length });
  }
  return spans;
}

/** Marks the selection or the word at the caret, or takes the marks off. At the end of marked words, it steps out. */
export function toggleEmphasis(kind: keyof typeof MARKS): StateCommand {
  return ({ state, dispatch }) => {
    const isOrg = state.facet(markup) === "org";
    const mark = MARKS[kind][isOrg ? "org" : "other"];
    const size = mark.length;
    const run = (text: string): number =>
      text.length - text.replace(isOrg && kind === "italic" ? /^\/+/ : /^\*+/, "").length;
    const backwards = (text: string): string => Array.from(text).reverse().join("");
    // In Markdown two stars are bold, and one or three are italic.
    const isMarked = (count: number): boolean => (isOrg || kind === "bold" ? count >= size : count % 2 === 1);
    const transaction = state.changeByRange((range) => {
      const word = range.empty ? state.wordAt(range.head) : range;
      const after = (at: number): number => run(state.sliceDoc(at, at + 3));
      const before = (at: number): number => run(backwards(state.sliceDoc(Math.max(0, at - 3), at)));
      if (
        range.empty &&
        isMarked(after(range.head)) &&
        /[^\s*/]/.test(state.sliceDoc(Math.max(0, range.head - 1), range.head))
      )
        return { range: EditorSelection.cursor(range.head + size) };
      const spans = word ? wordsIn(state, word) : [];
      if (spans.length === 0 && range.empty) spans.push(range);
      const specs = spans.flatMap(({ from, to }) => {
        const inside = to - from > 2 * size && isMarked(Math.min(after(from), before(to)));
        if (inside) return [from, to - size].map((at) => ({ from: at, to: at + size, insert: "" }));
        if (isMarked(Math.min(before(from), after(to))))
          return [from - size, to].map((at) => ({ from: at, to: at + size, insert: "" }));
        return [from, to].map((at) => ({ from: at, to: at, insert: mark }));
      });
      const changes = state.changes(specs);
      const [first = range, last = range] = [spans[0], spans.at(-1)];
      if (range.empty)
        return { changes, range: EditorSelection.cursor(range.head + (specs[0]?.insert ? size : -size)) };
      return { changes, range: EditorSelection.range(changes.mapPos(first.from, 1), changes.mapPos(last.to, -1)) };
    });
    dispatch(state.update(transaction, { scrollIntoView: true, userEvent: "input" }));
    return true;
  };
}
