import { once } from "node:events";
import { afterAll, beforeEach, expect, test } from "vitest";
import { createJob } from "../../core/base/job.ts";
import { transcribeFile } from "../../core/services/attachment-text/recording.ts";
import { AUDIO_PROGRAMS, NOISES, Studio } from "../support/audio.ts";
import { speechModel } from "../support/models.ts";
import { needProgram } from "../support/programs.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const studio = new Studio();
beforeEach(() => AUDIO_PROGRAMS.forEach((program) => needProgram(program, program)));
afterAll(() => studio.remove());

test("a phone's recording of a reminder becomes a dated task, and doctor finds the model", async () => {
  const box = await testSandbox({ env: await speechModel() });
  const path = studio.speak("memo.m4a", "Remind me to call the doctor tomorrow at ten.");
  expect(await box.cli(["note", "--attach", path])).toMatchObject({ code: 0 });
  expect(box.read("gtd.org")).toMatch(/TODO call the doctor\.? :ATTACH:\nSCHEDULED: <[\d-]+ \w+ 10:00>/i);
  expect((await box.cli(["doctor"])).stdout).toContain("whisper-base loads");
});

test("the first and last words are kept, a language stays itself, and silence and noise give no words", async () => {
  const files = { "dilna.org": "Když se to nepovede, tak to zkusíme ještě jednou, ale až zítra.\n" };
  const box = await testSandbox({ env: await speechModel(), files });
  const hear = (target: string) => box.run("transcribe", { target });
  const options = ["-af", "areverse,silenceremove=1:0:-40dB,areverse,volume=-30dB"];
  const abrupt = studio.speak("abrupt.wav", "Seven people are waiting in the garden", { options });
  expect((await hear(abrupt)).text).toMatch(/^(?:seven|7) people .* garden\.?$/i);
  const german = studio.speak("german.opus", "Ich muss morgen früh zum Bahnhof gehen.", { voice: "de" });
  expect(await hear(german)).toMatchObject({ languages: ["de"], text: expect.stringMatching(/^Ich muss morgen/) });
  // The engine alone takes this voice for German.
  const czech = studio.speak("czech.wav", "Dobrý den, jak se máte? Děkuji, mám se dobře.", { voice: "cs" });
  expect((await hear(czech)).languages).toEqual(["cs"]);
  for (const name of ["silence", "typing", "a rising tone"] as const)
    expect((await hear(studio.generate("noise.wav", NOISES[name], 6))).text, name).toBe("");
  await expect(box.run("transcribe", { target: german, language: "xx" })).rejects.toMatchObject({ code: "usage" });
});

test("a long recording reports its progress, lets a short one go first, and can be cancelled", async () => {
  const box = await testSandbox({ env: await speechModel() });
  const sentence = studio.speak("sentence.wav", "The train leaves early in the morning.");
  const long = studio.make("long.wav", "-stream_loop", "200", "-i", sentence);
  const [control, started] = [new AbortController(), new EventTarget()];
  const totals: number[] = [];
  const job = createJob({
    automatic: true,
    signal: control.signal,
    progress: ({ total = 0 }) => totals.push(total) && started.dispatchEvent(new Event("progress")),
  });
  const outcome = transcribeFile(box.memex, long, job).catch((error) => error.name);
  await once(started, "progress");
  expect((await box.run("transcribe", { target: sentence })).text).toMatch(/in the morning/);
  control.abort();
  expect(await outcome).toBe("AbortError");
  expect(totals[0]).toBeGreaterThan(400);
});
