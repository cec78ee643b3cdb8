import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { draftNote } from "../../../core/features/distill/draft.ts";
import { sentencesIn } from "../../../core/features/distill/idea.ts";
import { ownStatement, standsAlone, titleFrom, titlesIn } from "../../../core/features/distill/own-words.ts";
import { Privacy } from "../../../core/formats/org/privacy.ts";
import { detectLanguage } from "../../../core/formats/text/detect.ts";
import { dot } from "../../../core/formats/text/vectors.ts";
import { snakeCase } from "../../../core/notes/file-name.ts";
import { fitRidge } from "../../../core/services/judge/ridge.ts";
import { scriptedChat } from "../../support/scripted-models.ts";

describe("a file name", () => {
  it.each([
    ["Don't rush: C++/Rust?", "dont_rush_c_rust"],
    ["Příliš žluťoučký kůň", "prilis_zlutoucky_kun"],
    ["Stoßlüften spart", "stossluften_spart"],
    ["Чай не горчит", "чай_не_горчит"],
    ["出汁は沸騰させない", "出汁は沸騰させない"],
    ["Lesson of 2026-04-13", "lesson_of"],
    ["CON", "con_note"],
    ["🙂 …", "note"],
  ])("for %s is %s", (title, name) => {
    expect(snakeCase(title)).toBe(name);
  });

  it("is short and valid everywhere, whatever the title", () => {
    const valid = (title: string) => {
      expect(snakeCase(title)).toMatch(/^[\p{L}\p{M}\p{N}]+(?:_[\p{L}\p{M}\p{N}]+)*$/u);
      expect(Buffer.byteLength(snakeCase(title))).toBeLessThanOrEqual(120);
    };
    fc.assert(fc.property(fc.string({ unit: "grapheme", maxLength: 200, size: "max" }), valid), { seed: 1 });
  });
});

describe("the user's own words", () => {
  it.each([
    ["ok so turns out i sleep better in the cold", "I sleep better in the cold."],
    ["Lesson learned: rsync -a keeps permissions.", "rsync -a keeps permissions."],
    ["i think the glue needs a day, says Ilse", "I think the glue needs a day, says Ilse."],
    ["Došlo mi, že i malá pauza pomáhá", "I malá pauza pomáhá."],
  ])("lose their preamble: %s", (text, statement) => {
    expect(ownStatement([{ prose: text }], detectLanguage(text))).toBe(statement);
  });

  it.each([
    ["Wet wood smokes badly, so dry it for two summers.", "Wet wood smokes badly"],
    ["If the pan is cold, eggs stick.", "If the pan is cold, eggs stick"],
    [
      "Turning a mattress at each change of the clocks stops most of the sagging, they say.",
      "Turning a mattress at each change of the clocks stops most of the sagging",
    ],
    ["炒青菜要大火快炒，不然会出水变黄。", "炒青菜要大火快炒"],
  ])("give a title that ends with a clause: %s", (statement, title) => {
    expect(titleFrom(statement)).toBe(title);
  });
});

it("no title ends inside a second clause", () => {
  expect(
    titlesIn("Pine dents under a mallet, and the glue, if it is old, gives way before the joint has closed."),
  ).toEqual(["Pine dents under a mallet"]);
});

