import type { Action } from "./action.ts";
import type { Advice } from "./advice.ts";
import type { Progress } from "./job.ts";
import type { ProblemCode } from "./problem-codes.ts";

export type NoticeKind =
  | "capture-waiting"
  | "filed"
  | "held"
  | "filing-waiting"
  | "distilled"
  | "suggested"
  | "withdrawal-offer"
  | "reread-offer"
  | "promoted"
  | "not-sequential"
  | "task-waiting"
  | "reminder"
  | "missed"
  | "morning"
  | "overwritten"
  | "not-committed"
  | "sync-paused"
  | "conflict"
  | "no-answer"
  | "not-installed"
  | "model-offer"
  | "gpu-failed"
  | "job-done"
  | "job-failed";

/** Something to tell the user without being asked: a notification in the app, a line from `memex watch`. */
export interface Notice {
  /** Hosts route by this and by `cause`, never by the words. */
  readonly kind: NoticeKind;
  /** The code of the Problem behind it. */
  readonly cause?: ProblemCode | undefined;
  readonly level: "info" | "attention";
  readonly title: string;
  readonly body: string;
  /** The part of the body that names a command. */
  readonly advice?: Advice | undefined;
  /** The action that it reports, so that a click can lead to undo. */
  readonly action?: string;
  /** The one task that a reminder is for. */
  readonly task?: { readonly target: string; readonly key: string } | undefined;
}

export function isReminder({ kind }: Notice): boolean {
  return kind === "reminder" || kind === "missed" || kind === "morning";
}

export interface SyncStatus {
  readonly state: "local" | "synced" | "syncing" | "offline" | "paused";
  /** The cause and the cure. */
  readonly reason: string | null;
  readonly advice?: Advice | undefined;
  /** ISO 8601. */
  readonly lastSuccess: string | null;
}

export interface EventMap {
  /** This process applied a plan. */
  action: Action;
  notice: Notice;
  /** Notes were changed, added or removed, by anyone. Only the agent reports changes made outside this process. */
  changed: readonly string[];
  /** Background work moved on, or (with null) ended. */
  work: { readonly name: string; readonly progress: Progress | null };
  sync: SyncStatus;
}

export class Events {
  private readonly listeners = new Map<keyof EventMap, Set<(value: never) => void>>();

  /** Returns a function that stops listening. */
  on<Name extends keyof EventMap>(name: Name, listener: (value: EventMap[Name]) => void): () => void {
    const set = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, set.add(listener));
    return () => void set.delete(listener);
  }

  emit<Name extends keyof EventMap>(name: Name, value: EventMap[Name]): void {
    for (const listener of this.listeners.get(name) ?? []) (listener as (value: EventMap[Name]) => void)(value);
  }
}
