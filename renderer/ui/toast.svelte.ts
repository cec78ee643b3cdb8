import { untrack } from "svelte";
import { explain, isProblem } from "../../core/base/problem.ts";
import { call } from "./bridge.ts";
import type { Action } from "./keys.ts";

interface Toast {
  readonly text: string;
  readonly failed?: boolean;
  /** It stays until it is replaced. */
  readonly lasting?: boolean;
  readonly action?: Action;
}

const SHOWN_MS = 8000;

export const toast: { current: Toast | null } = $state({ current: null });
let timer: ReturnType<typeof setTimeout> | undefined;
let isSpent = false;

/**
 * Shows a message above the footer. A failure stays until it is dismissed or replaced. An offer, such as Undo, waits
 * for a user who has stopped to think, or looked away.
 */
export function say(message: Toast | null): void {
  clearTimeout(timer);
  toast.current = message;
  isSpent = false;
  if (message && !message.failed && !message.lasting)
    timer = setTimeout(() => (message.action ? (isSpent = true) : say(null)), SHOWN_MS);
}

/** The user has gone on to something else, so an offer that has had its time goes. */
export function dropSpentOffer(): void {
  if (isSpent) say(null);
}

/** Runs something that the user asked for, and shows why if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    // An effect that starts the work must not start it again when a message, or anything that the work read, changes.
    await untrack(() => {
      if (toast.current?.failed) say(null);
      return work();
    });
  } catch (error) {
    if (!isProblem(error, "cancelled")) say({ text: explain(error), failed: true });
  }
}

export async function undo(id: string): Promise<void> {
  await call("undo", { id });
  say({ text: "Undone." });
}

/** Reports a change to the notes, with the way back. */
export function sayDone(text: string, { id }: { id: string | null }): void {
  say({ text, action: id ? { label: "Undo", keys: "Mod+Z", run: () => attempt(() => undo(id)) } : undefined });
}
