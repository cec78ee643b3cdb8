// A short answer is whole sentences of one passage, so it keeps their negation, tense and who did what.
import { opensWithPronoun } from "../../formats/text/clauses.ts";
import { namedDate, periodWords, relativeDate } from "../../formats/dates/periods.ts";
import { oneLine } from "../../notes/entry.ts";
import type { Range } from "../../services/search/highlight.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import { locate } from "./answer.ts";
import type { Question } from "./question.ts";

export interface Quote {
  readonly passage: Passage;
  readonly text: string;
  /** The answering words, in the passage's text. */
  readonly marks: readonly Range[];
  /** The model that chose it; null if only its words did. */
  readonly by: string | null;
}

/** Sentences are added for context up to this many characters. One that answers is never cut. */
const MAX_QUOTE_LENGTH = 400;

/** A fact or a task was captured to be true on its own, so it is quoted and compared whole. */
export function isFactOrTask({ hit }: Passage): boolean {
  return hit.kind === "fact" || hit.kind === "task";
}

/** Quotes the sentences that `mark` touches, and then those next to them that `context` numbers, while they fit. */
export function quoteAround(passage: Passage, mark: Range, by: string | null, context: readonly number[] = []): Quote {
  const { units, hit } = passage;
  if (isFactOrTask(passage) && passage.text.length <= MAX_QUOTE_LENGTH)
    return { passage, text: oneLine(`${hit.todo ?? ""} ${passage.text}`), marks: [mark], by };
  let reached = 0;
  const touched = units.flatMap(({ text }, at) => {
    const [start, end] = locate(passage.text.slice(reached), text) ?? [0, 0];
    const overlaps = reached + start < mark[1] && mark[0] < reached + end;
    reached += end;
    return overlaps ? [at] : [];
  });
  const textOf = (from: number, to: number): string =>
    oneLine([hit.todo, units[from]?.lead, ...units.slice(from, to + 1).map(({ text }) => text)].join(" "));
  let [first, last] = [touched[0] ?? 0, touched.at(-1) ?? units.length - 1];
  const wanted = [...(opensWithPronoun(units[first]?.text ?? "") ? [first - 1] : []), ...context];
  for (const at of wanted.filter((place) => units[place])) {
    const [from, to] = [Math.min(first, at), Math.max(last, at)];
    if (to - from === last - first + 1 && textOf(from, to).length <= MAX_QUOTE_LENGTH) [first, last] = [from, to];
  }
  return { passage, text: textOf(first, last), marks: [mark], by };
}

/** Quotes one of a passage's sentences, by its number. */
export function quoteUnit(passage: Passage, at: number, by: string | null, context?: readonly number[]): Quote {
  const mark = locate(passage.text, passage.units[at]?.text ?? "") ?? [0, passage.text.length];
  return quoteAround(passage, mark, by, context);
}

export function noonOf(day: string): Date {
  return new Date(`${day}T12:00`);
}

/** A quote with the day on which it was written, and what its "yesterday" means. */
export function withDate({ passage: { hit }, text }: Quote, { when, language }: Question): string {
  if (!hit.date) return text;
  const written = periodWords({ from: hit.date, to: hit.date }, language);
  const spoken = relativeDate(text, noonOf(hit.date));
  // "On Monday" in a fact is every Monday.
  const isHabit = hit.kind !== "journal" && spoken?.isWeekday;
  if (!spoken || isHabit || spoken.from === hit.date) return `${text} (${written})`;
  const meant = periodWords(spoken, language);
  return when && !namedDate(text, new Date())
    ? `${meant}: ${text}`
    : `${text} (${written}; “${spoken.phrase}”: ${meant})`;
}
