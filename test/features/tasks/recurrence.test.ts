import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { DAY } from "../../../core/formats/civil/days.ts";
import { emacs } from "../../support/emacs.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { edit, headlines, propertyOf, taskSandbox } from "./fixtures.ts";

const STORED = readFileSync(packageFile("test/fixtures/repeats/gtd.org"), "utf8");
const TASK = "gtd.org:4";
const DAYS = Array.from({ length: 330 }, (_, ahead) => new Date(Date.UTC(2026, 3, 13) + ahead * DAY));

const iso = (day: Date) => day.toISOString().slice(0, 10);
const isLast = (day: Date, days: number) => new Date(+day + days * DAY).getUTCMonth() !== day.getUTCMonth();
const on = (day: Date, ...weekdays: number[]) => weekdays.includes(day.getUTCDay());

/** What is typed, and on which days it falls, from Monday 13 April at 18:40. */
const REPEATS: [string, (day: Date, ahead: number) => boolean][] = [
  ["every Mon, Wed and Fri", (day) => on(day, 1, 3, 5)],
  ["every weekday at 7:30am", (day, ahead) => ahead > 0 && !on(day, 0, 6)],
  ["every day until March 3", (day) => iso(day) <= "2027-03-03"],
  ["every 3 days for 2 weeks", (_, ahead) => ahead % 3 === 0 && ahead < 14],
  ["every 2 weeks on Tue and Sun", (day, ahead) => on(day, 2, 0) && ahead % 14 < 7],
  ["the last Friday of every month", (day) => on(day, 5) && isLast(day, 7)],
  [
    "every first and third Tuesday of the month",
    (day) => on(day, 2) && [0, 2].includes(Math.floor((day.getUTCDate() - 1) / 7)),
  ],
  ["on the last day of every month", (day) => isLast(day, 1)],
  ["on the 30th of every month until 2027-12-31", (day) => day.getUTCDate() === 30 || iso(day) === "2027-02-28"],
  ["on the 31st of every month", (day) => isLast(day, 1)],
  ["every month on the 29th", (day) => day.getUTCDate() === 29 || iso(day) === "2027-02-28"],
  ["every 3 months starting May 31", (day) => isLast(day, 1) && day.getUTCMonth() % 3 === 1],
  ["every 3 months until 2026-12-01", (day) => ["2026-04-13", "2026-07-13", "2026-10-13"].includes(iso(day))],
  ["každé úterý a čtvrtek do 30. června", (day) => on(day, 2, 4) && iso(day) <= "2026-06-30"],
];

function inEmacs(
  sandbox: Sandbox,
  file: string,
  count: number,
): { ahead: number; text: string; time: number | null }[] {
  const script = packageFile("test/features/tasks/agenda.el");
  return JSON.parse(emacs(["-Q", "-l", script, "2026-04-13", String(count), sandbox.path(file)]));
}

function plannedFor(sandbox: Sandbox): string | undefined {
  return /SCHEDULED: <(.*?)>/.exec(sandbox.read("gtd.org"))?.[1];
}

test("Emacs shows each repeat on its days, once, and so does the week", async () => {
  const sandbox = await taskSandbox({});
  for (const [at, [words]] of REPEATS.entries())
    await sandbox.run("capture", { text: `job${at}x ${words}`, task: true });
  const theirs = inEmacs(sandbox, "inbox.org", DAYS.length);
  const { days = [] } = await sandbox.run("agenda", { week: true });
  for (const [at, [words, applies]] of REPEATS.entries()) {
    const expected = DAYS.flatMap((day, ahead) => (applies(day, ahead) ? ahead : []));
    const shown = theirs.filter(({ text }) => text.endsWith(`job${at}x`)).map(({ ahead }) => ahead);
    expect(
      shown.sort((a, b) => a - b),
      words,
    ).toEqual(expected);
    const ours = days.flatMap(({ items }, ahead) =>
      items.filter(({ title }) => title === `job${at}x`).map(() => ahead),
    );
    expect(ours, words).toEqual(expected.filter((ahead) => ahead < 7));
  }
  expect(new Set(theirs.filter(({ text }) => text.endsWith("job1x")).map(({ time }) => time))).toEqual(new Set([730]));
});

