// Folds Org's drawers away, and keeps the keys from breaking one unseen.
import { EditorState, type Extension, StateEffect, StateField, type Text, Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";

const toggle = StateEffect.define();

export function toggleDrawers(view: EditorView): boolean {
  view.dispatch({ effects: toggle.of(null) });
  return true;
}

class Folded extends WidgetType {
  toDOM(view: EditorView): HTMLElement {
    const mark = Object.assign(document.createElement("span"), {
      className: "folded",
      textContent: "details",
      title: "Show the details",
    });
    mark.addEventListener("mousedown", (event) => (event.preventDefault(), toggleDrawers(view)));
    return mark;
  }
}

const FOLDED = Decoration.replace({ widget: new Folded() });
const DRAWERS =
  /^(?:[ \t]*:[\w-]+:[ \t]*\n(?:(?![ \t]*:END:|\*+ ).*\n){0,500}[ \t]*:END:[ \t]*(?:\n(?=[ \t]*:[\w-]+:[ \t]*\n)|$))+/gim;

function drawersIn(doc: Text): DecorationSet {
  const found = doc.toString().matchAll(DRAWERS);
  return Decoration.set(Array.from(found, ({ 0: text, index }) => FOLDED.range(index, index + text.trimEnd().length)));
}

/** Null while they are shown. The text is read again only when the file or undo changed it, so one being typed stays open. */
const hidden = StateField.define<DecorationSet | null>({
  create: ({ doc }) => drawersIn(doc),
  update(before, transaction) {
    const { changes, newDoc, docChanged } = transaction;
    if (transaction.effects.some((effect) => effect.is(toggle))) return before ? null : drawersIn(newDoc);
    if (!before) return null;
    if (docChanged && (transaction.annotation(Transaction.remote) || transaction.isUserEvent("undo")))
      return drawersIn(newDoc);
    let after = before.map(changes);
    // One that no longer has its lines to itself, or that a search has reached into, is shown.
    changes.iterChangedRanges((_from, _to, filterFrom, filterTo) => {
      const filter = (from: number, to: number): boolean =>
        newDoc.lineAt(from).from === from && /^[ \t]*:END:[ \t]*$/i.test(newDoc.lineAt(to).text);
      after = after.update({ filterFrom, filterTo, filter });
    });
    if (!transaction.isUserEvent("select.search")) return after;
    const { from: filterFrom, to: filterTo } = transaction.newSelection.main;
    return after.update({ filterFrom, filterTo, filter: () => false });
  },
  provide: (field) => [
    EditorView.decorations.from(field, (set) => set ?? Decoration.none),
    EditorView.atomicRanges.of((view) => view.state.field(field) ?? Decoration.none),
  ],
});

/** Backspace or Delete beside a drawer would take all of it, with its ID, so it steps over it instead. */
const stepOver = EditorState.transactionFilter.of((transaction) => {
  const { startState, changes } = transaction;
  const isBackward = transaction.isUserEvent("delete.backward");
  if (!(isBackward || transaction.isUserEvent("delete.forward")) || !startState.selection.main.empty)
    return transaction;
  let anchor = -1;
  changes.iterChangedRanges((start, end) =>
    startState.field(hidden)?.between(start, end, (from, to) => {
      const [above, below] = [Math.max(0, from - 1), Math.min(startState.doc.length, to + 1)];
      // An empty line beside it may go.
      const isEmptyLine = end - start === 1 && startState.doc.lineAt(start === to ? end : start).length === 0;
      if (!isEmptyLine) anchor = isBackward ? above : below;
    }),
  );
  return anchor < 0 ? transaction : { selection: { anchor } };
});

/** Text that is typed beside a folded drawer goes on a line below it. */
const typeBelow = EditorView.inputHandler.of((view, from, to, text) => {
  let end = -1;
  if (from === to) view.state.field(hidden)?.between(from, from, (_start, stop) => void (end = stop));
  if (end < 0) return false;
  view.dispatch({
    changes: { from: end, insert: `\n${text}` },
    selection: { anchor: end + 1 + text.length },
    userEvent: "input.type",
  });
  return true;
});

/** Enter at the end of a headline opens a line below its dates and drawers, which count only right under it. */
export function newLineBelowDetails(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const line = doc.lineAt(selection.main.head);
  if (!selection.main.empty || selection.main.head !== line.to || !/^\*+ /.test(line.text)) return false;
  let end = line.to;
  if (end < doc.length && /^[ \t]*(?:SCHEDULED|DEADLINE|CLOSED):/.test(doc.lineAt(end + 1).text))
    end = doc.lineAt(end + 1).to;
  const below = doc.sliceString(end + 1, end + 20_000);
  const [drawers] = new RegExp(DRAWERS.source, "iym").exec(below) ?? [];
  end += drawers ? drawers.trimEnd().length + 1 : 0;
  view.dispatch({
    changes: { from: end, insert: "\n" },
    selection: { anchor: end + 1 },
    scrollIntoView: true,
    userEvent: "input",
  });
  return true;
}

export const foldedDrawers: Extension = [hidden, stepOver, typeBelow];
