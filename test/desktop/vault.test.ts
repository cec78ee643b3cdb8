import { expect } from "@playwright/test";
import { isoDay } from "../../core/formats/org/timestamp.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

test("a vault's tasks are ticked on the agenda, and a journal capture goes into its daily note", async ({ launch }) => {
  const today = isoDay(new Date());
  const house = `## To do\n\n- [ ] Pay the [[Water board|water]] bill 📅 ${today}\n- [ ] Mow $m^2$ %%later%% #garden 🔁 every week ⏳ ${today}\n`;
  const files = { "House.md": house, [`daily/${today}.md`]: "## Log\n" };
  const app = await launch({ files });
  const { sandbox } = app;
  const main = await app.openMain("Agenda");
  const bill = main.getByRole("main").getByRole("option", { name: /Pay the water bill/ });
  await expect(bill).toContainText("House");
  const lawn = main.getByRole("main").getByRole("option", { name: /Mow/ });
  await expect(lawn.locator(".katex")).toBeVisible();
  await expect(lawn).not.toContainText(/\$|later/);
  await inspect(main, "markdown-tasks");
  await bill.click();
  await main.keyboard.press("Control+Enter");
  await expect
    .poll(() => sandbox.read("House.md"))
    .toContain(`- [x] Pay the [[Water board|water]] bill 📅 ${today} ✅`);
  await main.getByRole("button", { name: /^Undo/ }).click();
  await expect.poll(() => sandbox.read("House.md")).toBe(house);

  await app.capture("Saw a heron #journal");
  await expect.poll(() => sandbox.read(`daily/${today}.md`)).toMatch(/^## Log\n\n- \d\d:\d\d Saw a heron\n$/);
});
