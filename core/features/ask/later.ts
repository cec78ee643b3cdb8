// Later notes on the subject of an answer, and whether they have changed it.
import type { Job } from "../../base/job.ts";
import type { Chat } from "../../base/model-types.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { announcesChange, hasChanged, leavesUnchanged } from "../../formats/text/change.ts";
import { namesOf } from "../../formats/text/details.ts";
import { isDateWord, type Mention, periodsIn } from "../../formats/dates/periods.ts";
import { countShared, coverage, isInflectionOf } from "../../formats/text/similarity.ts";
import { termSet } from "../../formats/text/terms.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import type { Memex } from "../../notes/memex.ts";
import { plainQuery } from "../../services/search/query.ts";
import type { Passage } from "../../services/search/retrieve.ts";
import { isSamePassage } from "./answer.ts";
import { oddsOfChange, readByModel } from "./model-reader.ts";
import { passagesFor } from "./passages.ts";
import type { Question } from "./question.ts";
import { placeOfMax } from "./quick-reader.ts";
import { isFactOrTask, noonOf, type Quote, quoteUnit } from "./quote.ts";

export type Effect = "replaces" | "may-replace" | "none";

const SEARCHED = 20;
const MAX_LATER = { fact: 3, prose: 2 };
/** The similarity from which a passage is on the same subject: a fact; prose, which is more alike; prose with a shared name. */
const SAME_SUBJECT = { fact: 0.8, prose: 1.1, named: 0.7 };
/**
 * The model's log-odds of a change from which each effect follows, by what the words alone say. It leans to "new" for any
 * later prose on the subject, so prose that speaks of no change needs most. `npm run eval -- DIR updates own-notes` shows their effect.
 */
const CHANGE_ODDS = {
  replaces: { mayReplace: -Infinity, replaces: 0 },
  "may-replace": { mayReplace: -1, replaces: 0.5 },
  none: { mayReplace: 0.5, replaces: 0.5 },
  prose: { mayReplace: 1, replaces: 1 },
  /** The words show a repeat or another subject. */
  unchanged: { mayReplace: 2, replaces: Infinity },
};

/** Undated counts as older. Within a day, or among undated facts, the lower in a file is the later. */
export function byAge({ hit, line }: Passage, { hit: other, line: otherLine }: Passage): number {
  const isOrdered =
    hit.file === other.file && (hit.kind === "fact" || (hit.kind === "journal" && hit.line !== other.line));
  return (
    (hit.date ?? "").localeCompare(other.date ?? "") ||
    Number(!hit.replaced) - Number(!other.replaced) ||
    (isOrdered ? line - otherLine : 0)
  );
}

/** The fact under which a replaced one stands. Search returns the two together. */
export function successorOf({ hit }: Passage, passages: readonly Passage[]): Passage | undefined {
  return passages
    .filter(({ hit: other }) => other.kind === "fact" && other.file === hit.file && other.line < hit.line)
    .filter(({ hit: other }) => !other.replaced)
    .sort((a, b) => b.line - a.line)[0];
}

/** The later passages that are closest to a quote, each with its closest sentences, the closest first. */
export async function laterNotes(memex: Memex, question: Question, earlier: Quote, job: Job): Promise<Quote[]> {
  const text = `${question.text} ${earlier.text}`;
  const { date } = earlier.passage.hit;
  const period = date ? { from: date, to: "9999-12-31", written: true } : undefined;
  const [names, terms] = [termSet([...namesOf(question.text), ...namesOf(earlier.text)].join(" ")), termSet(text)];
  const isOnSubject = (passage: Passage): boolean => {
    const isNamed = countShared(names, termSet(passage.text)) > 0;
    if (passage.similarity === null) return isNamed || passage.coverage > 0;
    return passage.similarity >= SAME_SUBJECT[isFactOrTask(passage) ? "fact" : isNamed ? "named" : "prose"];
  };
  return (await passagesFor(memex, { ...plainQuery(text), period }, SEARCHED, job))
    .filter((passage) => !passage.hit.replaced && byAge(passage, earlier.passage) > 0 && isOnSubject(passage))
    .slice(0, MAX_LATER[isFactOrTask(earlier.passage) ? "fact" : "prose"])
    .map((passage) => {
      const closest = placeOfMax(passage.units.map((unit) => countShared(terms, termSet(unit.text))));
      return quoteUnit(passage, closest, earlier.by, [closest + 1]);
    });
}

