import type { Job } from "../../base/job.ts";
import type { Memex } from "../../notes/memex.ts";

export interface CheckResult {
  /** A `note` is a choice or a state worth knowing; only a `problem` needs mending. */
  state: "ok" | "note" | "problem";
  detail: string;
}

/** A Problem that a check throws is its finding. */
export type Check = (memex: Memex, job: Job) => CheckResult | Promise<CheckResult>;

export const ok = (detail: string): CheckResult => ({ state: "ok", detail });
export const note = (detail: string): CheckResult => ({ state: "note", detail });
