// The bytes of attachments that an action deleted. The action log holds only text, so undo takes them from here.
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { removeFile, renameFile } from "../base/file-operations.ts";
import { fileProblem, Problem } from "../base/problem.ts";
import { DAY } from "../formats/civil/days.ts";
import { readBytes } from "./read-bytes.ts";
import { sha256 } from "./source.ts";
import type { Vault } from "./vault.ts";

const KEPT_DAYS = 90;

function pathOf({ state }: Vault, hash: string): string {
  return join(state, "deleted", hash);
}

/** Call it under the write lock, before the file goes. */
export function stash(vault: Vault, bytes: Buffer): void {
  if (vault.dryRun) return;
  const path = pathOf(vault, sha256(bytes));
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(`${path}.new`, bytes, { mode: 0o600, flush: true });
    renameFile(`${path}.new`, path);
  } catch (error) {
    throw fileProblem(error, "write", path);
  }
}

/** Removes the old copies, as a system's trash does. */
export function pruneStash(vault: Vault): void {
  const folder = pathOf(vault, "");
  try {
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      const path = pathOf(vault, name);
      if (Date.now() - statSync(path).mtimeMs > KEPT_DAYS * DAY) removeFile(path);
    }
  } catch (error) {
    throw fileProblem(error, "write", folder);
  }
}

export function unstash(vault: Vault, hash: string, file: string): Buffer {
  const bytes = readBytes(pathOf(vault, hash), file);
  if (bytes && sha256(bytes) === hash) return bytes;
  const message = `The copy of ${file}, which is kept for ${KEPT_DAYS} days, has gone, so nothing was undone.`;
  throw new Problem("not-undoable", message, "Take the earlier version from git history.");
}
