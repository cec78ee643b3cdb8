// The ways into the note view.
import { isMarkdownFile } from "../../core/formats/links/find.ts";
import { isOrgFile } from "../../core/formats/org/file-names.ts";
import type { Destination, NotePlace } from "../../electron/contract.ts";
import { call } from "../ui/bridge.ts";
import { confirm } from "../ui/dialogs.svelte.ts";
import type { Action } from "../ui/keys.ts";
import { say } from "../ui/toast.svelte.ts";
import { trail } from "./trail.svelte.ts";

/** Whether the note view can show a file. A PDF or a picture opens in the system's viewer. */
export function isNoteName(file: string): boolean {
  return isOrgFile(file) || isMarkdownFile(file) || /\.txt$/i.test(file);
}

/** Shows a whole note at full width, at a line if there is one. */
export function openNote({ file, line }: NotePlace): void {
  trail.push({ file, line, mode: "read" });
}

/** A note opens here, and any other file in the system's viewer. */
export async function openPlace({ file, line }: NotePlace): Promise<void> {
  if (isNoteName(file)) openNote({ file, line });
  else await call("open note", { file, line: line ?? 1 });
}

export function editorAction({ file, line = 1 }: NotePlace): Action {
  return { label: "Open in your editor", keys: "Mod+O", run: () => call("open note", { file, line }) };
}

/** Edits the fact or entry at a line, or with no line the whole note. */
export function editNote({ file, line }: NotePlace): void {
  trail.push({ file, line, mode: "edit", part: line !== undefined, returns: true });
}

export function newNote(folder?: string): void {
  trail.push({ mode: "new", folder });
}

export const WRITING: readonly (Action & { icon: "write" | "calendar" })[] = [
  { label: "New note", keys: "Mod+N", icon: "write", run: () => newNote() },
  { label: "Today’s journal", keys: "Mod+Shift+J", icon: "calendar", run: () => trail.push({ mode: "today" }) },
];

/** What the tray, the popup or the command line asked a window to open. */
export function openAsked({ note }: Destination): void {
  if (typeof note === "string") trail.push({ mode: note });
  else if (note?.write) trail.push({ ...note, mode: "edit", caret: "end" });
  else if (note) openNote(note);
}

/** For a link that leads nowhere. */
export async function offerToCreate(link: string, from: string): Promise<void> {
  const missing = await call("link missing", { link, from });
  if (!missing) {
    const text = `${link.startsWith("id:") ? "That" : link} is not a note in this folder. Follow it from your editor.`;
    return say({ text, failed: true });
  }
  const note = `There is no such note yet. It will be ${missing.file}${missing.private ? ", and private, as this link is" : ""}.`;
  if (!(await confirm({ title: `Create “${missing.title}”?`, verb: "Create", note }))) return;
  const { file, offset } = await call("link create", { link, from });
  trail.push({ file, mode: "edit", caret: { offset } });
}

export async function followLink(link: string, from: string, wiki: boolean): Promise<void> {
  if (/^(?:https?|mailto):/i.test(link)) return call("open link", { url: link });
  const { place, file } = await call("resolve", { link, from, wiki });
  if (place && isNoteName(place.file)) openNote(place);
  else if (file ?? place) await call("open note", { file: file ?? place?.file ?? "", line: place?.line ?? 1 });
  else await offerToCreate(link, from);
}
