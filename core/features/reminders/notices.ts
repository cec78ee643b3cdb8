// Reminders in words. A notification can be read by anyone who sees the screen, so a private task's has none of its own.
import type { Notice } from "../../base/events.ts";
import { counted } from "../../base/wording.ts";
import { instantOf, MINUTE, startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { wallStamp } from "../../formats/org/timestamp.ts";
import { hasCredential } from "../../formats/text/credentials.ts";
import type { DayItem } from "../../notes/tasks/calendar.ts";
import type { TaskRow } from "../../notes/tasks/summary.ts";
import type { Reminder } from "./due.ts";

/** More than this at once would bury the screen, so they share a notice. */
const MAX_APART = 4;
const MAX_LINES = 8;

export function redactedTitle(row: Pick<TaskRow, "private" | "title">): string {
  return row.private || hasCredential(row.title) ? "A private task" : row.title;
}

function timeWords(at: number, now: Date): string {
  const stamp = wallStamp(at, true);
  return startOfDay(at) === startOfDay(wallClock(now)) ? stamp.slice(-6, -1) : stamp.slice(1, -1);
}

function listed(lines: readonly string[]): string {
  const more = lines.length - MAX_LINES;
  return [...lines.slice(0, MAX_LINES), ...(more > 0 ? [`and ${more} more`] : [])].join("\n");
}

function taskOf({ entry: { row } }: Reminder): Notice["task"] {
  return { target: row.target, key: row.key };
}

function single(reminder: Reminder, now: Date): Notice {
  const { entry, when, at } = reminder;
  const minutes = at === null ? 0 : Math.round((instantOf(at) - now.getTime()) / MINUTE);
  const time =
    at === null ? "Snoozed until now" : `${when?.kind === "deadline" ? "Due at" : "At"} ${timeWords(at, now)}`;
  const until = when?.until ? `–${when.until}` : "";
  const ahead = minutes > 0 && minutes <= 120 ? `, in ${counted(minutes, "minute")}` : "";
  const above = entry.row.path.at(-1) ?? "";
  const project = entry.row.private || hasCredential(above) ? "" : above;
  const body = [time + until + ahead, project === "Tasks" ? "" : project].filter(Boolean).join(" · ");
  return { kind: "reminder", level: "info", title: redactedTitle(entry.row), body, task: taskOf(reminder) };
}

function together(kind: Notice["kind"], title: string, reminders: readonly Reminder[], now: Date): Notice {
  const lines = reminders.map(
    ({ entry, at }) => `${at === null ? "Snoozed" : timeWords(at, now)}  ${redactedTitle(entry.row)}`,
  );
  const [only] = reminders.length === 1 ? reminders : [];
  return { kind, level: "info", title, body: listed(lines), task: only && taskOf(only) };
}

export function reminderNotices(reminders: readonly Reminder[], now: Date): Notice[] {
  const [missed = [], timely = []] = [true, false].map((late) => reminders.filter((one) => one.missed === late));
  return [
    ...(missed.length > 0 ? [together("missed", `You missed ${counted(missed.length, "reminder")}`, missed, now)] : []),
    ...(timely.length > MAX_APART
      ? [together("reminder", counted(timely.length, "reminder"), timely, now)]
      : timely.map((reminder) => single(reminder, now))),
  ];
}

/** Null for a day with nothing on it. */
export function morningNotice(items: readonly DayItem[]): Notice | null {
  const today = items.filter(({ late }) => late === 0);
  const overdue = new Set(items.filter(({ late }) => late > 0).map(({ target }) => target)).size;
  if (today.length + overdue === 0) return null;
  const lines = new Set(today.map((item) => [item.when.time, redactedTitle(item)].filter(Boolean).join("  ")));
  const counts = [lines.size > 0 && counted(lines.size, "thing"), overdue > 0 && `${overdue} overdue`];
  const title = `Today: ${counts.filter(Boolean).join(", and ")}`;
  return { kind: "morning", level: "info", title, body: listed([...lines]) };
}
