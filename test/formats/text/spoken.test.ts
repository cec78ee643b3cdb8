import { expect, test } from "vitest";
import { spokenText } from "../../../core/formats/text/spoken.ts";

const TAGS = ["@personal", "@health"];

test.each([
  "At personal, the results came back.",
  "The results came back, at personal.",
  "The results came back. Hashtag personal",
  "Private note. The results came back.",
  "Personal: the results came back.",
  "This is private, the results came back.",
  "The results came back at health.",
])("%s is private", (said) => expect(spokenText([said], TAGS)).toBe(`${said} @personal`));

test.each([
  "Personal trainers cost too much.",
  "Private equity bought the gym.",
  "She is good at personal finance.",
  "I take that personal.",
  "At personality tests he does badly.",
])("%s is not", (said) => expect(spokenText([said], TAGS)).toBe(said));

test("a long transcript has its first sentence for a title, and keeps its paragraphs", () => {
  const more = "We went on. ".repeat(20).trim();
  expect(spokenText([`Dr. Lee came at 3. ${more}`, "The end."], TAGS)).toBe(`Dr. Lee came at 3.\n${more}\n\nThe end.`);
  expect(spokenText([], TAGS)).toBe("");
});
