import { expect, type Page } from "@playwright/test";
import { activeStamp } from "../../core/formats/org/timestamp.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { EDITOR, SAMPLE } from "./sample.ts";

const chosen = (page: Page) => page.getByRole("main").getByRole("option", { selected: true });
const inDays = (days: number) => activeStamp(new Date(new Date().setDate(new Date().getDate() + days)));

test("a reminder comes through the notification server, and a click leads to Snooze and Done", async ({ launch }) => {
  const soon = activeStamp(new Date(Date.now() + 1_800_000), true);
  const entry = (title: string) => `* TODO ${title}\nSCHEDULED: ${soon}\n:PROPERTIES:\n:APPT_WARNTIME: 60\n:END:\n`;
  const app = await launch({ env: { MEMEX_AUTO: "off" } });
  const { screen, sandbox } = app;
  const tray = await app.watchTray();
  const told = () => screen.notifications().filter((text) => /\nAt /.test(text));
  const click = async (title: string) => {
    screen.run("dunstctl", "action", "0");
    const main = await app.page("main");
    await expect(main.getByRole("dialog").getByRole("heading")).toHaveText(title);
    return main;
  };

  await expect.poll(() => screen.notifications().join()).toContain("Memex is running");
  screen.clearNotifications();
  sandbox.write("phone.org", entry("Call the bank"));
  await expect.poll(told).toEqual([expect.stringMatching(/^Call the bank\nAt .*, in \d+ minutes$/)]);
  const main = await click("Call the bank");
  await expect(main.getByRole("dialog").getByRole("option")).toHaveText([
    /Done/,
    /ten minutes/,
    /an hour/,
    /tomorrow/,
    /Open/,
  ]);
  await inspect(main, "reminder");
  await main.keyboard.press("ArrowDown");
  await main.keyboard.press("Enter");
  await expect(main.getByText("Snoozed until")).toBeVisible();

  screen.clearNotifications();
  sandbox.write(
    "clinic.org",
    `${entry("Test results :@personal:")}DEADLINE is not here.\n* TODO Tax\nDEADLINE: ${inDays(-1)}\n`,
  );
  await expect.poll(told).toEqual([expect.stringMatching(/^A private task\n/)]);
  await expect.poll(tray).toEqual(expect.arrayContaining(["Due today", "Overdue: Tax"]));
  expect((await tray()).join()).not.toContain("results");
  expect(await main.getByRole("dialog").count(), "a reminder that was answered does not ask again").toBe(0);
  await (await click("Test results")).keyboard.press("Enter");
  await expect.poll(() => sandbox.read("clinic.org")).toContain("* DONE Test results");

  await app.quit();
  screen.clearNotifications();
  sandbox.write("later.org", entry("Water the ferns"));
  await app.start();
  await expect.poll(told).toEqual([expect.stringMatching(/^Water the ferns\n/)]);
});

