// What Emacs's `org-auto-repeat-maybe` does when a repeating task is finished.
import { Problem } from "../../base/problem.ts";
import { activeStamps, MINUTE, shifted, type Stamp, startOfDay, wallClock } from "../../formats/org/active-stamps.ts";
import { DAY, hoursAndMinutes } from "../../formats/civil/days.ts";
import { type Headline, type OrgDocument, property } from "../../formats/org/document.ts";
import { type Repeater, wallStamp } from "../../formats/org/timestamp.ts";
import type { Splice } from "../../formats/splices/splice.ts";
import { nextOccurrenceOf, recurrenceIn } from "./recurrence.ts";

export function repeats(doc: OrgDocument, headline: Headline): boolean {
  return hasRepeater(doc, headline) || recurrenceIn(headline) !== null;
}

function hasRepeater(doc: OrgDocument, headline: Headline): boolean {
  return activeStamps(doc, headline).some((stamp) => stamp.repeater !== null);
}

/** Whether finishing it now leaves it open, which is not so for the last occurrence of a repeat with an end. */
export function comesBack(doc: OrgDocument, headline: Headline, now: Date): boolean {
  return hasRepeater(doc, headline) || nextOccurrenceOf(headline, now) !== null;
}

/** The keyword that a repeating task returns to. */
export function repeatKeyword(doc: OrgDocument, headline: Headline, from: string | null): string | null {
  const wanted = property(headline, "REPEAT_TO_STATE");
  if (wanted && doc.keywords.all.includes(wanted)) return wanted;
  if (from === null) return null;
  // The keywords of `#+TYP_TODO` are kinds or people, not steps, so the task keeps its own.
  const types = doc.declaresKeywords ? (doc.text.match(/^[ \t]*#\+TYP_TODO:.*/gim) ?? []) : [];
  if (types.some((line) => line.split(/[\s:(]/).includes(from))) return from;
  return doc.keywords.sequences.find((sequence) => sequence.includes(from))?.[0] ?? null;
}

function nextTime(at: number, { kind, count, unit }: Repeater, now: number): number {
  let base = at;
  if (kind === ".+") base = unit === "h" ? now - (now % MINUTE) : startOfDay(now) + (at - startOfDay(at));
  if (kind === "++") {
    do base = shifted(base, count, unit);
    while (base <= now);
    base = shifted(base, -count, unit);
  }
  return shifted(base, count, unit);
}

function advanced(stamp: Stamp, repeater: Repeater, now: Date): string {
  if (repeater.unit === "h" && !stamp.hasTime) {
    throw new Problem("repeater", "This task repeats by the hour, but its date has no time.", "Give it a time of day.");
  }
  const at = nextTime(stamp.at, repeater, wallClock(now));
  const rest = stamp.rest
    // A delay with two dashes holds for one occurrence only.
    .replace(/ --\d+[hdwmy]/, "")
    .replace(/^-(\d\d?):(\d\d)/, (whole: string, hour: string, minute: string) => {
      if ((at - stamp.at) % DAY === 0) return whole;
      return `-${hoursAndMinutes(Date.UTC(2000, 0, 1, Number(hour), Number(minute)) + at - stamp.at)}`;
    });
  return wallStamp(at, stamp.hasTime, rest);
}

/** Moves each timestamp that has a repeater on to its next occurrence. */
export function advanceRepeaters(doc: OrgDocument, headline: Headline, now: Date): Splice[] {
  return activeStamps(doc, headline).flatMap((stamp) =>
    stamp.repeater ? [{ start: stamp.start, end: stamp.end, text: advanced(stamp, stamp.repeater, now) }] : [],
  );
}
