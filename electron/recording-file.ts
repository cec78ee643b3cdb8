// The popup's recording on disk. It grows as it is spoken, and joins the draft's files when it ends, or after a crash.
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { appendFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { app } from "electron";
import { fileProblem } from "../core/base/problem.ts";
import { isoDay } from "../core/formats/org/timestamp.ts";
import { MAX_ATTACHMENT_BYTES } from "../core/vault/source.ts";
import { addDraftFile, draftFiles } from "./draft-files.ts";

/** Leaves room for what the recorder still holds. */
const MAX_BYTES = MAX_ATTACHMENT_BYTES - 1e6;

function path(): string {
  return join(app.getPath("userData"), "recording.webm");
}

/** Returns whether there is room for more. */
export async function appendToRecording(bytes: Uint8Array): Promise<boolean> {
  try {
    await appendFile(path(), bytes, { mode: 0o600, flush: true });
    return (await stat(path())).size < MAX_BYTES;
  } catch (error) {
    throw fileProblem(error, "write", path());
  }
}

/** Chromium writes WebM that does not say how long it is, so no player could seek in it. The sound is copied as it is. */
async function asOgg(webm: Uint8Array): Promise<Uint8Array> {
  const { BufferSource, BufferTarget, Conversion, Input, OggOutputFormat, Output, WEBM } = await import("mediabunny");
  const input = new Input({ source: new BufferSource(webm), formats: [WEBM] });
  const output = new Output({ format: new OggOutputFormat(), target: new BufferTarget() });
  await (await Conversion.init({ input, output, showWarnings: false })).execute();
  return new Uint8Array(output.target.buffer!);
}

/** Moves the recording, if there is one, to the draft's files. Returns its name there. */
export async function endRecording(): Promise<string | null> {
  if (!existsSync(path())) return null;
  const [webm, { mtime }, before] = [readFileSync(path()), statSync(path()), draftFiles()];
  const stem = `Voice ${isoDay(mtime)} ${mtime.toTimeString().slice(0, 5).replace(":", ".")}`;
  // One that a crash left unreadable is kept as it is.
  const ogg = await asOgg(webm).catch(() => null);
  const after = webm.length > 0 ? addDraftFile(`${stem}.${ogg ? "ogg" : "weba"}`, ogg ?? webm) : before;
  rmSync(path());
  return after.find((name) => !before.includes(name)) ?? null;
}
