// The rows of each way to look at tasks.
import { counted } from "../../core/base/wording.ts";
import type { AgendaItem } from "../../core/notes/tasks/agenda.ts";
import { dayNote } from "../../core/notes/tasks/day-note.ts";
import type { DayItem } from "../../core/notes/tasks/calendar.ts";
import { GROUP_TITLES } from "../../core/notes/tasks/groups.ts";
import type { OpenTask } from "../../core/notes/tasks/open-tasks.ts";
import type { TaskRow } from "../../core/notes/tasks/summary.ts";
import { call, type Output } from "../ui/bridge.ts";
import { stampWords } from "../ui/dates.ts";

export const MODES = ["Overview", "Today", "Week", "Projects", "Tags", "Review"] as const;
export type Mode = (typeof MODES)[number];

export interface Line {
  readonly group: string;
  readonly file: string;
  readonly line: number;
  readonly title: string;
  readonly path: readonly string[];
  readonly tags: readonly string[];
  /** Missing for a note, and for what is done. */
  readonly task?: TaskRow;
  readonly state?: "stuck" | "finished" | undefined;
  /** Its time of day, in a list that is a day. */
  readonly time?: string;
  readonly note: string;
  readonly tone?: "late" | "near" | undefined;
}

export interface Loaded {
  readonly mode: Mode;
  readonly lines: readonly Line[];
  readonly trouble?: string | undefined;
  /** Open tasks that this list leaves out. */
  readonly unlisted?: number;
}

function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function taskLine(task: OpenTask & Partial<Pick<AgendaItem, "group">>, group: string, today: string): Line {
  const { when, warning } = task;
  const day = when && (when.date === today ? "today" : stampWords(when.date));
  return {
    ...task,
    task,
    group,
    state: task.group === "stuck" || task.group === "finished" ? task.group : undefined,
    note: capitalised([when?.kind === "deadline" && "due", day, when?.time].filter(Boolean).join(" ")),
    tone: when && when.date < today ? "late" : warning ? "near" : undefined,
  };
}

function dayLine(task: DayItem, group: string): Line {
  const time = [task.when.time, task.when.until].filter(Boolean).join("–");
  const tone = task.late > 0 ? "late" : task.late < 0 ? "near" : undefined;
  return { ...task, task, group, time, note: capitalised(dayNote(task)), tone };
}

function partOfToday({ when, late }: DayItem): string {
  if (when.time) return when.time < "12:00" ? "Morning" : when.time < "18:00" ? "Afternoon" : "Evening";
  return late === 0 ? "Any time today" : late > 0 ? "Overdue" : "Deadlines ahead";
}

function reviewLines(review: Output<"review">): Line[] {
  const { today, done, learned, returned } = review;
  return [
    ...(["held", "overdue", "waiting", "stuck", "finished"] as const).flatMap((step) =>
      review[step].map((task) => taskLine(task, step, today)),
    ),
    ...done.map((task) => ({ ...task, group: "done", note: stampWords(task.closed) })),
    ...learned.map((hit) => ({ ...hit, group: "learned", note: stampWords(hit.date ?? "") })),
    ...returned.map((hit) => ({ ...hit, group: "returned", note: counted(hit.times, "insight") })),
  ];
}

/** In the review, each line's group is the name of its step. `ahead` is in days. */
export async function loadLines(mode: Mode, ahead: number): Promise<Loaded> {
  if (mode === "Review") return { mode, lines: reviewLines(await call("review", {})) };
  if (mode === "Projects" || mode === "Tags") {
    const { groups, today, problems } = await call("tasks", { by: mode === "Tags" ? "tag" : "project" });
    const lines = groups.flatMap(({ title, tasks }) => tasks.map((task) => taskLine(task, title, today)));
    return { mode, lines, trouble: problems[0]?.reason };
  }
  const agenda = await call("agenda", { today: mode === "Today", week: mode === "Week", ahead });
  const { today, days, items, finished, anytime, unlisted } = agenda;
  const trouble = agenda.problems[0]?.reason;
  if (!days) {
    const lines = [...items, ...finished, ...anytime].map((item) => taskLine(item, GROUP_TITLES[item.group], today));
    return { mode, lines, trouble, unlisted };
  }
  const dayName = (date: string): string => (date === today ? "Today" : stampWords(date));
  const lines = days.flatMap(({ date, items: own }) =>
    own.map((item) => dayLine(item, mode === "Today" ? partOfToday(item) : dayName(date))),
  );
  return { mode, lines, trouble };
}
