// Most of a calendar is single events of other years, and parsing them would be most of the work of reading it.
import { DAY, dayOf } from "../civil/days.ts";
import type { Component } from "./components.ts";

/** More than any two zones are apart, and than a `SHORT` duration. */
const MARGIN = 20 * DAY;
const SHORT = /:P(?:\dD)?(?:T(?:\d\d?H)?(?:\d{1,3}M)?(?:\d\d?S)?)?$/;
const DATE = /:(\d{4})(0[1-9]|1[0-2])([0-3]\d)(?:T\d{6}Z?)?$/;
const SERIES_KEYS = ["RRULE", "RDATE", "RECURRENCE-ID"];

/** NaN unless it is plainly written. */
function dayIn({ lines }: Component, key: string): number {
  const [, year, month, date] = DATE.exec(lines.get(key)?.[0] ?? "") ?? [];
  return dayOf(Number(year), Number(month), Number(date));
}

function isDistant(event: Component, from: number, to: number): boolean {
  const { lines } = event;
  if (SERIES_KEYS.some((key) => lines.has(key))) return false;
  const start = dayIn(event, "DTSTART");
  const [duration = ":P"] = lines.get("DURATION") ?? [];
  const end = lines.has("DTEND") ? dayIn(event, "DTEND") : SHORT.test(duration) ? start : NaN;
  return start > to + MARGIN || Math.max(start, end) < from - MARGIN;
}

function uidOf({ lines }: Component): string {
  const [line = ""] = lines.get("UID") ?? [];
  return line.slice(line.indexOf(":") + 1).trimEnd();
}

/** Leaves out those that cannot touch a time. One that shares its UID with a nearer one stays, as it may be its later revision. */
export function withoutDistant(events: readonly Component[], from: number, to: number): Component[] {
  const near = new Set(events.filter((event) => !isDistant(event, from, to)));
  const uids = new Set(Array.from(near, uidOf));
  return events.filter((event) => near.has(event) || uids.has(uidOf(event)));
}
