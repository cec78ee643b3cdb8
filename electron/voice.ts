// What the popup asks of the main process in order to record, and to turn a recording into words.
import { defaultModel, downloadBytes, findModel } from "../models/catalogue.ts";
import { Problem, type ProblemData } from "../core/base/problem.ts";
import { isWordless } from "../core/notes/captures/awaiting.ts";
import { draftFilePath, draftFiles } from "./draft-files.ts";
import { askForMicrophone } from "./microphone.ts";
import { preloadForSpeech } from "./preload-models.ts";
import { endRecording } from "./recording-file.ts";
import type { Session } from "./session.ts";
import type { Windows } from "./windows.ts";

export type SpeechStanding =
  | { readonly state: "ready" | "none" }
  | { readonly state: "downloadable"; readonly name: string; readonly bytes: number }
  | { readonly state: "unusable"; readonly problem: ProblemData };

export async function speechStanding(session: Session): Promise<SpeechStanding> {
  const { models, settings } = session.memex;
  const found = await models.speech();
  if (found.state !== "unavailable") return { state: found.state };
  const model = findModel(settings.models.speech ?? defaultModel("speech").name);
  return model && found.problem.code === "model-missing"
    ? { state: "downloadable", name: model.name, bytes: downloadBytes(model) }
    : { state: "unusable", problem: session.faultOf(found.problem) };
}

export async function downloadSpeechModel(session: Session): Promise<void> {
  const standing = await speechStanding(session);
  if (standing.state !== "downloadable") return;
  const [failure] = (await session.run("model pull", { names: [standing.name] })).failures;
  if (failure) throw new Problem(failure.code === "offline" ? "offline" : "model-missing", failure.message, "");
  session.wake();
}

/** From now until `stopRecording`, the popup may use the microphone. */
export async function startRecording(session: Session, windows: Windows): Promise<void> {
  await endRecording();
  // The system's question takes the focus, which would hide the popup.
  windows.recording = windows.isPopupShown();
  await askForMicrophone();
  void preloadForSpeech(session);
}

/** Also for a popup that has just loaded, and may have left a recording when it crashed. */
export async function stopRecording(windows: Windows): Promise<{ name: string | null; files: string[] }> {
  windows.recording = false;
  return { name: await endRecording(), files: draftFiles() };
}

let transcription: AbortController | undefined;

export async function transcribeDraftFile(session: Session, name: string): Promise<string> {
  if (!draftFiles().includes(name)) throw new Problem("not-found", `${name} is no longer attached.`, "");
  const { signal } = (transcription = new AbortController());
  return (await session.run("transcribe", { target: draftFilePath(name) }, { signal })).text;
}

export function cancelTranscription(): void {
  transcription?.abort();
}

/** What a draft attaches. A recording whose words have been deleted from the text counts as not transcribed. */
export function spokenFiles(
  session: Session,
  files: readonly string[],
  draft: { text: string; transcribed: string[] },
): { attach: string[]; transcribed: string[] } {
  const done = isWordless(draft.text, []) ? [] : draft.transcribed.filter((name) => files.includes(name));
  const discards = done.length > 0 && session.memex.settings.recordings === "discard";
  const kept = discards ? files.filter((name) => !done.includes(name)) : files;
  return { attach: kept.map((name) => draftFilePath(name)), transcribed: discards ? [] : done };
}
