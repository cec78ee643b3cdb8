// A thread that makes one merge. Devices that have been apart for long can need seconds, which the hotkey cannot spare.
import { parentPort, workerData } from "node:worker_threads";
import { mergeOrgFiles } from "../../formats/merge/org.ts";
import { yieldToUser } from "../../base/priority.ts";
import { Privacy } from "../../formats/org/privacy.ts";
import type { MergeSetup, Piece } from "./merge-thread.ts";

yieldToUser();
const { keywords, filing, privateTags } = workerData as MergeSetup;
const versions = [new Map<string, string>(), new Map<string, string>(), new Map<string, string>()] as const;

parentPort?.on("message", (piece: Piece | null) => {
  if (piece) versions[piece.version]?.set(piece.file, piece.text);
  else parentPort?.postMessage(mergeOrgFiles(...versions, { keywords, filing, privacy: new Privacy(privateTags) }));
});
