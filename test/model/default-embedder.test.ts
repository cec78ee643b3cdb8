import { beforeAll, expect, test } from "vitest";
import { devModels } from "../../build/dev-models.ts";
import { createJob } from "../../core/base/job.ts";
import { dot } from "../../core/formats/text/vectors.ts";
import { plainQuery } from "../../core/services/search/query.ts";
import { retrieve } from "../../core/services/search/retrieve.ts";
import { embedCached } from "../../core/services/search/vector-cache.ts";
import { ready } from "../services/models/fixtures.ts";
import { testSandbox } from "../support/test-sandbox.ts";

let env;
beforeAll(async () => {
  env = { ...(await devModels()), MEMEX_MODEL: "none", MEMEX_EMBED_MODEL: undefined };
});

test("the default embedder gives the publisher's vectors, and calibrated they tell kin from strangers", async () => {
  const { memex } = await testSandbox({ env });
  const embedder = await ready(memex.models.embedder());
  // From transformers, in full precision. Eight bits move a value by about 0.001.
  const reference = {
    "Where did I leave the spare key?": [0.0267, 0.0337, -0.0129, 0.0253, 0.0624, 0.0086],
    "Příliš žluťoučký kůň úpěl ďábelské ódy.": [-0.0284, 0.0351, -0.0538, -0.0019, 0.0027, -0.0412],
    "鍵は植木鉢の下にあります。": [-0.0257, 0.0302, -0.0404, 0.0099, 0.034, -0.0167],
  };
  const vectors = await embedder.embed(Object.keys(reference));
  for (const [row, values] of Object.values(reference).entries())
    for (const [at, value] of values.entries()) expect(Math.abs(vectors[row][at] - value)).toBeLessThan(0.002);

  const [cat, katze, tax, kettle, invoice, long] = await embedCached(memex, embedder, [
    "The cat sleeps on the sofa.",
    "Die Katze schläft auf dem Sofa.",
    "The tax return is due in March.",
    "Kettle",
    "Invoice",
    "The cat sleeps on the sofa all afternoon. ".repeat(15),
  ]);
  expect(Math.min(dot(cat, katze), dot(cat, long))).toBeGreaterThan(0.6);
  expect(Math.max(dot(cat, tax), dot(kettle, invoice))).toBeLessThan(0.3);
});

test("it finds a note by a loose question, a code by its letters, and nothing for what no note is about", async () => {
  const facts = `* Travel
- The night train to Krakow leaves at 22:10 from platform 3.
- Booking reference for the hostel: KX4471.
- Booking reference for the ferry: KX9902.
* Music
- Guitar strings: change every two months.
* Lent
- Old amplifier is with Mr Okafor next door.
`;
  const sandbox = await testSandbox({ env, files: { "notes/notes.org": facts } });
  const lines = async (query) => (await sandbox.run("search", { query })).hits.map((hit) => hit.line);
  expect((await lines("Gitarrensaiten wechseln"))[0]).toBe(6);
  expect((await lines("KX9902"))[0]).toBe(4);
  expect(await lines("xqzvwk")).toEqual([]);
  expect(await lines("photosynthesis in algae")).toEqual([]);
  const query = plainQuery("Which neighbour borrowed that piece of audio equipment?");
  const { passages, meaning } = await retrieve(sandbox.memex, { query, limit: 3 }, createJob());
  expect([meaning, passages[0].line]).toEqual([true, 8]);
});
