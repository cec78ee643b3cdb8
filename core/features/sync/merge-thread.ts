import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import type { ActionHistory } from "../../formats/merge/evidence.ts";
import type { Authors } from "../../notes/generated-notes.ts";
import type { Filing } from "../../formats/merge/filed.ts";
import type { OrgMerge } from "../../formats/merge/org.ts";
import type { Files } from "../../formats/merge/versions.ts";
import { Problem } from "../../base/problem.ts";
import type { Settings } from "../../settings/types.ts";
import { ranOutOfMemory, startThread } from "../../base/threads.ts";
import { createPacer } from "../../base/pacer.ts";

export interface MergeSetup extends Pick<Settings, "keywords" | "privateTags"> {
  readonly filing: Filing;
  readonly authors: Authors;
  readonly history: ActionHistory | undefined;
}

export interface MergeReply extends OrgMerge {
  /** Whether the history of Memex's actions might give a better merge. */
  readonly inDoubt: boolean;
}

/** One version of one file. Null follows the last. */
export interface MergeInput {
  readonly version: number;
  readonly file: string;
  readonly text: string;
}

type Versions = readonly [base: Files, ours: Files, theirs: Files];

/** A message is copied in one go, so each holds one text. */
async function send(worker: Worker, versions: Versions): Promise<void> {
  const pace = createPacer();
  for (const [version, files] of versions.entries()) {
    for (const [file, text] of files) {
      worker.postMessage({ version, file, text } satisfies MergeInput);
      await pace();
    }
  }
  worker.postMessage(null);
}

/** `mergeOrgFiles` in a thread of its own. */
export async function mergeInThread(
  settings: Settings,
  versions: Versions,
  history?: ActionHistory,
): Promise<MergeReply> {
  const { keywords, privateTags, layout, user, assistant } = settings;
  const setup: MergeSetup = { keywords, privateTags, filing: { layout, user }, authors: { user, assistant }, history };
  const worker = startThread("merge", setup);
  try {
    const [[merged]] = await Promise.all([once(worker, "message"), send(worker, versions)]);
    return merged as MergeReply;
  } catch (error) {
    if (!ranOutOfMemory(error)) throw error;
    const cure = "Merge them once with `git pull --no-rebase`, and Memex will carry on from there.";
    throw new Problem("too-large", "The two devices' changes are too large to merge in memory.", cure);
  } finally {
    await worker.terminate();
  }
}
