// Decoding recordings and cutting them into pieces, with no model.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { openRecording } from "../../../core/services/models/speech/decode.ts";
import { speechPieces } from "../../../core/services/models/speech/pieces.ts";
import { joinSamples, SAMPLE_RATE } from "../../../core/services/models/speech/samples.ts";
import { AUDIO_PROGRAMS, NOISES, samplesOf, Studio } from "../../support/audio.ts";
import { needProgram } from "../../support/programs.ts";

const studio = new Studio();
beforeEach(() => AUDIO_PROGRAMS.forEach((program) => needProgram(program, program)));
afterAll(() => studio.remove());

const SENTENCE = "The plumber comes on Friday, so somebody has to be at home. ";

async function all(parts: AsyncIterable<Float32Array>): Promise<Float32Array[]> {
  const found: Float32Array[] = [];
  for await (const part of parts) if (part.length > 0) found.push(part);
  return found;
}

async function decoded(path: string): Promise<Float32Array> {
  const recording = await openRecording(path);
  return joinSamples(await all(recording.samples).finally(() => recording.close()));
}

/** The loudness of each tenth of a second, which a codec keeps and a lost stretch would shift. */
function envelope(samples: Float32Array): number[] {
  const size = SAMPLE_RATE / 10;
  return Array.from({ length: samples.length / size }, (_, at) =>
    Math.hypot(...samples.subarray(at * size, (at + 1) * size)),
  );
}

function similarity(a: number[], b: number[]): number {
  return a.reduce((sum, value, at) => sum + value * (b[at] ?? 0), 0) / Math.hypot(...a) / Math.hypot(...b);
}

describe("decoding", () => {
  // Each is long enough to be decoded in more than one batch.
  test.each([
    ["voice-memo.m4a", "-ar 48000 -ac 2 -c:a aac"],
    ["fragmented.m4a", "-ar 44100 -movflags frag_keyframe+empty_moov -frag_duration 1000000"],
    ["adts.aac", "-ar 44100"],
    ["messenger.opus", "-b:a 16k -compression_level 0"],
    ["browser.webm", "-c:a libopus -compression_level 0 -live 1"],
    ["vorbis.ogg", "-ar 44100 -c:a libvorbis"],
    ["no-header.mp3", "-ar 44100 -q:a 7 -write_xing 0"],
    ["lossless.flac", "-frame_size 512"],
    ["studio.wav", "-ar 48000 -ac 2 -c:a pcm_s24le"],
    ["telephone.wav", "-ar 8000 -c:a pcm_mulaw"],
    ["misnamed.mp3", "-f wav -ar 16000"],
  ])("reads %s as ffmpeg does", async (name, options) => {
    const path = studio.speak(name, SENTENCE.repeat(7), { options: options.split(" ") });
    const [ours, theirs] = [await decoded(path), samplesOf(path)];
    expect(theirs.length / SAMPLE_RATE).toBeGreaterThan(26);
    expect(Math.abs(ours.length - theirs.length) / SAMPLE_RATE).toBeLessThan(0.1);
    expect(similarity(envelope(ours), envelope(theirs))).toBeGreaterThan(0.985);
  });

  test.each(["cut.opus", "cut.webm", "cut.mp3", "cut.wav"])("reads what there is of %s", async (name) => {
    const path = studio.speak(name, SENTENCE.repeat(3));
    const [whole, bytes] = [samplesOf(path), readFileSync(path)];
    writeFileSync(path, bytes.subarray(0, bytes.length * 0.7 + 1));
    expect((await decoded(path)).length / whole.length).toBeGreaterThan(0.5);
  });

  test("names what it cannot read, and refuses over three hours", async () => {
    const write = (name: string, bytes: Buffer) => (
      writeFileSync(join(studio.dir, name), bytes),
      join(studio.dir, name)
    );
    const unfinished = readFileSync(studio.speak("whole.m4a", SENTENCE)).subarray(0, 9000);
    for (const [path, words] of [
      [studio.speak("apple.m4a", "Hello", { options: ["-c:a", "alac"] }), "apple.m4a is encoded as ALAC"],
      [studio.speak("old.wma", "Hello"), "old.wma is damaged, or in a format"],
      [studio.generate("film.webm", "color=size=16x16", 0.1), "film.webm has no sound"],
      [write("empty.mp3", Buffer.alloc(0)), "empty.mp3 is damaged"],
      [write("unfinished.m4a", unfinished), "unfinished.m4a is damaged"],
    ]) {
      await expect(decoded(path)).rejects.toMatchObject({
        code: "audio-format",
        message: expect.stringContaining(words),
      });
    }
    const long = studio.generate("long.wav", "anullsrc=r=100:cl=mono", 3 * 3600 + 5);
    await expect(openRecording(long)).rejects.toMatchObject({ code: "too-large" });
  });
});

describe("pieces", () => {
  async function* inParts(samples: Float32Array, size: number) {
    for (let at = 0; at < samples.length; at += size) yield samples.subarray(at, at + size);
  }
  const energy = (samples: Float32Array) => samples.reduce((sum, sample) => sum + sample * sample, 0);

  test.each([1234, 40 * SAMPLE_RATE])(
    "keep all the speech and little silence, read %i samples at a time",
    async (size) => {
      const speech = samplesOf(studio.speak("talk.wav", SENTENCE.repeat(9)));
      const pause = new Float32Array(44 * SAMPLE_RATE + 77);
      const signal = joinSamples([speech, pause, speech.map((sample) => sample / 30), pause, speech.slice(0, 9000)]);
      const pieces = await all(speechPieces(inParts(signal, size)));
      expect(energy(joinSamples(pieces)) / energy(signal)).toBeCloseTo(1, 6);
      expect(joinSamples(pieces).length).toBeLessThan(2 * speech.length + 4 * SAMPLE_RATE);
      expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(30 * SAMPLE_RATE);
      for (const piece of pieces.slice(0, -1)) expect(energy(piece.subarray(-800))).toBeLessThan(1e-4);
    },
  );

  test.each(["silence", "hiss", "pink noise", "hum"] as const)("leave %s out", async (name) => {
    const noise = samplesOf(studio.generate("noise.wav", NOISES[name], 40));
    expect(await all(speechPieces(inParts(noise, 5000)))).toEqual([]);
  });
});
