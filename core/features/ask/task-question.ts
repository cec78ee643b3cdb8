import { momentOf, namesDay, plainForm, readPhrase } from "../../formats/dates/phrase.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { isStopWord } from "../../formats/text/language.ts";
import { isDateWord, namedDate, type Period, relativeDate } from "../../formats/text/periods.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import { fold } from "../../formats/text/words.ts";
import type { AgendaGroup } from "../../notes/tasks/groups.ts";
import { ASKED_IN, cue, type Cue } from "./languages.ts";

export interface TaskQuestion {
  /** None stands for every group. */
  readonly groups: readonly AgendaGroup[];
  /** The first and last day asked about, such as `2026-04-14`. */
  readonly days: readonly [string, string] | null;
  /** It asks for dates, so a task without one is no answer. */
  readonly dated: boolean;
  /** The folded words that say which tasks are meant. */
  readonly topic: readonly string[];
}

const GROUPS = ["overdue", "waiting", "stuck", "review", "next"] as const satisfies AgendaGroup[];
const SPAN = /^(?:(?:this|next) )?(?:week|weekend|month|year)$/;

interface DaysAsked extends Period {
  /** The question without the words that name them. */
  readonly rest: string;
}

/** The day that a capture with the same words would be scheduled for. */
function captureDay(question: string, now: Date): DaysAsked | null {
  const plain = plainForm(question);
  for (const { index } of plain.matchAll(/(?<!\S)\S/g)) {
    const phrase = readPhrase(plain, index, now, false);
    const moment = phrase && namesDay(phrase.said) && momentOf(phrase.said, now);
    // A capture takes "next week" for one day of it, and a question means them all.
    if (!moment || typeof moment === "string" || SPAN.test(plain.slice(index, phrase.end))) continue;
    const day = new Date(moment.day).toISOString().slice(0, 10);
    return { from: day, to: day, rest: `${question.slice(0, index)} ${question.slice(phrase.end)}` };
  }
  return null;
}

/** A week, a month, or a day in another language than English. Tasks lie ahead, so it is the next such. */
function comingPeriod(question: string, now: Date): DaysAsked | null {
  const text = tokenize(question).join(" ");
  // A weekday or a month is read only after its own language's "on".
  const bare = text.split(" ").flatMap((word) => (isDateWord(word) ? [`v ${word}`, `am ${word}`] : []));
  const inAWeek = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 6);
  for (const words of [fold(question), ...bare, text.replaceAll(cue("thisWeek"), "this week")]) {
    const named = namedDate(words, new Date(now.getFullYear() + 1, now.getMonth(), 0));
    const period =
      named ?? [now, inAWeek].map((day) => relativeDate(words, day)).find((one) => one && one.to >= isoDay(now));
    if (!period) continue;
    const taken = tokenize(period.phrase);
    return {
      ...period,
      rest: text
        .split(" ")
        .filter((word) => !taken.includes(word))
        .join(" "),
    };
  }
  return null;
}

/** What a question asks of the agenda; null if it is not about tasks. */
export function readTaskQuestion(question: string, now: Date): TaskQuestion | null {
  const period = captureDay(question, now) ?? comingPeriod(question, now);
  const [whole, text] = [question, period?.rest ?? question].map((words) => tokenize(words).join(" ")) as [
    string,
    string,
  ];
  const has = (name: Cue, words = text): boolean => words.search(cue(name)) >= 0;
  if (has("notTasks", whole)) return null;
  const groups = GROUPS.filter((name) => has(name));
  const dated = has("dates") && groups.length === 0;
  if (!has("tasks") && !dated && groups.length === 0 && !period) return null;
  const cues = [...GROUPS, "dates", "tasks", "until", "thisWeek", "idle"] as const;
  const rest = cues.reduce((left, name) => left.replaceAll(cue(name), " "), text);
  const language = ASKED_IN.find((code) => text.search(cue("asking", code)) >= 0) ?? detectLanguage(question);
  const isIdle = (word: string): boolean =>
    [language, "en", ...(language ? [] : ASKED_IN)].some((code) => isStopWord(word, code));
  const today = isoDay(now);
  return {
    groups,
    days: period && [has("until", whole) || period.from < today ? today : period.from, period.to],
    dated,
    topic: rest.split(" ").filter((word) => word !== "" && !isIdle(word)),
  };
}
