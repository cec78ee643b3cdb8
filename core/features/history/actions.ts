// Reads the action log.
import { type Action, type ActionCategory, capturesOf, categoryOf } from "../../base/action.ts";
import { SEE_LOG } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import { readable } from "../../notes/entry.ts";
import type { Memex } from "../../notes/memex.ts";
import { matchesId, pastActions } from "../../vault/action-log.ts";
import { summaryOf } from "./summary.ts";
import { netChanges } from "./net-changes.ts";

export interface LogRow {
  id: string;
  label: string;
  /** ISO 8601. */
  time: string;
  kind: ActionCategory;
  words: string[];
  files: string[];
  undone: boolean;
  /** Undo may still refuse, if the lines have changed since. */
  undoable: boolean;
  /** It turned a suggestion down, and wrote no note. */
  dismisses: boolean;
  /** The run of distill that it was part of, which `undo` also takes. */
  run: string | null;
  /** What was done, for a person. */
  summary: string;
  /** The capture that it filed, held or landed alone. */
  capture: string | null;
  /** It landed captures that later actions have all filed or held, and those say more. */
  superseded: boolean;
}

export interface LogPage {
  actions: LogRow[];
  /** Older actions follow; pass the last one's id as `before`. */
  more: boolean;
}
const SYNC_WORDS = 20;

/** Whether every change was kept. Attachments that a sync changed, and conflict copies, are not. */
export function isReversible(action: Action): boolean {
  const changed = action.files.filter(({ before, after }) => before !== after);
  return changed.length > 0 && changed.every(({ hunks, stashed }) => stashed ?? hunks.length > 0);
}

export function unknownAction(id: string): Problem {
  return new Problem("unknown-action", `No action on this computer has the id ${id}.`, SEE_LOG);
}

/** A sync brings words that no feature chose, so they are read from what it wrote. */
export function wordsOf(action: Action): string[] {
  if (action.kind !== "sync") return [...action.words];
  const words = [...action.words];
  for (const written of action.files) {
    if (words.length >= SYNC_WORDS) break;
    const lines = (side: "added" | "removed"): string[] =>
      netChanges(written, side)
        .prose.slice(0, SYNC_WORDS)
        .map((line) => readable(line.slice(0, 2000)).replace(/^(?:\*+|-) /, ""));
    const added = lines("added");
    words.push(...(added.length > 0 ? added : lines("removed").map((line) => `Removed: ${line}`)));
  }
  return words.slice(0, SYNC_WORDS);
}

export function logPage(memex: Memex, limit: number, before?: string): LogPage {
  const actions: LogRow[] = [];
  let skipping = before !== undefined;
  const [filed, handled] = [new Set<string>(), new Set<string>()];
  for (const { action, undone } of pastActions(memex)) {
    if (action.kind === "filing" && !undone) filed.add(action.capture);
    if (action.kind === "filing" || action.kind === "hold") handled.add(action.capture);
    if (skipping) {
      skipping = !matchesId(action.id, before ?? "");
      continue;
    }
    if (actions.length === limit) return { actions, more: true };
    const { id, label, time, kind } = action;
    const files = action.files.map(({ file }) => file);
    const landed = action.kind === "capture" ? action.captures : [];
    const captures = capturesOf(action);
    const open = !undone && !landed.some((capture) => filed.has(capture));
    actions.push({
      id,
      label,
      time,
      kind: categoryOf(action),
      words: wordsOf(action),
      files,
      undone,
      undoable: open && kind !== "ledger" && isReversible(action),
      dismisses: kind === "dismissal",
      run: action.kind === "distill" ? (action.run ?? null) : null,
      summary: summaryOf(action),
      capture: captures.length === 1 ? (captures[0] ?? null) : null,
      superseded: landed.length > 0 && landed.every((capture) => handled.has(capture)),
    });
  }
  if (skipping) throw unknownAction(before ?? "");
  return { actions, more: false };
}
