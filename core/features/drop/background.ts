import { hasPassed } from "../../base/clock.ts";
import { counted } from "../../base/wording.ts";
import { DROP_MARKER, dropFolderAt, dropFolders } from "../../notes/captures/drop-marker.ts";
import type { Background } from "../background.ts";
import { type Arrival, arrivalsIn } from "./arrivals.ts";
import { isTakenHere } from "./setup.ts";

/** How long a file may wait for another computer before the user is told. */
const ELSEWHERE_MS = 24 * 3_600_000;

function keyOf({ file, size, changed }: Arrival): string {
  return `${size}:${changed}:${file}`;
}

/** The watcher reports only notes, so the drop folder is looked at on a timer. While it is empty, that costs two reads. */
export const dropBackground: Background = (memex, agent) => {
  const { vault } = memex;
  let folders: string[] = [];
  /** Files that could not be taken. They are not read again until they change, or the next heartbeat. */
  const stuck = new Set<string>();
  const told = new Set<string>();

  const tell = (key: string, body: string): void => {
    if (told.has(key)) return;
    told.add(key);
    memex.events.emit("notice", {
      kind: "capture-waiting",
      level: "attention",
      title: "Waiting in the drop folder",
      body,
    });
  };

  const look = agent.task("drop", async (job) => {
    for (const drop of folders.flatMap((folder) => dropFolderAt(vault.dir, folder) ?? [])) {
      const arrivals = arrivalsIn(vault, drop.folder).filter((arrival) => !stuck.has(keyOf(arrival)));
      if (arrivals.length === 0) continue;
      if (!isTakenHere(memex, drop)) {
        const [old] = arrivals.filter(({ changed }) => Date.now() - changed > ELSEWHERE_MS);
        const body = `${counted(arrivals.length, "file waits", "files wait")} for ${drop.name}, which empties ${drop.folder}/. You can have this computer do it, in Settings or with \`memex drop --here\`.`;
        if (old) tell(keyOf(old), body);
        continue;
      }
      const { left } = await (await import("./take.ts")).takeArrivals(memex, arrivals, job, agent.timing.quiet);
      for (const arrival of arrivals) {
        const wait = left.find(({ file, resting }) => file === arrival.file && !resting);
        if (wait) stuck.add(keyOf(arrival));
        if (wait && arrival.size > 0 && hasPassed(agent.timing.quiet, arrival.changed))
          tell(keyOf(arrival), wait.reason);
      }
    }
  });

  const find = agent.task("drop", async () => {
    folders = vault.exists() ? dropFolders(vault.dir).map(({ folder }) => folder) : [];
    stuck.clear();
    look();
  });

  agent.every(agent.timing.retry, look);
  agent.every(agent.timing.heartbeat, find);
  agent.onWake(find);
  agent.onChange((files) => {
    if (files.some((file) => file.endsWith(DROP_MARKER))) find();
  });
};
