import { dirname, join } from "node:path";
import type { Action, Hunk } from "../base/action.ts";
import { applySplices, invertSplices, sortSplices, type Splice, splicesFrom } from "../formats/splices/splice.ts";
import { decodeAction } from "./action-rows.ts";
import { AppendLog, hasFields } from "./append-log.ts";
import { StateFile } from "./state-file.ts";

export type ActionLog = AppendLog<Action>;

const CONTEXT = 200;

export function openActionLog(state: string): ActionLog {
  return new AppendLog(join(state, "journal.jsonl"), decodeAction);
}

/**
 * The newest action, while an editor that saves as the user types is still adding to it. It joins the log when that editor
 * closes or anything else is logged, so that undo, Activity and git see one change.
 */
export interface OpenAction {
  /** Only a write with the same key continues it. */
  readonly key: string;
  readonly action: Action;
}

export const OPEN_ACTION = new StateFile<OpenAction>("open-action.json", {
  parse(stored) {
    if (!hasFields(stored, "string", "key") || !hasFields(stored.action, "string", "id")) return null;
    const action = decodeAction(stored.action);
    return action && { key: String(stored.key), action };
  },
});

export function readOpenAction(actionLog: ActionLog): OpenAction | null {
  const open = OPEN_ACTION.read(dirname(actionLog.path));
  if (!open) return null;
  // A crash may have come between logging it and removing its file.
  const [newest] = actionLog.newestFirst();
  return newest?.row.id === open.action.id ? null : open;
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

export interface PastAction {
  readonly action: Action;
  readonly undone: boolean;
}

const MIN_ID_LENGTH = 6;

/** Every action, newest first. An undo that was itself undone no longer counts. */
export function* pastActions({ actionLog }: { readonly actionLog: ActionLog }): Generator<PastAction> {
  const undoneIds = new Set<string>();
  const open = readOpenAction(actionLog);
  if (open) yield { action: open.action, undone: false };
  for (const { row: action } of actionLog.newestFirst()) {
    const undone = undoneIds.has(action.id);
    if (!undone && action.kind === "undo") for (const id of action.undoes) undoneIds.add(id);
    yield { action, undone };
  }
}

/** Ids may be shortened, as `memex log` prints them. */
export function matchesId(id: string, given: string): boolean {
  return id === given || (given.length >= MIN_ID_LENGTH && id.startsWith(given.toLowerCase()));
}
