import { describe, expect, test } from "vitest";
import { emacs, emacsOutlines } from "../../support/emacs.ts";
import { headlines, org, taskSandbox } from "./fixtures.ts";

const FILE = org(
  "#+TODO: TODO NEXT | DONE",
  "* Trip [1/3] :travel:",
  "** DONE Book",
  "** TODO [#B] Pack   :home:",
  "SCHEDULED: <2026-04-15 Wed 09:00-10:00 +1w -1d>",
  ':LOGBOOK:\n- State "TODO"       from              [2026-04-01 Wed 10:00]\n:END:',
  "Socks.\n#+begin_src sh\nls\n#+end_src",
  "** TODO Leave",
  "* Dentist\n<2026-04-16 Thu 14:00>",
);
const [BOOK, PACK, LEAVE, DENTIST] = ["gtd.org:3", "gtd.org:4", "gtd.org:13", "gtd.org:14"];
const open = (text = FILE) => taskSandbox({ "gtd.org": text });

describe("dates", () => {
  test.each([
    ["tomorrow", "<2026-04-14 Tue 09:00-10:00 +1w -1d>"],
    ["3pm", "<2026-04-15 Wed 15:00-16:00 +1w -1d>"],
    ["fri 5pm-5:30pm", "<2026-04-17 Fri 17:00-17:30 +1w -1d>"],
    ["+1m", "<2026-05-13 Wed 09:00-10:00 +1w -1d>"],
    ["every 3 months", "<2026-04-15 Wed 09:00-10:00 +3m -1d>"],
    ["fri all day, once", "<2026-04-17 Fri -1d>"],
    ["<2027-01-04 Mon>", "<2027-01-04 Mon>"],
  ])("%s keeps what it does not mention", async (to, stamp) => {
    const box = await open();
    await box.run("task schedule", { tasks: [PACK], to });
    expect(box.read("gtd.org")).toBe(FILE.replace(/(?<=SCHEDULED: ).*/, stamp));
  });

  test("several are set, cleared and undone at once, and Emacs reads them", async () => {
    const box = await open();
    const { message } = await box.run("task deadline", { tasks: [PACK, LEAVE], to: "by 3 May" });
    expect(message).toBe("2 tasks are now due 2026-05-03 Sun.");
    const read = emacsOutlines([box.path("gtd.org")])[0]?.headlines.map(({ deadline }) => deadline);
    expect(read).toEqual([null, null, "<2026-05-03 Sun>", "<2026-05-03 Sun>", null]);
    await box.run("task deadline", { tasks: [PACK, LEAVE], to: "none" });
    expect(box.read("gtd.org")).toBe(FILE);
    await box.run("undo", {});
    expect(box.read("gtd.org").match(/DEADLINE/g)).toHaveLength(2);
  });

  test("an appointment's own timestamp moves", async () => {
    const box = await open();
    await box.run("task schedule", { tasks: [DENTIST], to: "next monday" });
    expect(box.read("gtd.org")).toBe(FILE.replace("2026-04-16 Thu", "2026-04-20 Mon"));
  });

  test.each([
    ["3/4", "day or the month first"],
    ["fri or so", "“or so” is not a date"],
    ["2031-13-01", "not in the calendar"],
    ["", "No date was given"],
  ])("%j is refused with its cause", async (to, cause) => {
    const box = await open();
    await expect(box.run("task schedule", { tasks: [LEAVE], to })).rejects.toThrow(cause);
    expect(box.read("gtd.org")).toBe(FILE);
  });
});

const CHANGES = [
  ["task rename", [PACK], "DONE :a:", (text: string) => text.replace("Pack", "\u200BDONE :a:\u200B")],
  ["task rename", ["gtd.org:2"], "Holiday", (text: string) => text.replace("Trip", "Holiday")],
  ["task priority", [PACK, LEAVE], "a", (text: string) => text.replace("[#B]", "[#A]").replace("Leave", "[#A] Leave")],
  ["task priority", [PACK], "none", (text: string) => text.replace("[#B] ", "")],
  [
    "task tag",
    [PACK, LEAVE],
    "#to-do -home",
    (text: string) => text.replace(":home:", ":to_do:").replace("Leave", "Leave :to_do:"),
  ],
  ["task note", [LEAVE], "* By train", (text: string) => text.replace("Leave\n", "Leave\n\n\u200B* By train\n\n")],
  [
    "task reorder",
    [LEAVE],
    "first",
    (text: string) => text.replace("** TODO Leave\n", "").replace("** DONE", "** TODO Leave\n** DONE"),
  ],
  [
    "task reorder",
    [BOOK, PACK],
    "down",
    (text: string) => text.replace("** TODO Leave\n", "").replace("** DONE", "** TODO Leave\n** DONE"),
  ],
  [
    "task delete",
    [BOOK, LEAVE],
    "",
    (text: string) =>
      text
        .replace(/\*\* DONE Book\n/, "")
        .replace("** TODO Leave\n", "")
        .replace("1/3", "0/1"),
  ],
  ["task delete", [PACK, "gtd.org:2"], "", (text: string) => text.replace(/\* Trip[^]*Leave\n/, "")],
] as const;

