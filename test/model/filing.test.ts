import { beforeAll, expect, test } from "vitest";
import { inventedDetails } from "../../core/formats/text/details.ts";
import { testModels } from "../support/models.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const files = { "notes/notes.org": "* Cooking\n\n- Basmati needs rinsing.\n\n* Bike\n\n- The saddle is 74 cm high.\n" };
let models: Awaited<ReturnType<typeof testModels>>;

beforeAll(async () => {
  models = await testModels();
});

test("real small models trim notes, choose their sections, and tell a to-do from a tip", async () => {
  const sandbox = await testSandbox({ env: { ...models }, files });
  const note = async (text: string) => (await sandbox.run("note", { text })).filed;
  expect(await note("oh btw the rear derailleur cable is 1.1 mm, took me forever to find out")).toMatchObject([
    {
      section: "Bike",
      text: expect.stringMatching(/^(?:The r|R)ear derailleur cable is 1\.1 mm\.$/),
      // The cheap judge was sure of everything.
      by: null,
    },
  ]);
  expect(await note("simmer the lentils for 20 minutes without salt")).toMatchObject([
    { section: "Cooking", text: expect.stringContaining("20 minutes without salt") },
  ]);
  expect(await note("the puppy gets his worming tablet every 3 months")).toMatchObject([{ section: "Pets" }]);
  // It sounds like chatter, and says something.
  expect(await note("the night bus to the airport takes 20 minutes, we got there far too early")).toMatchObject([
    { section: "Travel", text: "The night bus to the airport takes 20 minutes, we got there far too early." },
  ]);
  expect(await note("need to buy milk tomorrow")).toMatchObject([{ file: "gtd.org" }]);
  // This model has not passed that part of its check, so it is not asked.
  expect(await note("email the caterer about the menu")).toMatchObject([{ file: "gtd.org", by: null }]);
  expect(await note("jo a ryze se vari 12 minut")).toMatchObject([
    { section: "Cooking", text: "Rýže se vaří 12 minut." },
  ]);
  expect(sandbox.git("log", "--format=%s")).toContain("note: file under Bike");
});

test("a real model in the capable tier loses and invents nothing, whatever it answers", async () => {
  const sandbox = await testSandbox({ env: { ...models, MEMEX_MODEL_TIER: "capable" }, files });
  const text = "so the front tyre should not go over 4.5 bar, says Ilse";
  const { filed, waiting } = await sandbox.run("note", { text });
  const written = filed.map((row) => row.text).join("\n");
  expect(waiting).toEqual([]);
  expect(filed[0]?.by).toBe("smollm2-360m");
  for (const kept of [/not|n't|never/, /4\.5 bar/, /Ilse/]) expect(written).toMatch(kept);
  expect(inventedDetails(text, written)).toEqual([]);
});
