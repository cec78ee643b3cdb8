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
import { advanceRepeaters, repeatKeyword, repeats } from "./repeat.ts";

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

function repeat(doc: OrgDocument, headline: Headline, now: Date): Splice[] {
  const { planning } = headline;
  const once = planning?.scheduled && !/\+\d+[hdwmy]/.test(planning.scheduled.raw) ? planning.scheduled : null;
  return [
    setKeyword(doc, headline, repeatKeyword(doc, headline, headline.todo)),
    ...advanceRepeaters(doc, headline, now),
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
  if (finished && !headline.done && repeats(doc, headline)) return [...repeat(doc, headline, now), log, ...clock];
  const planning = finished
    ? headline.done && headline.planning?.closed
      ? []
      : [setClosed(doc, headline, now)]
    : dropDates(doc, headline.planning, [headline.planning?.closed]);
  return [setKeyword(doc, headline, to), ...planning, log, ...clock];
}

/** Records a change that was made elsewhere. The keyword stays as the user left it, even on a repeating task. */
export function recordChange(doc: OrgDocument, headline: Headline, { from, at }: UnloggedChange): Splice[] {
  const { planning } = headline;
  const log = addLogLines(doc, headline, [stateLine(headline.todo, from, new Date(at))]);
  if (!headline.done) return [...dropDates(doc, planning, [planning?.closed]), log];
  return planning?.closed ? [log] : [setClosed(doc, headline, new Date(at)), log];
}
