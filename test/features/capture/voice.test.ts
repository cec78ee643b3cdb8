// What becomes of a capture with a recording. The speech model here "hears" the text that the file holds.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import type { Transcriber } from "../../../core/base/model-types.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { Problem } from "../../../core/base/problem.ts";
import { filingBackground } from "../../../core/features/filing/background.ts";
import { completeCapture } from "../../../core/services/attachment-text/complete.ts";
import type { Sandbox, SandboxOptions } from "../../support/sandbox.ts";
import { scriptedModels } from "../../support/scripted-models.ts";
import { eventually, testAgent, testSandbox } from "../../support/test-sandbox.ts";

async function open(options: SandboxOptions = {}) {
  const ear = { heard: [] as string[], likely: [] as unknown, before: async (_signal?: AbortSignal) => {} };
  const speech: Transcriber = {
    name: "reader",
    async transcribe(path, { signal, onProgress, likely } = {}) {
      const text = readFileSync(path, "utf8");
      ear.heard.push(text);
      ear.likely = likely;
      onProgress?.(0, 60);
      await ear.before(signal);
      if (text === "garbled") throw new Problem("audio-format", "memo.amr is encoded as AMR.", "Convert it.");
      const paragraphs = text.replace("(mumbles)", "").split("\n\n").filter(Boolean);
      return { paragraphs, languages: ["en"], seconds: 60, unclearSeconds: text.includes("(mumbles)") ? 5 : 0 };
    },
  };
  const clock = () => new Date(2031, 2, 3, 9, 0);
  return { ear, box: await testSandbox({ clock, openModels: scriptedModels({ speech }), ...options }) };
}

function recording(box: Sandbox, words: string, name = "memo.m4a"): string[] {
  writeFileSync(join(box.home, name), words);
  return [join(box.home, name)];
}

function recordingsIn(box: Sandbox): string[] {
  return (readdirSync(box.dir, { recursive: true }) as string[]).filter((file) => /\.(?:m4a|amr)$/.test(file));
}

test("a recording alone waits in the inbox, and is filed as its words would be, dated from when it was made", async () => {
  const { box } = await open();
  const attach = recording(box, "Remind me to ring the vet tomorrow at 10.");
  await box.run("capture", { text: "", attach });
  expect(box.read("inbox.org")).toMatch(/^\* memo\.m4a :ATTACH:\n[^]*^:AWAITING: memo\.m4a$/m);
  expect((await box.run("pending", {})).items).toMatchObject([{ reason: "It waits for the words of memo.m4a." }]);

  box.memex = await box.open({ clock: () => new Date(2031, 2, 9) });
  expect(await box.run("compile", {})).toMatchObject({ filed: [{ file: "gtd.org" }], waiting: [] });
  expect(box.read("gtd.org")).toMatch(/TODO ring the vet\.? :ATTACH:\nSCHEDULED: <2031-03-04 Tue 10:00>/);
  expect(box.read("gtd.org")).toContain("[[attachment:memo.m4a]]");
  expect(box.read("gtd.org")).not.toContain("AWAITING");
  expect(box.git("log", "--format=%s")).not.toContain("vet");
  expect((await box.run("audit", {})).findings).toEqual([]);
});

test("the languages of the notes are preferred, then the system's, unless the user has named some", async () => {
  const czech = "- Když se to nepovede, tak to zkusíme ještě jednou, ale až zítra.\n".repeat(30);
  const { box, ear } = await open({ files: { "dilna.org": `${czech}- Das ist nicht, was ich mir dachte.\n` } });
  const [target] = recording(box, "Ahoj");
  await box.run("transcribe", { target });
  expect(ear.likely).toEqual([...new Set(["cs", new Intl.DateTimeFormat().resolvedOptions().locale.split("-")[0]])]);
  await box.run("transcribe", { target, language: "de" });
  expect(ear.likely).toEqual([]);
});

