// Shows Org as prose: drawers fold away, links show their words, and headlines and code stand out.
import { type EditorState, type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { findLinks } from "../../core/formats/org/links.ts";

const toggleDrawers = StateEffect.define();

class Folded extends WidgetType {
  override eq(): boolean {
    return true;
  }

  toDOM(view: EditorView): HTMLElement {
    const mark = Object.assign(document.createElement("span"), {
      className: "folded",
      textContent: "details",
      title: "Show the details",
    });
    mark.addEventListener("mousedown", (event) => (event.preventDefault(), showDrawers(view)));
    return mark;
  }
}

export function showDrawers(view: EditorView): boolean {
  view.dispatch({ effects: toggleDrawers.of(null) });
  return true;
}

const DRAWERS =
  /^(?:[ \t]*:[\w-]+:[ \t]*\n(?:(?![ \t]*:END:|\*+ ).*\n){0,500}[ \t]*:END:[ \t]*(?:\n(?=[ \t]*:[\w-]+:[ \t]*\n))?)+/gim;
const STYLES: readonly (readonly [RegExp, string])[] = [
  [/^(?:\*+ |#\+title:).*/gim, "heading"],
  [/^[ \t]*(?:#\+(?!title)\S.*|(?:SCHEDULED|DEADLINE|CLOSED):.*)|^\*+(?= )/gim, "syntax"],
  [/(?<=^[ \t]*#\+begin_(?:src|example).*\n)(?:(?![ \t]*#\+end_|\*+ ).*\n){1,2000}|^[ \t]*\|.*/gim, "code"],
];

interface Look {
  readonly folded: boolean;
  /** What is not shown, and which the caret steps over. */
  readonly hidden: DecorationSet;
  readonly styled: DecorationSet;
}

function lookOf({ doc }: EditorState, folded: boolean): Look {
  const text = doc.toString();
  const styled = STYLES.flatMap(([pattern, name]) =>
    Array.from(text.matchAll(pattern), ({ 0: found, index }) =>
      Decoration.mark({ class: name }).range(index, index + found.length),
    ),
  );
  const hidden: Range<Decoration>[] = [];
  for (const { 0: found, index } of folded ? text.matchAll(DRAWERS) : []) {
    hidden.push(Decoration.replace({ widget: new Folded() }).range(index, index + found.length));
  }
  for (const { start, end, label } of findLinks(text)) {
    styled.push(Decoration.mark({ class: "link" }).range(start, end));
    if (!folded || label === null) continue;
    // The whole link goes as one, so that no key can leave half of it behind unseen.
    hidden.push(Decoration.replace({ widget: new Label(label) }).range(start, end));
  }
  return { folded, hidden: Decoration.set(hidden, true), styled: Decoration.set(styled, true) };
}

class Label extends WidgetType {
  readonly words: string;

  constructor(words: string) {
    super();
    this.words = words;
  }

  override eq(other: Label): boolean {
    return other.words === this.words;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "link", textContent: this.words });
  }
}

/** Past this, reading the whole text again would make typing lag, so what was found is only moved along. */
const MAX_REREAD_LENGTH = 100_000;

const look = StateField.define<Look>({
  create: (state) => lookOf(state, true),
  update(before, { state, effects, changes, docChanged }) {
    if (effects.some((effect) => effect.is(toggleDrawers))) return lookOf(state, !before.folded);
    if (!docChanged) return before;
    if (state.doc.length <= MAX_REREAD_LENGTH) return lookOf(state, before.folded);
    return { ...before, hidden: before.hidden.map(changes), styled: before.styled.map(changes) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ hidden }) => hidden),
    EditorView.decorations.from(field, ({ styled }) => styled),
    EditorView.atomicRanges.of((view) => view.state.field(field).hidden),
  ],
});

/** Typing beside a folded drawer would break it unseen, so the text goes on a line below it. */
const guard = EditorView.inputHandler.of((view, from, to, text) => {
  const line = view.state.doc.lineAt(from);
  if (!view.state.field(look).folded || from !== to || !/^[ \t]*:[\w-]+:[ \t]*$/.test(line.text)) return false;
  let end = from;
  view.state.field(look).hidden.between(from, from, (_start, stop) => void (end = stop));
  view.dispatch({
    changes: { from: end, insert: `\n${text}` },
    selection: { anchor: end + 1 + text.length },
    userEvent: "input.type",
  });
  return true;
});

export const orgView: Extension = [look, guard];
