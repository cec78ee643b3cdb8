import { periodsIn, withoutPhrase } from "../../formats/dates/periods.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { isStopWord } from "../../formats/text/language.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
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

/** What a question asks of the agenda; null if it is not about tasks. */
export function readTaskQuestion(question: string, now: Date): TaskQuestion | null {
  const today = isoDay(now);
  const mentions = periodsIn(question, now, { looking: "ahead" });
  // "What is on this week for Friday?" asks for the day.
  const period = mentions.find(({ from, to }) => from === to) ?? mentions[0];
  const [whole, text] = [question, mentions.reduceRight(withoutPhrase, question)].map((words) =>
    tokenize(words).join(" "),
  ) as [string, string];
  const has = (name: Cue, words = text): boolean => words.search(cue(name)) >= 0;
  if (has("notTasks", whole) || (period && period.to < today)) return null;
  const groups = GROUPS.filter((name) => has(name));
  const dated = has("dates") && groups.length === 0;
  if (!has("tasks") && !dated && groups.length === 0 && !period) return null;
  const cues = [...GROUPS, "dates", "tasks", "idle"] as const;
  const rest = cues.reduce((left, name) => left.replaceAll(cue(name), " "), text);
  const language = ASKED_IN.find((code) => text.search(cue("asking", code)) >= 0) ?? detectLanguage(question);
  const isIdle = (word: string): boolean =>
    [language, "en", ...(language ? [] : ASKED_IN)].some((code) => isStopWord(word, code));
  return {
    groups,
    days: period ? [period.bound === "end" || period.from < today ? today : period.from, period.to] : null,
    dated,
    topic: rest.split(" ").filter((word) => word !== "" && !isIdle(word)),
  };
}
