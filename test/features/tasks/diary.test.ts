import { existsSync } from "node:fs";
import ICAL from "ical.js";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { dueReminders } from "../../../core/features/reminders/due.ts";
import { DAY } from "../../../core/formats/civil/days.ts";
import { readCalendar } from "../../../core/notes/tasks/calendar.ts";
import { readSummaries } from "../../../core/notes/tasks/summaries.ts";
import { pythonOccurrences } from "../../support/calendars.ts";
import { emacs } from "../../support/emacs.ts";
import { headlines, org, taskSandbox } from "./fixtures.ts";

function emacsAgenda(path: string, days: number, style = "american"): any[] {
  const setUp = `(progn (require 'calendar) (require 'cal-iso) (setq calendar-date-style '${style}))`;
  const script = packageFile("test/features/tasks/agenda.el");
  return JSON.parse(emacs(["-Q", "--eval", setUp, "-l", script, "2026-04-13", String(days), path])) ?? [];
}

const EXPRESSIONS = [
  "(diary-float t 4 2)",
  "(diary-float t 5 -1)",
  "(diary-float t 0 5)",
  "(diary-float '(3 6 9 12) 1 -2)",
  "(diary-float 11 2 1 2)",
  "(diary-float t 3 -1 3)",
  "(diary-float t 6 1 31)",
  "(diary-anniversary 10 31 1948)",
  "(diary-anniversary 2 29 2000)",
  "(diary-anniversary 5 1)",
  "(org-anniversary 2026 5 14)",
  "(diary-block 12 24 2026 1 2 2027)",
  "(org-block 2026 4 1 2026 4 15)",
  "(diary-cyclic 50 3 1 2026)",
  "(org-cyclic 14 2026 6 1)",
  "(diary-date t 15 t)",
  "(diary-date '(1 7) '(1 31) 2027)",
  "(org-date t t 31)",
  "(org-class 2026 9 1 2027 1 20 3 44 52 53)",
  '(and (org-block 2026 4 14 9999 12 31) (memq (calendar-day-of-week date) \'(1 3 5)) "07:00-08:00")',
  "(and (org-block 2026 4 14 2027 3 3) (or (diary-float t 2 1) (diary-float t 2 3)))",
  "(and (= 5 (calendar-day-of-week date)) (not (diary-float t 5 1)) (diary-date '(5 6) t t))",
  "(= (calendar-extract-day date) (calendar-last-day-of-month (calendar-extract-month date) (calendar-extract-year date)))",
  "(let ((day (cadr date)) (name (calendar-day-of-week date))) (if (= day 21) (<= 1 name 5) (and (memq day '(19 20)) (= name 5))))",
  "(when (zerop (mod (car (calendar-iso-from-absolute (calendar-absolute-from-gregorian date))) 4)) (eq 2 (calendar-day-of-week date)))",
  "(diary-offset '(diary-float t 2 2) 1)",
];

/** Each expression in one of the places where it may stand, and repeaters that run over a month's end. */
const DIARY = org(
  "* Wedding\n%%(org-anniversary 1990 7 4) The %d%s year",
  ...EXPRESSIONS.map(
    (form, at) =>
      [
        `* E${at}\n<%%${form}>`,
        `* TODO E${at} 9:30pm\nSCHEDULED: <%%${form}>`,
        `* DONE E${at}\n%%${form} 10:15-11:00 Line ${at}`,
        `* E${at}\n:PROPERTIES:\n:REPEATS: <%%${form}>\n:END:`,
        `* TODO E${at}\nDEADLINE: <%%${form}>`,
      ][at === 19 ? 3 : at % 5],
  ),
  "* Birthdays\n%%(diary-remind '(diary-anniversary 6 2 2015) '(1 7)) Ada is %d\n&%%(diary-cyclic 100\n 1 1 2026) Turn %d",
  "* Not dates\n# <%%(diary-date t t t)>\n %%(diary-date t t t) Indented\n#+begin_src org\n%%(diary-date t t t) Code\n#+end_src",
  "* COMMENT Old\n%%(diary-date t t t) Hidden",
  "* Rent\n<2026-05-31 Sun +1m>\n* Fee\n<2026-04-30 Thu 08:00 +2m>\n* Card\n<2026-04-29 Wed +1m>\n* Leap\n<2024-02-29 Thu +1y>",
);

function icalJsOccurrences(text: string, before: string): string[] {
  return new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent").flatMap((part) => {
    const event = new ICAL.Event(part);
    const [found, times] = [[] as string[], event.iterator()];
    for (let at = times.next(); at && at.toString() < before; at = times.next()) {
      found.push(`${at.toString().slice(0, 16)} ${event.summary}`);
    }
    return found;
  });
}

