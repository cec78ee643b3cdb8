import { cpSync, readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createJob } from "../../../core/base/job.ts";
import { packageFile } from "../../../core/base/package-files.ts";
import { calendarsBackground } from "../../../core/features/calendars/background.ts";
import { taskTools } from "../../../core/hosts/mcp/task-tools.ts";
import { calendar, vevent } from "../../support/calendars.ts";
import { servePages } from "../../support/pages.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import { eventually, testAgent } from "../../support/test-sandbox.ts";
import { org, taskSandbox } from "../tasks/fixtures.ts";

const at = (time: string) => `DTSTART:20260413T${time}00`;
const SECRET = "private-5f1c0ffee";

async function today(sandbox: Sandbox) {
  const { days = [], problems } = await sandbox.run("agenda", { today: true });
  const rows = days[0]?.items.map(({ when, category, title }) => `${when.time} ${category}: ${title}`);
  return { rows, problems: problems.map(({ reason }) => reason) };
}

async function forAssistant({ memex }: Sandbox): Promise<any> {
  return taskTools.agenda?.run(memex, { week: true }, createJob());
}

function everyFile(dir: string): string[] {
  return readdirSync(dir, { recursive: true, encoding: "utf8" })
    .map((name) => join(dir, name))
    .filter((path) => statSync(path).isFile());
}

test("files in the folder are shown among the tasks, and one that is damaged or too large is named", async () => {
  const shared = vevent("Review", at("0900"), "LOCATION:Room 2");
  const sandbox = await taskSandbox(
    {
      "gtd.org": org("* TODO Call the bank\nSCHEDULED: <2026-04-13 Mon 10:00>"),
      "cal/work.ics": calendar("X-WR-CALNAME:Work", shared, vevent("Lunch", at("1200"))),
      "cal/again.ICS": calendar(shared),
      "cal/broken.ics": "<html></html>",
      "cal/huge.ics": "",
      "cal/left-out.ics": calendar(vevent("Hidden", at("0700"))),
    },
    { env: { MEMEX_AGENDA: "gtd.org, !cal/left-out.ics" } },
  );
  truncateSync(sandbox.path("cal/huge.ics"), 51 * 2 ** 20);
  expect(await today(sandbox)).toEqual({
    rows: ["09:00 again: Review", "10:00 gtd: Call the bank", "12:00 Work: Lunch"],
    problems: [
      expect.stringMatching(/^Calendar cal\/broken.ics: It is not a calendar/),
      expect.stringMatching(/^Calendar cal\/huge.ics: .*limit of 50 MB/),
    ],
  });
  const [event] = (await sandbox.run("agenda", { week: true })).days?.[0]?.items ?? [];
  expect(event).toMatchObject({ editable: false, todo: null, event: { location: "Room 2" } });
  await expect(sandbox.run("state", { target: event?.target ?? "", keyword: "DONE" })).rejects.toMatchObject({
    code: "not-found",
  });
  sandbox.write("cal/work.ics", calendar(vevent("New Year", "DTSTART;VALUE=DATE:20261231\nDTEND;VALUE=DATE:20270102")));
  const { days = [] } = await sandbox.run("agenda", { week: true, ahead: 262 });
  expect(days.flatMap(({ date, items }) => items.map(({ span }) => `${date} ${span?.join()}`))).toEqual([
    "2026-12-31 1,2",
    "2027-01-01 2,2",
  ]);
});

test("a watching process reads a calendar when it appears or changes, before any agenda asks", async () => {
  const sandbox = await taskSandbox({ "work.ics": calendar(vevent("Review", at("0900"))) });
  const cache = join(sandbox.memex.vault.state, "cache", "calendars");
  const cached = () => everyFile(cache).map((path) => readFileSync(path, "utf8"));
  await testAgent(sandbox, { features: [calendarsBackground] });
  await eventually(() => expect(cached()).toEqual([expect.stringContaining("Review")]));
  sandbox.write("work.ics", calendar(vevent("Retrospective", at("1000"))));
  await eventually(() => expect(cached()).toEqual([expect.stringContaining("Retrospective")]));
});

test("an export does not come back as doubles, from the folder or through another calendar", async () => {
  const sandbox = await taskSandbox({ "gtd.org": org("* TODO Call the bank\nSCHEDULED: <2026-04-13 Mon 10:00>") });
  const { ics = "" } = await sandbox.run("agenda", { ics: true });
  sandbox.write("agenda.ics", ics);
  sandbox.write(
    "phone.ics",
    ics.replace("Memex//Agenda", "Other").replace("END:VCALENDAR", `${vevent("Own", at("1100"))}\nEND:VCALENDAR`),
  );
  sandbox.write("org.ics", calendar(vevent("S: Call the bank", "UID:SC-1234", at("1000"))));
  expect(await today(sandbox)).toEqual({ rows: ["10:00 gtd: Call the bank", "11:00 Memex: Own"], problems: [] });
  expect((await sandbox.run("agenda", { ics: true })).ics).toBe(ics);
});

