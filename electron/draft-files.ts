// The files that are attached in the popup. Like its text, they stay until they are saved or removed.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { app } from "electron";
import { fileProblem } from "../core/base/problem.ts";
import { attachmentName, freeName } from "../core/formats/org/attachments.ts";
import { attachmentTooLarge } from "../core/notes/captures/attachments.ts";
import { MAX_ATTACHMENT_BYTES } from "../core/vault/source.ts";

export function draftFilePath(name = ""): string {
  return join(app.getPath("userData"), "draft-files", name);
}

export function draftFiles(): string[] {
  return existsSync(draftFilePath()) ? readdirSync(draftFilePath()) : [];
}

export function addDraftFile(given: string, bytes: Uint8Array): string[] {
  if (bytes.length > MAX_ATTACHMENT_BYTES) throw attachmentTooLarge(given);
  try {
    mkdirSync(draftFilePath(), { recursive: true, mode: 0o700 });
    writeFileSync(draftFilePath(freeName(attachmentName(given), draftFiles())), bytes, { mode: 0o600, flush: true });
  } catch (error) {
    throw fileProblem(error, "write", given);
  }
  return draftFiles();
}

export function removeDraftFiles(names: readonly string[]): string[] {
  for (const name of draftFiles()) if (names.includes(name)) rmSync(draftFilePath(name));
  return draftFiles();
}
