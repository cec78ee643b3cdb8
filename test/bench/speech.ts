// SPEECH_CLIPS=DIR npm run bench -- speech: Memex against the bare engine on read clips. SPEECH_MODEL names another model.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { samplesOf, Studio } from "../support/audio.ts";
import { speechModel } from "../support/models.ts";
import { Sandbox } from "../support/sandbox.ts";
import { note, percentile, report, timeRuns } from "./measure.ts";
import {
  type Clip,
  errors,
  joinClips,
  peakMemory,
  percent,
  readClips,
  SPEECH_CLIPS,
  SPEECH_MODEL,
  words,
} from "./spoken-clips.ts";

const { MEMEX_THREADS } = process.env;
/** The popup records this long after the key. */
const TAIL_MS = 300;

/** Memex gives up a thread for two seconds after another program was busy, and the bare engine is one. */
const REST_MS = 2500;

type Hear = (path: string) => Promise<string>;

/** The two take turns on each clip, so that a busy moment costs both. The bare engine is handed decoded samples. */
async function againstBareEngine(clips: Clip[], hear: Hear, weights: string): Promise<void> {
  const { setLogHandler, TranscribeModel } = await import("transcribe-cpp");
  setLogHandler(() => {});
  const model = await TranscribeModel.load(weights, { backend: "cpu" });
  const session = model.createSession({ nThreads: Number(MEMEX_THREADS ?? Math.min(8, availableParallelism())) });
  const [ours, bare] = [
    { wrong: 0, ms: 0 },
    { wrong: 0, ms: 0 },
  ];
  for (const { path, text } of clips) {
    const samples = samplesOf(path);
    for (const [tally, run] of [
      [bare, async () => (await session.run(samples)).text],
      [ours, () => hear(path)],
    ] as const) {
      let heard = "";
      const [ms = 0] = await timeRuns(1, async () => (heard = await run()));
      tally.wrong += errors(text, heard);
      tally.ms += ms;
      if (tally === bare) await sleep(REST_MS);
    }
  }
  model.dispose();
  const all = clips.map(({ text }) => text).join(" ");
  const [a, b] = [percent(ours.wrong, all), percent(bare.wrong, all)];
  const rates = `${a.toFixed(1)}%, the bare engine ${b.toFixed(1)}%`;
  report(`Word errors in ${words(all).length} words`, rates, "within 1 point", a - b <= 1);
  const times = `${(ours.ms / 1000).toFixed(1)} s, the bare engine ${(bare.ms / 1000).toFixed(1)} s`;
  report("Time", `${times}: ${(ours.ms / bare.ms).toFixed(2)} times`, "1.2 times", ours.ms <= 1.2 * bare.ms);
}

export async function bench(): Promise<void> {
  if (!SPEECH_CLIPS) return note("Skipped", "set SPEECH_CLIPS to a folder of clips");
  const clips = readClips();
  const env = await speechModel(SPEECH_MODEL);
  const [box, studio] = [await Sandbox.create({ env }), new Studio()];
  const hear: Hear = async (target) => (await box.run("transcribe", { target })).text;
  try {
    await box.memex.models.load?.("speech");
    await againstBareEngine(clips, hear, join(env.MEMEX_MODELS_DIR!, `${SPEECH_MODEL}.gguf`));

    const ten = studio.make(
      "ten.ogg",
      "-i",
      joinClips(studio, clips).path,
      "-t",
      "10",
      "-c:a",
      "libopus",
      "-b:a",
      "24k",
    );
    const wait = TAIL_MS + percentile(await timeRuns(5, () => hear(ten)), 0.5);
    report("From stopping to the text of ten seconds, median of 5", `${Math.round(wait)} ms`, "2,000 ms", wait <= 2000);
    note("Peak memory of the speech process", `${peakMemory()} MB`);
  } finally {
    studio.remove();
    await box.remove();
  }
}
