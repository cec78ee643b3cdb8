// A capture's files. They are copied beside the capture log first, so that they are as safe as its text.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { fileProblem, Problem } from "../../base/problem.ts";
import { attachmentName, freeName, idFolder } from "../../formats/org/attachments.ts";
import { type Captured, heldFolder } from "../../vault/capture-log.ts";
import { existingSpelling } from "../../vault/paths.ts";
import { readBytes } from "../../vault/read-bytes.ts";
import { MAX_ATTACHMENT_BYTES } from "../../vault/source.ts";
import { pathFrom } from "../links/paths.ts";
import type { Memex } from "../memex.ts";

export function attachmentTooLarge(name: string): Problem {
  return new Problem("too-large", `${name} is over the 25 MB limit for an attachment.`, "Link to it instead.");
}

function readAttachment(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile())
      throw new Problem("not-a-file", `${path} is not a file.`, "Attach the files in it one by one.");
    if (stats.size > MAX_ATTACHMENT_BYTES) throw attachmentTooLarge(path);
    return readFileSync(path);
  } catch (error) {
    throw fileProblem(error, "read", path);
  }
}

/** Returns their names. If one cannot be taken, none is. */
export function holdAttachments(memex: Memex, id: string, paths: readonly string[]): string[] {
  const [folder, names] = [heldFolder(memex.vault, id), [] as string[]];
  try {
    for (const path of paths) {
      const [bytes, name] = [readAttachment(path), freeName(attachmentName(path), names)];
      names.push(name);
      if (memex.dryRun) continue;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(join(folder, name), bytes, { mode: 0o600, flush: true });
    }
    return names;
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw fileProblem(error, "write", folder);
  }
}

/** org-attach's folder for a capture. `named` is its `DIR`, which it needs where the user has `Data` for `data`. */
export function attachmentFolder({ vault, settings }: Memex, id: string): { folder: string; named?: string } {
  const { inbox, attachments } = settings.layout;
  const usual = idFolder(id, inbox, attachments);
  const folder = existingSpelling(vault.dir, usual);
  return folder === usual ? { folder } : { folder, named: pathFrom(vault, inbox, folder) };
}

/** Puts them where org-attach looks. Call it under the write lock, and before the entry itself lands. */
export function placeAttachments(memex: Memex, { id, attachments = [] }: Captured): void {
  const { vault, writer } = memex;
  for (const name of attachments) {
    const bytes = readBytes(join(heldFolder(vault, id), name), name);
    // After a crash, it is there already.
    if (bytes) writer.replace(posix.join(attachmentFolder(memex, id).folder, name), null, bytes);
  }
}
