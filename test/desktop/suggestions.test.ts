import { expect } from "@playwright/test";
import { runCommand } from "../../core/app/command-table.ts";
import { distillChat } from "../features/distill/scripted-distiller.ts";
import { scriptedModels } from "../support/scripted-models.ts";
import { test } from "./app.ts";
import { inspect } from "./inspect.ts";

const LOG = `* Tea
Green tea often turns bitter in boiling water.
* Rope
Wet rope often makes knots harder to untie.
* Shoes
New boots often rub until the leather has been wet once.
`;

test("a suggestion is accepted, retitled or dismissed with one key", async ({ launch }) => {
  const app = await launch({ files: { "daily/2026-04-13.org": LOG }, env: { MEMEX_AUTO: "off" } }, async (sandbox) => {
    await runCommand(await sandbox.open({ openModels: scriptedModels({ chat: distillChat() }) }), "distill", {});
  });
  const { sandbox } = app;
  const main = await app.openMain("Activity");
  const chosen = main.getByRole("main").getByRole("option", { selected: true });
  await expect(chosen).toContainText("Green tea");
  await expect(main.getByRole("region", { name: "Preview" })).toContainText("often turns bitter in boiling water");
  await inspect(main, "activity-suggestion");
  await main.keyboard.press("Enter");
  await expect.poll(() => sandbox.has("notes/green_tea_often_turns.org")).toBe(true);

  await expect(chosen).toContainText("Wet rope");
  await main.keyboard.press("Control+e");
  await main.getByRole("dialog").getByRole("textbox").fill("Wet knots jam");
  await inspect(main, "activity-retitle");
  await main.keyboard.press("Enter");
  await expect.poll(() => sandbox.has("notes/wet_knots_jam.org")).toBe(true);

  await expect(chosen).toContainText("New boots");
  await main.keyboard.press("Control+d");
  await expect.poll(async () => (await sandbox.run("pending", {})).items).toEqual([]);
  expect(sandbox.git("ls-files", "notes")).not.toContain("boots");
});
