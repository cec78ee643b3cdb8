// Days as the agenda has them: `2026-04-14`, with no time or zone.
import { DAY } from "../../core/formats/civil/days.ts";
import { stampWords } from "../ui/dates.ts";

export function dayAfter(day: string, count: number): string {
  return new Date(Date.parse(day) + count * DAY).toISOString().slice(0, 10);
}

export function weekdayOf(day: string, weekday: "long" | "short" | "narrow"): string {
  return new Date(day).toLocaleDateString(undefined, { weekday, timeZone: "UTC" });
}

/** A day with no weekday, and with its year if that is not today's. */
export function dateOf(day: string, today: string): string {
  const year = day.startsWith(today.slice(0, 4)) ? undefined : "numeric";
  return new Date(day).toLocaleDateString(undefined, { day: "numeric", month: "short", year, timeZone: "UTC" });
}

/** The fewest words that name a day: "tomorrow", "Friday", and past this week its date. */
export function nearDayWords(day: string, today: string): string {
  const near = ["yesterday", "today", "tomorrow"].find((_, at) => day === dayAfter(today, at - 1));
  return near ?? (day > today && day < dayAfter(today, 7) ? weekdayOf(day, "long") : stampWords(day));
}
