import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { remindersBackground } from "../../../core/features/reminders/background.ts";
import { remind } from "../../../core/features/reminders/remind.ts";
import { activeStamp } from "../../../core/formats/org/timestamp.ts";
import { readSummaries } from "../../../core/notes/tasks/summaries.ts";
import type { SandboxOptions } from "../../support/sandbox.ts";
import { eventually, testAgent } from "../../support/test-sandbox.ts";
import { edit, org, taskSandbox } from "../tasks/fixtures.ts";

/** A memex in Prague whose clock the test sets. Each look is a restart. */
async function clocked(lines: string[], env: SandboxOptions["env"] = {}) {
  vi.stubEnv("TZ", "Europe/Prague");
  onTestFinished(() => void vi.unstubAllEnvs());
  let now = new Date("2026-04-13T06:00");
  const box = await taskSandbox({ "gtd.org": org(...lines) }, { clock: () => now, env });
  const set = (time: string) => (now = new Date(time.includes("T") ? time : `2026-04-13T${time}`));
  async function at(time: string) {
    set(time);
    const memex = await box.open();
    await remind(
      memex,
      [...(await readSummaries(memex)).files.values()].flatMap(({ entries }) => entries),
    );
    return box.notices.splice(0).map(({ title, body }) => `${title} | ${body}`);
  }
  return { box, at, set };
}

const BANK = "* TODO Call the bank\nSCHEDULED: <2026-04-13 Mon 16:55>";

test("a reminder comes at its time, once, and only for what has a time and is open", async () => {
  const { at } = await clocked([
    BANK,
    "* TODO All day\nSCHEDULED: <2026-04-13 Mon>",
    "* DONE Over\nSCHEDULED: <2026-04-13 Mon 16:55>",
  ]);
  expect(await at("16:54:59")).toEqual([]);
  expect(await at("16:55")).toEqual(["Call the bank | At 16:55"]);
  expect([await at("16:55:03"), await at("17:30"), await at("2026-04-14T16:55")].flat()).toEqual([]);
});

test("APPT_WARNTIME outranks the usual lead, in any file", async () => {
  const { box, at } = await clocked([BANK], { MEMEX_REMINDER_LEAD: "5" });
  box.write(
    "daily/2026-04-01.org",
    org("* Club\n** Choir\n:PROPERTIES:\n:APPT_WARNTIME: 45\n:END:\n<2026-04-13 Mon 17:00-18:00>"),
  );
  expect(await at("16:14")).toEqual([]);
  expect(await at("16:15")).toEqual(["Choir | At 17:00–18:00, in 45 minutes · Club"]);
  expect(await at("16:50")).toEqual(["Call the bank | At 16:55, in 5 minutes"]);
  expect(await at("17:00")).toEqual([]);
});

test("what was missed comes as one summary, and nothing from before the first run", async () => {
  const { at } = await clocked([
    BANK,
    "* TODO Pills\nSCHEDULED: <2026-04-10 Fri 05:30 +1d>",
    "* Gone\n<2026-04-13 Mon 05:45>",
  ]);
  expect(await at("06:00")).toEqual([]);
  expect(await at("2026-04-16T09:00")).toEqual([
    "You missed 2 reminders | 2026-04-13 Mon 16:55  Call the bank\n05:30  Pills",
  ]);
  expect(await at("2026-04-17T05:30")).toEqual(["Pills | At 05:30"]);
});

test("neither a clock that is set back nor a journey west repeats one, and a journey east loses none", async () => {
  const { at } = await clocked([BANK, "* Supper\n<2026-04-13 Mon 19:00>"]);
  expect(await at("16:55")).toHaveLength(1);
  expect([await at("15:00"), await at("16:55")].flat()).toEqual([]);
  vi.stubEnv("TZ", "Europe/London");
  expect(await at("2026-04-13T15:55Z")).toEqual([]);
  vi.stubEnv("TZ", "Asia/Tokyo");
  expect(await at("2026-04-13T16:00Z")).toEqual(["You missed 1 reminder | 2026-04-13 Mon 19:00  Supper"]);
});

test("the hour that summer time skips, and the one that it repeats, each remind once", async () => {
  const { at } = await clocked(["* Spring\n<2027-03-28 Sun 02:30>", "* Autumn\n<2026-10-25 Sun 02:30>"]);
  await at("2026-10-25T00:00Z");
  expect(await at("2026-10-25T00:30Z")).toEqual(["Autumn | At 02:30"]);
  expect([await at("2026-10-25T01:00Z"), await at("2026-10-25T01:30Z"), await at("2027-03-28T00:59Z")].flat()).toEqual(
    [],
  );
  expect(await at("2027-03-28T01:00Z")).toEqual([expect.stringMatching(/^Spring \| At 02:30/)]);
  expect(await at("2027-03-28T01:30Z")).toEqual([]);
});

