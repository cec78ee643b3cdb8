// The lines that a row of the window stands for: a fact, an entry with all under it, or a whole file.
import { Problem } from "../base/problem.ts";
import type { Span } from "../formats/org/document.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import { isIgnoredName, isNoteFile } from "../vault/listing.ts";
import type { Source } from "../vault/source.ts";
import { entriesOf, entryAtLine } from "./entries.ts";
import { titleOf } from "./entry.ts";
import { folderOf } from "./folder.ts";
import { reveal } from "./guarded.ts";
import { linkedNote } from "./links/digest.ts";
import type { Memex } from "./memex.ts";
import { shownTitle } from "./note-title.ts";

export interface Part extends Span {
  readonly source: Source;
  readonly title: string;
}

/** It may be private, so it is for the owner's own hand only. */
export function readPart(memex: Memex, file: string, line: number | undefined): Part {
  const { vault } = memex;
  const source = isNoteFile(file) && !file.split("/").some(isIgnoredName) ? vault.read(file) : null;
  const top = Number(source?.text.startsWith("\uFEFF"));
  // Finding a long note's entries takes most of the time that it may take to open.
  if (source?.bytes && line === undefined)
    return { source, title: shownTitle(memex, file), start: top, end: source.text.length };
  const note = source?.bytes && linkedNote(vault, file, source.text, isOrgFile(file) ? vault.scan(source) : null);
  const entry = note && entryAtLine(entriesOf(folderOf(memex), note, null).map(reveal), line);
  if (!source || !entry) throw new Problem("not-found", `There is no note to edit at ${file}.`, "Search for it again.");
  const start = Math.max(entry.start, top);
  return { source, title: titleOf(file, entry), start, end: entry.subtreeEnd };
}
