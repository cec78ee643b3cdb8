// Turns a language's row into patterns. A capture waits for this, so only the forms that a text could hold are compiled.
import type { Slots } from "./date-parts.ts";
import type { DateLanguage, FormName } from "./languages/row.ts";
import { SHARED_FORMS } from "./languages/table.ts";
import { regExpOf, type Slot, slotsOf, sourceOf } from "./slots.ts";

export interface Form {
  readonly name: FormName;
  readonly needsClauseEnd: boolean;
  /** What the form holds at an offset. */
  readonly match: (plain: string, at: number) => { slots: Slots; end: number } | null;
}

interface FilteredForm extends Form {
  /** What any text that has the form holds: these letters, and these slots. */
  readonly letters: readonly string[];
  readonly slots: readonly string[];
}

interface Grammar {
  readonly slots: Readonly<Record<string, Slot>>;
  readonly forms: readonly FilteredForm[];
}

// A part ends with its word, and is not the start of a longer number or name.
const PART_END = "(?![a-z\\d]|[/:.]\\d)";
const SHARED_PIECES: Readonly<Record<string, string>> = {
  space: String.raw`(?<=\d) ?| `,
  beforeDigits: String.raw`(?=,? ({at}\d|\d\d?([:.]| ?(h|uhr))))`,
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
  return text.replaceAll(/[A-Z\t\u00A0\u00C0-\u024F\u202F’]/g, (typed) => {
    const lower = typed.toLowerCase().charAt(0);
    return PLAIN[lower] ?? lower.normalize("NFD").charAt(0);
  });
}

function noSlots(): Slots {
  const days = { weekday: [], month: [], day: [], year: [], digits: [], direction: [], nth: [] };
  return { ...days, count: [], unit: [], repeater: [], part: [], time: [], half: [], minute: [], fraction: [] };
}

/** A pattern less its groups, classes and optional pieces. */
function requiredOf(written: string): string {
  const outer = written.replaceAll(/\\.|\[[^\]]*\]|\([^()]*\)/g, (piece) => (/^\(.*\\[()]/.test(piece) ? piece : "·"));
  return outer === written ? outer.replaceAll(/(?:\{\w+\}|.)[?*]/g, "·") : requiredOf(outer);
}

function formOf(name: FormName, line: string, language: DateLanguage, slots: Grammar["slots"]): FilteredForm {
  const written = line.replace(/\$$/, "");
  const pieces = { ...SHARED_PIECES, ...language.pieces };
  const expand = (text: string, used: Slot[]): string =>
    sourceOf(text).replaceAll(NAME, (_, key: string) => {
      const slot = slots[key];
      if (!slot) return expand(pieces[key]!, used);
      used.push(slot);
      return `(${slot.pattern})`;
    });
  const used: Slot[] = [];
  let pattern: RegExp | undefined;
  const required = requiredOf(written);
  return {
    name,
    needsClauseEnd: written !== line,
    letters: required.replaceAll(NAME, "·").match(/[a-z]{2,}/g) ?? [],
    slots: Array.from(required.matchAll(NAME), ([, key = ""]) => key).filter((key) => key in slots),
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

const grammars = new Map<DateLanguage, Grammar>();

function grammarOf(language: DateLanguage): Grammar {
  const known = grammars.get(language);
  if (known) return known;
  const slots = slotsOf(language);
  const forms = [...Object.entries(language.forms), ...Object.entries(SHARED_FORMS)].flatMap(([name, lines]) =>
    lines.split(/\s*\n\s*/).map((line) => formOf(name as FormName, line, language, slots)),
  );
  grammars.set(language, { slots, forms });
  return { slots, forms };
}

/** The forms of a language that may occur in a text, which is in its `plainForm`. */
export function formsIn(plain: string, language: DateLanguage): Form[] {
  const { slots, forms } = grammarOf(language);
  const seen: Record<string, boolean> = {};
  const has = (key: string): boolean => (seen[key] ??= regExpOf(slots[key]!.pattern).test(plain));
  return forms.filter((form) => form.letters.every((letters) => plain.includes(letters)) && form.slots.every(has));
}

export function slotPattern(language: DateLanguage, name: string): string {
  return grammarOf(language).slots[name]!.pattern;
}

const wholes = new Map<string, RegExp>();

/** Whether a word or phrase is one of those in a row's string. */
export function isOneOf(written: string | undefined, words: string): boolean {
  if (written === undefined) return false;
  const whole = wholes.get(written) ?? wholes.set(written, new RegExp(`^${sourceOf(written)}$`)).get(written)!;
  return whole.test(words);
}

/** Where a text has the words of a row's string. */
export function findWords(written: string | undefined, plain: string): { start: number; end: number }[] {
  if (written === undefined) return [];
  const found = plain.matchAll(regExpOf(`(?<![a-z\\d])${sourceOf(written)}(?![a-z\\d])`, "g"));
  return Array.from(found, ({ 0: words, index }) => ({ start: index, end: index + words.length }));
}

/** Whether the sentence ends at an offset, or goes on with something that the words before do not describe. */
export function endsClause(plain: string, at: number, { prose, dottedOrdinals }: DateLanguage): boolean {
  const rest = plain.slice(at, at + 60);
  if (dottedOrdinals && /\d/.test(plain.charAt(at - 1)) && /^\. +[^#+@!]/.test(rest)) return false;
  if (/^ *(?:$|\n|[,;:!?)]|\.(?!\S))|^ +(?:[-–—#+@!([]|\.\+)/.test(rest)) return true;
  return regExpOf(`^ +${sourceOf(prose.linking)}(?![a-z\\d'-])`).test(rest);
}
