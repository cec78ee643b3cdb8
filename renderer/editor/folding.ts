// Folds Org's entries, blocks and list items. Markdown's language brings its own folding.
import { codeFolding, foldGutter, foldService } from "@codemirror/language";
import type { EditorState, Extension, Line } from "@codemirror/state";
import { itemAt, lastLineOf } from "./lists.ts";

/** The end of the last line with text before the first that `ends` accepts, or the end of the text. */
function endBefore({ doc }: EditorState, line: Line, ends: (text: string) => boolean): number {
  let [at, end] = [line.to, line.to];
  if (line.number === doc.lines) return end;
  for (const text of doc.iterLines(line.number + 1)) {
    if (ends(text)) break;
    at += text.length + 1;
    if (text !== "") end = at;
  }
  return end;
}

export const orgFolding = foldService.of((state, from) => {
  const line = state.doc.lineAt(from);
  const level = /^\*+(?= )/.exec(line.text)?.[0].length;
  const item = itemAt(state, line);
  let to = item ? lastLineOf(state, item).to : line.to;
  if (level)
    to = endBefore(
      state,
      line,
      (text) => text.startsWith("*") && (/^\*+(?= )/.exec(text)?.[0].length ?? Infinity) <= level,
    );
  else if (/^[ \t]*#\+begin_/i.test(line.text))
    to = endBefore(state, line, (text) => /^(?:[ \t]*#\+end_|\*+ )/i.test(text));
  return to > line.to ? { from: line.to, to } : null;
});

export const folding: Extension = [
  codeFolding({ placeholderText: "…" }),
  foldGutter({
    markerDOM: (isOpen) =>
      Object.assign(document.createElement("span"), {
        className: isOpen ? "fold open" : "fold",
        title: isOpen ? "Fold" : "Unfold",
      }),
  }),
];
