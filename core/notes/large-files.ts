// Reading an Org file of many megabytes takes a second, which the process that has the hotkey cannot spare.
import { once } from "node:events";
import type { Action } from "../base/action.ts";
import { Problem, type ProblemData } from "../base/problem.ts";
import { ranOutOfMemory, startThread } from "../base/threads.ts";
import type { Settings } from "../settings/types.ts";
import type { FileInfo } from "../vault/listing.ts";
import type { SetupStamps } from "../vault/setup-files.ts";
import type { Memex } from "./memex.ts";

/** The work that app/large-file.worker.ts can do on one file. */
export type FileJob =
  | "summary"
  | "held"
  | "survey"
  | "facts"
  | "note"
  | "upkeep"
  | "sightings"
  | "standing"
  | "calendars";

export interface FileRequest {
  readonly settings: Settings;
  readonly now: number;
  readonly job: FileJob;
  readonly file: string;
  readonly args: readonly unknown[];
}

export type FileReply = { value: unknown; actions: Action[]; setups: SetupStamps } | { problem: ProblemData };

const LARGE_BYTES = 1024 * 1024;

/** A dry run's files are in this thread's memory only. */
export function isLarge(memex: Memex, info: FileInfo | null): boolean {
  return !memex.dryRun && (info?.size ?? 0) > LARGE_BYTES;
}

/** Gives what the job would give here, from a thread of its own. */
export async function inThread<Result>(memex: Memex, job: FileJob, file: string, ...args: unknown[]): Promise<Result> {
  const settings = { ...memex.settings, environment: { ...memex.settings.environment } };
  const worker = startThread("large-file", {
    settings,
    now: memex.clock().getTime(),
    job,
    file,
    args,
  } satisfies FileRequest);
  try {
    const [reply] = (await once(worker, "message")) as [FileReply];
    if ("problem" in reply) throw Problem.from(reply.problem);
    memex.vault.setups.note(file, reply.setups);
    for (const action of reply.actions) memex.events.emit("action", action);
    if (reply.actions.length > 0) memex.events.emit("changed", [file]);
    return reply.value as Result;
  } catch (error) {
    throw ranOutOfMemory(error)
      ? new Problem("too-large", `${file} is too large to read in memory.`, "Split it up.")
      : error;
  } finally {
    await worker.terminate();
  }
}
