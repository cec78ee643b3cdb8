import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { formatDate } from "../../../core/formats/journal/date-pattern.ts";
import { isLog, listJournal, readLog } from "../../../core/notes/logs.ts";
import { headlines, org } from "../../features/tasks/fixtures.ts";
import { atEntry, emacs, inEmacs } from "../../support/emacs.ts";
import { adopted } from "./adopted.ts";

const OLD = "Herons nest early";
const NEW = "The tide turned";
const day = (heading: string, created: string) =>
  org(`* ${heading}`, ":PROPERTIES:", `:CREATED:  ${created}`, ":END:", `** 08:00 ${OLD}`);
const denote = (title: string) => org(`#+title:      ${title}`, "#+filetags:   :journal:", "", `* ${OLD}`);

/** The files, the settings that fit them, the day of the newest old entry, and where a capture goes: file and outline path. */
const JOURNALS: Record<string, [Record<string, string>, Record<string, string>, string, string, string[]]> = {
  "a datetree": [
    { "journal.org": org("* 2026", "** 2026-03 March", "*** 2026-03-02 Monday", `**** ${OLD}`, "* Reading list") },
    { MEMEX_DAILY: "journal.org" },
    "2026-03-02",
    "journal.org",
    ["2026", "2026-04 April", "2026-04-15 Wednesday", NEW],
  ],
  "a datetree of weeks under a heading": [
    { "me/diary.org": org("* Diary", "** 2026", "*** 2026-W16", "**** 2026-04-13 Montag", `***** ${OLD}`) },
    { MEMEX_DAILY: "me/diary.org", MEMEX_JOURNAL: "weektree" },
    "2026-04-13",
    "me/diary.org",
    ["Diary", "2026", "2026-W16", "2026-04-15 Mittwoch", NEW],
  ],
  "a datetree a year": [
    { "journal/2025.org": org("* 2025", "** 2025-12 December", "*** 2025-12-30 Tuesday", `**** ${OLD}`) },
    { MEMEX_DAILY: "journal", MEMEX_JOURNAL: "datetree" },
    "2025-12-30",
    "journal/2026.org",
    ["2026", "2026-04 April", "2026-04-15 Wednesday", NEW],
  ],
  "one file of days": [
    { "log.org": org("* [2026-04-14 Tue]", `** ${OLD}`, "* [2026-04-02 Thu]") },
    { MEMEX_DAILY: "log.org", MEMEX_JOURNAL: "daily", MEMEX_JOURNAL_HEADING: "[%Y-%m-%d %a]" },
    "2026-04-14",
    "log.org",
    ["[2026-04-15 Wed]", NEW],
  ],
  "org-journal": [
    {
      "journal/20260303": org("* Tuesday, 03.03.26"),
      "journal/20260413": org("* Monday, 13.04.26", `** 08:00 ${OLD}`),
    },
    { MEMEX_DAILY: "journal", MEMEX_JOURNAL: "org-journal", MEMEX_JOURNAL_HEADING: "%A, %d.%m.%y" },
    "2026-04-13",
    "journal/20260415",
    ["Wednesday, 15.04.26", `09:12 ${NEW}`],
  ],
  "org-journal with the day as the title": [
    { "j/20260411": "", "j/20260412": "", "j/20260413": org("#+TITLE: Monday, 13 April 2026", `* 08:00 ${OLD}`) },
    { MEMEX_DAILY: "j", MEMEX_JOURNAL: "org-journal", MEMEX_JOURNAL_HEADING: "#+TITLE: %A, %d %B %Y" },
    "2026-04-13",
    "j/20260415",
    [`09:12 ${NEW}`],
  ],
  "org-journal by weeks that start on Sunday": [
    { "journal/20260405": day("Tuesday, 04/07/2026", "20260407") },
    { MEMEX_DAILY: "journal", MEMEX_JOURNAL: "org-journal-weekly" },
    "2026-04-07",
    "journal/20260412",
    ["Wednesday, 04/15/2026", `09:12 ${NEW}`],
  ],
  "org-journal by months": [
    { "journal/2026-04.org": day("Tuesday, 14 April", "20260414") },
    {
      MEMEX_DAILY: "journal",
      MEMEX_JOURNAL: "org-journal-monthly",
      MEMEX_JOURNAL_NAME: "%Y-%m.org",
      MEMEX_JOURNAL_HEADING: "%A, %d %B",
    },
    "2026-04-14",
    "journal/2026-04.org",
    ["Wednesday, 15 April", `09:12 ${NEW}`],
  ],
  "org-journal by years": [
    { "journal/20260101": day("Tuesday, 04/14/2026", "20260414") },
    { MEMEX_DAILY: "journal", MEMEX_JOURNAL: "org-journal-yearly" },
    "2026-04-14",
    "journal/20260101",
    ["Wednesday, 04/15/2026", `09:12 ${NEW}`],
  ],
  "plain weeks": [
    { "weekly/2026-W15.org": org("* 2026-04-07 Tuesday", `** ${OLD}`) },
    { MEMEX_DAILY: "weekly", MEMEX_JOURNAL_NAME: "%G-W%V.org", MEMEX_JOURNAL_HEADING: "%Y-%m-%d %A" },
    "2026-04-07",
    "weekly/2026-W16.org",
    ["2026-04-15 Wednesday", NEW],
  ],
  "Denote among other notes": [
    {
      "20260413T080000--monday-13-april-2026__journal.org": denote("Monday 13 April 2026"),
      "20260414T080000--knots__sailing.org": org("* Bowline"),
    },
    { MEMEX_DAILY: ".", MEMEX_JOURNAL: "denote" },
    "2026-04-13",
    "20260415T091200--wednesday-15-april-2026__journal.org",
    [NEW],
  ],
  "Denote, with today's file there": [
    { "journal/20260415T070000--2026-04-15__home_journal.org": denote("2026-04-15") },
    { MEMEX_DAILY: "journal", MEMEX_JOURNAL: "denote", MEMEX_JOURNAL_HEADING: "%Y-%m-%d" },
    "2026-04-15",
    "journal/20260415T070000--2026-04-15__home_journal.org",
    [NEW],
  ],
  "org-roam dailies": [
    { "roam/daily/2026-04-13.org": org(":PROPERTIES:", ":ID: d", ":END:", "#+title: 2026-04-13", `* ${OLD}`) },
    { MEMEX_DAILY: "roam/daily" },
    "2026-04-13",
    "roam/daily/2026-04-15.org",
    [NEW],
  ],
  "folders of years and months": [
    { "diary/2026/03/03.org": "", "diary/2026/04/13.org": org(`* ${OLD}`) },
    { MEMEX_DAILY: "diary", MEMEX_JOURNAL_NAME: "%Y/%m/%d.org" },
    "2026-04-13",
    "diary/2026/04/15.org",
    [NEW],
  ],
  "a name pattern among other notes": [
    { "wiki/journal-2026-04-13.org": org(`* ${OLD}`), "wiki/knots.org": org("* Bowline") },
    { MEMEX_DAILY: ".", MEMEX_JOURNAL_NAME: "wiki/journal-%Y-%m-%d.org" },
    "2026-04-13",
    "wiki/journal-2026-04-15.org",
    [NEW],
  ],
};

