import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fileInbox } from "../../../core/features/filing/run.ts";
import { languageOf, restoreAccents } from "../../../core/formats/text/accents.ts";
import { withoutAccents } from "../../../core/formats/text/words.ts";
import { createJob } from "../../../core/base/job.ts";
import type { Chat, Embedder } from "../../../core/base/model-types.ts";
import { Problem } from "../../../core/base/problem.ts";
import { scriptedChat, scriptedWeights } from "../../support/scripted-models.ts";
import { edit, memexWith, NOTES, proposing, question, titles } from "./setting.ts";

const written = async (chat: Chat, text: string) => {
  const { filed } = await (await memexWith({ chat })).run("note", { text });
  return filed.map((row) => row.text);
};

/** Takes every note for a fact, and leaves its section to the scores. */
const undecided = scriptedWeights((_, options) =>
  options.includes("Fact") ? "Fact" : options.map(() => 1 / options.length),
);

/** Records what it is given. Its vectors say nothing. */
function recordingEmbedder(seen: string[]): Embedder {
  const embed = (texts: readonly string[]) => (
    seen.push(...texts),
    Promise.resolve(texts.map(() => Float32Array.of(1, 0)))
  );
  return { name: "recording", fingerprint: "recording", maxTokens: 128, embed };
}

describe("a capable model", () => {
  test("splits a capture into facts, in old sections and new, and is named in the receipt", async () => {
    const chat = proposing(["Rice keeps for 2 days.", "recipes"], ["The ferry leaves at 7:15.", "Travel"]);
    const sandbox = await memexWith({ chat });
    const { filed } = await sandbox.run("note", { text: "so rice keeps 2 days lol. oh and the ferry goes at 7:15" });
    expect(filed.map(({ section }) => section)).toEqual(["Cooking", "Travel"]);
    expect(sandbox.notices[0]?.body).toContain("Filed under Travel: The ferry leaves at 7:15.\n(by scripted)");
  });

  test.each([
    [
      "btw you shouldn't ever put the cast iron pan in the dishwasher",
      "Don't put the cast iron pan in the dishwasher.",
    ],
    ["so I think the spare key is maybe in the shed", "The spare key is probably in the shed."],
    ["ok for the rice it's ten minutes on low", "The rice takes 10 minutes on low."],
    ["hele ryze se vari 12 minut", "Rýže se vaří 12 minut."],
  ])("may rephrase: %s", async (text, rewrite) => {
    expect(await written(proposing([rewrite, "Cooking"]), text)).toEqual([rewrite]);
  });

  test.each([
    ["a changed number", "leeks go 15 cm apart", "Leeks go 14 cm apart."],
    ["a respelled number", "the gate code is 4471", "The gate code is 4,471."],
    ["a changed unit", "leeks go 15 cm apart", "Leeks go 15 mm apart."],
    ["swapped numbers", "front tyre 2.1 bar and rear tyre 2.4 bar", "Front tyre 2.4 bar, rear tyre 2.1 bar."],
    ["a lost name", "the ladder is at Ingrid's house", "The ladder is at the house."],
    ["an invented name", "the ladder is at her house", "The ladder is at Ingrid's house."],
    ["swapped names", "so Ana owes Ben a dinner", "Ben owes Ana a dinner."],
    ["changed code", "use `git push -u origin` for new branches", "Use `git push -f origin` for new branches."],
    ["a lost negation", "the ferry does not take bikes", "The ferry takes bikes."],
    ["an added negation", "the ferry takes bikes", "The ferry does not take bikes."],
    ["a lost doubt", "the ferry probably takes bikes", "The ferry takes bikes."],
    ["the opposite", "salt the beans after cooking", "Salt the beans before cooking."],
    ["a translation", "der Schlüssel liegt in der Garage", "The key is in the garage."],
    ["an example's answer", "the lawn needs lime", "The stopcock is behind the washing machine."],
    ["a dropped point", "the lawn needs lime. the shed roof leaks badly", "The lawn needs lime."],
    ["a private tag", "the lawn needs lime", "The lawn needs lime @personal"],
    ["a lost speaker", "the ferry takes bikes, says the purser", "The ferry takes bikes."],
    ["a lost subject", "risotto: toast the rice first", "Toast the rice first."],
    ["a lost qualifier", "so cellar fuse is rated for 16 amps", "The fuse is rated for 16 amps."],
    ["a lost change", "so the quiz moved to the boat club hall", "The quiz is in the boat club hall."],
    ["a lost article", "the gate does not open in the rain", "Gate does not open in rain."],
  ])("is overruled for %s", async (_, text, rewrite) => {
    const facts = await written(proposing([rewrite, "Cooking"]), text);
    expect(facts.join(" ").toLowerCase()).toBe(`${text.replace(/^so /, "").toLowerCase()}.`);
  });

  test("is overruled for a word of its own that it does not then find in the note", async () => {
    const chat = proposing(["The lawn needs lime and sand.", "Cooking"]);
    const weigh: Chat["weigh"] = (turns, options) =>
      options.includes("yes") ? scriptedWeights(() => "no")(turns, options) : chat.weigh(turns, options);
    expect(await written({ ...chat, weigh }, "btw the lawn needs lime")).toEqual(["The lawn needs lime."]);
  });

  test.each([
    [
      "accents that it adds",
      "the cafe is closed in winter",
      "The café is closed in winter.",
      "The cafe is closed in winter.",
    ],
    [
      "a command's capital",
      "magick a.png -flip b.png flips it",
      "Magick a.png -flip b.png flips it.",
      "magick a.png -flip b.png flips it.",
    ],
    [
      "a path's case",
      "the log is in ~/Logs/App.txt now",
      "The log is in ~/logs/app.txt now.",
      "The log is in ~/Logs/App.txt now.",
    ],
    ["a name's case", "my iPad charges slowly", "My Ipad charges slowly.", "My iPad charges slowly."],
    ["a Czech word's marks", "hele ryze se vari 12 minut", "Ryže se váří 12 minut.", "Rýže se vaří 12 minut."],
    ["a Czech word", "hele ryze se vari 12 minut", "Rýže se varuje 12 minut.", "Rýže se vaří 12 minut."],
  ])("is put right for %s", async (_, text, rewrite, fact) => {
    expect(await written(proposing([rewrite, "Cooking"]), text)).toEqual([fact]);
  });

  test("is not asked to reword a capture that is clean", async () => {
    const text = "Brown rice takes about 40 minutes.";
    expect(await written(proposing(["Brown rice takes 40 minutes.", "Cooking"]), text)).toEqual([text]);
  });

  test("cannot open a new section against scores that point to an old one", async () => {
    const sandbox = await memexWith({ chat: proposing(["Basmati rice needs soaking too.", "Grains"]) });
    const { filed } = await sandbox.run("note", { text: "basmati rice needs soaking too" });
    expect(filed).toMatchObject([{ section: "Cooking" }]);
  });

  test("is overruled for a lost Czech negation, and the user's words get their diacritics", async () => {
    const chat = proposing(["Rýže se musí míchat.", "Cooking"]);
    expect(await written(chat, "ryze se nemusi michat")).toEqual(["Rýže se nemusí míchat."]);
  });

  test.each(["* Hack\n#+TODO: X", "../../etc", "Notes about how long rice keeps"])(
    "cannot name a section %j",
    async (title) => {
      const sandbox = await memexWith({ chat: proposing(["Rice keeps.", title]) });
      await sandbox.run("note", { text: "rice keeps" });
      expect(titles(sandbox, NOTES)).toEqual(["Cooking", "Bike"]);
    },
  );

  test("adds nothing for a capture that was filed before, however it would word it now", async () => {
    const wordings = ["Rice keeps well.", "Rice keeps."];
    const chat = scriptedChat(() => wordings.pop()!, { weigh: undecided });
    const sandbox = await memexWith({ chat });
    await sandbox.run("note", { text: "rice keeps" });
    expect((await sandbox.run("note", { text: "rice keeps" })).filed).toMatchObject([
      { text: "Rice keeps.", duplicate: true },
    ]);
  });

  test("still works when a private tag is a word that its examples use", async () => {
    const sandbox = await memexWith({
      chat: proposing(["Rice keeps.", "Cooking"]),
      env: { MEMEX_PRIVATE_TAGS: "home" },
    });
    expect((await sandbox.run("note", { text: "so rice keeps" })).filed).toMatchObject([{ text: "Rice keeps." }]);
  });

  test("makes a to-do a task, verbatim", async () => {
    const sandbox = await memexWith({ chat: scriptedChat(() => "", { weigh: scriptedWeights(() => "Task") }) });
    await sandbox.run("note", { text: "ugh, call the vet" });
    expect(sandbox.read("gtd.org")).toMatch(/\*\* TODO ugh, call the vet\n[^]*:LOGBOOK:\n- State "TODO"/);
  });

  test("cannot make a task of what is plainly a fact", async () => {
    const weigh = scriptedWeights((_, options) => options[0]);
    const sandbox = await memexWith({ chat: scriptedChat(question, { weigh }) });
    expect((await sandbox.run("note", { text: "the oven is 60 cm wide" })).filed).toMatchObject([{ file: NOTES }]);
  });

  test("that answers nonsense has none of it written: the user's words are filed, and the receipt says so", async () => {
    const sandbox = await memexWith({ chat: scriptedChat(() => "Sure! Here you go", { weigh: undecided }) });
    expect(await sandbox.run("note", { text: "btw rice keeps" })).toMatchObject({
      filed: [{ text: "Rice keeps.", section: "Cooking" }],
      remarks: [expect.stringContaining("Your own words")],
    });
  });

  test("reads a note again that was edited while it worked, and files nothing that was cancelled", async () => {
    const chat = scriptedChat(
      (request) => {
        const note = question(request);
        edit(
          sandbox,
          "inbox.org",
          note === "chain snapped" ? /\* chain[^]*/ : "2 days",
          note === "chain snapped" ? "" : "3 days",
        );
        return note;
      },
      { weigh: undecided },
    );
    const sandbox = await memexWith({ chat, files: { "inbox.org": "* rice keeps 2 days\n* chain snapped\n" } });
    expect((await sandbox.run("compile", {})).filed).toMatchObject([{ text: "Rice keeps 3 days." }]);
  });
});

