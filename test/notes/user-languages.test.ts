import { expect, test } from "vitest";
import { userLanguages } from "../../core/notes/user-languages.ts";
import { testSandbox } from "../support/test-sandbox.ts";

const TERSE = `#+TODO: TODO NEXT | DONE
* TODO call Di on Mon
- State "DONE"       from "TODO"       [2026-01-01 Thu 10:00]
- see https://example.org/de/en/la/el/los
- x = a + e * o / y
`;

test("prose shows the user's language, and keywords, addresses and formulas show none", async () => {
  const languagesOf = async (files) => userLanguages((await testSandbox({ files })).memex);
  const system = new Intl.Locale(new Intl.DateTimeFormat().resolvedOptions().locale).language;
  expect(await languagesOf({ "terse.org": TERSE })).toEqual([system]);
  const prose = "Wenn es morgen nicht regnet, dann gehen wir mit den Kindern in den Wald.\n";
  expect(await languagesOf({ "terse.org": TERSE, "wald.org": prose })).toEqual([...new Set(["de", system])]);
});
