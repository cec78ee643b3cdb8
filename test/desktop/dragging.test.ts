import { expect, type Locator, type Page } from "@playwright/test";
import { activeStamp } from "../../core/formats/org/timestamp.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";
import { Pointer } from "./pointer.ts";
import { SAMPLE } from "./sample.ts";

const inDays = (days: number) => activeStamp(new Date(new Date().setDate(new Date().getDate() + days)));
const BOAT = "- [ ] Sand the **hull** 📅 2099-04-14\n  - 80 grit\n- [ ] Varnish 📅 2099-04-15\n";
const rowOf = (page: Page, name: string) => page.getByRole("main").getByRole("option", { name });
const groupOf = (page: Page, name: string) => page.getByRole("listbox").getByRole("group", { name, exact: true });

test("tasks are ticked, added in place and dragged to a day, a project and a place, each with undo", async ({
  launch,
}) => {
  const app = await launch({ files: { ...SAMPLE, "Boat.md": BOAT }, env: { MEMEX_AUTO: "off" } });
  const { screen, sandbox } = app;
  const gtd = () => sandbox.read("gtd.org");
  const main = await app.openMain("Agenda");
  const pointer = new Pointer(screen, main);
  const [row, group] = [(name: string) => rowOf(main, name), (name: string) => groupOf(main, name)];
  const turnTo = (name: string) => pointer.click(main.getByRole("button", { name, exact: true }));
  const hover = async (from: string, to: Locator, down = 0.5) => {
    await pointer.grab(row(from));
    await expect(main.getByText("No project")).toBeVisible();
    await pointer.moveTo(to, down);
    await expect(to.locator("xpath=ancestor-or-self::*[@data-drop]")).toHaveCount(1);
  };
  const drag = async (from: string, to: Locator, down = 0.5) => {
    await hover(from, to, down);
    pointer.release();
  };
  const undoTo = async (text: string) => {
    await pointer.click(main.getByRole("button", { name: /^Undo/ }));
    await expect.poll(gtd).toBe(text);
    await expect(main.getByText("Undone.")).toBeVisible();
  };

  await expect(main.getByRole("listbox")).not.toContainText(/TODO|\.org/);
  await pointer.click(row("Renew the passport").getByRole("checkbox"));
  await expect.poll(gtd).toContain("DONE [#A] Renew the passport");
  await expect(row("Renew the passport")).toBeHidden();
  await undoTo(SAMPLE["gtd.org"]);

  await expect(row("Renew the passport")).toBeVisible();
  await hover("Order seed potatoes", row("Outline the talk"), 0.2);
  // A save in mid-drag moves every task to another line.
  sandbox.write("gtd.org", gtd().replace("* Tasks\n", "* Loose end\n* Tasks\n").replace("Dentist", "Dentist again"));
  await expect(row("Dentist again")).toBeVisible();
  pointer.release();
  await expect(group("Next").getByRole("option")).toHaveText([/potatoes/, /Outline/]);
  expect(gtd().match(/AGENDA_ORDER/g)).toHaveLength(1);
  await main.keyboard.press("Alt+ArrowDown");
  await expect(group("Next").getByRole("option")).toHaveText([/Outline/, /potatoes/]);

  await hover("Return the library books", main.locator("[data-project]", { hasText: "Spring garden" }));
  await inspect(main, "agenda-drag");
  screen.xdotool("key", "Escape");
  await expect(main.getByText("No project")).toBeHidden();
  pointer.release();
  await drag("Return the library books", main.locator("[data-project]", { hasText: "Conference talk" }));
  await expect(row("Return the library books")).toContainText("Conference talk");
  await drag("Quote for the roof", main.locator("[data-day='someday']"));
  await expect(row("Quote for the roof")).toBeHidden();
  await turnTo("Someday");
  await expect(row("Quote for the roof")).toBeVisible();

  await turnTo("Week");
  await drag("Dentist", group("Tomorrow"));
  await expect.poll(gtd).toContain(`SCHEDULED: ${inDays(1).replace(">", " 09:30>")}`);
  await expect(group("Tomorrow")).toContainText("Dentist");
  await pointer.click(group("Tomorrow").getByTitle("Add a task"));
  await expect(main.getByRole("textbox", { name: "New task" })).toBeFocused();
  screen.xdotool("type", "Post the form at 3pm");
  await expect(main.getByRole("textbox", { name: "New task" })).toHaveValue("Post the form at 3pm");
  await expect(main.getByRole("status").filter({ hasText: "15:00" })).toContainText(
    `${Number(inDays(1).slice(9, 11))} `,
  );
  await inspect(main, "agenda-new-task");
  screen.xdotool("key", "Return", "Escape");
  await expect(group("Tomorrow").getByRole("option")).toHaveText([/Dentist/, /15:00\s*Post the form/]);
  await expect(main.getByRole("combobox")).toBeFocused();

  await turnTo("Projects");
  await expect(row("Mend the cold frame")).toBeVisible();
  const before = gtd();
  await drag("Mend the cold frame", row("Draft the slides"), 0.8);
  await expect.poll(gtd).toMatch(/Draft the slides[^]*Mend the cold frame[^]*Rehearse twice/);
  await expect(group("Conference talk")).toContainText("Mend the cold frame");
  await undoTo(before);
  await expect(group("Spring garden")).toContainText("Mend the cold frame");

  await pointer.click(row("Draft the slides"), 3);
  await inspect(main, "agenda-menu");
  await pointer.click(main.getByRole("menuitem", { name: "New task" }));
  await expect(main.getByRole("textbox", { name: "New task" })).toBeFocused();
  screen.xdotool("type", "Find pictures\nCheck the room\nPrint notes");
  await expect(main.getByRole("textbox", { name: "New task" })).toHaveValue("Print notes");
  await turnTo("Overview");
  await expect
    .poll(gtd)
    .toMatch(/Draft the slides[^]*Find pictures[^]*Check the room[^]*Print notes[^]*Rehearse twice/);

  await expect(group("Overdue")).toBeVisible();
  await turnTo("Projects");
  await expect(group("Sell the old bicycle")).toBeVisible();
  await main.getByRole("combobox").fill("boat");
  await expect(main.getByRole("listbox").getByRole("option")).toHaveText([/Sand the hull/, /Varnish/]);
  const dragBox = async (to: Locator, down: number) => {
    await pointer.grab(row("Sand the hull"));
    await expect(main.getByText("drag it in Projects")).toBeVisible();
    await pointer.moveTo(to, down);
    await expect(to).toHaveAttribute("data-drop");
    pointer.release();
  };
  await dragBox(row("Varnish"), 0.8);
  await expect(group("Boat").getByRole("option")).toHaveText([/Varnish/, /Sand/]);
  await dragBox(main.locator("[data-day]", { hasText: "Tomorrow" }), 0.5);
  await expect(row("Sand the hull")).toContainText("Due tomorrow");
  expect(sandbox.read("Boat.md")).toBe(
    `- [ ] Varnish 📅 2099-04-15\n- [ ] Sand the **hull** 📅 ${inDays(1).slice(1, 11)}\n  - 80 grit\n`,
  );
  await turnTo("Overview");
  await expect(group("Upcoming")).toBeVisible();
  await dragBox(row("Varnish"), 0.8);
  await expect(main.getByRole("status").getByText("in order of priority and date")).toBeVisible();
});
