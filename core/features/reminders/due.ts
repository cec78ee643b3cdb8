// Works out which reminders are due, from the agenda, the ledger and the time alone.
import { HOUR, instantOf, MINUTE, wallClock } from "../../formats/org/active-stamps.ts";
import { DAY } from "../../formats/civil/days.ts";
import { nextOccurrence, type EntryDate, titleOn } from "../../formats/org/entry-dates.ts";
import type { Entry } from "../../notes/tasks/summary.ts";
import { sha256 } from "../../vault/source.ts";
import type { ReminderState } from "./state.ts";

export interface Reminder {
  readonly entry: Entry;
  /** The date, and the time on which it falls. A reminder that was snoozed has neither. */
  readonly when: EntryDate | null;
  readonly at: number | null;
  /** It comes too late to be acted on in time. */
  readonly missed: boolean;
}

/** A reminder later than this was missed. */
const LATE = 5 * MINUTE;
/** A sync can bring a task a while after its time, as it does just after the computer wakes. */
const GRACE = HOUR;
const MAX_ABSENCE_MS = 14 * DAY;
const MAX_LEAD_MS = 14 * DAY;

/** Equal for as long as an entry's dates stay as they are. */
export function datesKey({ dates }: Pick<Entry, "dates">): string {
  return dates.map(({ at }) => at).join();
}

/** With no ID, an occurrence is known by its title or by its place, so that neither a rename nor a move makes it new. */
function marksOf({ row, warning }: Entry, at: number): string[] {
  return (row.id ? [row.id] : [row.title, `${row.target} ${warning}`]).map((name) =>
    sha256(`${at} ${name}`).slice(0, 16),
  );
}

/** The last time on which a date falls, from `from` to `to`. */
function lastOccurrence(when: EntryDate, from: number, to: number): number | null {
  const delay = when.kind === "scheduled" ? when.notice : 0;
  let last = null;
  for (
    let at = nextOccurrence(when, from - delay, to);
    at !== null && at + delay <= to;
    at = nextOccurrence(when, at + 1, to)
  ) {
    last = at + delay;
  }
  return last;
}

export function dueReminders(
  entries: readonly Entry[],
  ledger: ReminderState,
  now: Date,
  usualLead: number,
): { reminders: Reminder[]; ledger: ReminderState } {
  const wall = wallClock(now);
  const since = Math.min(ledger.since, wall);
  const from = Math.max(since - (since % MINUTE), Math.min(ledger.checked, wall) - GRACE, wall - MAX_ABSENCE_MS);
  const fired = Object.entries(ledger.fired).filter(([, at]) => Math.abs(at - wall) < 2 * MAX_ABSENCE_MS);
  const reminders = new Map<Entry, Reminder>();
  for (const entry of entries) {
    const lead = Math.min((entry.warning ?? usualLead) * MINUTE, MAX_LEAD_MS);
    // Summer time may start within the lead, so it is counted in real minutes.
    const horizon = Math.max(wall, wallClock(new Date(now.getTime() + lead)));
    for (const when of entry.dates.filter(({ hasTime }) => hasTime)) {
      const at = lastOccurrence(when, from, horizon);
      const marks = at === null ? [] : marksOf(entry, at);
      if (at === null || marks.some((mark) => mark in ledger.fired)) continue;
      fired.push(...marks.map((mark): [string, number] => [mark, at]));
      if (at < (reminders.get(entry)?.at ?? 0)) continue;
      const named = { ...entry, row: { ...entry.row, title: titleOn(when, at, entry.row.title) } };
      reminders.set(entry, { entry: named, when, at, missed: now.getTime() - instantOf(at) > LATE });
    }
  }
  const snoozed = ledger.snoozed.filter(({ until }) => until > now.getTime());
  for (const { key, dates, until } of ledger.snoozed.filter((snooze) => !snoozed.includes(snooze))) {
    // A task that has since been finished or given another date needs no reminder.
    const entry = entries.find((other) => other.row.key === key && datesKey(other) === dates);
    if (entry && !reminders.has(entry)) {
      reminders.set(entry, { entry, when: null, at: null, missed: now.getTime() - until > LATE });
    }
  }
  return {
    reminders: [...reminders.values()].sort((a, b) => (a.at ?? 0) - (b.at ?? 0)),
    ledger: { ...ledger, since, checked: wall, fired: Object.fromEntries(fired), snoozed },
  };
}
