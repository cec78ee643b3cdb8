// Tells news from an errand by its grammar. "Ines brought the ladder back" has all the words of a to-do, and both the
// classifier and a chat model take it for one.
import { opensWithPronoun } from "../../formats/text/clauses.ts";
import { countPhrases, isStopWord, pattern } from "../../formats/text/language.ts";
import type { PhraseList } from "../../formats/text/languages/row.ts";
import { wordsOf } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import { readExamples } from "../../services/judge/examples.ts";

const MAX_SUBJECT_WORDS = 3;

let openings: ReadonlySet<string> | undefined;

function is(list: PhraseList, word = ""): boolean {
  return pattern("whole", list, "en").test(fold(word));
}

/** No order opens with a verb such as "says" or "wants", whose subject has been left out. */
function isThirdPerson(word: string): boolean {
  return /^\p{Ll}{2,}[^sui]s$/u.test(word);
}

/** Whether a clause opens as one of the labelled to-dos does, or with a word that takes an object: "return the…". */
function opensAsOrder([first = "", second = "", third]: readonly string[]): boolean {
  openings ??= new Set(
    readExamples("todos").flatMap(([label, text = ""]) => (label === "yes" ? wordsOf(fold(text)).slice(0, 1) : [])),
  );
  // Many of those verbs are nouns too: "Order 55 is late".
  const isSubject = /^(?:is|are|was|were)$/.test(/^\d/.test(second) ? (third ?? "") : second);
  if (isSubject || is("pastVerbs", first) || is("firstPerson", first) || isThirdPerson(first)) return false;
  return openings.has(fold(first)) || is("articles", second);
}

/** Whether a clause opens with a subject and its verb, or with a verb in the past. */
function tells(words: readonly string[]): boolean {
  const [first, second = "", third] = words;
  if (is("articles", first) || (isThirdPerson(first ?? "") && is("subjectStarts", second))) return true;
  if (!isStopWord(fold(second), null) && is("articles", third)) return true;
  return words.slice(0, MAX_SUBJECT_WORDS + 1).some((word, at) => {
    const next = words[at + 1] ?? "";
    // In "return borrowed books" it is an adjective.
    const isAdjective = at === 1 && word.endsWith("ed") && /^\p{Ll}/u.test(next) && !isStopWord(next, null);
    return (is("pastVerbs", word) && !isAdjective) || (at > 0 && is("states", word));
  });
}

/** Whether a note tells what happened or how things are, and nowhere what is to be done. It knows English grammar only. */
export function isReport(text: string): boolean {
  if (countPhrases(text, "obligations") > 0) return false;
  const [first = [], ...later] = text.split(/[,;:.] | [-–—] | (?:so|and) /).map((clause) => wordsOf(clause));
  // After the news, a clause that is not news too may be the errand that follows from it.
  const isNews = (words: string[]): boolean =>
    !opensAsOrder(words) && (tells(words) || opensWithPronoun(words.join(" ")));
  return isNews(first) && later.every((words) => words.length < 2 || isNews(words));
}
