import { expect } from "@playwright/test";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

const files = { "notes/notes.org": "* Cooking\n\n- Basmati needs rinsing.\n\n* Bike\n\n- The saddle is 74 cm high.\n" };

test("what filing was unsure of is answered with one key", async ({ launch }) => {
  const app = await launch({ files }, async (sandbox) => {
    for (const text of ["Ines likes jazz", "The saddle is 76 cm high."]) await sandbox.run("note", { text });
  });
  const knowledge = () => app.sandbox.read("notes/notes.org");
  const main = await app.openMain("Activity");
  const chosen = main.getByRole("main").getByRole("option", { selected: true });
  await expect(chosen).toContainText("Does it replace “The saddle is 74 cm high.”?");
  await inspect(main, "activity-tidy");
  await main.keyboard.press("Enter");
  await expect.poll(knowledge).toMatch(/^- The saddle is 76 cm high\..*\n {2}- Replaced .*74 cm/m);

  await expect(chosen).toContainText("People or Cooking or Bike?");
  await inspect(main, "activity-unsorted");
  await main.keyboard.press("Alt+3");
  await expect.poll(knowledge).toMatch(/^\* Bike\n[^*]*Ines likes jazz/m);
});
