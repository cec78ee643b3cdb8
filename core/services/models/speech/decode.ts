// A recording as Whisper hears it: one channel at 16 kHz, a few seconds at a time. Mediabunny reads the container, and
// libopus or FFmpeg's decoders, built to WebAssembly, the codec.
import { createRequire } from "node:module";
import { basename } from "node:path";
import libsamplerate from "@alexanderolsen/libsamplerate-js";
import {
  ALL_FORMATS,
  type AudioCodec,
  AudioSampleSink,
  BufferTarget,
  EncodedAudioPacketSource,
  type EncodedPacket,
  EncodedPacketSink,
  FilePathSource,
  Input,
  type InputAudioTrack,
  Mp4OutputFormat,
  Output,
} from "mediabunny";
import { OpusDecoder } from "opus-decoder";
import { isProblem, Problem } from "../../../base/problem.ts";
import { joinSamples, SAMPLE_RATE } from "./samples.ts";

export interface Recording {
  readonly seconds: number;
  /** Can be read once. */
  readonly samples: AsyncIterable<Float32Array>;
  close(): void;
}

interface Stretch {
  readonly samples: Float32Array;
  readonly rate: number;
}

const MAX_HOURS = 3;
const FFMPEG_CODECS: ReadonlySet<AudioCodec> = new Set(["aac", "opus", "mp3", "vorbis", "flac"]);
const BATCH_PACKETS = 1000;
/** A packet needs those before it to decode cleanly, and a decoder holds back the end of the last. */
const LEAD_PACKETS = 10;
const TRAIL_PACKETS = 2;
const RESAMPLER_BLOCK = 1 << 14;

function unreadable(path: string, cause: string): Problem {
  const cure = "Memex reads AAC (m4a), Opus, Vorbis, MP3, FLAC and WAV. Convert it, or change the recorder's format.";
  return new Problem("audio-format", `${basename(path)} ${cause}.`, cure);
}

function tooLong(path: string): Problem {
  const message = `${basename(path)} is over the limit of ${MAX_HOURS} hours for a transcript.`;
  return new Problem("too-large", message, "Split it into shorter recordings.");
}

function secondsIn(packets: readonly EncodedPacket[]): number {
  return packets.reduce((sum, { duration }) => sum + duration, 0);
}

/** The decoder takes only whole files, and seeks badly in them. So each batch of packets is made a small file. */
async function decodeBatch(track: InputAudioTrack, codec: AudioCodec, packets: EncodedPacket[]): Promise<Stretch> {
  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  const source = new EncodedAudioPacketSource(codec);
  output.addAudioTrack(source);
  await output.start();
  const decoderConfig = (await track.getDecoderConfig())!;
  let timestamp = 0;
  for (const packet of packets) {
    await source.add(packet.clone({ timestamp }), { decoderConfig });
    timestamp += packet.duration;
  }
  await output.finalize();
  const { getAudioDecoder } = await import("@humansignal/audio-file-decoder");
  const wasm = createRequire(import.meta.url).resolve("@humansignal/audio-file-decoder/decode-audio.wasm");
  const decoder = await getAudioDecoder(wasm, output.target.buffer!);
  try {
    return { samples: decoder.decodeAudioData(0, timestamp), rate: decoder.sampleRate };
  } finally {
    decoder.dispose();
  }
}

async function* compressed(track: InputAudioTrack, codec: AudioCodec): AsyncGenerator<Stretch> {
  let [batch, lead] = [[] as EncodedPacket[], 0];
  const decode = async (trail: number): Promise<Stretch> => {
    const { samples, rate } = await decodeBatch(track, codec, batch);
    const at = (packet: number): number => Math.round(secondsIn(batch.slice(0, packet)) * rate);
    // An encoder's priming comes before time zero.
    const start = Math.max(at(lead), Math.round(-batch[0]!.timestamp * rate));
    return { samples: samples.subarray(start, at(batch.length - trail)), rate };
  };
  for await (const packet of new EncodedPacketSink(track).packets()) {
    if (batch.push(packet) < BATCH_PACKETS) continue;
    yield await decode(TRAIL_PACKETS);
    [batch, lead] = [batch.slice(-LEAD_PACKETS - TRAIL_PACKETS), LEAD_PACKETS];
  }
  if (batch.length > 0) yield await decode(0);
}

