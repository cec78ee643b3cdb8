// Advice from core names a command to run. In the app, the same advice is a place to go.
import type { Advice, AdviceTopic } from "../core/base/advice.ts";

const APP_ADVICE: Record<AdviceTopic, string> = {
  adopt: "Agree in Settings › Folder, or choose Sync now to sync once.",
  "choose-model": "Choose a model in Settings › Models.",
  "distill-again": "Choose Distill again in Settings › Models to reread them.",
  "download-model": "Download it in Settings › Models.",
  "list-models": "See Settings › Models.",
  "make-sequential": "Make it sequential in the Agenda.",
  restore: "If that was not meant, restore it from Activity.",
  review: "Edit it, move it, file it again or delete it.",
  "see-activity": "See Activity.",
  "set-remote": "Set the remote in Settings › Sync.",
  "set-up-folder": "Set up the folder in Settings › Folder.",
  "sync-anyway": "To go ahead, choose Sync anyway in Settings › Sync.",
  withdraw: "Review and remove it in Settings › Tasks and privacy.",
};

/** A message with its advice in the app's words. Nothing else in it changes, so the user's own words stay exact. */
export function inAppWords(message: string, advice: Advice | undefined): string {
  const at = advice ? message.lastIndexOf(advice.text) : -1;
  if (!advice || at < 0) return message;
  return message.slice(0, at) + APP_ADVICE[advice.topic] + message.slice(at + advice.text.length);
}
