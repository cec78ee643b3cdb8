// What the editor offers by key, under "More" and in its context menu.
import { foldAll, foldedRanges, toggleFold, unfoldAll } from "@codemirror/language";
import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { followLink } from "../note/open.ts";
import { call } from "../ui/bridge.ts";
import { pick } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { say } from "../ui/toast.svelte.ts";
import { toggleDrawers } from "./drawers.ts";
import { toggleEmphasis } from "./emphasis.ts";
import { linkAt, type Linking } from "./links.ts";
import { toggleBox } from "./lists.ts";
import { markup } from "./markup.ts";
import { corrections, misspeltAt } from "./spelling.ts";

export async function followAt(view: EditorView, { file, save }: Linking, at: number): Promise<void> {
  const link = linkAt(view, file, at);
  if (!link) return say({ text: "The caret is in no link." });
  await save();
  await followLink(link.target, file, link.syntax === "wiki");
}

async function correct(view: EditorView): Promise<void> {
  const word = misspeltAt(view, view.state.selection.main.head);
  if (!word) return say({ text: "The caret is in no underlined word." });
  const choices = (await corrections(view, word)).map(({ label, run }) => ({ label, value: run }));
  await (
    await pick({ title: `Replace “${word.text}” with…`, choices })
  )?.();
}

export function clipboardActions(view: EditorView): Action[] {
  const roles = [
    ["cut", "Cut", "Mod+X"],
    ["copy", "Copy", "Mod+C"],
    ["paste", "Paste", "Mod+V"],
  ] as const;
  return roles.map(([role, label, keys]) => ({
    label,
    keys,
    section: "clipboard",
    run: () => (view.focus(), call("app clipboard", { role })),
  }));
}

export function editorActions(view: EditorView, linking: Linking): Action[] {
  const foldEverything = (): boolean => (foldedRanges(view.state).size > 0 ? unfoldAll : foldAll)(view);
  const actions: (Action | false)[] = [
    { label: "Find and replace", keys: "Mod+F", run: () => openSearchPanel(view) },
    { label: "Bold", keys: "Mod+B", run: () => toggleEmphasis("bold")(view) },
    { label: "Italic", keys: "Mod+I", run: () => toggleEmphasis("italic")(view) },
    { label: "Add or tick a checkbox", keys: "Mod+T", run: () => toggleBox(view) },
    { label: "Follow the link", keys: "Mod+L", run: () => followAt(view, linking, view.state.selection.main.head) },
    { label: "Correct the spelling…", keys: "F7", run: () => correct(view) },
    { label: "Fold or unfold", keys: "Mod+Shift+F", run: () => toggleFold(view) },
    { label: "Fold or unfold all", keys: "Mod+Shift+A", run: foldEverything },
    view.state.facet(markup) === "org" && {
      label: "Show or hide the details",
      keys: "Mod+.",
      run: () => toggleDrawers(view),
    },
  ];
  return actions.flatMap((action) => (action ? { ...action, section: "text" } : []));
}
