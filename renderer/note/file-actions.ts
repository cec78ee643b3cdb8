// What can be done to a whole note, from any list and from its own view.
import { call } from "../ui/bridge.ts";
import { confirm, prompt } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { sayDone } from "../ui/toast.svelte.ts";
import { pins } from "./pins.svelte.ts";
import { trail } from "./trail.svelte.ts";

export async function rename(file: string, title: string, before?: () => Promise<boolean>): Promise<void> {
  const note = "The file’s name and every link to it change too.";
  const to = await prompt({ title: "Rename the note", verb: "Rename", text: title, note, line: true });
  if (to === null || (await before?.()) === false) return;
  const renamed = await call("rename", { file, title: to });
  trail.renamed(file, renamed.file);
  sayDone(renamed.message, renamed);
}

/** True if it was deleted. */
export async function remove(subject: { target: string; shown?: string | undefined }, title: string): Promise<boolean> {
  const what = {
    title: `Delete “${title}”, with all that is in it?`,
    verb: "Delete",
    note: "Activity can undo it later.",
  };
  if (!(await confirm(what))) return false;
  const mended = await call("mend", { ...subject, how: "delete" });
  sayDone(mended.message, mended);
  return true;
}

export function pinAction(file: string): Action {
  return {
    label: pins.has(file) ? "Unpin" : "Pin to the sidebar",
    keys: "Mod+Shift+B",
    section: "note",
    run: () => pins.toggle(file),
  };
}

export function windowAction(file: string): Action {
  return {
    label: "Open in a new window",
    keys: "Mod+Shift+W",
    section: "note",
    run: () => call("note window", { file }),
  };
}

export function fileActions(file: string, title: string): Action[] {
  return [
    windowAction(file),
    pinAction(file),
    { label: "Rename…", keys: "F2", section: "note", run: () => rename(file, title) },
    {
      label: "History",
      keys: "Mod+Shift+H",
      section: "note",
      run: () => trail.push({ file, mode: "history", returns: true }),
    },
  ];
}
