// Reads an iCalendar file into the events of each day.
import { decodeText } from "../../base/decode.ts";
import { groupBy } from "../../base/group-by.ts";
import { counted } from "../../base/wording.ts";
import { startOfDay } from "../org/active-stamps.ts";
import { DAY, hoursAndMinutes } from "../civil/days.ts";
import { safeLine } from "../text/safe-line.ts";
import { type Component, PRODUCT_ID, readCalendars, textOf, unfold, UnreadableValue } from "./components.ts";
import { withoutDistant } from "./distant.ts";
import { type CalendarEvent, readEvent } from "./event.ts";
import { type Occurrence, occurrencesOf } from "./occurrences.ts";
import { Budget, OverBudget } from "./recurrence.ts";
import { zonesOf } from "./zones.ts";

/** An event as it shows on one day. */
export interface DayEvent {
  readonly uid: string;
  readonly title: string;
  readonly location: string | null;
  /** `09:30` */
  readonly time: string | null;
  readonly until: string | null;
  /** Of an event of several days: which one this is, and of how many. */
  readonly span: [number, number] | null;
  readonly private: boolean;
}

export interface CalendarFacts {
  readonly name: string | null;
  /** How many events it has; a series is one. */
  readonly events: number;
  /** Memex exported it. */
  readonly isExport: boolean;
  /** A private tag stands somewhere in it. */
  readonly isPrivate: boolean;
  /** What is wrong with it, in sentences that quote none of it. */
  readonly faults: readonly string[];
}

const MAX_EVENTS = 100_000;
/** An event counts once for each day that it touches. */
const MAX_PER_YEAR = 50_000;
/** Some seconds of work. */
const MAX_STEPS_PER_YEAR = 10_000_000;

/** A line may be folded in the middle of a character, so the bytes are unfolded if they cannot be decoded as they are. */
function textIn(bytes: Buffer): { text: string; isExact: boolean } {
  const whole = decodeText(bytes);
  if (whole !== null) return { text: unfold(whole), isExact: true };
  const joined = Buffer.from(unfold(bytes.toString("latin1")), "latin1");
  const text = decodeText(joined);
  return { text: text ?? joined.toString().replace(/^\uFEFF/, ""), isExact: text !== null };
}

/** What ends at midnight does not show on the day that then begins. */
function onDay({ event, start, end }: Occurrence, day: number): DayEvent {
  const [first, last] = [startOfDay(start), startOfDay(Math.max(start, end - 1))];
  const { uid, title, location, isPrivate } = event;
  const isTimed = !event.start.isDate;
  return {
    uid,
    title: title || "Untitled event",
    location,
    time:
      isTimed && day === first ? hoursAndMinutes(start) : isTimed && day === last && end % DAY !== 0 ? "00:00" : null,
    until: isTimed && day === last && end > start && (first === last || end % DAY !== 0) ? hoursAndMinutes(end) : null,
    span: first === last ? null : [(day - first) / DAY + 1, (last - first) / DAY + 1],
    private: isPrivate,
  };
}

function eventsIn(
  calendar: Component,
  wanted: ReadonlySet<Component>,
  budget: Budget,
  faults: string[],
): CalendarEvent[] {
  const zoneOf = zonesOf(calendar, budget);
  const components = calendar.children.filter((child) => wanted.has(child));
  let zoneless = 0;
  const events = components.flatMap((component) => {
    let isZoneless = false;
    try {
      const event = readEvent(component, (id) => zoneOf(id) ?? ((isZoneless = true), null));
      zoneless += Number(isZoneless);
      return [event];
    } catch (error) {
      if (error instanceof UnreadableValue) return [];
      throw error;
    }
  });
  const unread = components.length - events.length;
  if (unread > 0) faults.push(`${counted(unread, "event")} with a date or a repeat that cannot be read: left out.`);
  if (zoneless > 0) faults.push(`${counted(zoneless, "event")} in an unknown time zone: shown at the time as written.`);
  return textOf(calendar, "METHOD").toUpperCase() === "CANCEL" ? [] : events;
}

function byDay(events: CalendarEvent[], from: number, to: number, budget: Budget, years: number): DayEvent[][] {
  const days = Array.from({ length: (to - from) / DAY }, (): DayEvent[] => []);
  let room = MAX_PER_YEAR * years;
  for (const series of groupBy(events, (event) => event.uid || event).values()) {
    for (const found of occurrencesOf(series, from, to, budget)) {
      const end = Math.min(to, Math.max(found.end, found.start + 1));
      for (let day = Math.max(from, startOfDay(found.start)); day < end; day += DAY) {
        if (room-- === 0) throw new OverBudget();
        days[(day - from) / DAY]?.push(onDay(found, day));
      }
    }
  }
  return days;
}

/** The events of each day from `from` up to `to`, in this computer's zone. A calendar that is over a limit has none. */
export function readCalendarFile(
  bytes: Buffer,
  from: number,
  to: number,
  hasPrivateTag: (text: string) => boolean,
): { facts: CalendarFacts; days: DayEvent[][] } {
  const { text, isExact } = textIn(bytes);
  const calendars = readCalendars(text);
  const [first] = calendars;
  const faults: string[] = [];
  const parts = calendars.flatMap(({ children }) => children.filter(({ name }) => name === "VEVENT"));
  const facts: CalendarFacts = {
    name: (first && safeLine(textOf(first, "X-WR-CALNAME") || textOf(first, "NAME"))) || null,
    events: parts.filter(({ lines }) => !lines.has("RECURRENCE-ID")).length,
    isExport: first !== undefined && textOf(first, "PRODID") === PRODUCT_ID,
    // `\n@personal` would otherwise read as one word.
    isPrivate: hasPrivateTag(text.replaceAll(/\\n/gi, " ")),
    faults,
  };
  const refused = (fault: string): { facts: CalendarFacts; days: [] } => ({
    facts: { ...facts, faults: [fault] },
    days: [],
  });
  if (!first) return refused("It is not a calendar, as it has no BEGIN:VCALENDAR. Export it again.");
  if (parts.length > MAX_EVENTS) return refused(`It has more than the limit of 100,000 events. Export fewer years.`);
  if (!calendars.every(({ isClosed }) => isClosed))
    faults.push("It is cut short, so events may be missing. Export it again.");
  if (!isExact) faults.push("It is not UTF-8, so some letters may be wrong. Export it again as UTF-8.");
  const years = Math.max(1, Math.round((to - from) / (365 * DAY)));
  try {
    const budget = new Budget(MAX_STEPS_PER_YEAR * years);
    const wanted = new Set(withoutDistant(parts, from, to));
    const events = calendars.flatMap((calendar) => eventsIn(calendar, wanted, budget, faults));
    return { facts, days: byDay(events, from, to, budget, years) };
  } catch (error) {
    if (!(error instanceof OverBudget)) throw error;
    return refused("Its events and repeats come to more than the limit of 50,000 a year. Remove the most frequent.");
  }
}
