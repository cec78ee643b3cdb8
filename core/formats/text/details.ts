import { detectLanguage } from "./detect.ts";
import { COMMON, countPhrases, isStopWord, pattern, stopWordMask, traitsOf } from "./language.ts";
import { LANGUAGES } from "./languages/table.ts";
import { splitSentences } from "./sentences.ts";
import { wordsOf } from "./tokenize.ts";
import { findUrls } from "./urls.ts";
import { fold } from "./words.ts";

const NUMBER = /\p{Nd}+(?:[.,:]\p{Nd}+)*/gu;
const QUOTED_CODE = /`([^`\n]{1,300})`/g;
// Flags, paths, file names, addresses, calls and snake_case.
const BARE_CODE = /^--?[a-z]|^[~.]{0,2}\/\w|\w[_@\\=]\w|\w::\w|\w\(\)|[a-z]{2}\.[a-z]{2}|\w\/[\w.-]+\/\w/i;

// "One" is left out, being more often a pronoun.
const NUMBER_WORDS = new Map(
  LANGUAGES.flatMap(({ numbers = {} }) => Object.entries(numbers)).flatMap(([value, words]) =>
    words.split(" ").map((word) => [word, value] as const),
  ),
);

/** Each number as written, with its value in digits. */
function numbersOf(text: string): (readonly [string, string])[] {
  const digits = (text.match(NUMBER) ?? []).map((n) => [n, n.replaceAll(/,(?=\d{3}(?!\d))/g, "")] as const);
  const spelled = wordsOf(text).flatMap((word) => {
    const value = NUMBER_WORDS.get(fold(word));
    // One language's number may be another's small word: in Czech, "ten" is "that".
    const isSmall = value && stopWordMask(fold(word)) & COMMON && isStopWord(word, detectLanguage(text));
    return value && !isSmall ? [[word, value] as const] : [];
  });
  return [...digits, ...spelled];
}

/** What stands in backticks, and the words that look like code without them. */
export function codeOf(text: string): string[] {
  const quoted = Array.from(text.matchAll(QUOTED_CODE), (match) => match[1] ?? "");
  const tokens = text.replaceAll(QUOTED_CODE, " ").match(/\S{1,300}/g) ?? [];
  const bare = tokens.map((token) => token.replaceAll(/^["'(“]+|(?<!\()[.,;:!?"'”)]+$/g, ""));
  return [...quoted, ...bare.filter((token) => !token.includes("://") && BARE_CODE.test(token))];
}

/** Words whose capitals a sentence's start does not explain, and first words that are plainly somebody. */
export function namesOf(text: string): string[] {
  return splitSentences(text).flatMap(({ start, end }) => {
    const clauses = text.slice(start, end).split(/:\s/);
    return clauses.flatMap((clause) =>
      wordsOf(clause).filter((word, index, words) => {
        if (/^I(?:['’]|$)/.test(word) || !/\p{Lu}/u.test(word)) return false;
        if (index > 0 || /^.+\p{Lu}/u.test(word)) return true;
        const speaks = words[1] === "told" || pattern("whole", "attribution").test(fold(words[1] ?? ""));
        return speaks && !/^(?:he|she|they|it|everyone|someone|research)$/i.test(word);
      }),
    );
  });
}

function bare(word: string): string {
  return fold(word).replace(/'s$/, "");
}

/** The details of `text` that `other` lacks. */
function lacking(text: string, other: string, names: readonly string[]): string[] {
  const values = new Set(numbersOf(other).map(([, value]) => value));
  if (countPhrases(other, "one") > 0) values.add("1");
  const urls = new Set(findUrls(other).map(({ url }) => url));
  const words = new Set(wordsOf(other).map(bare));
  for (const word of other.match(/\p{L}+/gu) ?? []) words.add(fold(word));
  const inflects = !traitsOf(detectLanguage(other)).uninflected;
  const stems = new Set(inflects ? [...words].flatMap((word) => [word, word.slice(0, -1), word.slice(0, -2)]) : []);
  const known = (word: string): boolean =>
    [word, `${word}s`, word.replace(/s$/, "")].some((form) => words.has(form)) ||
    [word, word.slice(0, -1), word.slice(0, -2)].some((stem) => stem.length >= 3 && stems.has(stem));
  const lower = other.toLowerCase();
  const found = [
    ...numbersOf(text).flatMap(([written, value]) => (values.has(value) ? [] : [written])),
    ...findUrls(text).flatMap(({ url }) => (urls.has(url) ? [] : [url])),
    // A sentence may start with a file's name, and so give it a capital. Flags are told apart by their case.
    ...codeOf(text).filter(
      (code) => !other.includes(code) && (/(?:^|\s)-/.test(code) || !lower.includes(code.toLowerCase())),
    ),
    ...names.filter((name) => !known(bare(name))),
  ];
  return [...new Set(found)];
}

/**
 * The numbers, names, code and URLs in a rewrite that its source lacks. Case and accents do not count, nor whether a
 * number is spelled out. A name is known by its capital, so give titles in sentence case.
 */
export function inventedDetails(source: string, rewrite: string): string[] {
  const written = new Set(source.match(NUMBER));
  // A code such as 4471 is no longer found, or right, as 4,471.
  const regrouped = numbersOf(rewrite).flatMap(([number, value]) =>
    number.includes(",") && !written.has(number) && written.has(value) ? [number] : [],
  );
  return [...lacking(rewrite, source, namesOf(rewrite)), ...regrouped];
}

/** The numbers, names, code and URLs of a source that its rewrite has lost. */
export function lostDetails(source: string, rewrite: string): string[] {
  // Every German noun has a capital, and so has a word that is shouted.
  const names = traitsOf(detectLanguage(source)).capitalisesNouns ? [] : namesOf(source);
  const shouted = /^(?:OK|FYI|BTW|LOL|OMG|TIL|NB|PS|NOT|SO|VERY|REALLY|WAY|IMO)$/;
  return lacking(
    source,
    rewrite,
    names.filter((name) => !shouted.test(name)),
  );
}
