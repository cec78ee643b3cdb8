// Ideas that wait for the user, one file each in the state directory. Their entry stays out of the ledger
// until the last is answered, so nothing is written in the folder, and a lost one is only found again.
import { readLedger } from "../../notes/ledger.ts";
import * as z from "zod";
import { isProblem } from "../../base/problem.ts";
import { type LogEntry, readLog } from "../../notes/logs.ts";
import type { Memex } from "../../notes/memex.ts";
import { sha256 } from "../../vault/source.ts";
import { StateFolder } from "../../vault/state-file.ts";
import { type Finding, findingShape } from "./finding.ts";

const SUGGESTIONS = new StateFolder(
  "suggestions/*.json",
  z.object({ log: z.string(), entry: z.string(), finding: findingShape }),
);

export interface Suggestion {
  readonly id: string;
  readonly entry: LogEntry;
  readonly finding: Finding;
}

export interface SuggestedNote {
  id: string;
  title: string;
  statement: string;
  quote: string;
  source: { file: string; line: number };
}

function entriesOf(memex: Memex, log: string): LogEntry[] {
  try {
    return readLog(memex, log);
  } catch (error) {
    if (!isProblem(error)) throw error;
    return [];
  }
}

export function suggest(memex: Memex, entry: LogEntry, finding: Finding): Suggestion {
  const id = sha256(JSON.stringify([entry.hash, finding.undone])).slice(0, 12);
  SUGGESTIONS.file(id).write(memex.vault, { log: entry.file, entry: entry.hash, finding });
  return { id, entry, finding };
}

export function dropSuggestion(memex: Memex, id: string): void {
  SUGGESTIONS.file(id).remove(memex.vault);
}

/** Whether a suggestion that was open still is. */
export function isOpen(memex: Memex, { id, entry }: Suggestion): boolean {
  const isStored = memex.dryRun || SUGGESTIONS.file(id).exists(memex.vault);
  return isStored && entriesOf(memex, entry.file).some(({ hash }) => hash === entry.hash);
}

/** Newest first. One whose entry has changed or become private is not among them, nor one dismissed elsewhere. */
export function openSuggestions(memex: Memex): Suggestion[] {
  const ids = SUGGESTIONS.ids(memex.vault);
  const ledger = ids.length > 0 ? readLedger(memex) : new Set();
  const logs = new Map<string, LogEntry[]>();
  const entriesIn = (log: string): LogEntry[] => logs.get(log) ?? logs.set(log, entriesOf(memex, log)).get(log) ?? [];
  const open = ids.flatMap((id): Suggestion[] => {
    const stored = SUGGESTIONS.file(id).read(memex.vault);
    const entry = stored && entriesIn(stored.log).find(({ hash }) => hash === stored.entry);
    return entry && !stored.finding.undone.every((line) => ledger.has(line))
      ? [{ id, entry, finding: stored.finding }]
      : [];
  });
  return open.sort((a, b) => (b.entry.day ?? "").localeCompare(a.entry.day ?? "") || a.entry.line - b.entry.line);
}

/** Once one of two suggestions that may be the same idea is in a note, the other is offered for that note. */
export function pointAtNote(memex: Memex, { entry, finding }: Suggestion, file: string): Suggestion {
  return suggest(memex, entry, { ...finding, alike: finding.alike ?? file, alikeSuggestion: null });
}

export function dropStaleSuggestions(memex: Memex): void {
  const open = new Set(openSuggestions(memex).map(({ id }) => id));
  for (const id of SUGGESTIONS.ids(memex.vault)) if (!open.has(id)) dropSuggestion(memex, id);
}

export function describeSuggestion({ id, entry: { file, line }, finding }: Suggestion): SuggestedNote {
  const { title, statement, quotes } = finding;
  return { id, title, statement, quote: quotes.join("\n…\n"), source: { file, line } };
}