describe.each(Object.entries(JOURNALS))("%s", (_, [files, proposed, oldDay, file, path]) => {
  test("is recognised, added to in its own way, read for distilling, and written by nothing else", async () => {
    const { box, settings, run } = await adopted(files);
    expect(settings).toEqual(proposed);
    await run("audit", { fix: true });
    await run("promote", {});
    const logs = Object.keys(files).filter((name) => !name.includes("knots"));
    expect(Object.keys(files).filter((name) => isLog(box.memex, name))).toEqual(logs);
    for (const name of logs) expect(box.read(name)).toBe(files[name]);

    expect((await run("note", { text: NEW, journal: true })).filed).toMatchObject([{ file }]);
    expect(atEntry(box.path(file), NEW, `(string-join (org-get-outline-path t) "|")`)).toBe(path.join("|"));
    const entries = (await listJournal(box.memex)).files.flatMap((info) => readLog(box.memex, info.file));
    const dayOf = (text: string) => entries.find(({ title }) => title.includes(text))?.day;
    expect([dayOf(OLD), dayOf(NEW)]).toEqual([oldDay, "2026-04-15"]);
    expect((await run("search", { query: `herons in:journal after:2025-01-01` })).hits).toMatchObject([
      { date: oldDay },
    ]);

    await run("undo", {});
    expect(box.has(file) && box.read(file).trimEnd()).toBe(files[file]?.trimEnd() ?? false);
  });
});

