// Whether the user keeps the journal private, so that a new entry is private too.
import { dayAbove, inJournal } from "../../formats/journal/journal.ts";
import { logStart } from "../../formats/journal/log-day.ts";
import { bodyText } from "../../formats/org/body.ts";
import type { OrgDocument } from "../../formats/org/document.ts";
import type { Privacy } from "../../formats/org/privacy.ts";
import type { Layout } from "../../settings/types.ts";

/** `whole`: a tag on the file or the day's headline. `entries`: a tag on each of its entries. */
export type DayPrivacy = "whole" | "entries" | "public";

export const RECENT_DAYS = 7;

/** The last days of a log that have any text, oldest first. `doc` is null unless it is Org. */
export function privacyOfDays(privacy: Privacy, text: string, doc: OrgDocument | null): DayPrivacy[] {
  if (doc ? privacy.covers(doc, null) : privacy.hasPrivateTag(text)) return ["whole"];
  if (!doc) return text.trim() ? ["public"] : [];
  if (!privacy.hasPrivateTag(text)) return doc.headlines.length > 0 || bodyText(doc, null) ? ["public"] : [];
  const days = new Map<string, DayPrivacy>(bodyText(doc, null) ? [["", "public"]] : []);
  for (const entry of doc.headlines.filter(({ children }) => children.length === 0)) {
    const day = dayAbove(entry) ?? "";
    const isWhole = day !== "" && privacy.covers(doc, entry.parent);
    const own = isWhole ? "whole" : privacy.covers(doc, entry) ? "entries" : "public";
    days.set(day, days.get(day) === "public" ? "public" : own);
  }
  return [...days]
    .sort(([a], [b]) => a.localeCompare(b))
    .slice(-RECENT_DAYS)
    .map(([, each]) => each);
}

/** The logs among some files, newest first. */
export function newestLogs(layout: Layout, files: Iterable<string>): string[] {
  const logs = [...files].filter(
    (file) => inJournal(layout, file) && (file === layout.daily || /\d{4}|\d\D\d/.test(file)),
  );
  const keyed = logs.map((file) => ({ file, start: logStart(layout, file)?.getTime() ?? 0 }));
  return keyed.sort((a, b) => b.start - a.start || (a.file < b.file ? 1 : -1)).map(({ file }) => file);
}

/**
 * Most recent days are private as a whole, or every entry of them is. One private day among public ones is no habit.
 * `daysOf` is asked for no more logs than it takes.
 */
export function isKeptPrivate(newestFirst: readonly string[], daysOf: (log: string) => readonly DayPrivacy[]): boolean {
  const days: DayPrivacy[] = [];
  for (const log of newestFirst) {
    days.push(...daysOf(log).toReversed());
    if (days.length >= RECENT_DAYS) break;
  }
  const recent = days.slice(0, RECENT_DAYS);
  const wholly = (among: readonly DayPrivacy[]): number => among.filter((day) => day === "whole").length;
  const isHabit = wholly(recent) * 2 > recent.length || wholly(recent.slice(0, 3)) === 3;
  return isHabit || (recent.length >= 3 && !recent.includes("public"));
}
