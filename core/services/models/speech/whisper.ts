// One run of Whisper on one piece of sound.
import type { Session, WhisperRunOptions } from "transcribe-cpp";
import { InvalidRequest } from "../host/step.ts";

export interface Hypothesis {
  readonly text: string;
  readonly language: string;
  /** The mean log-probability of its tokens: about -0.1 for clear speech, and under -1 for a guess. */
  readonly likelihood: number;
  /** The model's probability that the sound is not speech. */
  readonly noSpeech: number;
}

export interface RunOptions extends WhisperRunOptions {
  /** With none, it is detected. */
  readonly language?: string | undefined;
}

type Scores = Pick<Hypothesis, "likelihood" | "noSpeech">;
type ReadScores = (session: Session) => Scores;

let readScores: Promise<ReadScores> | undefined;

/** The engine's C API gives the scores of a run, but its Node binding does not pass them on. */
async function bindScores(): Promise<ReadScores> {
  const [{ default: koffi }, { libraryPath }] = await Promise.all([import("koffi"), import("transcribe-cpp")]);
  // transcribe_whisper_chunk_trace
  const struct = koffi.struct({
    size: "uint64_t",
    start: "int64_t",
    end: "int64_t",
    temperature: "float",
    compression: "float",
    likelihood: "float",
    noSpeech: "float",
    isDropped: "bool",
    fallbacks: "int32_t",
  });
  const parameters = ["void *", "int", koffi.inout(koffi.pointer(struct))];
  const read = koffi.load(libraryPath()).func("transcribe_get_whisper_chunk_trace", "int", parameters);
  return (session) => {
    const trace = { size: koffi.sizeof(struct), likelihood: 0, noSpeech: 0 };
    const status: unknown = read((session as Session & { handle: unknown }).handle, 0, trace);
    if (status !== 0) throw new Error(`The speech engine gave no scores (status ${String(status)}).`);
    return { likelihood: trace.likelihood, noSpeech: trace.noSpeech };
  };
}

export async function runWhisper(
  session: Session,
  samples: Float32Array,
  { language, ...options }: RunOptions,
  signal: AbortSignal,
): Promise<Hypothesis> {
  // The caller judges the scores, so the engine neither drops a piece nor tries it again.
  const family = { kind: "whisper", noSpeechThold: 1, temperatureInc: 0, ...options } as const;
  const result = await session
    // The task is named, since the other one translates into English.
    .run(samples, { task: "transcribe", timestamps: "none", language, family, signal })
    .catch(async (error: unknown) => {
      if (signal.aborted) throw new InvalidRequest("The job was cancelled.");
      // A loop runs into the limit on tokens.
      const { OutputTruncated } = await import("transcribe-cpp");
      if (error instanceof OutputTruncated && error.partialResult) return error.partialResult;
      throw error;
    });
  const scores = (await (readScores ??= bindScores()))(session);
  return { text: result.text.replaceAll(/\s+/g, " ").trim(), language: language ?? result.language, ...scores };
}
