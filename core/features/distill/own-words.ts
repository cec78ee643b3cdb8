// A title and a statement made from the user's own words, for when the model's cannot be trusted.
import { asSentence, capitalised } from "../../formats/text/casing.ts";
import { opensWithPronoun, withoutFiller } from "../../formats/text/clauses.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { isStopWord, pattern, phrases, traitsOf } from "../../formats/text/language.ts";
import { splitSentences } from "../../formats/text/sentences.ts";
import { coverage } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { lengthOf, wordsOf } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import { proseOf, type Sentence } from "./idea.ts";

const TITLE = { words: 16, letters: 100, fewestLetters: 20 };
/** A title that has to be cut is cut well short of that. */
const OPENING_WORDS = 10;
/** A title with fewer telling words is a label, and one that has none among its first few names no subject. */
const [MIN_TITLE_TERMS, SUBJECT_WITHIN] = [3, 3];
/** The share of terms, each way, from which a statement says nothing that the words beside it do not. */
const REPEATS = { ownTerms: 0.8, theirTerms: 0.6 };
/** Lists of the words that open a clause which depends on another. */
const LEADS_ON = ["conjunctions", "joiners", "objections"] as const;
const CLAUSE_END = new RegExp(
  String.raw`[,;:](?=\s)|[，；：、]|\s[–—(-]|\s(?=(?:${phrases("conjunctions")})\s)`,
  "giu",
);

/** Sentences less their filler, with the capitals and full stops that were left out in haste. */
export function ownStatement(sentences: readonly Pick<Sentence, "prose">[], language: string | null): string {
  return proseOf(
    sentences.map(({ prose }) => ({ prose: asSentence(withoutFiller(prose, language) || prose, language) })),
  );
}

export function fitsTitle(text: string): boolean {
  return lengthOf(text) <= TITLE.letters && text.split(" ").length <= TITLE.words;
}

/** Whether a title does not break off: in a bracket or a quotation, or on a word that leads to another. */
export function isCompleteTitle(title: string, language: string | null): boolean {
  const count = (marks: RegExp): number => title.match(marks)?.length ?? 0;
  const last = fold(wordsOf(title).at(-1) ?? "");
  const leads = isStopWord(last, language) && !pattern("whole", "closers").test(last);
  return count(/[([「（]/g) === count(/[)\]」）]/g) && count(/["`]/g) % 2 === 0 && !leads;
}

/** Whether a title is a claim or a concept that can be read without the log. */
export function standsAlone(title: string, language: string | null): boolean {
  const folded = fold(title);
  const continues = LEADS_ON.some((list) => pattern("opening", list, language).test(folded));
  const afterDoubt = folded.replace(pattern("opening", "doubts", language), "");
  // "Possibly as a list" answers a question that the title does not have.
  const isFragment = afterDoubt !== folded && pattern("opening", "subordinators", language).test(afterDoubt.trim());
  const isConditional = pattern("opening", "subordinators", language).test(folded);
  // "Unlike oak, which splits" has yet to come to its main clause.
  const afterComma = /, (.*)/.exec(folded)?.[1] ?? "";
  const isUnfinished = isConditional && LEADS_ON.some((list) => pattern("opening", list, language).test(afterComma));
  const opening = title.split(" ").slice(0, isConditional ? 2 * SUBJECT_WITHIN : SUBJECT_WITHIN);
  return (
    termSet(title).size >= MIN_TITLE_TERMS &&
    termSet(opening.join(" ")).size > 0 &&
    !(opensWithPronoun(title) || isFragment || isUnfinished || continues)
  );
}

/** Whether a statement only says again what a quote or a title says, if with less filler or in another order. */
export function onlyRepeats(statement: string, other: string): boolean {
  const [own, theirs] = [termSet(statement), termSet(other)];
  return coverage(own, theirs) >= REPEATS.ownTerms && coverage(theirs, own) >= REPEATS.theirTerms;
}

/** Each sentence of a statement, and each of its openings that ends with a clause, that could stand as a title. */
export function titlesIn(statement: string): string[] {
  const language = detectLanguage(statement);
  const { mainClauseLast } = traitsOf(language);
  return splitSentences(statement).flatMap(({ start, end }) => {
    if (/[,、，]$/.test(statement.slice(start, end))) return [];
    const sentence = statement.slice(start, end).replace(/[.!。！]+$/, "");
    // What follows a colon or a semicolon is a sentence of its own. In Japanese, the main clause comes last.
    const starts = Array.from(
      sentence.matchAll(mainClauseLast ? /、\s*/g : /[:;]\s/g),
      (mark) => mark.index + mark[0].length,
    );
    return [0, ...starts].flatMap((from) => {
      const text = sentence.slice(from);
      const ends = mainClauseLast ? [] : Array.from(text.matchAll(CLAUSE_END), ({ index }) => index);
      const openings = ends
        .slice(pattern("opening", "subordinators").test(fold(text)) ? 1 : 0)
        .map((at) => text.slice(0, at).replace(/[,;:\s]+$/, ""))
        // A comma after ", and the clay" is more often inside that clause than at its end.
        .filter(
          (opening) =>
            !opening
              .split(", ")
              .slice(1)
              .some((part) => pattern("opening", "joiners").test(fold(part))),
        );
      return [...openings, text]
        .filter((title) => lengthOf(title) >= TITLE.fewestLetters && fitsTitle(title) && !opensWithPronoun(title))
        .filter((title) => title === text || isCompleteTitle(title, language))
        .map((title) => capitalised(title, language));
    });
  });
}

/** The first clause of a statement or, if that is too long, its opening and an ellipsis. */
export function titleFrom(statement: string): string {
  const [title] = titlesIn(statement);
  const text = statement.replace(/[.!。！]+$/, "");
  if (title ?? fitsTitle(text)) return title ?? text;
  const words = text.split(" ").slice(0, OPENING_WORDS);
  while (words.length > 1 && !isCompleteTitle(words.join(" "), detectLanguage(text))) words.pop();
  return `${Array.from(words.join(" "))
    .slice(0, words.length > 1 ? TITLE.letters - 1 : TITLE.letters / 3)
    .join("")}…`;
}
