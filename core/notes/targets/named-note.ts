import { Problem } from "../../base/problem.ts";
import { isListed } from "../../vault/listing.ts";
import type { Memex } from "../memex.ts";
import { parseAddress } from "./resolve.ts";

/** The path in the folder of the note that a user named. The file may be missing. */
export function namedNote(memex: Memex, given: string): string {
  const { file } = (/\p{Cc}/u.test(given) ? null : parseAddress(memex, given)) ?? {};
  if (file && memex.vault.path(file) && isListed(file)) return file;
  throw new Problem("not-found", `${given} is not a note.`, "Give the path of an Org, Markdown or text file.");
}

export function existingNote(memex: Memex, given: string): string {
  const file = namedNote(memex, given);
  if (memex.vault.stat(file)) return file;
  throw new Problem("not-found", `There is no note at ${file}.`, "It may have been renamed or deleted. Search for it.");
}
