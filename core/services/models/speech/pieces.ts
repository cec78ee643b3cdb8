// Cuts a signal into the pieces that Whisper is given. It hears 30 seconds at a time, takes as long over silence as over
// speech, and invents words for it. So long silences and steady noise are left out, and every cut falls in a pause.
import { joinSamples, SAMPLE_RATE } from "./samples.ts";

const FRAMES_A_SECOND = 50;
const FRAME = SAMPLE_RATE / FRAMES_A_SECOND;
/** The noise floor is measured afresh over this many samples. */
const BLOCK = 15 * SAMPLE_RATE;
/** The share of a block's frames that are taken to hold only its noise. */
const NOISE_SHARE = 0.1;
/** 4 dB. Steady noise strays less than that from its floor. */
const OVER_NOISE = 2.5;
/** -80 dB of full scale, which is the dither of 16-bit samples. */
const AUDIBLE_POWER = 1e-8;
/** Frames that are kept on each side of a sound, for the weak start and end of a word. */
const MARGIN = FRAMES_A_SECOND / 2;

const MAX_PIECE = 29 * SAMPLE_RATE;
/** Where a cut may fall, in frames. What follows the latest is long enough to tell its language by. */
const EARLIEST_CUT = 15 * FRAMES_A_SECOND;
const LATEST_CUT = 26 * FRAMES_A_SECOND;

/** A high-pass at about 300 Hz and a low-pass at about 3 kHz, which keep hum and hiss from hiding a voice. */
const HIGH_PASS = 0.89;
const LOW_PASS = 0.7;

/** Each frame's power in the band of speech, averaged with `reach` frames on each side. */
function framePowers(samples: Float32Array, reach: number): Float32Array {
  const sums = new Float64Array(Math.ceil(samples.length / FRAME) + 1);
  let [previous, once, twice, band] = [samples[0] ?? 0, 0, 0, 0];
  for (let at = 0; at < samples.length; at++) {
    const passed = HIGH_PASS * (once + samples[at]! - previous);
    twice = HIGH_PASS * (twice + passed - once);
    once = passed;
    previous = samples[at]!;
    band += LOW_PASS * (twice - band);
    sums[Math.floor(at / FRAME) + 1]! += band * band;
  }
  for (let frame = 1; frame < sums.length; frame++) sums[frame]! += sums[frame - 1]!;
  return Float32Array.from({ length: sums.length - 1 }, (_, frame) => {
    const [from, to] = [Math.max(0, frame - reach), Math.min(sums.length - 1, frame + reach + 1)];
    return (sums[to]! - sums[from]!) / ((to - from) * FRAME);
  });
}

/** Which frames stand out from the noise. */
function soundingFrames(samples: Float32Array): boolean[] {
  const powers = framePowers(samples, 2);
  const floor = powers.toSorted()[Math.floor(powers.length * NOISE_SHARE)] ?? 0;
  return Array.from(powers, (power) => power > Math.max(floor * OVER_NOISE, AUDIBLE_POWER));
}

/** Yields what is within `MARGIN` of a sound. */
async function* withoutSilence(signal: AsyncIterable<Float32Array>): AsyncGenerator<Float32Array> {
  let [waiting, length] = [[] as Float32Array[], 0];
  // The end of each block is read again with the next: its first `seen` frames have been dealt with already.
  let seen = 0;
  const sift = (isLast: boolean): Float32Array => {
    const block = joinSamples(waiting);
    const sounds = soundingFrames(block);
    const end = isLast ? sounds.length : sounds.length - MARGIN - 1;
    const kept: Float32Array[] = [];
    for (let frame = seen; frame < end; frame++) {
      if (sounds.slice(Math.max(0, frame - MARGIN), frame + MARGIN + 1).includes(true))
        kept.push(block.subarray(frame * FRAME, (frame + 1) * FRAME));
    }
    seen = 4 * MARGIN;
    const rest = block.slice((end - seen) * FRAME);
    [waiting, length] = [[rest], rest.length];
    return joinSamples(kept);
  };
  for await (const samples of signal) {
    waiting.push(samples);
    if ((length += samples.length) >= BLOCK) yield sift(false);
  }
  yield sift(true);
}

/** The middle of the quietest half second in which a cut may fall. */
function bestCut(samples: Float32Array): number {
  const powers = framePowers(samples.subarray(0, MAX_PIECE), FRAMES_A_SECOND / 5).subarray(EARLIEST_CUT, LATEST_CUT);
  return (EARLIEST_CUT + powers.lastIndexOf(Math.min(...powers))) * FRAME;
}

/** Pieces of under 30 seconds that may hold speech. An empty one only marks that more of the signal has been read. */
export async function* speechPieces(signal: AsyncIterable<Float32Array>): AsyncGenerator<Float32Array> {
  let sounds: Float32Array = new Float32Array(0);
  for await (const more of withoutSilence(signal)) {
    sounds = joinSamples([sounds, more]);
    if (sounds.length <= MAX_PIECE) yield new Float32Array(0);
    while (sounds.length > MAX_PIECE) {
      const cut = bestCut(sounds);
      yield sounds.slice(0, cut);
      sounds = sounds.subarray(cut);
    }
  }
  yield sounds;
}
