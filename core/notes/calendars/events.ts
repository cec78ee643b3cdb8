// The events of every calendar on some days.
import { posix } from "node:path";
import { civil, DAY, dayOf } from "../../formats/civil/days.ts";
import type { CalendarFacts, DayEvent } from "../../formats/ical/read.ts";
import { isoDay } from "../../formats/org/timestamp.ts";
import type { FileProblem } from "../../vault/listing.ts";
import type { Memex } from "../memex.ts";
import { privateTagsProblem } from "../privacy/settings.ts";
import { pruneCaches, readYears } from "./reading.ts";
import { calendarBatches, type CalendarSource } from "./sources.ts";

/** A calendar as commands give it. */
export interface CalendarRow {
  name: string;
  /** One of these is null. */
  file: string | null;
  host: string | null;
  /** ISO 8601; null for a file. */
  fetched: string | null;
  events: number;
  /** False for a file that Memex exported, whose entries are on the agenda already. */
  shown: boolean;
  private: boolean;
  problem: string | null;
}

export type ShownEvent = DayEvent & { readonly calendar: CalendarRow };

export interface CalendarProblem extends FileProblem {
  /** Only the problems of calendars have these. */
  readonly calendar: string;
  readonly private: boolean;
}

export function isCalendarProblem(problem: FileProblem): problem is CalendarProblem {
  return "calendar" in problem;
}

function rowOf(source: CalendarSource, facts: CalendarFacts): CalendarRow {
  const known = { events: facts.events, private: facts.isPrivate };
  if ("file" in source) {
    const name = facts.name ?? posix.basename(source.file).replace(/\.\w+$/, "");
    const problem = (!facts.isExport && facts.faults.join(" ")) || null;
    return { name, file: source.file, host: null, fetched: null, ...known, shown: !facts.isExport, problem };
  }
  const { name, address, fetched, fault } = source;
  const stale = fault && `It is shown as it was on ${isoDay(new Date(fetched))}. ${fault}`;
  const problem = [...facts.faults, stale].filter(Boolean).join(" ") || null;
  const place = { file: null, host: new URL(address).host, fetched: new Date(fetched).toISOString() };
  return { name, ...place, ...known, shown: true, problem };
}

/** `days` are consecutive. An event that is in several calendars is given once, and is private if any has it so. */
export async function readEvents(
  memex: Memex,
  files: readonly string[],
  days: readonly number[],
): Promise<{ calendars: CalendarRow[]; days: ShownEvent[][] }> {
  const batches = calendarBatches(memex, files);
  pruneCaches(memex, batches);
  const years = [...new Set(days.map((day) => civil(day).year))];
  const isInDoubt = privateTagsProblem(memex.settings) !== null;
  const calendars: CalendarRow[] = [];
  const found = days.map(() => new Map<string, ShownEvent>());
  for (const batch of batches) {
    const read = await readYears(memex, batch, years);
    const rows = batch.sources.map((source, at) => rowOf(source, read[0]!.facts[at]!));
    for (const row of rows) calendars.push(row);
    for (const [at, day] of days.entries()) {
      const { year } = civil(day);
      for (const { source, ...event } of read[years.indexOf(year)]?.eventsOn((day - dayOf(year, 1, 1)) / DAY) ?? []) {
        const calendar = rows[source];
        if (!calendar?.shown) continue;
        const key = [event.uid, event.time, event.title, event.span].join("\n");
        const same = found[at]?.get(key);
        const isPrivate = event.private || calendar.private || isInDoubt || same?.private === true;
        found[at]?.set(key, { ...(same ?? { ...event, calendar }), private: isPrivate });
      }
    }
  }
  return { calendars, days: found.map((events) => [...events.values()]) };
}

export function problemsOf(calendars: readonly CalendarRow[]): CalendarProblem[] {
  return calendars.flatMap(({ name, file, problem, private: isPrivate }) =>
    problem
      ? { file: file ?? name, reason: `Calendar ${file ?? name}: ${problem}`, calendar: name, private: isPrivate }
      : [],
  );
}
