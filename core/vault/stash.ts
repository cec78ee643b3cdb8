// The bytes of attachments that an action deleted. The action log holds only text, so undo takes them from here.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileProblem, Problem } from "../base/problem.ts";
import { renameFile } from "../base/file-operations.ts";
import { readBytes } from "./read-bytes.ts";
import { sha256 } from "./source.ts";
import type { Vault } from "./vault.ts";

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

export function unstash(vault: Vault, hash: string, file: string): Buffer {
  const bytes = readBytes(pathOf(vault, hash), file);
  if (bytes && sha256(bytes) === hash) return bytes;
  const message = `The copy of ${file} that was kept for undo has gone, so nothing was undone.`;
  throw new Problem("not-undoable", message, "Take the earlier version from git history.");
}
