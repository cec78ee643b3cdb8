// The classifier knows how chatter sounds, not what a word means to this user. So only words that the labelled examples
// show in chatter may ever be left out of a note.
import { termSet, termsOf } from "../../formats/text/terms.ts";
import { readExamples } from "../../services/judge/examples.ts";

let known: ReadonlySet<string> | undefined;

/** The terms of a text that no example of chatter has. */
export function substantiveTerms(text: string): string[] {
  known ??= new Set(readExamples("asides").flatMap(([label, aside = ""]) => (label === "yes" ? termsOf(aside) : [])));
  return [...termSet(text)].filter((term) => !known?.has(term));
}
