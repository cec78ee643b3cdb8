import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../../core/base/package-files.ts";
import { emacs, emacsOutlines } from "../../support/emacs.ts";
import { NOW, org, taskSandbox } from "./fixtures.ts";

const CLOSED = "CLOSED: [2020-01-02 Thu 10:00]";
const props = (line: string): string => `:PROPERTIES:\n${line}\n:END:`;
const scheduled = (stamp: string): [string, string] => ["DONE", org("* NEXT Target", `SCHEDULED: ${stamp}`)];

const CASES: Record<string, [keyword: string, text: string]> = {
  finish: ["DONE", org("* TODO [#A] Target :tag:", "Body", "* TODO Other")],
  planned: [
    "CANCELLED",
    org("* TODO Target", "DEADLINE: <2020-01-03 Fri> SCHEDULED: <2020-01-02 Thu>", props(":ID: 1")),
  ],
  clocked: [
    "WAITING",
    org("* TODO Target", ":LOGBOOK:", "CLOCK: [2020-01-02 Thu 09:00]--[2020-01-02 Thu 10:00] =>  1:00", ":END:"),
  ],
  running: ["DONE", org("* TODO Target", ":LOGBOOK:", "CLOCK: [2020-01-02 Thu 09:07]", ":END:", "Body")],
  runningRepeat: [
    "CANCELLED",
    org("* TODO Target", "SCHEDULED: <2020-01-02 Thu +1w>", "CLOCK: [2020-01-02 Thu 09:07]"),
  ],
  ownDrawer: ["DONE", org("* TODO Target", props(":LOG_INTO_DRAWER: History"), ":LOGBOOK:", "- Old", ":END:")],
  inheritedDrawer: [
    "NEXT",
    org("* P", props(":LOG_INTO_DRAWER: NOTES"), "** TODO Target", ":notes:", "- Old", ":END:"),
  ],
  fileDrawer: ["NEXT", org("#+PROPERTY: LOG_INTO_DRAWER LOG", "* TODO Target")],
  drawerAgain: ["NEXT", org("#+STARTUP: nologdrawer", "* TODO Target", props(":LOG_INTO_DRAWER: t"))],
  noDrawer: ["DONE", org("* TODO Target", props(":LOG_INTO_DRAWER: nil"), "", "Body", "* Other")],
  noDrawerList: ["DONE", org("#+STARTUP: overview nologdrawer", "* TODO Target", "  - Old", "* Other")],
  noDrawerEmpty: ["DONE", org("#+STARTUP: nologdrawer", "* TODO Target", "* Other")],
  diary: ["DONE", org("* TODO [#10] Target", "SCHEDULED: <%%(diary-float t 4 2)>")],
  reopen: ["TODO", org("* DONE Target", CLOSED, "Body")],
  reopenPlanned: ["NEXT", org("* DONE Target", `${CLOSED} SCHEDULED: <2020-01-02 Thu>`)],
  reopenClosedLast: ["NEXT", org("* DONE Target", `SCHEDULED: <2020-01-02 Thu> ${CLOSED}`)],
  stillFinished: ["CANCELLED", org("* DONE Target", CLOSED)],
  plainEntry: ["TODO", org("* Target")],
  week: scheduled("<2020-01-02 Thu +1w>"),
  monthOverflow: scheduled("<2021-01-31 Sun +1m>"),
  leapYear: scheduled("<2020-02-29 Sat +1y>"),
  catchUp: scheduled("<2020-01-02 Thu ++2w>"),
  catchUpMonths: scheduled("<2020-01-31 Fri ++1m>"),
  catchUpLate: scheduled("<2024-01-02 Tue 23:59 ++1d>"),
  catchUpFuture: scheduled("<2036-01-02 Wed ++1w>"),
  restart: scheduled("<2020-01-02 Thu 08:30 .+3d>"),
  habit: scheduled("<2020-01-02 Thu .+2d/4d>"),
  hours: scheduled("<2020-01-02 Thu 22:00-22:30 +3h>"),
  restartHours: scheduled("<2020-01-02 Thu 22:00 .+2h>"),
  timeRange: scheduled("<2020-01-02 Thu 09:00-10:30 +1d>"),
  delay: scheduled("<2020-01-02 Thu +1m --2d>"),
  otherDayName: scheduled("<2020-01-02 čt. +1d>"),
  noDayName: scheduled("<2020-01-02 +1d>"),
  switchedOff: scheduled("<2020-01-02 Thu +0d>"),
  deadlineOnly: ["DONE", org("* TODO Target", "DEADLINE: <2020-01-09 Thu +1m -3d> SCHEDULED: <2020-01-02 Thu>")],
  dayRange: ["CANCELLED", org("* TODO Target", "<2020-01-02 Thu +1w>--<2020-01-04 Sat +1w> but not <2020-01-01 Wed>")],
  inTitle: ["DONE", org("* TODO Target <2020-01-02 Thu +1d>")],
  inCode: [
    "DONE",
    org("* TODO Target", "#+begin_src text", "<2020-01-02 Thu +1d>", "#+end_src", "=<2020-01-02 Thu +1d>="),
  ],
  repeatTo: [
    "DONE",
    org(
      "* TODO Target",
      "SCHEDULED: <2020-01-02 Thu +1d>",
      props(":REPEAT_TO_STATE: NEXT\n:LAST_REPEAT: [2020-01-01 Wed 10:00]"),
    ),
  ],
  ownSequence: [
    "FIXED",
    org("#+TODO: TODO | DONE", "#+TODO: BUG SEEN | FIXED(!)", "* SEEN Target", "SCHEDULED: <2020-01-02 Thu +1d>"),
  ],
  cookies: [
    "DONE",
    org("* Top [0/9]", "** P [/] [%]", "*** TODO Target", "**** TODO Deep", "*** Note", "*** TODO b", "*** TODO c"),
  ],
  recursive: [
    "DONE",
    org(
      "* Out [7/7]",
      "** Top [%]",
      props(":COOKIE_DATA: todo recursive"),
      "*** TODO P [/]",
      "**** TODO Target",
      "**** TODO b",
    ),
  ],
  checkboxes: ["DONE", org("* P [1/2]", props(":COOKIE_DATA: checkbox"), "- [X] a", "- [ ] b", "** TODO Target")],
  repeatCookie: ["DONE", org("* P [/]", "** TODO Target", "SCHEDULED: <2020-01-02 Thu +1d>", "** DONE b")],
};

