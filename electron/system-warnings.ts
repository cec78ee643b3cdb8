import { app } from "electron";
import {
  readSystemWarnings,
  writeSystemWarnings,
  type SystemWarnings,
} from "../core/services/desktop/system-warnings.ts";
import type { AppState } from "./contract.ts";
import { keysLabel } from "./keys-label.ts";
import type { Status } from "./status.ts";

const TROUBLES = {
  unsandboxed: [
    "Memex is running without its sandbox",
    "The app was started with --no-sandbox, so its windows are less protected. An AppImage adds that by itself where user namespaces are restricted, as on Ubuntu 24.04. Install the deb, which keeps the sandbox.",
  ],
  notifications: [
    "Notifications cannot be shown",
    `The system refused a notification, so reminders wait in Activity. ${
      process.platform === "linux"
        ? "Start a notification server."
        : "Allow them for Memex in the system's settings. They need the installed app, which macOS wants signed."
    }`,
  ],
  translated: [
    "This Memex is for another processor",
    "The app was built for Intel and is being translated, which makes models many times slower. Install the arm64 package.",
  ],
} as const;

/** What the system refuses the app. The user is told when each is new, and `memex doctor` lists them all. */
export class SystemWarningMonitor {
  private readonly status: Status;
  private readonly earlier = readSystemWarnings(process.env);
  private present: SystemWarnings = {};

  constructor(status: Status) {
    this.status = status;
    if (Object.keys(this.earlier).length > 0) writeSystemWarnings(process.env, {});
    // Chromium has no sandbox for root at all.
    if (app.commandLine.hasSwitch("no-sandbox") && process.getuid?.() !== 0) this.report("unsandboxed");
    if (process.platform === "darwin" && app.runningUnderARM64Translation) this.report("translated");
    status.onChange((state) => this.followHotkeys(state));
  }

  report(code: keyof typeof TROUBLES): void {
    if (code in this.present) return;
    const [title, body] = TROUBLES[code];
    writeSystemWarnings(process.env, (this.present = { ...this.present, [code]: body }));
    if (code in this.earlier) return;
    this.status.remember({ kind: "job-failed", cause: code, level: "attention", title, body });
  }

  /** The tray and the window tell of a taken hotkey themselves. */
  private followHotkeys({ hotkeys, platform }: AppState): void {
    const taken = Object.values(hotkeys).find((each) => each.taken);
    const now =
      taken && `Another program has the hotkey ${keysLabel(taken.keys, platform)}. Choose other keys in Settings.`;
    const { hotkey, ...others } = this.present;
    if (now !== hotkey) writeSystemWarnings(process.env, (this.present = now ? { ...others, hotkey: now } : others));
  }
}
