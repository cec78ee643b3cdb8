// Reads a stored row of the action log. Every capture does, so this does without zod, which is slow to load.
import { type Action, ACTION_KINDS, type ActionKind } from "../base/action.ts";
import { type Fields, hasFields } from "./append-log.ts";

function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(isItem);
}

function isStrings(value: unknown): boolean {
  return isListOf(value, (item) => typeof item === "string");
}

function isHunk(hunk: unknown): boolean {
  return hasFields(hunk, "string", "removed", "added", "lead", "trail") && hasFields(hunk, "number", "at");
}

function isIdea(idea: unknown): boolean {
  return hasFields(idea, "string", "log", "quote", "prose");
}

/** Checks the fields of the kinds that have their own. */
const HAS_DATA: Partial<Record<ActionKind, (row: Fields) => boolean>> = {
  capture: (row) => isStrings(row.captures),
  dismissal: (row) => row.idea === undefined || isIdea(row.idea),
  distill: (row) =>
    hasFields(row, "string", "file", "passage") &&
    isStrings(row.undone) &&
    isStrings(row.related) &&
    (row.idea === undefined || isIdea(row.idea)),
  filing: (row) =>
    hasFields(row, "string", "capture", "entry") &&
    (row.movedTo === null || typeof row.movedTo === "string") &&
    isListOf(row.filed, (one) => hasFields(one, "string", "file", "text") && one.section !== undefined),
  hold: (row) => hasFields(row, "string", "capture"),
  promotion: (row) => isListOf(row.promoted, (task) => hasFields(task, "string", "file", "key")),
  restore: (row) => isStrings(row.restores),
  undo: (row) => isStrings(row.undoes) && isStrings(row.cancels ?? []),
};

function isAction(row: Fields): row is Fields & Action {
  return (
    hasFields(row, "string", "id", "kind", "label") &&
    Object.hasOwn(ACTION_KINDS, String(row.kind)) &&
    !Number.isNaN(Date.parse(String(row.time))) &&
    isStrings(row.words) &&
    isListOf(row.files, (file) => hasFields(file, "string", "file") && isListOf(file.hunks, isHunk)) &&
    (HAS_DATA[row.kind as ActionKind]?.(row) ?? true)
  );
}

/** Format 1 told these actions apart only by how their labels began. */
const V1_SUMMARIES = Object.entries({
  "gtd: log": "Logged a state change that was made elsewhere",
  "gtd: add a next": "Added as the next action",
  "edit: tick": "Ticked",
  "edit: untick": "Unticked",
  "edit: refile": "Moved to another section",
});

/** Format 1 had twelve kinds, and an untyped `detail` whose `undo` named the feature that could take it back. */
function dataFromV1(kind: unknown, { undo, v: _v, held, dismisses, ...detail }: Fields): Fields {
  if (undo === "filing") {
    return held ? { kind: "hold", capture: detail.capture } : { kind: "filing", ...detail, asTask: kind === "gtd" };
  }
  if (undo === "task") return { kind: "promotion", promoted: detail.promoted };
  if (undo === "never") return { kind: "ledger" };
  if (dismisses) return { kind: "dismissal", idea: detail.idea };
  if (kind === "undo") return { kind, ...detail, undoes: [detail.undoes ?? []].flat() };
  return kind === "capture" || kind === "distill" || kind === "restore" ? { kind, ...detail } : { kind };
}

function fromV1({ detail, ...row }: Fields): Fields | null {
  if (!hasFields(detail, "object")) return null;
  const summary =
    typeof detail.said === "string"
      ? detail.said.replace(/\.$/, "")
      : V1_SUMMARIES.find(([start]) => String(row.label).startsWith(start))?.[1];
  return { ...row, v: 2, ...dataFromV1(row.kind, detail), ...(summary && { summary }) };
}

/**
 * Null for a damaged row. Rows of format 1 are upgraded as they are read and never rewritten, since the log only grows
 * and other state refers to its byte offsets.
 */
export function decodeAction(stored: Fields): Action | null {
  const row = stored.v === 1 ? fromV1(stored) : stored;
  return row && isAction(row) ? row : null;
}
