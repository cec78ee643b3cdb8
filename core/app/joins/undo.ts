import { planUndoDistill } from "../../features/distill/undo.ts";
import { planUndoFiling, planUndoHold } from "../../features/filing/undo.ts";
import { type UndoPlanners, undoWith } from "../../features/history/undo.ts";
import { planUndoTask } from "../../features/tasks/undo.ts";
import type { Memex } from "../../notes/memex.ts";
import type { Receipt } from "../../vault/action-log.ts";

const PLANNERS: UndoPlanners = {
  filing: planUndoFiling,
  hold: planUndoHold,
  distill: planUndoDistill,
  promotion: planUndoTask,
};

export function undo(memex: Memex, id?: string): Promise<Receipt> {
  return undoWith(PLANNERS, memex, id);
}
