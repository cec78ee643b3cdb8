// A thread that makes one merge. Devices that have been apart for long can need seconds, which the hotkey cannot spare.
import { parentPort, workerData } from "node:worker_threads";
import { Evidence } from "../../formats/merge/evidence.ts";
import { mergeOrgFiles } from "../../formats/merge/org.ts";
import { lowerPriority } from "../../base/priority.ts";
import { Privacy } from "../../formats/org/privacy.ts";
import { withoutRepeatedNotes } from "./distilled-twice.ts";
import type { MergeReply, MergeSetup, MergeInput } from "./merge-thread.ts";

lowerPriority();
const { keywords, filing, privateTags, authors, history } = workerData as MergeSetup;
const versions = [new Map<string, string>(), new Map<string, string>(), new Map<string, string>()] as const;

function merge(): MergeReply {
  const context = {
    keywords,
    filing,
    authors,
    privacy: new Privacy(privateTags),
    evidence: new Evidence(keywords, history),
  };
  const merged = mergeOrgFiles(versions[0], ...withoutRepeatedNotes(...versions, context), context);
  return { ...merged, inDoubt: context.evidence.inDoubt };
}

parentPort?.on("message", (piece: MergeInput | null) => {
  if (piece) versions[piece.version]?.set(piece.file, piece.text);
  else parentPort?.postMessage(merge());
});
