// Whether a later statement takes the place of an earlier one, by their words.
import { namesOf } from "./details.ts";
import { negationsIn } from "./faithful.ts";
import { countPhrases, pattern, stem } from "./language.ts";
import { relativePhrases } from "./periods.ts";
import { countShared, coverage, overlap } from "./similarity.ts";
import { termSet } from "./terms.ts";
import { wordsOf } from "./tokenize.ts";
import { fold } from "./words.ts";

/** `sure` is enough to file by. `likely` is enough to mention both in an answer, the later one first. */
export type Changed = "sure" | "likely" | "no";

interface Statement {
  /** Folded. */
  readonly words: readonly string[];
  /** Its terms, less those that only say that something has changed. */
  readonly terms: ReadonlySet<string>;
  readonly figures: ReadonlySet<string>;
}

/** The cosine from which two statements are on one subject, and from which they are even with few words in common. */
const SUBJECT = { near: 0.45, same: 0.7 };

function read(text: string): Statement {
  const folded = fold(text);
  const figures = new Set(folded.match(/\d+(?:[.,:]\d+)*/g));
  return { words: wordsOf(folded), terms: termSet(folded.replaceAll(pattern("anywhere", "changes"), " ")), figures };
}

/** What singles out each thing that a statement names: "front" for the tyre in "front tyre" and "tyre at the front". */
function qualifiers({ words, terms }: Statement): Map<string, string[]> {
  const found = new Map<string, string[]>();
  const termAt = (at: number): string[] => [stem(words[at] ?? "")].filter((term) => terms.has(term));
  for (const at of words.keys()) {
    const [head] = termAt(at);
    const after = pattern("whole", "belonging").test(words[at + 1] ?? "")
      ? [at + 2, at + 3].flatMap(termAt).slice(0, 1)
      : [];
    // A letter or a number after a name is part of it: "plan B", "room 12 has".
    const label =
      /^(?:[b-z]|\d+)$/.test(words[at + 1] ?? "") && pattern("whole", "states").test(words[at + 2] ?? "")
        ? [words[at + 1]!]
        : [];
    if (head) found.set(head, [...(found.get(head) ?? []), ...termAt(at - 1), ...after, ...label]);
  }
  return found;
}

/** The terms by which the earlier statement singles out a thing of which the later one names another. */
function contrasts(earlier: Statement, later: Statement): string[] {
  const lacks = ({ terms, words }: Statement, term: string): boolean => !terms.has(term) && !words.includes(term);
  const theirs = qualifiers(later);
  return [...qualifiers(earlier)].flatMap(([head, own]) => {
    const isOther = theirs.get(head)?.some((term) => lacks(earlier, term)) && !pattern("whole", "states").test(head);
    return isOther ? own.filter((term) => lacks(later, term)) : [];
  });
}

/** `cosine` is null without an embedder. With a `question`, only what it asks for can set the two apart. */
export function hasChanged(before: string, after: string, cosine: number | null, question?: string): Changed {
  const [earlier, later] = [read(before), read(after)];
  const shared = countShared(earlier.terms, later.terms);
  const newFigure = coverage(later.figures, earlier.figures) < 1;
  const announces = countPhrases(after, "changes") > countPhrases(before, "changes");
  const turns = negationsIn(before) > 0 !== negationsIn(after) > 0;
  const differs =
    newFigure || turns || (coverage(later.terms, earlier.terms) < 1 && (announces || earlier.figures.size === 0));
  if (shared === 0 || !differs || (countPhrases(after, "additions") > countPhrases(before, "additions") && !announces))
    return "no";
  const asked = question === undefined ? null : new Set([...termSet(question), ...wordsOf(fold(question))]);
  if (contrasts(earlier, later).some((term) => asked?.has(term) ?? true)) return "no";
  // Somebody else's is another fact.
  const owners = question === undefined ? (before.match(/\p{L}+(?=['’]s\b)/gu) ?? []) : namesOf(question);
  const isOthers = owners.some(
    (name) => coverage(termSet(name), earlier.terms) === 1 && coverage(termSet(name), later.terms) === 0,
  );
  if (isOthers && (!announces || /\p{L}['’]s\b/u.test(after))) return "no";
  const closeness = cosine ?? overlap(earlier.terms, later.terms) + 0.1;
  if (closeness < SUBJECT.near - (announces && shared > 1 ? 0.15 : 0)) return "no";
  const kept = coverage(earlier.terms, later.terms);
  if (announces && ((shared >= 2 && kept >= 0.5) || (closeness >= SUBJECT.same && kept >= 0.4))) return "sure";
  // Two runs or two readings both happened. Only what is said to be so can stop being so.
  const isState =
    [before, after].every((text) => countPhrases(text, "states") > 0 || /: /.test(text)) &&
    relativePhrases(after).length === 0;
  const swapsFigure = newFigure && coverage(earlier.figures, later.figures) < 1;
  return isState && swapsFigure && kept === 1 && coverage(later.terms, earlier.terms) === 1 ? "sure" : "likely";
}
