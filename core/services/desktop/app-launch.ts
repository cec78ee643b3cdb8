// How the CLI finds the app, which may be a package, an AppImage or a checkout: the app notes how it was started.
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as z from "zod";
import { Problem } from "../../base/problem.ts";
import { type Environment, userPlaces } from "../../settings/places.ts";
import { StateFile } from "../../vault/state-file.ts";

const LAUNCH = new StateFile("launch.json", z.object({ executable: z.string(), args: z.array(z.string()) }));

export function rememberApp(env: Environment, executable: string, args: readonly string[]): void {
  LAUNCH.write(userPlaces(env).config, { executable, args: [...args] });
}

/** Starts the app with a window open. If it is running already, the new process hands the request to it. */
export async function showWindow(env: Environment, window: string): Promise<void> {
  const launch = LAUNCH.read(userPlaces(env).config);
  const missing = new Problem("no-app", "The Memex app was not found.", "Start it once yourself, then try again.");
  if (!launch) throw missing;
  const child = spawn(launch.executable, [...launch.args, "--show", window], {
    // The packaged CLI is the app's own binary acting as Node.
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
    detached: true,
    stdio: "ignore",
  });
  await once(child, "spawn").catch(() => Promise.reject(missing));
  child.unref();
}
