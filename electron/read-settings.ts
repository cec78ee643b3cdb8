import { isProblem, type Problem } from "../core/base/problem.ts";
import { loadSettings } from "../core/settings/load.ts";
import type { Environment } from "../core/settings/places.ts";
import type { Settings } from "../core/settings/types.ts";

export interface SettingsRead {
  /** With a fault, these serve only to capture; null if even that would be a guess. */
  readonly settings: Settings | null;
  readonly fault: Problem | null;
}

const NEEDED_TO_CAPTURE = ["MEMEX_DIR", "MEMEX_STATE_DIR", "MEMEX_INBOX"];

/** Loads the settings, leaving out bad values that a capture can do without. */
export function readSettings(environment: Environment): SettingsRead {
  const dropped: Record<string, null> = {};
  let fault: Problem | null = null;
  for (;;) {
    try {
      const kept = Object.fromEntries(Object.entries(environment).filter(([key]) => !(key in dropped)));
      return { settings: loadSettings(kept, dropped), fault };
    } catch (error) {
      if (!isProblem(error)) throw error;
      fault ??= error;
      const key = isProblem(error, "bad-setting") ? error.details?.key : undefined;
      if (!key || key in dropped || NEEDED_TO_CAPTURE.includes(key)) return { settings: null, fault };
      dropped[key] = null;
    }
  }
}
