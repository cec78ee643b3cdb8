// Turns a wall-clock time in a calendar's TZID into an instant.
import { findIana } from "windows-iana";
import { civil, DAY, dayOf } from "../civil/days.ts";
import { type Component, propertiesOf, readTime, textOf, UnreadableValue } from "./components.ts";
import { type Budget, expand, readRule } from "./recurrence.ts";

/** Gives the instant of a wall-clock time that is held as UTC. */
export type Zone = (wall: number) => number;

/** Milliseconds ahead of UTC at an instant. */
type Offsets = (instant: number) => number;

export const UTC: Zone = (wall) => wall;

/** As RFC 5545 has it, a time that occurs twice is the first, and one that is skipped has the offset from before. */
function zoneFrom(offsetAt: Offsets): Zone {
  const daily = new Map<number, number>();
  const offsetOn = (day: number): number => daily.get(day) ?? daily.set(day, offsetAt(day * DAY)).get(day) ?? 0;
  return (wall) => {
    const day = Math.floor(wall / DAY);
    const [before, after] = [offsetOn(day - 1), offsetOn(day + 2)];
    const isAfter = before !== after && offsetAt(wall - before) !== before && offsetAt(wall - after) === after;
    return wall - (isAfter ? after : before);
  };
}

/** From `+01:00` or `GMT-04:30`. */
function offsetIn(text: string): number | null {
  const [, sign, hours, minutes] = /([-+])(\d\d):(\d\d)/.exec(text) ?? [];
  return sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000 : null;
}

function systemZone(timeZone: string | undefined): Zone | null {
  if (!timeZone) return null;
  try {
    const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    return zoneFrom((instant) => offsetIn(format.format(instant)) ?? 0);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

/** The instants at which a STANDARD or DAYLIGHT part takes effect, as far as they matter in a year. */
function observance(part: Component, budget: Budget): (year: number) => { at: number; from: number; to: number }[] {
  const [from, to] = [offsetIn(textOf(part, "TZOFFSETFROM")), offsetIn(textOf(part, "TZOFFSETTO"))];
  if (to === null || from === null) throw new UnreadableValue();
  const start = readTime(textOf(part, "DTSTART")).at;
  const listed = propertiesOf(part, "RDATE").flatMap(({ values }) => values.map((value) => readTime(value).at));
  const rules = propertiesOf(part, "RRULE").map(({ values }) => readRule(values[0], start));
  return (year) => {
    const repeated = rules.flatMap((rule) => {
      const end = Math.min(dayOf(year + 1, 1, 2), (rule.until?.at ?? Infinity) + DAY);
      return expand(rule, start, end - 740 * DAY, end, budget);
    });
    return [start, ...listed, ...repeated].map((wall) => ({ at: wall - from, from, to }));
  };
}

function definedZone(definition: Component | undefined, budget: Budget): Zone | null {
  if (!definition?.children.length) return null;
  try {
    const parts = definition.children.map((part) => observance(part, budget));
    const years = new Map<number, ReturnType<(typeof parts)[number]>>();
    return zoneFrom((instant) => {
      const { year } = civil(instant);
      const changes = years.get(year) ?? parts.flatMap((part) => part(year)).sort((a, b) => a.at - b.at);
      years.set(year, changes);
      budget.spend(changes.length / 10);
      return changes.findLast(({ at }) => at <= instant)?.to ?? changes[0]?.from ?? 0;
    });
  } catch (error) {
    if (error instanceof UnreadableValue) return null;
    throw error;
  }
}

/**
 * Finds a calendar's zones by TZID; null for one that is unknown. An IANA name comes before the calendar's own
 * definition, which is often cut short or out of date. Outlook uses Windows's names, and may leave them undefined.
 */
export function zonesOf(calendar: Component, budget: Budget): (id: string) => Zone | null {
  const definitions = new Map(
    calendar.children.filter(({ name }) => name === "VTIMEZONE").map((zone) => [textOf(zone, "TZID"), zone]),
  );
  const known = new Map<string, Zone | null>();
  const find = (id: string): Zone | null => {
    budget.spend(1000);
    // Thunderbird and Evolution put a prefix before the name.
    const iana = /(?:Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc)\/.+/.exec(id);
    return (
      systemZone(iana?.[0]) ??
      definedZone(definitions.get(id), budget) ??
      systemZone(findIana(id)[0]) ??
      systemZone(id.replace("tzone://Microsoft/", ""))
    );
  };
  return (id) => (known.has(id) ? known : known.set(id, find(id.slice(0, 200)))).get(id) ?? null;
}
