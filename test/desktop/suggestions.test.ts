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

test("a suggestion is accepted, retitled or dismissed with one key or click", async ({ launch }) => {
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
  await chosen.dblclick();
  await main.getByRole("region", { name: "Preview" }).getByRole("button", { name: "Dismiss" }).click();
  await expect.poll(async () => (await sandbox.run("pending", {})).items).toEqual([]);
  expect(sandbox.git("ls-files", "notes")).not.toContain("boots");
});

test("the digest shows the best few, with a merge among them, and the rest on a key", async ({ launch }) => {
  const things = ["Dry wood", "Old paint", "New shoes", "Raw milk", "Hot tar", "Thin ice"];
  const files = {
    "daily/2026-04-06.org": "* Baking\nCold dough always rises slowly and tastes better.\n",
    "daily/2026-04-13.org": "* Pizza\nChilled dough always gains flavour overnight.\n",
    "daily/2026-04-14.org": things.map((thing) => `* Day\n${thing} often needs more care than it gets.\n`).join(""),
  };
  const compare = (question: string) => (question.includes("Chilled") ? [0.6, 0.4, 0] : undefined);
  const app = await launch({ files, env: { MEMEX_AUTO: "off" } }, async (sandbox) => {
    const openModels = scriptedModels({ chat: distillChat({ compare }) });
    await runCommand(await sandbox.open({ openModels }), "distill", {});
  });
  const main = await app.openMain("Activity");
  const rows = main.getByRole("main").getByRole("option");
  await expect(rows.filter({ hasText: "often needs" })).toHaveCount(4);
  await expect(main.getByRole("region", { name: "Preview" })).toContainText("Perhaps the same idea as");
  await inspect(main, "activity-merge");
  await main.keyboard.press("Enter");
  await expect.poll(() => app.sandbox.read("notes/cold_dough_always_rises.org")).toContain("* Insight from 2026-04-13");

  await rows.filter({ hasText: "2 other suggestions" }).click();
  await inspect(main, "activity-digest");
  await main.keyboard.press("Enter");
  await expect(rows.filter({ hasText: "often needs" })).toHaveCount(6);
});
