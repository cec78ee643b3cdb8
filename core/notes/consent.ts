import * as z from "zod";
import { settingsChanged } from "../settings/load.ts";
import type { AutomaticJob } from "../settings/types.ts";
import { StateFile } from "../vault/state-file.ts";
import type { Memex } from "./memex.ts";

const CONSENT = new StateFile("consent.json", z.object({ time: z.string() }));

/** Whether Memex made this folder, or the user has seen what automation would touch in it and agreed. */
export function hasConsent(memex: Memex): boolean {
  return CONSENT.exists(memex.vault);
}

export function giveConsent(memex: Memex): void {
  CONSENT.write(memex.vault, { time: memex.clock().toISOString() });
}

/** Whether one of these jobs may start by itself. A job that the user starts always runs. */
export function mayAutomate(memex: Memex, ...anyOf: AutomaticJob[]): boolean {
  if (!anyOf.some((job) => memex.settings.jobs[job])) return false;
  // Adoption saves settings and gives consent together, and a running host takes a moment to reopen under them.
  return memex.settings.auto && hasConsent(memex) && !settingsChanged(memex.settings);
}
