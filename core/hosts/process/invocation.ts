import { openMemex } from "../../app/open/open.ts";
import { createJob, type Job } from "../../base/job.ts";
import { logBug } from "../../base/log.ts";
import { isProblem } from "../../base/problem.ts";
import type { Memex } from "../../notes/memex.ts";
import { loadSettings } from "../../settings/load.ts";
import type { Environment } from "../../settings/places.ts";
import type { Terminal } from "./terminal.ts";

/** What a command line host is given. */
export interface Invocation {
  readonly env: Environment;
  readonly terminal: Terminal;
}

/** Opens the memex for one command. Ctrl+C cancels the job; a second one ends the process. */
export async function withMemex<Result>(
  { env, terminal }: Invocation,
  dryRun: boolean,
  work: (memex: Memex, job: Job) => Promise<Result>,
): Promise<Result> {
  const settings = loadSettings(env);
  for (const warning of settings.warnings) terminal.warn(warning);
  const memex = await openMemex(settings, { dryRun });
  const control = new AbortController();
  const cancel = (): void => control.abort();
  process.once("SIGINT", cancel).once("SIGTERM", cancel);
  try {
    return await work(
      memex,
      createJob({ audience: "owner", signal: control.signal, progress: (step) => terminal.progress(step) }),
    );
  } catch (error) {
    if (!isProblem(error) && !control.signal.aborted) logBug(settings, error);
    throw error;
  } finally {
    terminal.clearProgress();
    await memex.close();
    process.off("SIGINT", cancel).off("SIGTERM", cancel);
  }
}
