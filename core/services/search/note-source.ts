// What the window's reader parses: a note's lines as the file has them, and what the rest of the file defines for them.
import { isProblem } from "../../base/problem.ts";
import type { Reference } from "../../formats/bibtex.ts";
import { citedKeys } from "../../formats/citations.ts";
import { citedWorks } from "../../notes/bibliography.ts";
import type { Entry } from "../../notes/entry.ts";
import { isNoteFile } from "../../vault/listing.ts";
import { isSafePath } from "../../vault/paths.ts";
import type { Vault } from "../../vault/vault.ts";

type Format = "org" | "markdown" | "text";

export interface NoteSource {
  readonly source: {
    /** An entry's own headline and planning are left empty, so that each line keeps its number. */
    readonly text: string;
    readonly format: Format;
    /** The rest of the file, and its setup files. */
    readonly context: string;
    /** Whether each of the file's task keywords is a finished one. */
    readonly states: Record<string, boolean>;
  };
  /** The line of the file, from 1, that the text starts at. */
  readonly firstLine: number;
  /** It is the entry under a heading, and not a whole file. */
  readonly headed: boolean;
  readonly references: Record<string, Reference>;
  readonly truncated: boolean;
}

export interface OpenedEntry {
  readonly file: string;
  readonly text: string;
  readonly entry: Entry;
  readonly entries: readonly Entry[];
}

const MAX_LENGTH = 2 * 1024 * 1024;
const OWN_HEADING = /^[^\n]*(?:(\n)[ \t]*(?:SCHEDULED|DEADLINE|CLOSED):[ \t]*[<[].*)?/;

function setupTexts(vault: Vault, file: string): string[] {
  return vault.setups.of(file).flatMap(([setup]) => {
    try {
      return isSafePath(setup) ? vault.read(setup).text : [];
    } catch (error) {
      if (!isProblem(error)) throw error;
      return [];
    }
  });
}

/** `body` serves for what has no lines of its own to show: a fact, a capture that waits, or a page. */
export function noteSource(
  vault: Vault,
  { file, text, entry, entries }: OpenedEntry,
  { format, body, truncated }: { format: Format; body: string; truncated: boolean },
  masked: (lines: string) => string,
): NoteSource {
  const hasFile = isNoteFile(file) && text !== "";
  const hasLines = hasFile && entry.kind !== "fact";
  const headed = hasLines && entry !== entries[0];
  const own = text.slice(entry.start, Math.min(entry.subtreeEnd, entry.start + MAX_LENGTH));
  const lines = headed ? own.replace(OWN_HEADING, "$1") : own;
  const boxed = entry.kind === "fact" && /^\[[ Xx-]\] /.test(body) ? `- ${body}` : body;
  const shown = hasLines ? masked(lines) : boxed;
  const isMarkup = hasFile && format !== "text";
  const around =
    isMarkup && text.length <= MAX_LENGTH ? [text.slice(0, entry.start), text.slice(entry.subtreeEnd)] : [];
  const context = [...around, ...(format === "org" ? setupTexts(vault, file) : [])].filter(Boolean).join("\n\n\n");
  const keywords = format === "org" && hasLines ? vault.scan({ file, text }).keywords : null;
  const states = Object.fromEntries(keywords?.all.map((word) => [word, keywords.done.includes(word)]) ?? []);
  return {
    source: { text: shown, format, context, states },
    firstLine: entry.line,
    headed,
    references: isMarkup ? citedWorks(vault, file, `${text}\n${context}`, citedKeys(shown)) : {},
    truncated: hasLines ? entry.subtreeEnd - entry.start > MAX_LENGTH : truncated,
  };
}
