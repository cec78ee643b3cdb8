import { expect } from "@playwright/test";
import { isoDay } from "../../core/formats/org/timestamp.ts";
import { calendar, vevent } from "../support/calendars.ts";
import { servePages } from "../support/pages.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

test("a calendar is added in Settings, shows in Today beside a file's events, and is removed", async ({ launch }) => {
  const today = isoDay(new Date()).replaceAll("-", "");
  const family = calendar(
    "X-WR-CALNAME:Family",
    vevent(
      "Swimming lesson",
      `DTSTART:${today}T170000\nDURATION:PT45M\nLOCATION:Town pool\nRRULE:FREQ=DAILY;INTERVAL=2`,
    ),
  );
  const site = await servePages({ "/secret-4711.ics": family });
  const app = await launch({
    env: { MEMEX_AUTO: "off", MEMEX_FETCH: "all" },
    files: {
      "gtd.org":
        "#+PRIORITIES: 1 12 5\n* TODO [#10] Water the ferns\nSCHEDULED: <%%(diary-date t t t)>\n* Holidays\n%%(org-calendar-holiday)\n",
      "old.ics": "Not a calendar",
      "torn.ics": calendar().slice(0, -10),
    },
  });
  const main = await app.openMain("Settings");
  await main.getByRole("tab", { name: "Calendars" }).click();
  await main.getByLabel("Address").fill(site.url("/article"));
  await main.keyboard.press("Enter");
  await expect(main.getByRole("alert")).toContainText("not a calendar");
  await main.getByLabel("Address").fill(site.url("/secret-4711.ics"));
  await main.keyboard.press("Enter");
  const list = main.getByRole("list", { name: "Calendars" });
  await expect(list.getByRole("listitem")).toHaveText([
    /^old.*not a calendar/s,
    /^torn.*cut short/s,
    /^Family.*1 event/s,
  ]);
  expect(await main.content()).not.toContain("4711");
  await site.close();
  await inspect(main, "settings-calendars");

  await main.keyboard.press("Control+2");
  await main.getByRole("group", { name: "Lists of tasks" }).getByText("Today").click();
  const rows = main.getByRole("main").getByRole("option");
  await expect(rows.filter({ hasText: "Swimming lesson" })).toContainText("17:00–17:45");
  app.sandbox.write("work.ics", calendar(vevent("Planning", `DTSTART:${today}T090000`)));
  await expect(rows.first()).toContainText("Planning");
  await expect(main.getByRole("group", { name: "Dates not worked out" })).toContainText("(org-calendar-holiday)");
  await expect(main.getByText("Events may be missing")).toContainText("old.ics, torn.ics");
  await rows.filter({ hasText: "Water the ferns" }).click();
  await main.keyboard.press("Control+i");
  await main.getByRole("dialog").getByRole("option", { name: "11" }).click();
  await expect.poll(() => app.sandbox.read("gtd.org")).toContain("* TODO [#11] Water");
  await rows.filter({ hasText: "Swimming lesson" }).click();
  await inspect(main, "today-events");

  await main.setViewportSize({ width: 760, height: 480 });
  await inspect(main, "today-events-small");
  await main.getByRole("button", { name: "See why" }).click();
  await expect(list).toContainText("Family");
  await inspect(main, "settings-calendars-small");
  await main.getByRole("button", { name: "Remove Family" }).click();
  await main.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(list).not.toContainText("Family");
});
