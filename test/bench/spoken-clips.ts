// What the speech benchmarks share. SPEECH_CLIPS names a folder with clips.jsonl, which has a {file, text} a line.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Studio } from "../support/audio.ts";

export const { SPEECH_CLIPS = "", SPEECH_MODEL = "whisper-base" } = process.env;

export interface Clip {
  path: string;
  text: string;
}

export function readClips(): Clip[] {
  const lines = readFileSync(join(SPEECH_CLIPS, "clips.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line)).map(({ file, text }) => ({ path: join(SPEECH_CLIPS, file), text }));
}

export function joinClips(studio: Studio, clips: readonly Clip[]): Clip {
  const inputs = clips.flatMap(({ path }) => ["-i", path]);
  const path = studio.make("all.wav", ...inputs, "-filter_complex", `concat=n=${clips.length}:v=0:a=1`);
  return { path, text: clips.map(({ text }) => text).join(" ") };
}

export function words(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replaceAll(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** Words substituted, added or left out. */
export function errors(said: string, heard: string): number {
  const [from, to] = [words(said), words(heard)];
  let row = [0, ...to.map((_, at) => at + 1)];
  for (const [line, word] of from.entries()) {
    const next = [line + 1];
    for (const [at, other] of to.entries())
      next.push(Math.min(row[at + 1]! + 1, next[at]! + 1, row[at]! + Number(word !== other)));
    row = next;
  }
  return row[to.length]!;
}

export function percent(wrong: number, said: string): number {
  return (100 * wrong) / words(said).length;
}

/** The peak resident memory of the newest speech process, in MB. */
export function peakMemory(): number {
  const pid = execFileSync("pgrep", ["-n", "-P", String(process.pid), "-f", "speech-host"], {
    encoding: "utf8",
  }).trim();
  return Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024);
}
