// Only the popup may open the microphone, and only while it is shown and has begun a recording.
import { session, systemPreferences } from "electron";
import { microphoneProblem } from "./microphone-words.ts";
import type { Windows } from "./windows.ts";

/** Every other permission is refused. */
export function guardPermissions(windows: Windows): void {
  session.defaultSession.setPermissionRequestHandler((contents, permission, answer, details) => {
    const types = permission === "media" && "mediaTypes" in details ? details.mediaTypes : [];
    answer(String(types) === "audio" && windows.recording && windows.nameOf(contents) === "popup");
  });
}

/** macOS asks the user the first time. */
export async function askForMicrophone(): Promise<void> {
  if (process.platform === "darwin" && !(await systemPreferences.askForMediaAccess("microphone")))
    throw microphoneProblem("NotAllowedError", process.platform);
}
