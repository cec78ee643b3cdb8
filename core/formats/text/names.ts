// Finds names by their capitals. Whether one is a name is settled over the whole folder, in search/page-names.ts.
import type { Span } from "../org/document.ts";
import { isStopWord } from "./language.ts";
import { eachWord, isUnspaced, tokenize } from "./tokenize.ts";
import { searchForm } from "./words.ts";

export interface Capitalised {
  /** Capitalised words that stand side by side, as they were written. */
  readonly text: string;
  /** It opens a sentence, where any word has a capital. */
  readonly opens: boolean;
}

const MAX_WORDS = 4;
const WORD = String.raw`\p{Lu}(?:['’](?=\p{Lu}))?[\p{L}\p{M}\p{N}]+(?:-\p{Lu}[\p{L}\p{M}]+)?`;
const PARTICLE = "(?:(?:van|von|de|der|den|da|di|del|la|le|bin|al) ){0,2}";
const RUN = new RegExp(String.raw`(?<![\p{L}\p{M}\p{N}_/\\.@#=~$-])${WORD}(?: ${PARTICLE}${WORD})*(?![_(/])`, "gu");
/** What stands before a word in the middle of a sentence. */
const CONTINUES = /(?:[\p{L}\p{M}\p{N},&]|\b(?:Dr|Mrs?|Ms|Prof|St)\.)(?: |(?<=\p{Ll}|,) ?\r?\n[ \t]*)[*_(]?$/u;

/** Equal for names with the same words, whatever their case and accents. */
export function pageKey(name: string): string {
  return tokenize(name).join(" ");
}

/** In the text's order. A longer run is a title or a shout. */
export function capitalisedIn(text: string): Capitalised[] {
  return Array.from(text.matchAll(RUN)).flatMap(({ 0: run, index }) => {
    const words = run.split(" ");
    const first = words.findIndex((word) => !isStopWord(searchForm(word), null));
    const opens = opensSentence(text, index);
    // "The Lab" is about the lab. In the middle of a sentence, "Will" is somebody.
    const kept = opens ? words.slice(first < 0 ? words.length : first) : words;
    if (kept.length === 0 || kept.length > MAX_WORDS) return [];
    const isOwner = /^['’]s\b/.test(text.slice(index + run.length, index + run.length + 3));
    return { text: kept.join(" "), opens: opens && first === 0 && !(isOwner && kept.length === 1) };
  });
}

export function opensSentence(text: string, at: number): boolean {
  return !CONTINUES.test(text.slice(Math.max(0, at - 24), at));
}

/** Where the words of a `pageKey` stand in a text, in order and with no sentence's end between them. */
export function occurrencesOf(key: string, text: string): Span[] {
  const wanted = key.split(" ");
  const words: (Span & { word: string })[] = [];
  eachWord(text, (word, start, end) => words.push({ word, start, end }));
  return words.flatMap(({ start, word }, at) => {
    if (!wanted.every((own, place) => words[at + place]?.word === own)) return [];
    const { end } = words[at + wanted.length - 1]!;
    const isParted = !isUnspaced(word) && /[,;:!?|]\s|\p{Ll}{4}\.\s/u.test(text.slice(start, end));
    return isParted ? [] : { start, end };
  });
}