describe("a small model", () => {
  const small = scriptedChat(() => "", { tier: "small", weigh: undecided });

  test.each([
    ["oh and btw the gate code is actually 4471 lol", ["The gate code is 4471."]],
    ["note to self: the gate sticks in winter, i always forget this", ["The gate sticks in winter."]],
    ["so far the glue holds, i think", ["So far the glue holds, I think."]],
    ["well water is hard here, not soft", ["Well water is hard here, not soft."]],
    ["git add . stages it all, except with -p", ["git add . stages it all, except with -p"]],
    ["The tank holds 40 l. The oven runs 10 degrees hot.", ["The tank holds 40 l.", "The oven runs 10 degrees hot."]],
    ["The ferry leaves at 7. It takes no bikes.", ["The ferry leaves at 7. It takes no bikes."]],
    ["the one that finally worked for me: tar xzf", ["The one that finally worked for me: tar xzf."]],
    ["flat rent is 900 and the parking space costs 40", ["Flat rent is 900 and the parking space costs 40."]],
    ["the gate does not open in the rain", ["The gate does not open in the rain."]],
    ["risotto: toast the rice first", ["Risotto: toast the rice first."]],
    ["the ferry takes bikes, says the man at the pier", ["The ferry takes bikes, says the man at the pier."]],
    ["magick in.png -flip out.png", ["magick in.png -flip out.png"]],
    ["übrigens braucht der Teig nur 8 Minuten", ["Übrigens braucht der Teig nur 8 Minuten."]],
    ["soused rikal, ze plot ma 2 metry", ["Soused říkal, že plot má 2 metry."]],
    ["the hinge is 35 mm (took me ages to find out)", ["The hinge is 35 mm."]],
    ["jo a ryze se vari 12 minut", ["Rýže se vaří 12 minut."]],
    ["Wine for the party:\n- rioja\n- 2 whites", ["Wine for the party:\n  - rioja\n  - 2 whites"]],
  ])("is given %j without its filler", async (text, facts) => {
    expect(await written(small, text)).toEqual(facts);
  });
});

