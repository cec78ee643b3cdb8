// The ledger is a set of SHA-256 hashes, one a line. Lines are only ever added, so any two copies merge by union.
import { insertLines } from "../formats/splices/insert.ts";
import { changeOf, type FileChange } from "../formats/splices/plan.ts";
import { applySplices } from "../formats/splices/splice.ts";
import { logName, normaliseText } from "./identity.ts";
import { isLog, parseLog, readLog } from "./logs.ts";
import type { Memex } from "./memex.ts";
import { sha256 } from "../vault/source.ts";

/** The line for an entry that yielded a note. An entry that yielded nothing is recorded by its own hash. */
export function yieldedNoteLine(entryHash: string): string {
  return sha256(`noted\n${entryHash}`);
}

/** The line for a sentence whose note was undone. It keeps the note gone even when its entry is edited. */
export function undoneLine(file: string, sentence: string): string {
  return sha256(`undone\n${logName(file)}\n${normaliseText(sentence)}`);
}

/** The line for two notes, by their IDs, whose merge was dismissed. */
export function apartLine(note: string, other: string): string {
  return sha256(["apart", ...[note, other].sort()].join("\n"));
}

function linesOf(text: string): Set<string> {
  return new Set(text.match(/\b[0-9a-f]{64}\b/g));
}

export function readLedger({ vault, settings }: Memex): Set<string> {
  return linesOf(vault.read(settings.layout.ledger).text);
}

/** The change that adds the lines that the ledger lacks; none if it has them all. */
export function addToLedger({ vault, settings }: Memex, lines: readonly string[]): FileChange[] {
  const source = vault.org(settings.layout.ledger);
  const known = linesOf(source.text);
  const fresh = [...new Set(lines)].filter((line) => !known.has(line));
  if (fresh.length === 0) return [];
  return [changeOf(source, [insertLines(source.doc, source.text.length, `${fresh.join("\n")}\n`)])];
}

/** The change that keeps log entries distilled through changes that leave their lines in place and say nothing new. */
export function carryLedger(memex: Memex, changes: readonly FileChange[]): FileChange[] {
  const logs = changes.filter(({ file }) => isLog(memex, file));
  const known = logs.length > 0 ? readLedger(memex) : new Set();
  const lines = logs.flatMap(({ file, splices }) => {
    const source = memex.vault.read(file);
    const hashes = new Map(readLog(memex, file).map(({ line, hash }) => [line, hash]));
    return parseLog(memex, { ...source, text: applySplices(source.text, splices) }).flatMap(({ line, hash }) => {
      const old = hashes.get(line) ?? "";
      return [...(known.has(old) ? [hash] : []), ...(known.has(yieldedNoteLine(old)) ? [yieldedNoteLine(hash)] : [])];
    });
  });
  return lines.length > 0 ? addToLedger(memex, lines) : [];
}
