import { existsSync } from "node:fs";
import { join } from "node:path";
import { app, type Rectangle } from "electron";
import Store from "electron-store";
import type { CaptureKind } from "../core/vault/capture-log.ts";
import type { HotkeyName, Layout } from "./contract.ts";

type Preferences = {
  v: 1;
  setupDone?: boolean;
  hotkeys?: Partial<Record<HotkeyName, string>>;
  bounds?: Rectangle;
  layout?: Layout;
  /** Encrypted by the system's keychain, for the one server that it was entered for. */
  remoteKey?: { origin: string; sealed: string };
};

/** `keep` holds the words that are not to be read as dates. `clipped`: it holds a page from a browser. `transcribed` names the recordings whose words it holds. */
export type Draft = { text: string; kind: CaptureKind; keep?: string[]; clipped?: boolean; transcribed?: string[] };

export interface Stores {
  /** The app has never run for this user before. */
  readonly isNew: boolean;
  readonly preferences: Store<Preferences>;
  /** In a file of its own, as it is rewritten while the user types. */
  readonly draft: Store<Draft & { v: 1 }>;
}

export const NO_DRAFT: Draft = { text: "", kind: "note", keep: [], clipped: false, transcribed: [] };

/** The bundle leaves out what the options `schema` and `migrations` need. */
export function openStores(): Stores {
  const options = { configFileMode: 0o600, clearInvalidConfig: true };
  return {
    isNew: !existsSync(join(app.getPath("userData"), "preferences.json")),
    preferences: new Store<Preferences>({ ...options, name: "preferences", defaults: { v: 1 } }),
    draft: new Store<Draft & { v: 1 }>({ ...options, name: "draft", defaults: { v: 1, ...NO_DRAFT } }),
  };
}
