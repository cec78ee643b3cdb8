// The occurrences of a series of events, with its exceptions, in this computer's wall-clock time.
import { HOUR, instantOf, startOfDay, wallClock } from "../org/active-stamps.ts";
import { DAY } from "../civil/days.ts";
import type { CalendarEvent, EventTime } from "./event.ts";
import { type Budget, expand, type Rule } from "./recurrence.ts";
import { UTC } from "./zones.ts";

export interface Occurrence {
  readonly event: CalendarEvent;
  /** Wall-clock times held as UTC. The end is exclusive. */
  readonly start: number;
  readonly end: number;
}

/** No two zones are further apart. */
const ZONE_MARGIN = 2 * DAY;
/** How far back a repeating event is looked for that may still be going on. */
const MAX_LOOK_BACK = 400 * DAY;
const MAX_LENGTH = 200 * 366 * DAY;

/** A time without a zone of its own is in its series' zone. Where neither has one, this is the wall-clock time. */
function instant({ at, isDate, zone }: EventTime, series: EventTime): number {
  if (series.isDate) return zone === UTC ? Math.round(at / DAY) * DAY : startOfDay(at);
  if (!series.zone) return zone ? wallClock(new Date(zone(at))) : at;
  return (isDate ? series.zone : (zone ?? series.zone))(at);
}

/** `end` belongs with `first`, and gives the length of the occurrence that begins at `start`. */
function occurrence(event: CalendarEvent, start: EventTime, first = event.start, end = event.end): Occurrence {
  const local = (at: number): number => (start.zone ? wallClock(new Date(at)) : at);
  const begins = instant(start, start);
  const length = "at" in end ? instant(end, first) - instant(first, first) : end.exact;
  const days = "at" in end ? 0 : Math.min(end.days * DAY, MAX_LENGTH);
  const ends = instant({ ...start, at: start.at + days }, start) + Math.min(length, MAX_LENGTH);
  return { event, start: local(begins), end: local(Math.max(ends, start.isDate ? begins + DAY : begins)) };
}

function isWithin({ until }: Rule, time: EventTime): boolean {
  if (!until) return true;
  if (until.isDate) return time.at < until.at + DAY;
  if (!until.isUtc) return time.at <= until.at;
  if (!time.isDate) return (time.zone ?? instantOf)(time.at) <= until.at;
  // For whole days, calendars write in UTC the last second (Apple) or the first (Outlook) of the last local day.
  const isLastSecond = until.at % 60_000 === 59_000;
  return isLastSecond ? time.at < Math.round(until.at / DAY) * DAY : time.at <= until.at + 11 * HOUR;
}

/** Tests whether an occurrence is one that some EXDATEs or RECURRENCE-IDs name. */
function namedBy(times: readonly EventTime[], series: EventTime): (start: EventTime) => boolean {
  // Outlook may name an occurrence by the midnight of its day.
  const isDay = ({ at, isDate, zone }: EventTime): boolean =>
    isDate || (at % DAY === 0 && series.at % DAY !== 0 && zone === series.zone);
  const days = new Set(times.filter(isDay).map(({ at }) => at));
  const instants = new Set(times.filter((time) => !isDay(time)).map((time) => instant(time, series)));
  return (start) => days.has(startOfDay(start.at)) || instants.has(instant(start, series));
}

function ofSeries(
  master: CalendarEvent,
  changes: readonly CalendarEvent[],
  from: number,
  to: number,
  budget: Budget,
): Occurrence[] {
  const { start, rules } = master;
  const first = occurrence(master, start);
  const onwards = changes
    .flatMap((event) =>
      event.replacesLater && event.replaces
        ? { event, since: instant(event.replaces, start), shift: shiftOf(event, event.replaces, start) }
        : [],
    )
    .sort((a, b) => a.since - b.since);
  const furthest = onwards.reduce((most, { shift }) => Math.max(most, Math.abs(shift)), first.end - first.start);
  const margin = ZONE_MARGIN + Math.min(furthest, MAX_LOOK_BACK);
  const repeated = rules.flatMap((rule) =>
    expand(rule, start.at, from - margin, Math.min(to + margin, (rule.until?.at ?? Infinity) + ZONE_MARGIN), budget)
      .map((at) => ({ ...start, at }))
      .filter((time) => isWithin(rule, time)),
  );
  const isRemoved = namedBy([...master.excluded, ...changes.flatMap(({ replaces }) => replaces ?? [])], start);
  const starts = [
    ...(rules.length > 0 ? repeated : [start]).map((time) => ({ start: time, end: master.end })),
    ...master.added,
  ];
  budget.spend(changes.length + starts.length * onwards.length);
  return starts.flatMap((own) => {
    // A bare date among the RDATEs of a timed series is at the series' time.
    const time = own.start.isDate ? { ...start, at: own.start.at + start.at - startOfDay(start.at) } : own.start;
    if (isRemoved(time)) return [];
    const change = onwards.findLast(({ since }) => since < instant(time, start));
    if (change) return occurrence(change.event, { ...time, at: time.at + change.shift });
    return occurrence(master, time, own.end === master.end ? start : time, own.end);
  });
}

/** How far a change moves its occurrence, by the clock if both times are in one zone. */
function shiftOf(change: CalendarEvent, replaced: EventTime, series: EventTime): number {
  const { start } = change;
  return start.zone === replaced.zone ? start.at - replaced.at : instant(start, series) - instant(replaced, series);
}

/** Of the revisions of one event, only the latest stands. */
function latest(events: readonly CalendarEvent[]): CalendarEvent[] {
  const slot = ({ replaces }: CalendarEvent): number | null => replaces && instant(replaces, replaces);
  const highest = new Map<number | null, number>();
  for (const event of events) highest.set(slot(event), Math.max(highest.get(slot(event)) ?? 0, event.sequence));
  return events.filter((event) => event.sequence >= (highest.get(slot(event)) ?? 0));
}

/** Tests whether a change is to an occurrence that a later revision of the series has dropped. */
function droppedBy(master: CalendarEvent | undefined): (change: CalendarEvent) => boolean {
  if (!master) return () => false;
  const isExcluded = namedBy(master.excluded, master.start);
  const hasEnded = (time: EventTime): boolean =>
    master.rules.length > 0 && master.added.length === 0 && !master.rules.some((rule) => isWithin(rule, time));
  return ({ sequence, replaces }) =>
    replaces !== null && sequence < master.sequence && (isExcluded(replaces) || hasEnded(replaces));
}

/** Of the events that share a UID, all that touch the time from `from` up to `to`. */
export function occurrencesOf(
  sameUid: readonly CalendarEvent[],
  from: number,
  to: number,
  budget: Budget,
): Occurrence[] {
  const events = latest(sameUid);
  const [masters, changes] = [events.filter(({ replaces }) => !replaces), events.filter(({ replaces }) => replaces)];
  if (masters.length > 0 && masters.every(({ isCancelled }) => isCancelled)) return [];
  // A change may say only what differs.
  const isDropped = droppedBy(masters[0]);
  const completed = changes.map((change) => ({
    ...change,
    title: change.title || (masters[0]?.title ?? ""),
    isPrivate: change.isPrivate || (masters[0]?.isPrivate ?? false),
  }));
  return [
    ...masters.flatMap((master) => ofSeries(master, completed, from, to, budget)),
    ...completed.filter((change) => !isDropped(change)).map((change) => occurrence(change, change.start)),
  ].filter(({ event, start, end }) => !event.isCancelled && start < to && (end > from || start >= from));
}
