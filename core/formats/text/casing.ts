// Capitals and full stops for words that were typed in haste. Code, commands, paths and names keep their case.
import { codeOf, namesOf } from "./details.ts";
import { isStopWord } from "./language.ts";
import { splitSentences } from "./sentences.ts";
import { fold, wordSet } from "./words.ts";

/** Programs that people name with no flag or path beside them to give them away. */
const COMMANDS = wordSet(`git npm npx ssh sudo docker kubectl curl wget grep sed awk tar pip apt brew vim tmux rsync
  ffmpeg systemctl journalctl chmod chown cargo yarn xargs ping ctrl cmd alt`);

/** Whether the first word of a sentence is an ordinary one. In a sentence with code, only a small word surely is. */
function takesCapital(word: string, sentence: string, language: string | null): boolean {
  if (!/^\p{Ll}+(?:['’-]\p{Ll}+)?[,:]?$/u.test(word)) return false;
  const bare = fold(word).replace(/[,:]$/, "");
  if (isStopWord(bare, language) || /^(?:oh|ah|ok)$/.test(bare)) return true;
  const opening = sentence
    .split(/[,:] /, 1)
    .join("")
    .replaceAll(/`[^`]*`/g, "");
  return (
    bare.length > 2 &&
    /[aeiouy]|\P{ASCII}/u.test(word) &&
    !COMMANDS.has(bare) &&
    codeOf(opening).length === 0 &&
    !opening.includes(" | ")
  );
}

export function capitalised(sentence: string, language: string | null): string {
  const [word = ""] = sentence.split(" ", 1);
  return takesCapital(word, sentence, language) ? sentence.replace(/^./u, (letter) => letter.toUpperCase()) : sentence;
}

/** Gives each sentence its capital, and the last its full stop unless that could be taken for part of a command. */
export function asSentence(text: string, language: string | null): string {
  const code = codeOf(text);
  // In code, "i" is a variable.
  const plain = (language ?? "en") === "en" && code.length === 0 && !/["=<>]/.test(text);
  const own = plain ? text.replaceAll(/(?<=^|\s)i(?=['’](?:m|ve|d|ll)\b|\s)/g, "I") : text;
  let cased = "";
  for (const { start, end } of splitSentences(own)) {
    const sentence = own.slice(start, end);
    // A full stop that stands alone is an argument, as in `git add .`
    cased += own.slice(cased.length, start) + (own.endsWith(" . ", start) ? sentence : capitalised(sentence, language));
  }
  cased += own.slice(cased.length);
  const last = text.split(" ").at(-1) ?? "";
  const open = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d%)`]$/u.test(last);
  const endsInCode = code.includes(last) || /(?:^| )--?[a-z]\S* \S+$/i.test(text);
  return cased + (open && (!endsInCode || last.endsWith("`")) ? "." : "");
}

/**
 * A model's text with its source's spelling of the words that they share: the accents always, and the case of code, of
 * names, and of each sentence's first word, whose capital `asSentence` gives back if it is an ordinary one.
 */
export function respelled(text: string, source: string, language: string | null): string {
  const token = /[\p{L}\p{M}\p{N}](?:[\p{L}\p{M}\p{N}_./\\@-]*[\p{L}\p{M}\p{N}])?/gu;
  const spellings = new Map<string, string[]>();
  for (const [word] of source.normalize("NFC").matchAll(token)) {
    spellings.set(fold(word), [...(spellings.get(fold(word)) ?? []), word]);
  }
  const [code, names] = [codeOf(source).join(" "), new Set(namesOf(source))];
  const starts = new Set(splitSentences(text).map(({ start }) => start));
  return text.replaceAll(token, (word, at: number) => {
    const known = spellings.get(fold(word)) ?? [];
    const [own] = known;
    if (own === undefined || known.includes(word)) return word;
    const isExact = code.includes(own) || names.has(own) || /^.+\p{Lu}/u.test(own);
    const isCommand = starts.has(at) && !takesCapital(own, own + text.slice(at + word.length), language);
    if (isExact || isCommand) return own;
    // The model may know a name that was typed without its capital.
    return Array.from(own.toLowerCase(), (letter, place) =>
      /\p{Lu}/u.test(word.charAt(place)) ? letter.toUpperCase() : letter,
    ).join("");
  });
}
