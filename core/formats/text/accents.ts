// When a note gets Czech diacritics. The word lists are large, so they load only for text that may be Czech.
import { detectLanguage, isFunctionWord } from "./detect.ts";

export function isBare(text: string): boolean {
  return !/[áčďéěíňóřšťúůýž]/i.test(text.normalize("NFC"));
}

/** As `detectLanguage`, but for text without diacritics the word lists have a say in whether it is Czech. */
export async function languageOf(text: string): Promise<string | null> {
  const language = detectLanguage(text);
  if ((language !== null && language !== "cs") || !isBare(text)) return language;
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const small = words.filter((word) => isFunctionWord(word, "cs"));
  const telling = words.filter((word) => word.length > 2 && !small.includes(word));
  // "Take" and "a" are small words in Czech too, so two of those settle nothing.
  if (language === "cs" && small.length > 2) return language;
  const mayBe = language === "cs" || (telling.length >= 2 && !telling.some((word) => isFunctionWord(word, "en")));
  return mayBe && (await (await import("./czech-diacritics.ts")).readsAsCzech(telling, language === "cs" ? 1 : 2))
    ? "cs"
    : null;
}

/** Czech that has some diacritics was typed as it was meant, and other text gains none. `own` is as for the restorer. */
export async function spellOut(text: string, language: string | null, own = (): string => ""): Promise<string> {
  if (language !== "cs" || !isBare(text)) return text;
  return (await import("./czech-diacritics.ts")).restoreDiacritics(text, own());
}
