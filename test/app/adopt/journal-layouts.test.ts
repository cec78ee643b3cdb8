import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { headlines, org } from "../../features/tasks/fixtures.ts";
import { testSandbox } from "../../support/test-sandbox.ts";
import { adopted } from "./adopted.ts";

const NOTED = (heading: string, day: string) => `${heading}\n:PROPERTIES:\n:CREATED:  ${day}\n:END:`;
const notes = (box) =>
  readdirSync(box.dir, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(?:org|md|txt)$|\d{8}$/.test(file))
    .sort();

/** The files, where a capture of Wednesday 15 April 2026 goes, and that file's headlines afterwards. */
const ORG: Record<string, [Record<string, string>, string, string[]]> = {
  "today under its month": [
    { "journal/2026.org": org("* April", NOTED("** 2026-04-15 Wed", "20260415"), "*** Old") },
    "journal/2026.org",
    ["* April", "** 2026-04-15 Wed", "*** Old", "*** 09:12 New"],
  ],
  "a new month, in German": [
    { "journal/2026.org": org("* Februar", "** Montag, 2. Februar 2026", "* März", "** Dienstag, 3. März 2026") },
    "journal/2026.org",
    [
      "* Februar",
      "** Montag, 2. Februar 2026",
      "* März",
      "** Dienstag, 3. März 2026",
      "* April",
      "** Mittwoch, 15. April 2026",
      "*** New",
    ],
  ],
  "a new year, in Czech, whose months are declined": [
    { "journal/2025.org": org("* Prosinec 2025", "** Úterý 30. prosince") },
    "journal/2026.org",
    ["* Duben 2026", "** Středa 15. dubna", "*** New"],
  ],
  "one file, newest first, with last year's April": [
    { "diary.org": org("* March", "** 2026-03-02 Mon", "* April", "** 2025-04-09 Wed", "** 2025-04-08 Tue") },
    "diary.org",
    [
      "* April",
      "** 2026-04-15 Wed",
      "*** New",
      "* March",
      "** 2026-03-02 Mon",
      "* April",
      "** 2025-04-09 Wed",
      "** 2025-04-08 Tue",
    ],
  ],
  "days under their weeks": [
    { "journal/2026-04.org": org("* Week of 2026-04-06", "** 2026-04-07", "** 2026-04-09") },
    "journal/2026-04.org",
    ["* Week of 2026-04-06", "** 2026-04-07", "** 2026-04-09", "* Week of 2026-04-13", "** 2026-04-15", "*** New"],
  ],
  "months that are numbered, and made ahead": [
    { "journal/2026.org": org("* 03 March", "** 2026-03-02", "* 04 April", "* 05 May") },
    "journal/2026.org",
    ["* 03 March", "** 2026-03-02", "* 04 April", "** 2026-04-15", "*** New", "* 05 May"],
  ],
  "days that leave their month to the headline above": [
    { "journal/2026.org": org("* January", "** Thu 15", "* April", "** Tue 14") },
    "journal/2026.org",
    ["* January", "** Thu 15", "* April", "** Tue 14", "** Wed 15", "*** New"],
  ],
  "days with the month first": [
    { "journal/2026.org": org("* 03/30/2026", "* 04/07/2026") },
    "journal/2026.org",
    ["* 03/30/2026", "* 04/07/2026", "* 04/15/2026", "** New"],
  ],
  "a day with a plan for another under it": [
    { "journal/2026-04.org": org("* 2026-04-15 Wed", "** 2026-04-20") },
    "journal/2026-04.org",
    ["* 2026-04-15 Wed", "** 2026-04-20", "** New"],
  ],
  "a French datetree": [
    { "journal.org": org("* 2026", "** 2026-03 mars", "*** 2026-03-02 lundi") },
    "journal.org",
    ["* 2026", "** 2026-03 mars", "*** 2026-03-02 lundi", "** 2026-04 avril", "*** 2026-04-15 mercredi", "**** New"],
  ],
  "org-journal in Spanish": [
    { "journal/20260413": org("* lunes, 13 de abril de 2026", "** 08:00 Old") },
    "journal/20260415",
    ["* miércoles, 15 de abril de 2026", "** 09:12 New"],
  ],
  "weeks named by their Monday and number": [
    { "journal/2026-04-06(15).org": org(NOTED("* Tuesday, 07 April 2026", "20260407")) },
    "journal/2026-04-13(16).org",
    ["* Wednesday, 15 April 2026", "** 09:12 New"],
  ],
  "weeks named by their Monday, with no property": [
    {
      "journal/2026-04-06.org": org("* 2026-04-06 Mon", "* 2026-04-08 Wed"),
      "journal/2026-04-13.org": org("* 2026-04-13 Mon"),
    },
    "journal/2026-04-13.org",
    ["* 2026-04-13 Mon", "* 2026-04-15 Wed", "** 09:12 New"],
  ],
  "weeks named by a bare number": [
    { "journal/2026-11.org": org("* 2026-03-10"), "journal/2026-12.org": org("* 2026-03-17") },
    "journal/2026-16.org",
    ["* 2026-04-15", "** New"],
  ],
  "weeks counted from the first Monday": [
    { "journal/2026-week-14.org": org("* 2026-04-07") },
    "journal/2026-week-15.org",
    ["* 2026-04-15", "** New"],
  ],
  "months by name": [
    { "journal/März 2026.org": org("* Di 03.03.2026") },
    "journal/April 2026.org",
    ["* Mi 15.04.2026", "** New"],
  ],
  "a day with a title": [
    { "journal/2026-04-14 Rain.org": "", "journal/2026-04-15 Sun at last.org": org("* Old") },
    "journal/2026-04-15 Sun at last.org",
    ["* Old", "* New"],
  ],
  "Denote with its default title": [
    {
      "journal/20260403T080000--friday-3-april-2026-0800__journal.org": org("#+title:      Friday  3 April 2026 08:00"),
    },
    "journal/20260415T091200--wednesday-15-april-2026-0912__journal.org",
    ["* New"],
  ],
  "org-journal in the C locale": [
    { "journal/20260403": org("* Friday, 04/03/26", "** 08:00 Old") },
    "journal/20260415",
    ["* Wednesday, 04/15/26", "** 09:12 New"],
  ],
  "org-journal by months, in Britain": [
    { "journal/20260401": org(NOTED("* Friday, 03/04/26", "20260403")) },
    "journal/20260401",
    ["* Friday, 03/04/26", "* Wednesday, 15/04/26", "** 09:12 New"],
  ],
  "org-journal in Japanese": [
    { "journal/20260413": org("* 月曜日, 2026年04月13日", "** 08:00 Old") },
    "journal/20260415",
    ["* 水曜日, 2026年04月15日", "** 09:12 New"],
  ],
  "a month whose days are made ahead": [
    { "journals/2026_04.org": org("* Apr 14th, 2026", "* Apr 15th, 2026", "* Apr 16th, 2026") },
    "journals/2026_04.org",
    ["* Apr 14th, 2026", "* Apr 15th, 2026", "** New", "* Apr 16th, 2026"],
  ],
  "Denote in German": [
    { "journal/20260413T080000--montag-13-april-2026__journal.org": org("#+title: Montag 13 April 2026") },
    "journal/20260415T091200--mittwoch-15-april-2026__journal.org",
    ["* New"],
  ],
};

