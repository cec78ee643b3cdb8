import { describe, expect, test } from "vitest";
import { scriptedChat, scriptedWeights } from "../../support/scripted-models.ts";
import { edit, memexWith, NOTES, proposing } from "./setting.ts";

/** It takes everything for a to-do, and every later fact for a replacement. */
const rash = scriptedChat(() => "", {
  weigh: scriptedWeights((_, options) => ["Task", "replaces"].find((option) => options.includes(option))),
});

async function noting(texts: string[], options = {}) {
  const sandbox = await memexWith(options);
  const rows = [];
  for (const text of texts) rows.push(...(await sandbox.run("note", { text })).filed);
  return { sandbox, rows, offers: async () => (await sandbox.run("tidy", {})).offers };
}

test.each([
  ["the move is now in May, the builders need longer", "The move is now in May.", /builders/],
  ["no swim club this term, the boiler is broken again", "No swim club this term.", /boiler/],
  ["btw the lease ends early because the owner is selling", "The lease ends early.", /owner is selling/],
  ["so the oven door glass is cracked", "The oven door is cracked.", /glass/],
  ["so against a headwind shift down early", "In a headwind shift down early.", /against a headwind/i],
  ["so some night buses take bikes", "Night buses take bikes.", /some night buses/i],
  ["so the alarm goes off at > 30 degrees", "The alarm goes off at 30 degrees.", /> 30/],
])("%j loses nothing, whatever a model proposes", async (text, proposal, kept) => {
  for (const chat of [
    proposing([proposal, "Cooking"]),
    scriptedChat(() => "", { tier: "small", weigh: scriptedWeights(() => "Fact") }),
  ]) {
    expect((await noting([text], { chat })).rows.map((row) => row.text).join(" ")).toMatch(kept);
  }
});

test.each([
  ["Ines brought the ladder back", NOTES],
  ["Bruno quit the bank, he's at the post office now", NOTES],
  ["Ines returned the saw, says the blade is blunt", NOTES],
  ["the plumber fixed the tap", NOTES],
  ["I sent the forms", NOTES],
  ["Marta has my saw", NOTES],
  ["return borrowed books", "gtd.org"],
  ["print the signed contract", "gtd.org"],
  ["boiler broke, call the plumber", "gtd.org"],
])("%j goes to %s, although the model calls it a to-do", async (text, file) => {
  expect((await noting([text], { chat: rash })).rows).toMatchObject([{ file }]);
});

test("a to-do keeps its date, counted from when it was captured, and undo returns it as typed", async () => {
  const entry =
    "* need to call the vet tomorrow at 10 to move the appointment\n:PROPERTIES:\n:CREATED:  [2026-04-10 Fri 09:00]\n:END:\n";
  const sandbox = await memexWith({ files: { "inbox.org": entry } });
  expect((await sandbox.run("compile", {})).remarks).toEqual(["Scheduled for 2026-04-11 Sat 10:00."]);
  expect(sandbox.read("gtd.org")).toMatch(
    /TODO need to call the vet tomorrow at 10 .*\nSCHEDULED: <2026-04-11 Sat 10:00>\n:PROP/,
  );
  await sandbox.run("undo", {});
  expect(sandbox.read("inbox.org")).toContain("need to call the vet");
  expect(sandbox.read("gtd.org") + sandbox.read("inbox.org")).not.toContain("SCHEDULED");
});

test.each([
  ["Call the doctor if the fever is < 39", "Call the doctor if the fever is > 39"],
  ["The freezer is at 18", "The freezer is at -18"],
  ["The fee is $ 20", "The fee is € 20"],
  ["Parking is free after 6", "Parking is free at 6"],
])("after %j, %j is no repeat", async (...texts) => {
  expect((await noting(texts)).rows).toMatchObject([{ duplicate: false }, { duplicate: false }]);
});

test.each([
  ["oh nice the ferry takes bikes", "The ferry takes bikes."],
  ["oh no, the ferry is full on Sundays", "The ferry is full on Sundays."],
  ["oh cool cellars are best for apples", "Oh cool cellars are best for apples."],
  ["oh the ferry takes bikes", "The ferry takes bikes."],
  ["i learned that the ferry takes bikes", "The ferry takes bikes."],
  ["the ferry takes bikes. learned that from the purser", "The ferry takes bikes. Learned that from the purser."],
])("the chatter of %j goes whole or not at all", async (text, fact) => {
  const chat = scriptedChat(() => "", { tier: "small", weigh: scriptedWeights(() => "Fact") });
  expect((await noting([text], { chat })).rows.map((row) => row.text)).toEqual([fact]);
});

