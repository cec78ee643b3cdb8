// Undoing a change to a task also takes back the promotion that it led to, or its project would have two NEXTs.
import type { Action } from "../../base/action.ts";
import { isProblem } from "../../base/problem.ts";
import { combineChanges, type FileChange } from "../../formats/splices/plan.ts";
import type { Memex } from "../../notes/memex.ts";
import { type PastAction, pastActions } from "../../vault/action-log.ts";
import { invertAction } from "./inverse.ts";

const MAX_DELAY_MS = 10_000;

/** The action that came straight after this one, if it is a promotion in the same file that still stands. */
function promotionAfter(memex: Memex, { id, files, time }: Action): Action | null {
  let next: PastAction | undefined;
  for (const past of pastActions(memex)) {
    if (past.action.id === id) break;
    next = past;
  }
  if (!next || next.undone || next.action.kind !== "promotion") return null;
  const isThere = next.action.files.every(({ file }) => files.some((written) => written.file === file));
  return isThere && Date.parse(next.action.time) - Date.parse(time) <= MAX_DELAY_MS ? next.action : null;
}

function overlap(one: FileChange, other: FileChange): boolean {
  return (
    one.file === other.file && one.splices.some((a) => other.splices.some((b) => a.start < b.end && b.start < a.end))
  );
}

/**
 * Adds the promotion's inverse to an action's, unless the promoted task has changed since. It logs no move back, so a
 * promotion that was due for another reason is simply made again.
 */
export function withPromotionUndone(
  memex: Memex,
  action: Action,
  inverse: FileChange[],
): { changes: FileChange[]; undoes: string[] } {
  const alone = { changes: inverse, undoes: [action.id] };
  const promotion = action.kind === "gtd" ? promotionAfter(memex, action) : null;
  if (!promotion) return alone;
  try {
    const more = invertAction(memex, promotion);
    if (more.some((one) => inverse.some((other) => overlap(one, other)))) return alone;
    return { changes: combineChanges([...inverse, ...more]), undoes: [action.id, promotion.id] };
  } catch (error) {
    if (isProblem(error, "changed")) return alone;
    throw error;
  }
}
