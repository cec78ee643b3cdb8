import { planUndoDistill } from "../../features/distill/undo.ts";
import { planUndoFiling } from "../../features/filing/undo.ts";
import { undoWith } from "../../features/history/undo.ts";
import { planUndoTask } from "../../features/tasks/undo.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Receipt } from "../../vault/action-log.ts";

export function undo(memex: Memex, id?: string): Promise<Receipt> {
  return undoWith({ filing: planUndoFiling, distill: planUndoDistill, task: planUndoTask }, memex, id);
}