test("diary expressions and month ends fall on Emacs's days, in the agenda and in the export", async () => {
  const [sandbox, count] = [await taskSandbox({ "a.org": DIARY }), 700];
  const theirs = emacsAgenda(sandbox.path("a.org"), count);
  const { days } = await readCalendar(sandbox.memex, count);
  const ours = days.flatMap(({ items }, ahead) =>
    items.map(({ line, when, title, editable }) =>
      [line, ahead, when.time && Number(when.time.replace(":", "")), editable ? "" : title].join(" "),
    ),
  );
  const lines = theirs.map(({ line, ahead, time, type, text }) =>
    [line, ahead, time, type === "sexp" ? text : ""].join(" "),
  );
  expect(new Set(theirs.map(({ line }) => line)).size).toBe(EXPRESSIONS.length + 7);
  expect(ours.sort()).toEqual(lines.sort());

  const { ics = "", unevaluated } = await sandbox.run("agenda", { ics: true });
  expect(unevaluated).toEqual([]);
  // Past the ten years that are written out, only rules remain, so the export is compared over nine.
  const shown = (await readCalendar(sandbox.memex, 9 * 365)).days.flatMap(({ date, items }) =>
    items.map(
      ({ when, title }) =>
        `${date}${when.time ? `T${when.time}` : ""} ${when.kind === "deadline" ? "Due: " : ""}${title}`,
    ),
  );
  const within = (rows: string[]) => rows.filter((row) => row >= "2026-04-13" && row < "2035").sort();
  expect(within(icalJsOccurrences(ics, "2035"))).toEqual(within(shown));
  expect(within(pythonOccurrences(ics, 2026, 2035))).toEqual(within(shown));
  expect(ics).toContain("RRULE:FREQ=MONTHLY;BYDAY=2TH\r\n");
});

test.each([
  [
    "european",
    "(diary-anniversary 5 4 1990)",
    "(diary-block 14 4 2026 2 5 2026)",
    "(diary-cyclic 3 1 4 2026)",
    "(diary-date 4 5 t)",
  ],
  [
    "iso",
    "(diary-anniversary 1990 5 4)",
    "(diary-block 2026 4 14 2026 5 2)",
    "(diary-cyclic 3 2026 4 1)",
    "(diary-date t 5 4)",
  ],
])("dates are read in the %s style, by a setting or by the file's own variable", async (style, ...forms) => {
  const text = org("* Dates", ...forms.map((form) => `%%${form} Thing`));
  const set = await taskSandbox({ "a.org": text }, { env: { MEMEX_DIARY_STYLE: style } });
  const theirs = emacsAgenda(set.path("a.org"), 40, style).map(({ line, ahead }) => `${line} ${ahead}`);
  const local = await taskSandbox({ "a.org": `${text}# Local Variables:\n# calendar-date-style: ${style}\n# End:\n` });
  for (const { memex } of [set, local]) {
    const ours = (await readCalendar(memex, 40)).days.flatMap(({ items }, ahead) =>
      items.map(({ line }) => `${line} ${ahead}`),
    );
    expect(ours.sort()).toEqual(theirs.sort());
  }
});

test("an expression that cannot be worked out is listed with the reason, and is not run", async () => {
  const sandbox = await taskSandbox({});
  const mark = sandbox.path("ran");
  const reasons = {
    [`<%%(or (diary-date t t t) (write-region "" nil "${mark}"))>`]: "calls write-region",
    "%%(diary-sunrise-sunset)": "calls diary-sunrise-sunset",
    "%%(diary-anniversary 25 12 1990) Noel": "MEMEX_DIARY_STYLE",
    "%%(and my-flag t) Flag": "value of my-flag",
    "%%(org-class 2026 1 1 2026 12 1 1 'holidays) Class": "holidays",
    "<%%(> (cadr date) 20)>": "first >",
    "%%(diary-float t 4) Short": "number of arguments",
    "%%(diary-cyclic 0 1 1 2026) Zero": "not valid",
    "%%(constructor date) Odd": "calls constructor",
    [`%%${"(".repeat(50_000)}`]: "parentheses",
  };
  sandbox.write("a.org", org(...Object.keys(reasons).map((line) => `* Entry\n${line}`)));
  const { unevaluated, days = [] } = await sandbox.run("agenda", { week: true });
  expect(unevaluated.map(({ reason }) => reason)).toEqual(
    Object.values(reasons).map((part) => expect.stringContaining(part)),
  );
  expect([days.flatMap(({ items }) => items), existsSync(mark)]).toEqual([[], false]);
  expect((await sandbox.cli(["agenda"])).stdout).toMatch(
    /not worked out\n {2}Entry: It calls write-region.*\(a\.org:1\)/,
  );
});

