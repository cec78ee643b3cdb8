import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_KEYWORDS } from "../../../core/formats/org/keywords.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { parseCaptureText } from "../../../core/notes/captures/syntax.ts";
import type { CaptureKind } from "../../../core/vault/capture-log.ts";
import { awkwardText } from "../../support/org-arbitraries.ts";

// A Monday evening.
const context = { keywords: DEFAULT_KEYWORDS, privacy: new Privacy(["secret"]), now: new Date(2026, 3, 13, 18, 40) };
const read = (text: string, kind: CaptureKind = "note") => parseCaptureText(text, kind, context);

test.each([
  ["due:fri", "<2026-04-17 Fri>"],
  ["due:mon", "<2026-04-13 Mon>"],
  ["due:today", "<2026-04-13 Mon>"],
  ["Due: tomorrow", "<2026-04-14 Tue>"],
  ["due:fri 5pm", "<2026-04-17 Fri 17:00>"],
  ["due:2026-05-01", "<2026-05-01 Fri>"],
  ["due:2026-05-01 14:30", "<2026-05-01 Fri 14:30>"],
  ["due:may 3", "<2026-05-03 Sun>"],
  ["due:jan 3", "<2027-01-03 Sun>"],
  ["due:3.5.", "<2026-05-03 Sun>"],
  ["due:1.2.", "<2027-02-01 Mon>"],
  ["due:25/12", "<2026-12-25 Fri>"],
  ["due:+3d", "<2026-04-16 Thu>"],
  ["due:next-week", "<2026-04-20 Mon>"],
  ["due:1.2.27", "<2027-02-01 Mon>"],
  ["due:in 2 weeks", "<2026-04-27 Mon>"],
])("%s is the deadline %s", async (marker, deadline) => {
  expect(await read(`TODO pay ${marker} online`)).toMatchObject({ title: "pay online", deadline, scheduled: null });
});

test("a dotted date keeps its day first before punctuation", async () => {
  expect(await read("TODO pay due:1.2.2027, online")).toMatchObject({ deadline: "<2027-02-01 Mon>" });
});

test.each(["due:someday", "due:3/4", "due:31.2.", "due:2026-02-30", "due:2912341d", "due:1.2.0050", "on:monitor"])(
  "%s names no one date, so it stays in the text and is pointed out",
  async (marker) => {
    const unread = { title: `pay ${marker}`, deadline: null, scheduled: null, unread: [marker] };
    expect(await read(`TODO pay ${marker}`)).toMatchObject(unread);
  },
);

test.each([
  ["TODO call tomorrow about friday", { title: "call about friday", scheduled: "<2026-04-14 Tue>", deadline: null }],
  ["rent is due Friday +house", { kind: "note", title: "rent is due Friday +house", deadline: null, project: null }],
  ["pay rent on:fri +house", { kind: "task", title: "pay rent", scheduled: "<2026-04-17 Fri>", project: "house" }],
  ["the switch says on:off", { kind: "note", title: "the switch says on:off", unread: [] }],
  ["Minutes\nrent due:fri", { kind: "note", body: "rent due:fri" }],
  [
    "NEXT tile +New_bathroom on:wed",
    { todo: "NEXT", title: "tile", project: "New bathroom", scheduled: "<2026-04-15 Wed>" },
  ],
  ['TODO +"Střecha 2" ring +420 555', { title: "ring +420 555", project: "Střecha 2" }],
  ["TODOS pile up", { kind: "note", todo: null }],
  ["DONE with the fence", { kind: "note", todo: null, title: "DONE with the fence" }],
  ["a #garden tip #to-read #zdraví", { title: "a #garden tip", tags: ["garden", "to_read", "zdraví"] }],
  ["bug #123 in C# at a.org/#top is #ff0000", { title: "bug #123 in C# at a.org/#top is #ff0000", tags: [] }],
  ["use `x #define y`", { tags: [] }],
  ["#only", { title: "#only", tags: ["only"] }],
  ["mood\nlow @Personal today", { body: "low @Personal today", tags: ["@personal"], private: true }],
  ["pin #secret", { title: "pin", tags: ["secret"], private: true }],
])("%j is understood", async (text, expected) => {
  expect(await read(text)).toMatchObject(expected);
});

test("a chosen kind holds", async () => {
  expect(await read("water due:fri", "task")).toMatchObject({ todo: "TODO", title: "water" });
  expect(await read("TODO lists tire me", "journal")).toMatchObject({ kind: "journal", title: "TODO lists tire me" });
});

test("no word of a note is dropped, unless it became a tag", async () => {
  const words = (text: string) => text.match(/\S+/g) ?? [];
  const keeps = fc.asyncProperty(awkwardText, async (text) => {
    const { title, body } = await read(`note ${text}`);
    const untagged = (all: string[]) => all.filter((word) => !word.startsWith("#"));
    expect(untagged(words(`${title} ${body}`))).toEqual(untagged(words(`note ${text}`)));
  });
  await fc.assert(keeps, { seed: 10, numRuns: 500 });
});
