import type { Action, ActionKind } from "../../base/action.ts";
import { advise, SEE_LOG } from "../../base/advice.ts";
import { Problem } from "../../base/problem.ts";
import type { Plan, UndoPlan } from "../../formats/splices/plan.ts";
import { encryptedCaptures, waitingCaptures } from "../../vault/capture-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { matchesId, pastActions, type Receipt, receiptOf } from "../../vault/action-log.ts";
import { isReversible, unknownAction } from "./actions.ts";
import { cancelCaptures } from "./cancel.ts";
import { withPromotionUndone } from "./follow-up.ts";
import { invertAction } from "./inverse.ts";
import { keepingPrivate, publicLabel } from "./undo-privacy.ts";

interface Chosen {
  readonly action: Action;
  /** Those of a landing's captures that are meant, and whether they are all that is left of it. */
  readonly captures: readonly string[];
  readonly whole: boolean;
}

/** A feature whose automation would redo a plain inverse plans its own undo. Several actions come newest first. */
export type UndoPlanners = {
  readonly [Kind in ActionKind]?: (memex: Memex, action: Action<Kind>, ...older: Action<Kind>[]) => UndoPlan;
};

/** `undo` with no ID passes over these. */
const ONLY_BY_ID: ReadonlySet<ActionKind> = new Set(["undo", "init", "sync", "ledger", "migration"]);

/** Null if the action's feature has no planner of its own. */
function planByFeature<Kind extends ActionKind>(
  memex: Memex,
  planners: UndoPlanners,
  action: Action<Kind>,
  older: readonly Action<Kind>[] = [],
): Plan | null {
  const plan = planners[action.kind as Kind]?.(memex, action, ...older);
  return plan ? { words: action.words, undoes: [action.id], ...plan, kind: "undo" } : null;
}

function alreadyUndone(): Problem {
  return new Problem("already-undone", "That has been undone already.", ["To bring it back, undo the undo.", SEE_LOG]);
}

/** By an action's id or a capture's, or else the newest action that the user would think of as the last one. */
function choose(memex: Memex, id: string | undefined): Chosen {
  // While a capture waits, it may well be what the user means, so no older action is taken for it.
  if (waitingCaptures(memex.vault).some(({ row }) => id === undefined || matchesId(row.id, id))) {
    const cure = advise("see-activity", "See why with `memex pending`, or name an action from `memex log`.");
    throw new Problem("waiting", "A capture has not reached the inbox yet, so nothing was undone.", cure);
  }
  const [newest] = memex.actionLog.newestFirst();
  const kept = encryptedCaptures(memex.vault).findLast((row) =>
    id === undefined ? row.time >= (newest?.row.time ?? "") : matchesId(row.id, id),
  );
  if (kept) {
    const cure = `To drop it, run \`memex encrypted dismiss ${kept.id.slice(0, 8)}\`.`;
    throw new Problem("waiting", "That capture waits for your encrypted journal, so nothing was undone.", cure);
  }
  const cancelled = new Set<string>();
  for (const { action, undone } of pastActions(memex)) {
    if (!undone && action.kind === "undo") for (const capture of action.cancels ?? []) cancelled.add(capture);
    const landed = action.kind === "capture" ? action.captures : [];
    const left = landed.filter((capture) => !cancelled.has(capture));
    const named = landed.filter((capture) => id !== undefined && matchesId(capture, id));
    const isGone = undone || (landed.length > 0 && left.length === 0);
    const wanted = id === undefined ? !isGone && !ONLY_BY_ID.has(action.kind) : matchesId(action.id, id);
    // A capture's id stands for the last thing that happened to it.
    if (id !== undefined && !undone && action.kind === "filing" && matchesId(action.capture, id))
      return { action, captures: [], whole: true };
    if (!wanted && named.length === 0) continue;
    if (isGone || named.some((capture) => cancelled.has(capture))) throw alreadyUndone();
    const captures = wanted ? left : named;
    return { action, captures, whole: captures.length === left.length };
  }
  if (id === undefined) throw new Problem("nothing-to-undo", "There is nothing to undo.", SEE_LOG);
  throw unknownAction(id);
}

function planUndo(memex: Memex, { action, captures, whole }: Chosen, planners: UndoPlanners): Plan {
  const undoes = whole ? [action.id] : [];
  if (action.kind === "capture" && captures.length > 0) {
    const label = captures.length === 1 ? "undo: cancel a capture" : `undo: cancel ${captures.length} captures`;
    return {
      kind: "undo",
      label,
      ...cancelCaptures(memex, action, captures),
      undoes,
      cancels: captures,
    };
  }
  if (action.kind === "ledger") {
    throw new Problem("not-undoable", "This action changed no note, so there is nothing to undo.", SEE_LOG);
  }
  const planned = planByFeature(memex, planners, action);
  if (planned) {
    const changes = keepingPrivate(memex, action, planned.changes);
    return { ...planned, label: publicLabel(memex, action, planned.label), changes };
  }
  if (!isReversible(action)) {
    const message = "This action changed a file whose text the action log does not hold, so it cannot be undone.";
    throw new Problem("not-undoable", message, "Take the earlier version from git history.");
  }
  const label = action.kind === "undo" ? "undo: revert an undo" : publicLabel(memex, action, `undo: ${action.label}`);
  const inverse = withPromotionUndone(memex, action, invertAction(memex, action));
  const changes = keepingPrivate(memex, action, inverse.changes);
  return { kind: "undo", label, changes, words: action.words, undoes: whole ? inverse.undoes : [] };
}

/** All that is left of one run of distill; null if the id is no run's. */
function planUndoRun(memex: Memex, id: string, planners: UndoPlanners): Plan | null {
  const run: { action: Action<"distill">; undone: boolean }[] = [];
  for (const { action, undone } of pastActions(memex)) {
    if (matchesId(action.id, id)) return null;
    if (action.kind === "distill" && matchesId(action.run ?? "", id)) run.push({ action, undone });
  }
  if (run.length === 0) return null;
  const [newest, ...older] = run.flatMap(({ action, undone }) => (undone ? [] : action));
  if (!newest) throw alreadyUndone();
  return planByFeature<"distill">(memex, planners, newest, older);
}

export async function undoWith(planners: UndoPlanners, memex: Memex, id?: string): Promise<Receipt> {
  const action = await memex.writer.apply(
    () => (id === undefined ? null : planUndoRun(memex, id, planners)) ?? planUndo(memex, choose(memex, id), planners),
  );
  if (action) return receiptOf(action);
  throw new Problem("changed", "Everything that this action wrote has already been removed.", [
    "Choose another action.",
    SEE_LOG,
  ]);
}
