// Gives a task a new date, keeping what the user did not mention: its time, its repeater, its warning period.
import { Problem } from "../../../base/problem.ts";
import { type DateParts, isRepeat, namesDay, todayOf } from "../../../formats/dates/date-parts.ts";
import { type Moment, momentOf, recurrenceOf, stampOf } from "../../../formats/dates/moment.ts";
import { readDateField } from "../../../formats/dates/phrase.ts";
import { formatRecurrence, type Recurrence, recurrenceWords } from "../../../formats/dates/recurrence.ts";
import { activeStamps, MINUTE, startOfDay } from "../../../formats/org/active-stamps.ts";
import { DAY } from "../../../formats/civil/days.ts";
import { diaryStamps } from "../../../formats/org/diary-dates.ts";
import type { Headline, OrgDocument, Span } from "../../../formats/org/document.ts";
import { datesOf } from "../../../formats/org/entry-dates.ts";
import { lineFrom } from "../../../formats/org/lines.ts";
import { parseTimestamp, type Timestamp } from "../../../formats/org/timestamp.ts";
import { metaIndent } from "../../../formats/splices/headline.ts";
import { insertLines } from "../../../formats/splices/insert.ts";
import type { Splice } from "../../../formats/splices/splice.ts";
import { recurrenceIn, recurringDate, setRecurrence } from "../../../notes/tasks/recurrence.ts";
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

/** What some words make of an old date and its later days; null for no date. */
function newMoment(words: string, old: Timestamp | null, later: Recurrence | null, now: Date): Moment | null {
  const typed = words.normalize("NFC").replaceAll(/\s+/g, " ").trim();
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
  const keepsRepeat = !isRepeat(said) && !dropped.includes("once");
  // Only this occurrence moves. Those that it passes are skipped.
  const pattern = keepsRepeat && later ? { ...later, from: Math.max(later.from, moment.day + DAY) } : moment.pattern;
  if (!old || asOrg) return { ...moment, pattern };
  const [, hour, minute] = /^-(\d\d?):(\d\d)/.exec(old.rest) ?? [];
  const oldTime = old.hasTime && !dropped.includes("all day") ? (old.at % DAY) / MINUTE : null;
  const time = moment.time ?? oldTime;
  const length = hour && oldTime !== null ? Number(hour) * 60 + Number(minute) - oldTime : null;
  const oldRepeater = keepsRepeat ? /[.+]?\+\d+[hdwmy](?:\/\d+[dwmy])?/.exec(old.rest)?.[0] : null;
  return {
    pattern,
    day: moment.day,
    time,
    until: moment.until ?? (time === null || length === null ? null : time + length),
    repeater: moment.repeater ?? oldRepeater ?? null,
    notice: moment.notice ?? /(?<= )--?\d+[hdwmy]/.exec(old.rest)?.[0] ?? null,
  };
}

/** The timestamp that some words make of an old one, or null for none; and any repeat that it cannot hold, in words and as `REPEATS`. */
export function newDate(
  words: string,
  old: Timestamp | null,
  now: Date,
): { stamp: string | null; repeats?: string; later?: string } {
  const moment = newMoment(words, old, null, now);
  const recurrence = moment && recurrenceOf(moment);
  return {
    stamp: moment && stampOf(moment),
    ...(recurrence && { repeats: recurrenceWords(recurrence), later: formatRecurrence(recurrence) }),
  };
}

/** The same, for where there is room for one timestamp only. */
export function newStamp(words: string, old: Timestamp | null, now: Date): string | null {
  const { stamp, repeats } = newDate(words, old, now);
  if (!repeats) return stamp;
  const message = `“${words.trim()}” needs more than one date, so nothing was changed.`;
  throw new Problem("bad-date", message, "Capture a task with these words, or schedule an Org task for them.");
}

/** An appointment has no SCHEDULED to move, so its own timestamp moves. */
function appointmentOf(doc: OrgDocument, headline: Headline): { start: number; end: number } | undefined {
  const dates = datesOf(doc, headline);
  const stamps = activeStamps(doc, headline);
  if (headline.todo === null && dates.length === 0 && diaryStamps(doc, headline, "american").length > 0) {
    throw new Problem("bad-date", "This appointment's days come from a diary expression.", "Change it in your editor.");
  }
  if (headline.todo !== null || !dates.some(({ kind }) => kind === "appointment")) return undefined;
  if (stamps.length === 1) return stamps[0];
  throw new Problem("bad-date", "This appointment has several dates, or a range of days.", "Change it in your editor.");
}

function placeStamp(
  doc: OrgDocument,
  headline: Headline,
  field: DateField,
  old: Span | undefined,
  stamp: string | null,
): Splice[] {
  const { planning } = headline;
  const planned = planning?.[field];
  if (planned && stamp === null) return dropDates(doc, planning, [planned]);
  if (old) return [{ start: old.start, end: old.end, text: stamp ?? "" }];
  if (stamp === null) return [];
  const text = `${field.toUpperCase()}: ${stamp}`;
  if (!planning) return [insertLines(doc, headline.lineEnd, `${metaIndent(doc, headline)}${text}\n`)];
  // Orgzly writes DEADLINE before SCHEDULED, and any other order would be a change on the phone's next save.
  const before = planning.scheduled?.keywordStart;
  const at = before ?? planning.start + lineFrom(doc.text, planning.start).text.trimEnd().length;
  return [{ start: at, end: at, text: before === undefined ? ` ${text}` : `${text} ` }];
}

export function setDate(
  doc: OrgDocument,
  headline: Headline,
  field: DateField,
  words: string,
  now: Date,
): { splices: Splice[]; stamp: string | null; repeats: string | null } {
  const planned = headline.planning?.[field];
  if (planned?.raw.startsWith("<%%") && !NONE.test(words.trim())) {
    const message = "This date is a diary expression, and a new date would replace all of its days.";
    throw new Problem("bad-date", message, "Change it in your editor, or set it to none first.");
  }
  const old = planned ?? (field === "scheduled" ? appointmentOf(doc, headline) : undefined);
  const [stored, recurring] = [recurrenceIn(headline), recurringDate(headline)];
  const isOthers = recurring !== null && recurring !== planned;
  const later = isOthers ? null : stored;
  const moment = newMoment(words, old ? parseTimestamp(doc.text.slice(old.start, old.end)) : null, later, now);
  const [stamp, recurrence] = [moment && stampOf(moment), moment && recurrenceOf(moment)];
  if (recurrence && isOthers) {
    throw new Problem("bad-date", "The task's other date already has such a repeat.", "Set that date to once first.");
  }
  const splices = placeStamp(doc, headline, field, old, stamp);
  if (recurrence || later) splices.push(...setRecurrence(doc, headline, recurrence));
  return { splices, stamp, repeats: recurrence && recurrenceWords(recurrence) };
}
