// Runs Whisper on one recording, a piece at a time.
import type { TranscribeModel } from "transcribe-cpp";
import { Problem } from "../../../base/problem.ts";
import type { Pause } from "../host/step.ts";
import type { ModelOperations } from "../protocol.ts";
import { openRecording } from "./decode.ts";
import { bestHypothesis, type Expected } from "./hypotheses.ts";
import { speechPieces } from "./pieces.ts";
import { joinSamples, SAMPLE_RATE } from "./samples.ts";
import { type Hypothesis, runWhisper } from "./whisper.ts";

type Operation = ModelOperations["transcribe"];

export interface Recognizer {
  readonly model: TranscribeModel;
  /** How many to use for the next piece. */
  readonly threads: () => number;
}

const LEAD_IN = 0.3 * SAMPLE_RATE;

/** The model hears a quiet microphone less well, and mishears a word that begins with the first sample. */
function prepared(samples: Float32Array): Float32Array {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return joinSamples([new Float32Array(LEAD_IN), samples.map((sample) => (sample * 0.9) / peak)]);
}

async function hear(
  { model, threads }: Recognizer,
  piece: Float32Array,
  expected: Expected,
  signal: AbortSignal,
): Promise<Hypothesis | null> {
  const [session, samples] = [model.createSession({ nThreads: threads() }), prepared(piece)];
  try {
    const seconds = piece.length / SAMPLE_RATE;
    return await bestHypothesis((options) => runWhisper(session, samples, options, signal), seconds, expected);
  } finally {
    session.dispose();
  }
}

export async function transcribe(
  recognizer: Recognizer,
  { path, languages, likely }: Operation["input"],
  pause: Pause,
  signal: AbortSignal,
  progress: (done: number, total: number) => void,
): Promise<Operation["output"]> {
  const isKnown = (code: string): boolean => recognizer.model.capabilities.languages.includes(code);
  const unknown = languages.find((code) => !isKnown(code));
  if (unknown) {
    const cure = "Use a code such as en, de or cs, in MEMEX_SPEECH_LANGUAGES or after --language.";
    throw new Problem("usage", `The speech model knows no language "${unknown}".`, cure);
  }
  const recording = await openRecording(path);
  const { seconds } = recording;
  const [paragraphs, spoken] = [[] as string[], new Set<string>()];
  let [read, unclear] = [0, 0];
  async function* counted(): AsyncGenerator<Float32Array> {
    for await (const samples of recording.samples) {
      read += samples.length / SAMPLE_RATE;
      yield samples;
    }
  }
  try {
    progress(0, seconds);
    for await (const piece of speechPieces(counted())) {
      await pause();
      if (piece.length > 0) {
        const heard = await hear(
          recognizer,
          piece,
          { only: languages, likely: [...spoken, ...likely.filter(isKnown)] },
          signal,
        );
        if (heard) {
          paragraphs.push(heard.text);
          spoken.add(heard.language);
        } else unclear += piece.length / SAMPLE_RATE;
      }
      progress(Math.min(read, seconds), seconds);
    }
  } finally {
    recording.close();
  }
  return { paragraphs, languages: [...spoken], seconds, unclearSeconds: unclear };
}
