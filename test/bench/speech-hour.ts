// SPEECH_CLIPS=DIR npm run bench -- speech-hour: noises, and an hour's recording in AAC. SPEECH_MINUTES of that hour are
// the clips, over and over, and the rest is a quiet room.
import { NOISES, samplesOf, Studio } from "../support/audio.ts";
import { speechModel } from "../support/models.ts";
import { Sandbox } from "../support/sandbox.ts";
import { note, report, timeRuns } from "./measure.ts";
import { errors, joinClips, peakMemory, percent, readClips, SPEECH_CLIPS, SPEECH_MODEL } from "./spoken-clips.ts";

const { SPEECH_MINUTES = "60" } = process.env;
const HOUR = 3600;

export async function bench(): Promise<void> {
  if (!SPEECH_CLIPS) return note("Skipped", "set SPEECH_CLIPS to a folder of clips");
  const [box, studio] = [await Sandbox.create({ env: await speechModel(SPEECH_MODEL) }), new Studio()];
  const hear = async (target: string): Promise<string> => (await box.run("transcribe", { target })).text;
  try {
    const invented: string[] = [];
    for (const [name, source] of Object.entries(NOISES))
      if (await hear(studio.generate("noise.wav", source, 6))) invented.push(name);
    const count = Object.keys(NOISES).length;
    report(`Noises that gave words, of ${count}`, invented.join(", ") || "none", "none", invented.length === 0);
    note("Peak memory of the speech process after them", `${peakMemory()} MB`);

    const { path, text } = joinClips(studio, readClips());
    const loops = Math.floor((Number(SPEECH_MINUTES) * 60) / (samplesOf(path).length / 16_000));
    const room = ["-f", "lavfi", "-t", String(HOUR / loops), "-i", NOISES.hiss];
    const once = studio.make("once.m4a", "-i", path, ...room, "-filter_complex", "amix=normalize=0", "-b:a", "48k");
    const hour = studio.make("hour.m4a", "-stream_loop", String(loops - 1), "-i", once, "-c", "copy");
    const said = `${text} `.repeat(loops);
    let heard = "";
    const [ms = 0] = await timeRuns(1, async () => (heard = await hear(hour)));
    const rate = percent(errors(said, heard), said).toFixed(1);
    note(`An hour with ${SPEECH_MINUTES} minutes of speech`, `${Math.round(ms / 1000)} s, ${rate}% word errors`);
    note("Peak memory of the speech process after it", `${peakMemory()} MB`);
  } finally {
    studio.remove();
    await box.remove();
  }
}