it("text without punctuation is cut into sentences that lose nothing", () => {
  for (const text of ["word ".repeat(1000).trim(), "𠮷".repeat(1001)]) {
    const pieces = sentencesIn([text]).map((sentence) => sentence.text);
    expect(pieces.every((piece) => piece.length <= 600 && !/\p{Cs}/u.test(piece))).toBe(true);
    expect(pieces.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  }
});

it("a ridge fit's held-out scores are those of fits that really leave each row out", async () => {
  const rows = Array.from({ length: 12 }, (_, n) => [Math.sin(n), Math.cos(3 * n), n / 12, 1]);
  const targets = rows.map((_, n) => (n % 3 ? 1 : -1));
  const { heldOut } = await fitRidge(rows, targets, 0.5);
  for (const [n, row] of rows.entries()) {
    const others = (_: unknown, at: number) => at !== n;
    const { weights } = await fitRidge(rows.filter(others), targets.filter(others), 0.5);
    expect(heldOut[n]).toBeCloseTo(dot(row, weights), 9);
  }
});

it("a line break ends a sentence, unless an editor made it to fill the paragraph", () => {
  const count = (text: string) => sentencesIn([text]).length;
  const filled =
    "The glue failed because the two boards were still cold from a night in\nthe shed, and so it never cured.";
  expect(count(filled)).toBe(1);
  const typed = `out to the shed first thing with a flask of tea and the radio\n${"glue never cures on cold wood ".repeat(5)}`;
  expect(count(typed)).toBe(2);
  const ragged = `The lathe chatters whenever the tool rest stands too far from\nthe work.\n${"A long line. ".repeat(12)}`;
  expect(sentencesIn([ragged])[0]?.text).toBe(
    "The lathe chatters whenever the tool rest stands too far from the work.",
  );
});

describe("a small model's note", () => {
  const text = "Rinsing rice does not stop it from sticking to a thin pan.";
  const draft = (title: string, passage = text) => {
    const sentences = sentencesIn([passage]);
    const chat = scriptedChat(() => JSON.stringify({ title }), { tier: "small" });
    const embed = (texts: readonly string[]) => Promise.resolve(texts.map(() => new Float32Array([1])));
    const vectors = {
      embed,
      likeness: { same: 1, alike: 1, akin: 1, related: 1, ideaMean: [], wordMean: [], common: [] },
    };
    const scorer = (texts: readonly string[]) =>
      Promise.resolve(texts.map((one) => (one.startsWith("I tried") ? -1 : 1)));
    const writer = { chat, vectors, scorer, signal: new AbortController().signal };
    return draftNote({ core: sentences, quoted: sentences }, "", writer, new Privacy([]));
  };

  const long =
    "Rinsing rice in a wide sieve under the cold tap for a minute or two does not stop it from sticking to a thin pan.";

  it("is the user's own statement, under the user's own claim", async () => {
    expect(await draft("Rice In A Thin Pan")).toMatchObject({ title: text.slice(0, -1), statement: text, by: null });
  });

  it("has a topic in the user's words for a title when no clause is short enough", async () => {
    expect(await draft("Rice In A Thin Pan", long)).toMatchObject({ title: "Rice in a thin pan", titled: false });
    expect(await draft("Rice In A Thin Pan", `Lesson: ${long}`)).toMatchObject({ titled: true });
  });

  it("does not take the story for its title", async () => {
    const story = "I tried rinsing the rice in a sieve. Rinsed rice still sticks to a thin pan, for whatever reason.";
    expect((await draft("Soup", story)).title).toBe("Rinsed rice still sticks to a thin pan");
  });

  it.each([
    ["makes a claim of its own", "Rinsing protects rice"],
    ["breaks off", "Rinsing rice from a"],
    ["is a bare label", "Rinsing rice"],
  ])("is known to lack a title when the topic %s", async (_, title) => {
    expect(await draft(title, long)).toMatchObject({
      title: expect.stringMatching(/^Rinsing rice.*\w…$/),
      titled: false,
    });
  });
});

it.each([
  ["Blunt chisels tear end grain", true],
  ["I argue worse when I am hungry", true],
  ["If the pan is cold, eggs stick", true],
  ["Probably damp plaster makes paint peel", true],
  ["Compound interest on small debts", true],
  ["革靴は日光でひび割れる", true],
  ["Guitar practice", false],
  ["Both have their good and their bad sides", false],
  ["Maybe with brass screws for outdoor use", false],
  ["Unlike oak, which splits along the grain", false],
  ["But oak splits along the grain", false],
  ["This makes the whole frame much stiffer", false],
  ["Because warm glue spreads thinner", false],
])("whether a title stands alone: %s", (title, verdict) => {
  expect(standsAlone(title, detectLanguage(title))).toBe(verdict);
});
