import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { renumber } from "../../../core/notes/tasks/order.ts";
import { emacsOutlines } from "../../support/emacs.ts";
import { headlines, org, ORDERED, taskSandbox } from "./fixtures.ts";

const FILE = org(
  "#+TODO: TODO NEXT | DONE",
  "* Trip [0/3]",
  "** NEXT Book",
  "SCHEDULED: <2026-04-13 Mon>",
  "** TODO Pack",
  "** TODO Leave",
  "* Shed [0/1]",
  "** TODO Paint",
  "SCHEDULED: <2026-04-13 Mon>",
  "*** TODO Buy a brush",
);
const [BOOK, PACK, LEAVE, PAINT, BRUSH] = ["gtd.org:3", "gtd.org:5", "gtd.org:6", "gtd.org:8", "gtd.org:10"];
const titles = (rows: readonly { title: string }[]) => rows.map(({ title }) => title);

describe("adding", () => {
  test("a task goes after another with its metadata, the cookie follows, and undo restores the bytes", async () => {
    const box = await taskSandbox({ "gtd.org": FILE.replaceAll("\n", "\r\n") });
    const before = box.read("gtd.org");
    const { key } = await box.run("task add", { text: "Weigh the bag #home !1", after: PACK, on: "2026-04-16" });
    const text = box.read("gtd.org");
    expect(headlines(text).slice(0, 5)).toEqual([
      "* Trip [0/4]",
      "** NEXT Book",
      "** TODO Pack",
      "** TODO [#A] Weigh the bag :home:",
      "** TODO Leave",
    ]);
    expect(text).not.toMatch(/[^\r]\n/);
    expect(emacsOutlines([box.path("gtd.org")])[0]?.headlines[3]).toMatchObject({ scheduled: "<2026-04-16 Thu>" });
    expect((await box.run("agenda", {})).items.find((item) => item.key === key)?.title).toBe("Weigh the bag");
    expect((await box.run("audit", {})).findings.filter(({ title }) => title === "Weigh the bag")).toEqual([]);
    await box.run("undo", {});
    expect(box.read("gtd.org")).toBe(before);
  });

  test.each([
    ["Call Jo at 3pm", "<2026-04-16 Thu 15:00>"],
    ["Call Jo tomorrow", "<2026-04-14 Tue>"],
    ["Call Jo on:fri", "<2026-04-17 Fri>"],
    ["Call Jo by friday", "<2026-04-16 Thu>"],
  ])("“%s”, added to Thursday, is scheduled for %s", async (text, stamp) => {
    const box = await taskSandbox({});
    await box.run("task add", { text, on: "2026-04-16" });
    expect((await box.run("agenda", {})).items).toMatchObject([
      { title: "Call Jo", path: ["Tasks"], scheduled: stamp },
    ]);
  });

  test("a typed project outranks the place, text stays text, and the commit names no task", async () => {
    const box = await taskSandbox({ "gtd.org": FILE });
    const { label } = await box.run("task add", {
      text: "DONE see the doctor +shed @personal\n* Not one",
      after: PACK,
    });
    expect(label).toBe("gtd: add a task");
    const added = (await box.run("tasks", {})).groups.find(({ title }) => title === "Shed")?.tasks.at(-1);
    expect(added).toMatchObject({ todo: "TODO", title: "DONE see the doctor", private: true });
    expect(headlines(box.read("gtd.org"))).toHaveLength(headlines(FILE).length + 1);
  });
});

describe("placing", () => {
  test("among siblings only the order changes, and a place that a task has already changes nothing", async () => {
    const box = await taskSandbox({ "gtd.org": FILE });
    expect(await box.run("task place", { tasks: [PACK], after: BOOK })).toMatchObject({ id: null });
    await box.run("task place", { tasks: [LEAVE], before: PACK });
    expect(box.read("gtd.org")).toBe(FILE.replace("** TODO Pack\n** TODO Leave", "** TODO Leave\n** TODO Pack"));
  });

  test("a task from another project brings its children, and one undo takes it back", async () => {
    const box = await taskSandbox({ "gtd.org": FILE });
    await box.run("task place", { tasks: [PAINT], after: BOOK });
    expect(headlines(box.read("gtd.org"))).toEqual([
      "* Trip [0/4]",
      "** NEXT Book",
      "** TODO Paint",
      "*** TODO Buy a brush",
      "** TODO Pack",
      "** TODO Leave",
      "* Shed [0/0]",
    ]);
    await box.run("undo", {});
    expect(box.read("gtd.org")).toBe(FILE);
  });

  test("a private task stays private in its new place", async () => {
    const box = await taskSandbox({ "gtd.org": FILE, "clinic.org": org("* Clinic :@personal:", "** TODO Results") });
    const { label } = await box.run("task place", { tasks: ["clinic.org:2"], before: BOOK });
    expect(box.read("gtd.org")).toContain("** TODO Results :@personal:\n");
    expect(label).not.toContain("Results");
  });

  test("beside itself, inside itself, or beside a task that has gone, nothing is written", async () => {
    const box = await taskSandbox({ "gtd.org": FILE });
    const refuses = (input: object, code: string) =>
      expect(box.run("task place", { tasks: [PAINT], ...input })).rejects.toMatchObject({ code });
    await refuses({ after: PAINT }, "into-itself");
    await refuses({ before: BRUSH }, "into-itself");
    await refuses({ before: BOOK, besideKey: "0123456789ab" }, "moved");
    await refuses({}, "usage");
    expect(box.read("gtd.org")).toBe(FILE);
  });
});

