// The app's state in words, for the tray and the main window.
import type { SyncStatus } from "../core/base/events.ts";
import type { AppState, Work } from "./contract.ts";

export type TrayState = "idle" | "working" | "offline" | "attention";

export function trayStateOf({ fault, attention, sync, work, hotkeys, setup }: AppState): TrayState {
  if ((fault && !setup) || attention.length > 0 || sync?.state === "paused" || hotkeys.capture.taken)
    return "attention";
  if (work.length > 0) return "working";
  return sync?.state === "offline" ? "offline" : "idle";
}

/** "14:05" today, and with the date before that. */
export function timeWords(iso: string, now = new Date()): string {
  const time = new Date(iso);
  const clock = time.toLocaleTimeString(undefined, { timeStyle: "short" });
  if (time.toDateString() === now.toDateString()) return clock;
  return `${time.toLocaleDateString(undefined, { day: "numeric", month: "short" })}, ${clock}`;
}

export function syncWords({ state, lastSuccess }: SyncStatus): string {
  if (state === "local") return "Local only";
  if (state === "synced") return lastSuccess ? `Synced ${timeWords(lastSuccess)}` : "Synced";
  const name = { syncing: "Syncing…", offline: "Offline", paused: "Sync paused" }[state];
  return `${name} · ${lastSuccess ? `last synced ${timeWords(lastSuccess)}` : "never synced"}`;
}

/** The work's label, and how far it is, rounded down to a multiple of `step` percent. */
export function workWords({ label, done = 0, total }: Work, step: number): string {
  const percent = total ? Math.floor((100 * done) / total / step) * step : 0;
  return percent > 0 ? `${label} (${percent}%)` : label;
}
