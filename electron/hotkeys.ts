import { globalShortcut } from "electron";
import { Problem } from "../core/base/problem.ts";
import type { AppState, HotkeyName } from "./contract.ts";
import { keysLabel } from "./keys-label.ts";
import type { Stores } from "./preferences.ts";
import type { Status } from "./status.ts";

// Emacs, AltGr layouts and the desktops' own shortcuts all leave these modifiers alone.
const MODIFIERS = process.platform === "darwin" ? "Control+Alt+Command" : "Super+Alt";
const DEFAULTS: Record<HotkeyName, string> = { capture: `${MODIFIERS}+N`, search: `${MODIFIERS}+F` };

export class Hotkeys {
  private readonly stores: Stores;
  private readonly status: Status;
  private readonly pressed: (name: HotkeyName) => void;

  constructor(stores: Stores, status: Status, pressed: (name: HotkeyName) => void) {
    this.stores = stores;
    this.status = status;
    this.pressed = pressed;
  }

  /** Registers the saved hotkeys. */
  start(): void {
    this.status.update({ hotkeys: this.register(this.saved()) });
  }

  /** Lets a window see the keys themselves, while it records a new hotkey. */
  suspend(): void {
    globalShortcut.unregisterAll();
  }

  /** Saves a hotkey if the system grants it, and otherwise keeps the old one. */
  set(name: HotkeyName, keys: string): void {
    const wanted = { ...this.saved(), [name]: keys };
    const shown = keysLabel(keys, process.platform);
    try {
      if (keys && wanted.capture === wanted.search) {
        throw new Problem("hotkey-taken", `${shown} is Memex's other hotkey.`, "Press other keys.");
      }
      if (this.register(wanted)[name].taken) {
        throw new Problem("hotkey-taken", `${shown} is taken by another program.`, "Press other keys.");
      }
      this.stores.preferences.set("hotkeys", wanted);
    } finally {
      this.start();
    }
  }

  private saved(): Record<HotkeyName, string> {
    return { ...DEFAULTS, ...this.stores.preferences.get("hotkeys") };
  }

  private register(keys: Record<HotkeyName, string>): AppState["hotkeys"] {
    this.suspend();
    const taken = (name: HotkeyName): boolean => {
      try {
        return keys[name] !== "" && !globalShortcut.register(keys[name], () => this.pressed(name));
      } catch {
        // Electron throws for keys that it cannot name.
        return true;
      }
    };
    return {
      capture: { keys: keys.capture, taken: taken("capture") },
      search: { keys: keys.search, taken: taken("search") },
    };
  }
}
