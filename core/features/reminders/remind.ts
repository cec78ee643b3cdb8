import { MINUTE, startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { DAY } from "../../formats/civil/days.ts";
import type { Memex } from "../../notes/memex.ts";
import { readCalendar } from "../../notes/tasks/calendar.ts";
import type { Entry } from "../../notes/tasks/summary.ts";
import { dueReminders } from "./due.ts";
import { type ReminderState, readReminderState, updateReminderState } from "./state.ts";
import { morningNotice, reminderNotices } from "./notices.ts";

/** With nothing to record, the ledger is written only this often. */
const RECORD_MS = 10 * MINUTE;
/** A computer that is first opened this long after the summary's time has had its morning. */
const MORNING_LASTS = 6 * 60 * MINUTE;

/** Gives the reminders that are due now. Each is recorded before it is given, so that none is given twice. */
export async function remind(memex: Memex, entries: readonly Entry[]): Promise<void> {
  const { on, lead, morning } = memex.settings.reminders;
  const now = memex.clock();
  const wall = wallClock(now);
  const look = (before: ReminderState): ReturnType<typeof dueReminders> & { greets: boolean; changed: boolean } => {
    const { reminders, ledger } = dueReminders(on ? entries : [], before, now, lead);
    const sinceMorning = morning === null ? -1 : (wall % DAY) - morning * MINUTE;
    // A day that is far ahead was summarised by a clock that was wrong.
    const isNewDay = before.summarised < startOfDay(wall) || before.summarised > wall + DAY;
    const greets = isNewDay && sinceMorning >= 0 && sinceMorning < MORNING_LASTS;
    const isStale = Math.abs(wall - before.checked) >= RECORD_MS || ledger.snoozed.length < before.snoozed.length;
    const summarised = greets ? startOfDay(wall) : before.summarised;
    return { reminders, ledger: { ...ledger, summarised }, greets, changed: greets || isStale || reminders.length > 0 };
  };
  if (!look(readReminderState(memex, wall)).changed) return;
  const { reminders, greets } = await updateReminderState(memex, wall, look);
  for (const notice of reminderNotices(reminders, now)) memex.events.emit("notice", notice);
  const summary =
    greets && morningNotice((await readCalendar(memex, 1, { trustWatcher: true, events: true })).days[0]?.items ?? []);
  if (summary) memex.events.emit("notice", summary);
}
