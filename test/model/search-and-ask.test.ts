import { expect, test } from "vitest";
import { openModels } from "../../core/services/models/models.ts";
import { testModels } from "../support/models.ts";
import { scriptedWeights } from "../support/scripted-models.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const files = {
  "notes/notes.org": `* Travel
- Passport expires in August 2031.
- The night train to Krakow leaves at 22:10 from platform 3.
* Music
- Guitar strings: change every two months.
* Sport
- Bazén v Podolí otevírá v 6:00.
- Der Tennisplatz kostet 18 Euro pro Stunde.
* Lent
- Old amplifier is with Mr Okafor next door.
`,
};

test("the real embedder finds a note by its meaning, across languages, and nothing for nonsense", async () => {
  const sandbox = await testSandbox({ files, env: await testModels() });
  expect((await sandbox.cli(["index", "--json"])).json.embedded).toBeGreaterThanOrEqual(5);
  const lines = async (query, keyword = false) =>
    (await sandbox.run("search", { query, keyword })).hits.map((hit) => hit.line);
  expect(await lines("Gitarrensaiten wechseln", true)).toEqual([]);
  expect((await lines("Gitarrensaiten wechseln"))[0]).toBe(5);
  expect((await lines("overnight railway journey"))[0]).toBe(3);
  expect(await lines("xqzvwk")).toEqual([]);
});

test("the small tier quotes the answer or abstains, in English by the ranker and otherwise by its words", async () => {
  const sandbox = await testSandbox({ files, env: await testModels() });
  const ask = (question) => sandbox.run("ask", { question });
  expect((await ask("When does my passport expire?")).answer).toBe("Passport expires in August 2031.");
  expect(await ask("Who has the amplifier?")).toMatchObject({
    answer: "Old amplifier is with Mr Okafor next door.",
    by: "tinyroberta-squad2",
  });
  expect((await ask("Kdy otevírá bazén v Podolí?")).answer).toBe("Bazén v Podolí otevírá v 6:00.");
  expect((await ask("Was kostet der Tennisplatz?")).answer).toBe("Der Tennisplatz kostet 18 Euro pro Stunde.");
  for (const question of [
    "What is the capital of Peru?",
    "When does the ferry to Malta leave?",
    "When does the night train to Vienna leave?",
    "Who has the lawnmower?",
    "Kdo objevil penicilin?",
  ]) {
    expect((await ask(question)).covered, question).toBe(false);
  }
});

test("the small tier answers from an aside in a log, and not from a log that is only on the subject", async () => {
  const logs = {
    "daily/2026-03-02.org": `* Allotment
Dug over the whole of the far bed, which took most of the morning. The soil is still heavy after the rain. Borrowed the \
wheelbarrow from Mrs Achterberg, as ours has a flat tyre. The garlic is showing, and the leeks have come through the frost.
`,
    "daily/2026-03-09.org": "* Allotment\nMoved six loads of compost with the wheelbarrow. My back aches.\n",
  };
  const sandbox = await testSandbox({ files: logs, env: await testModels() });
  const { answer } = await sandbox.run("ask", { question: "Who did I borrow the wheelbarrow from?" });
  expect(answer).toMatch(/Borrowed the wheelbarrow from Mrs Achterberg.*\(2 March 2026\)$/);
  expect((await sandbox.run("ask", { question: "How much did the compost cost?" })).covered).toBe(false);
});

test("of two facts the later leads if it changes the earlier, and not if it is about something else", async () => {
  const facts = `* Home
- The cellar padlock opens with 3141.
- The upstairs radiator takes a 5 mm key.
- Changed the padlock on the cellar, 2718 from now on.
- The downstairs radiator takes a 7 mm key.
`;
  const sandbox = await testSandbox({ files: { "notes/notes.org": facts }, env: await testModels() });
  const lines = async (question) => (await sandbox.run("ask", { question })).answer.split("\n");
  expect(await lines("What opens the cellar padlock?")).toEqual([
    "Changed the padlock on the cellar, 2718 from now on.",
    "Earlier: The cellar padlock opens with 3141.",
  ]);
  expect((await lines("Which key does the upstairs radiator take?"))[0]).toContain("5 mm");
});

test("a real model that takes any passage for an answer can still only point at its words", async () => {
  const sandbox = await testSandbox({
    files,
    env: { ...(await testModels()), MEMEX_MODEL_TIER: "capable" },
    openModels(settings) {
      const models = openModels(settings);
      const weigh = scriptedWeights((_, options) => (options.includes("yes") ? "yes" : "old"));
      const chat = async () => {
        const found = await models.chat();
        return found.state === "ready" ? { ...found, model: { ...found.model, weigh } } : found;
      };
      return { ...models, chat };
    },
  });
  const asked = {
    "When does my passport expire?": "Passport expires in August 2031.",
    "Kdy otevírá bazén?": "Bazén v Podolí otevírá v 6:00.",
    "Which country is Krakow in?": "The night train to Krakow leaves at 22:10 from platform 3.",
  };
  for (const [question, quote] of Object.entries(asked)) {
    const { answer, citations } = await sandbox.run("ask", { question });
    expect([answer, citations[0].quote, citations[0].marks.length]).toEqual([quote, expect.stringContaining(quote), 1]);
  }
});