/** libopus mixes down and resamples as it decodes, in a tenth of the time. That counts for the popup's recordings. */
async function* opus(track: InputAudioTrack): AsyncGenerator<Stretch> {
  const decoder = new OpusDecoder({ sampleRate: SAMPLE_RATE, channels: 1 });
  await decoder.ready;
  try {
    for await (const { data } of new EncodedPacketSink(track).packets()) {
      // A damaged packet gives no samples, which costs a fiftieth of a second.
      yield { samples: decoder.decodeFrame(data).channelData[0]!, rate: SAMPLE_RATE };
    }
  } finally {
    decoder.free();
  }
}

async function* uncompressed(track: InputAudioTrack): AsyncGenerator<Stretch> {
  for await (const sample of new AudioSampleSink(track).samples()) {
    const { numberOfChannels: channels, numberOfFrames: frames, sampleRate: rate } = sample;
    const [mixed, plane] = [new Float32Array(frames), new Float32Array(frames)];
    for (let planeIndex = 0; planeIndex < channels; planeIndex++) {
      sample.copyTo(plane, { planeIndex, format: "f32-planar" });
      // A float WAV can hold NaN, which the engine refuses.
      for (let at = 0; at < frames; at++) mixed[at]! += (plane[at] || 0) / channels;
    }
    sample.close();
    yield { samples: mixed, rate };
  }
}

async function* resampled(stretches: AsyncIterable<Stretch>): AsyncGenerator<Float32Array> {
  const converterType = libsamplerate.ConverterType.SRC_SINC_FASTEST;
  let resampler: Awaited<ReturnType<typeof libsamplerate.create>> | undefined;
  try {
    for await (const { samples, rate } of stretches) {
      if (rate === SAMPLE_RATE) {
        yield samples;
        continue;
      }
      resampler ??= await libsamplerate.create(1, rate, SAMPLE_RATE, { converterType });
      const blocks: Float32Array[] = [];
      for (let at = 0; at < samples.length; at += RESAMPLER_BLOCK)
        blocks.push(resampler.full(samples.subarray(at, at + RESAMPLER_BLOCK)));
      yield joinSamples(blocks);
    }
  } finally {
    resampler?.destroy();
  }
}

async function* read(path: string, track: InputAudioTrack, codec: AudioCodec): AsyncGenerator<Float32Array> {
  let count = 0;
  try {
    const isPlainOpus = codec === "opus" && (await track.getNumberOfChannels()) <= 2;
    const decode = isPlainOpus ? opus : FFMPEG_CODECS.has(codec) ? compressed : uncompressed;
    for await (const samples of resampled(decode(track, codec))) {
      // The container's word for its length is not binding.
      if ((count += samples.length) > (MAX_HOURS * 3600 + 1) * SAMPLE_RATE) throw tooLong(path);
      yield samples;
    }
  } catch (error) {
    // The decoders throw strings and errors of every kind for bad data.
    throw isProblem(error) ? error : unreadable(path, "is damaged");
  }
}

/** Reads only the container. Problems: `audio-format` and `too-large`. */
export async function openRecording(path: string): Promise<Recording> {
  const input = new Input({ source: new FilePathSource(path), formats: ALL_FORMATS });
  try {
    const track = await input.getPrimaryAudioTrack();
    if (!track) throw unreadable(path, "has no sound");
    const codec = await track.getCodec();
    if (!codec || !(FFMPEG_CODECS.has(codec) || (await track.canDecode()))) {
      const name = codec ?? (await track.getInternalCodecId());
      throw unreadable(path, `is encoded as ${typeof name === "string" ? name.toUpperCase() : "an unknown codec"}`);
    }
    const seconds = (await track.computeDuration()) - (await track.getFirstTimestamp());
    if (seconds > MAX_HOURS * 3600) throw tooLong(path);
    return { seconds, samples: read(path, track, codec), close: () => input.dispose() };
  } catch (error) {
    input.dispose();
    throw isProblem(error) ? error : unreadable(path, "is damaged, or in a format that Memex cannot read");
  }
}
