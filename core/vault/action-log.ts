import { join } from "node:path";
import type { ActionKind } from "../formats/splices/plan.ts";
import { applySplices, invertSplices, sortSplices, type Splice, splicesFrom } from "../formats/splices/splice.ts";
import { AppendLog, type Fields, hasFields } from "./append-log.ts";

/** One splice as it was applied, with enough around it to be found again after other edits. */
export interface Hunk {
  /** Where `added` starts in the text that was written. */
  readonly at: number;
  readonly removed: string;
  readonly added: string;
  /** The written text just before and just after `added`. */
  readonly lead: string;
  readonly trail: string;
}

export interface WrittenFile {
  readonly file: string;
  /** Hashes; null where the file did not exist. */
  readonly before: string | null;
  readonly after: string | null;
  /** In file order. */
  readonly hunks: readonly Hunk[];
}

/** One row of the write journal: a plan that was applied. */
export interface Action {
  readonly v: 1;
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  readonly kind: ActionKind;
  readonly label: string;
  readonly words: readonly string[];
  readonly detail: Readonly<Record<string, unknown>>;
  readonly files: readonly WrittenFile[];
}

export type Journal = AppendLog<Action>;

const CONTEXT = 200;

function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(isItem);
}

function isHunk(hunk: unknown): boolean {
  return hasFields(hunk, "string", "removed", "added", "lead", "trail") && hasFields(hunk, "number", "at");
}

function isAction(row: Fields): boolean {
  return (
    hasFields(row, "string", "id", "kind", "label") &&
    !Number.isNaN(Date.parse(String(row.time))) &&
    hasFields(row.detail, "object") &&
    isListOf(row.words, (word) => typeof word === "string") &&
    isListOf(row.files, (file) => hasFields(file, "string", "file") && isListOf(file.hunks, isHunk))
  );
}

export function openJournal(state: string): Journal {
  return new AppendLog(join(state, "journal.jsonl"), isAction);
}

export function hunksOf(whole: string, splices: readonly Splice[]): Hunk[] {
  const sorted = sortSplices(splices);
  // Only the stretch that the hunks quote is copied.
  const from = Math.max(0, (sorted[0]?.start ?? 0) - CONTEXT);
  const before = whole.slice(from, (sorted.at(-1)?.end ?? 0) + CONTEXT);
  const moved = splicesFrom(from, sorted);
  const after = applySplices(before, moved);
  return invertSplices(before, moved).map(({ start, end, text }) => ({
    at: from + start,
    removed: text,
    added: after.slice(start, end),
    lead: after.slice(Math.max(0, start - CONTEXT), start),
    trail: after.slice(end, end + CONTEXT),
  }));
}

/** What a command that changed notes answers with. */
export interface Receipt {
  id: string;
  label: string;
  files: string[];
}

export function receiptOf(action: Action): Receipt {
  return { id: action.id, label: action.label, files: action.files.map(({ file }) => file) };
}
