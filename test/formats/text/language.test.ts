import { describe, expect, test } from "vitest";
import { inventedDetails, lostDetails } from "../../../core/formats/text/details.ts";
import { detectLanguage } from "../../../core/formats/text/detect.ts";
import { splitSentences } from "../../../core/formats/text/sentences.ts";
import { findUrls } from "../../../core/formats/text/urls.ts";

const sentences = (text: string) => splitSentences(text).map(({ start, end }) => text.slice(start, end));

describe("sentences", () => {
  test.each([
    [["slept badly.", "turns out coffee after 3 is why!", "who knew"]],
    [["Dr. Okafor takes 2.5 mg, e.g. at night.", "It helps."]],
    [["See https://example.org/a.b?c=d for more.", "Run `ls . && pwd` first."]],
    [["Sraz je 3. ledna, např. u nádraží.", "Potom oběd."]],
    [["Wir treffen uns am 3. Mai.", "Das ist z.B. gut."]],
    [["well... maybe not.", "Bake at 200 C.", "Then rest it."]],
    [["the total was 12.", "next time bring cash"]],
    [["17. November is a holiday.", "Shops close."]],
  ])("%j are told apart", (parts) => expect(sentences(parts.join(" "))).toEqual(parts));

  test("Chinese needs no spaces", () => expect(sentences("今天下雨。明天晴！")).toEqual(["今天下雨。", "明天晴！"]));

  test("list items and short lines stand alone, and wrapped lines do not", () => {
    const wrapped = "This line was filled by an editor, which broke it at about column\nseventy.";
    expect(sentences(`gym\nlunch\n- [ ] milk\n1. eggs\n\n${wrapped}`)).toEqual([
      "gym",
      "lunch",
      "milk",
      "eggs",
      wrapped,
    ]);
  });

  test("a huge text of stops and brackets is read", () => {
    expect(sentences("a. [[ ` ".repeat(20_000) + ".".repeat(200_000)).length).toBeGreaterThan(0);
  });
});

test.each([
  ["en", "the boiler needs bleeding every autumn"],
  ["cs", "kotel se musi kazdy podzim odvzdusnit"],
  ["cs", "Těsto má přes noc odpočívat v lednici."],
  ["de", "Der Kessel muss jeden Herbst entlüftet werden"],
  ["es", "hay que purgar la caldera cada otoño"],
  ["fr", "il faut purger la chaudière chaque automne"],
  ["ro", "centrala trebuie aerisită în fiecare toamnă"],
  ["ru", "котёл нужно проверять каждую осень"],
  ["ja", "ボイラーは毎年秋に点検する"],
  ["zh", "锅炉每年秋天检查"],
  [null, "WD-40 5x"],
])("the language is %s in: %s", (language, text) => expect(detectLanguage(text)).toBe(language));

test("a link ends before the punctuation around it", () => {
  const text = "(see https://example.org/a_(b)), [[https://example.org/c][label]] or https://example.org/d.";
  expect(findUrls(text).map(({ url }) => url.slice(20))).toEqual(["a_(b)", "c", "d"]);
});

describe("details", () => {
  const source = "ask marta, ten minutes at 180.5 degrees, then `git gc --prune` per https://example.org/x";

  test("case, accents and spelled numbers are no inventions", () => {
    expect(inventedDetails(source, "Give it 10 minutes at 180.5, says Márta. Then `git gc --prune`.")).toEqual([]);
  });

  test.each([
    ["It takes 180 degrees.", "180"],
    ["It takes twelve minutes.", "twelve"],
    ["Ask Martin first.", "Martin"],
    ["Peter said so.", "Peter"],
    ["Run `git gc --all`.", "git gc --all"],
    ["See https://example.org/y.", "https://example.org/y"],
  ])("%s invents %s", (rewrite, detail) => expect(inventedDetails(source, rewrite)).toEqual([detail]));

  test("a code may not gain a thousands separator, and an amount may keep or lose its own", () => {
    expect(inventedDetails("the gate code is 4471", "Gate code: 4,471.")).toEqual(["4,471"]);
    for (const rent of ["1,200", "1200"]) expect(inventedDetails("rent is 1,200", `Rent: ${rent}.`)).toEqual([]);
  });

  test("what a rewrite drops is reported", () => {
    expect(lostDetails("so Ines wants 3 copies of notes.txt", "Wants copies.")).toEqual(["3", "notes.txt", "Ines"]);
  });
});