test.each(Object.entries(ORG))("%s", async (_, [files, file, expected]) => {
  const { box, run } = await adopted(files);
  const before = notes(box);
  expect((await run("note", { text: "New", journal: true })).filed).toMatchObject([{ file }]);
  expect(headlines(box.read(file))).toEqual(expected);
  expect((await run("search", { query: "new in:journal" })).hits).toMatchObject([{ date: "2026-04-15" }]);
  await run("undo", {});
  expect([notes(box), box.has(file) && box.read(file).trimEnd()]).toEqual([before, files[file]?.trimEnd() ?? false]);
});

test.each<[string, Record<string, string>]>([
  ["files named by a range", { "journal/2026-04-06--2026-04-12.org": org("* Walked") }],
  ["days grouped by no rule", { "journal/2026.org": org("* Winter", "** 2026-01-05", "* Spring", "** 2026-04-02") }],
  ["days that are not dates", { "journal/2026.org": org("* April", "** 15", "*** Walked") }],
  ["days that can be read both ways", { "journal/2026.org": org("* 04/07/2026", "* 04/08/2026") }],
  ["weekly notes in Markdown", { "journal/2026-W15.md": "Walked.\n" }],
])("with %s, adoption says so, and a capture waits", async (_, files) => {
  const { box, run, preview } = await adopted(files);
  expect(preview.remarks).toEqual([expect.stringContaining("will not write to your journal")]);
  const before = notes(box);
  const { filed, waiting } = await run("note", { text: "New", journal: true });
  expect([filed, waiting[0]?.reason]).toEqual([[], preview.remarks[0]]);
  expect([notes(box), box.read("inbox.org")]).toEqual([before, expect.stringContaining("* New")]);
  for (const [name, text] of Object.entries(files)) expect(box.read(name)).toBe(text);
});

