// Electron 45 deprecates the synchronous calls of safeStorage, and 41 has no others. Each reads what the other wrote.
import { safeStorage } from "electron";

function isAsynchronous(): boolean {
  return "encryptStringAsync" in safeStorage;
}

/** Null if the system has no keychain to protect the text. */
export async function encryptSecret(text: string): Promise<Buffer | null> {
  if (!isAsynchronous()) return safeStorage.isEncryptionAvailable() ? safeStorage.encryptString(text) : null;
  if (!(await safeStorage.isAsyncEncryptionAvailable())) return null;
  const sealed = await safeStorage.encryptStringAsync(text).catch(() => null);
  // With no keyring, Linux falls back to a password that is in Chromium's source, and marks the result so.
  return process.platform === "linux" && sealed?.toString("latin1", 0, 3) === "v10" ? null : sealed;
}

/** `outdated` asks for the text to be sealed again. It throws if the keychain is locked or has lost its key. */
export async function decryptSecret(sealed: Buffer): Promise<{ text: string; outdated: boolean }> {
  if (!isAsynchronous()) return { text: safeStorage.decryptString(sealed), outdated: false };
  const { result, shouldReEncrypt } = await safeStorage.decryptStringAsync(sealed);
  return { text: result, outdated: shouldReEncrypt };
}
