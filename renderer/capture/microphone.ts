// One recording from the microphone, which is open from `record` until `ended` settles.
import { microphoneProblem } from "../../electron/microphone-words.ts";
import { app } from "../ui/app.svelte.ts";
import { call } from "../ui/bridge.ts";

export interface Take {
  /** The loudest sample of the last instant, from 0 to 1. */
  peak(): number;
  stop(): void;
  /** Once the microphone is closed and all is on disk. `full`: there was no room for more. */
  readonly ended: Promise<"stopped" | "disconnected" | "full">;
}

/** The most that a crash can cost. */
const SLICE_MS = 400;
/** People press the key during their last syllable. */
const TAIL_MS = 300;
const BITS_A_SECOND = 24_000;
/** Chromium's processing for calls swallows the start of a word, and changes the system's input volume. */
const UNPROCESSED = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };

async function open(): Promise<MediaStream> {
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: UNPROCESSED });
  } catch (error) {
    throw error instanceof DOMException ? microphoneProblem(error.name, app.state.platform) : error;
  }
}

export async function record(): Promise<Take> {
  const stream = await open();
  const recorder = new MediaRecorder(stream, { mimeType: "audio/webm;codecs=opus", audioBitsPerSecond: BITS_A_SECOND });
  let outcome: Awaited<Take["ended"]> = "disconnected";
  let written = Promise.resolve();
  const stop = (why: typeof outcome): void => {
    if (recorder.state === "inactive") return;
    outcome = why;
    recorder.stop();
  };
  recorder.addEventListener("dataavailable", ({ data }) => {
    written = written.then(async () => {
      if (!(await call("recording append", { bytes: new Uint8Array(await data.arrayBuffer()) }))) stop("full");
    });
    written.catch(() => stop("full"));
  });
  recorder.start(SLICE_MS);

  const context = new AudioContext();
  const meter = context.createMediaStreamSource(stream).connect(context.createAnalyser()) as AnalyserNode;
  const samples = new Float32Array(meter.fftSize);
  const ended = new Promise((resolve) => recorder.addEventListener("stop", resolve)).then(async () => {
    for (const track of stream.getTracks()) track.stop();
    void context.close();
    await written;
    return outcome;
  });
  return {
    peak: () => {
      meter.getFloatTimeDomainData(samples);
      return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    },
    stop: () => void setTimeout(() => stop("stopped"), TAIL_MS),
    ended,
  };
}
