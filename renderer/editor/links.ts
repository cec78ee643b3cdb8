// Follows the link at a place in the editor, and creates the note of one that leads nowhere.
import type { EditorView } from "@codemirror/view";
import { linksIn, type NoteLink } from "../../core/formats/links/find.ts";
import { call } from "../ui/bridge.ts";
import { say } from "../ui/toast.svelte.ts";

export interface Linking {
  readonly file: string;
  /** Whether a link is private is told from the file, so what has been typed is saved first. */
  readonly save: () => Promise<unknown>;
}

export function linkAt({ state }: EditorView, file: string, at: number): NoteLink | undefined {
  const line = state.doc.lineAt(at);
  return linksIn(line.text, file).findLast(({ start, end }) => line.from + start <= at && at <= line.from + end);
}

/** `[[title]]` has just been put in at `from`. It becomes a link to a new note, and the user writes on. */
export async function createLinked(
  view: EditorView,
  { file, save }: Linking,
  title: string,
  from: number,
): Promise<void> {
  await save();
  const created = await call("link create", { link: title, from: file, relink: false });
  const typed = `[[${title}]]`;
  const at = view.state.sliceDoc(from, from + typed.length) === typed ? from : view.state.doc.toString().indexOf(typed);
  if (at >= 0 && created.link && created.link !== typed) {
    const changes = view.state.changes({ from: at, to: at + typed.length, insert: created.link });
    view.dispatch({ changes, userEvent: "input.complete" });
  }
  say({ text: `Created ${created.file}.` });
}
