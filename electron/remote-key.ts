import { Problem } from "../core/base/problem.ts";
import type { Settings } from "../core/settings/types.ts";
import { encryptSecret, decryptSecret } from "./keychain.ts";
import type { Stores } from "./preferences.ts";

async function keep({ preferences }: Stores, url: string, key: string): Promise<boolean> {
  const sealed = await encryptSecret(key);
  if (sealed) preferences.set("remoteKey", { origin: new URL(url).origin, sealed: sealed.toString("base64") });
  return sealed !== null;
}

/** Keeps a key for the present server in the system's keychain; an empty key forgets it. */
export async function saveRemoteKey(stores: Stores, { remote, configFile }: Settings, key: string): Promise<void> {
  if (!key) return stores.preferences.delete("remoteKey");
  if (!remote)
    throw new Problem("bad-setting", "A key cannot be saved without a server.", "Enter the server's address first.");
  if (await keep(stores, remote.url, key)) return;
  const cure = `Unlock or install a keyring, or set MEMEX_REMOTE_KEY in ${configFile}.`;
  throw new Problem("no-keychain", "The key was not saved, as this system offers no keychain to protect it.", cure);
}

/** The settings with the keychain's key, if they have none of their own and name the server that it was saved for. */
export async function withRemoteKey(stores: Stores, settings: Settings): Promise<Settings> {
  const { remote } = settings;
  if (!remote || remote.key) return settings;
  const saved = stores.preferences.get("remoteKey");
  if (saved?.origin !== new URL(remote.url).origin) return settings;
  try {
    const { text: key, outdated } = await decryptSecret(Buffer.from(saved.sealed, "base64"));
    // The old seal still opens, so failing to renew it costs nothing.
    if (outdated) await keep(stores, remote.url, key).catch(() => false);
    return { ...settings, remote: { ...remote, key } };
  } catch {
    return {
      ...settings,
      warnings: [...settings.warnings, "The server's key could not be read from the keychain. Enter it again."],
    };
  }
}