test("an expression with a time reminds on its days, and is upcoming before them", async () => {
  const sandbox = await taskSandbox({
    "a.org": org(
      "* TODO Bins 19:00\nSCHEDULED: <%%(diary-float t 1 3)>",
      "%%(org-anniversary 2000 4 20) 19:00 Dinner for year %d",
    ),
  });
  expect((await sandbox.run("agenda", {})).items).toMatchObject(
    ["Bins 19:00", "Dinner for year 26"].map((title) => ({
      title,
      group: "upcoming",
      when: { date: "2026-04-20", time: "19:00" },
    })),
  );
  const entries = (await readSummaries(sandbox.memex)).files.get("a.org")?.entries ?? [];
  const due = (date: number) => {
    const checked = Date.UTC(2026, 3, date, 18, 59);
    const ledger = { since: checked - DAY, checked, fired: {}, snoozed: [], summarised: 0 };
    return dueReminders(entries, ledger, new Date(2026, 3, date, 19), 0).reminders.map(({ entry }) => entry.row.title);
  };
  expect((await sandbox.run("snooze", { target: "a.org:3" })).title).toBe("Dinner for year 26");
  expect([due(13), due(20)]).toEqual([[], ["Bins 19:00", "Dinner for year 26"]]);
});

test("the export has a place and a length, and an event's properties before its alarm", async () => {
  const place = (text: string) => `:PROPERTIES:\n:LOCATION: ${text}\n:END:`;
  const sandbox = await taskSandbox({
    "a.org": org(
      `* Talk :work:\n${place(`Hall; left, ${"příliš 😀 ".repeat(20)}end`)}\n<2026-04-14 Tue 10:00-10:00>`,
      `* Clinic :@personal:\n${place("Ward 3")}\n<2026-04-14 Tue 23:30>`,
    ),
  });
  const { ics = "" } = await sandbox.run("agenda", { ics: true });
  expect(ics.split("\r\n").filter((line) => Buffer.byteLength(line) > 75 || !line.isWellFormed())).toEqual([]);
  expect(ics.match(/^(?:DTEND:.*|LOCATION:.{14}|CATEGORIES:.*|(?:BEGIN|END):VALARM|END:VEVENT)/gm)).toEqual([
    "DTEND:20260414T110000",
    String.raw`LOCATION:Hall\; left\, `,
    "CATEGORIES:a,work",
    "BEGIN:VALARM",
    "END:VALARM",
    "END:VEVENT",
    "DTEND:20260415T000000",
    "BEGIN:VALARM",
    "END:VALARM",
    "END:VEVENT",
  ]);
});

test("numeric priorities sort as in Emacs, and are set within the file's range", async () => {
  const cookies = ["[#10] ", "", "[#2] ", "[#12] ", "[#9] ", "[#1] "];
  const text = org("#+PRIORITIES: 1 12 5", ...cookies.map((cookie, at) => `* TODO ${cookie}T${at}\n<2026-04-13 Mon>`));
  const sandbox = await taskSandbox({ "a.org": text });
  const theirs = emacsAgenda(sandbox.path("a.org"), 1).sort((a, b) => b.priority - a.priority);
  const { items, days } = await sandbox.run("agenda", { today: true });
  for (const rows of [items, days?.[0]?.items ?? []])
    expect(rows.map(({ line }) => line)).toEqual(theirs.map(({ line }) => line));
  expect(items.at(-1)).toMatchObject({ priority: "12", title: "T3" });
  const change = (name: "task priority" | "task rename", line: number, to: string) =>
    sandbox.run(name, { tasks: [`a.org:${line}`], to });
  await change("task priority", 2, "3");
  await change("task priority", 4, "11");
  await change("task rename", 8, "Last");
  for (const to of ["13", "A"])
    await expect(change("task priority", 6, to)).rejects.toThrow("not a priority in this file");
  expect(headlines(sandbox.read("a.org")).slice(0, 4)).toEqual([
    "* TODO [#3] T0",
    "* TODO [#11] T1",
    "* TODO [#2] T2",
    "* TODO [#12] Last",
  ]);
});

test("an appointment whose days are an expression is not given a second date", async () => {
  const sandbox = await taskSandbox({ "a.org": org("* Committee\n<%%(diary-float t 4 2)>") });
  await expect(sandbox.run("task schedule", { tasks: ["a.org:1"], to: "tomorrow" })).rejects.toThrow(
    "diary expression",
  );
});
