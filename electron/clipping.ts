// Has the system hand `memex://` links to this app.
import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { app } from "electron";
import { Problem } from "../core/base/problem.ts";
import { APP_ID, launchCommand, writeDesktopEntry } from "./autostart.ts";

const LINK_TYPE = "x-scheme-handler/memex";

export function linkIn(argv: readonly string[]): string | undefined {
  return argv.find((word) => /^memex:/i.test(word));
}

/** A package does this as it is installed. A checkout and an AppImage have to ask. */
export async function handleLinks(): Promise<void> {
  const { executable, args } = launchCommand();
  const refused = (cure: string): Problem =>
    new Problem("no-handler", "Memex could not be registered for memex:// links.", cure);
  if (process.platform !== "linux") {
    // The dashes keep a link from being read as a switch.
    if (app.setAsDefaultProtocolClient("memex", executable, [...args, "--"])) return;
    throw refused("Install the packaged app.");
  }
  const name = `${APP_ID}.Links.desktop`;
  const folder = join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "applications");
  writeDesktopEntry(join(folder, name), args, ` %u\nNoDisplay=true\nMimeType=${LINK_TYPE};`);
  await promisify(execFile)("xdg-mime", ["default", name, LINK_TYPE]).catch(() => {
    throw refused("Install xdg-utils, and try again.");
  });
}
