// The notes that the user keeps at hand on this computer.
import * as z from "zod";
import { isProblem } from "../../base/problem.ts";
import { fileTitle, readable } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { noteTitle } from "../../notes/operations/rename-file.ts";
import { existingNote, namedNote } from "../../notes/targets/named-note.ts";
import { parseNote } from "../../notes/targets/target.ts";
import { StateFile } from "../../vault/state-file.ts";

export interface Pins {
  pins: { file: string; title: string }[];
}

/** A file that has gone stays in the list unseen, so that its pin is back when a deletion or a rename is undone. */
const PINS = new StateFile("pins.json", z.object({ files: z.array(z.string()) }));
/** The window asks after every change, and a title stands at the top. */
const TITLE_REACH = 12_000;

function pinned({ vault }: Memex): string[] {
  return PINS.read(vault)?.files ?? [];
}

export function titleOf(memex: Memex, file: string): string {
  try {
    const source = memex.vault.read(file);
    return readable(noteTitle(parseNote(memex, { ...source, text: source.text.slice(0, TITLE_REACH) })));
  } catch (error) {
    if (!isProblem(error)) throw error;
    return fileTitle(file);
  }
}

export function listPins(memex: Memex): Pins {
  return {
    pins: pinned(memex).flatMap((file) => (memex.vault.stat(file) ? { file, title: titleOf(memex, file) } : [])),
  };
}

export function setPinned(memex: Memex, given: string, isPinned: boolean): Pins {
  const [file, files] = [(isPinned ? existingNote : namedNote)(memex, given), pinned(memex)];
  PINS.write(memex.vault, {
    files: isPinned ? [...new Set([...files, file])] : files.filter((other) => other !== file),
  });
  memex.events.emit("changed", []);
  return listPins(memex);
}

/** Gives a renamed note's pin to its new name too, in the same place. */
export function pinAlso(memex: Memex, old: string, file: string): void {
  const files = pinned(memex);
  if (old === file || !files.includes(old)) return;
  PINS.write(memex.vault, {
    files: files.flatMap((other) => (other === old ? [old, file] : other === file ? [] : other)),
  });
  memex.events.emit("changed", []);
}
