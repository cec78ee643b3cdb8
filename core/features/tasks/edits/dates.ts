// Gives a task a new date, keeping what the user did not mention: its time, its repeater, its warning period.
import { Problem } from "../../../base/problem.ts";
import { momentOf, namesDay, readDateField, stampOf } from "../../../formats/dates/phrase.ts";
import { type DateParts, todayOf } from "../../../formats/dates/date-parts.ts";
import { activeStamps, DAY, MINUTE, startOfDay } from "../../../formats/org/active-stamps.ts";
import type { Headline, OrgDocument } from "../../../formats/org/document.ts";
import { datesOf } from "../../../formats/org/entry-dates.ts";
import { lineFrom } from "../../../formats/org/lines.ts";
import { parseTimestamp, type Timestamp } from "../../../formats/org/timestamp.ts";
import { metaIndent } from "../../../formats/splices/headline.ts";
import { insertLines } from "../../../formats/splices/insert.ts";
import type { Splice } from "../../../formats/splices/splice.ts";
import { dropDates } from "../../../notes/tasks/transition.ts";

export type DateField = "scheduled" | "deadline";

const NONE = /^(?:none|no date|never|clear|remove|someday|-)$/i;
const DROPPED = /(?:^|,? )(all day|once)(?=$|,? (?:all day|once)$)/gi;
const EXAMPLES = "Try tomorrow 3pm, fri, 3 May, +2w, every Monday, or none.";

function saidIn(typed: string, now: Date): DateParts {
  const phrase = typed === "" ? { said: {}, end: 0 } : readDateField(typed, now);
  const rest = typed.slice(phrase?.end).trim();
  if (phrase && /^\.?$/.test(rest)) return phrase.said;
  throw new Problem("bad-date", `“${rest}” is not a date, so nothing was changed.`, EXAMPLES);
}

/** The timestamp that some words make of an old one; null for none. */
export function newStamp(words: string, old: Timestamp | null, now: Date): string | null {
  const typed = words.replaceAll(/\s+/g, " ").trim();
  if (NONE.test(typed)) return null;
  const asOrg = /^<[^<>]+>$/.test(typed) && parseTimestamp(typed);
  const dropped = Array.from(typed.matchAll(DROPPED), ([, what = ""]) => what.toLowerCase());
  const said = saidIn(asOrg ? typed.slice(1, -1) : typed.replaceAll(DROPPED, ""), now);
  if (!old && Object.keys(said).length === 0) throw new Problem("bad-date", "No date was given.", EXAMPLES);
  const oldDay = old && startOfDay(old.at);
  // A time alone is on the task's own day, unless that has gone by.
  const keepsDay = oldDay !== null && !namesDay(said) && (oldDay > todayOf(now) || !(said.clock ?? said.dayPart));
  const moment = momentOf(keepsDay ? { ...said, day: oldDay } : said, now);
  if (typeof moment === "string") throw new Problem("bad-date", `“${typed}” ${moment}.`, EXAMPLES);
  if (!old || asOrg) return stampOf(moment);
  const [, hour, minute] = /^-(\d\d?):(\d\d)/.exec(old.rest) ?? [];
  const oldTime = old.hasTime && !dropped.includes("all day") ? (old.at % DAY) / MINUTE : null;
  const time = moment.time ?? oldTime;
  const length = hour && oldTime !== null ? Number(hour) * 60 + Number(minute) - oldTime : null;
  const oldRepeater = dropped.includes("once") ? null : /[.+]?\+\d+[hdwmy](?:\/\d+[dwmy])?/.exec(old.rest)?.[0];
  return stampOf({
    day: moment.day,
    time,
    until: moment.until ?? (time === null || length === null ? null : time + length),
    repeater: moment.repeater ?? oldRepeater ?? null,
    notice: moment.notice ?? /(?<= )--?\d+[hdwmy]/.exec(old.rest)?.[0] ?? null,
  });
}

/** An appointment has no SCHEDULED to move, so its own timestamp moves. */
function appointmentOf(doc: OrgDocument, headline: Headline): { start: number; end: number } | undefined {
  const dates = datesOf(doc, headline);
  const stamps = activeStamps(doc, headline);
  if (headline.todo !== null || !dates.some(({ kind }) => kind === "appointment")) return undefined;
  if (stamps.length === 1) return stamps[0];
  throw new Problem("bad-date", "This appointment has several dates, or a range of days.", "Change it in your editor.");
}

export function setDate(
  doc: OrgDocument,
  headline: Headline,
  field: DateField,
  words: string,
  now: Date,
): { splices: Splice[]; stamp: string | null } {
  const { planning } = headline;
  const planned = planning?.[field];
  const old = planned ?? (field === "scheduled" ? appointmentOf(doc, headline) : undefined);
  const stamp = newStamp(words, old ? parseTimestamp(doc.text.slice(old.start, old.end)) : null, now);
  if (planned && stamp === null) return { stamp, splices: dropDates(doc, planning, [planned]) };
  if (old) return { stamp, splices: [{ start: old.start, end: old.end, text: stamp ?? "" }] };
  if (stamp === null) return { stamp, splices: [] };
  const text = `${field.toUpperCase()}: ${stamp}`;
  if (!planning)
    return { stamp, splices: [insertLines(doc, headline.lineEnd, `${metaIndent(doc, headline)}${text}\n`)] };
  // Orgzly writes DEADLINE before SCHEDULED, and any other order would be a change on the phone's next save.
  const before = planning.scheduled?.keywordStart;
  const at = before ?? planning.start + lineFrom(doc.text, planning.start).text.trimEnd().length;
  return { stamp, splices: [{ start: at, end: at, text: before === undefined ? ` ${text}` : `${text} ` }] };
}
