import { appendFileSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorCode } from "./problem.ts";
import { renameFile } from "./file-operations.ts";

type Place = { readonly stateDir: string };

const MAX_LOG_BYTES = 1024 * 1024;

export function logFile({ stateDir }: Place): string {
  return join(stateDir, "memex.log");
}

/** Adds a line to the log that users attach to bug reports, so it must hold no note text, title or section name. */
export function logLine(settings: Place, text: string): void {
  const file = logFile(settings);
  try {
    mkdirSync(settings.stateDir, { recursive: true, mode: 0o700 });
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) renameFile(file, `${file}.1`);
    appendFileSync(file, `${new Date().toISOString()} [${process.pid}] ${text}\n`, { mode: 0o600 });
  } catch {
    // A full disk is reported by the work that it stops, not by the log.
  }
}

/** Logs an error's kind and stack. Its message is left out, as it may quote a note. */
export function logBug(settings: Place, error: unknown): void {
  if (!(error instanceof Error)) return logLine(settings, `error: a thrown ${typeof error}`);
  const stack = (error.stack ?? "").replace(error.message, "");
  const frames = stack.split("\n").filter((line) => /^ {4}at .*:\d+:\d+\)?$/.test(line));
  logLine(settings, [`error: ${error.name} ${errorCode(error) ?? ""}`.trimEnd(), ...frames].join("\n"));
}