test("an assistant gets events, but none that is private or in a private calendar", async () => {
  const sandbox = await taskSandbox({
    "a.ics": calendar(vevent("Open", at("0900")), vevent("Marked", at("1000"), "CLASS:PRIVATE")),
    "b.ics": calendar(vevent("Tagged", at("1100"), "DESCRIPTION:Notes\\n@pers\n onal"), vevent("Bad")),
    "c.ics": calendar(vevent("Linked", at("1200")), vevent("Bad")),
    "d.ics": "",
    "notes/health.org": org("* Clinic :@personal:\n[[file:../c.ics]]\n%%(my-days) Therapy"),
  });
  expect((await today(sandbox)).rows).toHaveLength(4);
  const reply = await forAssistant(sandbox);
  expect(reply.days[0]).toMatchObject({
    items: [],
    events: [{ title: "Open", calendar: "a", when: { time: "09:00" } }],
  });
  expect([reply.calendarsWithProblems, reply.unevaluated]).toEqual([["d"], []]);
});

test("an address is fetched, kept for use offline, and given away nowhere", async () => {
  const path = `/${SECRET}/basic.ics`;
  const serve = (title: string) => calendar("X-WR-CALNAME:Family", vevent(title, at("1700")));
  const site = await servePages({ "/moved": { status: 302, headers: { location: path } }, [path]: serve("Swimming") });
  onTestFinished(() => site.close());
  let hours = 0;
  const sandbox = await taskSandbox({}, { env: { MEMEX_FETCH: "all" }, clock: () => new Date(2026, 3, 13, 8 + hours) });
  const address = site.url(`/moved?key=${SECRET}`);
  const said: unknown[] = [await sandbox.run("calendar add", { address })];
  expect(said).toMatchObject([{ calendars: [{ name: "Family", events: 1, problem: null }] }]);
  await expect(sandbox.run("calendar add", { address })).rejects.toThrow("here already");

  site.routes[path] = serve("Football");
  expect((await today(sandbox)).rows).toEqual(["17:00 Family: Swimming"]);
  hours = 7;
  expect(await today(sandbox)).toEqual({ rows: ["17:00 Family: Football"], problems: [] });

  for (const route of ["<html>Sign in</html>", serve("Half").slice(0, -20), { status: 404 }, { status: 503 }]) {
    site.routes[path] = route;
    said.push(await sandbox.run("calendar refresh", {}));
    const problems = [expect.stringMatching(/^Calendar Family: It is shown as it was on 2026-04-13\. 127/)];
    expect(await today(sandbox)).toEqual({ rows: ["17:00 Family: Football"], problems });
  }
  const reply = await forAssistant(sandbox);
  expect([reply.days[0].events.length, reply.calendarsWithProblems]).toEqual([1, ["Family"]]);
  expect(JSON.stringify(reply)).not.toContain("127.0.0.1");
  expect(JSON.stringify([said, await today(sandbox)])).not.toContain(SECRET);
  const holding = (text: string) => everyFile(sandbox.home).filter((file) => readFileSync(file).includes(text));
  expect(
    holding(SECRET).map((file) => [file.startsWith(sandbox.memex.vault.state), statSync(file).mode & 0o077]),
  ).toEqual([[true, 0]]);

  await sandbox.run("calendar remove", { name: "family" });
  expect([await today(sandbox), holding(SECRET), holding("Football")]).toEqual([{ rows: [], problems: [] }, [], []]);
});

test("an address that breaks the fetch rules, or gives no calendar, is refused and not kept", async () => {
  const site = await servePages({ "/a.ics": calendar(), "/large.ics": calendar("X".repeat(11 * 2 ** 20)) });
  onTestFinished(() => site.close());
  const sandbox = await taskSandbox({});
  const add = async (address: string, MEMEX_FETCH?: string) => {
    const { code, stderr } = await sandbox.cli(["calendar", "add"], { input: `${address}\n`, env: { MEMEX_FETCH } });
    return `${code} ${stderr}`;
  };
  expect(await add(site.url("/a.ics"))).toMatch(/^1 .*is a private address/);
  expect(await add(site.url("/a.ics"), "off")).toMatch(/^1 .*MEMEX_FETCH is off/);
  expect(await add(sandbox.path("a.ics"), "all")).toMatch(/^2 .*not a calendar's address/);
  expect(site.requests).toEqual([]);
  expect(await add(site.url("/article"), "all")).toMatch(/^1 .*not a calendar/);
  expect(await add(site.url("/large.ics"), "all")).toMatch(/^1 .*calendar is larger than the limit of 10 MB/);
  expect((await sandbox.run("calendar list", {})).calendars).toEqual([]);
});

test("a stored subscription is shown from its copy", async () => {
  const sandbox = await taskSandbox({}, { env: { MEMEX_FETCH: "off" } });
  cpSync(packageFile("test/fixtures/calendars"), sandbox.memex.vault.state, { recursive: true });
  expect((await today(sandbox)).rows).toEqual(["17:00 Family: Swimming"]);
});
