import { describe, expect, it } from "vitest";
import { scanOrg } from "../../../core/formats/org/scan.ts";
import { gateModels } from "../../../core/app/open/model-gate.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { scriptedChat, scriptedModels } from "../../support/scripted-models.ts";

const privacy = new Privacy(["diary", "tajné"]);

describe("a text", () => {
  it.each([
    "* Title :@personal:",
    "* Title :@personal:long-term:",
    "felt low (@PERSONAL).",
    "@perso\u200Bnal",
    "これは@personalです",
    "* Keys :CRYPT:",
    "from my Diary",
    "#tajné".normalize("NFD"),
  ])("is private: %s", (text) => {
    expect(privacy.hasPrivateTag(text)).toBe(true);
  });

  it.each(["a personal view", "@personality", "a subsidiary", "the crypt"])("is not private: %s", (text) => {
    expect(privacy.hasPrivateTag(text)).toBe(false);
  });
});

it.each([
  ["* A\n** B @personal\n*** C\n** D\n* E\n", "BC"],
  ["* A\n:PROPERTIES:\n:WHO: @personal\n:END:\n** B\n* C\n", "AB"],
  ["@personal\n* A\n* B\n", "AB"],
  ["* A\n* B\n#+FILETAGS: crypt\n", "AB"],
])("in %j the private entries are %s", (text, initials) => {
  const doc = scanOrg(text);
  const covered = doc.headlines.filter((headline) => privacy.covers(doc, headline));
  expect(covered.map(({ title }) => title[0]).join("")).toBe(initials);
});

it("the gate stops tagged text, but not a prompt that only uses a private tag's word", async () => {
  const found = await gateModels(scriptedModels({ chat: scriptedChat(() => "heard") })(), privacy).chat();
  const say = (text: string) =>
    found.state === "ready" && found.model.generate({ turns: [{ role: "user", text }], maxTokens: 1 });
  for (const text of ["a @Personal matter", "* Monday :diary:", "#diary"]) {
    await expect(say(text)).rejects.toMatchObject({ code: "private" });
  }
  await expect(say("Give a diary passage a title.")).resolves.toMatchObject({ text: "heard" });
});
