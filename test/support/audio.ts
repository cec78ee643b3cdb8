// Recordings for tests, spoken by espeak-ng and encoded by ffmpeg, so that none is kept in the repository.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const AUDIO_PROGRAMS = ["espeak-ng", "ffmpeg"];

/** A temporary folder of recordings. Each method returns the path of the one that it made. */
export class Studio {
  readonly dir = mkdtempSync(join(tmpdir(), "memex-audio-"));

  /** `args` are ffmpeg's inputs and options. */
  make(name: string, ...args: string[]): string {
    execFileSync("ffmpeg", ["-v", "error", "-y", ...args, join(this.dir, name)]);
    return join(this.dir, name);
  }

  speak(name: string, text: string, { voice = "en-us", options = [] as string[] } = {}): string {
    const spoken = join(this.dir, "spoken.wav");
    execFileSync("espeak-ng", ["-v", voice, "-s", "150", "-w", spoken, text]);
    return this.make(name, "-i", spoken, ...options);
  }

  /** `source` is one of ffmpeg's generators, such as `anoisesrc=color=pink`. */
  generate(name: string, source: string, seconds: number, ...options: string[]): string {
    return this.make(name, "-f", "lavfi", "-i", source, "-t", String(seconds), ...options);
  }

  remove(): void {
    rmSync(this.dir, { recursive: true, force: true });
  }
}

/** A file as ffmpeg decodes it: one channel at 16 kHz. */
export function samplesOf(path: string): Float32Array {
  const args = ["-v", "fatal", "-i", path, "-ac", "1", "-ar", "16000", "-f", "f32le", "-"];
  return new Float32Array(new Uint8Array(execFileSync("ffmpeg", args, { maxBuffer: 2 ** 30 })).buffer);
}

/** Sounds with no speech in them, by name. */
export const NOISES = {
  silence: "anullsrc",
  hiss: "anoisesrc=amplitude=0.002:seed=1",
  "pink noise": "anoisesrc=color=pink:amplitude=0.3:seed=1",
  hum: "aevalsrc=0.1*sin(2*PI*50*t)+0.05*sin(2*PI*150*t)+0.004*random(0)",
  gusts: "anoisesrc=color=pink:amplitude=0.5:seed=1,tremolo=f=3:d=0.95",
  typing: "aevalsrc=(random(0)-0.5)*exp(-90*mod(t+0.05*sin(7*t)\\,0.19))",
  knocks: "aevalsrc=0.8*sin(2*PI*120*t)*exp(-25*mod(t\\,1.3))+0.002*random(0)",
  beeps: "aevalsrc=0.4*sin(2*PI*400*t)*lt(mod(t\\,0.5)\\,0.2)",
  bell: "aevalsrc=0.3*exp(-1.5*t)*(sin(2*PI*660*t)+sin(2*PI*1710*t))",
  "a rising tone": "aevalsrc=0.3*sin(2*PI*(100+150*t)*t)",
};