test("a log has the day of its name, wherever it lies", async () => {
  const names = [
    "2024/03/2024-03-05.org",
    "2024/2024-03/20240305.md",
    "2024/03/05.org",
    "05.03.2024.org",
    "2024/March/5.txt",
    "March 5th, 2024.md",
  ];
  const box = await testSandbox({ files: Object.fromEntries(names.map((name) => [`daily/${name}`, "Lighthouse\n"])) });
  expect((await box.run("search", { query: "lighthouse" })).hits.map(({ date }) => date)).toEqual(
    names.map(() => "2024-03-05"),
  );
});

describe("a Markdown vault", () => {
  const TODAY = "Daily/2026-04-15.md";

  test("keeps its folders, and a capture goes into today's note and out again", async () => {
    const today = "\uFEFF## Log\r\n\r\nWalked.";
    const { box, run, settings } = await adopted({ [TODAY]: today, "Notes/a.md": "", "Archive/b.md": "" });
    expect(settings).toEqual({
      MEMEX_DAILY: "Daily",
      MEMEX_JOURNAL_NAME: "%Y-%m-%d.md",
      MEMEX_NOTES: "Notes",
      MEMEX_ARCHIVE: "Archive/Memex",
    });
    expect(readdirSync(box.dir).sort()).toEqual(["Archive", "Daily", "Notes", "gtd.org", "inbox.org"]);
    await run("note", { text: "Saw [[Ines Vogt|Ines]] #birds\n# no heading\n%% open", journal: true });
    const item = "- 09:12 Saw [[Ines Vogt|Ines]] #birds\r\n  \u200B# no heading\r\n  %\u200B% open\r\n";
    expect(box.read(TODAY)).toBe(`${today}\r\n\r\n${item}`);
    box.write(TODAY, `${box.read(TODAY)}- Later\r\n`);
    await run("undo", {});
    expect([box.read(TODAY), box.read("inbox.org")]).toEqual([
      `${today}\r\n\r\n- Later\r\n`,
      expect.stringContaining("Ines"),
    ]);
  });

  test("starts a day by Obsidian's settings and template", async () => {
    const { box, run } = await adopted({
      ".obsidian/daily-notes.json": '{"folder":"Life/Days/","format":"YYYY/[Q]Q/ddd MMMM Do","template":"T/Day"}',
      "T/Day.md": "---\ncreated: {{date}} {{time}}\n---\n# {{title}}\n[[{{date-1d:YYYY-MM-DD}}]] {{other}}",
    });
    await run("note", { text: "New", journal: true });
    const file = "Life/Days/2026/Q2/Wed April 15th.md";
    expect(box.read(file)).toBe(
      "---\ncreated: 2026-04-15 09:12\n---\n# Wed April 15th\n[[2026-04-14]] {{other}}\n\n- 09:12 New\n",
    );
    expect((await run("search", { query: "new in:journal" })).hits).toMatchObject([{ date: "2026-04-15" }]);
    await run("undo", {});
    expect(box.has(file)).toBe(false);
  });

  test.each([
    [["journals/2026_04_13.md"], "journals/2026_04_15.md"],
    [["Daily/04-01-2026.md", "Daily/04-02-2026.md"], "Daily/04-15-2026.md"],
    [
      ["Journal/2026/03-März/2026-03-03 Dienstag.md", "Journal/2026-W15.md"],
      "Journal/2026/04-April/2026-04-15 Mittwoch.md",
    ],
    [["2026-04-10.md", ".obsidian/app.json"], "2026-04-15.md"],
    [["Daily/2026/March/2026-03-02.md", "Daily/2026/april/Plans.md"], "Daily/2026/april/2026-04-15.md"],
    [["2026-04-10.md", "2026-04-11.md", "2026-04-13.md", "Ideas.md"], "2026-04-15.md"],
  ])("follows the names of %s", async (names, file) => {
    const { box, run } = await adopted(Object.fromEntries(names.map((name) => [name, "Old\n"])));
    await run("note", { text: "New", journal: true });
    expect(box.read(file)).toBe("- 09:12 New\n");
  });

  test("that was adopted with Org names gets no twin, and a private capture stays private", async () => {
    const files = { "daily/2026-04-13.md": "- Old\n", "daily/2026-04-14.md": "- Old\n", "daily/2026-04-14.org": "" };
    const box = await testSandbox({ files, clock: () => new Date(2026, 3, 15, 9, 12), env: { MEMEX_SYNC: "off" } });
    box.write("photo.png", "png");
    await box.run("note", { text: "Zanzibar @personal", journal: true, attach: [box.path("photo.png")] });
    expect(box.read("daily/2026-04-15.md")).toMatch(
      /^- 09:12 Zanzibar @personal\n+ {2}!\[photo.png\]\(\.\.\/data\/.*photo.png\)\n$/,
    );
    expect((await box.run("search", { query: "zanzibar" })).hits).toMatchObject([{ private: true }]);
    expect(JSON.stringify(box.notices)).not.toContain("Zanzibar");
  });
});
