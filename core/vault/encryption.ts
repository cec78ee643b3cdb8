// Memex has no key, so whatever it wrote into, under or beside encrypted text would be readable. The writer asks here.
import type { ActionKind } from "../base/action.ts";
import { Problem } from "../base/problem.ts";
import { findExposure, mayBeEncrypted } from "../formats/org/encrypted.ts";
import { ENCRYPTED_ENDINGS, isNoteFile } from "./listing.ts";
import type { Source } from "./source.ts";
import type { Vault } from "./vault.ts";

/** The encrypted file, such as `gtd.org.gpg`, that stands in for one that does not exist. */
export function encryptedTwin(vault: Vault, file: string): string | undefined {
  if (vault.stat(file)) return undefined;
  return ENCRYPTED_ENDINGS.map((ending) => `${file}.${ending}`).find((twin) => vault.stat(twin));
}

export function assertNoEncryptedTwin(vault: Vault, file: string): void {
  const twin = encryptedTwin(vault, file);
  if (!twin) return;
  const message = `${twin} is encrypted, so Memex does not create a readable ${file} beside it.`;
  throw new Problem("encrypted", message, "Name another file in the settings, or create that one yourself.");
}

export function assertNothingExposed(
  vault: Vault,
  kind: ActionKind,
  steps: readonly { readonly source: Source; readonly result: Source }[],
): void {
  const notes = steps.filter(({ source }) => isNoteFile(source.file));
  for (const { source } of notes) if (source.hash === null) assertNoEncryptedTwin(vault, source.file);
  if (!notes.some(({ source }) => mayBeEncrypted(source.text))) return;
  const revisions = notes.map(({ source: { file, text }, result }) => ({
    file,
    before: vault.scan({ file, text }),
    after: vault.scan({ file, text: result.text }),
  }));
  const file = findExposure(revisions, kind === "undo" || kind === "restore");
  if (file === null) return;
  const message = `That part of ${file} is encrypted, and Memex has no key, so it wrote nothing.`;
  throw new Problem("encrypted", message, "Make this change in Emacs.");
}