describe("ordering a day", () => {
  test("tasks of different projects show in the order given, and stay where they are in the file", async () => {
    const box = await taskSandbox({ "gtd.org": FILE });
    await box.run("task order", { tasks: [PAINT, BOOK] });
    const { items, days } = await box.run("agenda", { today: true });
    expect([titles(items), titles(days?.[0]?.items ?? [])]).toEqual([
      ["Paint", "Book"],
      ["Paint", "Book"],
    ]);
    expect(headlines(box.read("gtd.org"))).toEqual(headlines(FILE));
    await box.run("undo", {});
    expect(box.read("gtd.org")).toBe(FILE);
  });

  test("numbers always rise, and a move changes one of them while there is room", () => {
    const orders = fc.array(fc.option(fc.oneof(fc.nat(6), fc.nat(999_999_999)), { nil: undefined }));
    const rises = (given: (number | undefined)[]) => {
      const numbers = renumber(given);
      return numbers.length === given.length && numbers.every((one, at) => one > (numbers[at - 1] ?? 0) && one < 1e9);
    };
    fc.assert(fc.property(orders, rises), { seed: 1 });
    expect(renumber([4000, 1000, 2000, 3000])).toEqual([500, 1000, 2000, 3000]);
    expect(renumber([2000, 3000, 1000])).toEqual([2000, 3000, 4000]);
  });
});

describe("Someday", () => {
  test("a task that is put off leaves the agenda, its project goes on, and a date brings it back", async () => {
    const steps = "** DONE Plan\n** NEXT Book\nSCHEDULED: <2026-04-13 Mon>\n** TODO Pack";
    const box = await taskSandbox({ "gtd.org": org("#+TODO: TODO NEXT | DONE", "* Trip", ORDERED, steps) });
    await box.run("task schedule", { tasks: ["gtd.org:7"], to: "Someday" });
    await box.run("promote", {});
    expect(headlines(box.read("gtd.org")).slice(2)).toEqual(["** TODO Book :someday:", "** NEXT Pack"]);
    const { items, someday, unlisted } = await box.run("agenda", {});
    expect([titles(items), titles(someday), unlisted]).toEqual([["Pack"], ["Book"], 0]);
    expect(await box.run("review", {})).toMatchObject({ undated: [{ title: "Pack" }], someday: [{ title: "Book" }] });
    await box.run("task schedule", { tasks: [someday[0]!.target], to: "tomorrow" });
    expect(box.read("gtd.org")).toContain("** TODO Book\nSCHEDULED: <2026-04-14 Tue>\n");
  });

  test("a file's own keyword is used, also on a last line with no ending", async () => {
    const box = await taskSandbox({
      "gtd.org": "#+TODO: TODO SOMEDAY | DONE\n* TODO Oboe\nSCHEDULED: <2026-04-20 Mon>",
    });
    await box.run("task schedule", { tasks: ["gtd.org:2"], to: "someday" });
    expect(box.read("gtd.org")).toMatch(/\n\* SOMEDAY Oboe\n:LOGBOOK:\n- State "SOMEDAY".*\n:END:$/);
    await box.run("task schedule", { tasks: ["gtd.org:2"], to: "any time" });
    expect(titles((await box.run("agenda", {})).anytime)).toEqual(["Oboe"]);
  });

  test("the usual ways to mark it are read, and a date or a near deadline outranks them", async () => {
    const box = await taskSandbox({
      "gtd.org": org(
        "* Someday/Maybe\n** TODO By heading",
        "* Boat :SOMEDAY:sequential:\n** TODO By tag above",
        "* TODO Far :maybe:\nDEADLINE: <2027-01-04 Mon>",
        "* TODO Near :someday:\nDEADLINE: <2026-04-15 Wed>",
        "* TODO Planned :someday:\nSCHEDULED: <2026-06-01 Mon>",
        "* TODO Someday I will",
      ),
      "someday.org": org("* TODO By file"),
    });
    const { items, anytime, someday } = await box.run("agenda", {});
    expect(titles(someday).sort()).toEqual(["By file", "By heading", "By tag above", "Far"]);
    expect(titles([...items, ...anytime])).toEqual(["Near", "Planned", "Someday I will"]);
    for (const task of ["gtd.org:2", "someday.org:1"])
      await expect(box.run("task schedule", { tasks: [task], to: "anytime" })).rejects.toMatchObject({
        code: "inherited",
      });
  });
});