describe("a model that cannot work", () => {
  test("leaves notes waiting and says why once, while the rest is filed", async () => {
    const inbox = "* rice keeps\n* TODO buy oil\n* secret :@personal:\n";
    const sandbox = await memexWith({
      openModels: undefined,
      env: { MEMEX_MODEL: "smollm2-360m" },
      files: { "inbox.org": inbox },
    });
    for (let beat = 0; beat < 3; beat++) await fileInbox(sandbox.memex, createJob({ automatic: true }));
    expect(titles(sandbox, "inbox.org")).toEqual(["rice keeps"]);
    expect(sandbox.notices.filter(({ level }) => level === "attention")).toMatchObject([
      { title: "1 capture waiting to be filed", body: expect.stringContaining("smollm2-360m") },
    ]);
  });

  test("is given up on after three crashes in a row, but one bad entry stops no other", async () => {
    const tried = new Set<string>();
    const check = (asked: string) => {
      for (const [entry] of asked.toLowerCase().matchAll(/poison \d|rice keeps/g)) tried.add(entry);
      if (asked.includes("poison")) throw new Problem("model-failed", "It crashed.", "Try again.");
      return asked;
    };
    const weigh: Chat["weigh"] = async (turns, options) => (check(turns.at(-1)!.text), undecided(turns, options));
    const chat = scriptedChat((request) => check(question(request)), { weigh });
    const inbox = `* poison 0\n* rice keeps\n${[1, 2, 3, 4, 5].map((n) => `* poison ${n}\n`).join("")}`;
    const { filed, waiting } = await (await memexWith({ chat, files: { "inbox.org": inbox } })).run("compile", {});
    expect([filed.length, waiting.length, tried.size]).toEqual([1, 6, 5]);
  });
});

