// Chromium's fake audio device plays a file into the popup's microphone.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { samplesOf, Studio } from "../support/audio.ts";
import { speechModel } from "../support/models.ts";
import { type App, POPUP_TITLE, test } from "./app.ts";
import { inspect } from "./inspect.ts";

const studio = new Studio();
test.afterAll(() => studio.remove());

/** The speech begins with the file's first sample, so a slow start would lose a word. */
function fakeMicrophone(text: string): string[] {
  const path = studio.speak("microphone.wav", text, { options: ["-ar", "48000", "-af", "apad=pad_dur=60"] });
  return ["--use-fake-device-for-media-stream", `--use-file-for-fake-audio-capture=${path}%noloop`];
}

/** Notes each stream that the popup opens, and the meter's highest level. Returns how many streams are live. */
async function watchMicrophone({ popup }: App): Promise<() => Promise<number>> {
  await popup.evaluate(`{
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.streams = [];
    window.loudest = 0;
    new MutationObserver(() => (loudest = Math.max(loudest, document.querySelector("[role=meter]")?.ariaValueNow ?? 0)))
      .observe(document.body, { subtree: true, attributeFilter: ["aria-valuenow"] });
    navigator.mediaDevices.getUserMedia = (wanted) => open(wanted).then((stream) => (streams.push(stream), stream));
  }`);
  return () => popup.evaluate("streams.filter(({ active }) => active).length");
}

/** Waits for so much sound to be on disk. On a busy machine the timer runs ahead of it. */
async function recorded(userData: string, seconds: number): Promise<void> {
  const path = join(userData, "recording.webm");
  // A file with no sound yet is an error to ffmpeg.
  await expect.poll(() => existsSync(path) && statSync(path).size > 2000).toBe(true);
  await expect.poll(() => samplesOf(path).length / 16_000).toBeGreaterThan(seconds);
}

const ASK = "navigator.mediaDevices.getUserMedia({ audio: true }).then(() => 'granted', ({ name }) => name)";

test("speech becomes a dated task with its recording, now or later, and survives a crash", async ({ launch }) => {
  const args = fakeMicrophone("Remind me to call the doctor tomorrow at ten.");
  const app = await launch({ env: await speechModel(), args });
  const { screen, sandbox } = app;
  const field = () => app.popup.getByRole("textbox");
  const userData = await app.inMain((electron) => electron.app.getPath("userData"));
  const spoken = () => recorded(userData, 4);
  const tasks = () => sandbox.read("gtd.org").match(/TODO call the doctor.*:ATTACH:\nSCHEDULED: <.* 10:00>/gi) ?? [];
  expect(await app.popup.evaluate(ASK)).toBe("NotAllowedError");
  const live = await watchMicrophone(app);

  await app.openPopup("super+alt+v");
  await expect.poll(() => app.popup.evaluate("loudest")).toBeGreaterThan(10);
  await expect(app.popup.getByRole("timer")).toHaveText(/[1-9]/);
  await inspect(app.popup, "voice-recording");
  expect(await live()).toBe(1);
  await spoken();
  screen.xdotool("key", "super+alt+v");
  await expect(field()).toHaveValue(/^Remind me to call the doctor tomorrow at (?:10|ten)\.?$/i);
  expect(await live()).toBe(0);
  expect(await app.popup.evaluate(ASK)).toBe("NotAllowedError");
  await expect(app.popup.getByRole("status")).toContainText("TODO");
  await inspect(app.popup, "voice-words");
  screen.xdotool("type", " #vet");
  await expect(field()).toHaveValue(/ #vet$/);
  screen.xdotool("key", "Return");
  await expect.poll(tasks).toHaveLength(1);
  await expect.poll(() => screen.focused()).not.toBe(POPUP_TITLE);
  expect(sandbox.read("gtd.org").match(/call the doctor/gi)).toHaveLength(1);

  // The popup stays in sight while it listens, and Enter sends the recording as it is.
  const main = await app.openMain();
  await app.openPopup();
  await app.popup.getByRole("button", { name: "Record" }).click();
  await expect.poll(live).toBe(1);
  screen.xdotool("search", "--onlyvisible", "--name", "^Memex$", "windowactivate");
  await app.focusIs("Memex");
  expect(await main.evaluate(ASK)).toBe("NotAllowedError");
  await spoken();
  screen.xdotool("search", "--onlyvisible", "--name", POPUP_TITLE, "windowactivate");
  await app.focusIs(POPUP_TITLE);
  screen.xdotool("key", "Return");
  await expect.poll(tasks).toHaveLength(2);
  await expect.poll(() => screen.focused()).not.toBe(POPUP_TITLE);

  await main.getByRole("combobox").fill("doctor vet");
  await expect.poll(() => main.evaluate("document.querySelector('audio')?.duration ?? 0")).toBeGreaterThan(4);
  await inspect(main, "voice-reader");

  await app.openPopup("super+alt+v");
  await spoken();
  await app.crash();
  await app.start("--show", "capture");
  await expect(app.popup.getByRole("button", { name: /^Remove Voice/ })).toBeVisible();
  const [kept] = readdirSync(join(userData, "draft-files"));
  expect(kept).toMatch(/^Voice .*\.ogg$/);
  expect(samplesOf(join(userData, "draft-files", kept)).length / 16_000).toBeGreaterThan(3);
  await inspect(app.popup, "voice-recovered");
  await app.popup.getByRole("button", { name: "Transcribe now" }).click();
  await expect(field()).toHaveValue(/call the doctor/i);
});

test("a missing microphone is named; with no model a recording waits, and hiding the popup ends it", async ({
  launch,
}) => {
  // With no sound system to ask, Chromium finds no device.
  const app = await launch({
    env: { PULSE_SERVER: `unix:${join(studio.dir, "none")}`, ALSA_CONFIG_PATH: "/dev/null" },
  });
  const { screen, sandbox } = app;
  await app.openPopup("super+alt+v");
  await expect(app.popup.getByRole("alert")).toContainText("No microphone was found. Connect one");
  await inspect(app.popup, "voice-no-microphone");
  await app.quit();

  app.args = fakeMicrophone("Hello there.");
  await app.start();
  const live = await watchMicrophone(app);
  await app.startAgain("--show", "voice");
  await app.focusIs(POPUP_TITLE);
  await recorded(await app.inMain((electron) => electron.app.getPath("userData")), 1);
  await expect(app.popup.getByRole("button", { name: /^Download 29\d MB/ })).toBeVisible();
  await inspect(app.popup, "voice-no-model");
  screen.xdotool("key", "Escape");
  await expect.poll(live).toBe(0);
  await expect.poll(() => screen.focused()).not.toBe(POPUP_TITLE);
  await app.openPopup();
  await expect(app.popup.getByRole("button", { name: /^Remove Voice/ })).toBeVisible();
  screen.xdotool("key", "Return");
  await expect.poll(() => sandbox.read("inbox.org")).toMatch(/^:AWAITING: Voice .*\.ogg$/m);
  await expect.poll(async () => JSON.stringify((await app.state()).attention)).toContain("Settings › Models");

  const main = await app.openMain("Settings");
  await main.getByRole("tab", { name: "Models" }).click();
  await main.getByRole("button", { name: /^Download .* for speech/ }).scrollIntoViewIfNeeded();
  await inspect(main, "settings-speech");
});
