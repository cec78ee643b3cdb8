// The agenda day by day, as `org-agenda-list` shows it.
import { MINUTE, startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { DAY, hoursAndMinutes } from "../../formats/civil/days.ts";
import { nextOccurrence, type EntryDate, titleOn } from "../../formats/org/entry-dates.ts";
import { priorityKey } from "../../formats/org/priority.ts";
import { timeInText } from "../../formats/org/title-time.ts";
import { type CalendarProblem, problemsOf, readEvents, type ShownEvent } from "../calendars/events.ts";
import { idKey } from "../identity.ts";
import type { Memex } from "../memex.ts";
import { type AgendaOptions, dated, type Dated, filterFor, isWarning } from "./agenda.ts";
import { exportedFrom } from "./exported.ts";
import { orderKey } from "./order.ts";
import { readSummaries } from "./summaries.ts";
import { type Entry, NO_TASK, type TaskRow } from "./summary.ts";

export interface DayItem extends TaskRow {
  when: Dated;
  /** Days since a date that was missed; below zero, until a deadline that is warned of. Only today has either. */
  late: number;
  /** In a range of days: which one this is, and of how many. */
  span: [number, number] | null;
  habit: boolean;
  /** It is from a calendar. Its `file` is the .ics file, or empty, and no command takes its `target`. */
  event?: { calendar: string; location: string | null };
}

export interface Calendar {
  today: string;
  /** What has a time comes first in its day, then the rest of that day, what is late, and deadlines ahead. */
  days: { date: string; items: DayItem[] }[];
  /** Those of the calendars alone; the agenda has those of the notes. */
  problems: CalendarProblem[];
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
  return { ...shown, when: { ...shown.when, time: hoursAndMinutes(time.minutes * MINUTE), until: time.until } };
}

function eventItem(event: ShownEvent, date: string): DayItem {
  const { uid, title, location, time, until, span, calendar } = event;
  const key = idKey([calendar.name, uid, date, time, title, span].join("\n"));
  return {
    ...NO_TASK,
    file: calendar.file ?? "",
    line: 0,
    title,
    target: `event:${key}`,
    key,
    tags: [],
    category: calendar.name,
    path: [],
    private: event.private,
    editable: false,
    keywords: { open: [], done: [] },
    when: { kind: "appointment", date, time, until },
    late: 0,
    span,
    habit: false,
    event: { calendar: calendar.name, location },
  };
}

function sortKey({ when, late, order, priority, priorities }: DayItem): string {
  const rank = late === 0 ? 0 : late > 0 ? 1 : 2;
  return [when.time ?? "~", rank, orderKey(order), priorityKey(priority, priorities), when.date].join(" ");
}

function itemsOn(entries: readonly Entry[], events: readonly DayItem[], day: number, today: number): DayItem[] {
  return entries
    .flatMap(({ row, dates, habit }) =>
      dates.flatMap((when): DayItem | [] => {
        const shown = showing(when, habit, day, today);
        return shown ? { ...row, title: titleOn(when, day, row.title), ...withTitleTime(shown, row.title), habit } : [];
      }),
    )
    .concat(events)
    .map((item) => ({ item, key: sortKey(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}

/** `count` days, from today or from `ahead` days after it. With `events`, they have those of the calendars too. */
export async function readCalendar(
  memex: Memex,
  count: number,
  options: AgendaOptions & { readonly ahead?: number; readonly events?: boolean } = {},
): Promise<Calendar> {
  const { files, calendars } = await readSummaries(memex, options.trustWatcher);
  const today = startOfDay(wallClock(memex.clock()));
  const wanted = filterFor(options);
  const all = [...files.values()].flatMap((summary) => summary.entries);
  const entries = all.filter(({ row }) => wanted(row));
  const iso = (day: number): string => new Date(day).toISOString().slice(0, 10);
  const days = Array.from({ length: count }, (_, at) => today + ((options.ahead ?? 0) + at) * DAY);
  const read = options.events ? await readEvents(memex, calendars, days) : { calendars: [], days: [] };
  const isOurs = exportedFrom(all);
  const eventsOn = (day: number, at: number): DayItem[] =>
    (read.days[at] ?? []).flatMap((event) => (isOurs(event) ? [] : eventItem(event, iso(day)))).filter(wanted);
  return {
    today: iso(today),
    days: days.map((day, at) => ({ date: iso(day), items: itemsOn(entries, eventsOn(day, at), day, today) })),
    problems: problemsOf(read.calendars),
  };
}