test("a task that is renamed or moved is not new, one with another time is, and one that syncs in late is not lost", async () => {
  const { box, at } = await clocked([BANK]);
  await at("16:00");
  await at("16:55");
  edit(box, "gtd.org", "Call the bank", "Ring the bank");
  expect(await at("16:56")).toEqual([]);
  box.write("gtd.org", org("* Money", `*${BANK}`));
  expect(await at("16:57")).toEqual([]);
  edit(box, "gtd.org", "16:55", "17:10");
  box.write("phone.org", org("* TODO Post\nSCHEDULED: <2026-04-13 Mon 16:30>"));
  expect(await at("17:10")).toEqual(["You missed 1 reminder | 16:30  Post", "Call the bank | At 17:10 · Money"]);
});

test("a snooze changes no note, lasts through a restart, and ends with its task", async () => {
  const { box, at, set } = await clocked([BANK]);
  await at("16:55");
  const snooze = (until: string) => box.run("snooze", { target: "gtd.org:1", until });
  expect((await snooze("10m")).until).toBe("<2026-04-13 Mon 17:05>");
  expect([await at("17:04"), await at("17:05"), await at("17:06")]).toEqual([
    [],
    ["Call the bank | Snoozed until now"],
    [],
  ]);
  expect((await snooze("tomorrow")).until).toBe("<2026-04-14 Tue 09:00>");
  await snooze("off");
  expect(await at("2026-04-14T09:00")).toEqual([]);
  await expect(snooze("yesterday")).rejects.toThrow("is in the past");
  expect(box.read("gtd.org")).toBe(org(BANK));
  set("2026-04-14T10:00");
  await snooze("1h");
  await box.run("state", { target: "gtd.org:1", keyword: "DONE" });
  expect(await at("2026-04-14T11:00")).toEqual([]);
});

test("the morning summary is optional and comes once a day, and no notice has a private word", async () => {
  const lines = [
    "* Clinic :@personal:",
    "** TODO Results\nSCHEDULED: <2026-04-13 Mon 09:00 +1d>",
    "* TODO Tax\nDEADLINE: <2026-04-01 Wed>",
  ];
  expect(await (await clocked(lines)).at("08:00")).toEqual([]);
  const { at } = await clocked(lines, { MEMEX_MORNING: "8:00" });
  expect([await at("07:59"), await at("08:00"), await at("08:30"), await at("09:00")]).toEqual([
    [],
    ["Today: 1 thing, and 1 overdue | 09:00  A private task"],
    [],
    ["A private task | At 09:00"],
  ]);
  expect(await at("2026-04-14T10:00")).toEqual([
    "You missed 1 reminder | 09:00  A private task",
    "Today: 2 overdue | ",
  ]);
});

test("turned off, they neither come nor pile up", async () => {
  const { box, at } = await clocked([BANK], { MEMEX_REMINDERS: "off" });
  expect([await at("16:00"), await at("16:55"), await at("19:00")].flat()).toEqual([]);
  box.env.MEMEX_REMINDERS = "on";
  expect(await at("19:01")).toEqual([]);
});

test("a stored ledger keeps what has fired and what is snoozed", async () => {
  const { box, at } = await clocked([BANK]);
  await at("06:00");
  const stored = join(box.memex.vault.state, "reminders.json");
  copyFileSync(packageFile("test/fixtures/reminders/reminders.json"), stored);
  expect([await at("16:56"), await at("17:05")]).toEqual([[], ["Call the bank | Snoozed until now"]]);
});

test("of two agents, one reminds of a task that was saved while they ran", async () => {
  const { box, set } = await clocked([]);
  const options = { features: [remindersBackground], timing: { retry: 20 } };
  await testAgent(box, options);
  await testAgent(Object.create(box, { memex: { value: await box.open() } }), options);
  box.write("gtd.org", org(BANK, "* Later\n<2026-04-13 Mon 16:57>"));
  set("16:55");
  await eventually(() => expect(box.notices).not.toEqual([]));
  set("16:57");
  await eventually(() => expect(box.notices.map(({ title }) => title)).toEqual(["Call the bank", "Later"]));
});

test("memex watch prints them", async () => {
  const soon = activeStamp(new Date(Date.now() + 3_600_000), true);
  const box = await taskSandbox({
    "gtd.org": org(`* TODO Ferry\nSCHEDULED: ${soon}\n:PROPERTIES:\n:APPT_WARNTIME: 90\n:END:`),
  });
  const child = box.spawn(["watch"]);
  onTestFinished(() => new Promise<void>((resolve) => child.once("close", () => resolve()).kill()));
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  await eventually(() => expect(printed).toMatch(/^Reminder: Ferry {2}\(gtd.org:1\)\n {2}At .*, in \d+ minutes\n/m));
});
