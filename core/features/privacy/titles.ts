import { isProblem } from "../../base/problem.ts";
import { oneLine, readable } from "../../notes/entry.ts";
import { isNoteFile } from "../../vault/listing.ts";
import type { Vault } from "../../vault/vault.ts";

const MAX_TITLE_LENGTH = 120;

/** Returns a function that reads each file's lines once. A PDF, or a file that cannot be read, has none. */
export function lineReader(vault: Vault): (file: string) => string[] {
  const known = new Map<string, string[]>();
  return (file) => {
    try {
      if (!known.has(file))
        known.set(file, isNoteFile(file) && vault.stat(file) ? vault.read(file).text.split("\n") : []);
    } catch (error) {
      if (!isProblem(error)) throw error;
      known.set(file, []);
    }
    return known.get(file)!;
  };
}

/** What a list calls the entry or fact that starts at a line. The top of a file goes by the file's title. */
export function titleAt(lines: readonly string[], line: number): string {
  const own = lines[line - 1] ?? "";
  const isTop = line === 1 && !/^\uFEFF?(?:\*+|#+|-) /.test(own);
  const text = isTop ? (lines.slice(0, 50).find((row) => /^#\+title:/i.test(row)) ?? "") : own;
  const words = text.slice(0, 1000).replace(/^\s*(?:#\+title:|\*+ |#+ |[-+] )|\s:\S+:\s*$/gi, "");
  return Array.from(oneLine(readable(words)))
    .slice(0, MAX_TITLE_LENGTH)
    .join("");
}
