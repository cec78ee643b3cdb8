// The splices of one state change. Cookies are the caller's, as several changes may share a parent.
import { clockOut } from "../../formats/splices/clock.ts";
import { addLogLines, setKeyword, setProperties } from "../../formats/splices/headline.ts";
import { insertLines } from "../../formats/splices/insert.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { drawers } from "../../formats/org/body.ts";
import type { Headline, OrgDocument, Planning, PlanningDate } from "../../formats/org/document.ts";
import { stateLine } from "../../formats/org/format.ts";
import { indentAt, isBlank, lineFrom, skipBlanks } from "../../formats/org/lines.ts";
import { inactiveStamp } from "../../formats/org/timestamp.ts";
import { advanceRecurrence, recurringDate } from "./recurrence.ts";
import { advanceRepeaters, comesBack, repeatKeyword } from "./repeat.ts";

/** A change that is on the page already, with no log line for it. */
export interface UnloggedChange {
  readonly from: string | null;
  /** Milliseconds since 1970. */
  readonly at: number;
}

function setClosed(doc: OrgDocument, headline: Headline, when: Date): Splice {
  const { planning } = headline;
  const stamp = inactiveStamp(when);
  if (planning?.closed) return { start: planning.closed.start, end: planning.closed.end, text: stamp };
  if (planning) {
    const start = skipBlanks(doc.text, planning.start);
    return { start, end: start, text: `CLOSED: ${stamp} ` };
  }
  const model = headline.drawer ?? drawers(doc, headline)[0];
  return insertLines(doc, headline.lineEnd, `${model ? indentAt(doc.text, model.start) : ""}CLOSED: ${stamp}\n`);
}

/** Takes dates off the planning line, and the line itself if nothing else is on it. */
export function dropDates(
  doc: OrgDocument,
  planning: Planning | null,
  given: (PlanningDate | null | undefined)[],
): Splice[] {
  const dates = given.flatMap((date) => date ?? []).sort((a, b) => a.start - b.start);
  if (!planning || dates.length === 0) return [];
  const textEnd = planning.start + lineFrom(doc.text, planning.start).text.length;
  const cuts = dates.map((date) => ({ start: date.keywordStart, end: skipBlanks(doc.text, date.end), text: "" }));
  let tail = textEnd;
  for (const cut of cuts.toReversed()) if (cut.end === tail) tail = cut.start;
  while (tail < textEnd && isBlank(doc.text.charCodeAt(tail - 1))) tail--;
  if (tail === textEnd) return cuts;
  if (tail > planning.start) return [...cuts.filter((cut) => cut.end <= tail), { start: tail, end: textEnd, text: "" }];
  // On a last line with no ending, the break before it goes instead.
  const ending = doc.text.charAt(planning.start - 2) === "\r" ? 2 : 1;
  return [{ start: planning.start - (planning.end === textEnd ? ending : 0), end: planning.end, text: "" }];
}

function repeat(doc: OrgDocument, headline: Headline, now: Date, from = headline.todo): Splice[] {
  const { planning } = headline;
  const { scheduled } = planning ?? {};
  const once =
    scheduled && !/\+\d+[hdwmy]/.test(scheduled.raw) && scheduled !== recurringDate(headline) ? scheduled : null;
  return [
    setKeyword(doc, headline, repeatKeyword(doc, headline, from)),
    ...advanceRepeaters(doc, headline, now),
    ...advanceRecurrence(doc, headline, now),
    ...dropDates(doc, planning, [planning?.closed, once]),
    ...setProperties(doc, headline, { LAST_REPEAT: inactiveStamp(now) }),
  ];
}

/** Gives an entry a keyword as Emacs's `org-todo` does. `earlier` is logged too, below the new line. */
export function transition(
  doc: OrgDocument,
  headline: Headline,
  to: string,
  now: Date,
  earlier?: UnloggedChange,
): Splice[] {
  const lines = [stateLine(to, headline.todo, now)];
  if (earlier) lines.push(stateLine(headline.todo, earlier.from, new Date(earlier.at)));
  const log = addLogLines(doc, headline, lines);
  const finished = doc.keywords.done.includes(to);
  const clock = finished ? clockOut(doc, headline, now) : [];
  if (finished && !headline.done && comesBack(doc, headline, now))
    return [...repeat(doc, headline, now), log, ...clock];
  const planning = finished
    ? headline.done && headline.planning?.closed
      ? []
      : [setClosed(doc, headline, now)]
    : dropDates(doc, headline.planning, [headline.planning?.closed]);
  return [setKeyword(doc, headline, to), ...planning, log, ...clock];
}

/**
 * Emacs and phones know nothing of `REPEATS`, so finishing one occurrence there leaves the task finished. This opens it
 * again for the next, and logs that above the change itself, if that is `unlogged`.
 */
export function reopen(
  doc: OrgDocument,
  headline: Headline,
  from: string,
  now: Date,
  unlogged?: UnloggedChange,
): Splice[] {
  const lines = [stateLine(repeatKeyword(doc, headline, from), headline.todo, now)];
  if (unlogged) lines.push(stateLine(headline.todo, unlogged.from, new Date(unlogged.at)));
  return [...repeat(doc, headline, now, from), addLogLines(doc, headline, lines)];
}

/** Records a change that was made elsewhere. The keyword stays as the user left it, even on a repeating task. */
export function recordChange(doc: OrgDocument, headline: Headline, { from, at }: UnloggedChange): Splice[] {
  const { planning } = headline;
  const log = addLogLines(doc, headline, [stateLine(headline.todo, from, new Date(at))]);
  if (!headline.done) return [...dropDates(doc, planning, [planning?.closed]), log];
  return planning?.closed ? [log] : [setClosed(doc, headline, new Date(at)), log];
}
