// Puts the editor together from CodeMirror's packages and the commands beside this file.
import { acceptCompletion, autocompletion, completionKeymap, completionStatus } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, undo } from "@codemirror/commands";
import { deleteMarkupBackward, insertNewlineContinueMarkupCommand } from "@codemirror/lang-markdown";
import { foldKeymap, indentUnit, toggleFold } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { type Command, EditorView, type KeyBinding, keymap, placeholder } from "@codemirror/view";
import type { Opened } from "../../core/features/editing/editing.ts";
import { completions } from "./completion.ts";
import { foldedDrawers, newLineBelowDetails } from "./drawers.ts";
import { folding, orgFolding } from "./folding.ts";
import type { Linking } from "./links.ts";
import { continueList, indentItem, toggleBox } from "./lists.ts";
import { markdownSupport } from "./markdown.ts";
import { markup, markupOf } from "./markup.ts";
import { pasting } from "./pasting.ts";
import { spelling } from "./spelling.ts";
import { isCode, styling } from "./styling.ts";
import { moveInTable } from "./tables.ts";
import { THEME } from "./theme.ts";

/** These are the window's, or the note view's own actions. */
const NOT_HERE = new Set(["Mod-Enter", "Escape", "Mod-i", "Shift-Mod-k", "Mod-Shift-l", "Mod-d", "Mod-Alt-g"]);

const PHRASES = {
  next: "Next",
  previous: "Previous",
  "match case": "Match case",
  regexp: "Regular expression",
  "by word": "Whole words",
  replace: "Replace",
  "replace all": "Replace all",
  Replace: "Replace with",
  close: "Close",
};

function inProse(command: Command): Command {
  return (view) => !isCode(view.state, view.state.doc.lineAt(view.state.selection.main.head)) && command(view);
}

/** Indenting would turn an Org headline into a list item, so Tab folds it, as in Emacs. */
function foldHeadline(view: EditorView): boolean {
  const { doc, selection } = view.state;
  if (view.state.facet(markup) !== "org" || !selection.main.empty) return false;
  return /^\*+ /.test(doc.lineAt(selection.main.head).text) && (toggleFold(view) || true);
}

/** While a link's completions are being fetched, Tab waits for them and does not indent. */
function complete(view: EditorView): boolean {
  const { doc, selection } = view.state;
  const { head } = selection.main;
  const isInLink = /\[\[[^\]]*$/.test(doc.sliceString(Math.max(doc.lineAt(head).from, head - 100), head));
  return acceptCompletion(view) || (isInLink && completionStatus(view.state) !== null);
}

/** Every key starts a query, and Escape right after one would only cancel that, unseen. */
const COMPLETION_KEYS = completionKeymap.map((binding): KeyBinding => {
  const run: Command = (view) => completionStatus(view.state) === "active" && !!binding.run?.(view);
  return binding.key === "Escape" ? { ...binding, run } : binding;
});

function insertIndent(view: EditorView): boolean {
  const { state } = view;
  if (!state.selection.main.empty) return indentMore(view);
  view.dispatch(state.replaceSelection(state.facet(indentUnit)), { scrollIntoView: true, userEvent: "input" });
  return true;
}

function keysFor(isOrg: boolean): KeyBinding[] {
  const bound = (key: string, ...commands: Command[]): KeyBinding[] => commands.map((run) => ({ key, run }));
  const markdownList = insertNewlineContinueMarkupCommand({ nonTightLists: false });
  return [
    ...COMPLETION_KEYS,
    ...bound("Tab", complete, inProse(moveInTable("next")), inProse(indentItem(1)), foldHeadline, insertIndent),
    ...bound("Shift-Tab", inProse(moveInTable("previous")), inProse(indentItem(-1)), indentLess),
    // Markdown's own command knows quotes, but only as far as a long note has been parsed.
    ...bound("Enter", inProse(moveInTable("down")), inProse(continueList), isOrg ? newLineBelowDetails : markdownList),
    ...(isOrg ? [] : bound("Backspace", deleteMarkupBackward)),
    ...searchKeymap.filter(({ key = "" }) => key === "Escape" || !NOT_HERE.has(key)),
    ...defaultKeymap.filter(({ key = "" }) => !NOT_HERE.has(key)),
    // With no typing to undo, the key is left for a message that offers to undo something else.
    ...historyKeymap.map((binding) => ({ ...binding, preventDefault: binding.run !== undo })),
    ...foldKeymap,
  ];
}

export function editorExtensions({ id, file, title, text, private: isPrivate }: Opened, linking: Linking): Extension {
  const syntax = markupOf(file);
  return [
    THEME,
    markup.of(syntax),
    // A lone carriage return in the file stays what it is.
    EditorState.lineSeparator.of("\n"),
    EditorState.phrases.of(PHRASES),
    indentUnit.of(syntax !== "org" && /^\t/m.test(text) ? "\t" : "  "),
    history(),
    EditorView.lineWrapping,
    placeholder("Start writing"),
    search({ top: true }),
    autocompletion({
      override: completions(linking, isPrivate),
      defaultKeymap: false,
      icons: false,
      maxRenderedOptions: 8,
    }),
    keymap.of(keysFor(syntax === "org")),
    pasting(id),
    folding,
    syntax === "org" ? [foldedDrawers, orgFolding] : syntax === "markdown" ? markdownSupport : [],
    styling(file),
    spelling,
    EditorView.domEventHandlers({
      mousedown: ({ target, button }, view) =>
        button === 0 && target instanceof Element && !!target.closest(".box") && toggleBox(view, view.posAtDOM(target)),
    }),
    EditorView.contentAttributes.of({
      tabindex: "0",
      "aria-label": `Text of ${title}`,
      "aria-description": "Tab indents. Escape leaves the editor.",
    }),
  ];
}
