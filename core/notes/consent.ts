import { existsSync } from "node:fs";
import { join } from "node:path";
import { settingsChanged } from "../settings/load.ts";
import type { AutomaticJob } from "../settings/types.ts";
import { writeState } from "../vault/state-file.ts";
import type { Memex } from "./memex.ts";

function consentFile(memex: Memex): string {
  return join(memex.vault.state, "consent.json");
}

/** Whether Memex made this folder, or the user has seen what automation would touch in it and agreed. */
export function hasConsent(memex: Memex): boolean {
  return existsSync(consentFile(memex));
}

export function giveConsent(memex: Memex): void {
  if (!memex.dryRun) writeState(consentFile(memex), { v: 1, time: memex.clock().toISOString() });
}

/** Whether one of these jobs may start by itself. A job that the user starts always runs. */
export function mayAutomate(memex: Memex, ...anyOf: AutomaticJob[]): boolean {
  if (!anyOf.some((job) => memex.settings.jobs[job])) return false;
  // Adoption saves settings and gives consent together, and a running host takes a moment to reopen under them.
  return memex.settings.auto && hasConsent(memex) && !settingsChanged(memex.settings);
}
