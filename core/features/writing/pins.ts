// The notes that the user keeps at hand on this computer.
import * as z from "zod";
import type { Memex } from "../../notes/memex.ts";
import { shownTitle } from "../../notes/note-title.ts";
import { existingNote, namedNote } from "../../notes/targets/named-note.ts";
import { StateFile } from "../../vault/state-file.ts";

export interface Pins {
  pins: { file: string; title: string }[];
}

/** A file that has gone stays in the list unseen, so that its pin is back when a deletion or a rename is undone. */
const PINS = new StateFile("pins.json", z.object({ files: z.array(z.string()) }));

function pinned({ vault }: Memex): string[] {
  return PINS.read(vault)?.files ?? [];
}

export function listPins(memex: Memex): Pins {
  return {
    pins: pinned(memex).flatMap((file) => (memex.vault.stat(file) ? { file, title: shownTitle(memex, file) } : [])),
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