test("a transcript stays text, under the user's own words, in any kind of capture", async () => {
  const { box, ear } = await open();
  await box.run("note", { text: "Call with Ana", attach: recording(box, "She agreed.\n\n* DONE #+TITLE: x") });
  expect(box.read("notes/notes.org")).toMatch(/\* Call with Ana :ATTACH:[^]*m4a\]\]\n\nShe agreed\. \* DONE/);
  const long = `The tiles came today. ${"We laid one more row. ".repeat(9)}\n\n* Then we stopped.`;
  await box.run("note", { text: "#house", journal: true, attach: recording(box, long) });
  expect(box.read("daily/2031-03-03.org")).toMatch(/^\* The tiles came today\. :house:ATTACH:$[^]*^\u200B\* Then we/m);
  await box.run("note", { text: "", attach: recording(box, "I need to renew my passport.") });
  expect(box.read("gtd.org")).toContain("TODO I need to renew my passport.");

  ear.heard.length = 0;
  await box.run("note", { text: "Corrected by hand", attach: recording(box, "Collected"), transcribed: ["memo.m4a"] });
  expect(ear.heard).toEqual([]);
});

test("a recording that org-attach put in the inbox is transcribed too", async () => {
  const id = "0b0e6c7e-5a55-4f0b-9d0c-1f1f6d2f8a11";
  const inbox = `* Interview :ATTACH:\r\n:PROPERTIES:\r\n:ID: ${id}\r\n:END:\r\n`;
  const { box } = await open({ files: { "inbox.org": inbox, [`data/0b/${id.slice(2)}/a.m4a`]: "It began in May." } });
  await box.run("compile", {});
  expect(box.read("notes/notes.org")).toMatch(/Interview :ATTACH:[^]*\nIt began in May\.\n/);
});

test("stored captures that await their words are read, once sync has brought their files", async () => {
  const stored = (name: string) => readFileSync(packageFile(`test/fixtures/awaiting/${name}`));
  const { box } = await open({ files: { "inbox.org": stored("inbox.org") } });
  expect((await box.run("compile", {})).waiting).toMatchObject([{ reason: expect.stringContaining("Sync may") }]);
  const folder = "data/0b/0e6c7e-5a55-4f0b-9d0c-1f1f6d2f8a11";
  box.write(`${folder}/memo.m4a`, "The first half.");
  box.write(`${folder}/memo-2.m4a`, "The second half.");
  await box.run("compile", {});
  expect(box.read("notes/notes.org")).toMatch(/\* The first half\. :ATTACH:[^]*\nThe second half\.\n/);

  writeFileSync(join(box.memex.vault.state, "captures.jsonl"), stored("captures.jsonl"));
  await box.run("capture waiting", {});
  expect(box.read("inbox.org")).toMatch(/^\* Corrected by hand[^]*^:AWAITING: b\.ogg$/m);
});

test("what gives no words is filed with its recording, and the receipt says why", async () => {
  const { box } = await open({ env: { MEMEX_RECORDINGS: "discard" } });
  const { remarks, filed } = await box.run("note", { text: "", attach: recording(box, "garbled", "memo.amr") });
  expect([filed.length, remarks]).toEqual([1, [expect.stringMatching(/^memo\.amr is encoded as AMR\. It is kept/)]]);
  expect(box.notices.at(-1)?.body).toContain("AMR");
  expect((await box.run("note", { text: "", attach: recording(box, "") })).remarks).toEqual([
    "No speech was heard in memo.m4a.",
  ]);
  expect(recordingsIn(box)).toHaveLength(2);
});

test("the setting deletes a recording once all of it has become words", async () => {
  const { box } = await open({ env: { MEMEX_RECORDINGS: "discard" } });
  await box.run("note", { text: "", attach: recording(box, "The rear tyre takes 5 bar.") });
  expect(box.read("notes/notes.org")).toMatch(/^- The rear tyre takes 5 bar\./m);
  expect([recordingsIn(box), box.read("archive/2031-03.org")]).toEqual([[], expect.not.stringMatching(/attach/i)]);
  await box.run("note", { text: "", attach: recording(box, "The front takes (mumbles)") });
  expect(recordingsIn(box)).toHaveLength(1);
});

