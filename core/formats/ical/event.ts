// Reads one VEVENT.
import ICAL from "ical.js";
import { DAY } from "../civil/days.ts";
import { safeLine } from "../text/safe-line.ts";
import { type Component, type Property, propertiesOf, readTime, textOf, UnreadableValue } from "./components.ts";
import { readRule, type Rule } from "./recurrence.ts";
import { UTC, type Zone } from "./zones.ts";

/** A time as it is written, held as UTC. A date or a floating time has no zone. */
export interface EventTime {
  readonly at: number;
  readonly isDate: boolean;
  readonly zone: Zone | null;
}

export interface CalendarEvent {
  readonly uid: string;
  readonly sequence: number;
  readonly title: string;
  readonly location: string | null;
  readonly isPrivate: boolean;
  readonly isCancelled: boolean;
  readonly start: EventTime;
  /** An end is a time, or else a length: days by the calendar, then exact milliseconds. */
  readonly end: EventTime | { readonly days: number; readonly exact: number };
  readonly rules: readonly Rule[];
  readonly added: readonly Pick<CalendarEvent, "start" | "end">[];
  readonly excluded: readonly EventTime[];
  /** The occurrence of its series that this one stands in for. */
  readonly replaces: EventTime | null;
  /** `RANGE=THISANDFUTURE` */
  readonly replacesLater: boolean;
}

function lengthOf(text: string): CalendarEvent["end"] {
  if (!/^[-+]?P(?:\d{1,9}[WDHMS]|T)+$/.test(text)) throw new UnreadableValue();
  try {
    const { weeks, days, hours, minutes, seconds, isNegative } = ICAL.Duration.fromString(text);
    const exact = ((hours * 60 + minutes) * 60 + seconds) * 1000;
    return isNegative ? { days: 0, exact: 0 } : { days: 7 * weeks + days, exact };
  } catch {
    throw new UnreadableValue();
  }
}

/** Throws `UnreadableValue` if it cannot be told when the event is. */
export function readEvent(component: Component, zoneOf: (id: string) => Zone | null): CalendarEvent {
  const text = (key: string): string => textOf(component, key);
  // Outlook may write a whole day as midnight to midnight in the organiser's zone.
  const isWholeDay = text("X-MICROSOFT-CDO-ALLDAYEVENT") === "TRUE";
  const timeOf = (value: unknown, { parameters: { tzid } }: Property): EventTime => {
    const { at, isDate, isUtc } = readTime(value);
    if (isDate || isWholeDay) return { at: Math.round(at / DAY) * DAY, isDate: true, zone: null };
    return { at, isDate, zone: isUtc ? UTC : tzid ? zoneOf(tzid) : null };
  };
  const each = <Value>(key: string, read: (value: unknown, property: Property) => Value): Value[] =>
    propertiesOf(component, key).flatMap((property) => property.values.map((value) => read(value, property)));
  const [[start], [until], [replaces]] = [
    each("DTSTART", timeOf),
    each("DTEND", timeOf),
    each("RECURRENCE-ID", timeOf),
  ];
  // A cancellation need not say more than which occurrence it is.
  const begins = start ?? replaces;
  if (!begins || !component.isClosed || component.lines.has("EXRULE")) throw new UnreadableValue();
  const end = until ?? lengthOf(text("DURATION") || "P0D");
  return {
    uid: text("UID"),
    sequence: Number(text("SEQUENCE")) || 0,
    title: safeLine(text("SUMMARY")),
    location: safeLine(text("LOCATION").replaceAll(/,?\n/g, ", ")) || null,
    isPrivate: !/^(?:PUBLIC)?$/i.test(text("CLASS")),
    isCancelled: text("STATUS").toUpperCase() === "CANCELLED",
    start: begins,
    end,
    rules: each("RRULE", (value) => readRule(value, begins.at)),
    added: each("RDATE", (value, property) => {
      const [from, to] = Array.isArray(value) ? (value as string[]) : [value];
      const own = typeof to !== "string" ? end : to.includes("P") ? lengthOf(to) : timeOf(to, property);
      return { start: timeOf(from, property), end: own };
    }),
    excluded: each("EXDATE", timeOf),
    replaces: replaces ?? null,
    replacesLater: propertiesOf(component, "RECURRENCE-ID")[0]?.parameters.range?.toUpperCase() === "THISANDFUTURE",
  };
}
