import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "../../base/job.ts";
import { dropFolders } from "../../notes/captures/drop-marker.ts";
import type { Memex } from "../../notes/memex.ts";
import { type Arrival, arrivalsIn } from "./arrivals.ts";
import { isTakenHere } from "./setup.ts";
import { REST_MS, type Taken, takeArrivals } from "./take.ts";

export interface DropStatus {
  folder: string;
  /** The name of the computer that takes its files. */
  computer: string;
  here: boolean;
  /** How many are in it. */
  files: number;
}

export interface DropResult {
  folders: DropStatus[];
  captured: Taken[];
  waiting: { file: string; reason: string }[];
}

export function dropStatus(memex: Memex): DropStatus[] {
  return dropFolders(memex.vault.dir).map((drop) => ({
    folder: drop.folder,
    computer: drop.name,
    here: isTakenHere(memex, drop),
    files: arrivalsIn(memex.vault, drop.folder).length,
  }));
}

/** Takes what is in this computer's drop folders, and waits for a file that has only just arrived to rest. */
export async function emptyDropFolders(memex: Memex, job: Job): Promise<DropResult> {
  const own = dropStatus(memex).filter(({ here }) => here);
  const arrivals = (): Arrival[] => own.flatMap(({ folder }) => arrivalsIn(memex.vault, folder));
  const captured: Taken[] = [];
  for (const deadline = performance.now() + REST_MS.unknown; ;) {
    const { taken, left } = await takeArrivals(memex, arrivals(), job);
    captured.push(...taken);
    if (memex.dryRun || !left.some(({ resting }) => resting) || performance.now() > deadline)
      return { folders: dropStatus(memex), captured, waiting: left.map(({ file, reason }) => ({ file, reason })) };
    job.progress({ label: "Waiting until the newest files are complete" });
    await sleep(REST_MS.whole / 2, null, { signal: job.signal });
  }
}
