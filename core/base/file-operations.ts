// Windows refuses to rename, replace or delete a file that a virus scanner, an indexer or an editor has open. They let
// go within moments, so each of these is tried again.
import { renameSync, rmSync } from "node:fs";
import { errorCode } from "./problem.ts";

/** 1.3 seconds in all. They block the thread, since callers hold locks that must not be interleaved. */
const PAUSES_MS = [5, 10, 20, 40, 80, 160, 320, 640];

/** A Windows share that is mounted on another system says EBUSY too. There the other two are final. */
function isHeldOpen(error: unknown): boolean {
  const codes = process.platform === "win32" ? ["EBUSY", "EPERM", "EACCES"] : ["EBUSY"];
  return codes.includes(errorCode(error) ?? "");
}

/** Repeats a change to a file while another program holds it open. If that lasts, the error's code is `EBUSY`. */
export function retryWhileBusy<Result>(change: () => Result): Result {
  for (let tries = 0; ; tries++) {
    try {
      return change();
    } catch (error) {
      if (!isHeldOpen(error)) throw error;
      const pause = PAUSES_MS[tries];
      if (pause === undefined) throw Object.assign(error as Error, { code: "EBUSY" });
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
}

/** Renames a file or a folder, replacing any file at `to`. */
export function renameFile(from: string, to: string): void {
  retryWhileBusy(() => renameSync(from, to));
}

/** Deletes a file, if it is there. */
export function removeFile(path: string): void {
  retryWhileBusy(() => rmSync(path, { force: true }));
}

/** Deletes a folder with all that is in it, if it is there. */
export function removeTree(path: string): void {
  retryWhileBusy(() => rmSync(path, { recursive: true, force: true }));
}

/** Deletes a file that a later run can delete as well, so it does not wait. False if another program holds it open. */
export function tryRemoveFile(path: string): boolean {
  try {
    rmSync(path, { force: true });
    return true;
  } catch (error) {
    if (isHeldOpen(error)) return false;
    throw error;
  }
}
