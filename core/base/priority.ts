import { constants, setPriority } from "node:os";
import { isMainThread } from "node:worker_threads";

/** Lets the user's windows go first when every core is busy. On an idle computer it changes nothing. */
export function lowerPriority(): void {
  // Only Linux gives a thread a priority of its own. Elsewhere this would slow the whole app.
  if (!isMainThread && process.platform !== "linux") return;
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It already runs lower than that.
  }
}
