// Turns a language's row into patterns. A capture waits for this, so only the forms that a text could hold are compiled.
import type { Slots } from "./date-parts.ts";
import type { DateLanguage, FormName } from "./languages/row.ts";
import { SHARED_FORMS } from "./languages/table.ts";
import { cached, regExpOf, sourceOf } from "./patterns.ts";
import { type Slot, slotsOf } from "./slots.ts";

export interface Form {
  readonly name: FormName;
  readonly needsClauseEnd: boolean;
  /** What the form holds at an offset. */
  readonly match: (plain: string, at: number) => { slots: Slots; end: number } | null;
}

interface FilteredForm extends Form {
  /** What any text that has the form holds: these runs of letters, and a match for each of these patterns. */
  readonly letters: readonly string[];
  readonly patterns: () => readonly string[];
}

// A part ends with its word, and is not the start of a longer number or name.
const PART_END = "(?![a-z\\d]|[/:.]\\d)";
const WORD_EDGE = "(?!(?<=[a-z])[a-z])";
const SHARED_PIECES: Readonly<Record<string, string>> = {
  space: String.raw`(?<=\d) ?| `,
  beforeDigits: String.raw`(?=,? ((\d\d? )?{at}\d|\d\d?([:.]| ?(h|uhr))|\d\d? [a-z]{3,4}\.? \d\d?h))`,
};
const NAME = /\{([a-zA-Z]+)\}/g;
const PLAIN: Readonly<Record<string, string>> = {
  "’": "'",
  ß: "s",
  ł: "l",
  ı: "i",
  ø: "o",
  "\t": " ",
  "\u00A0": " ",
  "\u202F": " ",
};

/** Text as the forms read it: in lower case, with no accents on Latin letters, and of the same length. */
export function plainForm(text: string): string {
  const bare = text.replaceAll(/[\t\u00A0\u00C0-\u024F\u202F’]/g, (typed) => {
    const lower = typed.toLowerCase().charAt(0);
    return PLAIN[lower] ?? lower.normalize("NFD").charAt(0);
  });
  return bare.toLowerCase();
}

function noSlots(): Slots {
  const days = { weekday: [], month: [], day: [], year: [], digits: [], direction: [], nth: [] };
  return { ...days, count: [], unit: [], repeater: [], part: [], time: [], half: [], minute: [], fraction: [] };
}

/** A template's letters, classes, slots and outermost groups, each with its quantifier. */
function itemsOf(written: string): string[] {
  const items: string[] = [];
  let depth = 0;
  for (const [token] of written.matchAll(/[a-z ]+(?![?*+])|\{[a-zA-Z]+\}|\{[\d,]+\}|\\.|\[[^\]]*\]|./g)) {
    if (depth > 0 || /^(?:[?*+]|\{\d)/.test(token)) items.push(items.pop() + token);
    else items.push(token);
    depth += Number(token === "(") - Number(token === ")");
  }
  return items;
}

function formOf(name: FormName, line: string, language: DateLanguage): FilteredForm {
  const written = line.replace(/\$$/, "");
  const pieces = { ...SHARED_PIECES, ...language.pieces };
  const expand = (text: string, used: Slot[]): string =>
    sourceOf(text).replaceAll(NAME, (_, key: string) => {
      const slot = slotsIn(language)[key];
      if (!slot) return expand(pieces[key]!, used);
      used.push(slot);
      return `(${slot.pattern})`;
    });
  const used: Slot[] = [];
  let pattern: RegExp | undefined;
  const items = itemsOf(written);
  // A slot is a whole word, unless the template joins it to more letters, as in "Freitagabend".
  const isJoined = (at: number): boolean =>
    (/[a-z}]$/.test(items[at - 1] ?? "") && !/^\{(?:space|at)\}$/.test(items[at - 1]!)) ||
    /^(?:[a-z]|\(\{part)/.test(items[at + 1] ?? "");
  const required = (): string[] =>
    items
      .flatMap((item, at) => {
        if (!/^(?:\{\w+\}|\([^?].*\))$/.test(item)) return [];
        const isWord = item.slice(1, -1) in slotsIn(language) && !isJoined(at);
        return isWord ? WORD_EDGE + expand(item, []) + WORD_EDGE : expand(item, []);
      })
      .sort((a, b) => a.length - b.length);
  let patterns: string[] | undefined;
  return {
    name,
    needsClauseEnd: written !== line,
    letters: items.filter((item) => /^[a-z ]+$/.test(item)),
    patterns: () => (patterns ??= required()),
    match(plain, at) {
      pattern ??= new RegExp(expand(written, used) + PART_END, "y");
      pattern.lastIndex = at;
      const match = pattern.exec(plain);
      if (!match) return null;
      const found = noSlots();
      for (const [index, slot] of used.entries()) {
        const words = match[index + 1];
        const values = words === undefined ? {} : slot.read(words);
        if (!values) return null;
        for (const [kind, list] of Object.entries(values)) (found[kind as keyof Slots] as unknown[]).push(...list);
      }
      return { slots: found, end: pattern.lastIndex };
    },
  };
}

const slotsIn = cached(slotsOf);

const allForms = cached((language: DateLanguage) =>
  [...Object.entries(language.forms), ...Object.entries(SHARED_FORMS)].flatMap(([name, lines]) =>
    lines.split(/\s*\n\s*/).map((line) => formOf(name as FormName, line, language)),
  ),
);

/** The forms of a language that may occur in a text, which is in its `plainForm`. */
export function formsIn(plain: string, language: DateLanguage): Form[] {
  const seen = new Map<string, boolean>();
  const has = (source: string): boolean =>
    seen.get(source) ?? seen.set(source, regExpOf(source).test(plain)).get(source)!;
  return allForms(language).filter(
    (form) => form.letters.every((letters) => plain.includes(letters)) && form.patterns().every(has),
  );
}

export function slotPattern(language: DateLanguage, name: string): string {
  return slotsIn(language)[name]!.pattern;
}

export function isSlot(language: DateLanguage, name: string, words: string): boolean {
  return isOneOf(slotPattern(language, name), words);
}

const wholePattern = cached((written: string) => new RegExp(`^${sourceOf(written)}$`));
const wordsPattern = cached((written: string) => new RegExp(`(?<![a-z\\d])${sourceOf(written)}(?![a-z\\d])`, "g"));
const linkPattern = cached((written: string) => new RegExp(`^ +${sourceOf(written)}(?![a-z\\d'-])`));

/** Whether a word or phrase is one of those in a row's string. */
export function isOneOf(written: string | undefined, words: string): boolean {
  return written !== undefined && wholePattern(written).test(words);
}

/** Where a text has the words of a row's string. */
export function findWords(written: string | undefined, plain: string): { start: number; end: number }[] {
  if (written === undefined) return [];
  const found = plain.matchAll(wordsPattern(written));
  return Array.from(found, ({ 0: words, index }) => ({ start: index, end: index + words.length }));
}

/** Whether the sentence ends at an offset, or goes on with something that the words before do not describe. */
export function endsClause(plain: string, at: number, { prose, dottedOrdinals }: DateLanguage): boolean {
  const rest = plain.slice(at, at + 60);
  if (dottedOrdinals && /\d/.test(plain.charAt(at - 1)) && /^\. +[^#+@!]/.test(rest)) return false;
  if (/^ *(?:$|\n|[,;:!?)]|\.(?!\S))|^ +(?:[-–—#+@!([]|\.\+)/.test(rest)) return true;
  return linkPattern(prose.linking).test(rest);
}
