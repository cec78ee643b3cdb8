import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, expect, test, vi } from "vitest";
import { findBacklog } from "../../core/features/distill/backlog.ts";
import { eventually, testAgent, testSandbox } from "../support/test-sandbox.ts";

const YEAR = 365 * 86_400_000;

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

function setClock(time: number | string) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(time), shouldAdvanceTime: true });
}

test.each([-YEAR, YEAR])("work that waits for a quiet spell is done after the clock jumps by %d ms", async (jump) => {
  const box = await testSandbox({ files: { "gtd.org": "#+TODO: TODO NEXT | DONE\n* TODO Sweep\n" } });
  await box.run("promote", {});
  await testAgent(box, { timing: { debounce: 10, retry: 20, heartbeat: 20, quiet: 1500, commit: 100 } });
  appendFileSync(box.path("inbox.org"), "* Rhubarb likes shade\n");
  box.write("gtd.org", box.read("gtd.org").replace("TODO Sweep", "DONE Sweep"));
  await sleep(300);
  setClock(Date.now() + jump);
  await box.run("capture", { text: "Leeks like sun" });
  await eventually(() => {
    expect(box.git("show", "HEAD:gtd.org")).toContain('- State "DONE"');
    const filed = box.git("show", "HEAD:notes/notes.org").match(/Rhubarb|Leeks/g);
    expect(filed?.sort()).toEqual(["Leeks", "Rhubarb"]);
  });
});

test("the newest action is the last one made, even if the clock was set back before it", async () => {
  const box = await testSandbox();
  await box.run("note", { text: "Rhubarb likes shade" });
  setClock(Date.now() - YEAR);
  await box.run("note", { text: "Leeks like sun" });
  await box.run("undo", {});
  expect(box.read("notes/notes.org").match(/Rhubarb|Leeks/g)).toEqual(["Rhubarb"]);
});

test("a journal entry stays on the day that it was written, wherever it is filed and read", async () => {
  vi.stubEnv("TZ", "Pacific/Auckland");
  const box = await testSandbox({ clock: () => new Date("2026-04-13T12:30:00Z") });
  await box.run("capture", { text: "Could not sleep", journal: true });
  vi.stubEnv("TZ", "America/Los_Angeles");
  await box.run("capture", { text: "Landed", journal: true });
  await box.run("compile", {});
  expect(box.read("daily/2026-04-14.org")).toMatch(/Could not sleep[^]*\[2026-04-14 Tue 00:30\]/);
  expect(box.read("daily/2026-04-13.org")).toMatch(/Landed[^]*\[2026-04-13 Mon 05:30\]/);
  const hashes = async () => (await findBacklog(await box.open(), false)).pending.map(({ hash }) => hash);
  const before = await hashes();
  vi.stubEnv("TZ", "Asia/Kathmandu");
  expect(await hashes()).toEqual(before);
});

test.each([
  ["Europe/Prague", "2026-03-28 Sat 02:30 +1d", "2026-03-29 Sun 02:30 +1d"],
  ["Europe/Prague", "2026-10-24 Sat 09:00 +1w", "2026-10-31 Sat 09:00 +1w"],
  ["America/Santiago", "2026-09-05 Sat +1d", "2026-09-06 Sun +1d"],
])("in %s a task that repeats across a change of the clocks keeps its time: %s", async (zone, from, to) => {
  vi.stubEnv("TZ", zone);
  const files = { "gtd.org": `#+TODO: TODO NEXT | DONE\n* TODO Water\nSCHEDULED: <${from}>\n` };
  const box = await testSandbox({ files, clock: () => new Date(`${from.slice(0, 10)}T23:30`) });
  expect((await box.run("agenda", {})).items).toMatchObject([{ group: "today" }]);
  await box.run("state", { target: "gtd.org:2", keyword: "DONE" });
  expect(box.read("gtd.org")).toContain(`SCHEDULED: <${to}>`);
  expect((await box.run("agenda", {})).items).toMatchObject([{ group: "upcoming" }]);
  await box.run("capture", { text: `TODO Rest due:tomorrow` });
  const tomorrow = new Date(Date.parse(from.slice(0, 10)) + 86_400_000).toISOString().slice(0, 10);
  expect(box.read("inbox.org")).toContain(`DEADLINE: <${tomorrow}`);
});
