import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { DEFAULT_KEYWORDS } from "../../../core/formats/org/keywords.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { type SyntaxContext, parseCaptureText } from "../../../core/notes/captures/syntax.ts";

const context = { keywords: DEFAULT_KEYWORDS, privacy: new Privacy([]), now: new Date(2026, 3, 13, 10, 40) };
const task = (text: string, more: Partial<SyntaxContext> = {}) =>
  parseCaptureText(text, "task", { ...context, ...more });
const note = (text: string, more: Partial<SyntaxContext> = {}) =>
  parseCaptureText(text, "note", { ...context, ...more });

const ROWS = ["en", "cs", "de", "fr", "es"]
  .flatMap((code) => readFileSync(packageFile(`test/formats/dates/phrases/${code}.txt`), "utf8").split("\n"))
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => {
    const [typed = "", title, scheduled, deadline, unclear, words] = line.split("|");
    return {
      typed,
      expected: {
        title: title === "=" ? typed : title,
        scheduled: scheduled ? `<${scheduled}>` : null,
        deadline: deadline ? `<${deadline}>` : null,
        unread: unclear ? [unclear] : [],
        recurrence: words ? { words } : null,
      },
    };
  });

test.each(ROWS)("$typed", async ({ typed, expected }) => {
  expect(await task(typed)).toMatchObject(expected);
});

test("the phrases that were held out are read as labelled", async () => {
  const short = (stamp: string | null) =>
    stamp
      ?.slice(1, -1)
      .replace(/^2026-/, "")
      .replace(/ [A-Z]\w\w/, "");
  const rows = readFileSync(packageFile("test/formats/dates/phrases/held-out.txt"), "utf8").match(/^[^#\n].*/gm) ?? [];
  expect(rows.length).toBeGreaterThan(200);
  for (const [typed = "", label = ""] of rows.map((row) => row.split("|"))) {
    const { scheduled, deadline, recurrence } = await task(typed, { now: new Date(2026, 9, 15, 14, 20) });
    const read = [short(scheduled), deadline && `!${short(deadline)}`, recurrence?.words];
    expect(read.filter(Boolean).join(" "), typed).toBe(label);
  }
});

test("no phrase schedules a fact, or a task that is captured literally", async () => {
  for (const { typed } of ROWS) {
    const untouched = { title: typed, scheduled: null, deadline: null, remarks: [] };
    if (!/\b(?:due|on):/.test(typed)) expect(await note(typed)).toMatchObject({ ...untouched, kind: "note" });
    expect(await task(typed, { literal: true })).toMatchObject(untouched);
  }
});

test.each([
  ["Remind me at 4:55pm to call the bank", "call the bank", "<2026-04-13 Mon 16:55>"],
  ["remind me to call the bank in 2 hours", "call the bank", "<2026-04-13 Mon 12:40>"],
  ["Remind me tomorrow to call the bank at 3pm", "call the bank", "<2026-04-14 Tue 15:00>"],
  ["Please remind me in the morning about the bins", "the bins", "<2026-04-14 Tue 09:00>"],
  ["remind me tomorrow that the party is on Saturday", "the party is on Saturday", "<2026-04-14 Tue>"],
  ["remind me on Friday to book the hall 3 May", "book the hall 3 May", "<2026-04-17 Fri>"],
  ["Reminder: dentist Friday 9am", "dentist", "<2026-04-17 Fri 09:00>"],
  ["Call the bank, remind me at 5pm", "Call the bank", "<2026-04-13 Mon 17:00>"],
  ["Don’t forget to water the ferns tomorrow", "water the ferns", "<2026-04-14 Tue>"],
  ["Připomeň mi zítra v 10 zavolat mámě", "zavolat mámě", "<2026-04-14 Tue 10:00>"],
  ["Erinnere mich morgen daran, Milch zu kaufen", "Milch zu kaufen", "<2026-04-14 Tue>"],
  ["Rappelle-moi demain à 9h d'appeler Paul", "appeler Paul", "<2026-04-14 Tue 09:00>"],
  ["Recuérdame el viernes que pague la luz", "pague la luz", "<2026-04-17 Fri>"],
  ["remind me to oil the gate", "oil the gate", null],
  ["remind me on 3/4 to oil the gate", "on 3/4 to oil the gate", null],
])("%j is a task", async (typed, title, scheduled) => {
  expect(await note(typed)).toMatchObject({ kind: "task", todo: "TODO", title, scheduled });
});

test.each([
  "the treaty was signed in May",
  "Remind me what the gate code is",
  "Remember to salt the water",
  "These streets remind me of Sunday",
])("%j stays a note", async (typed) => {
  expect(await note(typed)).toMatchObject({ kind: "note", title: typed, scheduled: null });
  expect(await task(typed)).toMatchObject({ title: typed, scheduled: null });
});

test.each([
  ["[#A] file the return", "A"],
  ["file the return !2", "B"],
  ["file the return p3 tomorrow #tax", "C"],
])("%j has a priority", async (typed, priority) => {
  expect(await task(typed)).toMatchObject({ title: "file the return", priority });
});

test("words that the user keeps stay text, and the rest is still read", async () => {
  const typed = "watch the match tomorrow 3pm by Friday !1";
  const { taken } = await task(typed);
  expect(taken.map(({ words }) => words)).toEqual(["tomorrow 3pm", "by Friday", "!1"]);
  expect(await task(typed, { keep: ["tomorrow 3pm", "!1"] })).toMatchObject({
    title: "watch the match tomorrow 3pm !1",
    scheduled: null,
    priority: null,
    deadline: "<2026-04-17 Fri>",
  });
});

test("a month after its 31st is the end of the next, and a late 'tonight' is still today", async () => {
  expect((await task("pay in a month", { now: new Date(2027, 0, 31) })).scheduled).toBe("<2027-02-28 Sun>");
  expect((await task("pay tonight", { now: new Date(2027, 0, 31, 22) })).scheduled).toBe("<2027-01-31 Sun>");
});

test("every word is in the title or in a chip", async () => {
  const vocabulary = ROWS.flatMap(({ typed }) => typed.split(" "));
  const letters = (...texts: string[]) => Array.from(texts.join("").replaceAll(/[^\p{L}\p{N}]/gu, "")).sort();
  const keeps = fc.asyncProperty(fc.array(fc.constantFrom(...vocabulary), { maxLength: 8 }), async (words) => {
    const typed = ["fix", ...words].join(" ");
    const { title, taken } = await task(typed);
    expect(letters(title, ...taken.map((chip) => chip.words))).toEqual(letters(typed));
  });
  await fc.assert(keeps, { seed: 17, numRuns: 3000 });
});
