// What kind of text a note is, told by its look.
import { clauseText, readClauses } from "../../formats/text/clauses.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { isStopWord, pattern } from "../../formats/text/language.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { wordsOf } from "../../formats/text/tokenize.ts";
import { findUrls } from "../../formats/text/urls.ts";
import { fold } from "../../formats/text/words.ts";
import { findToDos } from "../../notes/captures/to-dos.ts";
import type { NewFact } from "../../notes/facts.ts";

/** A longer text is an article, or else is filed whole. */
export const MAX_NOTE_LENGTH = 1200;

const ITEM = /^[ \t]*(?:[-+*•]|\d{1,3}[.)])[ \t]+/;
const KEY_ROWS = ["qwertyuiop", "qwertzuiop", "asdfghjkl", "zxcvbnm", "yxcvbnm"];

function isMash(word: string): boolean {
  if (!/^[a-z]{3,}$/.test(word)) return false;
  const runs = Array.from({ length: word.length - 2 }, (_, at) => word.slice(at, at + 3));
  const inRow = runs.filter((run) => KEY_ROWS.some((row) => row.includes(run))).length;
  const homeRow = word.length >= 5 && /^[asdfghjkl]+$/.test(word) && /[sdfghjk]{4}|j[^a]|fj/.test(word);
  return (
    /^(.)\1+$/.test(word) || (word.length > 3 && inRow * 2 > runs.length) || homeRow || /[^aeiouyrl]{7}/.test(word)
  );
}

/** Why a note has nothing to file; null if it has. */
export function whyUnusable(text: string): string | null {
  if (!/[\p{L}\p{N}]/u.test(text)) return "It has no words to file.";
  if (text.length > 200 || /\p{N}/u.test(text)) return null;
  const language = detectLanguage(text);
  const words = wordsOf(fold(readClauses(text, language).map(clauseText).join(" ")));
  const telling = words.filter((word) => word.length > 1 || /\P{ASCII}/u.test(word));
  const named = telling.filter((word) => !pattern("whole", "vague").test(word) && !isStopWord(word, language));
  if (named.length === 0) return "It does not name its subject.";
  return named.some(isMash) && named.every((word) => isMash(word) || word.length < 4)
    ? "It looks like random keystrokes."
    : null;
}

function isHeading(line: string): boolean {
  return line.length <= 120 && !/[.!,;。]$/.test(line) && !ITEM.test(line) && findUrls(line).length === 0;
}

/** A heading with a list or prose under it. Its lines would make no sense as facts of their own. */
export function asOutline(text: string): NewFact | null {
  const [first = "", ...rest] = text.split("\n");
  const lines = rest.filter((line) => line.trim());
  if (lines.length === 0 || ITEM.test(first)) return null;
  if (lines.every((line) => ITEM.test(line) || /^\s/.test(line)) || first.endsWith(":")) return { text };
  // Minutes have lists and headings of their own, such as "Action items", which mean nothing without their lines.
  if (lines.some((line) => ITEM.test(line) || line.trimEnd().endsWith(":")) || findToDos(text).length > 0)
    return { text };
  const body = rest.join("\n");
  const isLabel = wordsOf(first).length <= 3 && !/\d|\b(?:is|are)\b/.test(first);
  if (!isHeading(first) || !(isLabel || (body.length > 200 && /[.!?]\s/.test(body)))) return null;
  if (/^\s*\d+[.)] |\n {2}/m.test(body)) return { text };
  return { text: first, points: splitSentences(body).map(({ start, end }) => body.slice(start, end)) };
}

/** A pasted article's title, its own link if that stands on a line at either end, and its text. */
export function asArticle(text: string): { title: string; url: string | null; text: string } | null {
  const lines = text.split("\n").filter((line) => line.trim());
  const isLink = (line: string): boolean => /^(?:\p{L}+: *)?https?:\/\/\S+$/u.test(line.trim());
  const link = [...lines.slice(0, 3), ...lines.slice(-1)].find(isLink);
  const prose = text
    .split("\n")
    .filter((line) => line !== link)
    .join("\n")
    .trim();
  const [first = ""] = prose.split("\n", 1);
  const titled = isHeading(first.trim());
  const body = titled ? prose.slice(first.length) : prose;
  const sentences = splitSentences(body).map(({ start, end }) => body.slice(start, end));
  // A long list is the user's own collection, of which no item may be left out.
  const listed = lines.filter((line) => ITEM.test(line) || line.length < 50).length > lines.length * 0.6;
  if (listed || sentences.filter((sentence) => sentence.length <= 400 && /[.!?。]$/.test(sentence)).length < 6)
    return null;
  const opening = sentences[0] ?? "";
  const cut = opening.length > 100 ? `${opening.slice(0, 100).replace(/\s\S*$|\p{Cs}$/u, "")}…` : opening;
  return { title: titled ? first.trim() : cut, url: link ? (findUrls(link)[0]?.url ?? null) : null, text: body };
}
