// Runs Whisper on one recording, a piece at a time.
import { deflateSync } from "node:zlib";
import type { Session, TranscribeModel, Transcript, WhisperRunOptions } from "transcribe-cpp";
import { Problem } from "../../../base/problem.ts";
import { InvalidRequest, type Pause } from "../host/step.ts";
import type { ModelOperations } from "../protocol.ts";
import { openRecording } from "./decode.ts";
import { speechPieces } from "./pieces.ts";
import { joinSamples, SAMPLE_RATE } from "./samples.ts";

type Operation = ModelOperations["transcribe"];

export interface Recognizer {
  readonly model: TranscribeModel;
  /** How many to use for the next piece. */
  readonly threads: () => number;
}

/**
 * Whisper's own rule drops a piece only if it is both likely to be no speech and unsure of its words, but it is sure of
 * the "you" that it hears in silence. With no bound on the words' likelihood, the first test decides alone.
 */
const FIRST_TRY: WhisperRunOptions = { noSpeechThold: 0.6, logprobThold: 0, temperatureInc: 0 };
/** For a piece with far fewer words than its sound has room for, as when a siren is heard as one word. */
const WHEN_SPARSE: WhisperRunOptions = { ...FIRST_TRY, noSpeechThold: 0.3 };
/** Speech has about fifteen. Bytes, since a character of Chinese says as much as three letters. */
const MIN_BYTES_A_SECOND = 2;
/** Whisper's usual cure for a loop: sample at rising temperatures. */
const AFTER_A_LOOP: WhisperRunOptions = { temperature: 0.2, temperatureInc: 0.2, seed: 1 };
/** Text that compresses better than this is one phrase over and over. It is Whisper's own figure. */
const MAX_COMPRESSION = 2.4;
/** What subtitles, which Whisper learnt from, have in place of speech: [Music], (wind blowing), *sighs*, ♪ la la ♪. */
const ONLY_SOUNDS = /^(?:\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|♪[^♪]*♪|[^\p{L}\p{N}[(*])*$/u;

const LEAD_IN = 0.3 * SAMPLE_RATE;

function isLoop(text: string): boolean {
  return Buffer.byteLength(text) / deflateSync(text).length > MAX_COMPRESSION;
}

/** The model hears a quiet microphone less well, and mishears a word that begins with the first sample. */
function prepared(samples: Float32Array): Float32Array {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return joinSamples([new Float32Array(LEAD_IN), samples.map((sample) => (sample * 0.9) / peak)]);
}

async function run(
  session: Session,
  samples: Float32Array,
  language: string | undefined,
  options: WhisperRunOptions,
  signal: AbortSignal,
): Promise<Transcript> {
  const family = { kind: "whisper", ...options } as const;
  try {
    // The task is named, since the other one translates into English.
    return await session.run(samples, { task: "transcribe", timestamps: "none", language, family, signal });
  } catch (error) {
    if (signal.aborted) throw new InvalidRequest("The job was cancelled.");
    // A loop runs into the limit on tokens.
    const { OutputTruncated } = await import("transcribe-cpp");
    if (error instanceof OutputTruncated && error.partialResult) return error.partialResult;
    throw error;
  }
}

async function hear(
  { model, threads }: Recognizer,
  piece: Float32Array,
  languages: readonly string[],
  signal: AbortSignal,
): Promise<{ text: string; language: string }> {
  const session = model.createSession({ nThreads: threads() });
  try {
    const samples = prepared(piece);
    let language = languages.length === 1 ? languages[0] : undefined;
    let heard = await run(session, samples, language, FIRST_TRY, signal);
    if (heard.text && languages.length > 1 && !languages.includes(heard.language)) {
      language = languages[0];
      heard = await run(session, samples, language, FIRST_TRY, signal);
    }
    language ??= heard.language;
    const isSparse = Buffer.byteLength(heard.text) < (MIN_BYTES_A_SECOND * piece.length) / SAMPLE_RATE;
    if (isLoop(heard.text)) heard = await run(session, samples, language, AFTER_A_LOOP, signal);
    else if (heard.text && isSparse) heard = await run(session, samples, language, WHEN_SPARSE, signal);
    const text = heard.text.replaceAll(/\s+/g, " ").trim();
    return { text: isLoop(text) || ONLY_SOUNDS.test(text) ? "" : text, language };
  } finally {
    session.dispose();
  }
}

export async function transcribe(
  recognizer: Recognizer,
  { path, languages }: Operation["input"],
  pause: Pause,
  signal: AbortSignal,
  progress: (done: number, total: number) => void,
): Promise<Operation["output"]> {
  const unknown = languages.find((code) => !recognizer.model.capabilities.languages.includes(code));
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
        const { text, language } = await hear(recognizer, piece, languages, signal);
        if (text) paragraphs.push(text);
        if (text) spoken.add(language);
        else unclear += piece.length / SAMPLE_RATE;
      }
      progress(Math.min(read, seconds), seconds);
    }
  } finally {
    recording.close();
  }
  return { paragraphs, languages: [...spoken], seconds, unclearSeconds: unclear };
}
