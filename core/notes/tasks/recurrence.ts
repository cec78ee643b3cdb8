// A task that repeats by its `REPEATS` property: which date that belongs to, and how both move on.
import { DAY } from "../../formats/civil/days.ts";
import { formatRecurrence, nextRecurrence, parseRecurrence, type Recurrence } from "../../formats/dates/recurrence.ts";
import { startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { type Headline, type OrgDocument, type PlanningDate, property } from "../../formats/org/document.ts";
import { RECURRENCE_PROPERTY } from "../../formats/org/format.ts";
import { parseTimestamp, wallStamp } from "../../formats/org/timestamp.ts";
import { setProperties } from "../../formats/splices/headline.ts";
import type { Splice } from "../../formats/splices/splice.ts";

export function recurrenceIn(headline: Headline): Recurrence | null {
  return parseRecurrence(property(headline, RECURRENCE_PROPERTY));
}

export function setRecurrence(doc: OrgDocument, headline: Headline, recurrence: Recurrence | null): Splice[] {
  return setProperties(doc, headline, {
    [RECURRENCE_PROPERTY]: recurrence && { markup: formatRecurrence(recurrence) },
  });
}

/** The planning date that stands for the next occurrence. Of two, it is the one that the later days follow. */
export function recurringDate(headline: Headline): PlanningDate | null {
  const [recurrence, { scheduled = null, deadline = null }] = [recurrenceIn(headline), headline.planning ?? {}];
  if (!recurrence) return null;
  const isFollowed = (date: PlanningDate | null): boolean =>
    startOfDay(parseTimestamp(date?.raw ?? "")?.at ?? NaN) + DAY === recurrence.from;
  return [scheduled, deadline].find(isFollowed) ?? scheduled ?? deadline;
}

/** The occurrence after the planned one. Those that have gone by are skipped, but today's is not. */
export function nextOccurrenceOf(headline: Headline, now: Date): number | null {
  const [recurrence, planned] = [recurrenceIn(headline), parseTimestamp(recurringDate(headline)?.raw ?? "")];
  const after = planned ? startOfDay(planned.at) + DAY : -Infinity;
  return recurrence && nextRecurrence(recurrence, Math.max(after, startOfDay(wallClock(now))));
}

/** Plans the next occurrence, and takes it out of the later ones. No splices once the repeat has ended. */
export function advanceRecurrence(doc: OrgDocument, headline: Headline, now: Date): Splice[] {
  const [recurrence, date, day] = [recurrenceIn(headline), recurringDate(headline), nextOccurrenceOf(headline, now)];
  if (!recurrence || day === null) return [];
  const old = parseTimestamp(date?.raw ?? "");
  // With its planning date taken off by hand, there is only the occurrence itself to leave behind.
  const later = setRecurrence(doc, headline, { ...recurrence, from: day + DAY });
  if (!date || !old) return later;
  return [{ start: date.start, end: date.end, text: wallStamp(day + (old.at % DAY), old.hasTime, old.rest) }, ...later];
}
