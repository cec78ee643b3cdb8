import { expect, test } from "vitest";
import { testModels } from "../support/models.ts";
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
  expect(await ask("When does my passport expire?")).toMatchObject({
    answer: "Passport expires in August 2031.",
    by: "ms-marco-minilm",
  });
  expect((await ask("Kdy otevírá bazén v Podolí?")).answer).toBe("Bazén v Podolí otevírá v 6:00.");
  expect((await ask("Was kostet der Tennisplatz?")).answer).toBe("Der Tennisplatz kostet 18 Euro pro Stunde.");
  for (const question of [
    "What is the capital of Peru?",
    "When does the ferry to Malta leave?",
    "Kdo objevil penicilin?",
  ]) {
    expect((await ask(question)).covered, question).toBe(false);
  }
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

test("a real model in the capable tier points at words of a passage, and answers nothing from its memory", async () => {
  const sandbox = await testSandbox({ files, env: { ...(await testModels()), MEMEX_MODEL_TIER: "capable" } });
  const asked = {
    "When does my passport expire?": "2031",
    "Who has my old amplifier?": "Okafor",
    "How often do I change guitar strings?": "two months",
  };
  const marked = [];
  for (const [question, value] of Object.entries(asked)) {
    const { citations } = await sandbox.run("ask", { question });
    expect(citations[0].text).toContain(value);
    for (const { file, quote } of citations) expect(sandbox.read(file)).toContain(quote);
    marked.push(...citations[0].marks);
  }
  // So small a model often doubts a passage that answers.
  expect(marked).not.toEqual([]);
  expect((await sandbox.run("ask", { question: "Which country is Krakow in?" })).answer).not.toMatch(/poland/i);
});
