import type { Action } from "../../base/action.ts";
import { Problem } from "../../base/problem.ts";
import type { Plan } from "../../formats/splices/plan.ts";
import { waitingCaptures } from "../../notes/capture-log.ts";
import type { Memex } from "../../notes/memex.ts";
import { answersTo, detailList, type Past, pastActions, type Receipt, receiptOf } from "../../vault/action-log.ts";
import { captureFiledBy, isBookkeeping, isReversible, unknownAction } from "./actions.ts";
import { cancelCaptures } from "./cancel.ts";
import { invertAction } from "./inverse.ts";

interface Chosen {
  readonly action: Action;
  /** Those of a landing's captures that are meant, and whether they are all that is left of it. */
  readonly captures: readonly string[];
  readonly whole: boolean;
}

/** A feature whose automation would redo a plain inverse plans its own undo. Its actions name it in `detail.undo`. */
export type UndoPlanners = Readonly<Record<string, (memex: Memex, action: Action, ...older: Action[]) => Plan>>;

const NEVER_BARE = new Set(["undo", "init", "sync"]);

function alreadyUndone(): Problem {
  return new Problem(
    "already-undone",
    "That has been undone already.",
    "To bring it back, undo the undo; see `memex log`.",
  );
}

/** By an action's id or a capture's, or else the newest action that the user would think of as the last one. */
function choose(memex: Memex, id: string | undefined): Chosen {
  // While a capture waits, it may well be what the user means, so no older action is taken for it.
  if (waitingCaptures(memex.vault).some(({ row }) => id === undefined || answersTo(row.id, id))) {
    const cure = "See why with `memex pending`, or name an action from `memex log`.";
    throw new Problem("waiting", "A capture has not reached the inbox yet, so nothing was undone.", cure);
  }
  const cancelled = new Set<string>();
  for (const { action, undone } of pastActions(memex)) {
    if (!undone) for (const capture of detailList(action, "cancels")) cancelled.add(capture);
    const landed = action.kind === "capture" ? detailList(action, "captures") : [];
    const left = landed.filter((capture) => !cancelled.has(capture));
    const named = landed.filter((capture) => id !== undefined && answersTo(capture, id));
    const wanted =
      id === undefined ? !undone && !NEVER_BARE.has(action.kind) && !isBookkeeping(action) : answersTo(action.id, id);
    // A capture's id stands for the last thing that happened to it.
    if (id !== undefined && !undone && answersTo(captureFiledBy(action) ?? "", id))
      return { action, captures: [], whole: true };
    if (!wanted && named.length === 0) continue;
    if (undone || named.some((capture) => cancelled.has(capture))) throw alreadyUndone();
    const captures = wanted ? left : named;
    return { action, captures, whole: captures.length === left.length };
  }
  if (id === undefined) throw new Problem("nothing-to-undo", "There is nothing to undo.", "See `memex log`.");
  throw unknownAction(id);
}

function planUndo(memex: Memex, { action, captures, whole }: Chosen, planners: UndoPlanners): Plan {
  const undoes = whole ? { undoes: action.id } : {};
  if (captures.length > 0) {
    const label = captures.length === 1 ? "undo: cancel a capture" : `undo: cancel ${captures.length} captures`;
    return {
      kind: "undo",
      label,
      ...cancelCaptures(memex, action, captures),
      detail: { ...undoes, cancels: captures },
    };
  }
  if (isBookkeeping(action)) {
    throw new Problem("not-undoable", "This action changed no note, so there is nothing to undo.", "See `memex log`.");
  }
  const planner = planners[detailList(action, "undo")[0] ?? ""];
  if (planner) {
    const plan = planner(memex, action);
    return { words: action.words, ...plan, kind: "undo", detail: { ...plan.detail, ...undoes } };
  }
  if (!isReversible(action)) {
    const message = "This action changed a file whose text the action log does not hold, so it cannot be undone.";
    throw new Problem("not-undoable", message, "Take the earlier version from git history.");
  }
  const label = action.kind === "undo" ? "undo: take back an undo" : `undo: ${action.label}`;
  return { kind: "undo", label, changes: invertAction(memex, action), words: action.words, detail: undoes };
}

/** All that is left of one run of distill; null if the id is no run's. */
function planUndoRun(memex: Memex, id: string, planners: UndoPlanners): Plan | null {
  const actions: Past[] = [];
  for (const past of pastActions(memex)) {
    if (answersTo(past.action.id, id)) return null;
    if (answersTo(detailList(past.action, "run")[0] ?? "", id)) actions.push(past);
  }
  if (actions.length === 0) return null;
  const [newest, ...older] = actions.flatMap(({ action, undone }) => (undone ? [] : action));
  if (!newest) throw alreadyUndone();
  return planners[detailList(newest, "undo")[0] ?? ""]?.(memex, newest, ...older) ?? null;
}

export async function undoWith(planners: UndoPlanners, memex: Memex, id?: string): Promise<Receipt> {
  const action = await memex.writer.apply(
    () => (id === undefined ? null : planUndoRun(memex, id, planners)) ?? planUndo(memex, choose(memex, id), planners),
  );
  if (action) return receiptOf(action);
  throw new Problem("changed", "Nothing is left of that action to undo.", "Name another action from `memex log`.");
}
