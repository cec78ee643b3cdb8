// Gives Czech that was typed without diacritics its marks back. No letter ever changes, and code and links stay as typed.
import { dictionary } from "@zxcvbn-ts/language-cs";
import { withoutAccents, wordSet } from "./words.ts";
import { createPacer } from "../../base/pacer.ts";

interface Lexicon {
  /** Each word's spellings by its bare form, commonest first. */
  readonly forms: ReadonlyMap<string, readonly string[]>;
  /** All the words in a row with spaces between, bare and spelled, so that one offset serves both. */
  readonly bare: string;
  readonly spelled: string;
}

const CZECH_WORD = /^[a-záčďéěíňóřšťúůýž]+$/;
/** Each further letter that a known word has in common with an unknown one makes its vote count this much more. */
const MATCH_BASE = 6;
const PREPOSITIONS = wordSet("v ve na o po pri do od z ze u k ke pro za s se bez pred nad pod mezi podle behem kvuli");
/** These take the instrumental, in which a soft ending is long. */
const WITH = wordSet("s pred nad pod mezi");
const FOREIGN = /[qw]|th|sh|ee|oo|ea|ck$|ph|gh|ing$|(?:ll|ss|tt|ff)/;
const NOT_PROSE = /`[^`\n]*`|\S*(?:[/\\@_=\d]|\p{L}\.\p{L})\S*|(?<!\S)--?\p{L}\S*/gu;

/** `lists` are in order of frequency. In them each word with marks is followed by its bare form, which is no word. */
async function buildLexicon(lists: readonly (readonly string[])[]): Promise<Lexicon> {
  const pace = createPacer();
  const weights = new Map<string, Map<string, number>>();
  for (const list of lists) {
    let above = "";
    for (const [rank, word] of list.entries()) {
      const key = withoutAccents(word);
      const isCopy = word === above;
      above = key;
      if (isCopy || !CZECH_WORD.test(word)) continue;
      const spellings = weights.get(key) ?? new Map<string, number>();
      weights.set(key, spellings.set(word, (spellings.get(word) ?? 0) + 1 / (rank + 50)));
      if (rank % 256 === 0) await pace();
    }
  }
  const forms = new Map<string, string[]>();
  for (const [key, spellings] of weights) {
    const sorted = spellings.size > 1 ? [...spellings].sort((a, b) => b[1] - a[1]) : [...spellings];
    forms.set(
      key,
      sorted.map(([word]) => word),
    );
  }
  const spelled = ` ${[...forms.values()].flat().join(" ")} `;
  return { forms, spelled, bare: ` ${[...forms].flatMap(([key, words]) => words.map(() => key)).join(" ")} ` };
}

let built: Promise<Lexicon> | undefined;

function shipped(): Promise<Lexicon> {
  return (built ??= buildLexicon([dictionary.commonWords, dictionary.wikipedia]));
}

/** The lists have English words too, but those need no marks, so only words that do need them are evidence. */
export async function recognises(words: readonly string[], least: number): Promise<boolean> {
  const { forms } = await shipped();
  const known = words.filter((word) => forms.has(word));
  const marked = known.filter((word) => word.length > 3 && !forms.get(word)?.includes(word));
  return (
    marked.length >= least && (least < 2 || (marked.length >= words.length / 5 && known.length >= words.length / 2))
  );
}

/** Spells an unknown word letter by letter, as the known words that share the longest stretches with it do. */
function guessSpelling({ bare, spelled }: Lexicon, word: string): string {
  const padded = ` ${word} `;
  const votes = Array.from(padded, () => new Map<string, number>());
  for (let start = 0; start + 3 <= padded.length; start++) {
    const seed = padded.slice(start, start + 3);
    const found: { at: number; length: number }[] = [];
    const counts: number[] = [];
    for (let at = bare.indexOf(seed); at >= 0; at = bare.indexOf(seed, at + 1)) {
      if (start > 0 && bare[at - 1] === padded[start - 1]) continue;
      let length = 3;
      while (start + length < padded.length && bare[at + length] === padded[start + length]) length++;
      found.push({ at, length });
      counts[length] = (counts[length] ?? 0) + 1;
    }
    for (const { at, length } of found) {
      // Many words with one short stretch are little more evidence than a few.
      const weight = MATCH_BASE ** length / Math.sqrt(counts[length] ?? 1);
      for (let offset = 0; offset < length; offset++) {
        const letter = spelled.charAt(at + offset);
        const tally = votes[start + offset];
        // A letter at the edge of the stretch has another neighbour there, and a mark often hangs on the next letter.
        const trust =
          offset === length - 1
            ? 0.01
            : offset === length - 2 && !padded.endsWith(" ", start + length)
              ? 0.2
              : offset === 0
                ? 0.05
                : 1;
        tally?.set(letter, (tally.get(letter) ?? 0) + weight * trust);
      }
    }
  }
  const letters = votes.map((tally, at) => [...tally].sort((a, b) => b[1] - a[1])[0]?.[0] ?? padded.charAt(at));
  return letters.join("").trim();
}

interface Place {
  /** The bare words on either side; empty across punctuation. */
  readonly before: string;
  readonly after: string;
  readonly followsComma: boolean;
}

/** Where two spellings are both words, the neighbours often tell which. */
function inContext(word: string, forms: readonly string[], { before, after, followsComma }: Place): string {
  const [commonest = word] = forms;
  const ending = (pattern: RegExp): string =>
    forms.find((form) => pattern.test(form) && form.slice(0, -1) === commonest.slice(0, -1)) ?? commonest;
  if (word === "ze")
    return !followsComma && /^(?!s[ei]$)(?:[sz]|vs|dv|ct|tr|dn|kt|dr|hr|mn|lv)/.test(after) ? "ze" : "že";
  if (word === "byt") return /^(?:ten|muj|nas|novy|na|za|pro)$/.test(before) ? "byt" : "být";
  if (word === "ni") return /^(?:na|pro|za|pres)$/.test(before) ? "ni" : "ní";
  if (word === "ne") return /^(?:na|pro|za|pres|o)$/.test(before) ? "ně" : "ne";
  if (word.endsWith("i") && WITH.has(before)) return ending(/í$/);
  // Between a preposition and its noun stands an adjective, never an adverb.
  if (/[ntv]e$/.test(word) && PREPOSITIONS.has(before) && after.length > 2) return ending(/é$/);
  if (/[ntv]e$/.test(word) && /^(?:je|bylo|neni|jsou)$/.test(before) && (after === "" || /[aeiy]t$/.test(after)))
    return ending(/é$/);
  return commonest;
}

function inCaseOf(typed: string, spelled: string): string {
  return Array.from(spelled, (letter, at) => (/[A-Z]/.test(typed.charAt(at)) ? letter.toUpperCase() : letter)).join("");
}

/** `own` is text in which the user has spelled things out; it teaches the words that the lists lack. */
export async function restoreDiacritics(text: string, own = ""): Promise<string> {
  const lexicon = await shipped();
  const marked = own
    .toLowerCase()
    .match(/\p{L}+/gu)
    ?.filter((word) => CZECH_WORD.test(word) && /\P{ASCII}/u.test(word));
  const taught = new Map(marked?.map((word) => [withoutAccents(word), word]));
  const prose = text.replaceAll(NOT_PROSE, (code) => "0".repeat(code.length));
  return text.replaceAll(/[\p{L}\p{M}]+/gu, (typed: string, at: number) => {
    // Single letters are prepositions or units, and capitals throughout are an abbreviation.
    if (prose.charAt(at) === "0" || !/^[A-Za-z][a-z]{1,30}$/.test(typed)) return typed;
    const word = typed.toLowerCase();
    const [lead, rest] = [prose.slice(Math.max(at - 20, 0), at), prose.slice(at + word.length, at + word.length + 20)];
    const isName = typed !== word && !/(?:^|[.!?:„"“]\s*)$/.test(lead);
    const isUnit = lead.endsWith("0 ") && word.length <= 3 && !/^(?:az|kc|dni|dnu|let|nez)$/.test(word);
    if (isUnit) return typed;
    const forms = lexicon.forms.get(word);
    if (!forms) {
      const foreign =
        FOREIGN.test(word) || word.length < 4 || (isName && !/(?:ov[aey]|ovou|[sc]k(?:[aeyi]|eho|em|ych))$/.test(word));
      return inCaseOf(typed, taught.get(word) ?? (foreign ? word : guessSpelling(lexicon, word)));
    }
    const before = /([a-z]+) $/i.exec(lead)?.[1]?.toLowerCase() ?? "";
    const after = /^ ([a-z]+)/i.exec(rest)?.[1]?.toLowerCase() ?? "";
    return inCaseOf(typed, inContext(word, forms, { before, after, followsComma: lead.endsWith(", ") }));
  });
}
