import { safeStorage } from "electron";
import { Problem } from "../core/base/problem.ts";
import type { Settings } from "../core/settings/types.ts";
import type { Stores } from "./preferences.ts";

/** Keeps a key for the present server in the system's keychain; an empty key forgets it. */
export function saveRemoteKey({ preferences }: Stores, { remote, configFile }: Settings, key: string): void {
  if (!key) return preferences.delete("remoteKey");
  if (!remote) throw new Problem("bad-setting", "A key belongs to a server.", "Enter the server's address first.");
  if (!safeStorage.isEncryptionAvailable()) {
    const cure = `Unlock or install a keyring, or set MEMEX_REMOTE_KEY in ${configFile}.`;
    throw new Problem("no-keychain", "The key was not saved, as this system offers no keychain to protect it.", cure);
  }
  const sealed = safeStorage.encryptString(key).toString("base64");
  preferences.set("remoteKey", { origin: new URL(remote.url).origin, sealed });
}

/** The settings with the keychain's key, if they have none of their own and name the server that it was saved for. */
export function withRemoteKey({ preferences }: Stores, settings: Settings): Settings {
  const { remote } = settings;
  if (!remote || remote.key) return settings;
  const saved = preferences.get("remoteKey");
  if (saved?.origin !== new URL(remote.url).origin) return settings;
  try {
    return { ...settings, remote: { ...remote, key: safeStorage.decryptString(Buffer.from(saved.sealed, "base64")) } };
  } catch {
    return {
      ...settings,
      warnings: [...settings.warnings, "The keychain did not give up the server's key. Enter it again."],
    };
  }
}
