// Splits an iCalendar text into its events and time zones. Each line is parsed alone, so a bad one spoils only its event.
import ICAL from "ical.js";

export interface Property {
  readonly parameters: Readonly<Record<string, string | undefined>>;
  /** As jCal (RFC 7265) has them: a time is `2026-04-13T09:00:00Z`, and a rule is an object. */
  readonly values: readonly unknown[];
}

export interface Component {
  /** In upper case. */
  readonly name: string;
  /** Unfolded and not yet parsed, by their upper-case names. */
  readonly lines: Map<string, string[]>;
  readonly children: Component[];
  /** Its `END` line came. */
  isClosed: boolean;
}

/** A value that is missing, malformed or of a kind that is not supported. */
export class UnreadableValue extends Error {}

/** That of our own export. */
export const PRODUCT_ID = "-//Memex//Agenda//EN";

/** Descriptions and attendees are most of a calendar, and are not kept. */
const WANTED =
  /^(?:BEGIN|END|UID|SUMMARY|LOCATION|CLASS|STATUS|SEQUENCE|DTSTART|DTEND|DURATION|[REX]{1,2}(?:RULE|DATE)|RECURRENCE-ID|TZID|TZOFFSET(?:FROM|TO)|METHOD|PRODID|NAME|X-WR-CALNAME|X-MICROSOFT-CDO-ALLDAYEVENT)(?=[;:])/i;
const TOP_LEVEL = new Set(["VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE"]);

// Some programs write a date without VALUE=DATE.
ICAL.design.strict = false;

export function unfold(text: string): string {
  return text.replaceAll(/(?:\r*\n|\r)[ \t]/g, "");
}

/** Each VCALENDAR of an unfolded text. */
export function readCalendars(text: string): Component[] {
  const calendars: Component[] = [];
  const open: Component[] = [];
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const key = WANTED.exec(line)?.[0].toUpperCase();
    // Some programs write every property, with no value where there is none.
    if (!key || line.trimEnd().length === key.length + 1) continue;
    if (key !== "BEGIN" && key !== "END") {
      const lines = open.at(-1)?.lines;
      if (!lines?.get(key)?.push(line)) lines?.set(key, [line]);
      continue;
    }
    const name = line
      .slice(key.length + 1)
      .trim()
      .toUpperCase();
    if (key === "END") {
      const at = open.findLastIndex((component) => component.name === name);
      const [closed] = at < 0 ? [] : open.splice(at);
      if (closed) closed.isClosed = true;
      continue;
    }
    // A component whose END is missing does not take in those that follow it.
    open.splice(name === "VCALENDAR" ? 0 : TOP_LEVEL.has(name) ? 1 : 2);
    const component: Component = { name, lines: new Map(), children: [], isClosed: false };
    const siblings = name === "VCALENDAR" ? calendars : open.at(-1)?.children;
    if (siblings?.push(component)) open.push(component);
  }
  return calendars;
}

function parseLine(line: string, key: string): Property {
  // Exchange puts spaces in rules, and leaves a zone such as (UTC+01:00) Berlin unquoted.
  const mended = key.endsWith("RULE")
    ? line.replaceAll(/\s/g, "").toUpperCase()
    : line.trimEnd().replace(/;TZID=(\([^";]{1,200}):(?=\d{8})/, ';TZID="$1":');
  try {
    const [, parameters, , ...values] = ICAL.parse.property(mended) as [string, Property["parameters"], ...unknown[]];
    return { parameters, values };
  } catch {
    throw new UnreadableValue();
  }
}

export function propertiesOf(component: Component, key: string): Property[] {
  return component.lines.get(key)?.map((line) => parseLine(line, key)) ?? [];
}

/** The first such property's text; empty if it is missing or malformed. */
export function textOf(component: Component, key: string): string {
  try {
    const value = propertiesOf(component, key)[0]?.values[0];
    return typeof value === "string" || typeof value === "number" ? String(value) : "";
  } catch (error) {
    if (error instanceof UnreadableValue) return "";
    throw error;
  }
}

/** A date or a time as it is written, held as UTC. */
export function readTime(value: unknown): { at: number; isDate: boolean; isUtc: boolean } {
  const [, date = "", time, utc] = /^(\d{4}-\d\d-\d\d)(?:(T\d\d:\d\d):\d{0,2}(Z?)|T::)?$/.exec(String(value)) ?? [];
  const seconds = /:\d\d(:[0-5]\d)/.exec(String(value))?.[1] ?? ":00";
  const at = Date.parse(`${date}${time ?? "T00:00"}${seconds}Z`);
  // 30 February parses, as a day in March.
  if (Number.isNaN(at) || new Date(date).getUTCDate() !== Number(date.slice(8))) throw new UnreadableValue();
  return { at, isDate: time === undefined, isUtc: utc === "Z" };
}
