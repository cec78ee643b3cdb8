// Gives a note that was typed without accents its accents back, in the languages that have a word list for it.
import { detectLanguage } from "./detect.ts";
import { isStopWord } from "./language.ts";
import { tokenize } from "./tokenize.ts";

interface Restorer {
  /** The letters that show a text to have been typed as it was meant. */
  readonly accented: RegExp;
  /** The word lists are large, so they load only for text that may need them. */
  readonly load: () => Promise<{
    recognises(words: readonly string[], least: number): Promise<boolean>;
    restoreDiacritics(text: string, own: string): Promise<string>;
  }>;
}

const RESTORERS = new Map<string | null, Restorer>([
  ["cs", { accented: /[áčďéěíňóřšťúůýž]/i, load: () => import("./czech-diacritics.ts") }],
]);

export function restoresAccents(language: string | null): boolean {
  return RESTORERS.has(language);
}

export function hasNoAccents(text: string): boolean {
  return ![...RESTORERS.values()].some(({ accented }) => accented.test(text.normalize("NFC")));
}

/** As `detectLanguage`, but for text without accents the word lists have a say. */
export async function languageOf(text: string): Promise<string | null> {
  const detected = detectLanguage(text);
  if ((detected !== null && !restoresAccents(detected)) || !hasNoAccents(text)) return detected;
  const words = tokenize(text).filter((word) => !/\d/.test(word));
  for (const [code, { load }] of RESTORERS) {
    const small = words.filter((word) => isStopWord(word, code));
    const telling = words.filter((word) => word.length > 2 && !small.includes(word));
    // "Take" and "a" are small words in Czech too, so two of those settle nothing.
    if (detected === code && small.length > 2) return code;
    const mayBe = detected === code || (telling.length >= 2 && !telling.some((word) => isStopWord(word, "en")));
    if (mayBe && (await (await load()).recognises(telling, detected === code ? 1 : 2))) return code;
  }
  return null;
}

/** A text that has some accents was typed as it was meant. `own` is text in which the user has spelled words out. */
export async function restoreAccents(text: string, language: string | null, own = (): string => ""): Promise<string> {
  const restorer = hasNoAccents(text) ? RESTORERS.get(language) : undefined;
  return restorer ? (await restorer.load()).restoreDiacritics(text, own()) : text;
}
