// The words of a recording, as the text of a capture.
import { statSync } from "node:fs";
import type { Job } from "../../base/job.ts";
import type { Transcript } from "../../base/model-types.ts";
import { fileProblem, isProblem, Problem } from "../../base/problem.ts";
import { spokenText } from "../../formats/text/spoken.ts";
import type { Memex } from "../../notes/memex.ts";
import { userLanguages } from "../../notes/user-languages.ts";
import type { Reader } from "./reader.ts";

export interface Heard extends Omit<Transcript, "paragraphs"> {
  /** Empty if there was no speech. */
  readonly text: string;
  /** The speech model. */
  readonly by: string;
}

/** Someone may be waiting for a recording of a few minutes, so it goes ahead of a longer one. */
const URGENT_BYTES = 2e6;

function sizeOf(path: string): number {
  try {
    const stats = statSync(path);
    if (stats.isFile()) return stats.size;
  } catch (error) {
    throw fileProblem(error, "read", path);
  }
  throw new Problem("not-a-file", `${path} is not a file.`, "Name one recording.");
}

export async function transcribeFile(
  memex: Memex,
  path: string,
  job: Job,
  languages = memex.settings.speechLanguages,
): Promise<Heard> {
  const { models, settings } = memex;
  const urgent = sizeOf(path) < URGENT_BYTES && !job.automatic;
  const found = await models.speech();
  if (found.state === "unavailable") throw found.problem;
  if (found.state === "none") {
    const cure = "Choose one under Models in Settings, or set MEMEX_SPEECH_MODEL.";
    throw new Problem("no-model", "The speech model is none.", cure);
  }
  const { paragraphs, ...facts } = await found.model.transcribe(path, {
    signal: job.signal,
    urgent,
    languages,
    likely: languages.length > 0 ? [] : await userLanguages(memex),
    onProgress: (done, total) =>
      job.progress({ label: "Transcribing", done: Math.round(done), total: Math.round(total), unit: "seconds" }),
  });
  return { ...facts, text: spokenText(paragraphs, settings.privateTags), by: found.model.name };
}

export function noSpeechIn(name: string, { unclearSeconds }: Heard): string {
  if (unclearSeconds === 0) return `No speech was heard in ${name}.`;
  return `No words could be made out in ${name}. If it has some, name your languages under Models in Settings, or in MEMEX_SPEECH_LANGUAGES.`;
}

/** A recording is deleted only if all that was heard in it became words. */
function mayDiscard({ settings }: Memex, { text, unclearSeconds }: Heard): boolean {
  return settings.recordings === "discard" && text !== "" && unclearSeconds === 0;
}

export const readRecording: Reader = async (memex, { name, file, id, isPrivate, isOptional }, job) => {
  const found = await memex.models.speech();
  if (found.state === "none") return { text: "" };
  const later = `To add its words, choose Transcribe its recording in the app, or run \`memex transcribe ${id.slice(0, 8)}\`.`;
  if (isPrivate) return { text: "", remark: `The capture is private, so no model heard its recording. ${later}` };
  if (found.state === "unavailable" && isOptional)
    return { text: "", remark: `${name} was not transcribed. ${found.problem.message} ${later}` };
  try {
    const heard = await transcribeFile(memex, memex.vault.path(file), job);
    return heard.text
      ? { text: heard.text, replacesFile: mayDiscard(memex, heard) }
      : { text: "", remark: noSpeechIn(name, heard) };
  } catch (error) {
    if (!isProblem(error, "audio-format", "too-large")) throw error;
    return { text: "", remark: `${error.message} It is kept, with no transcript. ${error.cure}` };
  }
};
