import { expect, test } from "vitest";
import type { Sandbox } from "../../support/sandbox.ts";
import { scriptedChat, scriptedWeights } from "../../support/scripted-models.ts";
import { edit, memexWith, NOTES } from "./setting.ts";

const files = {
  [NOTES]:
    "* Cooking\n\n- Basmati rice needs rinsing.\n- Rice cakes need sticky rice.\n\n* Bike\n\n- The chain is 11-speed.\n",
};
const [FIRST, SECOND] = ["rice cakes are good fuel for a long climb", "rice cakes are good fuel for a long day"];

const placeOf = async (sandbox: Sandbox, text: string) => (await sandbox.run("note", { text })).filed[0]?.section;

async function refile(sandbox: Sandbox) {
  const { candidates } = await sandbox.run("refile", { query: "long climb", to: "Bike" });
  await sandbox.run("confirm", { token: candidates[0]!.token });
}

async function moveInEmacs(sandbox: Sandbox) {
  edit(sandbox, NOTES, /(- rice cakes are good.*\n)([^]*)/, "$2$1");
}

test.each([refile, moveInEmacs])("a fact that was moved draws the next one like it, and no other: %o", async (move) => {
  const sandbox = await memexWith({ files });
  expect(await placeOf(sandbox, FIRST)).toBe("Cooking");
  await move(sandbox);
  expect([await placeOf(sandbox, SECOND), await placeOf(sandbox, "basmati rice needs soaking")]).toEqual([
    "Bike",
    "Cooking",
  ]);
});

test("with nothing moved, the second goes where the first did", async () => {
  const sandbox = await memexWith({ files });
  expect([await placeOf(sandbox, FIRST), await placeOf(sandbox, SECOND)]).toEqual(["Cooking", "Cooking"]);
});

test("a note like one that was wrongly made a task is filed as a fact, until that one is made private", async () => {
  const chat = scriptedChat(() => "", { weigh: scriptedWeights((_, options) => options[0]) });
  const sandbox = await memexWith({ files, chat });
  const fileOf = async (text: string) => (await sandbox.run("note", { text })).filed[0]?.file;
  expect(await fileOf("call the shop in town about the chain")).toBe("gtd.org");
  await sandbox.run("undo", {});
  expect(await fileOf("call the shop in town about the tyres")).toBe(NOTES);
  edit(sandbox, "inbox.org", "in town", "in town @personal");
  expect(await fileOf("call the shop in town about the brakes")).toBe("gtd.org");
});
