import { isProblem } from "../base/problem.ts";
import { isMarkdownFile } from "../formats/links/find.ts";
import { frontTitle } from "../formats/markdown/title.ts";
import { isOrgFile } from "../formats/org/file-names.ts";
import type { OrgSource } from "../vault/source.ts";
import { fileTitle, readable } from "./entry.ts";
import type { Memex } from "./memex.ts";
import { parseNote } from "./targets/target.ts";

/** A title stands at the top, and a long note is not scanned for it. */
const TITLE_REACH = 12_000;

/** As the note states it, or else its file's name. */
export function noteTitle({ file, text, doc }: OrgSource): string {
  return (isOrgFile(file) ? doc.title : isMarkdownFile(file) ? frontTitle(text) : null) || fileTitle(file);
}

/** The same for a person, also of a file that is missing or cannot be read. */
export function shownTitle(memex: Memex, file: string): string {
  try {
    const { text } = memex.vault.read(file);
    const top = { file, text: text.slice(0, TITLE_REACH), bytes: null, hash: null, unwritable: null };
    return readable(noteTitle(parseNote(memex, top)));
  } catch (error) {
    if (!isProblem(error)) throw error;
    return fileTitle(file);
  }
}
