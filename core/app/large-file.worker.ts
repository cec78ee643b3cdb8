// One job on one large file; see notes/large-files.ts.
import { parentPort, workerData } from "node:worker_threads";
import type { Action } from "../base/action.ts";
import { lowerPriority } from "../base/priority.ts";
import { isProblem } from "../base/problem.ts";
import { digestOf } from "../features/distill/note-digests.ts";
import { upkeepSignature } from "../features/tasks/needs-upkeep.ts";
import { snapshotOfFile, runUpkeepOn } from "../features/tasks/upkeep.ts";
import { readBatch } from "../notes/calendars/read-batch.ts";
import type { FileJob, FileReply, FileRequest } from "../notes/large-files.ts";
import type { Memex } from "../notes/memex.ts";
import { surveyFile } from "../notes/survey.ts";
import { summariseFile } from "../notes/tasks/summaries.ts";
import { heldEntriesIn } from "./joins/pending.ts";
import { openMemex } from "./open/open.ts";

const JOBS: Record<FileJob, (memex: Memex, file: string, ...args: never[]) => unknown> = {
  summary: summariseFile,
  held: (memex, file) => heldEntriesIn(memex, memex.vault.org(file)),
  survey: surveyFile,
  facts: surveyFile,
  note: digestOf,
  upkeep: runUpkeepOn,
  sightings: snapshotOfFile,
  standing: upkeepSignature,
  calendars: (memex, _file, inputs, years) => readBatch(memex, inputs, years),
};

async function answer({ settings, now, job, file, args }: FileRequest): Promise<FileReply> {
  const memex = await openMemex(settings, { clock: () => new Date(now) });
  const actions: Action[] = [];
  memex.events.on("action", (action) => actions.push(action));
  try {
    const value = await JOBS[job](memex, file, ...(args as never[]));
    return { value, actions, setups: memex.vault.setups.of(file) };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { problem: error.toData() };
  } finally {
    await memex.close();
  }
}

lowerPriority();
void answer(workerData as FileRequest).then((reply) => parentPort?.postMessage(reply));