test("a state change writes the same bytes as Emacs's own", async () => {
  const cases = Object.entries(CASES);
  const minute = (): number => Math.floor(Date.now() / 60_000);
  let started = 0;
  const sandbox = await taskSandbox({}, { clock: () => new Date(started * 60_000 + 1) });
  // Emacs reads the real clock, so its run must fall within one minute.
  do {
    started = minute();
    for (const [name, [, text]] of cases) sandbox.write(`emacs/${name}.org`, text);
    const args = cases.flatMap(([name, [keyword]]) => [keyword, sandbox.path(`emacs/${name}.org`)]);
    emacs(["-Q", "-l", packageFile("test/features/tasks/finish.el"), ...args]);
  } while (minute() !== started);
  for (const [name, [keyword, text]] of cases) {
    sandbox.write(`${name}.org`, text);
    const line = text.split("\n").findIndex((row) => row.includes("Target")) + 1;
    await sandbox.run("state", { target: `${name}.org:${line}`, keyword });
    expect.soft(sandbox.read(`${name}.org`), name).toBe(sandbox.read(`emacs/${name}.org`));
  }
});

test("finishing a repeating task changes only that task", async () => {
  const sandbox = await taskSandbox({});
  const folder = packageFile("test/fixtures/org-cases/repeat-done");
  copyFileSync(join(folder, "input.org"), sandbox.path("gtd.org"));
  await sandbox.run("state", { target: "gtd.org:1", keyword: "DONE" });
  expect(sandbox.read("gtd.org")).toBe(readFileSync(join(folder, "after-done.org"), "utf8").replaceAll("[NOW]", NOW));
});

test("Emacs reads the states, dates and properties of a promoted and repaired project", async () => {
  const text =
    "\uFEFF* Trip :sequential:\r\n** NEXT Book\r\n  :LOGBOOK:\r\n  :END:\r\n  :PROPERTIES:\r\n  :ID: 7\r\n  :END:\r\n** TODO Pack";
  const sandbox = await taskSandbox({ "gtd.org": text });
  await sandbox.run("audit", { fix: true });
  await sandbox.run("state", { target: "7", keyword: "done" });
  const created = ["CREATED", NOW];
  expect(emacsOutlines([sandbox.path("gtd.org")])[0]?.headlines).toMatchObject([
    { title: "Trip", properties: [created] },
    { todo: "DONE", closed: NOW, properties: [["ID", "7"], created] },
    { todo: "NEXT", closed: null, properties: [created] },
  ]);
});
