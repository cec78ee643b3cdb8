import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import manifest from "../../../package.json" with { type: "json" };
import type { Job } from "../../base/job.ts";
import { logFile } from "../../base/log.ts";
import { explain, fileProblem, isProblem } from "../../base/problem.ts";
import { hasConsent } from "../../notes/consent.ts";
import type { Memex } from "../../notes/memex.ts";
import { waitingCaptures } from "../../vault/capture-log.ts";
import type { FileProblem } from "../../vault/listing.ts";
import { tryLock } from "../../vault/lock.ts";
import { type Check, type CheckResult, note, ok } from "./doctor-check.ts";
import { git } from "./doctor-git.ts";
import { CONNECTION_CHECKS, MODEL_CHECKS } from "./doctor-models.ts";
import { systemChecks } from "./doctor-system.ts";

export interface DoctorReport {
  version: string;
  checks: ({ name: string } & CheckResult)[];
  log: string;
}

const NAMED_FILES = 5;

const settings: Check = (memex) => {
  const { warnings, configFile } = memex.settings;
  return warnings.length > 0 ? note(warnings.join(" ")) : ok(configFile);
};

const folder: Check = ({ vault, writer, settings: { layout } }) => {
  vault.assertExists();
  const place = dirname(vault.path(layout.inbox));
  try {
    writer.assertWritable(layout.inbox);
    // Its mode may allow writing, but not to this user, or not on this disk.
    if (existsSync(place)) accessSync(place, constants.W_OK);
  } catch (error) {
    if (isProblem(error, "locked")) return note(explain(error));
    throw fileProblem(error, "write", place);
  }
  return ok(vault.dir);
};

const state: Check = ({ vault }) => {
  tryLock(vault.state, "doctor")?.();
  const waiting = waitingCaptures(vault).length;
  return waiting > 0
    ? note(`Captures waiting for the inbox: ${waiting}. They are safe in ${vault.state}.`)
    : ok(vault.state);
};

const files: Check = async ({ vault }) => {
  const troubles: FileProblem[] = [];
  let count = 0;
  for await (const { file, unwritable } of vault.orgFiles(() => true, troubles)) {
    if (unwritable) troubles.push({ file, reason: explain(unwritable) });
    count++;
  }
  for (const file of (await vault.list()).conflicts) {
    troubles.push({ file, reason: `${file} is a conflict copy. Take what you need from it, then delete it.` });
  }
  if (troubles.length === 0) return ok(`Org files: ${count}`);
  const more = troubles.length > NAMED_FILES ? [`There are ${troubles.length - NAMED_FILES} more.`] : [];
  return note([...troubles.slice(0, NAMED_FILES).map(({ reason }) => reason), ...more].join(" "));
};

const automation: Check = (memex) => {
  if (!memex.settings.auto) return note("MEMEX_AUTO is off, so jobs run only when you start them.");
  return hasConsent(memex) ? ok("on") : note("Paused until you agree. See what it would touch with `memex init`.");
};

/** Changes nothing in the folder. Its output names files but quotes no note, so it can go in a bug report. */
export async function runChecks(memex: Memex, job: Job, onlyModels: boolean): Promise<DoctorReport> {
  const inFolder: Record<string, Check> = memex.vault.exists() ? { files, automation, git } : {};
  const all: Record<string, Check> = onlyModels
    ? MODEL_CHECKS
    : { settings, folder, state, ...inFolder, ...systemChecks(), ...MODEL_CHECKS, ...CONNECTION_CHECKS };
  const checks: DoctorReport["checks"] = [];
  for (const [name, check] of Object.entries(all)) {
    job.progress({ label: `Checking: ${name}` });
    try {
      checks.push({ name, ...(await check(memex, job)) });
    } catch (error) {
      if (!isProblem(error)) throw error;
      checks.push({ name, state: "problem", detail: explain(error) });
    }
  }
  const version = `Memex ${manifest.version} on Node ${process.versions.node}, ${process.platform} ${process.arch}`;
  return { version, checks, log: logFile(memex.settings) };
}
