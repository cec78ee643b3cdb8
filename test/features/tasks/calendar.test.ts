import fc from "fast-check";
import ICAL from "ical.js";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { DAY } from "../../../core/formats/civil/days.ts";
import { wallStamp } from "../../../core/formats/org/timestamp.ts";
import { emacs } from "../../support/emacs.ts";
import { org, taskSandbox } from "./fixtures.ts";

const TODAY = Date.UTC(2026, 3, 13);
const day = fc.oneof(fc.integer({ min: -12, max: 20 }), fc.integer({ min: -800, max: 90 }));
const time = fc.constantFrom("", "", " 09:30", " 7:05", " 14:00-15:30");
const repeater = fc.constantFrom("", "", "", " +1d", " +3d", " ++1w", " .+2w", " +1m", " +1y", " +0d");
const notice = fc.constantFrom("", "", " -2d", " -10d", " --3d", " -60d", " -1w", " -2m");
const stampOf = (ahead: number, ...rest: string[]) => wallStamp(TODAY + ahead * DAY, false, rest.join(""));
const planned = fc.tuple(day, time, repeater, notice).map((parts) => stampOf(...parts));
const appointment = fc.oneof(
  fc.tuple(day, time, repeater).map((parts) => stampOf(...parts)),
  fc
    .tuple(fc.integer({ min: -5, max: 8 }), fc.integer({ min: 1, max: 6 }), fc.constantFrom("", " 10:00"))
    .map(([from, length, at]) => `${stampOf(from, at)}--${stampOf(from + length, at && " 16:00")}`),
);
const entry = fc
  .record({
    stars: fc.constantFrom("*", "**", "***"),
    todo: fc.constantFrom("TODO ", "TODO ", "NEXT ", ""),
    tags: fc.constantFrom("", "", " :home:", " :work:phone:"),
    scheduled: fc.option(planned, { freq: 2 }),
    deadline: fc.option(planned, { freq: 2 }),
    category: fc.option(fc.constantFrom("Garden", "Club"), { freq: 2 }),
    habit: fc.option(fc.integer({ min: -9, max: 3 }), { freq: 2 }),
    isHabit: fc.integer({ min: 0, max: 9 }).map((lot) => lot === 5),
    stamps: fc.array(appointment, { maxLength: 2 }),
  })
  .map(({ stars, todo, tags, scheduled, deadline, category, habit, isHabit, stamps }) => {
    const dates = isHabit
      ? [`SCHEDULED: ${stampOf(habit ?? 0, " .+2d/4d")}`]
      : [deadline && `DEADLINE: ${deadline}`, scheduled && `SCHEDULED: ${scheduled}`];
    const properties = [category && `:CATEGORY: ${category}`, isHabit && ":STYLE: habit"].filter(Boolean);
    const drawer = properties.length > 0 ? [":PROPERTIES:", ...properties, ":END:"] : [];
    return [`${stars} ${todo}Thing${tags}`, dates.filter(Boolean).join(" "), ...drawer, ...stamps]
      .filter(Boolean)
      .join("\n");
  });

const KINDS: Record<string, string> = {
  "upcoming-deadline": "deadline",
  "past-scheduled": "scheduled",
  timestamp: "appointment",
  block: "appointment",
};

test("the week has the lines of Emacs's own agenda, with their times, categories and tags", async () => {
  const text = org(
    "#+TODO: TODO NEXT | DONE\n#+FILETAGS: :life:\n#+CATEGORY: Diary",
    ...fc.sample(entry, { seed: 17, numRuns: 400 }),
    `* COMMENT Draft\n** TODO Hidden\nSCHEDULED: ${stampOf(0)}`,
    `* Old :ARCHIVE:\n** TODO Hidden\nSCHEDULED: ${stampOf(0)}`,
  );
  const sandbox = await taskSandbox({ "a.org": text });
  const script = packageFile("test/features/tasks/agenda.el");
  const theirs = JSON.parse(emacs(["-Q", "-l", script, "2026-04-13", "7", sandbox.path("a.org")])).map(
    ({ ahead, line, type, time: at, category, tags }) =>
      [line, ahead, KINDS[type] ?? type, at, category, tags.join(":")].join(" "),
  );
  const { days = [] } = await sandbox.run("agenda", { week: true });
  const ours = days.flatMap(({ items }, ahead) =>
    items.map(({ line, when, category, tags }) =>
      [line, ahead, when.kind, when.time && Number(when.time.replace(":", "")), category, tags.join(":")].join(" "),
    ),
  );
  expect(theirs.length).toBeGreaterThan(800);
  expect(ours.sort()).toEqual(theirs.sort());
});

const DATED = {
  "gtd.org": org(
    "* TODO Renew the passport, at last; really :errand:\nDEADLINE: <2026-04-20 Mon>",
    "* Choir\n:PROPERTIES:\n:APPT_WARNTIME: 30\n:END:\n<2026-04-06 Mon 19:00-20:30 +1w>",
    `* Fair ${"in Brno ".repeat(12)}\n<2026-04-12 Sun>--<2026-04-14 Tue>`,
    "* TODO See the counsellor :@personal:\nSCHEDULED: <2026-04-13 Mon 08:00>",
    "* DONE Over\nSCHEDULED: <2026-04-13 Mon>",
  ),
};

test("today reads as a day", async () => {
  const { stdout } = await (await taskSandbox({})).cli(["agenda", "--today"]);
  expect(stdout).toMatch(/\(today\)\n {2}Nothing planned/);
  const { days } = await (await taskSandbox(DATED)).run("agenda", { today: true });
  expect(
    days?.[0]?.items.map(({ title, when, late, span }) => [title.slice(0, 5), when.time, when.until, late, span]),
  ).toEqual([
    ["See t", "08:00", null, 0, null],
    ["Choir", "19:00", "20:30", 0, null],
    ["Fair ", null, null, 0, [2, 3]],
    ["Renew", null, null, -7, null],
  ]);
});

test.each(["Pacific/Auckland", "America/Los_Angeles"])(
  "the exported calendar reads back in %s, with no private word",
  async (TZ) => {
    const { stdout } = await (await taskSandbox(DATED)).cli(["agenda", "--ics"], { env: { TZ } });
    expect(stdout.split("\r\n").filter((line) => line.includes("\n") || Buffer.byteLength(line) > 75)).toEqual([]);
    expect(stdout).not.toMatch(/counsellor|personal/);
    const events = new ICAL.Component(ICAL.parse(stdout)).getAllSubcomponents("vevent").map((event) => {
      const value = (name: string, of = event) => of.getFirstPropertyValue(name)?.toString() ?? null;
      const alarm = event.getFirstSubcomponent("valarm");
      return [
        value("summary")?.slice(0, 40),
        value("dtstart"),
        value("dtend"),
        value("rrule"),
        alarm && value("trigger", alarm),
      ];
    });
    expect(events).toEqual([
      ["Due: Renew the passport, at last; really", "2026-04-20", "2026-04-21", null, null],
      ["Choir", "2026-04-06T19:00:00", "2026-04-06T20:30:00", "FREQ=WEEKLY", "-PT30M"],
      ["Fair in Brno in Brno in Brno in Brno in ", "2026-04-12", "2026-04-15", null, null],
      ["Private", "2026-04-13T08:00:00", "2026-04-13T09:00:00", null, "PT0S"],
    ]);
  },
);
