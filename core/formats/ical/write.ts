// Writes events as an iCalendar file, with floating times.
import ICAL from "ical.js";
import { PRODUCT_ID } from "./components.ts";
import type { RuleParts } from "./series.ts";

export interface ExportedEvent {
  readonly uid: string;
  /** A wall-clock time held as UTC, and milliseconds. */
  readonly start: number;
  readonly length: number;
  readonly hasTime: boolean;
  readonly rule: RuleParts | null;
  /** The start of the rule's last occurrence. */
  readonly until: number | null;
  readonly summary: string;
  readonly description?: string;
  readonly location?: string | undefined;
  readonly categories?: readonly string[];
  readonly isPrivate: boolean;
  /** How long before it to remind. */
  readonly alarmMinutes: number | null;
}

/** jCal (RFC 7265), which ical.js escapes and folds. */
type JcalProperty = [name: string, parameters: object, type: string, ...values: unknown[]];
type JcalComponent = [name: string, properties: JcalProperty[], components: JcalComponent[]];

// ical.js does not count the space that starts a folded line, and the limit of 75 octets does.
ICAL.foldLength = 74;

/** None for no text. iCalendar has no way to write a control character. */
function text(name: string, ...values: readonly (string | undefined)[]): JcalProperty[] {
  const given = values.flatMap((value) => value?.replaceAll(/\p{Cc}/gu, " ") || []);
  return given.length > 0 ? [[name, {}, "text", ...given]] : [];
}

function eventOf(event: ExportedEvent, stamp: string): JcalComponent {
  const { start, hasTime, rule, until, summary, alarmMinutes } = event;
  const written = (at: number): string => new Date(at).toISOString().slice(0, hasTime ? 19 : 10);
  const time = (name: string, at: number): JcalProperty => [name, {}, hasTime ? "date-time" : "date", written(at)];
  const repeat: JcalProperty[] = rule
    ? [["rrule", {}, "recur", { ...rule, ...(until !== null && { until: written(until) }) }]]
    : [];
  const trigger: JcalProperty = ["trigger", {}, "duration", alarmMinutes ? `-PT${alarmMinutes}M` : "PT0S"];
  const alarm: JcalComponent = [
    "valarm",
    [...text("action", "DISPLAY"), trigger, ...text("description", summary || "Reminder")],
    [],
  ];
  const properties: JcalProperty[] = [
    ...text("uid", event.uid),
    ["dtstamp", {}, "date-time", stamp],
    time("dtstart", start),
    time("dtend", start + event.length),
    ...repeat,
    ...text("summary", summary),
    ...text("location", event.location),
    ...text("description", event.description),
    ...text("categories", ...(event.categories ?? [])),
    ...text("class", event.isPrivate ? "PRIVATE" : undefined),
  ];
  return ["vevent", properties, alarmMinutes === null ? [] : [alarm]];
}

export function writeCalendar(events: readonly ExportedEvent[], now: Date): string {
  const stamp = `${now.toISOString().slice(0, 19)}Z`;
  const names = ["name", "x-wr-calname"].map((name): JcalProperty => [name, {}, "unknown", "Memex"]);
  const head = [...text("version", "2.0"), ...text("prodid", PRODUCT_ID), ...names];
  return ICAL.stringify(["vcalendar", head, events.map((event) => eventOf(event, stamp))] satisfies JcalComponent);
}
