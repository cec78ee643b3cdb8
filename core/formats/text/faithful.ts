import { restoresAccents } from "./accents.ts";
import { inventedDetails, lostDetails, namesOf } from "./details.ts";
import { detectLanguage } from "./detect.ts";
import { countPhrases, pattern, phrases } from "./language.ts";
import type { PhraseList } from "./languages/row.ts";
import { coverage } from "./similarity.ts";
import { termSet, termsOf } from "./terms.ts";
import { wordsOf } from "./tokenize.ts";
import { fold, withoutAccents } from "./words.ts";

/** What a rewrite is held against. */
export interface Original {
  /** All that it may draw on. */
  readonly text: string;
  /** The clauses that it must carry over: the text less its filler and asides. */
  readonly core: readonly string[];
  /** It is a summary, so it may leave details out. */
  readonly partial?: boolean;
}

/** A rewrite may rephrase, but half of its words must be the source's. */
const MIN_SHARED = 0.5;
const OPPOSITES = phrases("opposites")
  .split("|")
  .map((pair) => pair.split(" "));

/** How often a text denies something, by a word or, in a language that has one, by a prefix. */
export function negationsIn(text: string, language: string | null = null): number {
  const prefixed = pattern("start", "negatedWord", language);
  return countPhrases(text, "negations") + wordsOf(fold(text)).filter((word) => prefixed.test(word)).length;
}

/** Each number with the unit that follows it, if that is short enough to be one. */
function measures(text: string): Map<string, string> {
  const found = fold(text).matchAll(
    /(\d+(?:[.,:]\d+)*) ?°?(%|(?:[kmcd]?[glm]|[kmgt]b|min|h|s|bar|psi|nm|[cf]|eur|usd|kc|czk)\b)?/g,
  );
  return new Map(Array.from(found, ([, number = "", unit = ""]) => [number, unit]));
}

/** Comparisons, signs and currencies, in order. They are no words, and yet "< 39" is not "> 39". */
export function signsOf(text: string): string {
  return (text.match(/[<>≤≥≠≈±%\p{Sc}]=?|!=|(?<![\p{L}\p{N}])[-−+~](?=\d)/gu) ?? []).join(" ");
}

/** Whether two names, or two numbers, have changed places, which changes who did what or which is which. */
function isReordered(source: string, fact: string): boolean {
  const inOrder = (list: (text: string) => string[], within: string[]): boolean => {
    const once = (items: string[], item: string): boolean => items.indexOf(item) === items.lastIndexOf(item);
    const places = list(fact).flatMap((item) =>
      within.includes(item) && once(within, item) ? [within.indexOf(item)] : [],
    );
    return places.every((place, at) => place >= (places[at - 1] ?? 0));
  };
  const names = new Set([...namesOf(source), ...namesOf(fact)].filter((name) => /\p{Ll}/u.test(name)).map(fold));
  const named = (text: string): string[] => wordsOf(fold(text)).filter((word) => names.has(word));
  // A number that keeps a unit of its own cannot be taken for another.
  const units = measures(source);
  const shared = (unit: string | undefined): boolean =>
    [...units.values()].filter((other) => other === unit).length > 1;
  const numbers = (text: string): string[] => [...measures(text).keys()].filter((number) => shared(units.get(number)));
  return !inOrder(named, named(source)) || !inOrder(numbers, numbers(source));
}

/** Whether a word that had an article each time has come to stand with none, as in a telegram. */
function dropsArticle(source: string, rewrite: string, language: string | null): boolean {
  const [before, after] = [wordsOf(fold(source)), wordsOf(fold(rewrite))];
  const isBare = (words: string[], word: string): boolean =>
    words.some((other, at) => other === word && !pattern("whole", "articles", language).test(words[at - 1] ?? ""));
  return before.some((word) => !isBare(before, word) && isBare(after, word));
}

/** What a model's text has that its source lacks: a number, a name, code, a link, or another language. */
export function findInvention(source: string, text: string, language = detectLanguage(source)): string | null {
  const [invented] = inventedDetails(source, text);
  if (invented) return `it adds ${invented}`;
  return language && (detectLanguage(text) ?? language) !== language ? "it changes the language" : null;
}

/** Why some facts cannot stand for their source; null if they can. */
export function whyUnfaithful({ text, core, partial = false }: Original, facts: readonly string[]): string | null {
  const rewrite = facts.join("\n");
  const needed = core.join(", ");
  const source = termSet(text);
  if (facts.some((fact) => coverage(termSet(fact), source) < MIN_SHARED)) return "it is about something else";
  const invention = findInvention(text, rewrite);
  if (invention) return invention;
  const [lost] = lostDetails(needed, rewrite);
  if (lost && !partial) return `it loses ${lost}`;
  const units = measures(text);
  const unitChanged = [...measures(rewrite)].some(
    ([number, unit]) => unit && units.get(number) && units.get(number) !== unit,
  );
  if (unitChanged) return "it changes a unit";

  const language = detectLanguage(text) ?? detectLanguage(rewrite);
  const spelled = new Set(wordsOf(text.toLowerCase().normalize("NFC")));
  const respelled = wordsOf(rewrite.toLowerCase().normalize("NFC")).filter((word) => !spelled.has(word));
  if (!restoresAccents(language) && respelled.some((word) => spelled.has(withoutAccents(word))))
    return "it adds accents";
  const accented = new Set([...spelled].filter((word) => word !== withoutAccents(word)).map(withoutAccents));
  if (respelled.some((word) => accented.has(word))) return "it drops accents";

  const denials = (part: string): number => negationsIn(part, language);
  const said = denials(rewrite);
  if (said < denials(needed) || (said > 0 && denials(partial ? needed : text) === 0)) return "it changes a negation";
  const drops = (list: PhraseList): boolean => countPhrases(needed, list) > 0 && countPhrases(rewrite, list) === 0;
  if (drops("doubts")) return "it drops a doubt";
  if (!partial && drops("attribution")) return "it drops who said it";
  const [before, after] = [new Set(wordsOf(fold(text))), new Set(wordsOf(fold(rewrite)))];
  const swapped = (a = "", b = ""): boolean => before.has(a) && !after.has(a) && after.has(b) && !before.has(b);
  if (OPPOSITES.some(([a, b]) => swapped(a, b) || swapped(b, a))) return "it says the opposite";
  if (facts.some((fact) => isReordered(text, fact))) return "it swaps names or numbers";

  if (partial) return null;
  if (![needed, text].map(signsOf).includes(signsOf(rewrite))) return "it changes a sign";
  if (dropsArticle(text, rewrite, language)) return "it drops an article";
  const written = termSet(rewrite);
  const dropped = core.some((clause) => coverage(termSet(clause), written) < 0.34);
  return dropped || coverage(termSet(needed), written) < 0.5 ? "it leaves something out" : null;
}

/** Whether a rewrite has no telling word but its source's, and has those in the same order. */
export function onlyTrims(source: string, rewrite: string): boolean {
  const terms = termsOf(source);
  let from = 0;
  return termsOf(rewrite).every((term) => (from = terms.indexOf(term, from) + 1) > 0);
}
