import { isoDay } from "../../formats/org/timestamp.ts";
import { detectLanguage } from "../../formats/text/detect.ts";
import { isStopWord } from "../../formats/text/language.ts";
import { tokenize } from "../../formats/text/tokenize.ts";
import type { AgendaGroup } from "../../notes/tasks/groups.ts";
import { ASKED_IN, cue, type Cue, WEEKDAYS } from "./languages.ts";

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

/** Each with its first and last day, counted from today. */
const PERIODS: readonly (readonly [RegExp, (now: Date) => [number, number]])[] = [
  [cue("today"), () => [0, 0]],
  [cue("tomorrow"), () => [1, 1]],
  [cue("nextWeek"), (now) => [7 - ((now.getDay() + 6) % 7), 13 - ((now.getDay() + 6) % 7)]],
  [cue("thisWeek"), (now) => [0, 6 - ((now.getDay() + 6) % 7)]],
  [cue("thisMonth"), (now) => [0, new Date(now.getFullYear(), now.getMonth() + 1, 0).getDate() - now.getDate()]],
  ...WEEKDAYS.map((names, day): [RegExp, (now: Date) => [number, number]] => [
    names,
    (now) => [(day - now.getDay() + 7) % 7, (day - now.getDay() + 7) % 7],
  ]),
];

/** What a question asks of the agenda; null if it is not about tasks. */
export function readTaskQuestion(question: string, now: Date): TaskQuestion | null {
  const text = tokenize(question).join(" ");
  const has = (name: Cue): boolean => text.search(cue(name)) >= 0;
  if (has("notTasks")) return null;
  const groups = GROUPS.filter(has);
  const period = PERIODS.find(([names]) => text.search(names) >= 0);
  const dated = has("dates") && groups.length === 0;
  if (!has("tasks") && !dated && groups.length === 0 && !period) return null;
  const cues = [
    ...GROUPS.map((name) => cue(name)),
    ...PERIODS.map(([names]) => names),
    cue("dates"),
    cue("tasks"),
    cue("idle"),
  ];
  const rest = cues.reduce((left, words) => left.replaceAll(words, " "), text);
  const language = ASKED_IN.find((code) => text.search(cue("asking", code)) >= 0) ?? detectLanguage(question);
  const isIdle = (word: string): boolean =>
    [language, "en", ...(language ? [] : ASKED_IN)].some((code) => isStopWord(word, code));
  const day = (offset: number): string => isoDay(new Date(now.getFullYear(), now.getMonth(), now.getDate() + offset));
  const [first, last] = period?.[1](now) ?? [];
  return {
    groups,
    days: first === undefined || last === undefined ? null : [day(has("until") ? 0 : first), day(last)],
    dated,
    topic: rest.split(" ").filter((word) => word !== "" && !isIdle(word)),
  };
}