test("the popup shows dates as chips, turns one back into text, completes names and offers to-dos", async ({
  launch,
}) => {
  const app = await launch({ files: SAMPLE, env: { MEMEX_AUTO: "off" } });
  const { screen, sandbox, popup } = app;
  const [field, chips] = [popup.getByRole("textbox"), popup.getByRole("status")];
  await app.openPopup();
  screen.xdotool("type", "Remind me every Monday 5pm-6pm to rehearse by Friday !1 +conf");
  await expect(popup.getByRole("option")).toHaveText(["+Conference talk"]);
  await expect(chips).toContainText(/On Mon.*17:00–18:00, every week\s*Due Fri.*Priority A/);
  await inspect(popup, "capture-reminder");
  screen.xdotool("key", "Tab");
  await expect(field).toHaveValue(/\+"Conference talk" $/);
  screen.xdotool("type", "#e");
  await expect(popup.getByRole("option")).toHaveText(["#errand"]);
  screen.xdotool("key", "Down", "Return");
  await expect(field).toHaveValue(/#errand $/);
  screen.xdotool("key", "ctrl+d");
  await expect(chips).toContainText("“!1” is text");
  screen.xdotool("key", "ctrl+d");
  await expect(chips).not.toContainText("Due");
  await inspect(popup, "capture-kept");
  screen.xdotool("key", "Return");
  await expect
    .poll(() => sandbox.read("inbox.org"))
    .toMatch(/^\* TODO rehearse by Friday !1 :errand:\nSCHEDULED: <\S+ Mon 17:00-18:00 \+1w>\n[^]*Conference talk/m);

  await app.openPopup();
  await field.fill("TODO dentist wensday 3pm");
  await expect(chips).toContainText("“3pm” stays in the text: it goes with “wensday”");
  await inspect(popup, "capture-half-date");
  await field.fill("TODO Laufen jeden Mo, Mi und Fr um 7 Uhr bis 3.3.2099");
  await expect(chips).toContainText("07:00, then every Mon, Wed and Fri until 2099-03-03");
  await inspect(popup, "capture-repeat");
  await field.fill(
    "Allotment meeting\nThe shed gets a new roof.\n\nAction items:\n- Order felt tomorrow\n- Draft the rota",
  );
  await expect(popup.getByRole("checkbox")).toHaveCount(2);
  screen.xdotool("key", "alt+1");
  await expect(popup.getByRole("checkbox", { name: "Order felt" })).toBeChecked();
  await inspect(popup, "capture-to-dos");
  screen.xdotool("key", "Return");
  await expect.poll(() => sandbox.read("inbox.org")).toContain(`* TODO Order felt\nSCHEDULED: ${inDays(1)}`);
  expect(sandbox.read("inbox.org")).not.toContain("TODO Draft the rota");
});

test("tasks are scheduled, reworded, reordered and removed by keyboard, in every list and in the review", async ({
  launch,
}) => {
  const many = Array.from({ length: 400 }, (_, at) => `* TODO Chore ${at + 1}\n`).join("");
  const app = await launch({ files: { ...SAMPLE, "zz.org": many }, env: EDITOR });
  const gtd = () => app.sandbox.read("gtd.org");
  const main = await app.openMain("Agenda");
  const dialog = main.getByRole("dialog");
  const press = async (...keys: string[]) => {
    for (const key of keys) await main.keyboard.press(key);
  };
  const answer = async (keys: string, text: string) => {
    await press(keys);
    await dialog.locator("textarea, input").fill(text);
    await press("Enter");
    await expect(dialog).toBeHidden();
  };
  const find = async (query: string) => {
    await main.getByRole("combobox").fill(query);
    await expect(chosen(main)).toContainText(query);
  };

  await expect(main.getByText("more under Projects")).toBeVisible();
  await press("Alt+2");
  await expect(main.getByRole("group", { name: "Today" })).toContainText("09:30");
  await expect(main.getByRole("group", { name: "Deadlines ahead" })).toContainText(
    /Return the library books.*Due \w+day/,
  );
  await inspect(main, "agenda-today");
  await press("Control+s");
  await dialog.getByRole("textbox").fill("3/4");
  await press("Enter");
  await expect(dialog.getByRole("status")).toContainText("day or the month first");
  await dialog.getByRole("textbox").fill("tomorrow");
  await expect(dialog.getByRole("status")).toContainText("09:30");
  await inspect(main, "agenda-schedule");
  await press("Enter");
  await expect.poll(gtd).toContain(`SCHEDULED: ${inDays(1).replace(">", " 09:30>")}`);
  await press("Alt+3");
  await expect(main.getByRole("option", { name: /Dentist/ })).toBeVisible();
  await inspect(main, "agenda-week");

  await press("Alt+4");
  await find("Rehearse twice");
  await press("Alt+ArrowUp");
  await expect.poll(gtd).toMatch(/Outline the talk[^]*Rehearse twice[^]*Draft the slides/);
  await answer("Control+g", "stage");
  await expect(chosen(main)).toContainText("#stage");
  await answer("Control+j", "With the clicker.");
  await expect(main.getByRole("region", { name: "Preview" })).toContainText("With the clicker.");
  await answer("Control+r", "Rehearse twice, aloud");
  await expect(chosen(main)).toContainText("aloud");
  await expect.poll(gtd).toMatch(/TODO Rehearse twice, aloud :stage:\n[^*]*With the clicker/);
  await main.getByRole("combobox").fill("Conference");
  await expect(chosen(main)).toContainText("Outline the talk");
  await press("ArrowDown", "Shift+ArrowDown");
  await expect(chosen(main)).toHaveCount(2);
  await answer("Control+i", "a");
  await expect(main.getByTitle("Priority")).toHaveCount(2);
  await inspect(main, "agenda-several");
  const before = gtd();
  await press("Control+d");
  await expect(main.getByText("2 tasks are now deleted.")).toBeVisible();
  expect(gtd()).not.toContain("Draft the slides");
  await press("Control+z");
  await expect.poll(gtd).toBe(before);

  await main.getByRole("combobox").fill("Chore");
  await press(...Array.from({ length: 50 }, () => "PageDown"));
  await expect(chosen(main)).toContainText("Chore 400");

  await main.getByRole("combobox").fill("");
  const step = (name: string) => main.getByRole("region", { name: "Weekly review" }).getByRole("button", { name });
  await press("Alt+6");
  await expect(step("Overdue")).toHaveAttribute("aria-current", "step");
  await expect(chosen(main)).toContainText("Renew the passport");
  await inspect(main, "agenda-review");
  await press("Control+Enter", "Alt+ArrowRight", "Alt+ArrowRight");
  await expect(chosen(main)).toContainText("Sell the old bicycle");
  await press("Control+Shift+a");
  await expect(step("Stuck")).toHaveText("Stuck");
  expect(app.sandbox.has("gtd.org_archive")).toBe(true);
  await press("Alt+ArrowRight");
  await find("Mend the cold frame");
  await inspect(main, "agenda-undated");
  await press("Control+Shift+y");
  await expect.poll(gtd).toContain("TODO Mend the cold frame :someday:");
  await expect(step("Someday")).toHaveText(/1/);
  await main.getByRole("combobox").fill("");
  await press("Alt+ArrowRight");
  await expect(chosen(main)).toContainText("Mend the cold frame");
  await press("Alt+ArrowRight");
  await expect(chosen(main)).toContainText("Renew the passport");
  await press("Alt+ArrowRight");
  await expect(main.getByRole("listbox")).toContainText("Short daily reviews beat cramming");

  app.sandbox.write(
    "notes/talks.org",
    ":PROPERTIES:\n:CREATED: [2020-02-03 Mon]\n:END:\n#+TITLE: Talks\n\nOpen a talk with a story, then outline one idea.\n",
  );
  await press("Control+1");
  await expect(main.getByRole("group", { name: "From your older notes" })).toContainText("Bears on “Outline the talk”");
  await inspect(main, "search-resurfaced");
});
