// Asks a Linux desktop what it offers. Null means that it could not be asked.
import { execFile } from "node:child_process";
import type { Environment } from "../../settings/places.ts";

const TIMEOUT_MS = 5000;

function ask(env: Environment, name: string, path: string, ...call: string[]): Promise<boolean | null> {
  // Without an address, dbus-send would start a bus of its own.
  if (!env.DBUS_SESSION_BUS_ADDRESS) return Promise.resolve(null);
  const args = ["--session", "--print-reply", `--reply-timeout=${TIMEOUT_MS}`, `--dest=${name}`, path, ...call];
  return new Promise((resolve) => {
    execFile("dbus-send", args, { env }, (error, _reply, complaint) => {
      resolve(error ? (/\.(?:ServiceUnknown|InvalidArgs|Unknown\w+)\b/.test(complaint) ? false : null) : true);
    });
  });
}

const GET = "org.freedesktop.DBus.Properties.Get";

/** Whether there is a portal for global shortcuts, which is the only way to a hotkey on Wayland. */
export function hasShortcutPortal(env: Environment): Promise<boolean | null> {
  const [name, path] = ["org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"];
  return ask(env, name, path, GET, "string:org.freedesktop.portal.GlobalShortcuts", "string:version");
}

/** Whether there is a StatusNotifier tray, which is the only kind on Wayland. */
export function hasTray(env: Environment): Promise<boolean | null> {
  const name = "org.kde.StatusNotifierWatcher";
  return ask(env, name, "/StatusNotifierWatcher", GET, `string:${name}`, "string:IsStatusNotifierHostRegistered");
}

/** As Chromium decides it. */
export function isWayland({ XDG_SESSION_TYPE }: Environment): boolean {
  return process.platform === "linux" && XDG_SESSION_TYPE === "wayland";
}