test("minutes stay one fact, with their headings", async () => {
  const text =
    "Met the roofer about the gutters today.\nThe north side leaks.\nAction items\n- get a second quote\n- move the bins";
  const { rows } = await noting([text], { chat: proposing(["Action items.", "Cooking"]) });
  expect(rows.map((row) => row.text.replaceAll(/^ +/gm, ""))).toEqual([text]);
});

describe("an older fact", () => {
  test.each([
    ["Bus 12 leaves from the station", "Bus 14 leaves from the station"],
    ["Bus 12 leaves from the station", "Bus 14 now leaves from the station"],
    ["Invoice 101 is paid", "Invoice 102 is now paid"],
    ["The key for room 12 is at the desk", "The key for room 14 is now at the desk"],
    ["Rent is 900, paid to the agency on the 1st", "Rent is now 950"],
    ["The gym fee is 30", "The gym fee goes up to 35 from March"],
    ["The gym fee is 30", "The gym fee is now 20 for Ines"],
    ["The gym fee is 30", "The gym fee will be raised to 35"],
    ["The gate code is 4471", "The gate code is 9921"],
  ])("%j stays after %j, however sure the model is", async (...texts) => {
    const { sandbox } = await noting(texts, { chat: rash });
    expect(sandbox.read(NOTES)).not.toContain("Replaced");
    for (const text of texts) expect(sandbox.read(NOTES)).toContain(text);
  });

  test.each([
    ["Rent is 900 euros", "Rent went up to 950 euros"],
    ["The meeting is in room 12", "The meeting is now in room 14"],
    ["Bus 12 leaves at 7:15", "Bus 12 now leaves at 7:30"],
  ])("%j is replaced by %j", async (...texts) => {
    expect((await noting(texts)).rows[1]).toMatchObject({ replaces: texts[0] });
  });

  test("that may have changed is joined by the new one in its section", async () => {
    const { rows } = await noting(["The gate code is 4471 #bike", "The gate code is 9921 for the basmati rice"]);
    expect(rows[1]).toMatchObject({ section: "Bike" });
  });

  test("that may have changed is offered, and the answer can be undone", async () => {
    const { sandbox, offers } = await noting(["The gate code is 4471 #bike", "The gate code is 9921 #bike"]);
    const before = sandbox.read(NOTES);
    const [offer] = await offers();
    expect(offer).toMatchObject({ kind: "replace", facts: ["The gate code is 9921", "The gate code is 4471"] });
    await sandbox.run("tidy accept", { id: offer.id });
    expect(sandbox.read(NOTES).replaceAll(/ \[\[id:.*/g, "")).toMatch(
      /11-speed\.\n- The gate code is 9921\n {2}- Replaced \[2026-04-13 Mon\]: The gate code is 4471\n$/,
    );
    expect(await offers()).toEqual([]);
    await sandbox.run("undo", {});
    expect(sandbox.read(NOTES)).toBe(before);
    edit(sandbox, NOTES, "4471", "4472");
    await expect(sandbox.run("tidy accept", { id: offer.id })).rejects.toMatchObject({ code: "not-found" });
  });
});

describe("a fact that fits no section", () => {
  test("goes to Unsorted, from where one answer moves it and another leaves it", async () => {
    const { sandbox, rows, offers } = await noting(["Ines likes jazz", "The copier hums loudly"]);
    expect(rows).toMatchObject([{ section: "Unsorted" }, { section: "Unsorted" }]);
    const [copier, jazz] = await offers();
    expect(copier).toMatchObject({ kind: "sort", sections: expect.arrayContaining(["Cooking", "Bike"]) });
    await sandbox.run("tidy accept", { id: copier.id, to: "Office" });
    expect(sandbox.read(NOTES)).toMatch(/^\* Office\n[^*]*The copier hums/m);
    await sandbox.run("tidy dismiss", { id: jazz.id });
    expect(await offers()).toEqual([]);
  });

  test("is proposed a section once several belong together", async () => {
    const { sandbox, offers } = await noting([
      "The copier hums loudly",
      "Ines likes jazz",
      "The copier toner is cyan",
      "The copier tray sticks",
    ]);
    const open = await offers();
    expect(open).toMatchObject([
      { kind: "section", sections: ["Copier"], facts: { length: 3 } },
      { facts: ["Ines likes jazz"] },
    ]);
    await sandbox.run("tidy accept", { id: open[0].id });
    expect(
      sandbox
        .read(NOTES)
        .split("* Copier")[1]
        ?.match(/copier/g),
    ).toHaveLength(3);
  });
});
