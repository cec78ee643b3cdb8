// Pastes a web address over selected words as a link, and stores a pasted or dropped file beside the note.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { toLf } from "../../core/formats/org/lines.ts";
import { findLinks, formatLink } from "../../core/formats/org/links.ts";
import { call } from "../ui/bridge.ts";
import { attempt } from "../ui/toast.svelte.ts";
import { markup } from "./markup.ts";

const MAX_FILE_BYTES = 25 * 1024 * 1024;
const ADDRESS = /^(?:https?:\/\/|mailto:)\S+$/i;

const setPlace = StateEffect.define<{ key: symbol; at: number | null }>();

/** Where the links go of files that are still being stored. The user may type on meanwhile. */
const places = StateField.define<ReadonlyMap<symbol, number>>({
  create: () => new Map(),
  update(before, { changes, effects }) {
    const after = new Map(Array.from(before, ([key, at]) => [key, changes.mapPos(at)]));
    for (const effect of effects) {
      if (!effect.is(setPlace)) continue;
      if (effect.value.at === null) after.delete(effect.value.key);
      else after.set(effect.value.key, effect.value.at);
    }
    return after;
  },
});

async function store(view: EditorView, id: string, files: readonly File[], at: number): Promise<void> {
  const [key, links] = [Symbol("paste"), [] as string[]];
  view.dispatch({ effects: setPlace.of({ key, at }) });
  try {
    for (const file of files) {
      // A film is refused by its size, before it is read into memory.
      const bytes = new Uint8Array(await file.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
      links.push((await call("editor attach", { id, name: file.name, bytes })).link);
    }
  } finally {
    const changes = view.state.changes({ from: view.state.field(places).get(key) ?? 0, insert: links.join("\n") });
    const selection = view.state.selection.map(changes, 1);
    view.dispatch({ changes, selection, effects: setPlace.of({ key, at: null }), userEvent: "input.paste" });
  }
}

/** Markdown's language does the same for itself. */
function pasteOrgLink(view: EditorView, address: string): boolean {
  const { state } = view;
  const { from, to } = state.selection.main;
  const [line, words] = [state.doc.lineAt(from), state.sliceDoc(from, to)];
  if (state.facet(markup) !== "org" || !ADDRESS.test(address) || !words.trim() || to > line.to) return false;
  const isInLink = findLinks(line.text).some(({ start, end }) => line.from + start < to && from < line.from + end);
  if (isInLink || /:\/\//.test(words)) return false;
  view.dispatch(state.replaceSelection(words.replace(/\S.*\S|\S/, (label) => formatLink(address, label))), {
    userEvent: "input.paste",
  });
  return true;
}

export function pasting(id: string): Extension {
  return [
    places,
    EditorView.clipboardInputFilter.of(toLf),
    EditorView.domEventHandlers({
      paste({ clipboardData: data }, view) {
        const text = data?.getData("text/plain") ?? "";
        // A word processor offers a picture of the text too.
        const files = data?.types.includes("text/html") && text ? [] : Array.from(data?.files ?? []);
        if (files.length === 0) return pasteOrgLink(view, text.trim());
        view.dispatch(view.state.replaceSelection(""));
        void attempt(() => store(view, id, files, view.state.selection.main.head));
        return true;
      },
      drop(event, view) {
        const files = Array.from(event.dataTransfer?.files ?? []);
        if (files.length > 0) void attempt(() => store(view, id, files, view.posAtCoords(event, false)));
        return files.length > 0;
      },
    }),
  ];
}
