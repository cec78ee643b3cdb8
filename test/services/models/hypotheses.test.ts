// Which of Whisper's readings is believed. The scores are of the sizes that whisper-base gives for such sounds.
import { expect, test } from "vitest";
import { bestHypothesis } from "../../../core/services/models/speech/hypotheses.ts";

/** `scores` has the likelihood in each language; the first is the one that is detected. */
async function hear(
  scores: Record<string, number>,
  { only = [], likely = ["en"], seconds = 3, texts = {}, noSpeech = 0.05 }: any = {},
) {
  const runs: string[] = [];
  const run = async ({ language = Object.keys(scores)[0] }) => {
    runs.push(language);
    return {
      language,
      noSpeech,
      likelihood: scores[language] ?? -1.8,
      text: texts[language] ?? `Some words, in ${language}.`,
    };
  };
  return { language: (await bestHypothesis(run, seconds, { only, likely }))?.language, runs: runs.join(" ") };
}

test("clear speech is run once, and keeps its language whatever the user's are", async () => {
  expect(await hear({ ja: -0.2, cs: -0.1 }, { likely: ["cs", "en"] })).toEqual({ language: "ja", runs: "ja" });
  expect(await hear({ en: -1.2 }, { seconds: 25 })).toEqual({ language: "en", runs: "en" });
  expect(await hear({ de: -0.6 })).toEqual({ language: "de", runs: "de" });
});

test("doubtful speech goes to one of the user's languages if that is about as likely", async () => {
  const likely = ["cs", "en"];
  expect((await hear({ pl: -0.7, cs: -0.75 }, { likely })).language).toBe("cs");
  expect((await hear({ en: -0.5, cs: -0.5 }, { likely })).language).toBe("cs");
  expect((await hear({ pl: -0.5, cs: -0.9 }, { likely })).language).toBe("pl");
  const loop = { cs: "že se větším, ".repeat(20) };
  expect((await hear({ en: -0.6, cs: -0.2 }, { likely, texts: loop })).language).toBe("en");
});

test("speech becomes English only if that is sure, far likelier, and the user's only language", async () => {
  expect((await hear({ cs: -0.9, en: -0.7 })).language).toBe("cs");
  expect((await hear({ ar: -2, es: -0.3, en: -0.4 })).language).toBe("es");
  expect((await hear({ ja: -1.1, en: -0.55 })).language).toBeUndefined();
  expect((await hear({ ja: -1.1, cs: -1, en: -0.2 }, { likely: ["cs", "en"] })).language).toBe("cs");
  expect((await hear({ cy: -0.9, en: -0.3 })).language).toBe("en");
});

test("a guess in a language that is not the user's gives no words", async () => {
  expect((await hear({ th: -1.2, en: -1.1 })).language).toBeUndefined();
  expect((await hear({ en: -1.1, de: -0.9 })).language).toBe("en");
  expect((await hear({ en: -1.1, de: -0.5 })).language).toBe("de");
  expect(await hear({ ja: -1.1, fr: -0.5 }, { likely: ["cs", "en"] })).toEqual({ language: undefined, runs: "ja cs" });
  expect((await hear({ th: -1.2 }, { likely: ["th"] })).language).toBe("th");
});

test("the languages that the user has named are the only ones", async () => {
  expect(await hear({ pl: -0.1, cs: -1.5 }, { only: ["cs"] })).toEqual({ language: "cs", runs: "cs" });
  expect((await hear({ pl: -0.1, cs: -1.2, de: -0.8 }, { only: ["cs", "de"] })).language).toBe("de");
});

test.each([
  ["you", -0.3, 0.8],
  ["I'm not sure about it.", -1.9, 0.45],
  ["Over and over. Over and over.", -0.5, 0.3],
  ["R".repeat(60), -0.1, 0.5],
  ["No", -0.7, 0.4],
  ["[Music]", -0.2, 0.1],
])("%s is taken for noise at %d and %d", async (text, likelihood, noSpeech) => {
  expect(await hear({ en: likelihood }, { texts: { en: text }, noSpeech })).toEqual({
    language: undefined,
    runs: "en",
  });
});
