// Chooses what a piece of sound says, if anything. Whisper invents words for any noise, and often mistakes the language
// of a few words, which it then translates or spells in another script. Its own scores show both.
import { deflateSync } from "node:zlib";
import type { Hypothesis, RunOptions } from "./whisper.ts";

export interface Expected {
  /** If there are any, no other language is spoken. */
  readonly only: readonly string[];
  readonly likely: readonly string[];
}

type Run = (options: RunOptions) => Promise<Hypothesis>;

/** Whisper's own figures: for no speech, for words that are a guess, and for one phrase over and over. */
const NO_SPEECH = 0.6;
const GUESS = -1;
const MAX_COMPRESSION = 2.4;
/** Clear speech seldom scores this for no speech, so here any second sign of noise decides. */
const MAYBE_NO_SPEECH = 0.25;
/** Speech has about fifteen. Bytes, since a character of Chinese says as much as three letters. */
const MIN_BYTES_A_SECOND = 2;
/** What subtitles, which Whisper learnt from, have in place of speech: [Music], (wind blowing), *sighs*, ♪ la la ♪. */
const ONLY_SOUNDS = /^(?:\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|♪[^♪]*♪|[^\p{L}\p{N}[(*])*$/u;
/** Whisper's usual cure for a loop: sample at rising temperatures. */
const AFTER_A_LOOP = { temperature: 0.2, temperatureInc: 0.2, seed: 1 };

/** Words in the wrong language are seldom likelier than this. */
const SURE = -0.45;
/**
 * Added to the likelihood of a second run. `unlikely` holds back English, as Whisper writes a fluent translation into it
 * from any language, and a foreign language against one of the user's.
 */
const BIAS = { expected: 0.1, unlikely: -0.3 };
/** A longer piece has enough words to tell any language by. */
const SHORT_SECONDS = 15;
/** Tried for a guess when only English is known of the user, as on a first day. Memex reads dates in these. */
const FALLBACKS = ["cs", "de", "es", "fr"];

function isLoop({ text }: Hypothesis): boolean {
  return Buffer.byteLength(text) / deflateSync(text).length > MAX_COMPRESSION;
}

function isNoise(heard: Hypothesis, seconds: number): boolean {
  const { text, likelihood, noSpeech } = heard;
  if (noSpeech > NO_SPEECH || ONLY_SOUNDS.test(text)) return true;
  const isSparse = Buffer.byteLength(text) < MIN_BYTES_A_SECOND * seconds;
  const isRepeated = isLoop(heard) || /^(.{4,})(?: \1)+$/u.test(text);
  return noSpeech > MAYBE_NO_SPEECH && (likelihood < GUESS || isSparse || isRepeated);
}

/** Runs the piece again in each language that could do better than the detected one. Null if none is believable. */
async function inBestLanguage(
  run: Run,
  detected: Hypothesis,
  seconds: number,
  { only, likely }: Expected,
): Promise<Hypothesis | null> {
  const own = new Set(only.length > 0 ? only : likely);
  const isOwn = own.has(detected.language);
  const isAllowed = isOwn || only.length === 0;
  const biasOf = (language: string): number =>
    language !== "en" && own.has(language) ? BIAS.expected : language === "en" || isOwn ? BIAS.unlikely : 0;
  const likelihoodOf = (heard: Hypothesis): number => (isLoop(heard) ? 2 * GUESS : heard.likelihood);
  const firstScore = likelihoodOf(detected) + Math.max(0, biasOf(detected.language));
  let best = { heard: detected, score: isAllowed ? firstScore : -Infinity };
  const tryIn = async (language: string): Promise<void> => {
    if (language === detected.language || best.score >= SURE + biasOf(language)) return;
    const heard = await run({ language });
    const score = likelihoodOf(heard) + biasOf(language);
    const mayBeTranslated = language === "en" && isAllowed && heard.likelihood < SURE;
    if (score > best.score && !mayBeTranslated) best = { heard, score };
  };
  const isDoubtful = (): boolean =>
    only.length === 0 && seconds < SHORT_SECONDS && best.heard === detected && likelihoodOf(detected) < GUESS;
  const others = [...own].filter((language) => language !== "en");
  for (const language of others.length === 0 && isDoubtful() ? FALLBACKS : others) await tryIn(language);
  // Someone who has another language is better served by a poor transcript than by a translation.
  if (own.has("en") && (others.length === 0 || !isAllowed)) await tryIn("en");
  return isDoubtful() && !isOwn ? null : best.heard;
}

/** Null if the piece has no words that can be made out. */
export async function bestHypothesis(run: Run, seconds: number, expected: Expected): Promise<Hypothesis | null> {
  const first = await run({ language: expected.only.length === 1 ? expected.only[0] : undefined });
  if (isNoise(first, seconds)) return null;
  const chosen = await inBestLanguage(run, first, seconds, expected);
  const heard = chosen && isLoop(chosen) ? await run({ language: chosen.language, ...AFTER_A_LOOP }) : chosen;
  return heard && !isLoop(heard) && !isNoise(heard, seconds) ? heard : null;
}
