import { expect, test } from "vitest";
import { centre, dot } from "../../../core/formats/text/vectors.ts";
import { calibrated, calibrationTexts, fitCalibration } from "../../../core/services/judge/calibration.ts";
import { vectorKey } from "../../../core/services/search/vector-file.ts";
import { VectorTable } from "../../../core/services/search/vector-table.ts";
import { seededRandom } from "../../support/random.ts";

function noise(text) {
  const random = seededRandom(vectorKey(text) % 1e9);
  return centre([Float32Array.from({ length: 256 }, () => random() - 0.5)]);
}

/** Its vectors share `common` parts in every text, and as many again in every lone word. */
function embedder(common) {
  const shared = (text) => [noise("all"), ...(text.includes(" ") ? [] : [noise("words")])];
  return async (texts) => texts.map((text) => centre([noise(text), ...Array(common).fill(shared(text)).flat()]));
}

test.each([0, 1, 3])("unrelated texts end up far apart, whatever an embedder's vectors share (%i)", async (common) => {
  const embed = embedder(common);
  const calibration = await fitCalibration(calibrationTexts(), embed);
  expect(calibration.shrink === 0).toBe(common === 0);
  const texts = ["one text", "another text", "kettle", "invoice"];
  const [a, b, c, d] = (await embed(texts)).map((vector) => calibrated(vector, calibration));
  expect(Math.max(dot(a, b), dot(c, d))).toBeLessThan(0.3);
  expect(dot(a, a)).toBeCloseTo(1);
});

test("a table of an embedder's own vectors gives calibrated cosines, also for those added later", async () => {
  const embed = embedder(1);
  const calibration = await fitCalibration(calibrationTexts(), embed);
  const vectors = await embed(["one text", "another text", "kettle", "invoice"]);
  const query = calibrated(vectors[2], calibration);
  const table = new VectorTable();
  for (const [slot, vector] of vectors.entries()) {
    table.add(slot, vector);
    expect((await table.cosines(query, calibration))[slot]).toBeCloseTo(
      dot(query, calibrated(vector, calibration)),
      1.5,
    );
  }
});
