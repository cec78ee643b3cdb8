import { globalShortcut } from "electron";
import { Problem } from "../core/base/problem.ts";
import type { AppState, HotkeyName } from "./contract.ts";
import { keysLabel } from "./keys-label.ts";
import type { Stores } from "./preferences.ts";
import type { Status } from "./status.ts";
import { onWayland } from "./wayland.ts";

type Keys = Record<HotkeyName, string>;

// Emacs, AltGr layouts and the desktops' own shortcuts all leave these modifiers alone.
const MODIFIERS = process.platform === "darwin" ? "Control+Alt+Command" : "Super+Alt";
const DEFAULTS: Keys = { capture: `${MODIFIERS}+N`, search: `${MODIFIERS}+F`, voice: `${MODIFIERS}+V` };
/** On Windows the usual one is OneNote's. J is for jot. */
const WINDOWS_CAPTURE = `${MODIFIERS}+J`;
const NONE: Keys = { capture: "", search: "", voice: "" };
export const HOTKEY_NAMES = ["capture", "search", "voice"] as const;

export class Hotkeys {
  private readonly stores: Stores;
  private readonly status: Status;
  private readonly pressed: (name: HotkeyName) => void;
  private readonly granted = new Set<string>();
  private active = NONE;

  constructor(stores: Stores, status: Status, pressed: (name: HotkeyName) => void) {
    this.stores = stores;
    this.status = status;
    this.pressed = pressed;
  }

  /** Registers the saved hotkeys. */
  start(): void {
    const { preferences, isNew } = this.stores;
    const chosen = preferences.get("hotkeys");
    // Someone for whom the usual keys have been working keeps them.
    if (process.platform === "win32" && chosen?.capture === undefined) {
      const leave = isNew || this.register(this.saved()).capture.taken;
      if (leave) preferences.set("hotkeys", { ...chosen, capture: WINDOWS_CAPTURE });
    }
    this.status.update({ hotkeys: this.register(this.saved()) });
  }

  /** Lets a window see the keys themselves, while it records a new hotkey. */
  suspend(): void {
    this.active = NONE;
    // Electron cannot give keys back to Wayland's portal, and asking for them again may show the desktop's dialog again.
    if (onWayland()) return;
    globalShortcut.unregisterAll();
    this.granted.clear();
  }

  /** Saves a hotkey if the system grants it, and otherwise keeps the old one. */
  set(name: HotkeyName, keys: string): void {
    const wanted = { ...this.saved(), [name]: keys };
    const shown = keysLabel(keys, process.platform);
    try {
      if (keys && HOTKEY_NAMES.some((other) => other !== name && wanted[other] === keys)) {
        throw new Problem("hotkey-taken", `${shown} is another of Memex's hotkeys.`, "Press other keys.");
      }
      if (this.register(wanted)[name].taken) {
        throw new Problem("hotkey-taken", `${shown} is taken by another program.`, "Press other keys.");
      }
      this.stores.preferences.set("hotkeys", wanted);
    } finally {
      this.start();
    }
  }

  private saved(): Keys {
    const chosen = this.stores.preferences.get("hotkeys");
    // Someone may have chosen the voice hotkey's default for another.
    const voice = Object.values(chosen ?? {}).includes(DEFAULTS.voice) ? "" : DEFAULTS.voice;
    return { ...DEFAULTS, voice, ...chosen };
  }

  private register(keys: Keys): AppState["hotkeys"] {
    this.suspend();
    this.active = keys;
    return {
      capture: { keys: keys.capture, taken: !this.obtain(keys.capture) },
      search: { keys: keys.search, taken: !this.obtain(keys.search) },
      voice: { keys: keys.voice, taken: !this.obtain(keys.voice) },
    };
  }

  private obtain(keys: string): boolean {
    if (keys === "" || this.granted.has(keys)) return true;
    const pressed = (): void => {
      const name = HOTKEY_NAMES.find((each) => this.active[each] === keys);
      if (name) this.pressed(name);
    };
    try {
      if (globalShortcut.register(keys, pressed)) this.granted.add(keys);
    } catch {
      // Electron throws for keys that it cannot name.
    }
    return this.granted.has(keys);
  }
}
