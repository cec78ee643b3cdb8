import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { packageFile } from "../../base/package-files.ts";
import { Problem } from "../../base/problem.ts";
import { hasShortcutPortal, hasTray, isWayland } from "../../services/desktop/session-bus.ts";
import { readSystemWarnings } from "../../services/desktop/system-warnings.ts";
import type { Environment } from "../../settings/places.ts";
import { type Check, note, ok } from "./doctor-check.ts";

/** What llama.cpp's builds for Windows import, beyond Windows itself. */
const MSVC_LIBRARIES = ["msvcp140.dll", "vcruntime140.dll", ...(process.arch === "x64" ? ["vcruntime140_1.dll"] : [])];

const runtime: Check = ({ settings: { environment, models } }) => {
  // A copy of the environment keeps Windows's own spelling of each name.
  const value = (name: string): string | undefined =>
    Object.entries(environment).find(([key]) => key.toUpperCase() === name)?.[1];
  const system = join(value("SYSTEMROOT") ?? "C:\\Windows", "System32");
  const folders = [system, dirname(process.execPath), ...(value("PATH")?.split(delimiter) ?? [])];
  const absent = MSVC_LIBRARIES.filter((name) => !folders.some((folder) => existsSync(join(folder, name))));
  if (absent.length === 0) return ok("The Visual C++ runtime is installed.");
  const cause = `No model can run on this computer without Microsoft's Visual C++ runtime (missing: ${absent.join(", ")}).`;
  const cure = `Install it from https://aka.ms/vs/17/release/vc_redist.${process.arch}.exe.`;
  if (Object.values(models).some(Boolean)) throw new Problem("no-runtime", cause, cure);
  return note(`${cause} ${cure}`);
};

async function waylandNotes(env: Environment): Promise<string[]> {
  if (!isWayland(env)) return [];
  const [portal, tray] = await Promise.all([hasShortcutPortal(env), hasTray(env)]);
  const keys =
    portal === false
      ? "This Wayland desktop has no portal for hotkeys, so give"
      : "On Wayland the desktop grants hotkeys, and may refuse them silently. If they do nothing, give";
  const noTray =
    "It has no StatusNotifier tray. Add one (on GNOME, the AppIndicator extension), or start Memex again to open its window.";
  return [`${keys} \`memex show capture\` a shortcut in its keyboard settings.`, ...(tray === false ? [noTray] : [])];
}

/** Only a checkout downloads Electron. A package brings its own Node. */
function nodeNotes(): string[] {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || !existsSync(packageFile("node_modules/electron"))) return [];
  return ["Electron's installer asks for Node 22.12, so npm warns. If `npm start` cannot fetch it, use a newer Node."];
}

const desktop: Check = async ({ settings: { environment } }) => {
  const notes = [
    ...Object.values(readSystemWarnings(environment)),
    ...(await waylandNotes(environment)),
    ...nodeNotes(),
  ];
  return notes.length > 0 ? note(notes.join(" ")) : ok("The app has reported no problems.");
};

export function systemChecks(): Record<string, Check> {
  return process.platform === "win32" ? { desktop, runtime } : { desktop };
}
