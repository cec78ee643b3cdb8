import { COMMON, eachLanguage, stem, stopWordMask, UNKNOWN, withPrefixes } from "../../formats/text/language.ts";
import { hashOf, WordTable } from "./word-table.ts";

/** Marks the words that stand for a tag, a state, an ID or a link. No text gives one, and they sort first. */
export const MARKER = "\u0001";

/** An inflected form is at most this much longer than the start that it shares with its stem. */
const MAX_ENDING_LENGTH = 9;

/** Which letters a word has. One edit changes at most two bits, which rules out most words at a glance. */
function signature(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << word.charCodeAt(at);
  return bits;
}

function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Whether at most `edits` insertions, deletions, substitutions or swaps of neighbours turn one word into another. */
function isNear(a: string, b: string, edits: number, i = 0, j = 0): boolean {
  let [x, y] = [i, j];
  while (x < a.length && a[x] === b[y]) [x, y] = [x + 1, y + 1];
  if (x === a.length || y === b.length) return a.length - x + (b.length - y) <= edits;
  if (edits === 0) return false;
  const next = (left: number, right: number): boolean => isNear(a, b, edits - 1, x + left, y + right);
  return next(1, 1) || next(1, 0) || next(0, 1) || (a[x] === b[y + 1] && a[x + 1] === b[y] && next(2, 2));
}

/** Every folded word of the notes, unstemmed, by number. Stems are worked out when a query needs them. */
export class Vocabulary {
  readonly words: string[];
  /** For each word, the languages of the entries that it stands in. */
  readonly languages: number[];
  private readonly numbers: WordTable;
  /** The words before this one are in order. Later ones came with edits. */
  private readonly sorted: number;
  private readonly signatures: number[] = [];
  private readonly stops: number[] = [];
  private readonly stems = new Map<number, string>();

  constructor(sortedWords: string[] = [], languages: number[] = []) {
    this.words = sortedWords;
    this.languages = languages;
    this.numbers = new WordTable(sortedWords);
    this.sorted = sortedWords.length;
  }

  /** -1 for a word that no note has had. */
  find(word: string): number {
    const known = this.numbers.get(word, hashOf(word));
    return known >= 0 ? known : this.findSorted(word);
  }

  add(word: string): number {
    const hash = hashOf(word);
    let number = this.numbers.get(word, hash);
    if (number >= 0) return number;
    number = this.findSorted(word);
    if (number < 0) {
      // A copy, as a long substring would keep its whole file in memory.
      number = this.words.push(word.length < 13 ? word : Buffer.from(word).toString()) - 1;
      this.languages.push(0);
    }
    this.numbers.add(number, hash);
    return number;
  }

  /** The numbers of all words, in the words' order. */
  inOrder(): number[] {
    const { words, sorted } = this;
    const order: number[] = [];
    let next = 0;
    for (const word of words.slice(sorted).sort()) {
      while (next < sorted && words[next]! < word) order.push(next++);
      order.push(this.find(word));
    }
    while (next < sorted) order.push(next++);
    return order;
  }

  /** `stopWordMask` by a word's number, which spares indexing a second look-up of every word. */
  stopsOf(number: number): number {
    const { stops, words } = this;
    while (stops.length <= number) stops.push(-1);
    if (stops[number] === -1) stops[number] = stopWordMask(words[number]!);
    return stops[number]!;
  }

  startingWith(prefix: string): number[] {
    const { words, sorted } = this;
    const found: number[] = [];
    for (let at = this.firstFrom(prefix), end = this.firstFrom(`${prefix}\uFFFF`); at < end; at++) found.push(at);
    for (let at = sorted; at < words.length; at++) if (words[at]!.startsWith(prefix)) found.push(at);
    return found;
  }

  /** The other forms of a word. Each language's stemmer judges only the words that were seen in that language. */
  formsOf(word: string, spoken: number): number[] {
    const forms = new Set<number>();
    if (word.length < 3 || /\d/.test(word)) return [];
    // Whoever types "bashrc" means ".bashrc", but a short word with a dot is another word.
    for (const form of [...withPrefixes(word), ...(word.length > 3 || this.find(word) < 0 ? [`.${word}`] : [])]) {
      if (form !== word && this.find(form) >= 0) forms.add(this.find(form));
    }
    for (const language of eachLanguage(spoken | COMMON)) {
      const root = stem(word, language);
      let shared = 0;
      while (shared < root.length && root[shared] === word[shared]) shared++;
      if (shared < 2) continue;
      // A stem's last letters may differ from a form's: "hoping" and "hope", "hrnek" and "hrnku".
      const prefix = word.slice(0, Math.max(Math.min(shared, 3), shared - 1));
      for (const number of this.startingWith(prefix)) {
        if (!(this.languages[number]! & (language | UNKNOWN))) continue;
        const form = this.words[number]!;
        if (form.length > shared + MAX_ENDING_LENGTH) continue;
        if (form !== word && this.stemOf(number, language) === root) forms.add(number);
      }
    }
    return [...forms];
  }

  /** The words that a typing mistake or two would turn into this one. */
  near(word: string, edits: number): number[] {
    const { words, signatures } = this;
    for (let at = signatures.length; at < words.length; at++) {
      signatures.push(words[at]!.startsWith(MARKER) ? -1 : signature(words[at]!));
    }
    const wanted = signature(word);
    const found: number[] = [];
    for (let at = this.firstFrom(" "); at < words.length; at++) {
      if (bitCount(signatures[at]! ^ wanted) > 2 * edits) continue;
      if (Math.abs(words[at]!.length - word.length) <= edits && isNear(word, words[at]!, edits)) found.push(at);
    }
    return found;
  }

  private stemOf(number: number, language: number): string {
    const key = number * 32 + Math.clz32(language);
    let root = this.stems.get(key);
    if (root === undefined) this.stems.set(key, (root = stem(this.words[number]!, language)));
    return root;
  }

  private findSorted(word: string): number {
    const at = this.firstFrom(word);
    return at < this.sorted && this.words[at] === word ? at : -1;
  }

  private firstFrom(word: string): number {
    let [low, high] = [0, this.sorted];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.words[middle]! < word) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