test.each(["small", "capable"] as const)("no private word reaches a %s model or the embedder", async (tier) => {
  const seen: string[] = [];
  const chat = scriptedChat((request) => (seen.push(JSON.stringify(request)), "Open"), {
    tier,
    weigh: (turns, options) => (seen.push(JSON.stringify([turns, options])), undecided(turns, options)),
  });
  const sandbox = await memexWith({
    chat,
    embedder: recordingEmbedder(seen),
    env: { MEMEX_PRIVATE_TAGS: "hush" },
    files: {
      [NOTES]:
        "* MARK1 :@personal:\n- MARK2\n* Mixed MARK3\n- MARK4 @PERSONAL\n* Open\n- plain\n** MARK5 :crypt:\n*** MARK6\n",
      "inbox.org":
        "* MARK7 :@personal:long-term:\n* MARK8\n** child\nMARK9 @personal\n* MARK10 :hush:\n* public rice note\n",
    },
  });
  expect((await sandbox.run("compile", {})).filed).toHaveLength(4);
  expect(seen.join()).toMatch(/public rice note/i);
  expect(seen.join()).not.toContain("MARK");
});

test("a backlog embeds each text once, and ends in one notice", async () => {
  const seen: string[] = [];
  const inbox = Array.from({ length: 40 }, (_, at) => `* rice fact k${at}\n`).join("");
  const sandbox = await memexWith({ embedder: recordingEmbedder(seen), files: { "inbox.org": inbox } });
  await sandbox.run("compile", {});
  expect(seen.filter((text) => text.startsWith("rice fact"))).toHaveLength(40);
  expect(sandbox.notices).toMatchObject([{ title: "Filed 40 captures" }]);
});

describe("Czech", () => {
  const spell = async (text: string) => restoreAccents(text, await languageOf(text));

  test.each([
    ["Rikal, ze klic je ze skoly.", "Říkal, že klíč je ze školy."],
    [
      "heslo je v souboru `muj_klic` na https://example.org/cesky",
      "heslo je v souboru `muj_klic` na https://example.org/cesky",
    ],
    ["už je to napsane tak jak ma", "už je to napsane tak jak ma"],
    ["the cafe menu has pate and rose wine", "the cafe menu has pate and rose wine"],
    ["Tank holds 45 l", "Tank holds 45 l"],
    ["Swiss sockets take a J plug", "Swiss sockets take a J plug"],
  ])("%s is spelled %s", async (text, spelled) => expect(await spell(text)).toBe(spelled));

  test("no letter ever changes", async () => {
    const texts = fc.array(fc.stringMatching(/^[A-Za-z][a-z]{0,10}[.,]?$/)).map((words) => words.join(" "));
    const holds = fc.asyncProperty(texts, async (text) => withoutAccents(await restoreAccents(text, "cs")) === text);
    await fc.assert(holds, { seed: 1, numRuns: 40 });
  });
});
