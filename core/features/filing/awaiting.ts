// Files the captures that await the words of a recording or a picture. These are read outside the filing run, which
// would otherwise hold every other capture up for as long as an hour's recording takes.
import type { Job } from "../../base/job.ts";
import { explain, isProblem } from "../../base/problem.ts";
import { property } from "../../formats/org/document.ts";
import { landCaptures } from "../../notes/captures/landing.ts";
import { awaitingEntries } from "../../notes/inbox.ts";
import type { Memex } from "../../notes/memex.ts";
import type { FilingResult } from "./decision.ts";
import { waitingNotice } from "./receipt.ts";
import { fileCapture, fileInbox } from "./run.ts";

/** For automatic runs: the captures whose reading was cancelled or failed, and the reasons that the user has heard. */
function setAside(): { ids: Set<string>; told: Set<string> } {
  return { ids: new Set(), told: new Set() };
}

function awaitingIds({ vault, settings }: Memex): string[] {
  return awaitingEntries(vault.org(settings.layout.inbox).doc).flatMap((entry) => property(entry, "ID") ?? []);
}

async function readAndFile(memex: Memex, job: Job, id: string): Promise<FilingResult> {
  const { completeCapture } = await import("../../services/attachment-text/complete.ts");
  const { ids, told } = memex.shared(setAside);
  let remarks: string[];
  try {
    remarks = await completeCapture(memex, id, job);
  } catch (error) {
    if (isProblem(error, "busy") && job.automatic) return { filed: [], held: [], waiting: [], remarks: [] };
    if (!isProblem(error) || job.signal.aborted || error.code === "model-failed") ids.add(id);
    if (!isProblem(error) || job.signal.aborted) throw error;
    const row = { id, reason: explain(error), advice: error.advice };
    if (!job.automatic || !told.has(row.reason)) memex.events.emit("notice", waitingNotice(row, 1, error.code));
    told.add(row.reason);
    return { filed: [], held: [], waiting: [row], remarks: [] };
  }
  const result = await fileCapture(memex, job, id, remarks);
  return { ...result, remarks: [...new Set([...result.remarks, ...remarks])] };
}

export async function fileAwaiting(memex: Memex, job: Job): Promise<FilingResult[]> {
  const results: FilingResult[] = [];
  for (const id of awaitingIds(memex)) {
    if (!job.automatic || !memex.shared(setAside).ids.has(id)) results.push(await readAndFile(memex, job, id));
  }
  return results;
}

/** Files one capture, or with no ID the whole inbox, what is ready first. */
export async function fileWithAttachments(memex: Memex, job: Job, id?: string): Promise<FilingResult> {
  if (id !== undefined) {
    await landCaptures(memex);
    return awaitingIds(memex).includes(id) ? readAndFile(memex, job, id) : fileCapture(memex, job, id);
  }
  const all = [await fileInbox(memex, job), ...(await fileAwaiting(memex, job))];
  return {
    filed: all.flatMap(({ filed }) => filed),
    held: all.flatMap(({ held }) => held),
    waiting: all.flatMap(({ waiting }) => waiting),
    remarks: all.flatMap(({ remarks }) => remarks),
  };
}
