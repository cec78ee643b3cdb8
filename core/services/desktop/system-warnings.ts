// What the system refused the app when it last ran. Only the app can find that out, so it leaves a note for `memex doctor`.
import * as z from "zod";
import { type Environment, userPlaces } from "../../settings/places.ts";
import { StateFile } from "../../vault/state-file.ts";

/** The cause and the cure of each, by its code. */
export type SystemWarnings = Readonly<Record<string, string>>;

const shape = z.object({ troubles: z.record(z.string(), z.string()) });

/** The app says the same itself, and a full disk is reported by the work that it stops. */
const TROUBLES = new StateFile("troubles.json", shape, { bestEffort: true });

export function readSystemWarnings(env: Environment): SystemWarnings {
  return TROUBLES.read(userPlaces(env).config)?.troubles ?? {};
}

export function writeSystemWarnings(env: Environment, troubles: SystemWarnings): void {
  TROUBLES.write(userPlaces(env).config, { troubles });
}
