// The agenda as an iCalendar file. Times float, as Org's do: 9:00 is 9:00 wherever the reader is.
import { groupBy } from "../../base/group-by.ts";
import { civil, DAY, dayOf } from "../../formats/civil/days.ts";
import { seriesOf } from "../../formats/ical/series.ts";
import { type ExportedEvent, writeCalendar } from "../../formats/ical/write.ts";
import { HOUR, MINUTE, startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { type EntryDate, nextOccurrence, titleOn } from "../../formats/org/entry-dates.ts";
import type { Memex } from "../../notes/memex.ts";
import { privateTagsProblem } from "../../notes/privacy/settings.ts";
import { recordMarks } from "../../notes/survey.ts";
import { type AgendaOptions, filterFor } from "../../notes/tasks/agenda.ts";
import { readSummaries } from "../../notes/tasks/summaries.ts";
import type { Entry } from "../../notes/tasks/summary.ts";

const FREQUENCY = { h: "HOURLY", d: "DAILY", w: "WEEKLY", m: "MONTHLY", y: "YEARLY" };
/** Org gives a time no length, and calendars hide or misdraw an event that has none. */
const USUAL_LENGTH = HOUR;
/** Days that no rule can say are written out for so many years. */
const YEARS_AHEAD = 10;

type Timing = Pick<ExportedEvent, "start" | "rule" | "until"> & { readonly title: string };

function lengthOf({ at, hasTime, until, lasts, endsTimed }: EntryDate): number {
  const throughLastDay = startOfDay(at + lasts) + DAY - at;
  if (lasts > 0) return hasTime && endsTimed ? lasts : throughLastDay;
  if (!hasTime) return throughLastDay;
  const end = until === null ? at : startOfDay(at) + (Number(until.slice(0, 2)) * 60 + Number(until.slice(3))) * MINUTE;
  // An hour from 23:30 would put it on the next day too.
  return end === at ? Math.min(USUAL_LENGTH, throughLastDay) : end - at + (end < at ? DAY : 0);
}

/** Emacs takes a 31st that a month lacks into the next month, where an RRULE leaves it out. Nor has a whole day hours. */
function differsFromRule({ at, hasTime, repeater }: EntryDate): boolean {
  const { month, date } = civil(at);
  if (repeater?.unit === "h") return !hasTime;
  return repeater?.unit === "m" ? date > 28 : repeater?.unit === "y" && month === 2 && date === 29;
}

function timingsOf(when: EntryDate, title: string, thisYear: number): Timing[] {
  const { at, repeater, diary } = when;
  if (!diary && !differsFromRule(when)) {
    const interval = repeater && repeater.count > 1 && { interval: repeater.count };
    return [{ title, start: at, until: null, rule: repeater && { freq: FREQUENCY[repeater.unit], ...interval } }];
  }
  const horizon = dayOf(Math.max(thisYear, civil(at).year) + YEARS_AHEAD + 1, 1, 1);
  const times: number[] = [];
  for (
    let time = nextOccurrence(when, diary ? dayOf(thisYear - 1, 1, 1) : at, horizon);
    time !== null && time < horizon;
  ) {
    times.push(time);
    time = nextOccurrence(when, time + 1, horizon);
  }
  // An expression may end after the horizon, and a rule must not outlast it.
  const goesOn = nextOccurrence(when, dayOf(thisYear + 200, 1, 1)) !== null;
  const timeOfDay = at - startOfDay(at);
  // A title that counts the years is another each time.
  return [...groupBy(times, (time) => titleOn(when, time, title))].flatMap(([own, some]) =>
    seriesOf([...new Set(some.map(startOfDay))], goesOn ? horizon : null).map(({ first, last, rule }) => ({
      title: own,
      start: first + timeOfDay,
      until: last === null ? null : last + timeOfDay,
      rule,
    })),
  );
}

function eventsOf(memex: Memex, entry: Entry, when: EntryDate): Omit<ExportedEvent, "uid">[] {
  const { row, warning, location } = entry;
  const thisYear = civil(wallClock(memex.clock())).year;
  // A calendar is made to be handed to another program, so a private entry keeps its time and none of its words.
  const words = !row.private && {
    description: [row.file, ...row.path].join(" > "),
    location,
    categories: [...new Set([row.category, ...row.tags])].filter(Boolean),
  };
  return timingsOf(when, row.title, thisYear).map(({ title, ...timing }) => ({
    ...timing,
    length: lengthOf(when),
    hasTime: when.hasTime,
    summary: `${when.kind === "deadline" ? "Due: " : ""}${row.private ? "Private" : title}`,
    isPrivate: row.private,
    alarmMinutes: when.hasTime ? (warning ?? memex.settings.reminders.lead) : null,
    ...words,
  }));
}

/** Events for each date of each unfinished entry. An event keeps its UID when its date moves. */
export async function exportCalendar(memex: Memex, options: AgendaOptions): Promise<string> {
  const problem = privateTagsProblem(memex.settings);
  if (problem) throw problem;
  // The calendar leaves this computer, so it does not wait for a mark to show that other files have a say.
  await recordMarks(memex);
  const [wanted, uses] = [filterFor(options), new Map<string, number>()];
  const entries = [...(await readSummaries(memex)).files.values()].flatMap((summary) => summary.entries);
  const events = entries
    .filter(({ row }) => wanted(row))
    .flatMap((entry) =>
      entry.dates.flatMap((when) =>
        eventsOf(memex, entry, when).map((event) => {
          const name = `${entry.row.key}-${when.kind}`;
          const count = (uses.get(name) ?? 0) + 1;
          uses.set(name, count);
          return { ...event, uid: `${name}-${count}@memex` };
        }),
      ),
    );
  return writeCalendar(events, memex.clock());
}
