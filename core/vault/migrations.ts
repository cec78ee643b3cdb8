import * as z from "zod";
import { StateFile, type StatePlace } from "./state-file.ts";

const MIGRATIONS = new StateFile("migrations.json", z.object({ done: z.array(z.string()) }));

/** Upgrades what an earlier release stored, once for each folder. One that throws is tried again by the next caller. */
export async function migrateOnce(place: StatePlace, name: string, migrate: () => Promise<void>): Promise<void> {
  if (MIGRATIONS.read(place)?.done.includes(name)) return;
  await migrate();
  MIGRATIONS.write(place, { done: [...(MIGRATIONS.read(place)?.done ?? []), name] });
}
