// The agenda day by day, as `org-agenda-list` shows it.
import { DAY, MINUTE, startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { nextOccurrence, type EntryDate, titleOn } from "../../formats/org/entry-dates.ts";
import { priorityKey } from "../../formats/org/priority.ts";
import { timeInText } from "../../formats/org/title-time.ts";
import type { FileProblem } from "../../vault/listing.ts";
import type { Memex } from "../memex.ts";
import { type AgendaOptions, dated, type Dated, filterFor, isWarning } from "./agenda.ts";
import { orderKey } from "./order.ts";
import { readSummaries } from "./summaries.ts";
import type { Entry, TaskRow } from "./summary.ts";

export interface DayItem extends TaskRow {
  when: Dated;
  /** Days since a date that was missed; below zero, until a deadline that is warned of. Only today has either. */
  late: number;
  /** In a range of days: which one this is, and of how many. */
  span: [number, number] | null;
  habit: boolean;
}

export interface Calendar {
  today: string;
  /** What has a time comes first in its day, then the rest of that day, what is late, and deadlines ahead. */
  days: { date: string; items: DayItem[] }[];
  problems: FileProblem[];
}

type Showing = Pick<DayItem, "when" | "late" | "span">;

function inRange(when: EntryDate, day: number): Showing | null {
  const [first, last] = [startOfDay(when.at), startOfDay(when.at + when.lasts)];
  if (day < first || day > last) return null;
  const hasTime = day === first ? when.hasTime : day === last && when.endsTimed;
  const at = day === first ? when.at : day === last ? when.at + when.lasts : day;
  const span: Showing["span"] = [(day - first) / DAY + 1, (last - first) / DAY + 1];
  return { when: dated({ ...when, hasTime }, at), late: 0, span };
}

function showing(when: EntryDate, habit: boolean, day: number, today: number): Showing | null {
  if (when.diary) {
    const at = nextOccurrence(when, day, day);
    return at === null ? null : { when: dated(when, at), late: 0, span: null };
  }
  const first = startOfDay(when.at);
  if (when.kind === "appointment" && when.lasts > 0) return inRange(when, day);
  if (when.kind === "scheduled" && (day - first < when.notice || (habit && day !== today))) return null;
  // A task stays on its date until it is done, so its repeats show only on days to come.
  const next = when.kind === "appointment" || day > today || habit ? nextOccurrence(when, day) : when.at;
  if (next !== null && startOfDay(next) === day) return { when: dated(when, next), late: 0, span: null };
  if (day !== today || when.kind === "appointment" || !(first < today || isWarning(when, today))) return null;
  if (habit && when.kind === "scheduled") return { when: dated(when, today + when.at - first), late: 0, span: null };
  return { when: dated({ ...when, hasTime: false }, when.at), late: (today - first) / DAY, span: null };
}

/** On its own day, a date with no time takes one from its title. */
function withTitleTime(shown: Showing, title: string): Showing {
  const time = shown.when.time === null && shown.late === 0 && !shown.span ? timeInText(title) : null;
  if (!time) return shown;
  const clock = new Date(time.minutes * MINUTE).toISOString().slice(11, 16);
  return { ...shown, when: { ...shown.when, time: clock, until: time.until } };
}

function sortKey({ when, late, order, priority, priorities }: DayItem): string {
  const rank = late === 0 ? 0 : late > 0 ? 1 : 2;
  return [when.time ?? "~", rank, orderKey(order), priorityKey(priority, priorities), when.date].join(" ");
}

function itemsOn(entries: readonly Entry[], day: number, today: number): DayItem[] {
  return entries
    .flatMap(({ row, dates, habit }) =>
      dates.flatMap((when) => {
        const shown = showing(when, habit, day, today);
        return shown ? { ...row, title: titleOn(when, day, row.title), ...withTitleTime(shown, row.title), habit } : [];
      }),
    )
    .map((item) => ({ item, key: sortKey(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}

/** `count` days, from today or from `ahead` days after it. */
export async function readCalendar(
  memex: Memex,
  count: number,
  options: AgendaOptions & { readonly ahead?: number } = {},
): Promise<Calendar> {
  const { files, problems } = await readSummaries(memex, options.trustWatcher);
  const today = startOfDay(wallClock(memex.clock()));
  const wanted = filterFor(options);
  const entries = [...files.values()].flatMap((summary) => summary.entries.filter(({ row }) => wanted(row)));
  const iso = (day: number): string => new Date(day).toISOString().slice(0, 10);
  const days = Array.from({ length: count }, (_, at) => today + ((options.ahead ?? 0) + at) * DAY);
  return {
    today: iso(today),
    days: days.map((day) => ({ date: iso(day), items: itemsOn(entries, day, today) })),
    problems,
  };
}