test("a datetree gets its days in order, and Emacs finds them there", async () => {
  const text = org("* 2026", "** 2026-04 April", "*** 2026-04-01 Wednesday", "*** 2026-04-20 Monday", "** 2026-05 May");
  const { box, run } = await adopted({ "journal.org": text });
  for (const note of ["First", "Second"]) await run("note", { text: note, journal: true });
  expect(headlines(box.read("journal.org")).slice(2, 7)).toEqual([
    "*** 2026-04-01 Wednesday",
    "*** 2026-04-15 Wednesday",
    "**** First",
    "**** Second",
    "*** 2026-04-20 Monday",
  ]);
  const form = "(progn (require 'org-datetree) (org-datetree-find-date-create '(4 15 2026)) (buffer-modified-p))";
  expect(inEmacs(box.path("journal.org"), form)).toBe("nil");
});

test("date codes give what Emacs gives, around the turn of a year too", () => {
  const pattern = "%Y %G %y %m %-m %d %-d %e %V %-V %W %U %q %F %B %b %A %a %H %M %S";
  const dates = [-4, -1, 0, 1, 2, 3, 4, 70].flatMap((date) =>
    [2021, 2026, 2027].map((year) => new Date(year, 0, date, 7, 5, 9)),
  );
  const calls = dates.map((date) => `(princ (format-time-string "${pattern}\\n" ${date.getTime() / 1000}))`);
  expect(dates.map((date) => `${formatDate(pattern, date)}\n`).join("")).toBe(
    emacs(["-Q", "--eval", `(progn ${calls.join(" ")})`]),
  );
});

test.each<[string, Record<string, string>]>([
  ["today's log", { "daily/2026-04-15.org.gpg": "x" }],
  ["the last log", { "journal/20260410": "* Friday\n", "journal/20260413.gpg": "x" }],
  ["the one file", { "journal.org.gpg": "x" }],
  ["the day's headline", { "journal/20260415": org("* Wednesday, 04/15/2026 :crypt:", "-----BEGIN PGP MESSAGE-----") }],
])("when %s is encrypted, a journal capture waits and says why", async (_, files) => {
  const { box, run } = await adopted(files);
  const all = () => readdirSync(box.dir, { recursive: true });
  const before = all();
  const { filed, waiting } = await run("note", { text: NEW, journal: true });
  expect([filed, waiting[0]?.reason]).toEqual([[], expect.stringContaining("encrypted")]);
  expect(box.read("inbox.org")).not.toContain(NEW);
  expect(all()).toEqual(before);
  for (const [name, text] of Object.entries(files)) expect(box.read(name)).toBe(text);
});

test("the audit does not rewrite a second journal, which the settings do not name", async () => {
  const others = {
    "work/20200101": org("* Wednesday"),
    "old.org": org("* 2019", "** 2019-01 January", "*** 2019-01-02 Wednesday"),
  };
  const { box, run } = await adopted({ "daily/2026-04-13.org": org("* Day"), "a.org": org("* Note"), ...others });
  expect((await run("audit", { fix: true })).fixes.map(({ file }) => file)).toEqual(["a.org"]);
  for (const [name, text] of Object.entries(others)) expect(box.read(name)).toBe(text);
});