test("a monthly task that is added on a day repeats on that day, whatever today is", async () => {
  const sandbox = await taskSandbox({}, { clock: () => new Date(2026, 0, 31, 9) });
  const add = async (on: string) => (await sandbox.run("task add", { text: "pay the rent monthly", on })).message;
  expect(await add("2026-02-05")).toMatch(/scheduled for 2026-02-05 Thu \+1m\.$/);
  expect(await add("2026-03-30")).toMatch(/scheduled for 2026-03-30 Mon, then on the 30th of every month\.$/);
  expect(sandbox.read("gtd.org").match(/^:REPEATS: +<%%\(and \(org-block \d+ \d+ \d+/gm)).toEqual([
    expect.stringContaining("2026 3 31"),
  ]);
});

test("a filed task keeps its repeat, the receipt names it, and Ask finds a later day", async () => {
  const sandbox = await taskSandbox({});
  const { stdout } = await sandbox.cli(["capture", "--dry-run", "TODO swim every Tue and Thu until 2099-05-01"]);
  expect(stdout).toContain("Repeats every Tue and Thu until 2099-05-01.");
  await sandbox.run("note", { text: "TODO swim every Tue and Thu until May 1" });
  await sandbox.run("note", { text: "todo: call the vet every Tue and Fri" });
  expect(sandbox.read("gtd.org").match(/^:REPEATS: +<%%\(and \(org-block 2026 4 15 /gm)).toHaveLength(2);
  for (const question of [
    "What do I have on Thursday?",
    "Que dois-je faire jeudi ?",
    "¿Qué tengo que hacer el jueves?",
    "Was steht am Donnerstag an?",
  ])
    expect((await sandbox.run("ask", { question })).answer, question).toMatch(/:\n- swim \(2026-04-16\)$/);
});

test("finishing one occurrence plans the next, and the last one finishes the task", async () => {
  const sandbox = await taskSandbox({ "gtd.org": STORED });
  const finish = async () => (await sandbox.run("task state", { tasks: [TASK], to: "DONE" })).message;
  expect(await finish()).toContain("will repeat");
  expect(plannedFor(sandbox)).toBe("2026-04-15 Wed 19:00-20:00");
  expect(
    inEmacs(sandbox, "gtd.org", 9)
      .map(({ ahead, time }) => [ahead, time])
      .sort(([a], [b]) => a - b),
  ).toEqual([
    [2, 1900],
    [4, 1900],
  ]);
  await finish();
  expect([plannedFor(sandbox), headlines(sandbox.read("gtd.org"))[1]]).toEqual([
    "2026-04-17 Fri 19:00-20:00",
    "** TODO Target",
  ]);
  expect((await sandbox.run("promote", {})).logged).toBe(0);
  expect(await finish()).not.toContain("will repeat");
  expect(sandbox.read("gtd.org")).toMatch(/DONE Target\nCLOSED/);
});

test("occurrences that were missed are skipped, but not today's", async () => {
  const sandbox = await taskSandbox({ "gtd.org": STORED }, { clock: () => new Date(2026, 3, 17, 8) });
  await sandbox.run("task state", { tasks: [TASK], to: "DONE" });
  expect(plannedFor(sandbox)).toBe("2026-04-17 Fri 19:00-20:00");
});

test.each([
  [
    "in Emacs",
    (sandbox: Sandbox) =>
      emacs(["-Q", "-l", packageFile("test/features/tasks/finish.el"), "DONE", sandbox.path("gtd.org")]),
  ],
  ["on a phone", (sandbox: Sandbox) => edit(sandbox, "gtd.org", "TODO Target", "DONE Target")],
])("an occurrence that is finished %s opens again for the next, unless that is undone", async (_, finish) => {
  const sandbox = await taskSandbox({ "gtd.org": STORED });
  await sandbox.run("promote", {});
  finish(sandbox);
  await sandbox.run("promote", {});
  const reopened = sandbox.read("gtd.org");
  expect(reopened).toContain("** TODO Target\nSCHEDULED: <2026-04-15 Wed 19:00-20:00>\n");
  expect(reopened.match(/State "\w+"/g)).toEqual(['State "TODO"', 'State "DONE"', 'State "TODO"']);
  await sandbox.run("promote", {});
  expect(sandbox.read("gtd.org")).toBe(reopened);
  await sandbox.run("undo", {});
  for (const _round of [1, 2]) await sandbox.run("promote", {});
  expect(headlines(sandbox.read("gtd.org"))[1]).toBe("** DONE Target");
});

test("a repeat that is cancelled elsewhere stays cancelled", async () => {
  const sandbox = await taskSandbox({ "gtd.org": STORED });
  await sandbox.run("promote", {});
  edit(sandbox, "gtd.org", "TODO Target", "CANCELLED Target");
  await sandbox.run("promote", {});
  expect(headlines(sandbox.read("gtd.org"))[1]).toBe("** CANCELLED Target");
});

test.each([
  ["thu", "2026-04-16 Thu 19:00-20:00", /block 2026 4 17 2026 4 17.*"19:00-20:00"/],
  ["9pm", "2026-04-13 Mon 21:00-22:00", /block 2026 4 14 2026 4 17.*"21:00-22:00"/],
  ["every Tue and Sat", "2026-04-14 Tue 19:00-20:00", /block 2026 4 15 9999 12 31.*'\(2 6\)\) "19:00-20:00"/],
  ["every Tuesday", "2026-04-14 Tue 19:00-20:00 +1w", /^$/],
  ["once", "2026-04-13 Mon 19:00-20:00", /^$/],
  ["none", undefined, /^$/],
  ["someday", undefined, /^$/],
])("scheduling a repeat for %j", async (to, planned, later) => {
  const sandbox = await taskSandbox({ "gtd.org": STORED });
  await sandbox.run("task schedule", { tasks: [TASK], to });
  expect(plannedFor(sandbox)).toBe(planned);
  expect(propertyOf(sandbox.read("gtd.org"), "Target", "REPEATS") ?? "").toMatch(later);
});

test("a task with no drawer can be given a repeating deadline, and finishing moves that", async () => {
  const sandbox = await taskSandbox({ "gtd.org": "* TODO Rent" });
  const { message } = await sandbox.run("task deadline", { tasks: ["gtd.org:1"], to: "the last day of every month" });
  expect(message).toContain("due 2026-04-30 Thu, then on the last day of every month");
  await sandbox.run("task state", { tasks: ["gtd.org:1"], to: "DONE" });
  expect(sandbox.read("gtd.org")).toMatch(
    /^\* TODO Rent\nDEADLINE: <2026-05-31 Sun>\n:PROPERTIES:\n:REPEATS: .*block 2026 6 1 /,
  );
});