function numbersIn({ text }: Question): string[] {
  return tokenize(text).filter((word) => /\d/.test(word));
}

/** A change that leaves out the name or number asked about may be to somebody or something else. */
function leavesOut(asked: readonly string[], earlier: Quote, later: Quote): boolean {
  const mentions = ({ text }: Quote): boolean =>
    tokenize(text).some((word) => asked.some((one) => isInflectionOf(one, word)));
  return mentions(earlier) && !mentions(later);
}

/** Whether, of all that was written before a later note, the earlier one is the closest to it. */
async function followsOn(memex: Memex, earlier: Quote, later: Quote, job: Job): Promise<boolean> {
  const found = await passagesFor(memex, plainQuery(later.text), SEARCHED, job);
  const closest = found.find((passage) => byAge(passage, later.passage) < 0);
  return !!closest && isSamePassage(closest, earlier.passage);
}

/** Judged with no chat model, so a change that is only implied is at best suspected. */
export async function effectByWords(
  memex: Memex,
  question: Question,
  [earlier, later]: readonly [Quote, Quote],
  job: Job,
): Promise<Effect> {
  const changed = hasChanged(earlier.text, later.text, later.passage.closeness, question.text);
  // Logs and long notes are full of like sentences, so there a change must be spoken of. What happened stays so.
  if (![earlier.passage, later.passage].every(isFactOrTask))
    return changed !== "no" && !question.past && announcesChange(earlier.text, later.text) ? "may-replace" : "none";
  const asked = [
    ...namesOf(question.text)
      .map(fold)
      .filter((name) => !isDateWord(name)),
    ...numbersIn(question),
  ];
  if (changed === "no") {
    const isSuspect = !leavesUnchanged(earlier.text, later.text, question.text);
    return isSuspect && (await followsOn(memex, earlier, later, job)) ? "may-replace" : "none";
  }
  // One word in common is too little to put a note in another's place, unless it says that something has changed.
  const subject = new Set([...termSet(question.text)].filter((term) => termSet(earlier.text).has(term)));
  const isSameSubject = announcesChange(earlier.text, later.text) || coverage(subject, termSet(later.text)) >= 1 / 3;
  return isSameSubject && !leavesOut(asked, earlier, later) ? "replaces" : "may-replace";
}

/** The model's odds, held against what the words alone say. Also gives the words of a later note that replaces the answer. */
export async function effectByModel(
  chat: Chat,
  question: Question,
  [earlier, later]: readonly [Quote, Quote],
  byWords: Effect,
  signal: AbortSignal,
): Promise<[Effect, Quote]> {
  const odds = await oddsOfChange(chat, question, [earlier, later], signal);
  // What a log says happened stays so, unless a later passage answers the question too.
  const inDoubt = question.past && !isFactOrTask(later.passage) ? "none" : "may-replace";
  const inProse = announcesChange(earlier.text, later.text) ? "may-replace" : "prose";
  const isUnchanged = leavesUnchanged(earlier.text, later.text, question.text);
  const bounds = CHANGE_ODDS[isUnchanged ? "unchanged" : isFactOrTask(later.passage) ? byWords : inProse];
  if (odds < bounds.mayReplace) return ["none", later];
  if (odds < bounds.replaces) return [inDoubt, later];
  // The model can tell who "she" is, but takes one number for another.
  if (leavesOut(numbersIn(question), earlier, later)) return [inDoubt, later];
  const answer = isFactOrTask(later.passage) ? later : await readByModel(chat, question, later.passage, signal);
  return answer ? ["replaces", answer] : [inDoubt, later];
}

/** A date still to come that a quote names, and whether the quote says that something starts then. */
export function futureDate({ passage: { hit }, text }: Quote, now: Date): (Mention & { starts: boolean }) | null {
  const written = hit.date ? noonOf(hit.date) : now;
  // A date with no year is taken to be within three months before the note, or nine after it.
  const horizon = new Date(written.getFullYear(), written.getMonth() + 9, written.getDate());
  const mentions = [
    ...periodsIn(text, horizon).filter(({ named }) => named),
    ...periodsIn(text, written).filter(({ named }) => !named),
  ];
  const date = mentions.find(({ bound }) => bound === "start") ?? mentions[0];
  return date && date.from > isoDay(now) ? { ...date, starts: date.bound === "start" } : null;
}
