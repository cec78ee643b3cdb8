// The agenda as an iCalendar file. Times float, as Org's do: 9:00 is 9:00 wherever the reader is.
import ical, { ICalAlarmType, ICalEventClass, type ICalEventData, ICalEventRepeatingFreq } from "ical-generator";
import { DAY, MINUTE, startOfDay } from "../../formats/org/active-stamps.ts";
import type { EntryDate } from "../../formats/org/entry-dates.ts";
import type { Memex } from "../../notes/memex.ts";
import { privateTagsProblem } from "../../notes/privacy/settings.ts";
import { recordMarks } from "../../notes/survey.ts";
import { type AgendaOptions, filterFor } from "../../notes/tasks/agenda.ts";
import { readSummaries } from "../../notes/tasks/summaries.ts";
import type { Entry } from "../../notes/tasks/summary.ts";

const { HOURLY, DAILY, WEEKLY, MONTHLY, YEARLY } = ICalEventRepeatingFreq;
const FREQUENCY = { h: HOURLY, d: DAILY, w: WEEKLY, m: MONTHLY, y: YEARLY };

function spanOf({ at, hasTime, until, lasts, endsTimed }: EntryDate): Pick<ICalEventData, "start" | "end" | "allDay"> {
  const dayAfter = new Date(startOfDay(at + lasts) + DAY);
  if (!hasTime) return { start: new Date(at), end: dayAfter, allDay: true };
  if (lasts > 0) return { start: new Date(at), end: endsTimed ? new Date(at + lasts) : dayAfter };
  const end =
    until === null ? null : startOfDay(at) + (Number(until.slice(0, 2)) * 60 + Number(until.slice(3))) * MINUTE;
  return { start: new Date(at), end: end === null ? null : new Date(end < at ? end + DAY : end) };
}

function eventOf(memex: Memex, { row, warning }: Entry, when: EntryDate): ICalEventData {
  const { kind, repeater, hasTime } = when;
  // A calendar is made to be handed to another program, so a private entry keeps its time and none of its words.
  const summary = `${kind === "deadline" ? "Due: " : ""}${row.private ? "Private" : row.title}`;
  const lead = warning ?? memex.settings.reminders.lead;
  return {
    ...spanOf(when),
    floating: hasTime,
    stamp: memex.clock(),
    summary,
    class: row.private ? ICalEventClass.PRIVATE : null,
    description: row.private ? null : [row.file, ...row.path].join(" > "),
    categories: row.private ? [] : [row.category, ...row.tags].filter(Boolean).map((name) => ({ name })),
    repeating: repeater && { freq: FREQUENCY[repeater.unit], interval: repeater.count },
    alarms: hasTime ? [{ type: ICalAlarmType.display, trigger: lead * 60, description: summary }] : [],
  };
}

/** One event for each date of each unfinished entry. An event keeps its UID when its date moves. */
export async function exportCalendar(memex: Memex, options: AgendaOptions): Promise<string> {
  const problem = privateTagsProblem(memex.settings);
  if (problem) throw problem;
  // The calendar leaves this computer, so it does not wait for a mark to show that other files have a say.
  await recordMarks(memex);
  const calendar = ical({ name: "Memex", prodId: { company: "Memex", product: "Agenda" } });
  const [wanted, uses] = [filterFor(options), new Map<string, number>()];
  for (const { entries } of (await readSummaries(memex)).files.values()) {
    for (const entry of entries.filter(({ row }) => wanted(row))) {
      for (const when of entry.dates) {
        const name = `${entry.row.key}-${when.kind}`;
        uses.set(name, (uses.get(name) ?? 0) + 1);
        calendar.createEvent({ id: `${name}-${uses.get(name)}@memex`, ...eventOf(memex, entry, when) });
      }
    }
  }
  return `${calendar.toString()}\r\n`;
}