describe.each([
  ["LF", (text: string) => text],
  ["a BOM and CRLF", (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("with %s", (_, saved) => {
  test.each(CHANGES)("%s %j to %j changes only that, and is undone", async (name, tasks, to, change) => {
    const box = await open(saved(FILE));
    const { id } = await box.run(name, { tasks: [...tasks], to });
    expect(box.read("gtd.org")).toBe(saved(change(FILE)));
    await box.run("undo", { id: id ?? "none" });
    expect(box.read("gtd.org")).toBe(saved(FILE));
  });
});

test("a last line with no ending can be reordered, scheduled and annotated", async () => {
  const box = await open("* TODO a\n* TODO b");
  await box.run("task reorder", { tasks: ["gtd.org:1"], to: "down" });
  await box.run("task schedule", { tasks: ["gtd.org:2"], to: "today" });
  await box.run("task note", { tasks: ["gtd.org:2"], to: "x" });
  expect(box.read("gtd.org")).toBe("* TODO b\n* TODO a\nSCHEDULED: <2026-04-13 Mon>\n\nx");
});

test("replacing notes keeps the logbook and the markup that was there", async () => {
  const box = await open();
  const { notes } = await box.run("task read", { target: PACK });
  await box.run("task note", { tasks: [PACK], to: `${notes.replace("Socks", "Boots")}\n#+TODO: X`, replace: true });
  expect(box.read("gtd.org")).toBe(FILE.replace("Socks", "Boots").replace("end_src\n", "end_src\n\u200B#+TODO: X\n"));
});

test("the archive that is started for a private file is private too", async () => {
  const box = await taskSandbox({ "clinic.org": org("#+FILETAGS: :@personal:", "* DONE Call") });
  await box.run("task archive", { tasks: ["clinic.org:2"] });
  expect((await box.run("privacy", { path: "clinic.org_archive" })).items).toMatchObject([{ whole: true }]);
});

test("a task stays private when the words that made it so are replaced, and its commit names nothing", async () => {
  const box = await open(org("* TODO Clinic @personal", "* TODO Bank"));
  const renamed = await box.run("task rename", { tasks: ["gtd.org:1"], to: "Clinic at ten" });
  const tagged = await box.run("task tag", { tasks: ["gtd.org:2"], to: "@personal" });
  expect(headlines(box.read("gtd.org"))).toEqual(["* TODO Clinic at ten :@personal:", "* TODO Bank :@personal:"]);
  expect(renamed.label + tagged.label).not.toMatch(/Clinic|Bank/);
});

test("tasks from several files move to a new project in one action", async () => {
  const box = await taskSandbox({ "gtd.org": FILE, "a.org": org("* Me :@personal:", "** TODO Visa") });
  const { id, message } = await box.run("task move", { tasks: [LEAVE, "a.org:2"], to: "Summer" });
  expect(message).toBe("2 tasks are now under the new project Summer.");
  expect(headlines(box.read("gtd.org")).slice(-3)).toEqual([
    "* Summer :@personal:",
    "** NEXT Leave",
    "** TODO Visa :@personal:",
  ]);
  await box.run("undo", { id: id ?? "none" });
  expect([box.read("gtd.org"), box.read("a.org")]).toEqual([FILE, org("* Me :@personal:", "** TODO Visa")]);
});

test("a key finds a task whose line has moved, and refuses one that has gone", async () => {
  const box = await open();
  const leave = (await box.run("tasks", {})).groups[0]?.tasks[1];
  const chosen = { tasks: [LEAVE], key: [leave?.key ?? ""] };
  await box.run("task reorder", { ...chosen, to: "up" });
  await box.run("task delete", chosen);
  expect(box.read("gtd.org")).not.toContain("Leave");
  await expect(box.run("task delete", chosen)).rejects.toThrow("no longer that entry");
});

test.each(["", "#+ARCHIVE: old/%s_archive::* Over\n", "#+ARCHIVE: ::* Over\n"])(
  "archiving with %j leaves the outlines that Emacs would",
  async (location) => {
    const text = FILE + location;
    const box = await taskSandbox({ "ours/t.org": text, "theirs/t.org": text, "theirs/old/keep.txt": "" });
    const { id, files } = await box.run("task archive", { tasks: ["ours/t.org:4"] });
    const form = `(progn (find-file "${box.path("theirs/t.org")}") (forward-line 3) (org-archive-subtree) (save-some-buffers t))`;
    emacs(["-Q", "--eval", form]);
    // Emacs's archive declares no keywords, names its source by an absolute path, and goes by the real clock.
    const outlines = (folder: string) =>
      emacsOutlines(files.map((file) => box.path(file.replace("ours", folder)))).map((outline) =>
        outline.headlines.map(({ level, todo, title, tags, scheduled, properties }) => {
          return [
            level,
            todo,
            title,
            tags,
            scheduled,
            { ...Object.fromEntries(properties), ARCHIVE_TIME: "", ARCHIVE_FILE: "" },
          ];
        }),
      );
    expect(outlines("ours")).toEqual(outlines("theirs"));
    await box.run("undo", { id: id ?? "none" });
    expect([box.read("ours/t.org"), box.has("ours/t.org_archive")]).toEqual([text, false]);
  },
);

test("an archive outside the folder is refused, and Memex's own archive is never rewritten", async () => {
  const box = await taskSandbox({ "gtd.org": `${FILE}#+ARCHIVE: ~/old.org::\n`, "archive/2026-04.org": "* TODO a\n" });
  await expect(box.run("task archive", { tasks: [LEAVE] })).rejects.toThrow("where Memex does not write");
  await expect(box.run("task delete", { tasks: [LEAVE, "archive/2026-04.org:1"] })).rejects.toThrow("never rewrites");
  expect(box.read("gtd.org")).toContain("Leave");
});

test("the command line takes several tasks, a tag to take off, and a dry run", async () => {
  const box = await open();
  expect((await box.cli(["task", "delete", PACK, "--dry-run"])).stdout).toBe('"Pack" is now deleted.\n');
  expect((await box.cli(["task", "tag", PACK, LEAVE, "--to", "-home car"])).stdout).toBe(
    "2 tasks are now tagged car, and without home.\n",
  );
});
