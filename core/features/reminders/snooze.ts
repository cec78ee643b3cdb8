import { Problem } from "../../base/problem.ts";
import { isRepeat } from "../../formats/dates/date-parts.ts";
import { momentOf } from "../../formats/dates/moment.ts";
import { readDateField } from "../../formats/dates/phrase.ts";
import { instantOf, MINUTE, wallClock } from "../../formats/org/active-stamps.ts";
import { activeStamp } from "../../formats/org/timestamp.ts";
import type { Memex } from "../../notes/memex.ts";
import type { TargetRef } from "../../notes/targets/resolve.ts";
import { findEntry } from "../../notes/tasks/summaries.ts";
import { datesKey } from "./due.ts";
import { updateReminderState } from "./state.ts";

/** A snooze to a day ends at the morning summary's time, or else at this. */
const MORNING = 9 * 60;

function endOf(memex: Memex, typed: string, now: Date): number {
  // Here alone, "10m" cannot be months.
  const span = /^(?:for |in |\+)?(\d{1,4}) ?(m(?:in(?:ute)?s?)?|h(?:ours?)?)$/i.exec(typed);
  if (span) return now.getTime() + Number(span[1]) * (/^h/i.test(span[2] ?? "") ? 60 : 1) * MINUTE;
  const words = typed.replace(/^(?:for|until) /i, "");
  const phrase = readDateField(words, now);
  const moment = phrase?.end === words.length && !isRepeat(phrase.said) ? momentOf(phrase.said, now) : "is not a time";
  const morning = memex.settings.reminders.morning ?? MORNING;
  const end = typeof moment === "string" ? 0 : instantOf(moment.day + (moment.time ?? morning) * MINUTE);
  if (end > now.getTime()) return end;
  const fault = typeof moment === "string" ? moment : "is in the past";
  throw new Problem("bad-date", `“${typed}” ${fault}.`, "Try 10m, 1h, tomorrow, fri 3pm, or off.");
}

/** Reminds of an entry again later. Its dates stay as they are. `until` is an Org timestamp, or null for `off`. */
export async function snooze(
  memex: Memex,
  target: TargetRef,
  typed: string,
): Promise<{ title: string; until: string | null }> {
  const entry = await findEntry(memex, target);
  const [now, { key, title }] = [memex.clock(), entry.row];
  const until = /^(?:off|none)$/i.test(typed) ? null : endOf(memex, typed, now);
  await updateReminderState(memex, wallClock(now), (ledger) => {
    const others = ledger.snoozed.filter((other) => other.key !== key);
    return { ledger: { ...ledger, snoozed: until ? [...others, { key, dates: datesKey(entry), until }] : others } };
  });
  return { title, until: until === null ? null : activeStamp(new Date(until), true) };
}
