// Words that are nearly a date word: a slip of the fingers or of spelling, or a name cut short.
import { isOneOf } from "./grammar.ts";
import type { DateLanguage } from "./languages/row.ts";

/** The edits that turn one word into another, where swapping two letters is one. */
function editDistance(a: string, b: string): number {
  const rows = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2]![j - 2]! + 1 : Infinity;
      const replaced = rows[i - 1]![j - 1]! + Number(a[i - 1] !== b[j - 1]);
      rows[i]![j] = Math.min(rows[i - 1]![j]! + 1, rows[i]![j - 1]! + 1, replaced, swapped);
    }
  }
  return rows[a.length]![b.length]!;
}

/** `slack` allows more edits, for a word whose place suggests a date. */
function resembles(word: string, name: string, slack: number): boolean {
  if (word[0] !== name[0] || word.length < 3) return false;
  if (word === name) return true;
  if (name.startsWith(word) && word.length >= 4) return slack > 0;
  // One edit turns most short words into others, so those may only have their letters swapped or their vowel left out.
  if (name.length <= 4)
    return word.length > 3
      ? editDistance(word, name) === 1 && word.split("").every((letter) => name.includes(letter))
      : slack > 0 && word === name.replace(/[aeiou]/, "");
  const more =
    word.length < 5
      ? 0
      : Math.min(slack, 1) * (name.length < 7 ? 0 : name.length < 9 ? 1 : 2) + Number(slack > 1 && name.length < 7);
  return Math.abs(word.length - name.length) <= 1 + more && editDistance(word, name) <= 1 + more;
}

/** Whether a word is nearly the first spelling of a member of a row's list. An everyday word is only itself. */
export function isMisspelt(word: string, list: string, { prose }: DateLanguage, slack: number): boolean {
  const names = list.split(/,\s+/).flatMap((member) => /[a-z]+/.exec(member.replaceAll(/(?:\[\w*\]|\w)\?/g, "")) ?? []);
  return !isOneOf(prose.common, word) && names.some((name) => resembles(word, name, slack));
}

export function isMisspeltDay(word: string, language: DateLanguage, slack: number): boolean {
  return isMisspelt(word, `${language.vocabulary.weekdays}, ${language.prose.nearDays}`, language, slack);
}