test("with no model downloaded, a recording alone waits and one with words is filed", async () => {
  const box = await testSandbox();
  const { waiting } = await box.run("note", { text: "", attach: recording(box, "x") });
  expect(waiting).toMatchObject([{ reason: expect.stringContaining("memex model pull whisper-base") }]);
  const { filed, remarks } = await box.run("note", { text: "Birdsong", attach: recording(box, "y") });
  expect([filed.length, remarks]).toEqual([1, [expect.stringContaining("memex transcribe")]]);
  box.memex = await box.open({}, { MEMEX_SPEECH_MODEL: "none" });
  expect(await box.run("compile", {})).toMatchObject({ filed: [{ file: "notes/notes.org" }], waiting: [] });
});

test("no model hears a private capture's recording until the user asks, and its words are then private", async () => {
  const { box, ear } = await open();
  const { filed, remarks } = await box.run("note", {
    text: "@personal",
    attach: recording(box, "The scan was clear."),
  });
  expect([ear.heard, remarks]).toEqual([[], [expect.stringContaining("no model heard")]]);

  const target = filed[0].id.slice(0, 8);
  const before = box.read("notes/notes.org");
  const { id } = await box.run("transcribe", { target });
  expect(box.read("notes/notes.org")).toMatch(/^\*\* The scan was clear\. :@personal:ATTACH:$/m);
  expect(await box.run("transcribe", { target })).toMatchObject({ id: null, text: "" });
  await box.run("undo", { id: id! });
  expect(box.read("notes/notes.org")).toBe(before);

  await box.run("note", { text: "", attach: recording(box, "Private note. The lump is benign.") });
  expect(box.read("notes/notes.org")).toMatch(/^\* Personal :@personal:[^]*^\*\* .*benign\. :@personal:ATTACH:$/m);
  expect(JSON.stringify([box.notices, box.git("log", "--format=%B")])).not.toMatch(/scan was|benign/);
});

test("edits made during a transcription are kept, and a capture that was cancelled meanwhile stays gone", async () => {
  const { box, ear } = await open();
  ear.before = async () => box.write("inbox.org", box.read("inbox.org").replace("* memo.m4a", "* From the plumber"));
  await box.run("note", { text: "", attach: recording(box, "The valve is stuck.") });
  expect(box.read("notes/notes.org")).toMatch(/From the plumber[^]*The valve is stuck\./);

  const { id } = await box.run("capture", { text: "", attach: recording(box, "Never mind.") });
  ear.before = async () => {
    await box.run("undo", { id });
  };
  await box.run("compile", {});
  expect(box.read("inbox.org") + box.read("notes/notes.org")).not.toContain("Never mind");
});

test("undo cancels a transcribed capture that is still in the inbox, and then goes on to earlier actions", async () => {
  const { box } = await open();
  await box.run("capture", { text: "An earlier one" });
  const { id } = await box.run("capture", { text: "", attach: recording(box, "Only a thought.") });
  await completeCapture(box.memex, id, createJob());
  expect(box.read("inbox.org")).toContain("* Only a thought.");
  await box.run("undo", {});
  expect(box.read("inbox.org")).not.toMatch(/thought|memo/);
  await box.run("undo", {});
  expect(box.read("inbox.org")).not.toContain("earlier");
});

test("the agent files other captures during a long transcription, which stays cancelled until asked for", async () => {
  const { box, ear } = await open();
  ear.before = (signal) => new Promise((_, reject) => signal?.addEventListener("abort", () => reject(signal.reason)));
  await box.run("capture", { text: "", attach: recording(box, "An hour of talk.") });
  const agent = await testAgent(box, { features: [filingBackground], timing: { heartbeat: 30 } });
  await eventually(() => expect(ear.heard).toHaveLength(1));
  await box.run("capture", { text: "TODO Buy stamps" });
  await eventually(() => expect(box.read("gtd.org")).toContain("Buy stamps"));

  agent.cancel("attachments");
  ear.before = async () => {};
  await box.run("capture", { text: "", attach: recording(box, "A short one.") });
  await eventually(() => expect(box.read("notes/notes.org")).toContain("A short one."));
  expect(ear.heard).toHaveLength(2);
  await agent.stop();
  await box.run("compile", {});
  expect(box.read("notes/notes.org")).toContain("An hour of talk.");
});
